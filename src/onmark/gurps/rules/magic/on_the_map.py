"""What the map says of a Regular or Area spell: how far it is, whether it can be seen, and who is in its area."""

from itertools import combinations

from onmark.battlefield import areas
from onmark.battlefield.field import Field
from onmark.core.errors import Refused
from onmark.core.text import counted, listed
from onmark.gurps.model.state import State
from onmark.gurps.rules.magic.spellbook import Cast

_HIGH = 4  # yards, that an Area reaches above the ground


def hexes_of(state: State, centre: str, radius: int) -> areas.Area:
    """A radius of 1 is the one hex."""
    if state.map is None:
        raise Refused("hex= needs a map; without one, name the subjects after vs")
    state.map.require(centre)
    return areas.blast(Field(state), centre, int((radius - 1) / state.map.scale.units))


def in_area(state: State, centre: str, radius: int) -> list[str]:
    hexes, field = hexes_of(state, centre, radius), Field(state)
    top = field.ground(centre).height + _HIGH
    inside = (name for name in areas.figures_in(field, hexes) if field.figure(name).height <= top)
    return [name for name in inside if not state.fighters[name].dead]


def why_not_inside(state: State, cast: Cast, centre: str) -> str:
    """The subjects whom `vs` names must be in the Area: about its centre, or if it has none, about some hex."""
    if state.map is None:
        return ""
    field, placed = Field(state), [one.name for one in cast.subjects if one.name in state.map.figures]
    if centre:
        inside = areas.figures_in(field, hexes_of(state, centre, cast.radius))
        outside = [name for name in placed if name not in inside]
        return f"a radius of {cast.radius} about {centre} does not take in {listed(outside)}" if outside else ""
    for one, other in combinations(placed, 2):
        if (yards := field.range(field.spot(one), field.spot(other))) > 2 * (cast.radius - 1):
            return f"{one} and {other} are {counted(yards, 'yard')} apart, which takes radius={(yards + 3) // 2}"
    return ""


def objects_in(state: State, cast: Cast) -> list[tuple[str, str]]:
    """Each hex of an object that is in its area."""
    return areas.objects_in(Field(state), hexes_of(state, cast.centre, cast.radius)) if cast.centre else []


def measure(state: State, cast: Cast, centre: str) -> dict[str, int | bool]:
    """The `range` and `unseen` of the casting; nothing unless the caster and what he aims at are on a map.

    An Area with no `centre` is taken to reach just to its nearest subject.
    """
    if state.map is None or cast.caster.name not in state.map.figures:
        return {}
    field = Field(state)
    placed = [field.spot(one.name) for one in cast.subjects if one.name in state.map.figures]
    if not (aims := [field.ground(centre)] if centre else placed):
        return {}
    caster = field.spot(cast.caster.name)
    aim = min(aims, key=lambda spot: field.range(caster, spot))
    yards = max(0, field.range(caster, aim) - (cast.radius - 1 if centre else 0))
    seen = any(field.is_clear(caster.hexes[0], hex, max(caster.height, aim.height)) for hex in aim.hexes)
    return {"range": yards, "unseen": True} if yards and not seen else {"range": yards}
