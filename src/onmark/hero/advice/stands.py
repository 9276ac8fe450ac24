"""On a map, the hexes that a fighter could attack from, and the way to a foe who is out of reach."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from onmark.battlefield.field import Field, hexes_apart, supposing_at
from onmark.battlefield.hexes import Hex, distance
from onmark.battlefield.paths import cheapest, reachable, seen_or_reached
from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules import modes
from onmark.hero.rules.attack import combat_values
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.attack.declare import check_target
from onmark.hero.rules.on_map import movement

_MOST_TRIED = 6  # hexes
_FURTHEST = 15  # hexes of a move that are searched


class Stand(NamedTuple):
    hex: Hex
    needed: int  # to hit from there


def are_placed(state: State, one: Fighter, other: Fighter) -> bool:
    return bool(state.figure(one) and state.figure(other))


def hexes_between(state: State, one: Fighter, other: Fighter) -> int:
    """0 unless both are placed."""
    field = Field(state)
    return hexes_apart(field.spot(one.name), field.spot(other.name)) if are_placed(state, one, other) else 0


def needed_from_here(state: State, attack: Attack, foe: Fighter) -> int | None:
    """None if it cannot be made."""
    with suppress(Refused):
        check_target(state, QUIET, attack, foe)
        return combat_values.needed_to_hit(state, QUIET, attack, foe)
    return None


def may_move(state: State, me: Fighter) -> bool:
    is_walled_in = any(zone.wall is not None and me.name in zone.inside for zone in state.zones)
    return not (me.grabbed_by or me.carried_by or me.entangle is not None or is_walled_in)


def may_go_to(state: State, me: Fighter, other: Fighter) -> bool:
    return are_placed(state, me, other) and may_move(state, me)


def _budget(me: Fighter, full: bool) -> int:
    rate = modes.rate(me, modes.usual(me))
    return rate if full else modes.half_of(rate)


def within_a_half_move(state: State, me: Fighter) -> list[Hex]:
    """The cheapest first, without his own."""
    field = Field.known_to(state, me)
    gait = movement.gait(state, modes.usual(me), min(_budget(me, full=False), _FURTHEST * state.hex))
    return [hex for hex in reachable(field, me.name, gait) if hex != field.figure(me.name).hex]


def stands(state: State, attack: Attack, foe: Fighter, hexes: Iterable[Hex]) -> Iterator[Stand]:
    """Some of these hexes from which he could attack. A shot is tried from those with the least range modifier."""
    me, field = attack.attacker, Field.known_to(state, attack.attacker, foe)
    target, height, tried = field.spot(foe.name), field.figure(me.name).height, 0
    apart = {hex: min(distance(hex, other) for other in target.hexes) for hex in hexes}
    if attack.ranged:
        weapon = attack.weapon
        radius = weapon.size if weapon.at_a_spot and weapon.shape == "radius" else 0  # he keeps out of his own area
        clear = [hex for hex in apart if apart[hex] * state.hex > radius or not radius]
        order = sorted(clear, key=lambda hex: combat_values.range_penalty(state, apart[hex] * state.hex))
    else:
        order = [hex for hex in apart if apart[hex] <= 1 + field.figure(me.name).size // 2]
    for hex in order:
        if field.is_clear(hex, target.hexes[0], height):
            with supposing_at(Field(state).figure(me.name), hex):
                needed = needed_from_here(state, attack, foe)
            if needed is not None:
                yield Stand(hex, needed)
            if (tried := tried + 1) >= _MOST_TRIED:
                return


def best_stand(state: State, attack: Attack, foe: Fighter, hexes: Iterable[Hex]) -> Stand | None:
    return max(stands(state, attack, foe, hexes), key=lambda one: one.needed, default=None)


def nearer(state: State, me: Fighter, foe: Fighter, full: bool, keeping_off: int = 0) -> Hex | None:
    """As far along the way to the foe as a move takes him, but no nearer than so many hexes. None if he cannot."""
    field, gait = Field.known_to(state, me, foe), movement.gait(state, modes.usual(me), inf)
    route = cheapest(field, me.name, aim := field.figure(foe.name).hex, replace(gait, shares=True))
    steps = [step for step in (route.steps if route else ()) if step.spent <= _budget(me, full)]
    steps = [step for step in steps if distance(step.hex, aim) >= keeping_off]
    return next((step.hex for step in reversed(steps) if step.hex not in field.figures_at), None)


def open_to(state: State, me: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Those whom he can see, or could get to."""
    gait = replace(movement.gait(state, modes.usual(me), inf), shares=True, harmless=frozenset(state.fighters))
    return seen_or_reached(Field.known_to(state, me, *foes), me, foes, gait)
