"""A rough measure of each way to attack, quick enough to try them all. The best are then worked out exactly."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.enumeration import paths, verdicts
from onmark.core.modifiers import Modifier
from onmark.core.table import QUIET, Table
from onmark.game.understood import NotUnderstood
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.odds import size
from onmark.gurps.odds.conclusions import Conclusions
from onmark.gurps.odds.defender import Defender
from onmark.gurps.odds.one_hit import Hits
from onmark.gurps.rules.attack import defence, to_hit
from onmark.gurps.rules.coordinated import overwhelm
from onmark.gurps.rules.coordinated.team import SHARED_BONUSES, Mode, shared_bonus, team_penalty
from onmark.gurps.rules.injury.consequences import FAILED_ROLL

_MOST_TRIED = 6  # up to this many, every subgroup is tried; past it, only the most skilful few
_LARGEST_TEAM = 10
_FP_WORTH = 0.5  # in HP
_TIE_BREAK = 0.001  # of harm and stunning, whatever the goal: it settles ties, and gives an affliction a use


class Option(NamedTuple):
    """One attacker's choice of weapon and aim."""

    attack: Attack
    skill: int
    defence: int | None  # the number needed for the one that it meets
    worth: float  # of one hit, by the goal


class TeamEstimate(NamedTuple):
    value: float  # 0 if one of them cannot hit
    options: list[Option]


class _Roll(NamedTuple):
    """What an attack roll comes to on average."""

    succeeds: float
    sure_hits: float  # those of a critical hit
    other_hits: float


class Estimator:
    def __init__(self, state: State, target: Fighter, goal: str = "harm") -> None:
        defender = Defender(target)
        self.target, self._goal = target, goal
        self._hits = Hits(Conclusions(state, defender, defender.start), checked=False)
        self._rolls: dict[tuple[str, str, int], _Roll] = {}

    def option(self, attack: Attack) -> Option:
        chosen = defence.assumed(attack)
        needed = defence.needed(QUIET, attack, chosen) if chosen else None
        return Option(attack, to_hit.needed(QUIET, attack), needed, self._worth(attack))

    def _worth(self, attack: Attack) -> float:
        try:
            size.require_exact([attack])
            (hit,) = self._hits.of(replace(attack, hits=1))
        except NotUnderstood:
            return attack.damage.dice.mean
        harm = hit.mean(hit.injury) + _FP_WORTH * hit.mean(hit.fatigue)
        stuns = hit.mean(FAILED_ROLL in events for events in hit.events)
        return {"stun": stuns, "knockback": hit.mean_push}.get(self._goal, harm) + _TIE_BREAK * (harm + stuns)

    def value(self, option: Option, to_hit_by: int = 0, to_defend_by: int = 0) -> float:
        return option.worth * self.hits(option, to_hit_by, to_defend_by)

    def hits(self, option: Option, to_hit_by: int = 0, to_defend_by: int = 0) -> float:
        """How many to expect past the defence, which is taken to stop a whole burst or none of it."""
        roll = self._roll(option, to_hit_by)
        if option.defence is None:
            return roll.sure_hits + roll.other_hits
        return roll.sure_hits + roll.other_hits * dict(verdicts(option.defence + to_defend_by, succeeds))[False]

    def _roll(self, option: Option, modifier: int) -> _Roll:
        attack = option.attack
        key = attack.attacker.name, attack.weapon.name, option.skill + modifier
        if key not in self._rolls:
            modifiers = (*attack.hit_modifiers, Modifier("the team", modifier))
            self._rolls[key] = _mean_roll(replace(attack, hit_modifiers=modifiers))
        return self._rolls[key]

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
        chances = [self._roll(option, modifier).succeeds for option, modifier in zip(options, modifiers, strict=True)]
        if not all(chances):
            return 0.0
        total = 0.0
        for option, modifier, own in zip(options, modifiers, chances, strict=True):
            successes = 1 + round(sum(chances) - own)
            overwhelmed = overwhelm.penalties(self.target, successes).defending if mode == "overwhelm" else 0
            total += self.value(option, modifier, overwhelmed)
        return total


def _mean_roll(attack: Attack) -> _Roll:
    def rolled(table: Table) -> Attack:
        to_hit.roll(table, played := replace(attack))
        return played

    if to_hit.needed(QUIET, attack) < to_hit.LEAST_SKILL:
        return _Roll(0.0, 0.0, 0.0)
    on_target = [(played, chance) for played, chance in paths(rolled) if played.hits and not played.near_miss]
    sure = sum(played.hits * chance for played, chance in on_target if played.critical)
    other = sum(played.hits * chance for played, chance in on_target if not played.critical)
    return _Roll(sum(chance for _, chance in on_target), sure, other)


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
