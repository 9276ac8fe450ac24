"""Straight lines over hexes, from centre to centre."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from onmark.battlefield.hexes import HEADINGS, Cell, Heading, Hex, cell_of, drift, hex_of, progress, steps_in, towards

LEFT, RIGHT = -1, 1


def sides_of(heading: Heading) -> tuple[int, ...]:
    """A line that runs along the edges of hexes has two sides to choose from. Any other has one."""
    across, down = heading
    return (LEFT, RIGHT) if down == 0 or abs(across) == abs(down) else (LEFT,)


def crossed(heading: Heading, side: int = LEFT) -> Iterator[Cell]:
    """Without end, each cell whose inside a line from (0, 0) passes through; along an edge, the one on that side."""
    half_width = max(2 * abs(heading[1]), abs(heading[0]) + abs(heading[1]))
    edge = side * half_width if len(sides_of(heading)) == 2 else 0
    ahead = [step for step in HEADINGS.values() if progress(heading, step) > 0]
    steps = [(step, drift(heading, step)) for step in sorted(ahead, key=lambda step: progress(heading, step))]
    x = y = off = 0
    while steps:
        for (across, down), sideways in steps:
            if abs(off + sideways) < half_width or off + sideways == edge:
                x, y, off = x + across, y + down, off + sideways
                break
        yield x, y


def between(start: Hex, aim: Hex, side: int = LEFT) -> list[Hex]:
    """The hexes on the line, without its two ends. One that is past the top or left edge is empty."""
    (x, y), heading = cell_of(start), towards(start, aim)
    cells = takewhile(heading.__ne__, _crossed_within(heading, steps_in(heading), side))
    return [hex_of(x + across, y + down) for across, down in cells]


def ray(start: Hex, aim: Hex, length: int, side: int = LEFT) -> list[Hex]:
    """The hexes on the line through `aim`, as far as `length` steps from `start`."""
    x, y = cell_of(start)
    return [hex_of(x + across, y + down) for across, down in _crossed_within(towards(start, aim), length, side)]


@lru_cache(1024)
def _crossed_within(heading: Heading, length: int, side: int) -> tuple[Cell, ...]:
    return tuple(takewhile(lambda cell: steps_in(cell) <= length, crossed(heading, side)))


def straight_on(start: Hex, here: Hex, heading: Heading) -> list[int]:
    """The step from `here` that goes one further from `start` and keeps closest to the heading: two on a tie.

    Each is a place in `FACINGS`.
    """
    x, y = towards(start, here)
    off = {
        way: abs(drift(heading, (x + step[0], y + step[1])))
        for way, step in enumerate(HEADINGS.values())
        if progress(heading, step) > 0 and steps_in((x + step[0], y + step[1])) > steps_in((x, y))
    }
    return [way for way in off if off[way] == min(off.values())]
