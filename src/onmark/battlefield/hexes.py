"""Flat-topped hexes in columns, named as on the table: A1 is top left, and columns B, D, F… sit half a hex lower."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import floor, sqrt
from typing import Literal, get_args

from onmark.core.text import excerpt, fold

Hex = str  # "C5"
Facing = Literal["n", "ne", "se", "s", "sw", "nw"]
Arc = Literal["front", "left", "right", "back"]
Point = tuple[float, float]  # in hexes, from the map's top left corner
Cell = tuple[int, int]  # a centre in whole numbers, so that ties are exact: three to a column, and two to a row
Heading = Cell  # any direction, as the step from one cell to another

FACINGS: tuple[Facing, ...] = get_args(Facing)  # clockwise
HEADINGS: dict[Facing, Heading] = {
    "n": (0, -2),
    "ne": (3, -1),
    "se": (3, 1),
    "s": (0, 2),
    "sw": (-3, 1),
    "nw": (-3, -1),
}
COLUMN = sqrt(3) / 2  # the distance from one column to the next
_ARCS: dict[int, Arc] = {-2: "left", -1: "front", 0: "front", 1: "front", 2: "right", 3: "back"}
_REMEMBERED = 2**16  # hexes
_PAIRS = 2**14


def read_hex(text: str) -> Hex:
    found = re.fullmatch(r"([a-z]{1,2})0{0,3}([1-9][0-9]{0,3})", fold(text).strip())
    if not found:
        raise ValueError(f"{excerpt(text)!r} is not a hex: give its column and row, such as C5")
    return found[1].upper() + found[2]


def column_name(column: int) -> str:
    first, last = divmod(column, 26)
    return (chr(64 + first) if first else "") + chr(65 + last)


def hex_at(column: int, row: int) -> Hex:
    """Both count from 0."""
    return f"{column_name(column)}{row + 1}"


@lru_cache(_REMEMBERED)
def column_and_row(hex: Hex) -> tuple[int, int]:
    if hex[1].isdigit():
        return ord(hex[0]) - 65, int(hex[1:]) - 1
    return (ord(hex[0]) - 64) * 26 + ord(hex[1]) - 65, int(hex[2:]) - 1


@lru_cache(_REMEMBERED)
def cell_of(hex: Hex) -> Cell:
    column, row = column_and_row(hex)
    return 3 * column, 2 * row + column % 2


@lru_cache(_REMEMBERED)
def hex_of(x: int, y: int) -> Hex:
    """Empty above the first row, or left of the first column."""
    return hex_at(x // 3, y // 2) if x >= 0 and y >= 0 else ""


def centre(hex: Hex) -> Point:
    x, y = cell_of(hex)
    return 0.5 + x / 3 * COLUMN, 0.5 + y / 2


def corners(hex: Hex) -> list[Point]:
    x, y = centre(hex)
    steps = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
    return [(x + across * COLUMN / 3, y + down / 2) for across, down in steps]


def nearest_hex(point: Point) -> Hex:
    left = max(0, floor((point[0] - 0.5) / COLUMN))
    near = [hex_at(column, max(0, floor(point[1] - column % 2 / 2))) for column in (left, left + 1)]
    return min(near, key=lambda hex: (centre(hex)[0] - point[0]) ** 2 + (centre(hex)[1] - point[1]) ** 2)


@lru_cache(_REMEMBERED)
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    """In the order of `FACINGS`. One that is past the top or left edge is empty."""
    x, y = cell_of(hex)
    return tuple(hex_of(x + across, y + down) for across, down in HEADINGS.values())


def neighbour(hex: Hex, facing: Facing) -> Hex:
    return neighbours(hex)[FACINGS.index(facing)]


def steps_in(heading: Heading) -> int:
    columns = abs(heading[0]) // 3
    return columns + max(0, abs(heading[1]) - columns) // 2


@lru_cache(_PAIRS)
def distance(one: Hex, other: Hex) -> int:
    """The least number of steps."""
    return steps_in(towards(one, other))


def within(hex: Hex, radius: int) -> Iterator[Hex]:
    """Every hex at that distance or less, itself included."""
    x, y = cell_of(hex)
    for column in range(max(-radius, -x // 3), radius + 1):
        reach = 2 * radius - abs(column)
        for down in range(-reach, reach + 1, 2):
            if found := hex_of(x + 3 * column, y + down):
                yield found


def towards(start: Hex, aim: Hex) -> Heading:
    (x, y), (to_x, to_y) = cell_of(start), cell_of(aim)
    return to_x - x, to_y - y


def away_from(sources: Sequence[Hex], hex: Hex) -> Heading:
    """From the middle of them. It is (0, 0) if that is the hex itself."""
    headings = [towards(source, hex) for source in sources]
    return sum(x for x, _ in headings), sum(y for _, y in headings)


def progress(heading: Heading, step: Heading) -> int:
    """How far a step goes along a heading, to scale. The 3 makes up for a cell's narrow columns."""
    return heading[0] * step[0] + 3 * heading[1] * step[1]


def drift(heading: Heading, step: Heading) -> int:
    """How far a step goes to the right of a heading, to scale."""
    return heading[0] * step[1] - heading[1] * step[0]


def directions(start: Hex, aim: Hex) -> list[Facing]:
    """The nearest of the six: two on a tie, and all six within one hex."""
    return list(_nearest_to(towards(start, aim)))


@lru_cache(_PAIRS)
def _nearest_to(heading: Heading) -> tuple[Facing, ...]:
    along = {facing: progress(heading, step) for facing, step in HEADINGS.items()}
    best = max(along.values())
    return tuple(facing for facing in FACINGS if along[facing] == best)


def turned(facing: Facing, sides: int) -> Facing:
    """Clockwise."""
    return FACINGS[(FACINGS.index(facing) + sides) % 6]


def sides_between(facing: Facing, direction: Facing) -> int:
    """The shorter turn, from -2 to 3. Clockwise is positive."""
    return (FACINGS.index(direction) - FACINGS.index(facing) + 2) % 6 - 2


def arcs(hex: Hex, facing: Facing, other: Hex) -> list[Arc]:
    """Where `other` lies for someone in `hex`. On a tie there are two, and the one that suits a defender is first."""
    return ["front"] if hex == other else list(_arcs_of(facing, _nearest_to(towards(hex, other))))


@cache
def _arcs_of(facing: Facing, ways: tuple[Facing, ...]) -> tuple[Arc, ...]:
    turns = sorted((sides_between(facing, way) for way in ways), key=abs)
    return tuple(dict.fromkeys(_ARCS[sides] for sides in turns))
