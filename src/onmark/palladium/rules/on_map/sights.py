"""Range, reach, arc and cover, read from the map."""

from msgspec.structs import replace

from onmark.battlefield import fire
from onmark.battlefield.field import Field, Obstacle, Spot
from onmark.battlefield.hexes import distance
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import HEX, REACH, Shelter, Sight, StandIn
from onmark.palladium.model.state import State


def spot_of(field: Field, target: Fighter) -> Spot | None:
    """None for someone or something that is not on the map."""
    if not isinstance(target, StandIn):
        return field.spot(target.name) if target.name in field.map.figures else None
    if target.is_ground:
        return field.ground(target.name)
    return field.spot(target.name) if field.state.objects[target.name].hexes else None


def between(state: State, attacker: Fighter, target: Fighter) -> Sight | None:
    """None unless both are on a map."""
    if state.map is None:
        return None
    field = Field(state, without=state.fighters)  # nobody is in the way of a shot
    own, other = spot_of(field, attacker), spot_of(field, target)
    if own is None or other is None:
        return None
    return replace(along(field, own, other, _lies(target)), back=along(field, other, own, lying=False))


def _lies(target: Fighter) -> bool:
    return target.out or target.has("prone")


def along(field: Field, own: Spot, other: Spot, lying: bool) -> Sight:
    line = fire.situation(field, own, other)
    met = line.between if line.barred_by or line.cover else ()
    cover = [Shelter(one.name, one.hex, hides=one.opaque) for one in met if one.kind == "object" and not one.low]
    low = next((one for one in met if one.low and distance(one.hex, line.aim) == 1), None)
    if low and other.facing:
        cover.append(Shelter(low.name, low.hex, in_part=not lying, hides=lying))
    return Sight(
        aim=line.aim,
        feet=line.range,
        in_reach=line.hexes * HEX <= REACH and abs(own.height - other.height) <= REACH,
        behind=line.arc == "back",
        barrier=_named(line.barred_by),
        wall=_named(next((one for one in met if one.kind in ("wall", "door")), None)),
        cover=tuple(cover),
    )


def _named(obstacle: Obstacle | None) -> str:
    return (obstacle.name or f"a {obstacle.kind}") if obstacle else ""
