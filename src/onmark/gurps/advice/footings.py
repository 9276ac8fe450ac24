"""On a map, the places from which one attacker's own plans are tried."""

from collections.abc import Callable
from typing import Any, NamedTuple

from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field
from onmark.gurps.actions.attacks import arms_of
from onmark.gurps.advice import stands
from onmark.gurps.advice.stands import Stand
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import gear
from onmark.gurps.rules.on_map import gaits
from onmark.gurps.rules.turn import maneuvers
from onmark.language.command import Line

_MOST_WEAPONS = 3


class Footing(NamedTuple):
    state: State  # a copy, with him standing there
    keys: dict[str, Any]  # those of `attack` that get him there
    all_out: bool = False  # only an All-Out Attack does

    def keys_for(self, maneuver: dict[str, Any]) -> dict[str, Any] | None:
        """None if that maneuver cannot get there."""
        if "all_out" in maneuver:
            turns_round = "moving" in self.keys or set(self.keys) == {"facing"}
            return None if turns_round else {key: self.keys[key] for key in self.keys if key != "facing"}
        return None if self.all_out else self.keys


def footings(line: Line, name: str, fresh: Callable[[], State]) -> list[Footing]:
    """Where he is, and the best step for each weapon. If none of those reaches, the end of a charge or of a run."""
    state = fresh()
    me, foe = state.named([name, line["target"]])
    if state.round and me.name != state.up and not me.waiting:
        maneuvers.suppose_turn(me)
    if not (state.figure(me) and state.figure(foe) and stands.may_move(me)):
        return []
    weapons = [one for one in arms_of(me) if gear.ready(one)][:_MOST_WEAPONS]
    if "with" in line:
        weapons = [gear.weapon_named(me, line["with"][line["attackers"].index(name) % len(line["with"])])]

    def best(gait: Gait) -> list[Stand]:
        hexes = ((one, stands.hexes_for(state, me, foe, one, gait)) for one in weapons)
        each = (stands.best_of(stands.stands(state, me, foe, one, some)) for one, some in hexes)
        return list({(one.hex, one.facing): one for one in each if one}.values())

    def at(stand: Stand, key: str, **more: Any) -> Footing:
        copy = fresh()
        mine, figure = copy.fighters[me.name], Field(copy).figure(me.name)
        keys = {key: stand.hex} if stand.hex != figure.hex else {}
        keys |= {"facing": stand.facing} if key == "to" or (not keys and stand.facing != figure.facing) else {}
        mine.came_from, figure.hex, figure.facing = figure.hex, stand.hex, stand.facing
        return Footing(copy, keys | more, all_out=key == "to" and not more)

    if near := best(gaits.stepping(me)):
        return [footing for one in near if (footing := at(one, "step")).keys]
    charges = best(gaits.all_out(state, me))[:1]
    runs = best(gaits.running(state, me))[:1]
    return [*(at(one, "to") for one in charges), *(at(one, "to", moving=True) for one in runs)]
