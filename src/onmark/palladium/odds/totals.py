"""Adding up the ways in which an attack line can end."""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from math import prod
from typing import NamedTuple

from onmark.dice.convolution import as_array, as_distribution, convolve
from onmark.game.odds import Distribution, Odds
from onmark.palladium.model.attack import Outcome
from onmark.palladium.odds.budget import Budget

_ROUNDING = 1e-12
_TOTALS_PER_UNIT = 10  # of work, in a convolution


class FollowUp(NamedTuple):
    """One result of all that follows an attacker's first strike: the reply, and any strike at a second target."""

    damage: int = 0
    damage_back: int = 0
    hit: bool = False
    reply: Outcome | None = None
    attacker_drops: bool = False


class FollowUps:
    """The marginal distributions of one attacker's follow-up."""

    def __init__(self, chances: dict[FollowUp, float]) -> None:
        def marginal(what: Callable[[FollowUp], object]) -> Distribution:
            found: Distribution = defaultdict(float)
            for follow_up in sorted(chances, key=repr):  # in a fixed order, so that rounding is the same each time
                found[what(follow_up)] += chances[follow_up]
            return dict(found)

        self.damage = marginal(lambda one: one.damage)
        self.damage_back = marginal(lambda one: one.damage_back)
        self.reply = marginal(lambda one: one.reply or "none")
        self.hits = marginal(lambda one: one.hit).get(True, 0.0)
        self.attacker_drops = marginal(lambda one: one.attacker_drops).get(True, 0.0)


class Totals:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._damage: Distribution = defaultdict(float)
        self._damage_back: Distribution = defaultdict(float)
        self._reply: Distribution = defaultdict(float)
        self._chances: dict[str, float] = defaultdict(float)

    def add(self, lost: Distribution, hit: bool, fate: dict[str, bool], follow_ups: list[FollowUps]) -> None:
        """One ending. `lost` is by its first target, and adds up to the ending's chance."""
        weight = sum(lost.values())
        self._add_sum(self._damage, lost, [one.damage for one in follow_ups])
        self._add_sum(self._damage_back, {0: weight}, [one.damage_back for one in follow_ups])
        for outcome, chance in (follow_ups[0].reply if follow_ups else {"none": 1.0}).items():
            self._reply[outcome] += weight * chance
        chances = {
            "hit": 1.0 if hit else _at_least_one([one.hits for one in follow_ups]),
            **fate,
            "reply_lands": _at_least_one([one.reply.get("hit", 0.0) for one in follow_ups]),
            "attacker_drops": _at_least_one([one.attacker_drops for one in follow_ups]),
        }
        for name, chance in chances.items():
            self._chances[name] += weight * chance

    def _add_sum(self, total: Distribution, first: Distribution, others: list[Distribution]) -> None:
        """Add in the sum of these independent amounts. Those that are surely 0 change nothing."""
        if others := [amount for amount in others if list(amount) != [0]]:
            self._budget.spend(len(others) * sum(max(amount) for amount in (first, *others)) // _TOTALS_PER_UNIT)
            weight = sum(first.values())
            arrays = [as_array(first) / weight, *map(as_array, others)]
            first = {points: weight * chance for points, chance in as_distribution(reduce(convolve, arrays)).items()}
        for points, chance in first.items():
            total[points] += chance

    def odds(self) -> Odds:
        """Its `reply` means something only for a single attacker."""
        distributions = {"damage": self._damage, "damage_back": self._damage_back}
        if list(self._reply) != ["none"]:
            distributions["reply"] = self._reply
        return Odds(
            distributions={name: dict(sorted(found.items())) for name, found in distributions.items()},
            chances={name: min(1.0, chance) if chance > _ROUNDING else 0.0 for name, chance in self._chances.items()},
        )


def _at_least_one(chances: list[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)
