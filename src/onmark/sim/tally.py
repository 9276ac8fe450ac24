"""What is kept of many fights. Only whole numbers are summed, so the order in which batches finish cannot matter."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct, structs

from onmark.core.state import Fighter
from onmark.core.table import SeededTable
from onmark.dice.notation import Random

K = TypeVar("K")


class Tally(Struct):
    fights: int = 0
    attacks: int = 0
    dollars: int = 0
    wins: dict[str, int] = {}
    drops: dict[str, int] = {}
    losses: dict[str, int] = {}  # by side: the fights in which one or more of it dropped
    rounds: dict[int, int] = {}
    bills: dict[int, int] = {}  # by `rounded_up`
    flights: dict[str, int] = {}  # by side
    stalemates: dict[str, int] = {}  # by cause
    dealt: dict[str, int] = {}
    taken: dict[str, int] = {}

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.attacks += other.attacks
        self.dollars += other.dollars
        for ours, theirs in zip(structs.astuple(self), structs.astuple(other), strict=True):
            if isinstance(ours, dict):
                _add(ours, theirs)


Play = Callable[[int, int], list[Tally]]  # so many fights of each scenario, after so many that have been played


class Scorer(SeededTable):
    """The table of one simulated fight. It counts harm into a tally."""

    def __init__(self, random: Random, tally: Tally) -> None:
        super().__init__(random)
        self._dealt, self._taken = tally.dealt, tally.taken

    def harmed(self, victim: Fighter, points: int, by: Fighter | None = None) -> None:
        count(self._taken, victim.name, points)
        if by is not None:
            count(self._dealt, by.name, points)

    def taken_by(self, names: list[str]) -> int:
        """In all the fights of the tally, so only a difference says anything of this one."""
        return sum([self._taken.get(name, 0) for name in names])


def count(counts: dict[K, int], key: K, times: int = 1) -> None:
    counts[key] = counts.get(key, 0) + times


def _add(counts: dict[K, int], more: dict[K, int]) -> None:
    for key, times in more.items():
        count(counts, key, times)


def rounded_up(dollars: int) -> int:
    """To two figures, so that the number of different bills has a bound."""
    step: int = 10 ** max(0, len(str(abs(dollars))) - 2)
    return (dollars + step - 1) // step * step
