"""Whether coordinating pays: it may Stun a foe whom no one hit could, and it lowers his DCV."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from onmark.core.enumeration import outcomes
from onmark.hero.advice.players.matchups import Kind, progress
from onmark.hero.advice.players.options import Option
from onmark.hero.advice.players.veteran import A_STUN, PARTS, Veteran
from onmark.hero.rules.attack import coordinated

_JUDGED = 5  # a larger group is judged by its first five


class Teamwork(NamedTuple):
    gain: float  # as a multiple of what they would do apart
    options: list[Option]  # of each


def _can_join(option: Option) -> bool:
    """A line can aim at a location only for all its attackers."""
    return option.attack.weapon.harms and not (option.attack.others or option.declared.at)


class Teams:
    def __init__(self, veteran: Veteran) -> None:
        self._veteran, self._matchups = veteran, veteran.matchups
        self.against = lru_cache(5_000)(self._against)

    def _against(self, team: tuple[Kind, ...], foe: Kind) -> Teamwork:
        rankings = [self._veteran.ranked(me, foe, 0, PARTS, 0, PARTS, ((foe,), 1)) for me in team]
        quick = [[option for _, option, _ in ranking if not option.slow] for ranking in rankings]
        options = [next((one for one in own if _can_join(one)), None) for own in quick]
        chosen = [option for option in options if option is not None]
        if len(chosen) < len(team):
            return Teamwork(0, [])
        together = self._together(chosen[:_JUDGED], foe)
        return Teamwork(together / max(1e-9, self._apart([own[0] for own in quick[:_JUDGED]], foe)), chosen)

    def _value(self, share: float, stuns: float, foe: Kind) -> float:
        share = min(1.0, share)
        return share * self._matchups.worth(foe) + stuns * (1 - share) * A_STUN * self._matchups.phase(foe)

    def _apart(self, options: list[Option], foe: Kind) -> float:
        """Once a hit has Stunned or floored him, the rest find him at half DCV."""
        share, hinders, unstunned, steady = 0.0, 0.0, 1.0, 1.0
        for option in options:
            estimate = option.estimate
            share += steady * progress(estimate, foe) + (1 - steady) * progress(estimate, foe, bonus=foe.dcv // 2)
            hinders += estimate.lands() * option.hinders
            unstunned *= 1 - estimate.any_of(estimate.stuns)
            steady *= 1 - estimate.any_of(1 - (1 - estimate.stuns) * (1 - estimate.floors))
        return self._value(share, 1 - unstunned, foe) + hinders

    def _together(self, options: list[Option], foe: Kind) -> float:
        state, estimator = self._matchups.state, self._matchups.estimator(foe)
        joining = [
            outcomes(lambda table, me=one.attack.attacker: coordinated.joins(state, table, me)).get(True, 0.0)  # type: ignore[misc]
            for one in options
        ]
        share, alone, sums = 0.0, 1.0, {0: 1.0}  # the sums of STUN that are not yet enough to Stun
        for option, joins in zip(options, joining, strict=True):
            estimate = estimator.of(option.attack, coordinating=round(1 + sum(joining) - joins))
            share += joins * progress(estimate, foe) + (1 - joins) * progress(option.estimate, foe)
            alone *= 1 - (1 - joins) * option.estimate.any_of(option.estimate.stuns)
            lands, before, sums = joins * estimate.lands(), sums, defaultdict(float)
            light = [(stun, lands * chance) for stun, chance in estimate.harm.stun.items() if stun <= estimator.con]
            for total, reached in before.items():
                for stun, chance in ((0, 1 - lands), *light):
                    if total + stun <= estimator.con:
                        sums[total + stun] += reached * chance
        return self._value(share, 1 - alone * sum(sums.values()), foe)
