"""What is kept of many fights. Only whole numbers are summed, so the order in which batches finish cannot matter."""

from typing import TypeVar

from msgspec import Struct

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

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.attacks += other.attacks
        self.dollars += other.dollars
        _add(self.wins, other.wins)
        _add(self.drops, other.drops)
        _add(self.losses, other.losses)
        _add(self.rounds, other.rounds)
        _add(self.bills, other.bills)


def count(counts: dict[K, int], key: K, times: int = 1) -> None:
    counts[key] = counts.get(key, 0) + times


def _add(counts: dict[K, int], more: dict[K, int]) -> None:
    for key, times in more.items():
        count(counts, key, times)


def rounded_up(dollars: int) -> int:
    """To two figures, so that the number of different bills has a bound."""
    step: int = 10 ** max(0, len(str(abs(dollars))) - 2)
    return (dollars + step - 1) // step * step
