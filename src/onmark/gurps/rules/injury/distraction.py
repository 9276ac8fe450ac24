"""Keeping an Aim or concentration after being hurt, or after defending (B364, B366)."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.magic import charges


def after_injury(table: Table, fighter: Fighter, injury: int) -> None:
    if not injury:
        return
    if fighter.charge:
        charges.after_injury(table, fighter)
    if fighter.aim and not _will_roll(table, fighter):
        fighter.aim = None
        table.tell("{who}'s aim is spoiled.", who=fighter)
    if fighter.concentrating:
        _keep_concentrating(table, fighter)


def after_defending(table: Table, fighter: Fighter) -> None:
    fighter.aim = None
    if fighter.concentrating:
        _keep_concentrating(table, fighter)


def _keep_concentrating(table: Table, fighter: Fighter) -> None:
    if not stays_focused(table, fighter):
        fighter.concentrating = fighter.signalled = 0
        table.tell("{who}'s concentration is broken.", who=fighter)


def stays_focused(table: Table, fighter: Fighter) -> bool:
    return _will_roll(table, fighter, Modifier("distracted", -3))


def _will_roll(table: Table, fighter: Fighter, *modifiers: Modifier) -> bool:
    needed = scores.needed(table, fighter, scores.attribute(fighter, "will"), modifiers)
    return table.check(fighter, "will", needed, succeeds)
