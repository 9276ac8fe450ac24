"""Every way that a rule can turn out, found by running it again with each answer in turn."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from math import prod
from typing import Any, TypeVar

from onmark.core.state import Fighter
from onmark.core.table import Judge, Table
from onmark.dice.notation import THREE_D6, Dice, Rollable

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
_NO_LIMIT = 10**9
_THREE_D6 = THREE_D6.chances()
Branches = list[tuple[Any, float]]


class TooManyPaths(Exception):
    """Listing every path would take too long."""


class PathTable(Table):
    """Follows one path through the dice. A judge must be a plain function whose answers can be hashed."""

    def __init__(self, forced: bool = False, most: int = _NO_LIMIT) -> None:
        super().__init__()
        self.forced = forced
        self.chance = 1.0
        self._most = most
        self._forks: list[tuple[Branches, int]] = []
        self._depth = 0

    def roll(self, who: Fighter, what: str, dice: Rollable[T], versus: Fighter | None = None) -> T:
        if isinstance(dice, Dice) and dice.count * (dice.sides - 1) > self._most:
            raise TooManyPaths
        value: T = self._follow(lambda: list(dice.chances().items()))
        return value

    def check(
        self,
        who: Fighter,
        what: str,
        target: int,
        judge: Judge[T],
        versus: Fighter | None = None,
        dice: Dice = THREE_D6,
    ) -> T:
        verdict: T = self._follow(lambda: verdicts(target, judge, dice))
        return verdict

    def _follow(self, branches: Callable[[], Branches]) -> Any:
        if self._depth == len(self._forks):
            self._forks.append((branches(), 0))
            if self._most < _NO_LIMIT and prod(len(fork) for fork, _ in self._forks) > 8 * self._most:
                raise TooManyPaths  # this one path's forks already point to far more than will be listed
        fork, taken = self._forks[self._depth]
        self._depth += 1
        value, chance = fork[taken]
        self.chance *= chance
        return value

    def advance(self) -> bool:
        """Move to the next path, if there is one."""
        self.chance, self._depth, self.result = 1.0, 0, {}
        while self._forks:
            fork, taken = self._forks.pop()
            if taken + 1 < len(fork):
                self._forks.append((fork, taken + 1))
                return True
        return False


@lru_cache(maxsize=4096)
def verdicts(target: int, judge: Judge[Any], dice: Dice = THREE_D6) -> Branches:
    """What a check can come to, with the chance of each."""
    found: dict[Any, float] = {}
    for total, chance in (_THREE_D6 if dice is THREE_D6 else dice.chances()).items():
        verdict = judge(total, target)
        found[verdict] = found.get(verdict, 0.0) + chance
    return list(found.items())


def paths(play: Callable[[Table], T], most: int = _NO_LIMIT, forced: bool = False) -> Iterator[tuple[T, float]]:
    """What `play` returns on each path, and that path's chance. `play` must start from the same state each time."""
    table = PathTable(forced, most)
    for _ in range(most):
        outcome = play(table)
        yield outcome, table.chance
        if not table.advance():
            return
    raise TooManyPaths


def outcomes(play: Callable[[Table], H], most: int = _NO_LIMIT, forced: bool = False) -> dict[H, float]:
    """The chance of each thing that `play` can return."""
    found: dict[H, float] = {}
    for outcome, chance in paths(play, most, forced):
        found[outcome] = found.get(outcome, 0.0) + chance
    return found
