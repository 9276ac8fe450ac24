"""An attack's dice and END: the weapon's own, and what STR, levels, pushing and the maneuver add."""

from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.table import QUIET, Table
from onmark.dice.notation import Dice
from onmark.hero.model.dice import active_points, classes, d6, raised, strength_dice
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.maneuvers import HAYMAKER
from onmark.hero.model.rolls import end_for, nearest
from onmark.hero.model.state import State
from onmark.hero.model.weapon import BARE, Weapon
from onmark.hero.rules import levels, scores
from onmark.hero.rules.attack.attack import Attack

POINTS_A_CLASS = 5  # of STR, or active points
Added = dict[str, int]  # damage classes, by their source


class Effort(NamedTuple):
    """The dice that an attack starts from, and the STR behind them."""

    dice: Dice
    strength: int


def work_out(state: State, table: Table, attack: Attack) -> None:
    """Fill in the attack's dice, END and bonuses."""
    attacker, declared, maneuver = attack.attacker, attack.declared, attack.maneuver
    effort = Effort(attack.weapon.damage, scores.explained(table, attacker, "str") if attack.weapon.adds_str else 0)
    if declared.dc is not None:
        effort = _held_back(attack, effort, declared.dc)
    attack.end = _end_of(attacker, attack.weapon, effort) + declared.push
    attack.contest_str = POINTS_A_CLASS * maneuver.dc + declared.push

    bonus = levels.for_attack(attacker, attack.weapon, maneuver, attack.ranged)
    attack.levels_ocv = bonus.ocv
    added = {"combat levels": bonus.damage_classes, "pushing": declared.push // POINTS_A_CLASS}
    effort = _martial_damage(state, attack, effort, added)
    _velocity(state, attack, added)
    if maneuver.is_a("move_by"):
        effort = _times_strength(attack, effort, halves=1)
    elif maneuver is HAYMAKER and state.edition == 4:
        effort = _times_strength(attack, effort, halves=3)
    elif maneuver is HAYMAKER:
        added["Haymaker"] = 2 if attack.weapon.killing and state.edition == 5 else 4
    attack.dice = _with_added(table, attack.weapon, effort, added, state.options.damage_cap)


def _own_strength(fighter: Fighter, weapon: Weapon) -> int:
    return fighter.score("str") if weapon.adds_str else 0


def at_full_power(attacker: Fighter, weapon: Weapon) -> int:
    """The weapon's damage classes, with those of STR."""
    spare = max(0, _own_strength(attacker, weapon) - weapon.str_min)
    return classes(weapon.damage, weapon.killing) + spare // POINTS_A_CLASS


def _held_back(attack: Attack, effort: Effort, wanted: int) -> Effort:
    """At only so many damage classes. STR is given up first."""
    weapon = attack.weapon
    own = classes(weapon.damage, weapon.killing)
    if wanted >= own and weapon.adds_str:
        return Effort(weapon.damage, weapon.str_min + POINTS_A_CLASS * (wanted - own))
    if weapon.variable and own:
        attack.slot_points = (weapon.points * wanted + own - 1) // own  # its share, rounded up
    return Effort(raised(Dice(0), weapon.killing, wanted), min(effort.strength, weapon.str_min))


def _martial_damage(state: State, attack: Attack, effort: Effort, added: Added) -> Effort:
    """A killing strike or a nerve strike brings dice of its own. Any other maneuver adds its damage classes."""
    weapon, maneuver = attack.weapon, attack.maneuver
    if maneuver.damage == "killing" and weapon is BARE:
        attack.weapon = replace(BARE, killing=True)
        return Effort(raised(Dice(0), True, maneuver.dc), effort.strength)
    if maneuver.damage == "nnd":
        attack.weapon = replace(BARE, vs="none")
        return Effort(d6(maneuver.dc // 2, half=maneuver.dc % 2 == 1), strength=0)
    if maneuver.dc:
        counts_half = weapon.killing and maneuver.damage == "normal" and state.edition < 6
        added[maneuver.title] = maneuver.dc // 2 if counts_half else maneuver.dc
    return effort


def _velocity(state: State, attack: Attack, added: Added) -> None:
    maneuver, velocity = attack.maneuver, attack.declared.velocity
    if velocity is None:
        velocity = attack.attacker.score("running") if maneuver.moving else 0
    if maneuver.velocity and maneuver.does == "grab":
        attack.contest_str += velocity // maneuver.velocity
    elif maneuver.velocity:
        added["velocity"] = velocity // maneuver.velocity
    if maneuver.is_a("move_through"):
        attack.maneuver_ocv -= velocity // (5 * state.hex)


def _times_strength(attack: Attack, effort: Effort, halves: int) -> Effort:
    """A plain hand-to-hand weapon was typed with STR already in, so its dice are taken to be STR dice."""
    dice = effort.dice
    if not (attack.weapon.adds_str or attack.weapon.killing or attack.ranged):
        dice = strength_dice(nearest(POINTS_A_CLASS * dice.count * halves, 2))
    return Effort(dice, nearest(effort.strength * halves, 2))


def _with_added(table: Table, weapon: Weapon, effort: Effort, added: Added, cap: bool) -> Dice:
    """With the `cap`, a killing attack or a weapon with a STR minimum can at most be doubled."""
    from_strength, left_over = divmod(max(0, effort.strength - weapon.str_min), POINTS_A_CLASS)
    added = {"STR": from_strength, **added}
    more = int(sum(added.values()) / (1 + weapon.advantages))
    own = classes(effort.dice, weapon.killing)
    capped = cap and (weapon.killing or weapon.str_min > 0) and more > own
    dice = raised(effort.dice, weapon.killing, own if capped else more)
    if left_over >= 3 and not (weapon.killing or weapon.advantages or capped):
        dice = _with_half_die(dice)
    if table.explaining and dice != effort.dice:
        _explain(table, weapon, effort.dice, dice, added, capped)
    return dice


def _with_half_die(dice: Dice) -> Dice:
    return d6(dice.count + 1, add=dice.add) if dice.half else d6(dice.count, half=True, add=dice.add)


def _explain(table: Table, weapon: Weapon, own: Dice, dice: Dice, added: Added, capped: bool) -> None:
    parts = [] if own == Dice(0) else [str(own)]
    parts += [f"{source} {count:+} DC" for source, count in added.items() if count]
    limit = ", at most doubled" if capped else ", less for its advantages" if weapon.advantages else ""
    wording = "The damage is {dice}: {parts}{limit}."
    table.explain("Damage classes", wording, dice=str(dice), parts=", ".join(parts) or "STR", limit=limit)


def strength_end(fighter: Fighter, strength: int) -> int:
    return end_for(strength, 5 if fighter.heroic else 10)


def _end_of(fighter: Fighter, weapon: Weapon, effort: Effort) -> int:
    return _weapon_end(weapon, effort.dice) + strength_end(fighter, effort.strength)


def _weapon_end(weapon: Weapon, dice: Dice) -> int:
    """For these dice of it. A die that meets no normal defence has twice the active points."""
    points = active_points(dice, weapon.killing)
    if weapon.end is None:
        return 0 if weapon.charges else end_for(2 * points if weapon.vs in ("mental", "none") else points)
    if dice is weapon.damage or not weapon.end:
        return weapon.end
    return end_for(weapon.end * points, max(1, active_points(weapon.damage, weapon.killing)))


def everyday_dice(fighter: Fighter, weapon: Weapon) -> Dice:
    """With STR in, as a card shows it."""
    effort = Effort(weapon.damage, _own_strength(fighter, weapon))
    return _with_added(QUIET, weapon, effort, {}, cap=fighter.edition < 6)


def everyday_end(fighter: Fighter, weapon: Weapon) -> int:
    return _end_of(fighter, weapon, Effort(weapon.damage, _own_strength(fighter, weapon)))
