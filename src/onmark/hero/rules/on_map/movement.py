"""The ways of moving, and where each can take a figure. Costs are in the edition's unit of distance."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field, hexes_apart, supposing_at
from onmark.battlefield.fire import situation
from onmark.battlefield.hexes import Facing, Hex, directions, distance, neighbours
from onmark.battlefield.paths import Route, Step
from onmark.core.table import Table
from onmark.game.battlefield.moving import announce, route_to, walk
from onmark.hero.model.characteristics import Mode
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules import health

ALOFT = 1  # the height of a flier who skims the ground
_TURN_MODE = 5  # a flier goes his distance divided by this between turns


class Way(NamedTuple):
    mode: Mode
    route: Route
    cost: float  # with the climb
    height: int  # at the end


def gait(state: State, mode: Mode, budget: float) -> Gait:
    """On foot, rough ground and a low object each cost a hex more. Turning is free."""
    harmless = frozenset(one.name for one in state.fighters.values() if one.out or one.bystander)
    extra = state.hex if mode == "running" else 0
    return Gait(budget=budget, forward=state.hex, backward=state.hex, rough=extra, climb=extra, harmless=harmless)


def climb_cost(was: int, end: int) -> int:
    """For a flier: going up costs double."""
    return 2 * (end - was) if end > was else was - end


def way_to(
    state: State,
    table: Table,
    fighter: Fighter,
    to: Hex,
    mode: Mode,
    budget: float,
    height: int | None = None,
    facing: Facing | None = None,
) -> Way:
    """Refused if there is none, or it is too long. Nothing is changed."""
    field = Field.known_to(state, fighter)
    figure = field.figure(fighter.name)
    field.map.require(to)
    level, was = field.map.level(to), figure.height
    if height is not None and height < level:
        table.forbid(f"the ground at {to} is at height {level}, so nobody can be at {height}")
    if mode == "running":
        route = _on_foot(state, table, fighter, to, budget, facing)
        return Way(mode, route, route.cost, was if was > 0 else level)
    if mode == "flight":
        end = max(level, height) if height is not None else was if was > 0 else ALOFT if level < 0 else 0
        route = _on_foot(state, table, fighter, to, budget, facing, mode, max(was, end, ALOFT))
        cost = route.cost + climb_cost(was, end) if height is not None or was < 0 else route.cost
    else:
        end = level if height is None else max(level, height)
        route = _straight(table, field, fighter, to, mode, end, facing)
        cost = field.range(field.spot(fighter.name)._replace(hexes=[figure.hex]), field.ground(to)._replace(height=end))
    if cost > budget:
        table.forbid(f"the way from {figure.hex} to {to} costs {cost:g}, and {fighter.name} has {budget:g}")
    return Way(mode, route, cost, end)


def dive(state: State, table: Table, fighter: Fighter, to: Hex) -> Way:
    """Of any length, since it is the roll that gets harder. Only the hexes count."""
    way = way_to(state, table, fighter, to, "running", inf)
    return way._replace(cost=len(way.route.steps) * state.hex)


def _on_foot(
    state: State,
    table: Table,
    fighter: Fighter,
    to: Hex,
    budget: float,
    facing: Facing | None,
    mode: Mode = "running",
    height: int | None = None,
) -> Route:
    """Or flying, at that height. Whoever he holds is not in his way."""
    figures = Field(state).map.figures
    figure, whole = figures[fighter.name], dict(figures)
    try:
        if not fighter.holds_with:
            figures.pop(fighter.grabbing, None)
        with supposing_at(figure, figure.hex, height):
            return route_to(state, table, fighter, to, gait(state, mode, budget), facing)
    finally:
        figures.clear()
        figures.update(whole)


def _straight(
    table: Table, field: Field, fighter: Fighter, to: Hex, mode: Mode, height: int, facing: Facing | None
) -> Route:
    """A leap or a swing passes over figures, low objects and drops. Nothing stops a teleport but a full hex."""
    figure = field.figure(fighter.name)
    met = [one for one in field.in_hex(to, height, [fighter.name, fighter.grabbing]) if not one.low]
    if met:
        table.forbid(f"{fighter.name} has no way from {figure.hex} to {to}: {met[0].name} is there")
    if mode != "teleport" and (bar := situation(field, field.spot(fighter.name), field.ground(to)).barred_by):
        table.forbid(f"{mode} goes in a straight line, and {bar.name or f'a {bar.kind}'} is in the way")
    if to == figure.hex:
        return Route((), 0, facing or figure.facing)
    ahead = directions(figure.hex, to)[0]
    return Route((Step(to, ahead, 0),), 0, facing or ahead)


def go(state: State, table: Table, fighter: Fighter, way: Way) -> None:
    """Whoever he holds comes along."""
    field = Field(state)
    figure = field.figure(fighter.name)
    hexes = [figure.hex, *(step.hex for step in way.route.steps)]
    if way.mode == "flight":
        _mind_the_turn_mode(state, table, fighter, hexes, way.cost)
    was, figure.height = figure.height, way.height
    walk(state, table, fighter, way.route)
    figure.height = way.height
    if way.mode == "flight":
        fighter.airborne = way.height > field.map.level(figure.hex)
    elif way.height <= 0:
        fighter.airborne = False
    if way.height != was:
        table.confide("{who} is at a height of {height}.", who=fighter, height=state.distance(way.height))
    if not fighter.holds_with and fighter.grabbing in field.map.figures:
        _bring(state, table, fighter, state.fighters[fighter.grabbing], hexes[max(0, len(hexes) - 2)])


def _bring(state: State, table: Table, holder: Fighter, held: Fighter, behind: Hex) -> None:
    """Into the hex that he has just left if that is free and level, and otherwise into his own."""
    field = Field(state, without=[held.name])
    own, other = field.figure(holder.name), field.figure(held.name)
    is_level = own.height > 0 or field.map.level(behind) == own.height
    fits = behind in neighbours(own.hex) and is_level and not field.in_hex(behind, own.height)
    other.hex, other.height = behind if fits and field.is_clear(behind, own.hex) else own.hex, own.height
    announce(state, table, held, "{who} is carried to {hex}.")


def _mind_the_turn_mode(state: State, table: Table, fighter: Fighter, hexes: list[Hex], cost: float) -> None:
    """The way is pulled straight, as far as walls allow. A longer one might be legal, so this only warns."""
    field, corners = Field(state), [0]
    height = field.figure(fighter.name).height
    while corners[-1] < len(hexes) - 1:
        later = range(len(hexes) - 1, corners[-1], -1)
        corners.append(next((n for n in later if field.is_clear(hexes[corners[-1]], hexes[n], height)), later[-1]))
    between_turns = min((distance(hexes[a], hexes[b]) for a, b in pairwise(corners[1:-1])), default=inf)
    if between_turns * state.hex < cost / _TURN_MODE:
        wording = "That way turns more tightly than {who}'s turn mode, which is {least} between turns of 60°."
        table.warn(wording, who=fighter, least=state.distance(round(cost / _TURN_MODE, 1)))


def end_broken_holds(state: State, table: Table, fighter: Fighter) -> None:
    """He has been moved by force. A hold by hand does not reach past the next hex."""
    field = Field(state)
    for holder in (fighter, state.fighters.get(fighter.grabbed_by or fighter.carried_by)):
        if holder is None or holder.holds_with or not {holder.name, holder.grabbing} <= field.map.figures.keys():
            continue
        if hexes_apart(field.spot(holder.name), field.spot(holder.grabbing)) > 1:
            table.tell("{who} loses hold of {other}.", who=holder, other=state.fighters[holder.grabbing])
            health.let_go(state, holder)
