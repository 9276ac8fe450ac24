"""What lies along a line of fire, and all that the map has to say about one strike."""

from collections.abc import Callable
from math import hypot

from msgspec import Struct

from onmark.battlefield.field import Field, Obstacle, Spot, hexes_apart, nearest_pairs
from onmark.battlefield.hexes import Arc, Hex, arcs, distance, progress, towards
from onmark.battlefield.lines import ray, sides_of
from onmark.battlefield.state import MapState
from onmark.battlefield.walls import eye
from onmark.core.state import Fighter

Counts = Callable[[str], bool]  # whether a figure is in the way, by its name: in GURPS, only if he stands


class Situation(Struct, frozen=True, kw_only=True):
    """A game lays the referee's typed keys over it with `msgspec.structs.replace`."""

    start: Hex  # the nearest hexes of the two
    aim: Hex
    hexes: int
    range: int  # in the game's unit, with height
    arcs: tuple[Arc, ...]  # where the attacker is, for the target; on a tie, the one that suits him is first
    ahead: bool  # the target is in one of the attacker's front directions
    between: tuple[Obstacle, ...]  # nearest first, as `along` gives them
    blocked_by: Obstacle | None  # the first thing between them that stops sight
    barred_by: Obstacle | None  # the first that stops a blow: that, or a window
    in_the_way: tuple[str, ...]  # the figures between, nearest first
    cover: Obstacle | None  # a low object on the line, next to the target

    @property
    def arc(self) -> Arc:
        return self.arcs[0]

    @property
    def clear(self) -> bool:
        return self.blocked_by is None


def _everyone(name: str) -> bool:
    return True


def along(field: Field, shooter: Spot, target: Spot, reach: int = 0, counts: Counts = _everyone) -> list[Obstacle]:
    """What is on the line, nearest first, up to the target or on to `reach` hexes from the shooter.

    Neither of the two is listed, nor a low object next to the shooter. The list ends at a wall, a shut door or the
    map's edge; objects can be shot through, so it goes on past them. Along an edge the shooter takes the clearer side,
    and `counts` serves only to judge that.
    """
    return _clearest(field, shooter, target, reach, counts)[2]


def situation(field: Field, attacker: Spot, target: Spot, counts: Counts = _everyone) -> Situation:
    start, aim, met = _clearest(field, attacker, target, 0, counts)
    met = [one for one in met if not one.beyond]
    return Situation(
        start=start,
        aim=aim,
        hexes=distance(start, aim),
        range=field.range(attacker, target),
        arcs=tuple(arcs(target.hexes[0], target.facing, start)) if target.facing else ("front",),
        ahead=attacker.facing is None or "front" in arcs(attacker.hexes[0], attacker.facing, aim),
        between=tuple(met),
        blocked_by=next((one for one in met if one.opaque), None),
        barred_by=next((one for one in met if one.kind != "figure" and not one.low), None),
        in_the_way=tuple(one.name for one in met if one.kind == "figure" and counts(one.name)),
        cover=next((one for one in met if one.low and distance(one.hex, aim) == 1), None),
    )


def situation_on(state: MapState, attacker: Fighter, target: str, counts: Counts = _everyone) -> Situation | None:
    """Against a fighter or an object, by name. None unless both are on a map. The hidden are in nobody's way."""
    if state.map is None or attacker.name not in state.map.figures:
        return None
    if not (target in state.map.figures if target in state.fighters else state.objects[target].hexes):
        return None
    field = Field.known_to(state, attacker)
    return situation(field, field.spot(attacker.name), field.spot(target), counts)


def has_cover(state: MapState, fighter: Fighter, foe: Fighter) -> bool:
    """From that foe's fire."""
    line = situation_on(state, foe, fighter.name)
    return bool(line and line.cover)


def _clearest(field: Field, shooter: Spot, target: Spot, reach: int, counts: Counts) -> tuple[Hex, Hex, list[Obstacle]]:
    length = max(hexes_apart(shooter, target), min(reach, field.map.columns + field.map.rows))
    lines = [
        (start, aim, _met(field, shooter, target, start, aim, length, side))
        for start, aim in nearest_pairs(shooter, target)
        for side in sides_of(towards(start, aim))
    ]

    def hindrance(met: list[Obstacle]) -> tuple[int, ...]:
        before = [one for one in met if not one.beyond]
        figures = sum(one.kind == "figure" and counts(one.name) for one in before)
        return sum(one.opaque for one in before), figures, sum(one.kind != "figure" for one in before), len(before)

    return min(lines, key=lambda line: hindrance(line[2]))


def _met(field: Field, shooter: Spot, target: Spot, start: Hex, aim: Hex, length: int, side: int) -> list[Obstacle]:
    """Each thing is first given its place on the line: 0 at the shooter, and 1 at the target."""
    if start == aim:
        return []
    heading, (x, y), (to_x, to_y) = towards(start, aim), eye(start), eye(aim)
    whole, found = progress(heading, heading), []
    places = {start: 0.0}
    skipped, height = {shooter.name, target.name}, max(shooter.height, target.height)
    for hex in ray(start, aim, length, side):
        if hex not in field.map:
            continue
        place = places[hex] = progress(heading, towards(start, hex)) / whole
        for one in field.in_hex(hex, height, skipped):
            if not (one.low and distance(start, hex) == 1):
                found.append((place, one._replace(beyond=place >= 1)))
            if one.kind == "figure":
                skipped.add(one.name)  # a large one is met once
    far = max(1.0, *places.values())
    if length > distance(start, aim):
        far += 0.5 / hypot(to_x - x, to_y - y)  # to the far side of the last hex
    for kind, index in field.barriers.items():
        share = index.first_crossing((x, y), (x + (to_x - x) * far, y + (to_y - y) * far))
        if share is not None:
            place = share * far
            before = [hex for hex, reached in places.items() if reached <= place] or [start]
            found.append((place, Obstacle(kind, before[-1], opaque=kind != "window", beyond=place > 1)))
    met = [one for _, one in sorted(found, key=lambda pair: pair[0])]
    last = next((index for index, one in enumerate(met) if one.kind in ("wall", "door")), len(met))
    return met[: last + 1]
