"""Harm to those at whom an attack was not aimed, and what a bystander's puts on the bill."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from onmark.core.table import Table
from onmark.game.battlefield import bill
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State

_OF_THE_TARGET = ("injury", "knockback", "fatigue", "hit", "major_wound", "stunned")  # among the line's results


def for_bystander(state: State, table: Table, victim: Fighter, attack: Attack | None = None) -> None:
    by, weapon = (attack.attacker, attack.weapon.name) if attack else (None, "")
    victim.billed = bill.for_bystander(state, table, victim, _worst(victim), victim.billed, by, weapon)


def _worst(victim: Fighter) -> bill.Harm:
    if victim.dead:
        return "kills"
    if victim.unconscious or victim.dying:
        return "lays low"
    if victim.worst_wound == "major":
        return "badly wounds"
    return "hurts" if victim.worst_wound else ""


def after_striking(state: State, table: Table, attack: Attack, victim: Fighter, by_accident: bool) -> None:
    if victim.bystander:
        for_bystander(state, table, victim, attack)
    if by_accident:
        bill.note_caught(table, attack.attacker, victim)


@contextmanager
def apart(table: Table) -> Iterator[dict[str, Any]]:
    """What others suffer meanwhile is not among the target's results. Afterwards it is in the dict that is given."""
    kept = {key: table.result.pop(key) for key in _OF_THE_TARGET if key in table.result}
    theirs: dict[str, Any] = {}
    try:
        yield theirs
    finally:
        theirs.update({key: table.result.pop(key) for key in _OF_THE_TARGET if key in table.result})
        table.result.update(kept)
