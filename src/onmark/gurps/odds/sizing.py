"""A rough measure of each way to attack, quick enough to try them all. The best are then worked out exactly."""

from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.enumeration import verdicts
from onmark.core.table import QUIET
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_SUCCESS, SUCCESS, grade, succeeds
from onmark.gurps.odds.hits import REPORTED, Hits, Intractable
from onmark.gurps.odds.toll import SHAKEN
from onmark.gurps.rules.attack import defence, to_hit
from onmark.gurps.rules.coordinated import overwhelm
from onmark.gurps.rules.coordinated.team import Mode, shared_bonus, team_penalty

_NO_DEFENCE = -100
_MOST_TRIED = 6  # up to this many, every subgroup is tried; past it, only the most skilful few


class Way(NamedTuple):
    """One attacker's weapon and aim."""

    strike: Attack
    skill: int
    defence: int
    worth: float  # of one hit, by the goal

    def hits(self, penalty: int = 0) -> float:
        return _chance(self.skill + penalty) if self.skill + penalty >= 3 else 0.0

    def lands(self, penalty: int = 0, overwhelmed: int = 0) -> float:
        if self.skill + penalty < 3:
            return 0.0
        grades = dict(verdicts(self.skill + penalty, grade))
        avoided = 0.0 if self.defence == _NO_DEFENCE else _chance(self.defence + overwhelmed)
        return grades[CRITICAL_SUCCESS] + grades.get(SUCCESS, 0.0) * (1 - avoided)

    def value(self, penalty: int = 0, overwhelmed: int = 0) -> float:
        return self.lands(penalty, overwhelmed) * self.worth


def _chance(target: int) -> float:
    return next(chance for success, chance in verdicts(target, succeeds) if success)


class Sizer:
    def __init__(self, state: State, target: Fighter, goal: str = "harm") -> None:
        self.target, self.goal, self._hits = target, goal, Hits(state, target, False, REPORTED)

    def way(self, strike: Attack) -> Way:
        chosen = defence.assumed(strike)
        score = defence.needed(QUIET, strike, chosen) if chosen else _NO_DEFENCE
        return Way(strike, to_hit.needed(QUIET, strike), score, self._worth(strike))

    def _worth(self, strike: Attack) -> float:
        try:
            hit = self._hits.of(replace(strike), critical=False)
        except Intractable:
            return strike.damage.dice.mean
        tiring = sum(points * chance for (_, _, points), chance in hit.harm.items())
        harm, stuns = hit.mean() + tiring / 2, hit.chance_of(SHAKEN)
        worth = {"stun": stuns, "knockback": hit.mean_push()}.get(self.goal, harm)
        hits = min(strike.shots * strike.weapon.pellets, 1 + 2 / strike.weapon.rcl)
        return hits * (worth + (harm + stuns) / 1000)  # the small part settles ties, and gives an affliction a use

    def together(self, mode: Mode, options: list[list[Way]]) -> tuple[float, list[Way]]:
        """The worth of a team, and the way that each member should choose. Nothing, if one of them cannot hit."""
        penalties = [team_penalty(ways[0].strike.attacker, len(options))[1] for ways in options]
        picks = [
            [max(ways, key=lambda way: way.value(penalty)) for ways, penalty in zip(options, penalties, strict=True)]
        ]
        # A shared power or source may repay a weaker weapon.
        for field in ("power", "source", "focus"):
            for shared in dict.fromkeys(getattr(way.strike.weapon, field) for way in options[0]):
                alike = [[way for way in ways if getattr(way.strike.weapon, field) == shared] for ways in options]
                if shared and all(alike):
                    picks.append(
                        [
                            max(ways, key=lambda way: way.value(less))
                            for ways, less in zip(alike, penalties, strict=True)
                        ]
                    )
        return max(((self._team_worth(mode, ways, penalties), ways) for ways in picks), key=lambda found: found[0])

    def _team_worth(self, mode: Mode, ways: list[Way], penalties: list[int]) -> float:
        bonus = shared_bonus([way.strike.weapon for way in ways])[1]
        chances = [way.hits(penalty + bonus) for way, penalty in zip(ways, penalties, strict=True)]
        if not all(chances):
            return 0.0
        total = 0.0
        for way, penalty, own in zip(ways, penalties, chances, strict=True):
            others = round(sum(chances) - own) if mode == "overwhelm" else 0
            total += way.value(penalty + bonus, overwhelm.penalties(self.target, others + 1)[0])
        return total


def subgroups(options: list[list[Way]]) -> list[tuple[int, ...]]:
    """Places in the list, for each team of two or more that is worth a look."""
    places = sorted(range(len(options)), key=lambda place: -max(way.skill for way in options[place]))
    if len(places) > _MOST_TRIED:
        return [tuple(sorted(places[:size])) for size in range(2, min(len(places), 10) + 1)]
    return [team for size in range(2, len(places) + 1) for team in combinations(range(len(places)), size)]
