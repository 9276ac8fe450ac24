"""On a map, getting to a foe by flight, a leap or a teleport."""

from contextlib import suppress
from math import inf
from typing import Any

from msgspec.structs import replace

from onmark.battlefield.field import Field, supposing_at
from onmark.battlefield.hexes import Hex, distance, neighbours
from onmark.battlefield.lines import between
from onmark.battlefield.paths import cheapest
from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.hero.model.characteristics import Mode
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules import modes
from onmark.hero.rules.on_map import movement

_MODES: tuple[Mode, ...] = ("flight", "teleport", "leaping")
_MOST_TRIED = 6  # hexes

End = tuple[Hex, int]  # and the height there


def is_on_another_level(state: State, me: Fighter, foe: Fighter) -> bool:
    field = Field(state)
    return abs(field.figure(me.name).height - field.figure(foe.name).height) > state.hex


def another_way(state: State, me: Fighter, foe: Fighter, full: bool, is_stuck: bool) -> dict[str, Any] | None:
    """The keys of a move that is faster than his usual one, or of any at all if that one `is_stuck`.

    It is a half move, if that gets him there or is all he has.
    """
    to_beat, aim = 0 if is_stuck else modes.rate(me, modes.usual(me)), Field(state).figure(foe.name)
    rates = {mode: rate for mode in _MODES if (rate := modes.rate(me, mode)) > to_beat}
    for mode in sorted(rates, key=lambda mode: -rates[mode]):
        go = _flight if mode == "flight" else _bound
        short = go(state, me, foe, mode, modes.half_of(rates[mode]))
        arrives = short is not None and distance(short[0], aim.hex) <= 1 and short[1] == aim.height
        if found := short if arrives or not full else go(state, me, foe, mode, rates[mode]):
            return {"to": found[0], "mode": mode} | ({"height": found[1]} if mode == "flight" else {})
    return None


def _flight(state: State, me: Fighter, foe: Fighter, mode: Mode, budget: int) -> End | None:
    """He climbs or dives first, and spends what is left on the way there."""
    field = Field.known_to(state, me, foe)
    own, aim = field.figure(me.name), field.figure(foe.name)
    was, height = own.height, max(own.height - budget, min(own.height + budget // 2, aim.height))
    left = budget - movement.climb_cost(was, height)
    with supposing_at(own, own.hex, max(was, height, movement.ALOFT)):
        route = cheapest(field, me.name, aim.hex, replace(movement.gait(state, mode, inf), shares=True))
    ends = [step.hex for step in (route.steps if route else ()) if step.spent <= left]
    free = [hex for hex in reversed(ends) if hex not in field.figures_at]
    for hex in (*free[:_MOST_TRIED], *[own.hex] * (route is not None and height != was)):
        with suppress(Refused):
            return hex, movement.way_to(state, QUIET, me, hex, mode, budget, height).height
    return None


def _bound(state: State, me: Fighter, foe: Fighter, mode: Mode, budget: int) -> End | None:
    """Straight at him, to ground that is level with his and from which he is in sight."""
    field = Field.known_to(state, me, foe)
    own, aim = field.figure(me.name).hex, field.figure(foe.name)
    beside = sorted((hex for hex in neighbours(aim.hex) if hex), key=lambda hex: distance(own, hex))
    nearer = [
        hex
        for hex in (*beside, *reversed(between(own, aim.hex)))
        if hex in field.map and hex not in field.figures_at and field.map.level(hex) == aim.height
        if distance(own, hex) * state.hex <= budget and distance(hex, aim.hex) < distance(own, aim.hex)
    ]
    for hex in nearer[: 2 * _MOST_TRIED]:
        if field.is_clear(hex, aim.hex):
            with suppress(Refused):
                return hex, movement.way_to(state, QUIET, me, hex, mode, budget).height
    return None
