"""The exact odds of an attack line, as a Markov chain over the state of its target, one attacker at a time.

A reply, or a strike at a second target, cannot change the first target's pools. So each is reduced to its own
distribution, and these are convolved at the end.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from onmark.core.enumeration import TooManyPaths
from onmark.game.odds import Distribution, Odds
from onmark.game.understood import NotUnderstood
from onmark.palladium.model.attack import Orders, Outcome
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.odds import findings
from onmark.palladium.odds.budget import WOUND, Budget
from onmark.palladium.odds.one_attack import Attacks
from onmark.palladium.odds.pool_states import PoolStates, Spread, merge, without_pools
from onmark.palladium.odds.snapshots import Snapshot, pack, progress_of, unpack
from onmark.palladium.odds.totals import FollowUp, FollowUps, Totals
from onmark.palladium.rules.attack import group, simultaneous
from onmark.palladium.rules.injury import wounds

_MOST_ATTACKERS = 50


class _Branch(NamedTuple):
    """One way for a follow-up to go, as far as it has got."""

    attacker: bytes
    target: bytes
    follow_up: FollowUp
    chance: float


class _SideStrike(NamedTuple):
    """One way for a reply or a second strike to end."""

    ended: Snapshot
    outcome: Outcome
    lost: int
    dropped: bool
    chance: float


class _History(NamedTuple):
    """All that the line has done so far, except to the target's pools."""

    target: bytes
    hit: bool = False
    follow_ups: tuple[int, ...] = ()  # by their numbers, sorted, since their order no longer matters


def exact_odds(state: State, orders: Orders, forced: bool) -> Odds:
    """Raises NotUnderstood or TooManyPaths if it cannot answer."""
    if len(orders.attackers) > _MOST_ATTACKERS:
        raise TooManyPaths
    chain = _Chain(state, orders, forced)
    for place in range(len(orders.attackers)):
        chain.attack(place)
    return chain.odds()


class _Chain:
    def __init__(self, state: State, orders: Orders, forced: bool) -> None:
        self._state, self._orders, self._budget = state, orders, Budget()
        self._states = PoolStates()
        self._attacks = Attacks(state, forced, self._states, self._budget)
        self._target, *self._other_targets = state.named(orders.targets)
        self._histories = {_History(without_pools(self._target)): {self._states.number(self._target): 1.0}}
        self._numbers: dict[frozenset[tuple[FollowUp, float]], int] = {}
        self._followed: dict[tuple[Snapshot, tuple[Snapshot, ...]], dict[_History, float]] = {}

    def attack(self, place: int) -> None:
        attacker = pack(self._state.fighters[self._orders.attackers[place]])
        orders = group.orders_at(self._orders, place)
        found: dict[_History, Spread] = {}
        for history, spread in self._histories.items():
            if group.is_over(unpack(history.target), self._target.out):
                merge(found, history, spread)
                continue
            targets = [history.target, *map(pack, self._other_targets)]
            for begun, unhurt in self._attacks.begin(attacker, targets, orders, spread).items():
                for ended, left in self._attacks.resolve(begun.first, unhurt).items():
                    for turn, chance in self._follow(ended, begun.others).items():
                        follow_ups = tuple(sorted(history.follow_ups + turn.follow_ups))
                        self._budget.spend(len(left))
                        merge(found, _History(turn.target, history.hit or turn.hit, follow_ups), left, chance)
        self._histories = found

    def _follow(self, ended: Snapshot, others: tuple[Snapshot, ...]) -> dict[_History, float]:
        """The history of one attacker's turn, for each way that it can go on from the end of the first strike."""
        if (ended, others) not in self._followed:
            exchange = ended.exchange()
            branches = list(self._replies(ended))
            for other in others:
                branches = [further for branch in branches for further in self._second_strikes(branch, other)]
            by_target: dict[bytes, dict[FollowUp, float]] = defaultdict(lambda: defaultdict(float))
            for branch in branches:
                by_target[_forgetting(branch.target, exchange.attacker.name)][branch.follow_up] += branch.chance
            self._followed[ended, others] = {
                _History(target, exchange.outcome == "hit", self._numbered(follow_ups)): sum(follow_ups.values())
                for target, follow_ups in by_target.items()
            }
        return self._followed[ended, others]

    def _numbered(self, follow_ups: dict[FollowUp, float]) -> tuple[int, ...]:
        """Attackers whose follow-ups are alike share a number. One in which nothing can happen needs none."""
        if list(follow_ups) == [FollowUp()]:
            return ()
        whole = sum(follow_ups.values())
        scaled = frozenset((follow_up, chance / whole) for follow_up, chance in follow_ups.items())
        return (self._numbers.setdefault(scaled, len(self._numbers)),)

    def _replies(self, ended: Snapshot) -> Iterator[_Branch]:
        exchange = ended.exchange()
        reply = simultaneous.reply_to(exchange)
        if reply is None:
            follow_up = FollowUp(reply="cancelled" if exchange.reply_cancelled else None)
            yield _Branch(ended.attacker, ended.target, follow_up, 1.0)
            return
        for strike in self._side_strikes(Snapshot(ended.target, ended.attacker, progress_of(reply), False)):
            follow_up = FollowUp(damage_back=strike.lost, reply=strike.outcome, attacker_drops=strike.dropped)
            yield _Branch(strike.ended.target, strike.ended.attacker, follow_up, strike.chance)

    def _second_strikes(self, branch: _Branch, other: Snapshot) -> Iterator[_Branch]:
        attacker = without_pools(unpack(branch.attacker))
        for strike in self._side_strikes(other._replace(attacker=attacker)):
            if strike.ended.exchange().reply is not None:
                raise NotUnderstood("a reply from a second target")
            follow_up = branch.follow_up._replace(damage=strike.lost, hit=strike.outcome == "hit")
            yield _Branch(strike.ended.attacker, branch.target, follow_up, branch.chance * strike.chance)

    def _side_strikes(self, snapshot: Snapshot) -> Iterator[_SideStrike]:
        """The target in this snapshot still has pools."""
        before = unpack(snapshot.target)
        target, spread = without_pools(before), {self._states.number(before): 1.0}
        for ended, left in self._attacks.resolve(snapshot._replace(target=target), spread).items():
            exchange = ended.exchange()
            dropped = findings.dropped(before, exchange.target)
            for lost, chance in self._points_lost(before, ended.target, left).items():
                yield _SideStrike(ended, exchange.outcome, lost, dropped, chance)

    def _points_lost(self, before: Fighter, after: bytes, spread: Spread) -> Distribution:
        self._budget.spend(WOUND * len(spread))
        found: Distribution = defaultdict(float)
        fighter, whole = unpack(after), wounds.points_left(before)
        for pools, chance in spread.items():
            self._states.put(fighter, pools)
            found[whole - wounds.points_left(fighter)] += chance
        return found

    def odds(self) -> Odds:
        totals, numbered = Totals(self._budget), [FollowUps(dict(one)) for one in self._numbers]
        for history, spread in self._histories.items():
            totals.add(
                lost=self._points_lost(self._target, history.target, spread),
                hit=history.hit,
                fate=findings.fate(self._target, unpack(history.target), self._orders.declaration.move),
                follow_ups=[numbered[number] for number in history.follow_ups],
            )
        return totals.odds()


def _forgetting(target: bytes, attacker: str) -> bytes:
    """Each attacker comes once, so that it goes on mattering how many have been parried, but not which."""
    fighter = unpack(target)
    fighter.parried = tuple("" if name == attacker else name for name in fighter.parried)
    return pack(fighter)
