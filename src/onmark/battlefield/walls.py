"""Walls and doors: segments that are free of the grid.

The state keeps walls as packed text. They are unpacked and indexed once, and every copy of the state shares the index.
"""

import struct
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from onmark.battlefield.hexes import COLUMN, HEADINGS, Hex, Point, centre, column_and_row, hex_at
from onmark.battlefield.state import Door, Segment
from onmark.core.caching import Memo, cached_property
from onmark.core.errors import Refused

MOST_WALLS = 50_000
MOST_DOORS = 2_000
_IN_A_PACK = 250  # so that drawing or erasing one wall rewrites little
_PARTS = 1000  # of a hex, to which a wall's ends are kept
_SEGMENT = struct.Struct("<4i")
_TILE = 8  # hexes each way, whose steps are tested against the walls together
_STEPS = [(across / 3 * COLUMN, down / 2) for across, down in HEADINGS.values()]
_met = Memo[tuple["Segments", Point, Point], tuple[int, ...]](2**14)


def eye(hex: Hex) -> Point:
    """A hair off the centre, so that a hex with a wall through its very middle is still on one side of it."""
    x, y = centre(hex)
    return x + 0.00137, y + 0.00291


def pack(segments: Sequence[Segment]) -> list[str]:
    records = [_SEGMENT.pack(*(round(value * _PARTS) for value in segment)) for segment in segments]
    packs = (b"".join(records[start : start + _IN_A_PACK]) for start in range(0, len(records), _IN_A_PACK))
    return [b64encode(zlib.compress(data)).decode() for data in packs]


def unpack(packs: Sequence[str]) -> list[Segment]:
    try:
        data = b"".join(zlib.decompressobj().decompress(b64decode(one), _IN_A_PACK * _SEGMENT.size) for one in packs)
        return [(a / _PARTS, b / _PARTS, c / _PARTS, d / _PARTS) for a, b, c, d in _SEGMENT.iter_unpack(data)]
    except (ValueError, zlib.error, struct.error):
        raise Refused("the map's walls are damaged; load its file again") from None


class Segments:
    """An index of segments that never change. With none, Shapely is not imported."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments
        self._barred: dict[Hex, int] = {}

    @cached_property
    def _tree(self) -> Any:
        import shapely

        return shapely.STRtree(shapely.linestrings([(one[:2], one[2:]) for one in self.segments]))

    def met(self, start: Point, end: Point) -> tuple[int, ...]:
        """Which of them a line touches."""
        if not self.segments or start == end:
            return ()
        if (found := _met.get((self, start, end))) is not None:
            return found
        import shapely

        touched = self._tree.query(shapely.linestrings((start, end)), predicate="intersects")
        return _met.keep((self, start, end), tuple(sorted(touched.tolist())))

    def first_crossing(self, start: Point, end: Point) -> float | None:
        """How far along the line, from 0 to 1, it first meets one."""
        return min((_crossing(start, end, self.segments[index]) for index in self.met(start, end)), default=None)

    def barred(self, hex: Hex) -> int:
        """A bit for each of `FACINGS` in which a step from this hex would cross one."""
        if not self.segments:
            return 0
        if hex not in self._barred:
            self._test_tile(*(place - place % _TILE for place in column_and_row(hex)))
        return self._barred[hex]

    def _test_tile(self, left: int, top: int) -> None:
        import numpy as np
        import shapely

        hexes = [hex_at(left + column, top + row) for column in range(_TILE) for row in range(_TILE)]
        starts = np.repeat([eye(hex) for hex in hexes], 6, axis=0)
        steps = shapely.linestrings(np.stack([starts, starts + np.tile(_STEPS, (len(hexes), 1))], axis=1))
        found = dict.fromkeys(hexes, 0)
        for step in self._tree.query(steps, predicate="intersects")[0].tolist():
            found[hexes[step // 6]] |= 1 << step % 6
        self._barred.update(found)


def _crossing(start: Point, end: Point, segment: Segment) -> float:
    x, y, to_x, to_y = segment
    slant = (end[0] - start[0]) * (to_y - y) - (end[1] - start[1]) * (to_x - x)
    return ((x - start[0]) * (to_y - y) - (y - start[1]) * (to_x - x)) / slant if slant else 0.0


@lru_cache(16)
def wall_index(packs: tuple[str, ...]) -> Segments:
    return Segments(unpack(packs))


@lru_cache(64)
def door_index(doors: tuple[Door, ...], state: str) -> Segments:
    return Segments([door.segment for door in doors if door.state == state])


def gap(point: Point, segment: Segment) -> float:
    """From a point to the nearest part of a segment."""
    import shapely

    return float(shapely.distance(shapely.points(point), shapely.linestrings((segment[:2], segment[2:]))))
