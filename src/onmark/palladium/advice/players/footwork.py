"""On a map: getting to a foe, keeping friends out of a blast, and taking cover."""

from math import ceil, inf
from typing import NamedTuple

from msgspec.structs import replace

from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field, Spot, hexes_apart, supposing_at
from onmark.battlefield.hexes import Hex, directions, distance, neighbours
from onmark.battlefield.paths import cheapest, reachable, within_budget
from onmark.game.actions import Decision
from onmark.palladium.advice.players import strikes
from onmark.palladium.advice.players.blows import Blow
from onmark.palladium.advice.players.strikes import Choice, Strike
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import FREE_STEP, HEX, REACH, Sight
from onmark.palladium.model.state import State
from onmark.palladium.rules import payload, speed
from onmark.palladium.rules.on_map import blasts, movement, sights

_MOST_TRIED = 6  # hexes
_USES = 3  # attacks for which a place that is reached, or a weapon that is readied, is taken to serve
_LOW_FLIGHT = REACH  # feet up, from which he can still strike one who is on the ground
_ROOM_FOR_COVER = 30  # feet from the foe; any nearer, and he walks round it


class Approach(NamedTuple):
    foe: Fighter
    in_melee: bool


def sight_of(state: State, me: Fighter, foe: Fighter) -> Sight | None:
    """As a blow would find it after the free step, and with no hex in it, so that like positions are weighed once."""
    sight = sights.between(state, me, foe)
    if sight is None or sight.back is None:
        return None
    closes = not sight.in_reach and bool(movement.hex_to_close_into(state, me, foe))
    back = replace(sight.back, aim="", behind=False)
    if closes:
        return replace(sight, aim="", in_reach=True, barrier="", back=back)
    return replace(sight, aim="", back=back)


def moves_to(state: State, me: Fighter, foe: Fighter, within: float = REACH + FREE_STEP) -> int:
    """Actions of moving before a blow, or until he is `within` so many feet. As the crow flies, if both are placed."""
    if not (state.figure(me) and state.figure(foe)):
        return 0
    field = Field(state)
    feet = hexes_apart(field.spot(me.name), field.spot(foe.name)) * HEX - within
    each = max(speed.feet_per_action(me), speed.feet_per_action(me, manner="flying") if me.fly else 0)
    return ceil(max(0, feet) / max(HEX, each // HEX * HEX))


def after(actions: int) -> float:
    """The share of its worth that an attack keeps, if it must wait for so many actions, and at least one."""
    return _USES / (_USES + max(1, actions))


def can_close(state: State, me: Fighter, foe: Fighter) -> bool:
    return bool(next_hex(state, me, foe, in_melee=True) or _taking_off(state, me, foe, in_melee=True))


def close_with(state: State, me: Fighter, foe: Fighter, in_melee: bool) -> Decision:
    """A shooter stops as soon as he has a clear shot."""
    if in_melee and (height := _height_to_fly_to(state, me, foe)) is not None:
        return strikes.by(me, "move", f"he flies at {foe.name}", height=height)
    hex = next_hex(state, me, foe, in_melee)
    if by_air := _taking_off(state, me, foe, in_melee):
        aim = Field(state).figure(foe.name).hex
        if not hex or distance(by_air, aim) < distance(hex, aim):
            return _move(state, me, foe, by_air, f"he flies at {foe.name}", height=_LOW_FLIGHT)
    if not hex:
        return strikes.let_pass(f"he cannot get at {foe.name}")
    return _move(state, me, foe, hex, f"he goes for {foe.name}" if in_melee else f"he wants a shot at {foe.name}")


def into_range(state: State, me: Fighter, target: Fighter, feet: float, why: str) -> Decision | None:
    hex = next_hex(state, me, target, in_melee=False, within=feet)
    return _move(state, me, target, hex, why) if hex else None


def _height_to_fly_to(state: State, me: Fighter, foe: Fighter) -> int | None:
    """For a flier who is next to his foe, but too far above or below."""
    field, feet = Field.known_to(state, me, foe), speed.feet_per_action(me, manner="flying")
    own, other = field.spot(me.name), field.spot(foe.name)
    if not feet or hexes_apart(own, other) > 2 or abs(own.height - other.height) <= REACH:
        return None
    height = max(own.height - feet, min(own.height + feet, other.height), field.map.level(own.hexes[0]))
    return None if height == own.height or field.in_hex(own.hexes[0], height, [me.name]) else height


def _taking_off(state: State, me: Fighter, foe: Fighter, in_melee: bool) -> Hex:
    """For a flier on the ground: how far one action of low flight gets him."""
    figure = Field(state).figure(me.name)
    climb = _LOW_FLIGHT - figure.height
    if figure.height > 0 or not me.fly or speed.feet_per_action(me, manner="flying") < climb + HEX:
        return ""
    with supposing_at(figure, figure.hex, _LOW_FLIGHT):
        return next_hex(state, me, foe, in_melee, spent=climb)


def _move(state: State, me: Fighter, foe: Fighter, hex: Hex, why: str, **more: int) -> Decision:
    return strikes.by(me, "move", why, to=hex, facing=directions(hex, Field(state).figure(foe.name).hex)[0], **more)


def _gait(state: State, me: Fighter, spent: int = 0) -> Gait:
    flies = me.fly and Field(state).figure(me.name).height > 0
    return movement.gait(state, speed.feet_per_action(me, manner="flying" if flies else "on foot") - spent)


def next_hex(state: State, me: Fighter, foe: Fighter, in_melee: bool, within: float = inf, spent: int = 0) -> Hex:
    """The furthest along the way that one action gets him, less the feet `spent`. He goes round other foes if he can.

    A shooter or caster stops at the first hex that has a clear line, of no more feet than `within`.
    """
    field, gait = Field.known_to(state, me, foe), _gait(state, me, spent)
    target, height = field.spot(foe.name), field.figure(me.name).height
    lone = Field(state, without={*field.without, foe.name})
    anywhere = replace(gait, budget=inf, shares=True, crowded=1, harmless=frozenset(state.fighters))
    route = cheapest(lone, me.name, target.hexes[0], anywhere)
    ends = [one.hex for one in (route.steps if route else ()) if one.spent <= gait.budget + HEX]
    if not in_melee:
        seen = ((hex, sights.along(field, Spot([hex], height), target, False)) for hex in ends)
        clear = (hex for hex, sight in seen if not sight.barrier and sight.feet <= within)
        ends = [*ends, *[hex for hex in [next(clear, "")] if hex]]
    now = hexes_apart(field.spot(me.name), target)
    arrives = bool(ends) and in_melee and min(distance(ends[-1], hex) for hex in target.hexes) <= 2
    around = [hex for one in target.hexes for hex in neighbours(one) if hex in field.map] if arrives and now > 1 else []
    around.sort(key=lambda hex: distance(hex, field.figure(me.name).hex))
    beside = [hex for hex in around if not sights.along(field, Spot([hex], height), target, False).barrier]
    free = [hex for hex in (*beside, *reversed(ends)) if not field.figures_at.get(hex)]
    return next((hex for hex in free[: 2 * _MOST_TRIED] if within_budget(field, me.name, hex, gait)), "")


def safe(state: State, me: Fighter, foe: Fighter, blows: list[Blow]) -> list[Blow]:
    """Those whose blast would catch neither friend nor bystander."""

    def endangers(radius: int) -> bool:
        caught = blasts.caught(state, foe, Field(state).figure(foe.name).hex, radius)
        others = [state.fighters[one.name] for one in caught if one.name in state.fighters]
        return any(one.side == me.side or (one.bystander and not one.hidden) for one in others)

    return [one for one in blows if not (one.attack.weapons[0].blast and endangers(one.attack.weapons[0].blast))]


def from_cover(state: State, strike: Strike) -> Choice:
    """Against a gunman, a shooter steps behind a low object. As a round begins, he will spend an action on it."""
    me, foe, sight = strike.me, strike.foe, strike.blow.attack.situation.sight
    if strike.blow.attack.melee or not (sight and sight.back and state.objects) or sight.back.cover:
        return strike
    if sight.feet < _ROOM_FOR_COVER or not payload.firearms(foe) or not speed.spd(me):
        return strike
    for gait in [movement.STEP, _gait(state, me)][: 1 + (state.pass_ == 1 and me.attacks > 2)]:
        if hex := cover_within(state, me, foe, gait, sight):
            if gait is movement.STEP:
                return replace(strike, more={"step": hex}, why="he steps into cover, and fires at {foe}")
            return _move(state, me, foe, hex, f"he takes cover from {foe.name}")
    return strike


def cover_within(state: State, me: Fighter, foe: Fighter, gait: Gait, now: Sight) -> Hex:
    """The nearest hex that has part cover from the foe, and as good a shot at him."""
    field = Field.known_to(state, me, foe)
    low = {one for hex, thing in field.object_at.items() if thing.low for one in neighbours(hex)}
    target, figure = field.spot(foe.name), field.figure(me.name)
    if not any(hex and distance(hex, figure.hex) * HEX <= gait.budget for hex in low):
        return ""
    for hex in [hex for hex in reachable(field, me.name, gait) if hex in low][: 3 * _MOST_TRIED]:
        with supposing_at(figure, hex):
            own = field.spot(me.name)
        if any(one.in_part for one in sights.along(field, target, own, False).cover):
            out = sights.along(field, own, target, foe.has("prone"))
            if not out.barrier and len(out.cover) <= len(now.cover):
                return hex
    return ""
