"""OCV and DCV, and the number needed to hit. Everything is added first, and halved last, once."""

from math import ceil

from onmark.core.table import Table
from onmark.hero.model.characteristics import Score
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.locations import AIMS
from onmark.hero.model.rolls import halved
from onmark.hero.model.state import State
from onmark.hero.rules import levels, presence, scores
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.attack.damage_classes import too_weak_by
from onmark.hero.rules.levels import AttackKind
from onmark.hero.rules.on_map import sight
from onmark.hero.rules.on_map.things import Thing
from onmark.hero.rules.powers import senses

BASE_ROLL = 11
_DCV_OF_A_SPOT = 3
RANGE_WITHOUT_PENALTY = 4  # hexes


def needed_to_hit(state: State, table: Table, attack: Attack, target: Fighter, coordinating: int = 1) -> int:
    """11 + OCV - DCV. `coordinating` is how many strike together."""
    needed = table.score("base", BASE_ROLL) + ocv(state, table, attack, target)
    if attack.weapon.at_a_spot or type(target) is Thing:
        return needed - dcv_of_a_spot(state, table, attack, target)
    declared, kind = attack.declared, attack.kind
    needed -= dcv(state, table, target, kind, declared.surprised or declared.unaware, coordinating, attack)
    if kind != "mental" and (size := target.score("easier_to_hit")):
        needed += table.mod("target's size", size)
    if target.combined is not None and attack.attacker.name in target.combined.partners:
        needed += table.mod(f"{target.name}'s teamwork", target.combined.bonus)
    return needed


def dcv_of_a_spot(state: State, table: Table, attack: Attack, target: Fighter) -> int:
    """An object has it too."""
    is_adjacent = attack.declared.adjacent or sight.of(state, attack, target).adjacent
    return 0 if is_adjacent else -table.mod("DCV of a spot", -_DCV_OF_A_SPOT)


def ocv(state: State, table: Table, attack: Attack, target: Fighter) -> int:
    """Each term joins the sum behind the table's next check."""
    attacker, declared, weapon = attack.attacker, attack.declared, attack.weapon
    mental = weapon.vs == "mental"
    total = _score(table, attacker, "omcv" if mental else "ocv")
    if attack.maneuver_ocv:
        total += table.mod(attack.maneuver.title, attack.maneuver_ocv)
    if weapon.ocv:
        total += table.mod("weapon", weapon.ocv)
    if weapon.str_min:
        total += table.mod("below the STR minimum", -too_weak_by(attacker, weapon))
    if attack.levels_ocv:
        total += table.mod("combat levels", attack.levels_ocv)
    if declared.mod:
        total += table.mod("modifier", declared.mod)
    if attacker.combined is not None:
        total += table.mod("teamwork", attacker.combined.bonus)
    if declared.at or declared.multiple or declared.spread or attack.shots > 1:
        total += _for_options(state, table, attack)
    if attacker.noncombat and not mental:
        total += table.mod("no OCV at noncombat speed", -max(0, attacker.score("ocv")))
    unseen = senses.cannot_see(state, attacker, None if weapon.at_a_spot else target, declared.darkness)
    if unseen and attack.kind != "hth" and attacker.sensed != target.name:
        total, unseen = total + table.mod(f"no OCV at range, {unseen}", -max(0, total - declared.mod)), ""
    if mental:
        return _halved(table, total, f"half OCV, {unseen}") if unseen else total
    if attack.ranged or state.map is not None or declared.cover or declared.covered:
        total += _for_range_and_cover(state, table, attack, target)
    if attacker.grabbed_by == target.name:
        total += table.mod("grabbed", -3)
    elif attacker.grabbed_by or (attacker.grabbing not in ("", target.name) and _is_grabbing_a_foe(state, attacker)):
        return _halved(table, total, "half OCV in a grab")
    cause = "entangled" if attacker.entangle else unseen
    return _halved(table, total, f"half OCV, {cause}") if cause else total


def _score(table: Table, fighter: Fighter, score: Score, sign: int = 1, whose: str = "") -> int:
    """For `why`, its base and each of its modifiers are terms apart."""
    if table.explaining:
        for place, (source, amount) in enumerate(scores.terms(fighter, score)):
            table.mod(whose * (place > 0) + source, sign * amount)
    return fighter.score(score)


def _halved(table: Table, total: int, why: str, sign: int = 1) -> int:
    table.mod(why, sign * (halved(total) - total))
    return halved(total)


def _for_options(state: State, table: Table, attack: Attack) -> int:
    """Aiming at a location, a Multiple Attack, spreading for accuracy, and sweeping an Autofire."""
    declared, total = attack.declared, 0
    if declared.at and attack.has_a_location:
        total += table.mod(f"at {declared.at.replace('_', ' ')}", AIMS[declared.at].ocv)
    if declared.multiple > 1:
        total += table.mod(f"{declared.multiple} attacks", -2 * (declared.multiple - 1))
    if declared.spread and attack.targets == 1:
        total += table.mod("spreading", declared.spread)
    if attack.shots > 1 and attack.targets > 1 and not attack.weapon.at_a_spot:
        hexes = attack.targets if declared.swept is None else ceil(declared.swept / state.hex)
        total += table.mod("hexes swept", -hexes)
    return total


def _for_range_and_cover(state: State, table: Table, attack: Attack, target: Fighter) -> int:
    seen, total = sight.of(state, attack, target), 0
    if seen.hidden:
        total += table.mod(f"cover, {seen.hidden}% hidden", -seen.penalty)
    if attack.ranged and seen.range is not None:
        penalty = range_penalty(state, seen.range)
        total += table.mod("range", -penalty)
        if attack.declared.brace:
            total += table.mod("Brace", min(2, penalty))
    if attack.ranged and attack.attacker.set_on == target.name:
        total += table.mod("Set", 1)
    return total


def range_penalty(state: State, distance: float) -> int:
    """2 for each doubling."""
    penalty, band = 0, RANGE_WITHOUT_PENALTY * state.hex
    while distance > band:
        penalty += 2
        band *= 2
    return penalty


def _is_grabbing_a_foe(state: State, fighter: Fighter) -> bool:
    """Carrying a friend does not count, nor does Telekinesis."""
    return (
        bool(fighter.grabbing)
        and not fighter.holds_with
        and state.fighters[fighter.grabbing].grabbed_by == fighter.name
    )


def dcv(
    state: State,
    table: Table,
    target: Fighter,
    kind: AttackKind,
    surprised: bool = False,
    coordinating: int = 1,
    attack: Attack | None = None,
) -> int:
    """Each term comes off the sum behind the table's next check, named as the attacker's roll shows it."""
    if target.knocked_out:
        table.explain("Knocked out", "{who} is at DCV 0, and takes double STUN.", who=target)
        return 0
    mental, awe = kind == "mental", presence.level_on(target) if target.effects else None
    if not mental and (target.entangle is not None or target.concentrating == "zero" or awe == 30):
        cause = "entangled" if target.entangle else "concentrating" if target.concentrating == "zero" else "cowed"
        table.explain("DCV", "{who} is at DCV 0: {cause}.", who=target, cause=cause)
        return 0
    foe, darkness = (attack.attacker, attack.declared.darkness) if attack else (None, False)
    unseen = "" if mental else senses.cannot_see(state, target, foe, darkness)
    total = _score(table, target, "dmcv" if mental else "dcv", -1, "target's ")
    if target.stance_dcv and not mental:
        total -= table.mod(f"target's {target.stance}", -target.stance_dcv)
    if target.combat_levels and (in_dcv := levels.for_defence(target, kind)):
        total -= table.mod("target's combat levels", -in_dcv)
    if unseen and foe is not None and target.sensed == foe.name:
        total, unseen = total - table.mod("target's only sensing the foe", 1 if kind == "hth" else 0), ""
    if cause := _why_halved(state, target, mental, surprised, awe) or unseen:
        return _halved(table, total, f"half DCV, {cause}", -1)
    if coordinating > 1 and not mental and _gives_multiple_attacker_bonus(state, table, target):
        total -= table.mod(f"{coordinating} attackers", min(coordinating - 1, total - halved(total)))
    return total


def _why_halved(state: State, target: Fighter, mental: bool, surprised: bool, awe: int | None) -> str:
    if target.stunned:
        return "Stunned"
    if mental:
        return ""
    if target.prone:
        return "prone"
    if target.concentrating:
        return "concentrating"
    if target.noncombat:
        return "at noncombat speed"
    if awe == 20:
        return "awed"
    if target.stance_halves_dcv:
        return target.stance or "Brace"  # being interrupted ends a maneuver that gave DCV, but not the Brace with it
    if target.grabbed_by or (target.grabbing and _is_grabbing_a_foe(state, target)):
        return "in a grab"
    return "surprised" if surprised else ""


def _gives_multiple_attacker_bonus(state: State, table: Table, target: Fighter) -> bool:
    """It is -1 DCV for each attacker after the first, down to half."""
    if not state.options.multiple_attacker_bonus:
        return False
    if target.score("defense_maneuver") >= 2:
        table.explain("Defense Maneuver", "{who} gives no multiple attacker bonus.", who=target)
        return False
    return True
