"""The parts of `move … to=` and of a step that all games share."""

from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field
from onmark.battlefield.hexes import Facing, Hex, directions, distance
from onmark.battlefield.paths import Route, Step, cheapest
from onmark.battlefield.state import MapState
from onmark.core.state import Fighter
from onmark.core.table import Table
from onmark.core.text import figure, fold
from onmark.game.battlefield import kinds
from onmark.language.command import Key

TO = Key("to", kinds.HEX, "the hex to go to, by the cheapest legal way")
FACING = Key("facing", kinds.FACING, "the way to face at the end")
STEP = Key("step", kinds.HEX, "the hex to step to")


def route_to(
    state: MapState, table: Table, fighter: Fighter, to: Hex, gait: Gait, facing: Facing | None = None
) -> Route:
    """Refused if there is no way, or it costs too much. Forced, he goes all the same. The hidden are not in his way."""
    field = Field.known_to(state, fighter)
    start = field.figure(fighter.name).hex
    field.map.require(to)
    route = cheapest(field, fighter.name, to, gait, facing)
    if route is None:
        table.forbid(f"{fighter.name} has no way from {start} to {to}{_why_not(field, fighter, to)}")
        facing, cost = facing or directions(start, to)[0], distance(start, to) * gait.forward
        return Route((Step(to, facing, cost),), cost, facing)
    if route.cost > gait.budget:
        ending = f", facing {facing}," if facing else ""
        table.forbid(
            f"the way from {start} to {to}{ending} costs {figure(route.cost)},"
            f" and {fighter.name} has {figure(gait.budget)}"
        )
    return route


def _why_not(field: Field, fighter: Fighter, to: Hex) -> str:
    height = field.figure(fighter.name).height
    if met := field.in_hex(to, height, [fighter.name]):
        return f": {met[0].name} is there"
    return ": it is a drop" if field.map.level(to) < height <= 0 else ""


def walk(state: MapState, table: Table, fighter: Fighter, route: Route, steps: int | None = None) -> float:
    """Put him at the end of the route, or only so many steps along it. What he has spent is returned."""
    field = Field(state)
    mover, taken = field.figure(fighter.name), route.steps[:steps]
    if len(taken) == len(route.steps):
        mover.facing, cost = route.facing, route.cost
    else:
        mover.facing, cost = (taken[-1].facing, taken[-1].spent) if taken else (mover.facing, 0)
    cost = int(cost) if cost == int(cost) else cost
    if not taken:
        table.tell("{who} faces {facing}.", who=fighter, facing=mover.facing)
        return cost
    mover.hex = taken[-1].hex
    if mover.height <= 0:
        mover.height = field.map.level(mover.hex)
    announce(state, table, fighter, "{who} moves to {hex}, facing {facing}.")
    met = dict.fromkeys(name for step in taken for name in field.figures_at.get(step.hex, ()))
    if unseen := [one for one in state.named(list(met)) if one.hidden and one is not fighter]:
        table.confide("That way runs into {unseen}, hidden.", unseen=unseen)
    return cost


def announce(state: MapState, table: Table, fighter: Fighter, wording: str) -> None:
    """Say where he is, with {who}, {hex} and {facing}. In fog, they hear it of a foe only if they see him there."""
    placed = Field(state).figure(fighter.name)
    if state.options.fog and fold(fighter.side) != fold(state.options.players):
        table.confide(wording, who=fighter, hex=placed.hex, facing=placed.facing, if_seen=fighter.name)
    else:
        table.tell(wording, who=fighter, hex=placed.hex, facing=placed.facing)
