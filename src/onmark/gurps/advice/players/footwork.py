"""A simulated fighter's moves on a map: closing in, stepping round a foe, and getting behind something."""

from onmark.battlefield import fire
from onmark.battlefield.field import Field
from onmark.battlefield.hexes import Hex, directions, distance, neighbours
from onmark.battlefield.paths import Reach
from onmark.core.table import QUIET
from onmark.game.actions import Decision
from onmark.gurps.advice import stands
from onmark.gurps.advice.players import predicaments
from onmark.gurps.advice.players.choices import by, let_pass
from onmark.gurps.advice.stands import Stand
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import area, to_hit
from onmark.gurps.rules.character import gear, hit_locations
from onmark.gurps.rules.injury import penetration
from onmark.gurps.rules.on_map import blasts, gaits, situation

_LOOKED_AT = 40  # hexes, for a clear line of fire
_POINT_BLANK = 5  # yards
_FAIR_SHOT = 7  # with less, counting an Aim, he does better to get closer


def before_attacking(state: State, me: Fighter, foe: Fighter, weapon: Weapon, cunning: bool) -> Decision | None:
    """None if he should attack from where he is. Only the `cunning` look for a better place than one that will do."""
    if not (state.figure(me) and state.figure(foe)):
        return None
    here = stands.seen_from_here(state, me, foe, weapon)
    if here and weapon.spell and not weapon.ranged and here.situation.range > max(situation.reach_of(weapon)):
        here = None  # a jet, which the rules hold to its reach only once it is cast
    if here and weapon.ranged and _is_too_far(here, cunning):
        return towards(state, me, foe, f"he closes on {foe.name}", keeping_off=_POINT_BLANK if cunning else 0)
    if here and not (cunning and stands.may_move(me) and me.posture == "standing" and not me.aim):
        return None
    if not stands.may_move(me):
        return predicaments.escape(me) if me.held else let_pass(f"{foe.name} is out of his reach")
    if here and weapon.ranged and (shelter := _take_cover(state, me, foe, weapon)):
        return shelter
    if here and weapon.ranged and not here.situation.in_the_way:
        return None
    near = stands.stands(state, me, foe, weapon, stands.hexes_for(state, me, foe, weapon, gaits.stepping(me)))
    best = stands.best_of(near) if cunning else next(near, None)
    if here and weapon.ranged and not (best and best.is_clear) and (move := _to_a_clear_line(state, me, foe, weapon)):
        return move
    if best and not (here and best.edge <= stands.edge(here)):
        why = f"he has the edge on {foe.name} from there" if here else f"that brings {foe.name} within reach"
        return Decision("step", {"who": me.name, "to": best.hex, "facing": best.facing}, why)
    if here:
        return None
    return _close_in(state, me, foe, weapon, cunning) if _may_run(me) else let_pass(f"{foe.name} is out of his reach")


def _to_a_clear_line(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> Decision | None:
    """He gives up a turn's shot rather than fire through a bystander."""
    line = fire.situation_on(state, me, foe.name)
    between = [name for name in line.in_the_way if state.fighters[name].bystander] if line else []
    if not (between and _may_run(me)):
        return None
    hexes = stands.free_hexes(state, me, gaits.running(state, me))
    found = next((one for one in stands.stands(state, me, foe, weapon, hexes, _LOOKED_AT) if one.is_clear), None)
    return found and by(me, "move", f"{between[0]} is in his line of fire", to=found.hex, facing=found.facing)


def _is_too_far(attack: Attack, cunning: bool) -> bool:
    aim = attack.weapon.acc if cunning and not attack.attacker.aim else 0
    least = _FAIR_SHOT if cunning else to_hit.LEAST_SKILL
    return attack.situation.range > _POINT_BLANK and to_hit.needed(QUIET, attack) + aim < least


def _may_run(me: Fighter) -> bool:
    return stands.may_move(me) and not me.attacks_left


def towards(state: State, me: Fighter, other: Fighter, why: str, keeping_off: int = 0) -> Decision | None:
    """A Move, which ends at least so many yards from the other. None if he cannot get nearer."""
    if not _may_run(me):
        return None
    if predicaments.wants_to_stand(me):
        return by(me, "stand", f"he must get to {other.name}")
    return _along_the_way(state, me, other, stands.free_hexes(state, me, gaits.running(state, me)), why, keeping_off)


def _along_the_way(
    state: State, me: Fighter, other: Fighter, hexes: dict[Hex, Reach], why: str, keeping_off: int = 0
) -> Decision | None:
    there = Field(state).figure(other.name).hex
    hex = stands.nearer(state, me, other, {one for one in hexes if distance(one, there) >= keeping_off})
    if hex is None:
        return None
    ways = [one for one in directions(hex, there) if one in hexes[hex].facings]
    return by(me, "move", why, to=hex, **({"facing": ways[0]} if ways else {}))


def _close_in(state: State, me: Fighter, foe: Fighter, weapon: Weapon, cunning: bool) -> Decision:
    if predicaments.wants_to_stand(me):
        return by(me, "stand", f"he must get to {foe.name}")
    hexes = stands.hexes_for(state, me, foe, weapon, gaits.running(state, me))
    if not (found := list(stands.stands(state, me, foe, weapon, hexes))):
        closer = _along_the_way(state, me, foe, hexes, f"he closes on {foe.name}")
        return closer or let_pass(f"he has no way to {foe.name}")
    best = max(found, key=lambda one: one.edge) if cunning else found[0]
    if cunning and not (weapon.spell or weapon.ranged) and _cannot_strike_back(foe):
        values = {"attackers": [me.name], "targets": [foe.name], "with": [weapon.name], "moving": True}
        return Decision("attack", {**values, "to": best.hex, "facing": best.facing}, f"{foe.name} cannot strike back")
    return by(me, "move", f"he can attack {foe.name} from there", to=best.hex, facing=best.facing)


def _cannot_strike_back(foe: Fighter) -> bool:
    """With a blow, that is: a Move and Attack would leave him no parry or retreat against one."""
    return bool(foe.stunned) or gear.default_weapon(foe).ranged


def _take_cover(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> Decision | None:
    """Behind something low, from a foe who shoots back, if he can shoot as well from there."""
    if not (state.objects and _may_run(me) and gear.default_weapon(foe).ranged) or fire.has_cover(state, me, foe):
        return None
    field = Field(state)
    beside = {near for hex, thing in field.object_at.items() if thing.low for near in neighbours(hex)}
    if not beside:
        return None
    hexes = {
        hex: reach for hex, reach in stands.free_hexes(state, me, gaits.running(state, me)).items() if hex in beside
    }
    best = max(
        (one for one in stands.stands(state, me, foe, weapon, hexes) if _covers(state, me, foe, one)),
        key=lambda one: one.edge,
        default=None,
    )
    if best is None:
        return None
    why = f"it gives him cover from {foe.name}"
    if best.hex in stands.free_hexes(state, me, gaits.stepping(me)):
        return Decision("step", {"who": me.name, "to": best.hex, "facing": best.facing}, why)
    return by(me, "move", why, to=best.hex, facing=best.facing)


def _covers(state: State, me: Fighter, foe: Fighter, stand: Stand) -> bool:
    with stands.standing(state, me, stand.hex, stand.facing):
        return fire.has_cover(state, me, foe)


def endangers_friends(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> bool:
    """Whether its area, cone or blast would hurt a friend, a bystander or himself, if he used it from here."""
    if not (weapon.damage and state.figure(me) and (aim := state.figure(foe))):
        return False
    attack = Attack(me, foe, weapon, weapon.damage, hit_locations.torso(foe))
    caught = blasts.caught(Field.known_to(state, me, foe), attack, aim.hex)
    friends = [(one, yards) for one, yards in caught if one.name in state.fighters and me.would_spare(one)]
    return any(_would_hurt(weapon, weapon.damage, one, yards) for one, yards in friends)


def _would_hurt(weapon: Weapon, damage: Damage, victim: Fighter, yards: int) -> bool:
    """On an average roll. The far edge of an explosion does little."""
    if weapon.area or weapon.cone or not damage.is_rolled:
        return True
    pending = penetration.pending_on(victim, hit_locations.torso(victim), damage, from_centre=max(1, yards))
    fragments = damage.fragments if yards <= area.fragment_yards(damage) else None
    return pending.hit(round(damage.dice.mean)).through or bool(fragments and fragments.mean > pending.protection.dr)
