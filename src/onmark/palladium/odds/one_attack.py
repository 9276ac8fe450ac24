"""Every way that one attack can go.

The steps of the attack path are run along every path of their dice, and outcomes that are alike are merged before the
next. No rule is written again here, and whatever a step changes in either fighter is carried to the next.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from onmark.core.enumeration import paths
from onmark.core.table import Table
from onmark.game.understood import NotUnderstood
from onmark.palladium.model.attack import Orders
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.odds import pool_states, probes
from onmark.palladium.odds.budget import PATH, Budget
from onmark.palladium.odds.one_hit import Hits
from onmark.palladium.odds.pool_states import PoolStates, Spread, merge
from onmark.palladium.odds.probes import Probe
from onmark.palladium.odds.snapshots import Snapshot, copier, exchange_of, hiding, pack, progress_of, unpack, viewed_as
from onmark.palladium.rules.attack import damage, path

Rule = Callable[[Table, Fighter, Fighter], Hashable]  # given the attacker and the target

_StateWithoutFighters = hiding(State, ["fighters"])


class Begun(NamedTuple):
    """An attack that has been declared and paid for."""

    first: Snapshot
    others: tuple[Snapshot, ...]  # on any further target, who still has pools; the attacker is filled in later


class _Ending(Struct):
    """Where one path of a rule's dice ends."""

    attacker: Fighter
    target: Fighter
    returned: Hashable
    chance: float = 0.0

    def is_like(self, other: "_Ending") -> bool:
        return astuple(self.target) == astuple(other.target) and astuple(self.attacker) == astuple(other.attacker)


class _After(NamedTuple):
    attacker: bytes
    target: bytes
    returned: Any


class _Run(NamedTuple):
    """What a rule can come to, for all the states of the target's pools that these probes stand for."""

    probes: list[Probe]
    outcomes: dict[_After, float]


class Attacks:
    def __init__(self, state: State, forced: bool, states: PoolStates, budget: Budget) -> None:
        self._state = viewed_as(_StateWithoutFighters, state, fighters={})
        self._packed_state = pack(self._state)
        self._forced, self._states, self._budget = forced, states, budget
        self._runs: dict[Hashable, list[_Run]] = defaultdict(list)
        roll, inflict = path.STEPS.index(damage.roll), path.STEPS.index(damage.inflict)
        self._before_damage, self._after_damage = path.STEPS[:roll], path.STEPS[inflict + 1 :]
        self._hits = Hits(self._state, path.STEPS[roll:inflict], states, budget)

    def begin(self, attacker: bytes, targets: list[bytes], orders: Orders, spread: Spread) -> dict[Begun, Spread]:
        """The spread is the first target's."""

        def begin(table: Table, attacker: Fighter, target: Fighter) -> Hashable:
            first, *others = path.begin(self._state, table, attacker, [target, *map(unpack, targets[1:])], orders)
            return progress_of(first), tuple(Snapshot(b"", pack(one.target), progress_of(one), False) for one in others)

        start = Snapshot(attacker, targets[0], (), attacker_has_pools=True)
        found = {}
        for after, left in self._each_way(begin, start, spread, path.begin).items():
            progress, others = after.returned
            found[Begun(Snapshot(after.attacker, after.target, progress, True), others)] = left
        return found

    def resolve(self, snapshot: Snapshot, spread: Spread) -> dict[Snapshot, Spread]:
        """All the steps of one exchange, without the reply to it."""
        found: dict[Snapshot, Spread] = {}
        for struck, unhurt in self._steps(self._before_damage, snapshot, spread).items():
            for wounded, left in self._hits.after(struck, unhurt).items():
                for ended, final in self._steps(self._after_damage, wounded, left).items():
                    merge(found, ended, final)
        if pack(self._state) != self._packed_state:
            raise NotUnderstood("an attack that changes more than its two fighters")
        return found

    def _steps(self, steps: tuple[path.Step, ...], snapshot: Snapshot, spread: Spread) -> dict[Snapshot, Spread]:
        def run(table: Table, attacker: Fighter, target: Fighter) -> Hashable:
            exchange = exchange_of(attacker, target, snapshot.progress)
            for step in steps:
                step(self._state, table, exchange)
            return progress_of(exchange)

        return {
            Snapshot(*after, snapshot.attacker_has_pools): left
            for after, left in self._each_way(run, snapshot, spread, steps).items()
        }

    def _each_way(self, rule: Rule, start: Snapshot, spread: Spread, key: Hashable) -> dict[_After, Spread]:
        """Run a rule once for each part of the spread that it treats differently. `key` tells rules apart."""
        found: dict[_After, Spread] = {}
        runs = self._runs[key, start]
        known = iter(list(runs))
        while spread:
            run = next(known, None)
            if run is None:
                run = self._run(rule, start, self._states.points[next(iter(spread))])
                runs.append(run)
            if alike := probes.within(self._states, spread, run.probes):
                self._budget.spend(len(alike) * len(run.outcomes))
                for after, chance in run.outcomes.items():
                    merge(found, after, alike, chance)
                spread = {state: spread[state] for state in spread.keys() - alike.keys()}
        return found

    def _run(self, rule: Rule, start: Snapshot, points: list[int]) -> _Run:
        attacker, target = unpack(start.attacker), unpack(start.target)
        of_target = [Probe(one) for one in points]
        of_attacker = [] if start.attacker_has_pools else [Probe() for _ in pool_states.points(attacker)]
        if of_attacker:
            attacker = pool_states.with_points(attacker, of_attacker)
        found: dict[_After, float] = defaultdict(float)
        try:
            for one in self._endings(rule, attacker, pool_states.with_points(target, of_target)):
                packed = probes.removed(one.attacker, of_attacker) if of_attacker else pack(one.attacker)
                found[_After(packed, probes.removed(one.target, of_target), one.returned)] += one.chance
        except TypeError as error:
            # Any other cause of this error will show itself when the general method runs the same rule.
            raise NotUnderstood("arithmetic on a pool, other than by a wound") from error
        return _Run(of_target, found)

    def _endings(self, rule: Rule, attacker: Fighter, target: Fighter) -> list[_Ending]:
        """Every path of the rule's dice, with those that end alike merged."""
        new_attacker, new_target = copier(attacker), copier(target)

        def play(table: Table) -> _Ending:
            one, other = new_attacker(), new_target()
            return _Ending(one, other, rule(table, one, other))

        found: dict[Hashable, list[_Ending]] = defaultdict(list)
        for ending, chance in paths(play, forced=self._forced):
            self._budget.spend(PATH)
            earlier = found[ending.returned]
            same = next(filter(ending.is_like, earlier), None)
            if same is None:
                earlier.append(ending)
            (same or ending).chance += chance
        return [ending for endings in found.values() for ending in endings]
