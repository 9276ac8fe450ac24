"""Afflictions, Binding, poisons and resistance rolls (B35-40)."""

from collections.abc import Iterable

from onmark.core import effects
from onmark.core.modifiers import Modifier
from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.gurps.model import forms
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.conditions import BLINDNESS, DEFENCES, HELPLESS, PAIN, SKILLS
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import graded, margin_of
from onmark.gurps.model.weapon import Affliction
from onmark.gurps.rules.character import condition, luck, scores
from onmark.gurps.rules.injury import death, susceptibility
from onmark.gurps.rules.injury.consequences import (
    COLLAPSES,
    FAILED_ROLL,
    FALLS,
    NOTHING,
    STUNNED,
    Consequences,
    interrupt,
)
from onmark.gurps.rules.injury.penetration import Hit
from onmark.gurps.rules.lasting import poison

_TURNS_A_MINUTE = 60
_A_ROLL_OF_WILL = Damage("aff", resisted_by="will")
_CONSEQUENCES = {"stun": STUNNED, "unconscious": COLLAPSES, "sleep": FALLS}
_KNOCKS_OUT = ("unconscious", "sleep")
_PAIN = {"moderate_pain": -2, "severe_pain": -4, "terrible_pain": -6}
_PENALTIES = {"nausea": {SKILLS: -2, DEFENCES: -1}, "blind": BLINDNESS}


def resistance(attack: Attack) -> Damage | None:
    """The roll by which the target may shrug off the whole attack."""
    if attack.weapon.malediction and attack.damage.type != "aff":
        return attack.weapon.resist or _A_ROLL_OF_WILL
    return attack.weapon.resist


def shrugs_off(table: Table, attack: Attack) -> bool:
    roll = resistance(attack)
    return roll is not None and not attack.damage.is_nothing and not _resist(table, attack, roll, attack.damage, dr=0)


def takes_hold(table: Table, attack: Attack, rider: Damage, through: bool) -> bool:
    """Whether a follow-up is delivered. A poison needs its carrier to get `through`; resisting it undoes no carrier."""
    if attack.damage.is_nothing:
        return False
    if rider is not attack.weapon.follow_up:
        return True
    roll = attack.weapon.follow_up_resist
    if not through and (roll or rider.type == "tox"):
        table.explain("B105", "Nothing got through to {who}, so the poison does not either.", who=attack.target)
        return False
    if roll and poison.resists(table, attack.target, roll, rider, attack.attacker):
        table.tell("{target} resists what {who}'s hit carries.", target=attack.target, who=attack.attacker)
        return False
    return True


def linger(table: Table, attack: Attack, hits: Iterable[Hit]) -> None:
    """Each hit of a cyclic attack that got through is a dose of its own."""
    weapon = attack.weapon
    cyclic, roll = (weapon.follow_up, weapon.follow_up_resist) if weapon.follow_up else (attack.damage, weapon.resist)
    for hit in hits:
        if hit.damage is cyclic and hit.through:
            poison.dose(table, attack.target, cyclic, weapon.cycles, weapon.every, roll)


def fails_by(table: Table, attack: Attack, affliction: Damage, dr: int) -> int:
    """By how much the target fails to resist an affliction; 0 if he does resist, or cannot be afflicted."""
    target = attack.target
    stuns_the_body = affliction.resisted_by == "ht" and attack.weapon.inflicts in ("stun", "unconscious")
    if target.out or (stuns_the_body and scores.now(target).supernatural_durability):
        return 0
    return _resist(table, attack, affliction, affliction, dr)


def _resist(table: Table, attack: Attack, roll: Damage, against: Damage, dr: int) -> int:
    """Gives the margin of failure. A follow-up that HT resists is a venom."""
    target, harm = attack.target, forms.of(against)
    if against is attack.weapon.follow_up and roll.resisted_by == "ht":
        harm |= {forms.POISON, forms.METABOLIC}
    if against.type == "aff":
        harm.add(attack.weapon.inflicts)
    if trait := susceptibility.immune_to(target, harm):
        table.explain("B80", "{who} need not roll: {trait}.", who=target, trait=trait)
        return 0
    modifiers = [
        Modifier("its strength", roll.strength),
        Modifier("DR", dr),
        Modifier("long range", 3 if attack.far else 0),
        *attack.resistance_modifiers,
        *susceptibility.resisting(target, harm),
    ]
    if attack.damage.type == "aff" or roll is attack.weapon.follow_up:
        modifiers += [death.hard_to_subdue(target)] if attack.weapon.inflicts in _KNOCKS_OUT else []
    needed = scores.needed(table, target, scores.attribute(target, roll.resisted_by), modifiers, reaction=True)
    margin = luck.check(table, target, "resist", needed, graded, attack.attacker).margin
    if not attack.weapon.malediction:
        return max(0, -margin)
    wording = "A Quick Contest: {ours} against {theirs}, and a tie resists."
    table.explain("B106", wording, ours=attack.margin, theirs=margin)
    return max(0, attack.margin - margin)


def consequences_of(attack: Attack) -> Consequences:
    """What follows at once when the target fails to resist this attack's affliction."""
    return FAILED_ROLL | _CONSEQUENCES.get(attack.weapon.inflicts, NOTHING)


def stun(attack: Attack, affliction: Damage) -> None:
    """He recovers by the roll that he failed, without his DR (B35). Of two such rolls, the harder counts."""
    if attack.weapon.inflicts == "stun":
        target = attack.target
        rolls = filter(None, (target.stunned_by, affliction))
        target.stunned_by = min(rolls, key=lambda roll: scores.of(target, roll.resisted_by) + roll.strength)


def afflict(table: Table, attack: Attack, failed_by: int) -> None:
    """Lay on what lasts: a minute for each point of failure, unless he already has longer to go."""
    if attack.weapon.inflicts == "stun":
        return
    target, kind = attack.target, attack.weapon.inflicts
    if kind == "unconscious":
        table.confide("{who} will be out for {minutes:minute}.", who=target, minutes=failed_by)
        return
    effect = _effect_of(kind, target)
    effect.turns = max(failed_by * _TURNS_A_MINUTE, effects.turns_left(target, effect.name))
    effects.lay_on(target, effect)
    if HELPLESS in effect.imposes:
        interrupt(target)
    table.tell("{who} suffers {effect}[ for {minutes:minute}].", who=target, effect=effect.name, minutes=failed_by)


def _effect_of(kind: Affliction, target: Fighter) -> Effect:
    name = kind.replace("_", " ")
    if kind in _PAIN:
        return Effect(name, {SKILLS: _pain_felt(target, _PAIN[kind])}, imposes=[PAIN])
    if kind in _PENALTIES:
        return Effect(name, dict(_PENALTIES[kind]))
    return Effect(name, imposes=[HELPLESS])


def _pain_felt(target: Fighter, penalty: int) -> int:
    if scores.now(target).high_pain_threshold or scores.now(target).supernatural_durability:
        return penalty // 2
    return 2 * penalty if scores.now(target).low_pain_threshold else penalty


def bind(table: Table, target: Fighter, strength: int) -> None:
    """Each further layer adds 1."""
    target.bound = max(strength, target.bound) + 1 if target.bound else strength
    table.tell("{who} is bound[, at ST {strength}].", who=target, strength=target.bound)


def breaks_free(table: Table, fighter: Fighter) -> bool:
    strength = scores.needed(table, fighter, scores.attribute(fighter, "st"), condition.strength_halved(fighter))
    ours = luck.check(table, fighter, "escape", strength, margin_of)
    binding = scores.needed(table, fighter, scores.Basis("the binding's ST", fighter.bound))
    theirs = table.check(fighter, "binding", binding, margin_of)
    table.explain("B40", "A Quick Contest: {ours} against {theirs}, and a tie holds.", ours=ours, theirs=theirs)
    return ours > theirs
