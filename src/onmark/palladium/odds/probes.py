"""Finding out what a rule needs to know about a pool, by running it with a stand-in."""

from collections.abc import Sequence
from math import ceil, floor, inf
from typing import Any

from onmark.game.understood import NotUnderstood
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.odds import pool_states
from onmark.palladium.odds.pool_states import PoolStates, Spread


class Probe:
    """Stands in for a pool while a rule runs, and can only be compared with numbers.

    It keeps the range of points for which every comparison would have come out the same, and so the rule would too.
    Arithmetic on it raises TypeError. One that is made with no points cannot be compared either.
    """

    def __init__(self, points: int | None = None) -> None:
        self._points = points
        self.low, self.high = -inf, inf

    def _compared_with(self, number: float) -> int:
        points = self._points
        if points is None:
            raise NotUnderstood("the pools of both fighters at once")
        if points < number:
            self.high = min(self.high, ceil(number) - 1)
        elif points > number:
            self.low = max(self.low, floor(number) + 1)
        else:
            self.low = self.high = points
        return points

    def __lt__(self, number: float) -> bool:
        return self._compared_with(number) < number

    def __le__(self, number: float) -> bool:
        return self._compared_with(number) <= number

    def __gt__(self, number: float) -> bool:
        return self._compared_with(number) > number

    def __ge__(self, number: float) -> bool:
        return self._compared_with(number) >= number

    def __eq__(self, number: Any) -> bool:
        return bool(self._compared_with(number) == number)

    def __bool__(self) -> bool:
        return self != 0


def removed(fighter: Fighter, probes: Sequence[Probe]) -> bytes:
    """The fighter without the probes, which must still be where they were put."""
    if list(map(id, pool_states.points(fighter))) != list(map(id, probes)):
        raise NotUnderstood("a pool that changes other than by a wound")
    return pool_states.without_pools(fighter)


def within(states: PoolStates, spread: Spread, probes: Sequence[Probe]) -> Spread:
    """The part of a spread that these probes stand for."""
    for place, probe in enumerate(probes):
        low, high = probe.low, probe.high
        if low > -inf or high < inf:
            spread = {state: chance for state, chance in spread.items() if low <= states.points[state][place] <= high}
    return spread
