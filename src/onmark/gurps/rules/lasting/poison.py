"""Poison and other cyclic harm (B103, B437)."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model import forms
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.lasting import Dose
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import luck, scores
from onmark.gurps.rules.injury import susceptibility
from onmark.gurps.rules.lasting import harm

MOST_DOSES = 100  # in one fighter at once


def resists(table: Table, target: Fighter, roll: Damage, damage: Damage, source: Fighter | None = None) -> bool:
    """One who is immune need not roll."""
    forms_taken = forms.of(damage)
    if trait := susceptibility.immune_to(target, forms_taken):
        table.explain("B80", "{who} need not roll: {trait}.", who=target, trait=trait)
        return True
    modifiers = [Modifier("its strength", roll.strength), *susceptibility.resisting(target, forms_taken)]
    needed = scores.needed(table, target, scores.attribute(target, roll.resisted_by), modifiers, reaction=True)
    return luck.check(table, target, "resist", needed, succeeds, source)


def dose(table: Table, target: Fighter, damage: Damage, cycles: int, every: int, resist: Damage | None) -> None:
    """The hit itself was the first cycle. Each dose runs by itself."""
    if cycles < 2 or target.dead or susceptibility.immune_to(target, forms.of(damage)):
        return
    if len(target.doses) >= MOST_DOSES:
        table.warn("{who} has {most} doses already, so this one will not repeat.", who=target, most=MOST_DOSES)
        return
    name = _name_of(damage)
    target.doses.append(Dose(name, damage, cycles - 1, resist, every))
    table.tell("The {name} goes on working in {who}[, for {left:more cycle}].", who=target, name=name, left=cycles - 1)


def _name_of(damage: Damage) -> str:
    """By what it is, since the name of a weapon could give away a hidden attacker."""
    taken = forms.of(damage)
    return next((form for form in ("disease", forms.POISON, "acid", "cold", forms.FIRE) if form in taken), "harm")


def turns_to_next(fighter: Fighter) -> int:
    """0 if he has no dose in him."""
    return min((one.every - one.waited for one in fighter.doses), default=0)


def run(table: Table, fighter: Fighter, turns: int = 1) -> None:
    """For no more than `turns_to_next`. A roll to resist comes before each cycle, and a success ends the dose."""
    for one in fighter.doses:
        one.waited += turns
        if one.waited < one.every or fighter.dead:
            continue
        one.waited, one.left = 0, one.left - 1
        if one.resist and resists(table, fighter, one.resist, one.damage):
            one.left = 0
            table.tell("{who} shakes off the {name}.", who=fighter, name=one.name)
        else:
            harm.roll_and_suffer(table, fighter, one.damage, one.name)
    fighter.doses = [one for one in fighter.doses if one.left and not fighter.dead]
