"""The speed chart, and who may spend what in the present segment."""

from collections.abc import Collection
from typing import NamedTuple

from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.rules.multipowers import resume

HALF, FULL = 1, 2
_RECOVERY_HINT = " until a phase is spent recovering (next)"
_CHART = [(), (7,), *(tuple(-(-12 * phase // spd) for phase in range(1, spd + 1)) for spd in range(2, 13))]


def segments(spd: int) -> tuple[int, ...]:
    return _CHART[spd if 0 <= spd <= 12 else 12 if spd > 12 else 0]


def has_phase(fighter: Fighter, segment: int) -> bool:
    if segment not in segments(fighter.spd):
        return False
    if not fighter.old_spd or segment in segments(fighter.old_spd):
        return True
    return not set(segments(fighter.spd)) & set(segments(fighter.old_spd))  # SPD 1 may share no segment at all


def next_phase(state: State, fighter: Fighter) -> int | None:
    """The segment of his next phase after this one's."""
    later = ((state.segment + step) % 12 + 1 for step in range(12))
    return next((segment for segment in later if has_phase(fighter, segment)), None)


class Chance(NamedTuple):
    """When a fighter can next act. The lower comes first."""

    segments_away: int
    lateness: int  # within that segment


def next_chance(state: State, fighter: Fighter) -> Chance:
    if fighter.held:
        return Chance(-1, 0)
    if fighter.left or is_waiting(state, fighter):
        return Chance(0, -fighter.dex_count)
    return Chance(((next_phase(state, fighter) or state.segment) - state.segment - 1) % 12 + 1, -fighter.dex_count)


def must_hold(state: State, team: list[Fighter]) -> list[Fighter]:
    """Those who have to hold, soonest first, so that the whole team can act on one DEX count."""
    if not state.round or not team:
        return []
    last = max(next_chance(state, fighter) for fighter in team)
    in_order = sorted(team, key=lambda fighter: next_chance(state, fighter))
    return [fighter for fighter in in_order if not fighter.held and next_chance(state, fighter) < last]


def drop_stance(fighter: Fighter) -> None:
    fighter.stance, fighter.stance_dcv, fighter.exposed, fighter.guard, fighter.guarding, fighter.blocks = (
        "",
        0,
        False,
        "",
        "",
        0,
    )


def open_phase(state: State, table: Table, fighter: Fighter) -> None:
    """His phase has come. It may be lost already: to an abort, a haymaker, or a held action in this segment."""
    fighter.opened, fighter.old_spd, fighter.left, fighter.switched, fighter.thrown = state.now, None, 0, 0, 0
    if fighter.held:
        fighter.held, fighter.trigger, fighter.resumes = 0, "", None
        table.tell("{who}'s held action lapses.", who=fighter)
    if fighter.out:
        fighter.aborted = False
    elif fighter.aborted:
        fighter.aborted, fighter.acted = False, state.now
        table.tell("{who} loses this phase, having aborted.", who=fighter)
    elif fighter.acted == state.now or fighter.windup is not None:
        fighter.acted = state.now
        table.explain("Phases", "{who} has no second phase in this segment.", who=fighter)
    else:
        fighter.left = FULL
        drop_stance(fighter)
        if fighter.powers and not fighter.stunned:
            resume(table, fighter)


def is_waiting(state: State, fighter: Fighter) -> bool:
    """Whether he has a phase in this segment that has not begun, and is not lost."""
    now = state.now
    return (
        fighter.opened != now
        and fighter.acted != now
        and not (fighter.aborted or fighter.windup)
        and fighter.name in state.queue
    )


def on_count(state: State, fighter: Fighter, along: Collection[str] = ()) -> bool:
    """Whether he can go now: allies on one DEX count go in any order, and those `along` have gone before him."""
    if not is_waiting(state, fighter):
        return False
    for name in state.queue:
        other = state.fighters[name]
        if other is fighter:
            break
        if not (name in along or other.out or (other.opened == state.now and not other.left)):
            return other.side == fighter.side and other.dex_count == fighter.dex_count
    return True


def unable(fighter: Fighter) -> str:
    if fighter.out:
        return f"{fighter.name} is dead" if fighter.dead else f"{fighter.name} is knocked out until STUN is above 0"
    return f"{fighter.name} is Stunned{_RECOVERY_HINT}" if fighter.stunned else ""


def object_to(state: State, table: Table, why: str) -> None:
    """Before `start` anyone may do anything, so what would be refused is only remarked on."""
    if state.round:
        table.forbid(why)
    else:
        table.warn("{why}.", why=why.removesuffix(_RECOVERY_HINT))


def begin(state: State, table: Table, fighter: Fighter, halves: int = HALF, along: Collection[str] = ()) -> None:
    """Make sure that he may act now."""
    if fighter.stunned or fighter.out:
        object_to(state, table, unable(fighter))
    if not state.round:
        return
    if not fighter.left and not fighter.held:
        if not on_count(state, fighter, along):
            table.forbid(_not_yet(state, fighter))
            return
        open_phase(state, table, fighter)
    if halves > (fighter.left or fighter.held):
        table.forbid(f"this takes a full phase, and {fighter.name} has only half of one left")


def _not_yet(state: State, fighter: Fighter) -> str:
    up = f"{state.queue[0]} is up; " if state.queue and state.queue[0] != fighter.name else ""
    if is_waiting(state, fighter):
        return f"{up}{fighter.name} is not until DEX {fighter.dex_count}; a faster fighter can hold to act along"
    if fighter.aborted:
        return f"{fighter.name} has aborted, and gives up the next phase"
    segment = next_phase(state, fighter)
    return f"{up}{fighter.name} holds no action" + (f", and has no phase until segment {segment}" if segment else "")


def spend(state: State, fighter: Fighter, halves: int = FULL) -> None:
    """An attack spends all that is left. A forced action out of turn has nothing to spend."""
    if fighter.left:
        fighter.left = max(0, fighter.left - halves)
    elif fighter.held:
        fighter.held, fighter.trigger = max(0, fighter.held - halves), ""
    else:
        return
    fighter.acted = state.now


def hold(state: State, table: Table, fighter: Fighter, trigger: str = "", count: int | None = None) -> None:
    fighter.held, fighter.left, fighter.trigger = fighter.left or fighter.held or FULL, 0, trigger
    if count is not None and state.round:
        if count >= fighter.dex_count:
            table.forbid(f"an action is held for a lower DEX count than {fighter.name}'s own {fighter.dex_count}")
        fighter.resumes = count
        state.queue = [name for name in state.queue if name != fighter.name]
        place = sum(count_now(other) >= count for other in state.named(state.queue))
        state.queue.insert(place, fighter.name)


def count_now(fighter: Fighter) -> int:
    return fighter.dex_count if fighter.resumes is None else fighter.resumes


def cannot_abort(state: State, fighter: Fighter) -> str:
    if fighter.stunned or fighter.out:
        return unable(fighter)
    if not state.round or fighter.left or fighter.held:
        return ""
    if fighter.aborted:
        return f"{fighter.name} has aborted already, and cannot again until that phase has passed"
    if fighter.acted == state.now or fighter.windup is not None:
        return f"{fighter.name} has acted in this segment, and can abort in the next"
    return ""


def abort(state: State, table: Table, fighter: Fighter) -> None:
    """Pay for a defence made out of turn."""
    if why := cannot_abort(state, fighter):
        object_to(state, table, why)
    if fighter.left or fighter.held:
        spend(state, fighter)
    elif state.round:
        fighter.aborted = True
