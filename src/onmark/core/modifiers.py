"""What is added to a score, and where it comes from. Nothing is ever written into the base score."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from onmark.core.state import Fighter
from onmark.core.table import Table


class Modifier(NamedTuple):
    source: str  # as `why` names it
    amount: int


def from_effects(fighter: Fighter, score: str) -> Iterator[Modifier]:
    for effect in fighter.effects:
        if score in effect.changes:
            yield Modifier(effect.name, effect.changes[score])


def summed(table: Table, label: str, base: int, modifiers: Iterable[Modifier]) -> int:
    """Begin the sum behind the next check with a score and its modifiers."""
    total = table.score(label, base)
    for source, amount in modifiers:
        total += table.mod(source, amount)
    return total
