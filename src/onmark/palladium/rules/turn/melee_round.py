"""The melee round: initiative, passes, and who has attacks left."""

from itertools import groupby

from onmark.core.table import Table
from onmark.core.text import counted
from onmark.dice.notation import D20
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.rules import holds
from onmark.palladium.rules.turn.spending import charge


def up(state: State) -> Fighter | None:
    return state.fighters[state.queue[0]] if state.queue else None


def start(state: State, table: Table) -> None:
    state.round, state.order = 0, []
    for fighter in state.fighters.values():
        fighter.borrowed, fighter.has_borrowed = 0, False
    _new_round(state, table)


def _new_round(state: State, table: Table) -> None:
    state.round, state.pass_, state.queue = state.round + 1, 0, []
    table.tell("Round {round}.", round=str(state.round))
    for fighter in state.fighters.values():
        if fighter.rounds and state.round > 1:
            _come_round(table, fighter)
        _refill(table, fighter)
    if state.order and state.options.initiative == "fight":
        state.order.sort(key=lambda name: _rank(state.fighters[name]))
    else:
        _roll_initiative(state, table)
    for fighter in state.fighters.values():
        if fighter.entangled_by:
            holds.keep_entangled(state, table, fighter)


def _rank(fighter: Fighter) -> float:
    return float("inf") if fighter.rolled is None else -fighter.rolled


def _come_round(table: Table, fighter: Fighter) -> None:
    fighter.rounds -= 1
    if not fighter.rounds:
        fighter.unconscious = fighter.dazed = False
        if not fighter.out:
            table.tell("{who} comes round.", who=fighter)


def _refill(table: Table, fighter: Fighter) -> None:
    whole = 1 if fighter.dazed else fighter.max_attacks
    owed = min(whole, fighter.borrowed)
    fighter.attacks, fighter.borrowed = whole - owed, fighter.borrowed - owed
    fighter.skips = fighter.replies = 0
    fighter.spent, fighter.open, fighter.last = (), False, False
    if owed and not fighter.out:
        table.tell("[{who} starts {owed:attack} short, having borrowed.]", who=fighter, owed=owed)


def _roll_initiative(state: State, table: Table) -> None:
    bands: dict[tuple[str, str], list[Fighter]] = {}
    for fighter in state.fighters.values():
        fighter.rolled = None
        if not fighter.out:
            shared = state.options.group_initiative and fighter.group
            bands.setdefault((fighter.group, fighter.side) if shared else ("", fighter.name), []).append(fighter)
    standing = [fighter for band in _ranked(table, list(bands.values())) for fighter in band]
    state.order = [fighter.name for fighter in standing] + [one.name for one in state.fighters.values() if one.out]
    if table.explaining:
        for fighter in standing:
            table.explain("initiative", "{who} has initiative {total}.", who=fighter, total=fighter.rolled or 0)


def _ranked(table: Table, bands: list[list[Fighter]]) -> list[list[Fighter]]:
    """Highest first. Those who tie roll again among themselves, which does not change their totals."""
    totals = [(_initiative(table, band[0]), band) for band in bands]
    totals.sort(key=lambda pair: -pair[0])
    ranked = []
    for total, pairs in groupby(totals, key=lambda pair: pair[0]):
        tied = [band for _, band in pairs]
        if len(tied) > 1:
            table.explain("initiative", "{who} tie, and roll again.", who=[band[0] for band in tied])
            tied = _ranked(table, tied)
        for band in tied:
            for fighter in band:
                fighter.rolled = total
        ranked += tied
    return ranked


def _initiative(table: Table, fighter: Fighter) -> int:
    return table.roll(fighter, "initiative", D20) + (0 if fighter.dazed else fighter.initiative)


def join(state: State, table: Table, fighter: Fighter) -> None:
    """A late arrival takes a place by initiative. Whoever is up stays up."""
    mates = state.allies(fighter) if state.options.group_initiative and fighter.group else []
    totals = [mate.rolled for mate in mates if mate.group == fighter.group and mate.rolled is not None]
    fighter.rolled = totals[0] if totals else _initiative(table, fighter)
    table.explain("initiative", "{who} has initiative {total}.", who=fighter, total=fighter.rolled)
    others = state.named(state.order)
    if not totals and any(other.rolled == fighter.rolled for other in others):
        table.ruling("{who} ties on initiative, and goes after those who were here first.", who=fighter)
    place = next((place for place, other in enumerate(others) if _rank(other) > _rank(fighter)), len(others))
    state.order.insert(place, fighter.name)
    if state.queue and state.queue[0] in state.order[:place]:
        _requeue(state, [*state.queue, fighter.name])
    missed = max(0, state.pass_ - (fighter.name in state.queue))
    fighter.spent = ("",) * missed


def _requeue(state: State, names: list[str]) -> None:
    """Put the rest of this pass in order, behind whoever is up."""
    waiting = set(names[1:])
    state.queue = names[:1] + [name for name in state.order if name in waiting]


def move_to(state: State, fighter: Fighter, place: int) -> None:
    """The referee's own place in the order, counted from 1. Nobody gains or loses a turn."""
    state.order.remove(fighter.name)
    state.order.insert(place - 1, fighter.name)
    if neighbours := state.order[max(0, place - 2) : place - 1] or state.order[1:2]:
        fighter.rolled = state.fighters[neighbours[0]].rolled
    state.queue = [name for name in state.order if name in state.queue]


def bring_up(state: State, fighter: Fighter) -> None:
    """It is this fighter's turn now; whoever was up comes next."""
    fighter.skips, fighter.attacks = 0, max(1, fighter.attacks)
    state.queue = [fighter.name, *(name for name in state.queue if name != fighter.name)]


def settle(state: State, table: Table) -> None:
    """Move on until someone who can act is up, or nobody is left standing."""
    fighters, standing = state.fighters, False
    for fighter in fighters.values():
        if fighter.held_by or fighter.entangled_by:
            holds.loosen(state, table, fighter)
        if fighter.last:
            _act_last(state, fighter)
        standing = standing or not fighter.out
    if not (state.round and standing):
        state.queue = []
        return
    while True:
        queue = state.queue
        while queue:
            fighter = fighters[queue[0]]
            if fighter.skips:
                fighter.skips -= 1
                if table.explaining and not fighter.out:
                    table.explain("passes", "{who} has already spent this turn, and is passed over.", who=fighter)
            elif fighter.attacks and not fighter.out:
                fighter.open = False
                return
            del queue[0]
        if any(fighter.attacks and not fighter.out for fighter in fighters.values()):
            _new_pass(state)
        else:
            _new_round(state, table)


def _act_last(state: State, fighter: Fighter) -> None:
    fighter.last = False
    for names in (state.order, state.queue):
        if fighter.name in names:
            names.remove(fighter.name)
            names.append(fighter.name)


def _new_pass(state: State) -> None:
    state.pass_ += 1
    state.queue = list(state.order)
    for fighter in state.fighters.values():
        fighter.parried = ()
    if state.options.order == "spread":
        passes, now = max(one.max_attacks for one in state.fighters.values() if not one.out), state.pass_
        state.queue = [one.name for one in state.named(state.order) if _due(one.max_attacks, now, passes)]


def _due(attacks: int, now: int, passes: int) -> bool:
    """Whether one of these attacks falls in this pass, when they are spread evenly from the first."""
    return now > passes or -now * attacks // passes != -(now - 1) * attacks // passes


def has_turn(state: State, fighter: Fighter) -> bool:
    """Whether this fighter can still act in this pass."""
    return fighter.name in state.queue and fighter.attacks > 0 and not fighter.skips and not fighter.out


def out_of_turn(state: State, fighter: Fighter) -> str:
    """Why this fighter cannot act now, if the order is against it."""
    if not state.round or state.queue[:1] == [fighter.name]:
        return ""
    now = f"{state.queue[0]} is up" if state.queue else "nobody is up"
    if not fighter.attacks:
        return f"{now}, and {fighter.name} has no attacks left until the next round"
    if fighter.skips:
        return f"{now}, and {fighter.name} has already spent the next {counted(fighter.skips, 'turn')}"
    return f"{now}; {fighter.name} acts {'later in this' if fighter.name in state.queue else 'in the next'} pass"


def afford(state: State, table: Table, fighter: Fighter, cost: int) -> None:
    if state.round and 0 < fighter.attacks < cost:
        table.forbid(f"that takes {counted(cost, 'attack')}, and {fighter.name} has {fighter.attacks} left this round")


def take_turn(state: State, table: Table, fighter: Fighter, what: str, cost: int = 1, early: bool = False) -> None:
    """Spend attacks on the fighter's own action. `early` is for a member of a group that acts together."""
    fighter.prone = False
    if not state.round:
        return
    in_turn = early or state.queue[:1] == [fighter.name]
    if not in_turn:
        table.forbid(out_of_turn(state, fighter))
    if cost > 1:
        afford(state, table, fighter, cost)
    if in_turn:
        state.queue.remove(fighter.name)
        fighter.skips += min(cost, fighter.attacks) - 1
    charge(fighter, what, min(cost, fighter.attacks))


def answer_next(state: State, target: Fighter) -> None:
    """With `order=exchanges`, whoever was attacked takes this pass's turn at once."""
    if state.options.order == "exchanges" and has_turn(state, target):
        bring_up(state, target)


def upcoming(state: State) -> list[Fighter]:
    places = {name: place for place, name in enumerate(state.order)}
    waiting = {name: place for place, name in enumerate(state.queue[1:])}

    def soonest(fighter: Fighter) -> tuple[float, int]:
        if fighter.attacks - (fighter is up(state)) < 1:
            return float("inf"), places[fighter.name]
        passes = fighter.skips + (fighter.name not in waiting)
        return passes, places[fighter.name] if passes else waiting[fighter.name]

    return sorted((fighter for fighter in state.named(state.order) if not fighter.out), key=soonest)
