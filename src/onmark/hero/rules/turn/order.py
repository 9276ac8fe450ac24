"""The order of play: segments, the phases in them, and what happens between them."""

from collections.abc import Iterable
from typing import NamedTuple

from onmark.core.ending import is_over
from onmark.core.table import Table
from onmark.dice.notation import THREE_D6
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import SEGMENTS, State
from onmark.hero.rules import health, multipowers, presence, recovery
from onmark.hero.rules.attack import windup
from onmark.hero.rules.on_map import collateral, thrown
from onmark.hero.rules.powers import limits, passing_time, repeating, senses, traits, upkeep
from onmark.hero.rules.turn import actions, phases
from onmark.hero.rules.turn.speed_chart import has_phase, pass_old_phase, with_a_phase

_LONGEST_WAIT = 3 * SEGMENTS  # long enough for the slowest to sit out an aborted phase


def start(state: State, table: Table) -> None:
    """A fight opens on segment 12."""
    for fighter in state.fighters.values():
        fighter.leave_turn_order()
    if state.options.ties == "roll" and not is_over(state, lambda fighter: fighter.out):
        _roll_off(state, table)
    state.round, state.segment = 1, 12
    for fighter in state.fighters.values():
        fighter.knocked_out_at = state.now - 1  # anyone who is out fell before this segment
    state.order = [fighter.name for fighter in by_dex(state, state.fighters.values())]
    state.queue = _acting_in(state)


class _Roller(NamedTuple):
    side: str
    group_or_name: str


def _roll_off(state: State, table: Table) -> None:
    """Once for the fight, and only between foes: allies on one count go in any order. A group rolls as one."""
    counts: dict[int, list[Fighter]] = {}
    for fighter in state.fighters.values():
        if not fighter.bystander:
            counts.setdefault(fighter.dex_count, []).append(fighter)
    for _, tied in sorted(counts.items(), reverse=True):
        if len(tied) < 2 or len({fighter.side for fighter in tied}) < 2:
            continue
        table.ruling("Equal DEX is rolled off once for the fight, lowest roll first.")
        rolled: dict[_Roller, int] = {}
        for fighter in tied:
            roller = _Roller(fighter.side, fighter.group or fighter.name)
            if roller not in rolled:
                rolled[roller] = table.roll(fighter, "initiative", THREE_D6)
            fighter.tiebreak = rolled[roller]


def by_dex(state: State, fighters: Iterable[Fighter]) -> list[Fighter]:
    if state.options.ties == "int":
        return sorted(fighters, key=lambda one: (-one.dex_count, -one.score("int"), -one.score("pre")))
    return sorted(fighters, key=lambda one: (-one.dex_count, one.tiebreak))


def _acting_in(state: State, steps: int = 0) -> list[str]:
    """In the segment so many steps from now. By DEX, except that a blocker goes before the foe whom he blocked."""
    acting = with_a_phase(state.fighters.values(), state.segment, steps)
    if len(acting) < 2:
        return [acting[0].name] if acting else []
    acting = by_dex(state, acting)
    queue = [fighter.name for fighter in acting]
    for fighter in acting:
        if fighter.blocked and _goes_first(state, fighter) and fighter.blocked in queue[: queue.index(fighter.name)]:
            queue.remove(fighter.name)
            queue.insert(queue.index(fighter.blocked), fighter.name)
    presence.let_go_first(acting, queue)
    return queue


def _goes_first(state: State, blocker: Fighter) -> bool:
    """Only if neither has had a phase since the block."""
    foe = state.fighters.get(blocker.blocked)
    return not (foe is None or blocker.aborted or 0 < blocker.blocked_at < foe.phase_began_at)


def reorder(state: State, fighter: Fighter, arriving: bool) -> None:
    """He has arrived, or his DEX or SPD may have changed. Whoever is up stays up, and nobody gains a phase."""
    if not state.round:
        return
    before, state.order = state.order, [one.name for one in by_dex(state, state.fighters.values())]
    if phases.is_waiting(state, fighter):
        pass_old_phase(fighter, state.segment)
    acts = has_phase(fighter, state.segment)
    if (acts and state.order == before) or not state.queue or fighter.phase_began_at == state.now:
        return
    first, *rest = state.named(state.queue)
    was_to_come = fighter in rest
    rest = [other for other in rest if other is not fighter]
    if acts and (was_to_come or (arriving and fighter.dex_count <= phases.count_now(first))):
        rest.insert(sum(phases.count_now(other) >= fighter.dex_count for other in rest), fighter)
    state.queue = [one.name for one in (first, *rest)]


def up(state: State) -> Fighter | None:
    return state.fighters[state.queue[0]] if state.queue else None


def end_turn(state: State, table: Table) -> None:
    """Whoever is up lets the rest of his phase go. If nobody can act, up to a whole turn goes by."""
    fighter = up(state)
    if fighter is None:
        _advance(state, table, SEGMENTS)
        return
    if fighter.stunned and fighter.halves_left == phases.FULL:
        actions.recover_from_stunning(table, fighter)
    fighter.halves_left, fighter.acted_at = 0, state.now


def settle(state: State, table: Table) -> None:
    """Move on to the next fighter who has something to spend."""
    _catch_up(state, table)
    if not state.round or _someone_is_up(state, table):
        return
    for fighter in state.fighters.values():
        if not (fighter.out or fighter.bystander) and fighter.score("spd") > 0:
            _advance(state, table, _LONGEST_WAIT)
            return


def _catch_up(state: State, table: Table) -> None:
    """With what has happened to those who keep powers up, and to anyone's effects, DEX or SPD."""
    for fighter in state.fighters.values():
        if fighter.effects or fighter.effect_points:
            traits.follow_effects(state, table, fighter)
        if fighter.kept_up:
            upkeep.end_those_lost(state, table, fighter)
        if fighter.billed and fighter.dead:  # he may have bled to death
            collateral.for_bystander(state, table, fighter)
        if fighter.out_of_place:
            fighter.out_of_place = False
            reorder(state, fighter, arriving=False)


def _advance(state: State, table: Table, most_segments: int) -> None:
    for _ in range(most_segments):
        _next_segment(state, table)
        if state.queue and _someone_is_up(state, table):
            return


def pass_until_end_of(state: State, table: Table, moment: int) -> None:
    """Everyone lets his phases go by, until that segment has only its end to come."""
    while True:
        while _someone_is_up(state, table):
            end_turn(state, table)
        if state.now >= moment:
            return
        _next_segment(state, table)


def _someone_is_up(state: State, table: Table) -> bool:
    """Pass over those with nothing to spend."""
    now = state.now
    while state.queue:
        fighter = state.fighters[state.queue[0]]
        if fighter.phase_began_at != now and fighter.back_at != now:
            windup.land_those_due(state, table, fighter)
            phases.open_phase(state, table, fighter)
            if not fighter.halves_left:
                recovery.while_knocked_out(state, table, fighter)
        elif fighter.holding_for is not None:  # his count has come
            fighter.halves_left = fighter.halves_held
            health.lose_held_action(fighter)
        if fighter.halves_left and not fighter.out:
            return True
        _close_phase(state, table, fighter)
        del state.queue[0]
    return False


def _close_phase(state: State, table: Table, fighter: Fighter) -> None:
    fighter.halves_left = 0
    still_to_use = fighter.halves_held or fighter.guard or fighter.windup is not None
    if (fighter.combined or fighter.blocked) and fighter.acted_at == state.now and not still_to_use:
        fighter.combined, fighter.blocked = None, ""
    if fighter.back_at and fighter.back_at == state.now:  # it was no phase of his
        return
    if fighter.effects or fighter.impressed_by:
        presence.wear_off(fighter)
    if fighter.flashed and state.edition == 4:
        senses.wear_off(table, fighter)
    if fighter.out:
        return
    for power in fighter.powers:
        if power.end and power.on:
            _pay_for_powers(state, table, fighter)
            break
    if fighter.kept_up:
        upkeep.end_those_lost(state, table, fighter)
        repeating.keep_up(state, table, fighter)


def _pay_for_powers(state: State, table: Table, fighter: Fighter) -> None:
    costly = [power for power in fighter.powers if power.end and power.on]
    own = sum(power.end for power in costly if not power.reserve)
    if own > fighter.end and state.options.endurance:
        multipowers.lapse(table, fighter)
    else:
        health.spend_end(state, table, fighter, own)
    for power in costly:
        if power.on and power.reserve:
            if limits.can_pay(state, fighter, power, power.end):
                limits.pay_end(state, table, fighter, power, power.end)
            else:
                multipowers.drop(table, fighter, power)


def _next_segment(state: State, table: Table) -> None:
    _end_segment(state, table)
    if state.segment == 12:
        table.confide("Segment 12 is over: everyone takes a Recovery.")
        for fighter in state.fighters.values():
            passing_time.turn_ends(state, table, fighter)
            recovery.after_segment_12(state, table, fighter)
        state.round += 1
    state.segment = state.segment % SEGMENTS + 1
    passing_time.segment_begins(state, table)
    state.queue = _acting_in(state)


def _end_segment(state: State, table: Table) -> None:
    windup.land_those_due(state, table)
    for fighter in state.fighters.values():
        if fighter.recovering:
            fighter.recovering = False
            recovery.take_recovery(table, fighter)
            wording = "{who} recovers[, to {stun} STUN and {end} END]."
            table.tell(wording, who=fighter, stun=fighter.stun, end=fighter.end)
        if fighter.guard == "dive":
            health.lower_guard(fighter)
            windup.step_away(state, fighter)
        if fighter.down:
            multipowers.lapse(table, fighter)
            if fighter.kept_up:
                upkeep.end_all(state, table, fighter)
            if state.map:
                thrown.fall_if_helpless(state, table, fighter)


def upcoming(state: State) -> list[Fighter]:
    """Those who will come up after this turn, each once, soonest first."""
    later = state.named(state.queue[1:])
    names = dict.fromkeys(one.name for one in later if phases.is_waiting(state, one) or one.holding_for is not None)
    losing_a_phase = {one.name for one in state.fighters.values() if one.aborted} - set(state.queue)
    for steps in range(1, 2 * SEGMENTS + 1):
        if not state.round or len(names) == len(state.fighters):
            break
        for name in _acting_in(state, steps):
            if name in losing_a_phase:
                losing_a_phase.remove(name)
            else:
                names.setdefault(name)
    return [fighter for fighter in state.named(list(names)) if not fighter.out]
