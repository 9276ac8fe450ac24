"""Declaring an attack: its weapon and maneuver, and whether it is allowed. Nothing here changes a fighter."""

from msgspec.structs import replace

from onmark.battlefield.field import Field
from onmark.core.errors import Refused
from onmark.core.names import candidates, pick
from onmark.core.table import Table
from onmark.hero.model.dice import MOST_LISTED
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.maneuvers import HAYMAKER, STRIKE, Maneuver
from onmark.hero.model.state import State
from onmark.hero.model.weapon import BARE, HARMING, PLACED, Weapon
from onmark.hero.rules import modes, multipowers, scores
from onmark.hero.rules.attack import damage_classes
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.on_map import runs, sight, things
from onmark.hero.rules.powers import limits, obstacles, taking_effect
from onmark.hero.rules.turn.phases import HALF, object_to

_MOST_PUSH = 10  # active points


Choice = tuple[Weapon, Maneuver]


def declare(
    state: State, table: Table, attacker: Fighter, declared: Declaration, picked_up: Weapon | None = None
) -> Attack:
    """Play, odds, plans and tactics all make their attacks with this. `picked_up` is a weapon for the occasion."""
    declared = replace(declared)  # each use has its own, which is what tells one upkeep from another
    attack = _declare_one(state, table, attacker, declared, picked_up)
    if declared.multiple > 1:
        weapons = declared.then_with or [declared.weapon] * (declared.multiple - 1)
        attack.others = [_declare_one(state, table, attacker, replace(declared, weapon=one)) for one in weapons]
        _check_multiple(state, table, attack)
    return attack


def _declare_one(
    state: State, table: Table, attacker: Fighter, declared: Declaration, picked_up: Weapon | None = None
) -> Attack:
    choice = chosen(state, attacker, declared) if picked_up is None else (picked_up, STRIKE)
    _check_choice(state, table, attacker, declared, choice)
    attack = worked_out(state, table, attacker, declared, choice)
    if attack.maneuver is HAYMAKER and attack.ranged and state.edition == 4:
        table.forbid("in 4th edition a Haymaker multiplies STR, so it is hand to hand only")
    if not multipowers.is_running(attack.weapon, attack.slot_points):
        multipowers.check_switch(table, attacker, [attack.weapon], attack.slot_points)
    limits.check_usable(state, table, attacker, attack.weapon, attack.end)
    _check_options(state, table, attack)
    return attack


def _check_options(state: State, table: Table, attack: Attack) -> None:
    """Aiming at a location, a burst, and spreading."""
    attacker, declared, weapon = attack.attacker, attack.declared, attack.weapon
    if declared.at and not state.options.hit_locations:
        raise Refused("at= needs hit locations; turn them on with: option hit_locations=on")
    if weapon.autofire and attack.shots > weapon.autofire:
        table.forbid(f"{weapon.name} fires at most {weapon.autofire} shots")
    if weapon.charges and attack.shots > weapon.charges_left > 0:
        table.forbid(f"{attacker.name}'s {weapon.name} has only {weapon.charges_left} of its charges left")
    if weapon.explosion and attack.dice.count + weapon.more_body > MOST_LISTED:
        raise Refused(f"an explosion has at most {MOST_LISTED} dice")
    if declared.spread:
        if not attack.ranged or weapon.beam or weapon.at_a_spot or weapon.mental:
            table.forbid(f"{attack.name} cannot be spread: that takes a ranged attack that is no beam, area or mental")
        if declared.spread >= (most := damage_classes.at_full_power(attacker, weapon)):
            table.forbid(f"spreading by {declared.spread} would leave none of {weapon.name}'s {most} damage classes")


def _check_multiple(state: State, table: Table, first: Attack) -> None:
    """It is a full phase, and every attack of it is paid for."""
    attacker, attacks = first.attacker, [first, *first.others]
    if any(one.maneuver.slow or one.weapon.extra_time not in ("", "full") for one in attacks):
        raise Refused("an attack that takes extra time cannot be part of a Multiple Attack")
    kinds = {"ranged" if one.ranged else "hth" for one in attacks}
    if len(kinds) > 1 and state.edition < 6:
        table.forbid("before 6th edition, a Sweep is all hand to hand and Rapid Fire all at range")
    if state.round and attacker.halves_in_hand == HALF and not kinds <= set(attacker.rapid_attack):
        table.forbid(f"a Multiple Attack takes a full phase, and {attacker.name} has only half of one left")
    weapons = list({one.weapon.name: one.weapon for one in attacks}.values())
    multipowers.check_switch(table, attacker, weapons, first.slot_points)
    for weapon in weapons:
        uses = [one for one in attacks if one.weapon.name == weapon.name]
        if weapon.charges and sum(one.shots for one in uses) > weapon.charges_left:
            table.forbid(f"{attacker.name}'s {weapon.name} has only {weapon.charges_left} of its charges left")
        end = sum(one.end for one in attacks if one.weapon.reserve == weapon.reserve)
        limits.check_usable(state, table, attacker, weapon, end, len(uses))


def weapon_named(fighter: Fighter, typed: str) -> Weapon:
    if (weapon := _exactly(fighter, typed)) is not None:
        return weapon
    weapons = {BARE.name: BARE} | {weapon.name: weapon for weapon in fighter.weapons}
    return weapons[pick(typed, weapons, f"attack of {fighter.name}'s called")]


def _exactly(fighter: Fighter, name: str) -> Weapon | None:
    for weapon in fighter.weapons:
        if weapon.name == name:
            return weapon
    return BARE if name == BARE.name else None


def chosen(state: State, attacker: Fighter, declared: Declaration) -> Choice:
    """A maneuver may be named in place of a weapon."""
    named, maneuver = declared.weapon, STRIKE
    weapon = _exactly(attacker, named)
    if declared.maneuver:
        maneuver = _maneuver_named(state, attacker, declared.maneuver)
    elif named and weapon is None and _names_a_maneuver(state, attacker, named):
        named, maneuver = "", _maneuver_named(state, attacker, named)
    if weapon is None:
        weapon = weapon_named(attacker, named) if named else usual_weapon(attacker, maneuver)
    return weapon, maneuver


def _maneuver_named(state: State, fighter: Fighter, typed: str) -> Maneuver:
    known = fighter.attack_maneuvers(state.edition)
    return known[typed if typed in known else pick(typed, known, f"maneuver of {fighter.name}'s called")]


def _names_a_maneuver(state: State, attacker: Fighter, typed: str) -> bool:
    """A weapon wins where the word could be either."""
    weapons = [BARE.name, *(weapon.name for weapon in attacker.weapons)]
    matches = candidates(typed, [*weapons, *attacker.attack_maneuvers(state.edition)])
    return bool(matches) and set(matches).isdisjoint(weapons)


def usual_weapon(attacker: Fighter, maneuver: Maneuver = STRIKE, against_foes: bool = False) -> Weapon:
    """The slot that he has switched to, or else the first that he can use."""
    if maneuver.follows == "grab" and attacker.holds_with:
        return weapon_named(attacker, attacker.holds_with)
    if maneuver.armed or maneuver.reach == "ranged":
        chosen_slot = [one for one in attacker.weapons if one.on and one.name == attacker.switched_to]
        for weapon in (*chosen_slot, *attacker.weapons):
            if weapon.usable and _suits(weapon, maneuver) and not (against_foes and weapon.helps):
                return weapon
    return BARE


def _suits(weapon: Weapon, maneuver: Maneuver) -> bool:
    if not weapon.harms:
        return maneuver.reach != "hand" and maneuver.does == "strike" and maneuver.damage == "normal"
    if weapon.does == "telekinesis":
        return not (maneuver.moving or maneuver.damage in ("nnd", "killing"))
    if maneuver.reach == "ranged":
        return weapon.ranged or weapon.throwable
    return maneuver.reach == "any" or not weapon.ranged


def _check_choice(state: State, table: Table, attacker: Fighter, declared: Declaration, choice: Choice) -> None:
    weapon, maneuver = choice
    if weapon.dropped:
        object_to(state, table, f"{attacker.name} has dropped {weapon.name}; ready takes it up again, in a half phase")
    if weapon.charges and weapon.empty:
        table.forbid(
            f"{attacker.name}'s {weapon.name} has no charges left" + "; reload it" * (weapon.clips > weapon.clips_used)
        )
    if maneuver is not STRIKE and not _suits(weapon, maneuver):
        table.forbid(f"{maneuver.title} cannot be made with {weapon.name}")
    if declared.push > _MOST_PUSH:
        table.forbid(f"an attack can be pushed by at most {_MOST_PUSH} active points")
    if maneuver.moving:
        modes.check_free(state, table, attacker)
    if declared.mode and not modes.rate(attacker, declared.mode):
        table.forbid(f"{attacker.name} has no {scores.title(declared.mode)}")
    if declared.then and maneuver.does != "grab":
        raise Refused("then= goes with a grab")
    if declared.then == "slam" and state.edition < 6:
        table.forbid("a slam is a 6th-edition rule")
    if declared.dc is not None and declared.dc > (most := damage_classes.at_full_power(attacker, weapon)):
        table.forbid(f"{weapon.name} has only {most} damage classes; push= adds more")


def worked_out(state: State, table: Table, attacker: Fighter, declared: Declaration, choice: Choice) -> Attack:
    """The attack with its dice and its END, whether or not it is allowed."""
    weapon, maneuver = choice
    if declared.then:
        maneuver = replace(maneuver, damage="normal", falls=maneuver.falls or declared.then != "squeeze")
    ranged = weapon.ranged or maneuver.reach == "ranged" or (weapon.throwable and declared.range is not None)
    return damage_classes.work_out(state, table, attacker, declared, weapon, maneuver, ranged)


def check_target(state: State, table: Table, attack: Attack, target: Fighter) -> None:
    attacker, maneuver, weapon = attack.attacker, attack.maneuver, attack.weapon
    if target is attacker and not (weapon.helps or weapon.self_only or weapon.does in PLACED):
        raise Refused(f"{attacker.name} is both attacker and target")
    if attacker.entangle is not None and target is not attacker and not weapon.mental:
        object_to(state, table, f"{attacker.name} is entangled, and can attack only the Entangle, with escape")
    if (
        type(target) is things.Thing
        and not target.is_ground
        and not (obstacles.can_break_things(attack) and weapon.does_body)
    ):
        raise Refused(f"{target.name} is an object, and {attack.name} does no BODY to things")
    if state.map or attack.declared.hex or attack.declared.to:
        _check_on_the_map(state, table, attack, target)
    if weapon.does not in HARMING:
        taking_effect.check_target(table, attack, target)
    if state.zones and not (obstacles.passes_walls(weapon) or obstacles.can_break_things(attack) or weapon.at_a_spot):
        for zone in obstacles.walls_in_the_way(state.zones, attack, target):
            table.forbid(
                f"{zone.name} stands between {attacker.name} and {target.name}, and {attack.name} cannot break it"
            )
    if maneuver.follows == "grab" and attacker.grabbing != target.name:
        table.forbid(f"{maneuver.title} must follow a grab of {target.name}")
    if maneuver.follows == "block" and attacker.blocked != target.name:
        table.forbid(f"{maneuver.title} must follow a block of {target.name}")
    if maneuver.does == "disarm" and aimed_at(attack, target) is None:
        raise Refused(f"{target.name} holds no weapon")


def _check_on_the_map(state: State, table: Table, attack: Attack, target: Fighter) -> None:
    declared = attack.declared
    if declared.hex and not attack.weapon.at_a_spot:
        raise Refused(f"hex= is for an area attack, and {attack.name} is none")
    if declared.hex:
        Field(state).figure(attack.attacker.name)
    if runs.is_a_run(state, attack, target):
        runs.plan(state, table, attack, target)
    elif declared.to:
        table.forbid("to= goes with a moving maneuver, such as move_by, when both are on the map")
    elif why := sight.objection(state, attack, target):
        table.forbid(why)


def in_hand(fighter: Fighter) -> list[Weapon]:
    return [weapon for weapon in fighter.weapons if not weapon.dropped and not weapon.innate]


def aimed_at(attack: Attack, target: Fighter) -> Weapon | None:
    """The weapon that a disarm is meant for."""
    if attack.declared.of:
        weapon = weapon_named(target, attack.declared.of)
        return None if weapon is BARE else weapon
    return next(iter(in_hand(target)), None)
