"""An attack's dice and END: the weapon's own, and what STR, levels, pushing and the maneuver add."""

from math import ceil
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from onmark.core.caching import Memo
from onmark.core.table import QUIET, Table
from onmark.dice.notation import Dice
from onmark.hero.model.dice import active_points, raised, steps_in, strength_dice
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.levels import Levels
from onmark.hero.model.maneuvers import HAYMAKER, Maneuver
from onmark.hero.model.powers import Power
from onmark.hero.model.rolls import end_for, nearest
from onmark.hero.model.state import State, hex_in
from onmark.hero.model.weapon import BARE, Weapon
from onmark.hero.rules import levels, modes, scores
from onmark.hero.rules.attack import added_damage
from onmark.hero.rules.attack.added_damage import Addition, Additions
from onmark.hero.rules.attack.attack import Attack

POINTS_A_CLASS = 5  # of STR, or active points
_HAYMAKER_CLASSES = 4
_STOPS_A_CHOKE = "a rigid neck guard, or not breathing"


class Effort(NamedTuple):
    """The dice that an attack starts from, and the STR behind them."""

    dice: Dice
    strength: int
    too_weak_by: int = 0  # damage classes


class _Reckoning(Struct):
    """An attack's dice and END, and before them all that they depend on."""

    name: str
    declared: Declaration
    weapon: Weapon
    maneuver: Maneuver
    ranged: bool
    strength: int  # if the weapon adds it
    heroic: bool
    sets: list[Levels]
    talents: list[Power]
    full_move: int  # if the maneuver moves
    edition: int
    cap: bool

    dice: Dice | None = None
    own_dice: bool = False  # the maneuver has put a weapon of its own in place of his
    end: int = 0
    maneuver_ocv: int = 0
    levels_ocv: int = 0
    levels: list[Levels] | None = None
    contest_str: int = 0
    slot_points: int | None = None
    shots: int = 1


_encode = msgspec.msgpack.Encoder().encode
_reckoned = Memo[bytes, _Reckoning](4_096)


def work_out(
    state: State,
    table: Table,
    attacker: Fighter,
    declared: Declaration,
    weapon: Weapon,
    maneuver: Maneuver,
    ranged: bool,
) -> Attack:
    """The attack, with its dice, END and bonuses.

    The rule sees only the reckoning, so what it gave for the same bytes cannot be out of date.
    """
    talents = []
    for power in attacker.powers:
        if power.adds_classes and power.on:  # Deadly Blow and Weapon Master, once the referee has switched them on
            talents.append(power)
    it = _Reckoning(
        attacker.name,
        declared,
        weapon,
        maneuver,
        ranged,
        scores.explained(table, attacker, "str") if weapon.adds_str else 0,
        attacker.heroic,
        attacker.combat_levels,
        talents,
        modes.rate(attacker, declared.mode or modes.usual(attacker)) if maneuver.moving else 0,
        state.edition,
        state.options.damage_cap,
    )
    key = _encode(it)
    if table.explaining or (known := _reckoned.get(key)) is None:
        _reckon(table, it)
        _reckoned.keep(key, it)
    else:
        it = known
    assert it.dice is not None
    weapon = it.weapon if it.own_dice else weapon
    return Attack(
        attacker, declared, weapon, maneuver, ranged, it.dice, it.end, it.maneuver_ocv, it.levels_ocv, it.levels or [],
        it.contest_str, it.slot_points, it.shots,
    )  # fmt: skip


def _reckon(table: Table, attack: _Reckoning) -> None:
    declared, maneuver = attack.declared, attack.maneuver
    effort = _full_effort(attack.weapon, attack.strength)
    if declared.dc is not None:
        effort = _held_back(attack, effort, declared.dc)
    if attack.weapon.autofire:
        attack.shots = declared.shots or max(1, min(attack.weapon.autofire, _shots_left(attack.weapon)))
    attack.end = (_end_of(attack.heroic, attack.weapon, effort) + declared.push) * attack.shots
    attack.contest_str = (0 if maneuver.is_a("choke") else POINTS_A_CLASS * maneuver.dc) + declared.push
    if declared.dcv_levels is not None or declared.damage_levels is not None:
        shares = declared.dcv_levels or 0, declared.damage_levels or 0
        attack.levels = levels.assigned_for(attack.name, attack.sets, attack.weapon, maneuver, attack.ranged, *shares)
    bonus = levels.for_attack(attack.levels or attack.sets, attack.weapon, maneuver, attack.ranged)
    attack.maneuver_ocv, attack.levels_ocv = maneuver.ocv, bonus.ocv

    attack.own_dice = maneuver.damage == "nnd" or (maneuver.damage == "killing" and attack.weapon is BARE)
    if attack.own_dice:
        effort = _martial_dice(attack, effort)
    if maneuver.is_a("move_by"):
        effort = _times_strength(attack, effort, halves=1)
    elif maneuver is HAYMAKER and attack.edition == 4:
        effort = _times_strength(attack, effort, halves=3)

    added = _from_strength(attack.edition, attack.weapon, effort, declared.push)
    added.capped.append(Addition("combat levels", bonus.damage_classes, pays_for_advantages=attack.edition == 6))
    if not attack.own_dice:
        _add_maneuver(attack, added)
    _add_velocity(attack, added)
    if attack.weapon.harms and maneuver.damage != "none":
        _add_talents(attack, added)
    if declared.spread:
        added.beyond.append(Addition("spreading", -declared.spread, pays_for_advantages=False))
    attack.dice = added_damage.total(table, attack.weapon, effort.dice, added, attack.cap)


def _shots_left(weapon: Weapon) -> int:
    return weapon.charges_left if weapon.charges else weapon.autofire


def _add_talents(attack: _Reckoning, added: Additions) -> None:
    weapon = attack.weapon
    for power in attack.talents:
        covers = levels.cover(power.adds_to or ["all"], weapon, attack.maneuver, attack.ranged)
        if covers and (weapon.killing or not power.killing_only):
            added.capped.append(Addition(power.name, power.adds_classes))


def _dice_now(weapon: Weapon) -> Dice:
    """An Aid or a Drain changes them in proportion to its active points."""
    if not (weapon.adjusted and weapon.active_points):
        return weapon.damage
    steps = steps_in(weapon.damage, weapon.killing)
    return raised(weapon.damage, weapon.killing, steps * (weapon.points_now / weapon.active_points - 1))


def _own_strength(fighter: Fighter, weapon: Weapon) -> int:
    return fighter.score("str") if weapon.adds_str else 0


def too_weak_by(fighter: Fighter, weapon: Weapon) -> int:
    """1 for each 5 STR, or part of 5, by which he is short of its minimum. It comes off OCV, and off what STR adds."""
    return _short_of(weapon, fighter.score("str")) if weapon.str_min else 0


def _short_of(weapon: Weapon, strength: int) -> int:
    return ceil((weapon.str_min - strength) / POINTS_A_CLASS) if weapon.str_min > strength else 0


def _full_effort(weapon: Weapon, strength: int) -> Effort:
    return Effort(_dice_now(weapon), strength, _short_of(weapon, strength) if weapon.adds_str and weapon.str_min else 0)


def _own_classes(weapon: Weapon) -> int:
    return int(steps_in(_dice_now(weapon), weapon.killing) * weapon.plain_classes_a_step)


def at_full_power(attacker: Fighter, weapon: Weapon) -> int:
    """The weapon's damage classes, with those of STR."""
    effort = _full_effort(weapon, _own_strength(attacker, weapon))
    return _own_classes(weapon) + max(0, effort.strength - weapon.str_min) // POINTS_A_CLASS - effort.too_weak_by


def _held_back(attack: _Reckoning, effort: Effort, wanted: int) -> Effort:
    """At only so many damage classes. STR is given up first."""
    weapon = attack.weapon
    own = _own_classes(weapon)
    if wanted >= own and weapon.adds_str:
        return Effort(_dice_now(weapon), weapon.str_min + POINTS_A_CLASS * (wanted - own))
    if weapon.variable and own:
        attack.slot_points = (weapon.points * wanted + own - 1) // own  # its share, rounded up
    dice = raised(Dice(0), weapon.killing, wanted / weapon.plain_classes_a_step)
    return Effort(dice, min(effort.strength, weapon.str_min))


def _martial_dice(attack: _Reckoning, effort: Effort) -> Effort:
    """A killing strike or a nerve strike brings dice of its own."""
    dc = attack.maneuver.dc
    if attack.maneuver.damage == "killing":
        attack.weapon = replace(BARE, killing=True)
        return Effort(raised(Dice(0), True, dc), effort.strength)
    attack.weapon = replace(BARE, vs="none", defence=_STOPS_A_CHOKE if attack.maneuver.is_a("choke") else "")
    return Effort(raised(Dice(0), False, dc / attack.weapon.classes_a_step), strength=0)


def _times_strength(attack: _Reckoning, effort: Effort, halves: int) -> Effort:
    """A plain hand-to-hand weapon was typed with STR already in, so its dice are taken to be STR dice.

    A Hand-To-Hand Attack is halved along with STR, but 4th edition's Haymaker does not multiply it.
    """
    weapon, dice = attack.weapon, effort.dice
    has_strength_in = not (weapon.adds_str or weapon.killing or attack.ranged)
    if has_strength_in or (weapon.adds_to_strength and halves == 1):
        dice = strength_dice(nearest(active_points(dice, killing=False) * halves, 2))
    return effort._replace(dice=dice, strength=nearest(effort.strength * halves, 2))


def _from_strength(edition: int, weapon: Weapon, effort: Effort, push: int = 0) -> Additions:
    """STR and pushing are added damage to a killing attack or one with a STR minimum, and otherwise part of the base.

    Before 6th edition, STR takes on the advantages of a Hand-To-Hand Attack for nothing.
    """
    whole, left_over = divmod(max(0, effort.strength - weapon.str_min), POINTS_A_CLASS)
    half = 0.5 if left_over >= 3 and not weapon.str_min else 0
    pays = edition == 6 or not weapon.adds_to_strength
    force = [
        Addition("STR", whole + half, pays),
        Addition("below the STR minimum", -effort.too_weak_by, pays_for_advantages=False),
        Addition("pushing", push // POINTS_A_CLASS),
    ]
    if weapon.killing or weapon.str_min:
        return Additions(base=[], capped=force, beyond=[])
    return Additions(base=force, capped=[], beyond=[])


def _add_maneuver(attack: _Reckoning, added: Additions) -> None:
    """Before 6th edition it ignores advantages, and counts half toward killing damage unless it is a killing one."""
    weapon, maneuver, sixth = attack.weapon, attack.maneuver, attack.edition == 6
    dc = _HAYMAKER_CLASSES if maneuver is HAYMAKER and attack.edition > 4 else maneuver.dc
    if weapon.killing and maneuver.damage == "normal" and not sixth:
        dc //= 2
    unarmed_art = maneuver.martial and weapon.adds_to_strength  # its figure holds any Extra DCs, which are base damage
    (added.base if unarmed_art else added.capped).append(Addition(maneuver.title, dc, pays_for_advantages=sixth))


def _add_velocity(attack: _Reckoning, added: Additions) -> None:
    """A maneuver that includes a move pays END for it."""
    maneuver, hex = attack.maneuver, hex_in(attack.edition)
    velocity = attack.full_move if attack.declared.velocity is None else attack.declared.velocity
    if maneuver.moving:
        attack.end += _end_to_move(hex, velocity)
    if maneuver.velocity and maneuver.does == "grab":
        attack.contest_str += velocity // maneuver.velocity
    elif maneuver.velocity:
        added.beyond.append(Addition("velocity", velocity // maneuver.velocity))
    if maneuver.is_a("move_through"):
        attack.maneuver_ocv -= velocity // (5 * hex)


def movement_end(state: State, distance: float) -> int:
    return _end_to_move(state.hex, distance)


def _end_to_move(hex: int, distance: float) -> int:
    return end_for(round(distance), 5 * hex)


def strength_end(heroic: bool, strength: int) -> int:
    return end_for(strength, 5 if heroic else 10)


def _end_of(heroic: bool, weapon: Weapon, effort: Effort) -> int:
    return _weapon_end(weapon, effort.dice) + strength_end(heroic, effort.strength)


def _weapon_end(weapon: Weapon, dice: Dice) -> int:
    """For these dice of it."""
    points = active_points(dice, weapon.killing)
    if weapon.end is None:
        return 0 if weapon.charges else end_for(weapon.points_for(dice))
    if dice is weapon.damage or not weapon.end:
        return weapon.end
    return end_for(weapon.end * points, max(1, active_points(weapon.damage, weapon.killing)))


def everyday_dice(fighter: Fighter, weapon: Weapon) -> Dice:
    """With STR in, as a card shows it."""
    effort = _full_effort(weapon, _own_strength(fighter, weapon))
    added = _from_strength(fighter.edition, weapon, effort)
    return added_damage.total(QUIET, weapon, effort.dice, added, cap=fighter.edition < 6)


def everyday_end(fighter: Fighter, weapon: Weapon) -> int:
    return _end_of(fighter.heroic, weapon, Effort(_dice_now(weapon), _own_strength(fighter, weapon)))
