"""How HERO rounds, and how it judges 3d6."""

from typing import NamedTuple

UNSKILLED = 8


def nearest(points: int, per: int) -> int:
    """`points / per`, with a half going up: the character's way for anything that he wants more of."""
    return (2 * points + per) // (2 * per)


def end_for(points: int, per: int = 10) -> int:
    """END for so many points: a half goes down, but anything costs at least 1."""
    return max(1, (2 * points + per - 1) // (2 * per)) if points > 0 else 0


def halved(value: int) -> int:
    """Half a combat value or a defence, rounded up. Halving never improves one that is below zero."""
    return (value + 1) // 2 if value > 0 else value


def roll_for(characteristic: int) -> int:
    return 9 + nearest(characteristic, 5)


def succeeds(total: int, target: int) -> bool:
    """A 3 always succeeds, and an 18 always fails."""
    return total == 3 or (total <= target and total != 18)


class Outcome(NamedTuple):
    success: bool
    margin: int

    @property
    def half(self) -> int:
        """Half the success, which is nothing on a failure."""
        return max(0, self.margin) // 2 if self.success else 0


def by_margin(total: int, target: int) -> Outcome:
    return Outcome(succeeds(total, target), target - total)


def by_halves(total: int, target: int) -> Outcome:
    """For rolls of which only half the success matters, so that odds have fewer cases to follow."""
    outcome = by_margin(total, target)
    return Outcome(outcome.success, 2 * outcome.half)
