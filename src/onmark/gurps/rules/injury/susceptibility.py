"""Vulnerability, Resistant and Immunity (B80, B161). `harm` is the forms that an attack takes."""

from onmark.core.modifiers import Modifier
from onmark.gurps.model import forms
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import scores


def immune_to(fighter: Fighter, harm: set[str]) -> str:
    """The trait by which it does nothing to him, if he has one."""
    if forms.INHALED in harm and scores.now(fighter).doesnt_breathe:
        return "Doesn't Breathe"
    return next((f"Immunity ({form})" for form in fighter.immune if form in harm), "")


def vulnerability(fighter: Fighter, harm: set[str]) -> int:
    """Only the worst counts."""
    return max((times for form, times in fighter.vulnerable if form in harm), default=1)


def resisting(fighter: Fighter, harm: set[str]) -> list[Modifier]:
    """What he adds to a roll to resist. Only the best counts."""
    bonuses = [Modifier(f"Resistant ({form})", bonus) for form, bonus in fighter.resistant if form in harm]
    return sorted(bonuses, key=lambda bonus: bonus.amount)[-1:]
