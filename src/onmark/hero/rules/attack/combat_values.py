"""OCV and DCV, and the number needed to hit. Everything is added first, and halved last, once."""

from onmark.core.modifiers import Modifier, summed
from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import halved
from onmark.hero.model.state import State
from onmark.hero.rules import levels, scores
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.attack.damage_classes import too_weak_by
from onmark.hero.rules.levels import AttackKind

BASE_ROLL = 11
_DCV_OF_A_SPOT = 3
_RANGE_WITHOUT_PENALTY = 4  # hexes


def needed_to_hit(state: State, table: Table, attack: Attack, target: Fighter, coordinating: int = 1) -> int:
    """11 + OCV - DCV. `coordinating` is how many strike together."""
    modifiers = ocv(state, attack, target)
    if attack.weapon.area:
        modifiers.append(Modifier("DCV of a spot", 0 if _is_adjacent(state, attack) else -_DCV_OF_A_SPOT))
    else:
        defence = dcv(state, table, target, attack.kind, attack.declared.by_surprise, coordinating)
        modifiers += [Modifier(source, -amount) for source, amount in defence]
        if not attack.weapon.mental:
            modifiers.append(Modifier("target's size", target.score("easier_to_hit")))
        if target.combined is not None and attack.attacker.name in target.combined.partners:
            modifiers.append(Modifier(f"{target.name}'s teamwork", target.combined.bonus))
    return summed(table, "base", BASE_ROLL, modifiers)


def _is_adjacent(state: State, attack: Attack) -> bool:
    if attack.declared.adjacent:
        return True
    return not attack.ranged if attack.declared.range is None else attack.declared.range <= state.hex


def ocv(state: State, attack: Attack, target: Fighter) -> list[Modifier]:
    attacker, declared = attack.attacker, attack.declared
    terms = [
        *scores.terms(attacker, "omcv" if attack.weapon.mental else "ocv"),
        Modifier(attack.maneuver.title, attack.maneuver_ocv),
        Modifier("weapon", attack.weapon.ocv),
        Modifier("below the STR minimum", -too_weak_by(attacker, attack.weapon)),
        Modifier("combat levels", attack.levels_ocv),
        Modifier("modifier", declared.mod),
    ]
    if attacker.combined is not None:
        terms.append(Modifier("teamwork", attacker.combined.bonus))
    if attack.weapon.mental:
        return terms
    if attack.ranged and declared.range is not None:
        penalty = range_penalty(state, declared.range)
        terms.append(Modifier("range", -penalty))
        if declared.brace:
            terms.append(Modifier("Brace", min(2, penalty)))
    if attack.ranged and attacker.set_on == target.name:
        terms.append(Modifier("Set", 1))
    if attacker.grabbed_by == target.name:
        terms.append(Modifier("grabbed", -3))
    elif attacker.grabbed_by or (_is_grabbing_a_foe(state, attacker) and attacker.grabbing != target.name):
        terms.append(Modifier("half OCV in a grab", -_lost_by_halving(terms)))
    return terms


def range_penalty(state: State, distance: float) -> int:
    """2 for each doubling."""
    penalty, band = 0, _RANGE_WITHOUT_PENALTY * state.hex
    while distance > band:
        penalty += 2
        band *= 2
    return penalty


def _is_grabbing_a_foe(state: State, fighter: Fighter) -> bool:
    """Carrying a friend does not count."""
    return bool(fighter.grabbing) and state.fighters[fighter.grabbing].grabbed_by == fighter.name


def _lost_by_halving(terms: list[Modifier]) -> int:
    whole = scores.total(terms)
    return whole - halved(whole)


def dcv(
    state: State, table: Table, target: Fighter, kind: AttackKind, surprised: bool = False, coordinating: int = 1
) -> list[Modifier]:
    """The terms are named as the attacker's roll shows them."""
    if target.knocked_out:
        table.explain("Knocked out", "{who} is at DCV 0, and takes double STUN.", who=target)
        return []
    mental = kind == "mental"
    base, *own = scores.terms(target, "dmcv" if mental else "dcv")
    if not mental:
        own.append(Modifier(target.stance, target.stance_dcv))
    own.append(Modifier("combat levels", levels.for_defence(target, kind)))
    terms = [base, *(Modifier(f"target's {source}", amount) for source, amount in own if amount)]
    if cause := _why_halved(state, target, mental, surprised):
        terms.append(Modifier(f"half DCV, {cause}", -_lost_by_halving(terms)))
    elif not mental and _gives_multiple_attacker_bonus(state, table, target, coordinating):
        terms.append(Modifier(f"{coordinating} attackers", -min(coordinating - 1, _lost_by_halving(terms))))
    return terms


def _why_halved(state: State, target: Fighter, mental: bool, surprised: bool) -> str:
    if target.stunned:
        return "Stunned"
    if mental:
        return ""
    if target.prone:
        return "prone"
    if target.stance_halves_dcv:
        return target.stance or "Brace"  # being interrupted ends a maneuver that gave DCV, but not the Brace with it
    if target.grabbed_by or _is_grabbing_a_foe(state, target):
        return "in a grab"
    return "surprised" if surprised else ""


def _gives_multiple_attacker_bonus(state: State, table: Table, target: Fighter, coordinating: int) -> bool:
    """It is -1 DCV for each attacker after the first, down to half."""
    if coordinating < 2 or not state.options.multiple_attacker_bonus:
        return False
    if target.score("defense_maneuver") >= 2:
        table.explain("Defense Maneuver", "{who} gives no multiple attacker bonus.", who=target)
        return False
    return True
