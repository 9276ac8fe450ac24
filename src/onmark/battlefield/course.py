"""What each step would cost one figure. Each game gives its costs as a `Gait`."""

from functools import lru_cache
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from onmark.battlefield.field import Field
from onmark.battlefield.hexes import Facing, Hex, column_and_row, distance
from onmark.battlefield.walls import Segments


class Gait(Struct, frozen=True, kw_only=True):
    """What moving costs. `inf` forbids a thing. The defaults count hexes, and turning is then free."""

    budget: float
    forward: float = 1  # into a front hex, turning to face it
    backward: float = 1  # sideways or back, keeping the facing
    turn: float = 0  # for each hex side, on the way
    rough: float = 0  # these three are extra, for the hex entered
    crowded: float = 0  # an ally, or one of `harmless`, is in it
    climb: float = inf  # a low object is in it
    harmless: frozenset[str] = frozenset()  # those of other sides who can be passed: bodies and bystanders
    shares: bool = False  # he may end in someone else's hex. A foe's can never be passed through
    one_hex: bool = False  # one hex is always possible, for the whole budget
    free_turn_within: float = inf  # having spent no more than this, he may end in any facing
    last_turn: int = 1  # otherwise, the hex sides that he may turn at the end


class Terrain:
    """The map with nobody on it, for someone at this height. `objects` says of each hex whether it is low."""

    def __init__(
        self,
        size: tuple[int, int],
        barriers: tuple[Segments, ...],
        ground: tuple[tuple[Hex, int], ...],
        objects: tuple[tuple[Hex, bool], ...],
        height: int,
    ) -> None:
        self._columns, self._rows = size
        self._barriers, self._ground, self._objects, self._height = barriers, dict(ground), dict(objects), height

    def barred(self, hex: Hex) -> int:
        """A bit for each of `FACINGS` in which a wall, a shut door or a window stops a step."""
        barred = 0
        for index in self._barriers:
            barred |= index.barred(hex)
        return barred

    def extra(self, hex: Hex, gait: Gait) -> float:
        column, row = column_and_row(hex) if hex else (inf, inf)
        if column >= self._columns or row >= self._rows:
            return inf
        is_on_foot, depth = self._height <= 0, self._ground.get(hex)
        if is_on_foot and (depth or 0) != -self._height:
            return inf
        extra = gait.rough if is_on_foot and depth == 0 else 0
        if hex in self._objects:
            extra += gait.climb if self._objects[hex] else inf
        return extra


_terrain = lru_cache(32)(Terrain)  # so that like terrain is one object, and quick to compare


class Course(Struct, frozen=True):
    """All that a search for a way looks at, so two equal courses have the same answers."""

    terrain: Terrain
    start: Hex  # a figure of several hexes is routed by his middle one
    facing: Facing
    gait: Gait
    taken: frozenset[Hex]  # by someone else
    held: frozenset[Hex]  # by a foe who will not let him pass

    @classmethod
    def of(cls, field: Field, name: str, gait: Gait) -> "Course":
        map, fighters, figure = field.map, field.state.fighters, field.figure(name)
        objects = {} if field.is_over(figure.height) else field.object_at
        terrain = _terrain(
            (map.columns, map.rows),
            tuple(field.barriers.values()),
            tuple(map.ground.items()),
            tuple((hex, thing.low) for hex, thing in objects.items()),
            figure.height,
        )
        taken, held, side = set(), set(), fighters[name].side
        for hex, names in field.figures_at.items():
            for other in names:
                if other != name and field.is_level_with(other, figure.height):
                    taken.add(hex)
                    if fighters[other].side != side and other not in gait.harmless:
                        held.add(hex)
        alike = replace(gait, harmless=frozenset())  # `held` has all that it says
        return cls(terrain, figure.hex, figure.facing, alike, frozenset(taken), frozenset(held))

    def within_budget(self) -> "Course":
        """Without those whom he cannot get to, so that it stays the same while they move."""
        furthest = max(1, self.gait.budget / min(self.gait.forward, self.gait.backward))
        near = frozenset([hex for hex in self.taken if distance(self.start, hex) <= furthest])
        return replace(self, taken=near, held=self.held & near)

    def extra(self, hex: Hex) -> float:
        """For entering it, beyond the step itself."""
        extra = self.terrain.extra(hex, self.gait)
        if hex in self.held:
            return extra if self.gait.shares else inf
        return extra + self.gait.crowded if hex in self.taken else extra

    def may_end_in(self, hex: Hex) -> bool:
        return hex == self.start or (self.extra(hex) < inf and (self.gait.shares or hex not in self.taken))
