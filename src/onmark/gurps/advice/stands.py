"""On a map, the hexes that a fighter could attack from, and the way to a foe who is out of reach."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from typing import NamedTuple

from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field, hexes_apart
from onmark.battlefield.hexes import Facing, Hex, directions, distance
from onmark.battlefield.paths import Reach, cheapest, reachable, seen_or_reached
from onmark.core.table import QUIET
from onmark.gurps.advice.blows import guard_against
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import NO_DAMAGE
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import to_hit
from onmark.gurps.rules.character import condition, hit_locations
from onmark.gurps.rules.on_map import situation

_MOST_TRIED = 8  # hexes, the cheapest to get to


class Stand(NamedTuple):
    hex: Hex
    facing: Facing
    edge: int  # his skill from there, less the foe's defence
    is_clear: bool  # nobody stands in the line of fire


def best_of(some: Iterable[Stand]) -> Stand | None:
    return max(some, key=lambda one: (one.is_clear, one.edge), default=None)


@contextmanager
def standing(state: State, me: Fighter, hex: Hex, facing: Facing) -> Iterator[None]:
    figure = Field(state).figure(me.name)
    was = figure.hex, figure.facing, me.came_from
    figure.hex, figure.facing, me.came_from = hex, facing, me.came_from or figure.hex
    try:
        yield
    finally:
        figure.hex, figure.facing, me.came_from = was


def seen_from_here(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> Attack | None:
    """The plain attack, if the map allows it."""
    attack = Attack(me, foe, weapon, weapon.damage or NO_DAMAGE, hit_locations.torso(foe))
    attack.situation = situation.of(state, attack)
    too_far = weapon.ranged and 0 < weapon.max_range < attack.situation.range
    hidden = any(one.hides == "all" for one in attack.situation.cover)
    return None if attack.situation.objection or too_far or hidden else attack


def edge(attack: Attack) -> int:
    return to_hit.needed(QUIET, attack) - (guard_against(attack).first or 0)


def may_move(me: Fighter) -> bool:
    return bool(condition.movement_points(me)) and not (me.held or me.grips or me.waiting or me.stepped)


def free_hexes(state: State, me: Fighter, gait: Gait, closing_with: Fighter | None = None) -> dict[Hex, Reach]:
    """The cheapest first. His own is among them, and so is that of a foe whom he means to fight in close combat."""
    field = Field.known_to(state, me)
    own, found = field.figure(me.name).hex, reachable(field, me.name, gait)
    others = {one.name for one in state.fighters.values() if not (one is me or one is closing_with or one.out)}
    taken = {hex for hex, names in field.figures_at.items() if not others.isdisjoint(names)}
    return {hex: reach for hex, reach in found.items() if hex == own or hex not in taken}


def hexes_for(state: State, me: Fighter, foe: Fighter, weapon: Weapon, gait: Gait) -> dict[Hex, Reach]:
    """He enters the foe's hex only with a weapon that has no other reach."""
    is_close = not weapon.at_a_distance and situation.reach_of(weapon) == [0]
    return free_hexes(state, me, gait, foe if is_close else None)


def stands(
    state: State, me: Fighter, foe: Fighter, weapon: Weapon, hexes: dict[Hex, Reach], most: int = _MOST_TRIED
) -> Iterator[Stand]:
    """Those of these hexes from which he could attack."""
    field = Field.known_to(state, me, foe)
    target, own, tried = field.spot(foe.name), field.figure(me.name), 0
    at_a_distance, reaches = weapon.at_a_distance, situation.reach_of(weapon)
    furthest = inf if at_a_distance else max(reaches) + own.size // 2
    nearest = 0 if at_a_distance or own.height != target.height else min(reaches)
    for hex, reach in hexes.items():
        apart = min(distance(hex, other) for other in target.hexes)
        if not nearest <= apart <= furthest or (at_a_distance and not field.is_clear(hex, target.hexes[0], own.height)):
            continue
        ways = [one for one in directions(hex, target.hexes[0]) if one in reach.facings] if apart else []
        facing = own.facing if own.facing in ways or not apart else (ways or reach.facings)[0]
        with standing(state, me, hex, facing):
            attack = seen_from_here(state, me, foe, weapon)
            found = attack and Stand(hex, facing, edge(attack), not attack.situation.in_the_way)
        if found:
            yield found
        if (tried := tried + 1) >= most:
            return


def _at_any_price(state: State) -> Gait:
    return Gait(budget=inf, rough=1, crowded=2, climb=1, shares=True, harmless=frozenset(state.fighters))


def nearer(state: State, me: Fighter, other: Fighter, hexes: Container[Hex]) -> Hex | None:
    """The one of these that is furthest along the way to the other. None if there is no way, or none is on it."""
    field = Field.known_to(state, me, other)
    route = cheapest(field, me.name, field.figure(other.name).hex, _at_any_price(state))
    return next((step.hex for step in reversed(route.steps) if step.hex in hexes), None) if route else None


def open_to(state: State, me: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Those whom he can see, or could walk to."""
    return seen_or_reached(Field.known_to(state, me, *foes), me, foes, _at_any_price(state))


def yards_between(state: State, one: Fighter, other: Fighter) -> int:
    """0 unless both are placed."""
    if not (state.figure(one) and state.figure(other)):
        return 0
    field = Field(state)
    return hexes_apart(field.spot(one.name), field.spot(other.name))
