"""The melee round: passes, turns, and who has attacks left."""

from math import ceil, inf

from onmark.core import effects
from onmark.core.table import Table
from onmark.core.text import counted
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.rules import conditions, holds, scores
from onmark.palladium.rules.injury import extra_points, healing
from onmark.palladium.rules.magic import breaking, horror
from onmark.palladium.rules.on_map import bystanders
from onmark.palladium.rules.turn import initiative
from onmark.palladium.rules.turn.spending import charge


def up(state: State) -> Fighter | None:
    return state.fighters[state.queue[0]] if state.queue else None


def start(state: State, table: Table) -> None:
    again, state.round, state.order = state.round, 0, []
    for fighter in state.fighters.values():
        fighter.borrowed, fighter.has_borrowed = 0, False
        if again:
            fighter.casting, fighter.faced, fighter.horrified_by = None, (), ()
    _new_round(state, table)
    for fighter in state.fighters.values():
        if fighter.horrified_by:
            horror.recoil(state, fighter)
            initiative.move_last(state, fighter)


def _new_round(state: State, table: Table) -> None:
    state.round += 1
    state.pass_, state.queue = 0, []
    for fighter in state.fighters.values() if state.round > 1 else ():
        _round_ends(state, table, fighter)
    if table.explaining:
        table.confide("Round {round}.", round=str(state.round))
    for fighter in state.fighters.values():
        if state.round > 1:
            _round_passes(table, fighter)
        refill(table, fighter)
    initiative.set_order(state, table)
    for fighter in state.fighters.values():
        holds.keep_entangled(state, table, fighter)


def _round_ends(state: State, table: Table, fighter: Fighter) -> None:
    healing.as_rounds_end(state, table, fighter, effects.ticking(fighter) if fighter.effects else [])
    fighter.horrified_by = ()


def _round_passes(table: Table, fighter: Fighter) -> None:
    for effect in effects.count_turn(fighter) if fighter.effects else ():
        table.tell("{who}'s {effect} wears off.", who=fighter, effect=effect.name)
        extra_points.follow_effects(table, fighter)
    conditions.come_round(table, fighter)


def refill(table: Table, fighter: Fighter) -> None:
    whole = scores.attacks_this_melee(fighter)
    owed = min(whole, fighter.borrowed)
    fighter.attacks = whole - owed
    fighter.borrowed -= owed
    fighter.skips = fighter.replies = 0
    fighter.spent = ()
    fighter.struck_with_both = fighter.lost_initiative = False
    if owed and not fighter.out:
        table.tell("[{who} starts {owed:attack} short, having borrowed.]", who=fighter, owed=owed)


def _new_pass(state: State) -> None:
    state.pass_ += 1
    state.queue = state.order.copy()
    for fighter in state.fighters.values():
        fighter.parried = ()
    if state.options.order == "spread":
        passes = spread_over(state)
        state.queue = [one.name for one in state.named(state.order) if is_due(one, state.pass_, passes)]


def spread_over(state: State) -> int:
    """The passes in a round, with `order=spread`."""
    return max((scores.attacks_per_melee(one) for one in state.fighters.values() if not one.has_no_turns), default=1)


def turns_by(fighter: Fighter, this_pass: int, passes: int) -> int:
    """The fighter's turns up to the end of this pass, when attacks are spread evenly from the first."""
    return ceil(min(this_pass, passes) * scores.attacks_per_melee(fighter) / passes) + max(0, this_pass - passes)


def is_due(fighter: Fighter, this_pass: int, passes: int) -> bool:
    return turns_by(fighter, this_pass, passes) > turns_by(fighter, this_pass - 1, passes)


def settle(state: State, table: Table) -> None:
    """Do what follows from each fighter's state, whatever brought it about. Then move on until someone who can act
    is up, or nobody is left standing."""
    for fighter in state.fighters.values():
        if fighter.effects or fighter.extra_points:
            conditions.apply_imposed_daze(fighter)
            extra_points.follow_effects(table, fighter)
        if fighter.held_by or fighter.entangled_by:
            holds.loosen(state, table, fighter)
        if fighter.casting:
            breaking.break_if_unable(table, fighter, fighter.casting)
        if fighter.lost_initiative:
            initiative.move_last(state, fighter)
        if fighter.worst_wound:
            bystanders.charge_for(state, table, fighter)
    if not state.round:
        state.queue = []
        return
    while not _bring_up_next(state, table):
        if _anyone_can_act(state):
            _new_pass(state)
        elif all(fighter.has_no_turns for fighter in state.fighters.values()):
            return
        else:
            _new_round(state, table)


def _anyone_can_act(state: State) -> bool:
    for fighter in state.fighters.values():  # noqa: SIM110 (a generator takes twice as long, in every pass)
        if fighter.attacks and not fighter.has_no_turns:
            return True
    return False


def _bring_up_next(state: State, table: Table) -> bool:
    """Pass over those who cannot act. Gives whether anyone in this pass can."""
    queue = state.queue
    while queue:
        fighter = state.fighters[queue[0]]
        if fighter.skips:
            fighter.skips -= 1
            if table.explaining and not fighter.out:
                table.explain("passes", "{who} has already spent this turn, and is passed over.", who=fighter)
        elif fighter.attacks and not fighter.has_no_turns:
            fighter.struck_with_both = False
            return True
        del queue[0]
    return False


def bring_up(state: State, fighter: Fighter) -> None:
    """It is this fighter's turn now; whoever was up comes next."""
    fighter.skips, fighter.attacks = 0, max(1, fighter.attacks)
    state.queue = [fighter.name, *(name for name in state.queue if name != fighter.name)]


def has_turn(state: State, fighter: Fighter) -> bool:
    """Whether this fighter can still act in this pass."""
    return fighter.name in state.queue and fighter.attacks > 0 and not fighter.skips and not fighter.has_no_turns


def out_of_turn(state: State, fighter: Fighter) -> str:
    """Why this fighter cannot act now, if the order is against it."""
    if not state.round or (state.queue and state.queue[0] == fighter.name):
        return ""
    if fighter.bystander:
        return f"{fighter.name} is a bystander, and takes no turns"
    now = f"{state.queue[0]} is up" if state.queue else "nobody is up"
    if not fighter.attacks:
        return f"{now}, and {fighter.name} has no attacks left until the next round"
    if fighter.skips:
        return f"{now}, and {fighter.name} has already spent the next {counted(fighter.skips, 'turn')}"
    return f"{now}; {fighter.name} acts {'later in this' if fighter.name in state.queue else 'in the next'} pass"


def take_turn(
    state: State, table: Table, fighter: Fighter, what: str, cost: int = 1, *, together: bool = False
) -> None:
    """Spend attacks on the fighter's own action. A member of a group that acts `together` need not be up."""
    if fighter.prone or fighter.effects:
        fighter.clear("prone")
    if fighter.casting and what not in ("casting", "spell", "pass"):
        breaking.break_casting(table, fighter, "doing something else")
    if not state.round:
        return
    too_soon = "" if together else out_of_turn(state, fighter)
    if too_soon:
        table.forbid(too_soon)
    paid = cost if cost <= fighter.attacks else fighter.attacks
    if 0 < paid < cost:
        table.forbid(f"that takes {counted(cost, 'attack')}, and {fighter.name} has {fighter.attacks} left this round")
    if not too_soon and fighter.name in state.queue:
        state.queue.remove(fighter.name)
        fighter.skips += paid - 1  # each attack after the first takes a turn with it
    charge(fighter, what, paid)


def answer_next(state: State, target: Fighter) -> None:
    """With `order=exchanges`, whoever was attacked takes this pass's turn at once."""
    if state.options.order == "exchanges" and has_turn(state, target):
        bring_up(state, target)


def upcoming(state: State) -> list[Fighter]:
    places = {name: place for place, name in enumerate(state.order)}
    waiting = {name: place for place, name in enumerate(state.queue[1:])}

    def passes_and_place(fighter: Fighter) -> tuple[float, int]:
        after_this_turn = fighter.attacks - 1 if fighter is up(state) else fighter.attacks
        if after_this_turn < 1:
            return inf, places[fighter.name]
        passes = fighter.skips if fighter.name in waiting else fighter.skips + 1
        return passes, places[fighter.name] if passes else waiting[fighter.name]

    return sorted((fighter for fighter in state.named(state.order) if not fighter.has_no_turns), key=passes_and_place)
