"""Declaring an attack. Play, odds, plans and the simulated players all make theirs here."""

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.core.text import counted
from onmark.gurps.model.attack import FACE_TO_FACE, Attack, Declaration
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.options import effort, shotgun, sight
from onmark.gurps.rules.character import hit_locations, strength
from onmark.gurps.rules.magic import blocking, charges
from onmark.gurps.rules.on_map import situation, things
from onmark.gurps.rules.supplies import ammunition

PLAIN = Declaration()  # one shot or blow, at the torso
AUTOMATIC_ROF = 5


def declare(
    state: State, table: Table, attacker: Fighter, target: Fighter, weapon: Weapon, declared: Declaration = PLAIN
) -> Attack:
    """It rolls nothing, and after `start` it changes no fighter."""
    if attacker is target:
        raise Refused(f"{attacker.name} is both attacker and target")
    aimed_at = hit_locations.torso(target) if declared.at is None else hit_locations.location_named(target, declared.at)
    damage, shots = declared.damage or damage_of(attacker, weapon), declared.shots or 1
    attack = Attack(attacker, target, weapon, damage, aimed_at, FACE_TO_FACE, declared, shots, declared.bonus)
    if state.options.gear == "strict":
        attack.strict = True
    if state.options.double_knockback == "damage":
        attack.doubles_push = True
    attack.situation = situation.of(state, attack)
    if type(target) is things.StandIn:
        _aim_at_a_thing(table, attack, target)
    if weapon.tags or declared.tags:
        attack.damage = replace(damage, tags=(*damage.tags, *weapon.tags, *declared.tags))
    if weapon.area or weapon.cone or (weapon.ranged and damage.explosive):
        attack.dive = True
    if weapon.spell or attacker.charge:
        charges.declare(state, table, attack)
    if declared.blocking or target.blocked_by_spell:
        blocking.check(state, table, attack)
    if declared.all_out:
        _go_all_out(table, attack)
    if declared.effort == "mighty":
        effort.strike_mightily(table, attack)
    if weapon.pellets > 1:
        shotgun.mass_pellets(table, attack)
    if sight.is_invisible(attacker, target):
        attack.situation = replace(attack.situation, unseen=True)
    _check(table, attack)
    return attack


def _aim_at_a_thing(table: Table, attack: Attack, target: things.StandIn) -> None:
    attack.aimed_at = hit_locations.torso(target)
    if attack.declared.at is not None:
        raise Refused(f"{target.name} has no hit locations: leave out at=")
    if not target.is_ground:
        target.hex = attack.situation.aim
        if not (things.can_be_harmed_by(attack.damage) or attack.spreads):
            raise Refused(f"{attack.weapon.name} can do nothing to an object")
    elif not attack.spreads:
        raise Refused(f"hex= is for an area, a cone or an explosion, and {attack.weapon.name} is none")
    elif not attack.situation.aim:
        raise Refused(f"{attack.attacker.name} is not on the map; put them there with place")
    else:
        attack.hit_modifiers += (Modifier("at a hex", 4),)


def damage_of(attacker: Fighter, weapon: Weapon) -> Damage:
    damage = (weapon.spell and charges.damage(attacker, weapon)) or strength.damage_now(attacker, weapon)
    if damage is None:
        read = f" (the sheet says {weapon.text!r})" if weapon.text else ""
        raise Refused(f'{attacker.name}\'s {weapon.name} has no damage{read}: give it, as in damage="2d cr"')
    return damage


def _go_all_out(table: Table, attack: Attack) -> None:
    weapon, variant = attack.weapon, attack.declared.all_out
    if weapon.ranged and variant in ("strong", "double", "feint"):
        table.forbid(f"a ranged All-Out Attack is determined or suppress, not {variant}")
    if variant == "strong":
        if weapon.source or weapon.power:
            table.warn("All-Out Attack (Strong) is only for damage that comes from ST.")
        extra = max(2, attack.damage.dice.count)
        attack.damage_bonus += extra
        table.explain("B365", "All-Out Attack (Strong) adds {extra} to the damage rolled.", extra=extra)
    if variant == "suppress":
        check_automatic(table, weapon, "suppression fire")
        attack.shots, attack.aimed_at = attack.declared.shots or ammunition.full_burst(weapon), None


def check_automatic(table: Table, weapon: Weapon, what: str) -> None:
    if weapon.rof < AUTOMATIC_ROF:
        table.forbid(f"{what} needs RoF {AUTOMATIC_ROF} or more, and {weapon.name} has {weapon.rof}")


def _check(table: Table, attack: Attack) -> None:
    weapon = attack.weapon
    if attack.situation.invisible and not attack.spreads:
        _strike_blind(table, attack)
    if attack.shots > weapon.rof:
        table.forbid(f"{weapon.name} fires at most {counted(weapon.rof, 'shot')}")
    if weapon.ranged:
        if 0 < weapon.max_range < attack.situation.range:
            table.forbid(f"{weapon.name} reaches only {counted(weapon.max_range, 'yard')}")
        if attack.declared.deceptive:
            table.forbid("a Deceptive Attack is for melee only")
    if (aimed_at := attack.aimed_at) and aimed_at.part != "torso":
        hit_locations.check_aim(table, attack.target, aimed_at, attack.damage)
        if weapon.area or weapon.cone:
            table.forbid(f"{weapon.name} strikes an area, and cannot be aimed at the {aimed_at.name}")


def _strike_blind(table: Table, attack: Attack) -> None:
    if attack.declared.at is None or attack.aimed_at is None:
        attack.aimed_at = None
    else:
        table.forbid(f"{attack.attacker.name} cannot see {attack.target.name}, and so strikes a random location")
