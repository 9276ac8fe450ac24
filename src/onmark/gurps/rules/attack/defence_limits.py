"""When a defence, or a retreat, is not allowed (B374-377). Each function gives the reason, or "" if there is none."""

from collections.abc import Sequence

from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.maneuvers import DefenceKind
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.options import effort
from onmark.gurps.rules.character import condition, gear, scores
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.magic import charges
from onmark.gurps.rules.supplies import hands, limits

_WITH_A_WEAPON: tuple[DefenceKind, ...] = ("parry", "block")


def defenceless(attack: Attack) -> str:
    target = attack.target
    if target.maneuver == "all-out attack":
        return "after an All-Out Attack"
    if target.bystander:
        return "taking no part in the fight"
    if attack.situation.arc == "back" and not sees_round(target):
        return "attacked from behind"
    if attack.situation.unaware:
        return "unaware"
    if attack.weapon.malediction:
        return "against a Malediction"
    return condition.helpless(target)


def sees_round(fighter: Fighter) -> bool:
    return scores.now(fighter).peripheral_vision or scores.now(fighter).vision_360


def _on_the_wrong_side(attack: Attack, kind: DefenceKind, weapon: Weapon) -> str:
    """A shield is on the left, and a one-handed weapon on the right (B390). Only a map tells left from right."""
    target, sides = attack.target, attack.situation.arcs
    if attack.situation.arc == "back":
        return "there is no block behind" if kind == "block" else ""
    if not sides or sees_round(target):
        return ""
    if kind == "block":
        return "" if "left" in sides else "the shield is on the other side"
    own = "right" if gear.hands(target).weapon_hand else "left"
    return "" if own in sides or weapon.hands > 1 or not weapon.held else f"{weapon.name} is on the other side"


def weapons_for(attack: Attack, kind: DefenceKind) -> list[Weapon]:
    """Those of the target's that have a Parry, or a Block."""
    return [one for one in attack.target.weapons if (one.parry if kind == "parry" else one.block) is not None]


def cannot_use(attack: Attack, kind: DefenceKind, weapon: Weapon) -> str:
    return _cannot_even_in_hand(attack, kind, weapon) or _not_in_hand(attack.target, weapon)


def _not_in_hand(fighter: Fighter, weapon: Weapon) -> str:
    if weapon.stowed or weapon.swung_out:
        return f"{weapon.name} is {'not in hand' if weapon.stowed else 'unready after its attack'}"
    needs_more = weapon.unarmed or weapon.hands > 1 or fighter.grips
    return hands.why_not(fighter, weapon) if needs_more and hands.lacks(fighter, weapon) else ""


def _cannot_even_in_hand(attack: Attack, kind: DefenceKind, weapon: Weapon) -> str:
    target = attack.target
    if weapon.off or weapon.holstered or weapon.mishap:
        return f"{weapon.name} is not ready"
    if weapon.spell:
        return "a spell does not parry"
    if why := _cannot_stop(attack, kind):
        return why
    if attack.situation.arc != "front" and (why := _on_the_wrong_side(attack, kind, weapon)):
        return why
    if kind == "block":
        return "there is one block a turn" if target.blocks and not attack.coordinated else ""
    if why := holds.cannot_wield(target, weapon):
        return why
    if target.maneuver == "move and attack":
        return "there is no parry after a Move and Attack"
    return f"{weapon.name} is unbalanced, and has attacked this turn" if weapon.unbalanced and weapon.struck else ""


def _cannot_stop(attack: Attack, kind: DefenceKind) -> str:
    """Whoever makes the parry or block, and with whatever."""
    weapon = attack.weapon
    if kind in attack.barred:
        return "that is no defence against this attack"
    if kind == "parry" and weapon.spell and charges.is_jet(attack):
        return "a jet cannot be parried"
    if weapon.area or weapon.cone or attack.situation.from_centre:
        return "an area can only be dodged"
    if weapon.ranged and not weapon.thrown and not (kind == "block" and weapon.blockable):
        return f"{weapon.name} is a ranged attack, and neither thrown nor blockable"
    return ""


def _cannot_make(attack: Attack, kind: DefenceKind) -> str:
    """With any weapon that he has."""
    reasons = [cannot_use(attack, kind, weapon) for weapon in weapons_for(attack, kind)]
    if not reasons:
        return f"no weapon has a {kind}= score"
    return reasons[0] if all(reasons) else ""


def cannot_retreat(attack: Attack) -> str:
    if why := _cannot_retreat_from(attack):
        return why
    target, room = attack.target, attack.situation.retreats
    if target.retreated_from:
        if target.retreated_from != attack.attacker.name:
            return f"there is one a turn, and that was from {target.retreated_from}"
    elif room is not None and (not room or attack.declared.retreat_to not in ("", *room)):
        named = attack.declared.retreat_to
        return f"{named} is not a free hex away from {attack.attacker.name}" if room else "there is no free hex"
    if target.stunned:
        return "not while stunned"
    if target.held:
        return "not while grappled"
    if target.bound:
        return "not while bound"
    if target.posture == "sitting" or target.posture == "kneeling":
        return f"not while {target.posture}"
    return "not after a Move and Attack" if target.maneuver == "move and attack" else ""


def _cannot_retreat_from(attack: Attack) -> str:
    if attack.weapon.ranged:
        return "it is only against melee attacks"
    return "a dodge against an area is a dive" if attack.dive else ""


def check_declared(table: Table, attacks: list[Attack], earlier: Sequence[Attack] = ()) -> None:
    """Refuse a named defence that serves against none of these attacks, which are all on one target.

    It is used while it serves, and the best other defence after that. So once he has had a part in one of the line's
    `earlier` attacks, nothing that has happened to him is a reason to refuse.
    """
    named = retreats = drops = False
    for attack in attacks:
        said = attack.declared
        named, retreats, drops = named or said.defend != "", retreats or said.retreat, drops or said.drop
    if named:
        for kind in _WITH_A_WEAPON:
            _check_named(table, kind, [attack for attack in attacks if attack.declared.defend == kind], earlier)
    if retreats:
        _check_retreat(table, attacks, earlier)
    if attacks and attacks[0].declared.feverish and not (earlier and _had_a_part(attacks[0].target, earlier)):
        effort.check_feverish(table, attacks[0])
    if drops:
        _check_drop(table, [attack for attack in attacks if attack.declared.drop and not defenceless(attack)])


def _check_drop(table: Table, attacks: list[Attack]) -> None:
    if attacks and not any(attack.weapon.ranged or attack.dive for attack in attacks):
        table.forbid("dodge and drop is only against ranged attacks")


def _check_named(table: Table, kind: DefenceKind, attacks: list[Attack], earlier: Sequence[Attack]) -> None:
    if not attacks:
        return
    target = attacks[0].target
    cannot = _cannot_stop if _had_a_part(target, earlier) else _cannot_make
    reasons = [cannot(attack, kind) for attack in attacks if not defenceless(attack)]
    if reasons and all(reasons) and _only_a_sheet_forbids(attacks[0], kind):
        overruled = True
        limits.warn(table, f"{target.name} cannot {kind}: {reasons[0]}")
    else:
        overruled = _overruled(table, target, kind, reasons)
    for attack in attacks:
        attack.any_defence = overruled or any(one.any_defence for one in earlier if one.target is target)


def _only_a_sheet_forbids(attack: Attack, kind: DefenceKind) -> bool:
    """Whether all that he lacks is a hand, in a fight that is lenient about that."""
    if attack.strict or any("hands" in weapon.typed for weapon in attack.target.weapons):
        return False
    return not all(_cannot_even_in_hand(attack, kind, weapon) for weapon in weapons_for(attack, kind))


def _check_retreat(table: Table, attacks: list[Attack], earlier: Sequence[Attack]) -> None:
    target, reasons = attacks[0].target, []
    cannot = _cannot_retreat_from if earlier and _had_a_part(target, earlier) else cannot_retreat
    for attack in attacks:
        if attack.declared.retreat and not defenceless(attack):
            reasons.append(cannot(attack))
    if _overruled(table, target, "retreat", reasons) or (earlier and _was_overruled(target, earlier)):
        for attack in attacks:
            attack.any_retreat = attack.declared.retreat


def _was_overruled(target: Fighter, earlier: Sequence[Attack]) -> bool:
    return any(one.any_retreat and one.target is target for one in earlier)


def _had_a_part(fighter: Fighter, attacks: Sequence[Attack]) -> bool:
    return any(fighter.name in (one.attacker.name, one.target.name) for one in attacks)


def _overruled(table: Table, target: Fighter, what: str, reasons: list[str]) -> bool:
    """Refuse if there is a reason against every attack. True if there is, and the referee has forced the line."""
    if not (reasons and all(reasons)):
        return False
    table.forbid(f"{target.name} cannot {what}: {reasons[0]}")
    return True
