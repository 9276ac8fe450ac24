"""The segments in which each SPD has its phases."""

from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import SEGMENTS

_CHART = {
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


def segments(spd: int) -> tuple[int, ...]:
    return _CHART[max(0, min(spd, SEGMENTS))]


def segment_after(segment: int, steps: int = 1) -> int:
    return (segment + steps - 1) % SEGMENTS + 1


def has_phase(fighter: Fighter, segment: int) -> bool:
    """After a change of SPD he next acts in a segment that both speeds share, if they share any."""
    phases = segments(fighter.score("spd"))
    if segment not in phases:
        return False
    if not fighter.old_spd:
        return True
    shared = set(phases) & set(segments(fighter.old_spd))
    return segment in shared or not shared


def segments_to_phase(fighter: Fighter, segment: int) -> int | None:
    """How long after this segment his next phase comes, if he has any."""
    return next((steps for steps in range(1, SEGMENTS + 1) if has_phase(fighter, segment_after(segment, steps))), None)
