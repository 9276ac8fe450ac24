"""The speed chart, and who may spend what in the present segment."""

from collections.abc import Collection
from typing import NamedTuple

from onmark.core.table import Table
from onmark.hero.fighter import Battle, Hero
from onmark.hero.slots import resume

HALF, FULL = 1, 2
_RECOVERY_HINT = " until a phase is spent recovering (next)"
_CHART = [(), (7,), *(tuple(-(-12 * phase // spd) for phase in range(1, spd + 1)) for spd in range(2, 13))]


def segments(spd: int) -> tuple[int, ...]:
    return _CHART[spd if 0 <= spd <= 12 else 12 if spd > 12 else 0]


def has_phase(hero: Hero, segment: int) -> bool:
    if segment not in segments(hero.spd):
        return False
    if not hero.old_spd or segment in segments(hero.old_spd):
        return True
    return not set(segments(hero.spd)) & set(segments(hero.old_spd))  # SPD 1 may share no segment at all


def next_phase(state: Battle, hero: Hero) -> int | None:
    """The segment of his next phase after this one's."""
    later = ((state.segment + step) % 12 + 1 for step in range(12))
    return next((segment for segment in later if has_phase(hero, segment)), None)


class Chance(NamedTuple):
    """When a fighter can next act. The lower comes first."""

    segments_away: int
    lateness: int  # within that segment


def next_chance(state: Battle, hero: Hero) -> Chance:
    if hero.held:
        return Chance(-1, 0)
    if hero.left or is_waiting(state, hero):
        return Chance(0, -hero.dex_count)
    return Chance(((next_phase(state, hero) or state.segment) - state.segment - 1) % 12 + 1, -hero.dex_count)


def must_hold(state: Battle, team: list[Hero]) -> list[Hero]:
    """Those who have to hold, soonest first, so that the whole team can act on one DEX count."""
    if not state.round or not team:
        return []
    last = max(next_chance(state, hero) for hero in team)
    in_order = sorted(team, key=lambda hero: next_chance(state, hero))
    return [hero for hero in in_order if not hero.held and next_chance(state, hero) < last]


def drop_stance(hero: Hero) -> None:
    hero.stance, hero.stance_dcv, hero.exposed, hero.guard, hero.guarding, hero.blocks = "", 0, False, "", "", 0


def open_phase(state: Battle, table: Table, hero: Hero) -> None:
    """His phase has come. It may be lost already: to an abort, a haymaker, or a held action in this segment."""
    hero.opened, hero.old_spd, hero.left, hero.switched, hero.thrown = state.now, None, 0, 0, 0
    if hero.held:
        hero.held, hero.trigger, hero.resumes = 0, "", None
        table.tell("{who}'s held action lapses.", who=hero)
    if hero.out:
        hero.aborted = False
    elif hero.aborted:
        hero.aborted, hero.acted = False, state.now
        table.tell("{who} loses this phase, having aborted.", who=hero)
    elif hero.acted == state.now or hero.windup is not None:
        hero.acted = state.now
        table.explain("Phases", "{who} has no second phase in this segment.", who=hero)
    else:
        hero.left = FULL
        drop_stance(hero)
        if hero.powers and not hero.stunned:
            resume(table, hero)


def is_waiting(state: Battle, hero: Hero) -> bool:
    """Whether he has a phase in this segment that has not begun, and is not lost."""
    now = state.now
    return hero.opened != now and hero.acted != now and not (hero.aborted or hero.windup) and hero.name in state.queue


def on_count(state: Battle, hero: Hero, along: Collection[str] = ()) -> bool:
    """Whether he can go now: allies on one DEX count go in any order, and those `along` have gone before him."""
    if not is_waiting(state, hero):
        return False
    for name in state.queue:
        other = state.fighters[name]
        if other is hero:
            break
        if not (name in along or other.out or (other.opened == state.now and not other.left)):
            return other.side == hero.side and other.dex_count == hero.dex_count
    return True


def unable(hero: Hero) -> str:
    if hero.out:
        return f"{hero.name} is dead" if hero.dead else f"{hero.name} is knocked out until STUN is above 0"
    return f"{hero.name} is Stunned{_RECOVERY_HINT}" if hero.stunned else ""


def object_to(state: Battle, table: Table, why: str) -> None:
    """Before `start` anyone may do anything, so what would be refused is only remarked on."""
    if state.round:
        table.forbid(why)
    else:
        table.warn("{why}.", why=why.removesuffix(_RECOVERY_HINT))


def begin(state: Battle, table: Table, hero: Hero, halves: int = HALF, along: Collection[str] = ()) -> None:
    """Make sure that he may act now."""
    if hero.stunned or hero.out:
        object_to(state, table, unable(hero))
    if not state.round:
        return
    if not hero.left and not hero.held:
        if not on_count(state, hero, along):
            table.forbid(_not_yet(state, hero))
            return
        open_phase(state, table, hero)
    if halves > (hero.left or hero.held):
        table.forbid(f"this takes a full phase, and {hero.name} has only half of one left")


def _not_yet(state: Battle, hero: Hero) -> str:
    up = f"{state.queue[0]} is up; " if state.queue and state.queue[0] != hero.name else ""
    if is_waiting(state, hero):
        return f"{up}{hero.name} is not until DEX {hero.dex_count}; a faster fighter can hold to act along"
    if hero.aborted:
        return f"{hero.name} has aborted, and gives up the next phase"
    segment = next_phase(state, hero)
    return f"{up}{hero.name} holds no action" + (f", and has no phase until segment {segment}" if segment else "")


def spend(state: Battle, hero: Hero, halves: int = FULL) -> None:
    """An attack spends all that is left. A forced action out of turn has nothing to spend."""
    if hero.left:
        hero.left = max(0, hero.left - halves)
    elif hero.held:
        hero.held, hero.trigger = max(0, hero.held - halves), ""
    else:
        return
    hero.acted = state.now


def hold(state: Battle, table: Table, hero: Hero, trigger: str = "", count: int | None = None) -> None:
    hero.held, hero.left, hero.trigger = hero.left or hero.held or FULL, 0, trigger
    if count is not None and state.round:
        if count >= hero.dex_count:
            table.forbid(f"an action is held for a lower DEX count than {hero.name}'s own {hero.dex_count}")
        hero.resumes = count
        state.queue = [name for name in state.queue if name != hero.name]
        place = sum(count_now(other) >= count for other in state.named(state.queue))
        state.queue.insert(place, hero.name)


def count_now(hero: Hero) -> int:
    return hero.dex_count if hero.resumes is None else hero.resumes


def cannot_abort(state: Battle, hero: Hero) -> str:
    if hero.stunned or hero.out:
        return unable(hero)
    if not state.round or hero.left or hero.held:
        return ""
    if hero.aborted:
        return f"{hero.name} has aborted already, and cannot again until that phase has passed"
    if hero.acted == state.now or hero.windup is not None:
        return f"{hero.name} has acted in this segment, and can abort in the next"
    return ""


def abort(state: Battle, table: Table, hero: Hero) -> None:
    """Pay for a defence made out of turn."""
    if why := cannot_abort(state, hero):
        object_to(state, table, why)
    if hero.left or hero.held:
        spend(state, hero)
    elif state.round:
        hero.aborted = True
