"""Sums over attacks that are made at one instant: a lone attack, an Overwhelm, a Wound or a launch.

Given how many attack rolls succeed, the attackers are independent but for the defences that they use up. So one pass
over the attackers finds any sum, by multiplying their transforms for each state of the defender.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import accumulate
from operator import mul
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from onmark.dice.convolution import Chances, convolve
from onmark.gurps.model.attack import Attack
from onmark.gurps.odds.defender import Rolled, Snapshot
from onmark.gurps.odds.events import Events, Shares
from onmark.gurps.odds.joint import Joint, Transform, accumulate_in, joint_of
from onmark.gurps.odds.target import Target
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.coordinated import overwhelm
from onmark.gurps.rules.coordinated.overwhelm import Overwhelm
from onmark.gurps.rules.coordinated.pooled_wound import PooledWound

Column = Callable[[Shares], Sequence[int] | Chances]


class Sum(NamedTuple):
    """What is asked for: the distribution of a column added up over every hit, jointly with the `kept` events."""

    column: Column
    kept: Events
    most: int


class Sums(NamedTuple):
    each: list[dict[Snapshot, Joint]]  # as asked for, by the state that the defender ends in
    bill: float  # the mean


class _Result(NamedTuple):
    """One attacker's attack, after the defence."""

    place: int
    rolled: Rolled
    hits: tuple[Shares, ...]


class _Node(NamedTuple):
    """The defender's state and the attack rolls that have succeeded: so far, or as one attacker leaves and adds to."""

    snapshot: Snapshot
    successes: int


_Steps = dict[_Node, dict[_Result, float]]


class Simultaneous:
    """`merge` may give one snapshot for several that need not be told apart."""

    def __init__(self, target: Target, volley: Volley, merge: Callable[[Snapshot], Snapshot]) -> None:
        self._target, self._attacks, self._merge, self._start = target, volley.attacks, merge, target.defender.start
        self._hits = target.pooled_hits if isinstance(volley, PooledWound) else target.separate_hits
        self._rolls = [target.defender.attack_rolls(attack, self._start) for attack in volley.attacks]
        self._results: dict[_Result, None] = {}
        counts = range(len(volley.attacks) + 1) if isinstance(volley, Overwhelm) else [None]
        self._cases = {successes: list(self._attackers(successes)) for successes in counts}
        self.shares = list(dict.fromkeys(hit for result in self._results for hit in result.hits))

    def _attackers(self, successes: int | None) -> Iterator[dict[Snapshot, _Steps]]:
        """Each one's steps, from every state in which he can find the defender."""
        snapshots = {self._start: None}
        for place, attack in enumerate(self._attacks):
            if successes is not None:
                overwhelm.penalise(attack := replace(attack), successes)
            steps = {snapshot: self._steps(place, attack, snapshot, successes) for snapshot in snapshots}
            snapshots = {step.snapshot: None for some in steps.values() for step in some}
            yield steps

    def _steps(self, place: int, attack: Attack, snapshot: Snapshot, successes: int | None) -> _Steps:
        found: _Steps = defaultdict(dict)
        for rolled, chance in self._rolls[place].items():
            counts = successes is not None and rolled.succeeds
            if counts and not successes:
                continue
            for (left, after), further in self._target.defender.defences(attack, rolled, snapshot).items():
                result = _Result(place, left, self._hits.of(left.on(attack)) if left.hits else ())
                results, self._results[result] = found[_Node(self._merge(after), int(counts))], None
                results[result] = results.get(result, 0.0) + chance * further
        return found

    def most(self, column: Column) -> int:
        """The largest sum of a column."""
        largest, by_place = {hit: max(column(hit)) for hit in self.shares}, [0] * len(self._attacks)
        for place, _, hits in self._results:
            by_place[place] = max(by_place[place], sum(largest[hit] for hit in hits))
        return sum(by_place)

    def successes(self) -> Chances:
        chances = [sum(chance for rolled, chance in rolls.items() if rolled.succeeds) for rolls in self._rolls]
        return reduce(convolve, [np.array([1 - chance, chance]) for chance in chances])

    def sums(self, asked: list[Sum]) -> Sums:
        """The transforms lie end to end in one vector, so that one pass serves for all.

        After them comes a place for each attacker's bill, in which every other attacker's factor is 1.
        """
        joints = [{hit: joint_of(kept, hit, column(hit)) for hit in self.shares} for column, kept, _ in asked]
        transforms = [Transform(some.values(), one.most) for one, some in zip(asked, joints, strict=True)]
        *stops, bills_start = accumulate(transform.size for transform in transforms)
        size = bills_start + len(self._attacks)

        @cache
        def of_hit(hit: Shares) -> Chances:
            spectra = (transform.forward(some[hit]) for transform, some in zip(transforms, joints, strict=True))
            return np.concatenate([*spectra, np.ones(len(self._attacks))], axis=None)

        factors = {one: reduce(mul, map(of_hit, one.hits), np.ones(size, complex)) for one in self._results}
        for (place, rolled, _), factor in factors.items():
            factor[bills_start + place] = self._target.bill(rolled.on(self._attacks[place]))
        found, bill = [dict[Snapshot, Joint]() for _ in asked], 0.0
        for snapshot, product in self._expected_product(factors).items():
            *parts, bills = np.split(product, [*stops, bills_start])
            for each, transform, part in zip(found, transforms, parts, strict=True):
                each[snapshot] = transform.back(part)
            bill += float(bills.real.sum())
        return Sums(found, bill)

    def _expected_product(self, factors: dict[_Result, Chances]) -> dict[Snapshot, Chances]:
        """Of all the attackers' factors, by the state that the defender ends in."""
        found: dict[Snapshot, Chances] = {}
        for wanted, attackers in self._cases.items():
            nodes = {_Node(self._start, 0): np.ones(1)}
            for place, steps_from in enumerate(attackers):
                before, nodes, to_come = nodes, {}, len(attackers) - place - 1
                expected = {one: _expected(steps_from[one], factors) for one in {node.snapshot for node in before}}
                for (snapshot, so_far), product in before.items():
                    for (after, more), factor in expected[snapshot].items():
                        if wanted is None or so_far + more <= wanted <= so_far + more + to_come:
                            accumulate_in(nodes, _Node(after, so_far + more), product * factor)
            for node, product in nodes.items():
                accumulate_in(found, node.snapshot, product)
        return found


def _expected(steps: _Steps, factors: dict[_Result, Chances]) -> dict[_Node, Chances]:
    found: dict[_Node, Chances] = {}
    for step, results in steps.items():
        for result, chance in results.items():
            accumulate_in(found, step, factors[result] * chance)
    return found
