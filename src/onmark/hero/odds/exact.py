"""Exact odds for any number of attacks on one target. It raises `NotUnderstood` for what it cannot answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from onmark.core.enumeration import TooManyPaths
from onmark.dice.convolution import Chances, as_distribution, convolve
from onmark.game.understood import NotUnderstood
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.odds import understood
from onmark.hero.odds.arrays import BODY, STUN, add, no_harm, summed
from onmark.hero.odds.chain import HARM_WHEN_OUT, Arrays, Chain, Following
from onmark.hero.odds.copies import encode
from onmark.hero.odds.groupings import Lineup, Run
from onmark.hero.odds.one_attack import OneAttack
from onmark.hero.odds.target import NEVER, Condition, Target
from onmark.hero.rules.attack import defence
from onmark.hero.rules.attack.attack import Attack

Manner = Literal["together", "in turn", "wound up"]

MOST_ATTACKERS = 30
_MOST_GROUPINGS = 1_024
_MOST_CELLS, _MOST_CELLS_A_GROUPING = 40_000_000, 400_000  # past which sampling is quicker
_CELLS_AT_ONCE = 200_000
_NEGLIGIBLE = 1e-15
_NOBODY = Fighter(name="")


class StunOdds(NamedTuple):
    stun: dict[int, float]
    chances: dict[str, float]  # of "stunned", "drop" and "knocked_down"
    conditions: set[Condition]  # those that the target can end in

    @property
    def mean(self) -> float:
        return sum(stun * chance for stun, chance in self.stun.items())


class _Bounds(NamedTuple):
    """The most harm that has more than a negligible chance."""

    stun: int
    body: int


class Calculator:
    """Answers many questions about one target, sharing the work. `state` must be a scratch copy."""

    def __init__(
        self, state: State, target: Fighter, attacks: Sequence[Attack] = (), reaction: defence.Reaction = None
    ) -> None:
        """`attacks` and `reaction` say what defence he makes before the first attack."""
        self.target = Target(state, target)
        self._was_out, self._hex = target.out, state.hex
        self._starts = self.target.conditions_after(
            lambda scene, table, victim: defence.react(scene, table, victim, list(attacks), reaction or "none")
        )
        self._attacks: dict[bytes, OneAttack] = {}
        self._chain = cache(lambda following: Chain(self.target, self._starts, following))

    @contextmanager
    def _understanding(self) -> Iterator[None]:
        try:
            yield
        except TooManyPaths:
            raise NotUnderstood("so many paths") from None
        self.target.require_others_untouched()

    def lineup(self, attacks: Sequence[Attack], manner: Manner, difficulty: int = 0) -> Lineup:
        if sum(attack.shots + len(attack.others) for attack in attacks) > MOST_ATTACKERS:
            raise NotUnderstood("so many attacks")
        if manner == "together" and any(attack.others or attack.shots > 1 for attack in attacks):
            raise NotUnderstood("a coordinated Multiple Attack or Autofire")
        with self._understanding():
            runs = [
                Run.of(attack, len(list(alike)), attack.joins(difficulty) if manner == "together" else 0.0)
                for attack, alike in groupby(map(self._one, attacks))
            ]
        lineup = Lineup(runs, spares_the_fallen=manner == "in turn")
        if lineup.groupings > _MOST_GROUPINGS:
            raise NotUnderstood("so many groupings")
        return lineup

    def _one(self, attack: Attack) -> OneAttack:
        blank = {name: getattr(_NOBODY, name) for name in understood.NO_BEARING_ON_ATTACK}
        key = encode(replace(attack, attacker=replace(attack.attacker, **blank), others=[]))
        understood.require_attack(attack)
        if key not in self._attacks:
            one = OneAttack(self.target, attack)
            for condition in self._starts:
                one.require_agreement_with_play(condition)
            self._attacks[key] = one
        return self._attacks[key]

    def stun(self, lineup: Lineup) -> StunOdds:
        with self._understanding():
            arrays = self._run(lineup, Following(body=self._death_bears_on_later_attacks(lineup)))
        shares = {position: float(array.sum()) for position, array in arrays.items() if position != HARM_WHEN_OUT}
        chances = {
            "stunned": sum(chance for position, chance in shares.items() if position.stunned),
            "drop": sum(chance for position, chance in shares.items() if position.knocked_out),
            "knocked_down": sum(chance for position, chance in shares.items() if position.knocked_down),
        }
        if self._was_out:
            chances["drop"] = 0.0  # knocking out the dead drops nobody
        return StunOdds(
            as_distribution(_harm(arrays).sum(BODY)),
            {name: _tidy(chance) for name, chance in chances.items()},
            {position.condition for position in shares},
        )

    def body(self, lineup: Lineup) -> dict[int, float]:
        """STUN is followed too, as far as it decides when he is Stunned or out, and so how later attacks land."""
        target = self.target
        with self._understanding():
            most = self._bounds(lineup)
            if not most.body:
                return {0: 1.0}
            if lineup.is_one_instant:
                most_stun = 0
            elif target.stun_to_knock_out <= most.stun:
                most_stun = target.stun_to_knock_out
            else:
                most_stun = min(target.stun_to_stun, most.stun)
            arrays = self._run(lineup, Following(body=True, most_stun=most_stun, events=False))
        return as_distribution(_harm(arrays).sum(STUN))

    def dead(self, body: dict[int, float]) -> float:
        return sum((chance for lost, chance in body.items() if lost >= self.target.body_to_kill), 0.0)

    def hit(self, lineup: Lineup) -> float:
        """The chance that any attack lands."""
        with self._understanding():
            all_miss = self._run(lineup, Following(most_stun=0, events=False, hits=False))
        return _tidy(1 - sum(array.sum() for array in all_miss.values()))

    def knockback(self, attack: Attack) -> dict[int, float]:
        found: dict[int, float] = defaultdict(float)
        for condition, start in self._starts.items():
            for hexes, chance in self._one(attack).knockback(condition).items():
                found[hexes * self._hex] += start * chance
        return dict(sorted(found.items()))

    def hits(self, attack: Attack) -> dict[int, float]:
        """Of an Autofire's shots."""
        found: dict[int, float] = defaultdict(float)
        for condition, start in self._starts.items():
            for roll, chance in self._one(attack).rolls(condition, 1).items():
                found[roll.hits] += start * chance
        return dict(sorted(found.items()))

    def _run(self, lineup: Lineup, following: Following) -> Arrays:
        """Following BODY takes large arrays, so the groupings then go through a few at a time."""
        parts = [lineup]
        if following.body:
            most = self._bounds(lineup)
            cells = (min(most.stun, following.most_stun) + 1) * (most.body + 1)
            if cells > _MOST_CELLS_A_GROUPING or cells * lineup.groupings > _MOST_CELLS:
                raise NotUnderstood("so many totals")
            parts = list(lineup.in_parts(_CELLS_AT_ONCE // cells))
        arrays: Arrays = {}
        for part in parts:
            for position, array in self._chain(following).run(part).items():
                add(arrays, position, array[0])
        return arrays

    def _wounds_at_first(self, attack: OneAttack) -> Chances:
        """Of every way that it can land on him as he is at first, added up, which makes more than a certainty."""
        rolls = [roll for condition in self._starts for roll in attack.rolls(condition, 1)]
        ways = dict.fromkeys((roll.condition, roll.landing) for roll in rolls if roll.landing)
        wounds = [array for way in ways for array in attack.wounds(*way).values()]
        return summed([no_harm(0), *wounds])

    def _bounds(self, lineup: Lineup) -> _Bounds:
        each = [self._wounds_at_first(attack) for attack in lineup.each for _ in range(attack.shots)]
        return _Bounds(sum(wounds.shape[STUN] - 1 for wounds in each), _most_body(each))

    def _death_bears_on_later_attacks(self, lineup: Lineup) -> bool:
        """Whether he may die, and so lose his guard, before he is Stunned. Then BODY has to be followed for STUN."""
        target = self.target
        if target.body_to_kill == NEVER or lineup.is_one_instant:
            return False
        if all(target.killed(condition) == condition for condition in self._starts):
            return False
        each = [self._wounds_at_first(attack) for attack in lineup.each for _ in range(attack.shots)]
        return _most_body([wounds[:, : target.stun_to_stun] for wounds in each]) >= target.body_to_kill


def _most_body(each: list[Chances]) -> int:
    """A bound on the BODY from attacks with these wounds, any of which may also miss."""
    totals = reduce(convolve, [summed([no_harm(1), wounds]).sum(STUN) for wounds in each])
    return int(np.count_nonzero(np.cumsum(totals[::-1]) > _NEGLIGIBLE)) - 1


def _harm(arrays: Arrays) -> Chances:
    return summed(array for position, array in arrays.items() if position == HARM_WHEN_OUT or not position.knocked_out)


def _tidy(chance: float) -> float:
    return 0.0 if chance < _NEGLIGIBLE else min(1.0, float(chance))
