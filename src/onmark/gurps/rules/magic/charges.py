"""A Missile, a Melee spell or a jet in the hand, and its part in an attack (B240-241)."""

import re

from msgspec.structs import replace

from onmark.core.table import Table
from onmark.core.text import counted, fold
from onmark.dice.notation import Dice
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Spell
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.magic import skill, spellbook
from onmark.gurps.rules.magic.spellbook import Cast
from onmark.gurps.rules.supplies import limits
from onmark.language.tokens import quote

_NO_HARM = Damage("cr", no_wounding=True, no_knockback=True, no_blunt_trauma=True)


def in_hand(fighter: Fighter) -> Weapon | None:
    """The attack that delivers the spell which he holds."""
    return next(iter(spellbook.attacks_of(fighter, fighter.charge.spell)), None) if fighter.charge else None


def _spell_of(fighter: Fighter, weapon: Weapon) -> Spell | None:
    return spellbook.find(fighter, weapon.spell) if weapon.spell else None


def _energy_in(fighter: Fighter, spell: Spell) -> int | None:
    """None if it has not been cast."""
    if fighter.charge and fighter.charge.spell == spell.name:
        return fighter.charge.energy
    if spell.kind in ("missile", "melee"):
        return None
    return next((running.energy for running in fighter.running if running.spell == spell.name), None)


def damage(fighter: Fighter, weapon: Weapon) -> Damage | None:
    """What a spell's attack does with the energy that is in it. None for any other weapon, or for unread dice."""
    if (spell := _spell_of(fighter, weapon)) is None:
        return None
    if weapon.damage is None:
        return None if re.search(r"\dd", fold(weapon.text)) else _NO_HARM
    return spellbook.damage_for(spell, weapon.damage, _energy_in(fighter, spell) or 0)


def is_jet(attack: Attack) -> bool:
    spell = _spell_of(attack.attacker, attack.weapon)
    return spell is not None and spell.kind == "jet"


def declare(state: State, table: Table, attack: Attack) -> None:
    """A jet reaches a yard for each point of energy."""
    check_cast(state, table, attack.attacker, attack.weapon)
    spell = _spell_of(attack.attacker, attack.weapon)
    if spell is None or spell.kind != "jet" or attack.weapon.ranged:
        return
    energy = _energy_in(attack.attacker, spell)
    if energy is not None and attack.situation.range > max(1, energy):
        table.forbid(f"with {energy} energy, {spell.name} reaches only {counted(max(1, energy), 'yard')}")


def check_cast(state: State, table: Table, attacker: Fighter, weapon: Weapon) -> None:
    """A spell must have been cast before it is attacked with."""
    charge = attacker.charge
    if charge and charge.fleeting and state.round and weapon.spell != charge.spell and attacker.attacks_left:
        table.forbid(f"{attacker.name} has spent this turn on {charge.spell}, and can attack only with that")
    if (spell := _spell_of(attacker, weapon)) and _energy_in(attacker, spell) is None:
        why = f"{attacker.name} has not cast {spell.name}; the line is: cast {quote(attacker.name)} {quote(spell.name)}"
        limits.exceed(state, table, why, typed="spell" in weapon.typed)


def is_spent(attack: Attack) -> bool:
    """Whether an earlier attack of the same maneuver has used the spell that this one was declared with."""
    spell = _spell_of(attack.attacker, attack.weapon)
    return spell is not None and _energy_in(attack.attacker, spell) is None


def may_be_resisted(attack: Attack) -> bool:
    """Whether it is a Melee spell whose hit is not enough by itself."""
    spell = _spell_of(attack.attacker, attack.weapon)
    return spell is not None and spell.kind == "melee" and skill.takes_a_second_roll(spell, attack.target)


def touch(state: State, table: Table, attack: Attack) -> None:
    """Such a spell has hit. Unless it takes hold, there is only the blow that carried it."""
    from onmark.gurps.rules.magic import subjects  # which needs the rules of injury, as they need this file

    if not subjects.takes_hold(state, table, carried_by(attack)):
        shrug_off(attack)


def carried_by(attack: Attack) -> Cast:
    spell = spellbook.named(attack.attacker, attack.weapon.spell)
    return Cast(attack.attacker, spell, [attack.target], to_resist=attack.resistance_modifiers)


def shrug_off(attack: Attack) -> None:
    spell = spellbook.named(attack.attacker, attack.weapon.spell)
    attack.resisted, attack.damage, attack.damage_bonus = True, _blow_alone(spell, attack.weapon.damage), 0


def _blow_alone(spell: Spell, damage: Damage | None) -> Damage:
    """Crushing damage that does not grow with the energy is that of a fist or a staff."""
    if damage is None or damage.type != "cr" or (spell.per and spell.further is None):
        return _NO_HARM
    own = spell.further or Dice(0)
    return replace(
        damage, dice=replace(damage.dice, count=damage.dice.count - own.count, add=damage.dice.add - own.add)
    )


def let_go(fighter: Fighter, weapon: Weapon) -> None:
    """Whatever spell this attack delivers is gone from his hand."""
    if fighter.charge and fighter.charge.spell == weapon.spell:
        fighter.charge = None


def after_attack(state: State, table: Table, attack: Attack) -> None:
    """It is gone, except that a Melee spell stays in the hand until it hits."""
    attacker, charge = attack.attacker, attack.attacker.charge
    if (spell := _spell_of(attacker, attack.weapon)) is None:
        return
    if attack.hits or spell.kind != "melee":
        let_go(attacker, attack.weapon)
    if not attack.hits or attack.resisted:
        return
    if charge and charge.spell == spell.name and (spell.effect or spell.heals):
        from onmark.gurps.rules.magic import subjects

        cast = Cast(attacker, spell, [attack.target], charge.energy)
        if may_be_resisted(attack) or subjects.takes_hold(state, table, cast):  # the first has been settled by `touch`
            subjects.work_on(state, table, cast, cast.subjects)
    elif attack.weapon.damage is None:
        wording = "What {spell} does ({words}) is yours to play; its keys on the spell command are remembered."
        table.confide(wording, spell=spell.name, words=attack.weapon.text or "no damage")


def after_injury(table: Table, fighter: Fighter) -> None:
    """One who holds a Missile must roll Will, or it strikes him."""
    charge = fighter.charge
    if charge is None or (spell := spellbook.find(fighter, charge.spell)) is None or spell.kind != "missile":
        return
    needed = scores.needed(table, fighter, scores.attribute(fighter, "will"))
    if fighter.out or not table.check(fighter, "will", needed, succeeds):
        from onmark.gurps.rules.magic import subjects

        fighter.charge = None
        subjects.go_off(table, Cast(fighter, spell, energy=charge.energy))
