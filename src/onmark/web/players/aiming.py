"""Whom and where a player can choose, in the fight as the seat knows it."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from onmark.battlefield.hexes import FACINGS, distance
from onmark.battlefield.state import State as MapState
from onmark.core.errors import Refused
from onmark.fight.seats.known import Known
from onmark.game.actions import Action, Option, Value
from onmark.language.command import Command

MOVE_KEY = "to"
_WAYS = {"n": "north", "ne": "north-east", "se": "south-east", "s": "south", "sw": "south-west", "nw": "north-west"}
_FACING = Option("facing", "End up facing", "", tuple(Value(way, _WAYS[way]) for way in FACINGS), "as it falls", True)
_TURN_FIRST = Option("facing", "Turn first, to face", "", _FACING.values, "no turn")
_HEX_OPTIONS = {"step": "Step first, to", MOVE_KEY: "Move to", "hex": "At the hex"}
_WITH_A_RUN = {"moving", "all_out"}  # the options that put a move in place of the step


class Target(NamedTuple):
    name: str
    away: str = ""  # on a map
    likely: bool = True  # the others fold away


def is_placed(known: Known, seat: str) -> bool:
    return isinstance(known.state, MapState) and known.state.figure(known.state.fighters[seat]) is not None


def targets_of(known: Known, seat: str, action: Action) -> list[Target]:
    """The nearest first."""
    state = known.state
    if action.aim in ("", "hex"):
        return []
    away = _hexes_away(known, seat)
    names = sorted(state.fighters, key=lambda name: (name not in away, away.get(name, 0)))
    foes = [name for name in names if name not in known.own]
    fighting = [name for name in foes if name in known.standing and not state.fighters[name].bystander]
    fighting = [name for name in fighting if name not in known.unseen]
    friends = [name for name in names if name in known.own]
    likely = {"foe": fighting, "friend": friends}.get(action.aim, fighting + friends)
    others = [name for name in names if name not in likely and name != seat]
    where = {name: "out of sight" if name in known.unseen else _in_words(known, away.get(name)) for name in names}
    found = [Target(name, where[name], name in likely) for name in (*likely, *others)]
    return found + [Target(name, likely=False) for name in _objects(known, action)]


def _hexes_away(known: Known, seat: str) -> dict[str, int]:
    map = known.state.map if isinstance(known.state, MapState) else None
    if map is None or seat not in map.figures:
        return {}
    return {name: distance(map.figures[seat].hex, one.hex) for name, one in map.figures.items()}


def _in_words(known: Known, hexes: int | None) -> str:
    if not (hexes and isinstance(known.state, MapState) and known.state.map):
        return ""
    scale = known.state.map.scale
    return f"{hexes * scale.units} {scale.unit if hexes * scale.units == 1 else scale.plural}"


def _objects(known: Known, action: Action) -> list[str]:
    """If the action can be aimed at one."""
    words = known.language.commands[action.verb].words
    names = list(known.state.objects) if isinstance(known.state, MapState) else []
    with suppress(Refused, ValueError):
        if names and any(word.kind.read(names[0], known.state) for word in words if word.name == action.target):
            return names
    return []


def with_map_options(action: Action, command: Command, chosen: Collection[str]) -> list[Option]:
    """For one who is placed: the hexes that go with the action, and which way he faces."""
    open_keys = set(command.players or ()) - {action.target, *action.values, *(one.key for one in action.options)}
    if action.aim:
        open_keys.discard("hex")  # it would take the place of the target
    if "step" in open_keys and _WITH_A_RUN.intersection(command.key_named):
        open_keys.discard("step" if _WITH_A_RUN.intersection(chosen) else MOVE_KEY)
    more = [Option(key, label, common=not action.aim) for key, label in _HEX_OPTIONS.items() if key in open_keys]
    facing = _FACING if action.target == MOVE_KEY else _TURN_FIRST
    return [*action.options, *more, *[facing] * ("facing" in open_keys)]


def moves_among(known: Known, seat: str, actions: list[Action]) -> list[Action]:
    """The least committing first, and those that he could make from a Wait before any for his turn."""
    rules = known.game.map_rules
    verbs = [one.verb for one in rules.strides(known.state, known.state.fighters[seat])] if rules else []
    moves = [one for one in actions if one.aim == "hex" and one.target == MOVE_KEY and not one.why_not]
    moves.sort(key=lambda one: verbs.index(one.verb) if one.verb in verbs else -(one.verb == "step"))
    now = [one.label for one in known.actions(seat) if not one.why_not]
    return sorted(moves, key=lambda one: one.label not in now)
