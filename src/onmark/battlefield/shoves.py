"""Moving a figure in a straight line: knockback, a retreat, a launch or a slam."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from onmark.battlefield.field import Field, Obstacle, footprint
from onmark.battlefield.hexes import HEADINGS, Heading, Hex, away_from, distance, neighbours, progress, towards, turned
from onmark.battlefield.lines import straight_on
from onmark.battlefield.state import MapState

Collision = Callable[[Obstacle, int], bool]  # what he hits, and the hexes that he has come; True lets him go on


class Shove(NamedTuple):
    path: list[Hex]  # the hexes entered
    stopped_by: Obstacle | None  # None if he went the whole way
    fell: int = 0  # how far, in the game's unit, if a drop stopped him


def shove(
    field: Field, name: str, heading: Heading, hexes: int, *, flying: bool = False, collide: Collision | None = None
) -> Shove:
    """Move him, and keep his facing. With a heading of (0, 0) he goes backwards.

    He stops in the hex before a wall, door, window, object, figure or the map's edge, and inside a drop. `collide`
    is asked about each but the edge and a drop. `flying`, he passes over figures, low objects and drops, and comes
    down in the last hex that has room.
    """
    figure = field.figure(name)
    heading = heading if heading != (0, 0) else HEADINGS[turned(figure.facing, 3)]
    start = here = figure.hex
    path: list[Hex] = []
    stop = None
    while len(path) < hexes and not stop:
        ahead = {way: _in_the_way(field, name, here, way, flying) for way in straight_on(start, here, heading)}
        way = min(ahead, key=lambda way: (len(ahead[way]), _is_a_drop(field, name, neighbours(here)[way])))
        stop = next(
            (one for one in ahead[way] if one.kind == "edge" or not (collide and collide(one, len(path)))), None
        )
        if not stop:
            here = neighbours(here)[way]
            path.append(here)
            if not flying and _is_a_drop(field, name, here):
                break
    while flying and path and (below := field.in_hex(path[-1], figure.height, [name])) and _still_there(field, below):
        path.pop()
        stop = stop or below[0]
    figure.hex = path[-1] if path else start
    if not _is_a_drop(field, name, figure.hex):
        return Shove(path, stop)
    fell = figure.height - field.map.level(figure.hex)
    figure.height -= fell
    return Shove(path, Obstacle("drop", figure.hex), fell)


def retreats(field: Field, name: str, attacker: Hex) -> list[Hex]:
    """The free hexes next to him that are further from the attacker, straight away first."""
    figure = field.figure(name)
    here = figure.hex
    heading = towards(attacker, here) if attacker != here else HEADINGS[turned(figure.facing, 3)]
    free = [
        hex
        for way, hex in enumerate(neighbours(here))
        if hex
        and distance(attacker, hex) > distance(attacker, here)
        and not _in_the_way(field, name, here, way, flying=False)
        and not _is_a_drop(field, name, hex)
    ]
    return sorted(free, key=lambda hex: -progress(heading, towards(here, hex)))


def _in_the_way(field: Field, name: str, here: Hex, way: int, flying: bool) -> list[Obstacle]:
    if barrier := field.barrier(here, way):
        return [barrier]
    figure, there = field.map.figures[name], neighbours(here)[way]
    if field.map.level(there) > figure.height:  # the side of the drop that he is in
        return [Obstacle("wall", here)]
    left = footprint(here, figure.size)
    entered = [hex for hex in footprint(there, figure.size) if hex not in left]
    met = {(one.kind, one.name): one for hex in entered for one in field.in_hex(hex, figure.height, [name])}
    return [one for one in met.values() if not (flying and (one.low or one.kind == "figure"))]


def _still_there(field: Field, met: list[Obstacle]) -> bool:
    """He may have broken an object on the way."""
    return any(one.kind == "figure" or field.state.objects[one.name].hp_at(one.hex) > 0 for one in met)


def _is_a_drop(field: Field, name: str, hex: Hex) -> bool:
    """One who is above the ground is taken to be flying."""
    return field.map.level(hex) < field.map.figures[name].height <= 0


def meets_nothing(state: MapState, name: str, sources: Sequence[Hex], hexes: int) -> bool:
    """For odds: whether he could be shoved so far from any one, any two or all of these, and hit nothing."""
    figure = Field(state).figure(name)
    start, height = figure.hex, figure.height
    groups = [sources, *([one] for one in sources), *combinations(sources, 2)]
    for heading in {away_from(group, start) for group in groups}:
        met = shove(Field(state), name, heading, hexes).stopped_by
        figure.hex, figure.height = start, height
        if met and met.kind != "edge":
            return False
    return True
