"""Added damage: what STR, levels, a maneuver and velocity make of an attack's own dice.

A step is what one damage class buys of a plain attack: a normal die, or a third of a killing die.
"""

from typing import NamedTuple

from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.hero.model.dice import raised, steps_in
from onmark.hero.model.weapon import Weapon


class Addition(NamedTuple):
    source: str
    classes: float
    pays_for_advantages: bool = True

    def steps(self, weapon: Weapon) -> float:
        return self.classes / (weapon.classes_a_step if self.pays_for_advantages else weapon.plain_classes_a_step)


class Additions(NamedTuple):
    """By how they stand to the doubling cap."""

    base: list[Addition]  # part of what may be doubled
    capped: list[Addition]
    beyond: list[Addition]  # added after the cap


def total(table: Table, weapon: Weapon, own: Dice, additions: Additions, cap: bool) -> Dice:
    """With the `cap`, added damage at most doubles the base. Only the sum is rounded."""
    base, capped, beyond = (sum(one.steps(weapon) for one in part) for part in additions)
    most = steps_in(own, weapon.killing) + base
    doubled = cap and capped > most
    dice = raised(own, weapon.killing, base + (most if doubled else capped) + beyond)
    if table.explaining and (dice != own or capped or beyond):
        _explain(table, weapon, own, dice, additions, doubled)
    return dice


def _explain(table: Table, weapon: Weapon, own: Dice, dice: Dice, additions: Additions, doubled: bool) -> None:
    parts = [] if own == Dice(0) else [str(own)]
    parts += [_words(weapon, one) for one in (*additions.base, *additions.capped) if one.classes]
    if doubled:
        parts.append("at most doubled")
    parts += [_words(weapon, one) for one in additions.beyond if one.classes]
    table.explain("Damage classes", "The damage is {dice}: {parts}.", dice=str(dice), parts=", ".join(parts))


def _words(weapon: Weapon, addition: Addition) -> str:
    words = f"{addition.source} {addition.classes:+g} DC"
    if addition.pays_for_advantages and weapon.classes_a_step > weapon.plain_classes_a_step:
        return f"{words} (less for its advantages)"
    return f"{words} (each counts half)" if weapon.plain_classes_a_step > 1 else words
