"""The map as a rule looks at it: what is in each hex, how far apart things are, and what can be seen."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from math import ceil, hypot
from typing import Literal, NamedTuple

from onmark.battlefield.hexes import Facing, Hex, distance, neighbour, neighbours, towards, within
from onmark.battlefield.lines import between, sides_of
from onmark.battlefield.objects import Object
from onmark.battlefield.state import Figure, Map, MapState
from onmark.battlefield.walls import Segments, door_index, eye, wall_index
from onmark.core.caching import cached_property
from onmark.core.errors import Refused
from onmark.core.state import Fighter

Barrier = Literal["wall", "door", "window"]
_OVER = 9  # feet: one who is 3 yards above a thing ignores it


class Spot(NamedTuple):
    """Where a fighter, an object or a hex is."""

    hexes: list[Hex]
    height: int = 0
    name: str = ""
    facing: Facing | None = None  # only a fighter has one


class Obstacle(NamedTuple):
    """Something that is met along a line."""

    kind: Barrier | Literal["object", "figure", "edge", "drop"]
    hex: Hex  # for a wall, door, window or edge, the last hex before it
    name: str = ""  # of an object or a figure
    opaque: bool = False  # it stops sight
    low: bool = False
    beyond: bool = False  # it is not strictly between the shooter and what he aims at


def map_of(state: MapState) -> Map:
    if state.map is None:
        raise Refused("there is no map; make one with map 30x20, or open a file with map FILE")
    return state.map


def footprint(hex: Hex, size: int) -> list[Hex]:
    """A figure's own hex comes first. An even size spreads to the south and south-east."""
    if size == 1:
        return [hex]
    middle = [hex] if size % 2 else [hex, neighbour(hex, "s"), neighbour(hex, "se")]
    return list(dict.fromkeys([hex, *(one for each in middle for one in within(each, (size - 1) // 2))]))


class Field:
    """Quick to make, and good for one question: make another after a figure moves or an object breaks.

    Those named in `without` are not there.
    """

    def __init__(self, state: MapState, without: Collection[str] = ()) -> None:
        self.state, self.map, self.without = state, map_of(state), without

    @classmethod
    def known_to(cls, state: MapState, *fighters: Fighter) -> "Field":
        """Without the hidden, but for these. A path or a modifier that is worked out on it gives nobody away."""
        hidden = {one.name for one in state.fighters.values() if one.hidden}
        return cls(state, hidden - {one.name for one in fighters})

    @cached_property
    def figures_at(self) -> dict[Hex, list[str]]:
        found: dict[Hex, list[str]] = {}
        for name, figure in self.map.figures.items():
            if name not in self.without:
                for hex in footprint(figure.hex, figure.size):
                    found.setdefault(hex, []).append(name)
        return found

    @cached_property
    def object_at(self) -> dict[Hex, Object]:
        """What still stands. A hex holds one object."""
        return {hex: thing for thing in self.state.objects.values() for hex in thing.standing()}

    @cached_property
    def barriers(self) -> dict[Barrier, Segments]:
        doors = tuple(self.map.doors)
        indexes: dict[Barrier, Segments] = {
            "wall": wall_index(tuple(self.map.walls)),
            "door": door_index(doors, "shut"),
            "window": door_index(doors, "window"),
        }
        return {kind: index for kind, index in indexes.items() if index.segments}

    def figure(self, name: str) -> Figure:
        if name not in self.map.figures:
            raise Refused(f"{name} is not on the map; put them there with place")
        return self.map.figures[name]

    def spot(self, name: str) -> Spot:
        """Of a fighter or an object."""
        if name not in self.state.fighters and (thing := self.state.objects.get(name)):
            if not thing.hexes:
                raise Refused(f"{name} is not on the map; give it hex= with object")
            hexes = thing.standing() or thing.hexes
            return Spot(hexes, self.map.level(hexes[0]), name)
        figure = self.figure(name)
        return Spot(footprint(figure.hex, figure.size), figure.height, name, figure.facing)

    def ground(self, hex: Hex) -> Spot:
        self.map.require(hex)
        return Spot([hex], self.map.level(hex))

    def is_over(self, height: int, other: int = 0) -> bool:
        scale = self.map.scale
        return (height - other) * scale.feet >= _OVER * scale.units

    def is_level_with(self, name: str, height: int) -> bool:
        """Whether something at this height meets that figure."""
        return not self.is_over(abs(height - self.map.figures[name].height))

    def range(self, one: Spot, other: Spot) -> int:
        """In the game's unit, between their nearest hexes. Height adds as a right triangle, rounded up."""
        return ceil(hypot(hexes_apart(one, other) * self.map.scale.units, one.height - other.height))

    def is_clear(self, start: Hex, aim: Hex, height: int = 0) -> bool:
        """No wall, shut door or full-height object is between. `height` is that of the higher end."""
        if any(kind != "window" and index.met(eye(start), eye(aim)) for kind, index in self.barriers.items()):
            return False
        if not self.object_at or self.is_over(height):
            return True
        return any(not any(map(self.is_opaque, between(start, aim, side))) for side in sides_of(towards(start, aim)))

    def is_opaque(self, hex: Hex) -> bool:
        thing = self.object_at.get(hex)
        return thing is not None and not (thing.low or thing.window)

    def barrier(self, hex: Hex, way: int) -> Obstacle | None:
        """The wall, shut door, window or edge that stops a step. `way` is a place in `FACINGS`."""
        for kind, index in self.barriers.items():
            if index.barred(hex) >> way & 1:
                return Obstacle(kind, hex, opaque=kind != "window")
        return None if neighbours(hex)[way] in self.map else Obstacle("edge", hex)

    def in_hex(self, hex: Hex, height: int = 0, but: Collection[str] = ()) -> list[Obstacle]:
        """The object and the figures that something at this height meets there."""
        found = []
        if (thing := self.object_at.get(hex)) and thing.name not in but and not self.is_over(height):
            found.append(Obstacle("object", hex, thing.name, opaque=self.is_opaque(hex), low=thing.low))
        for name in self.figures_at.get(hex, ()):
            if name not in but and self.is_level_with(name, height):
                found.append(Obstacle("figure", hex, name))
        return found


def hexes_apart(one: Spot, other: Spot) -> int:
    return min(distance(ours, theirs) for ours in one.hexes for theirs in other.hexes)


def nearest_pairs(one: Spot, other: Spot) -> list[tuple[Hex, Hex]]:
    least = hexes_apart(one, other)
    return [(ours, theirs) for ours in one.hexes for theirs in other.hexes if distance(ours, theirs) == least]


@contextmanager
def supposing_at(figure: Figure, hex: Hex, height: int | None = None) -> Iterator[None]:
    """To see how things would look from there."""
    was = figure.hex, figure.height
    figure.hex, figure.height = hex, figure.height if height is None else height
    try:
        yield
    finally:
        figure.hex, figure.height = was
