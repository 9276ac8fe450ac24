"""What lies between an attacker and his target: range, reach, walls and cover. Typed keys beat the map."""

from msgspec import Struct
from msgspec.structs import replace

from onmark.battlefield import fire
from onmark.battlefield.field import Field, Obstacle, Spot
from onmark.battlefield.hexes import Hex, distance
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules.attack.attack import Attack, Screen
from onmark.hero.rules.on_map import things
from onmark.hero.rules.on_map.remembering import asked
from onmark.hero.rules.powers import obstacles

_PENALTIES = ((91, 8), (75, 4), (51, 3), (25, 2), (11, 1))  # from so many percent hidden
_HALF, _ALL = 50, 100


class Sight(Struct, frozen=True, gc=False):
    range: float | None = None
    adjacent: bool = False
    aim: Hex = ""  # the target's nearest hex, if both are on the map
    cover: Screen | None = None
    hidden: int = 0  # percent
    screens: tuple[Screen, ...] = ()  # what a hit must go through, nearest first
    objection: str = ""

    @property
    def penalty(self) -> int:
        return next((penalty for least, penalty in _PENALTIES if self.hidden >= least), 0)


def of(state: State, attack: Attack, target: Fighter) -> Sight:
    declared = attack.declared
    sight = _on_the_map(state, attack, target) if state.map else None
    if sight is None or declared.range is not None:
        adjacent = not attack.ranged if declared.range is None else declared.range <= state.hex
        sight = (
            Sight(declared.range, adjacent)
            if sight is None
            else replace(sight, range=declared.range, adjacent=adjacent)
        )
    if not (declared.cover or declared.covered is not None or sight.cover):
        return sight
    if not meets_cover(attack):
        return replace(sight, cover=None, hidden=0)
    if declared.cover:
        sight = replace(sight, cover=Screen(declared.cover), hidden=_HALF)
    if declared.covered is not None:
        sight = replace(sight, hidden=declared.covered)
    if sight.cover and not things.stands(state, sight.cover):
        return replace(sight, cover=None, hidden=0)
    if declared.through and sight.cover:
        screens = tuple(dict.fromkeys((*sight.screens, sight.cover)))
        return replace(sight, cover=None, hidden=_ALL * (sight.hidden == _ALL), screens=screens)
    return sight


def meets_cover(attack: Attack) -> bool:
    return not (attack.weapon.mental or attack.weapon.at_a_spot)


def _on_the_map(state: State, attack: Attack, target: Fighter) -> Sight | None:
    attacker, declared = attack.attacker, attack.declared
    if state.figure(attacker) is None or target is attacker:
        return None
    field = Field.known_to(state, attacker)
    other = things.spot_of(field, target)
    if declared.hex in field.map and not (other and declared.hex in other.hexes):
        other = field.ground(declared.hex)
    if other is None:
        return None
    own = field.spot(attacker.name)
    line = asked(fire.situation, field, own, other)
    met = line.between if line.barred_by else ()
    undone = obstacles.walls_aimed_at(state.zones, attack, target) if met else []
    solid = [one for one in met if one.kind == "object" and not one.low and one.name not in undone]
    sight = Sight(line.range, line.hexes <= 1 and abs(own.height - other.height) <= state.hex, line.aim)
    if not (obstacles.passes_walls(attack.weapon) or declared.cover):
        sight = replace(sight, screens=tuple(Screen(one.name, one.hex) for one in solid))
    if line.cover and attack.ranged:
        is_down = target.prone or (things.is_an_object(target) and state.objects[target.name].low)
        sight = replace(sight, cover=Screen(line.cover.name, line.cover.hex), hidden=_ALL if is_down else _HALF)
    if not (declared.cover or line.clear) and meets_cover(attack):
        sight = replace(sight, hidden=_ALL)
    return replace(sight, objection=_objection(state, attack, target, sight, met, own, other))


def _objection(
    state: State, attack: Attack, target: Fighter, sight: Sight, met: tuple[Obstacle, ...], own: Spot, other: Spot
) -> str:
    declared, weapon, names = attack.declared, attack.weapon, f"{attack.attacker.name} and {target.name}"
    if attack.maneuver.follows == "grab":
        return ""
    for one in met:
        if one.kind in ("wall", "door") or (one.kind == "window" and not attack.ranged):
            return f"a {one.kind} is between {names}"
        if one.opaque and not declared.cover:
            can_break = attack.ranged and meets_cover(attack) and obstacles.can_break_things(attack)
            if not (can_break and declared.through):
                return f"{one.name} is between {names}" + "; the flag through shoots through it" * can_break
    if sight.screens and not (obstacles.can_break_things(attack) or weapon.at_a_spot):
        return f"{sight.screens[0].name} stands between {names}, and {attack.name} cannot break it"
    if attack.ranged or sight.adjacent or declared.range is not None or declared.adjacent or _spreads_from_him(attack):
        return ""
    apart = state.distance(sight.range or distance(own.hexes[0], other.hexes[0]))
    return f"{names} are {apart} apart, and {attack.name} reaches only the next hex; move first"


def _spreads_from_him(attack: Attack) -> bool:
    weapon = attack.weapon
    return weapon.at_a_spot and weapon.does != "barrier" and bool(weapon.size or weapon.explosion)


def objection(state: State, attack: Attack, target: Fighter) -> str:
    """Why the map does not allow it from where he stands, if it does not."""
    return of(state, attack, target).objection if state.map else ""
