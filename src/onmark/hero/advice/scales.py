"""Weighing a plan: its line, its figures as `odds` gives them, and its price."""

from contextlib import suppress
from typing import NamedTuple

from onmark.battlefield.hexes import Hex
from onmark.core.copying import copier
from onmark.core.errors import Refused
from onmark.game.odds import Plan
from onmark.game.understood import NotUnderstood
from onmark.hero.advice import plan_text, prices, timing
from onmark.hero.commands import COMMANDS
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.odds.entry import odds
from onmark.hero.odds.exact import Calculator
from onmark.hero.rules.attack import windup
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.powers import taking_effect
from onmark.language.command import Line
from onmark.language.parser import Language
from onmark.language.tokens import split

CHANCE_FOR_GOAL = {"stun": "stunned", "drop": "drop", "knockback": "knocked_down"}
_OF_THE_MAP = ("hit_friend", "hit_bystander")
_WORK = 1_000  # attacks rolled and fighters copied, for each plan that has to be played out
_ON_A_MAP = 3  # what an attack then counts as
_LEAST_PLAYS = 40
_LANGUAGE = Language(COMMANDS, {})


class Candidate(NamedTuple):
    attacks: list[Attack]
    together: bool = False
    stand: Hex = ""  # reached by a half move
    after_a_set: bool = False


class Weighed(NamedTuple):
    plan: Plan
    candidate: Candidate

    @property
    def rank(self) -> tuple[float, float]:
        """The better plan sorts first. It is rounded, so that plans that come to the same are equal."""
        return -round(self.plan.score / self.plan.turns, 9), -round(self.plan.mean / self.plan.turns, 9)


class _Figures(NamedTuple):
    mean: float
    chances: dict[str, float]
    exact: bool


def harm_to(target: Fighter) -> str:
    """What a plan's mean counts."""
    return "body" if target.takes_no_stun else "stun"


class Scales:
    def __init__(self, state: State, line: Line, everyone: list[Fighter], some: list[Attack]) -> None:
        """`some` are attacks against which the target makes the defence that the line names."""
        self._state, self._line, self._everyone, self._copy = state, line, everyone, copier(state)
        self._calculator: Calculator | None = None
        self._pool = harm_to(state.fighters[line["target"]])
        self._counts_deaths = self._pool == "body" or line.get("goal") == "drop"  # BODY is slow to follow
        self.weighed: dict[str, Weighed] = {}
        self.refusal: Refused | None = None
        scratch = self._copy()
        with suppress(NotUnderstood):
            calculator = Calculator(scratch, scratch.fighters[line["target"]], some, line.get("defend"))
            for attack in some:
                calculator.lineup([attack], "in turn")
            self._calculator = calculator

    @property
    def is_quick(self) -> bool:
        """Whether plans need not be played out, so that many can be tried."""
        return self._calculator is not None

    def weigh(self, candidate: Candidate) -> Weighed | None:
        """None if the rules refuse it."""
        state, line, attacks = self._state, self._line, candidate.attacks
        command = plan_text.command(line, attacks, candidate.together, candidate.stand, candidate.after_a_set)
        if command in self.weighed:
            return self.weighed[command]
        try:
            mean, chances, exact = self._figures(candidate, command)
        except Refused as refusal:
            self.refusal = self.refusal or refusal
            return None
        goal = line.get("goal", "harm")
        score = chances[CHANCE_FOR_GOAL[goal]] if goal in CHANCE_FOR_GOAL else mean
        if goal == "drop":  # an automaton is never knocked out, and a killing attack may kill first
            score = max(score, chances.get("dead", 0.0))
        if goal == "hinder":
            score = max(chances.get(name, 0.0) for name in ("stunned", *_effects(attacks)))
        if not state.options.knockback and not chances["knocked_down"]:
            del chances["knocked_down"]
        plan = Plan(
            label=plan_text.label(attacks, candidate.together, self._everyone, candidate.after_a_set),
            command=command,
            lines=plan_text.lines(state, line, attacks, candidate.together, candidate.stand, candidate.after_a_set),
            mean=mean,
            score=score,
            chances=chances,
            exact=exact,
            price=prices.of(state, attacks, state.fighters[line["target"]], moves=bool(candidate.stand)),
            turns=1 + candidate.after_a_set + any(timing.takes_two_phases(state, attack) for attack in attacks),
            stand=candidate.stand,
        )
        self.weighed[command] = Weighed(plan, candidate)
        return self.weighed[command]

    def _figures(self, candidate: Candidate, command: str) -> _Figures:
        attacks = candidate.attacks
        if self._calculator is not None and not any(windup.is_slow(self._state, attack) for attack in attacks):
            with suppress(NotUnderstood):
                lineup = self._calculator.lineup(attacks, "together" if candidate.together else "in turn")
                found = self._calculator.stun(lineup)
                body = self._calculator.body(lineup) if self._counts_deaths else {}
                lost, dead = body if self._pool == "body" else found.stun, self._calculator.dead(body)
                mean = sum(points * chance for points, chance in lost.items())
                return _Figures(mean, found.chances | ({"dead": dead} if dead else {}), exact=True)
        rolled = sum(1 + len(attack.others) for attack in attacks) * (_ON_A_MAP if self._state.map else 1)
        plays = max(_LEAST_PLAYS, _WORK // (rolled + len(self._state.fighters)))
        played = odds(self._copy(), _LANGUAGE.parse(split(command), self._state), plays)
        chances = {name: played.chances.get(name, 0.0) for name in (*CHANCE_FOR_GOAL.values(), *_effects(attacks))}
        others = (*_OF_THE_MAP, *["dead"] * self._counts_deaths)
        chances |= {name: played.chances[name] for name in others if played.chances.get(name)}
        return _Figures(played.mean(self._pool), chances, exact=not played.samples)


def _effects(attacks: list[Attack]) -> list[str]:
    return [taking_effect.result_of(attack.weapon) for attack in attacks if not attack.weapon.harms]
