"""The segments in which each SPD has its phases."""

from collections.abc import Iterable

from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import SEGMENTS

Phases = tuple[int, ...]

_CHART: dict[int, Phases] = {
    0: (),
    1: (7,),
    2: (6, 12),
    3: (4, 8, 12),
    4: (3, 6, 9, 12),
    5: (3, 5, 8, 10, 12),
    6: (2, 4, 6, 8, 10, 12),
    7: (2, 4, 6, 7, 9, 11, 12),
    8: (2, 3, 5, 6, 8, 9, 11, 12),
    9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
    10: (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    11: (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
    12: (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
}
_ACTING = {segment: {spd for spd in _CHART if segment in _CHART[spd]} for segment in range(SEGMENTS + 1)}


def segments(spd: int) -> Phases:
    return _CHART[max(0, min(spd, SEGMENTS))]


def segment_after(segment: int, steps: int = 1) -> int:
    return (segment + steps - 1) % SEGMENTS + 1


def has_phase(fighter: Fighter, segment: int, steps: int = 0) -> bool:
    return bool(with_a_phase((fighter,), segment, steps))


def with_a_phase(fighters: Iterable[Fighter], segment: int, steps: int = 0) -> list[Fighter]:
    """Those who have one so many steps after this segment, which is the present one."""
    then, acting = segment_after(segment, steps) if steps else segment, []
    for fighter in fighters:
        spd = fighter.score("spd")
        if not (spd in _ACTING[then] or spd > SEGMENTS) or fighter.bystander:
            continue
        if not fighter.old_spd or _has_changed_over(fighter, segments(spd), segments(fighter.old_spd), segment, steps):
            acting.append(fighter)
    return acting


def _has_changed_over(fighter: Fighter, phases: Phases, old_phases: Phases, segment: int, steps: int) -> bool:
    """After a change of SPD in 6th edition, he waits until the old one would have had a phase.

    Before 6th, he next acts in a segment that both speeds share, if they share any.
    """
    if fighter.edition == 6:
        to_come = [segment_after(segment, step) for step in range(1, steps + 1)] or [segment]
        return any(one in old_phases for one in to_come)
    shared = set(phases) & set(old_phases)
    return segment_after(segment, steps) in shared or not shared


def note_change(fighter: Fighter, before: int) -> None:
    """His SPD may have changed. Of several changes between two phases, the first gives the old one."""
    if fighter.old_spd is None and fighter.score("spd") != before:
        fighter.old_spd = before


def pass_old_phase(fighter: Fighter, segment: int) -> None:
    """In 6th edition, a new SPD takes over once a segment has come in which the old one had a phase."""
    if fighter.old_spd and fighter.edition == 6 and segment in segments(fighter.old_spd):
        fighter.old_spd = None


def segments_to_phase(fighter: Fighter, segment: int) -> int | None:
    """How long after this segment his next phase comes, if he has any. After a change of SPD it can be over a turn."""
    return next((steps for steps in range(1, 2 * SEGMENTS + 1) if has_phase(fighter, segment, steps)), None)
