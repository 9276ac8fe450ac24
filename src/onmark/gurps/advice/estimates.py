"""A rough measure of each attack and each team, quick enough to try them all. The best are then worked out exactly."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from onmark.core.table import QUIET
from onmark.gurps.advice.blows import guard_against
from onmark.gurps.advice.chances import Burst, landing
from onmark.gurps.advice.harm import Harm, Victim, mean
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.attack import to_hit
from onmark.gurps.rules.coordinated import overwhelm
from onmark.gurps.rules.coordinated.team import SHARED_BONUSES, Mode, shared_bonus, team_penalty

_MOST_TRIED = 5  # up to this many, every subgroup is tried; past it, only the most skilful few
_LARGEST_TEAM = 10
_LOST_TO_ROUNDING = 0.5  # yards, from each hit
_TIE_BREAK = 0.001  # of harm and stunning, whatever the goal: it settles ties, and gives an affliction a use


class Option(NamedTuple):
    """One attacker's choice of weapon and aim."""

    attack: Attack
    skill: int
    defence: int | None  # the number needed for the one that it meets
    worth: float  # of one hit, by the goal
    burst: Burst


class TeamEstimate(NamedTuple):
    value: float  # 0 if one of them cannot hit
    options: list[Option]


class Estimator:
    def __init__(self, target: Fighter, goal: str = "harm") -> None:
        self.target, self.victim, self._goal = target, Victim(target), goal

    def worth(self, harm: Harm) -> float:
        wanted = {"stun": harm.stuns, "knockback": harm.yards}.get(self._goal, harm.injury)
        if self._goal == "drop":  # the first death roll comes at -1 x HP
            wanted = max(harm.fells, 0.5 * min(1.0, harm.injury / max(1, self.target.hp + self.target.max_hp)) ** 2)
        return wanted + _TIE_BREAK * (harm.injury + harm.stuns)

    def option(self, attack: Attack, worth: float | None = None) -> Option:
        worth = mean(self.victim.harms(attack), self.worth) if worth is None else worth
        return Option(attack, to_hit.needed(QUIET, attack), guard_against(attack).first, worth, Burst.of(attack))

    def value(self, option: Option, to_hit_by: int = 0, to_defend_by: int = 0) -> float:
        return option.worth * self.hits(option, to_hit_by, to_defend_by)

    def hits(self, option: Option, to_hit_by: int = 0, to_defend_by: int = 0) -> float:
        """How many to expect past the defence."""
        needed = None if option.defence is None else option.defence + to_defend_by
        return landing(option.skill + to_hit_by, needed, option.burst).hits

    def together(self, mode: Mode, choices: list[list[Option]]) -> TeamEstimate:
        """From each member's options, the best for the team."""
        penalties = [team_penalty(options[0].attack.attacker, len(choices)).amount for options in choices]
        picks = (
            [self._best(options, penalty) for options, penalty in zip(some, penalties, strict=True)]
            for some in (choices, *_with_something_shared(choices))
        )
        estimates = (TeamEstimate(self._team_value(mode, pick, penalties), pick) for pick in picks)
        return max(estimates, key=lambda estimate: estimate.value)

    def _best(self, options: list[Option], penalty: int) -> Option:
        return options[0] if len(options) == 1 else max(options, key=lambda option: self.value(option, penalty))

    def _team_value(self, mode: Mode, options: list[Option], penalties: list[int]) -> float:
        bonus = shared_bonus([option.attack.weapon for option in options]).amount
        modifiers = [penalty + bonus for penalty in penalties]
        chances = [
            landing(one.skill + by, None, one.burst).succeeds for one, by in zip(options, modifiers, strict=True)
        ]
        if not all(chances):
            return 0.0
        total = hits = 0.0
        for option, modifier, own in zip(options, modifiers, chances, strict=True):
            successes = 1 + round(sum(chances) - own)
            overwhelmed = overwhelm.penalties(self.target, successes).defending if mode == "overwhelm" else 0
            landed = self.hits(option, modifier, overwhelmed)
            total, hits = total + option.worth * landed, hits + landed
        if mode == "wound" and self._goal == "knockback":  # one blow is rounded down only once
            total += _LOST_TO_ROUNDING * max(0.0, hits - 1)
        return total


def _with_something_shared(choices: list[list[Option]]) -> Iterator[list[list[Option]]]:
    """The bonus for one power, source or focus may repay a weaker weapon."""
    for field in SHARED_BONUSES:
        for shared in filter(None, dict.fromkeys(getattr(option.attack.weapon, field) for option in choices[0])):
            alike = [[one for one in options if getattr(one.attack.weapon, field) == shared] for options in choices]
            if all(alike):
                yield alike


def subgroups(choices: list[list[Option]]) -> list[tuple[int, ...]]:
    """Places in the list, for each team of two or more that is worth a look."""
    count = len(choices)
    if count <= _MOST_TRIED:
        return [team for size in range(2, count + 1) for team in combinations(range(count), size)]
    by_skill = sorted(range(count), key=lambda place: -max(option.skill for option in choices[place]))
    return [tuple(sorted(by_skill[:size])) for size in range(2, min(count, _LARGEST_TEAM) + 1)]
