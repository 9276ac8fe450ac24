"""Turn order (B362), and all that happens as a turn begins and ends."""

from collections.abc import Sequence

from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import alternative_abilities, scores
from onmark.gurps.rules.injury import wounds

Rank = tuple[bool, float, int]


def rank(fighter: Fighter) -> Rank:
    return fighter.ets, fighter.speed, fighter.dx


def take_place(state: State, table: Table, fighter: Fighter) -> None:
    """Go into the order, without changing who is up."""
    insert(state, fighter, _place_among(state, table, fighter, [rank(other) for other in state.named(state.order)]))


def _place_among(state: State, table: Table, fighter: Fighter, ranks: list[Rank]) -> int:
    """A lot among equals makes every order of them as likely."""
    mine = rank(fighter)
    if mine not in ranks:
        return next((place for place, theirs in enumerate(ranks) if theirs < mine), len(ranks))
    first = ranks.index(mine)
    places: Sequence[int] = range(first, first + ranks.count(mine) + 1)
    if state.options.group_order == "numbered":
        places = _between_groups(state, fighter, list(places))
    return places[table.draw(fighter, "tie", min(len(places), 1000)) if len(places) > 1 else 0]


def _between_groups(state: State, fighter: Fighter, places: list[int]) -> list[int]:
    """Just after the rest of his own group, or else anywhere that splits no other."""
    groups = ["", *(other.group for other in state.named(state.order)), ""]
    own = [place for place in places[1:] if fighter.group and groups[place] == fighter.group]
    return own[-1:] or [place for place in places if not groups[place] or groups[place] != groups[place + 1]] or places


def insert(state: State, fighter: Fighter, place: int) -> None:
    state.order.insert(place, fighter.name)
    if place <= state.turn:
        state.turn += 1
        fighter.late = False  # this round has gone past him anyway


def leave(state: State, fighter: Fighter) -> None:
    place = state.order.index(fighter.name)
    del state.order[place]
    state.turn -= place <= state.turn


def start(state: State, table: Table) -> None:
    state.round, state.order, state.turn, state.up = 1, [], -1, ""
    ranks: list[Rank] = []
    for fighter in state.fighters.values():
        renew(fighter)
        if fighter.doing or fighter.to_spend or fighter.attacks_left:
            fighter.doing, fighter.to_spend, fighter.attacks_left = "", 0, 0
        place = _place_among(state, table, fighter, ranks)
        state.order.insert(place, fighter.name)
        ranks.insert(place, rank(fighter))


def upcoming(state: State) -> list[Fighter]:
    later, earlier = state.named(state.order[state.turn + 1 :]), state.named(state.order[: state.turn + 1])
    coming = [one for one in later if not one.late] + earlier + [one for one in later if one.late]
    return [fighter for fighter in coming if not fighter.out and fighter.name != state.up]


def in_order(state: State, fighters: list[Fighter]) -> list[Fighter]:
    """From whoever is up. Before `start`, as they will be."""
    if not state.round:
        return sorted(fighters, key=rank, reverse=True)
    first = state.turn if state.up else state.turn + 1
    return sorted(fighters, key=lambda fighter: (state.order.index(fighter.name) - first) % len(state.order))


def settle(state: State, table: Table) -> None:
    """Move on, past everyone who is out, until someone has a turn to spend."""
    fighters, order = state.fighters, state.order
    if state.up:
        fighter = fighters[state.up]
        busy = fighter.to_spend or (fighter.attacks_left and not fighter.waiting)
        if busy and not (fighter.unconscious or fighter.dead):
            return
        end_turn(state, table, fighter)
    turn, laps = state.turn, 0
    while order and laps < 3:  # more than once round, since one who is late sits out the first
        turn += 1
        if turn == len(order):
            turn, laps = 0, laps + 1
        fighter = fighters[order[turn]]
        if fighter.unconscious or fighter.dead or fighter.late:
            if fighter.late:
                fighter.late = False
            continue
        state.turn = turn
        if laps:
            state.round, laps = state.round + laps, 0
        if begin_turn(state, table, fighter):
            state.up = fighter.name
            return
    state.up = ""


def call_the_end(state: State, table: Table) -> None:
    """Say so, once, when only one side is left. Play can go on all the same."""
    standing = {fighter.side for fighter in state.fighters.values() if not fighter.out}
    decided = len(standing) < 2 and len({fighter.side for fighter in state.fighters.values()}) > 1
    if decided and not state.decided:
        table.confide(
            "The fight is over: {side} left standing.", side=f"only {min(standing)}" if standing else "nobody is"
        )
    state.decided = decided


def renew(fighter: Fighter) -> None:
    """The last maneuver, and every count that went with it, is over."""
    fighter.maneuver = ""
    if fighter.defended:
        fighter.defended, fighter.blocks, fighter.retreated_from = False, 0, ""
    if fighter.variant or fighter.off_balance or fighter.rapid or fighter.hesitated or fighter.waiting:
        fighter.variant, fighter.waiting = "", None
        fighter.off_balance = fighter.rapid = fighter.hesitated = False
    for weapon in fighter.weapons:
        if weapon.parries or weapon.struck:
            weapon.parries, weapon.struck = 0, False
    if fighter.sets:
        for group in fighter.sets:
            group.attacked_with = ""


def begin_turn(state: State, table: Table, fighter: Fighter) -> bool:
    """False if he passes out instead."""
    if fighter.waiting:
        table.confide("{who}'s Wait lapses.", who=fighter)
        close_turn(table, fighter)
    undisturbed, last = not fighter.defended, fighter.maneuver
    renew(fighter)
    if fighter.fresh_pain or fighter.attacks_left:
        fighter.fresh_pain = fighter.attacks_left = 0
    if fighter.stunned:
        _come_round(table, fighter)
    if fighter.hp <= 0:
        if undisturbed and (last == "do nothing" or fighter.stunned or fighter.lost_turns or scores.helpless(fighter)):
            fighter.lying_still = True
            table.explain("B419", "{who} does nothing and has not defended, so need not roll to stay up.", who=fighter)
        elif not wounds.stays_conscious(table, fighter):
            return False
    fighter.to_spend = fighter.maneuvers
    return True


def end_turn(state: State, table: Table, fighter: Fighter) -> None:
    if fighter.to_spend or fighter.lying_still:
        fighter.to_spend, fighter.lying_still = 0, False
    if not fighter.maneuver:
        fighter.aim = fighter.evaluate = None
        fighter.concentrating = fighter.signalled = 0
        if not fighter.lost_turns:
            fighter.doing = ""
    if fighter.stunned and fighter.stunned in ("physical", "mental") and fighter.maneuver in ("", "do nothing"):
        _recover(table, fighter)
    if fighter.lost_turns:
        fighter.lost_turns -= 1
        fighter.hesitated = fighter.hesitated and fighter.maneuver == "hesitating"
    elif fighter.promised:
        fighter.promised = ""
    if fighter.sets:
        alternative_abilities.end_turn(table, fighter)
    lingering = fighter.pain or fighter.shock or fighter.feint or fighter.effects or fighter.attacks_left
    if lingering and not fighter.waiting:
        close_turn(table, fighter)


def close_turn(table: Table, fighter: Fighter) -> None:
    """What lasted for this turn is over. A Wait puts that off until it is used or lapses."""
    if fighter.waiting or fighter.attacks_left:
        fighter.waiting, fighter.attacks_left = None, 0
    fighter.pain = fighter.fresh_pain
    fighter.shock = wounds.shock_from(fighter, fighter.pain) if fighter.pain else 0
    if fighter.feint:
        fighter.feint.fresh, fighter.feint = False, fighter.feint if fighter.feint.fresh else None
    if fighter.effects:
        _wear_off(table, fighter)


def _wear_off(table: Table, fighter: Fighter) -> None:
    for effect in list(fighter.effects):
        if effect.turns and not effect.fresh:
            effect.turns -= 1
            if not effect.turns:
                fighter.effects.remove(effect)
                table.confide("{who}: {effect} wears off.", who=fighter, effect=effect.name)
        effect.fresh = False


def _recover(table: Table, fighter: Fighter) -> None:
    score = _wits(table, fighter) if fighter.stunned == "mental" else table.score("HT", fighter.ht)
    if table.check(fighter, "recover", score, succeeds):
        fighter.stunned = "recovering"
        table.explain("B420", "{who} acts next turn, and defends at -4 until then.", who=fighter)
        table.tell("{who} recovers from stun.", who=fighter)
    else:
        table.tell("{who} is still stunned.", who=fighter)


def _wits(table: Table, fighter: Fighter) -> int:
    return table.score("IQ", fighter.iq) + table.mod("Combat Reflexes", 6 * fighter.has_combat_reflexes)


def _come_round(table: Table, fighter: Fighter) -> None:
    if fighter.stunned == "recovering":
        fighter.stunned = ""
    elif fighter.stunned == "surprised" and not fighter.lost_turns:
        _shake_off_surprise(table, fighter)


def _shake_off_surprise(table: Table, fighter: Fighter) -> None:
    score = _wits(table, fighter) + table.mod("earlier failures", fighter.waking or 0)
    if table.check(fighter, "recover", score, succeeds):
        fighter.stunned, fighter.waking = "", None
        table.tell("{who} shakes off the surprise.", who=fighter)
    else:
        fighter.waking = None if fighter.waking is None else fighter.waking + 1
        table.tell("{who} is still surprised.", who=fighter)
