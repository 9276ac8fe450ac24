"""Working out the odds of each plan, by the same method as `odds`."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from onmark.core.copying import copier
from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.game.odds import Odds, Plan
from onmark.game.odds_text import percent
from onmark.game.understood import NotUnderstood
from onmark.game.views import dollars
from onmark.gurps.actions.rehearsal import VERBS
from onmark.gurps.advice import duel, wording
from onmark.gurps.advice.candidates import Candidate
from onmark.gurps.model.state import State
from onmark.gurps.odds.entry import odds_of
from onmark.gurps.odds.exact import UNMOVED, Targets
from onmark.gurps.odds.suppositions import come_next
from onmark.gurps.rules.attack import defence_limits
from onmark.gurps.rules.coordinated import instructions
from onmark.gurps.rules.turn import hesitation
from onmark.language.command import Line
from onmark.language.parser import Language
from onmark.language.tokens import quote, split
from onmark.language.writing import written

_LANGUAGE = Language([VERBS["attack"], VERBS["coord"]], {})
_IN_FULL, _BRIEFLY, _FEWEST = 4_000, 500, 50  # plays, for one that must be sampled
_IN_A_HURRY, _ON_A_MAP = 1_300, 700  # attacks
_RISKS, _FOR_RISKS = ("hit_friend", "hit_bystander"), 100  # and the attacks that are sampled to find them
_FOR_AN_AREA = 4  # it takes as long to play as so many attacks
_SELDOM_MOVED = 0.15  # yards to expect
_WITHIN_CHANCE = 0.88  # of the best score, by so few plays


class _Goal(NamedTuple):
    words: str
    score: Callable[[Odds], float]
    written: Callable[[float], str] = "{:.1f}".format
    least_wins: bool = False


def _or_helpless(odds: Odds, name: str) -> float:
    """A spell that leaves him helpless does as well."""
    return max(odds.chances.get(name, 0.0), odds.chances.get("helpless", 0.0))


GOALS = {
    "harm": _Goal("expected injury", lambda odds: odds.all_means().get("injury", 0.0)),
    "stun": _Goal("the chance to stun", lambda odds: _or_helpless(odds, "stunned"), percent),
    "drop": _Goal("the chance to drop the target", lambda odds: _or_helpless(odds, "drop"), percent),
    "knockback": _Goal("expected knockback", lambda odds: odds.all_means().get("knockback", 0.0)),
    "collateral": _Goal("the least expected bill", lambda odds: odds.all_means().get("collateral", 0.0), dollars, True),
}


class Weighed(NamedTuple):
    candidate: Candidate
    odds: Odds
    plan: Plan


_NO_ATTACK = Candidate(None, [], [])


def _for_each_turn(one: Weighed) -> float:
    return one.plan.score / one.plan.turns


def _may_hit_more(one: Weighed) -> bool:
    return UNMOVED in one.odds.remarks or any(attack.weapon.ranged for attack in one.candidate.attacks)


def _works(verb: str, chances: dict[str, float]) -> float:
    """A spell must also hit, if it is struck with, and not be resisted."""
    if verb != "cast":
        return chances["success"]
    return max(0.0, chances.get("hit", chances["success"]) - chances.get("resisted", 0.0))


class Scales:
    """Works out the odds of each plan, once."""

    def __init__(self, state: State, line: Line, hurried: bool = False) -> None:
        """If it is `hurried`, all its plans together may sample only so many attacks."""
        self._allowance = (_ON_A_MAP if state.map else _IN_A_HURRY) if hurried else None
        self.fresh, self._state, self._line = copier(state), state, line
        self._goal = GOALS[line.get("goal", "harm")]
        self.weighed: dict[str, Weighed] = {}
        self.refusal: Refused | None = None
        self._known: Targets = {}
        self._known_without_tables: Targets = {}

    def weigh(self, candidate: Candidate, in_full: bool = False) -> None:
        """`in_full`, one that must be sampled gets as many plays as `odds` would give it."""
        prelude = candidate.prelude
        command = wording.command(self._line, candidate, prelude.bonus if prelude else 0)
        if command in self.weighed and not in_full:
            return
        try:
            odds = self._with_the_map_apart(command, candidate) or self._odds(
                command, _IN_FULL if in_full else self._plays_for(candidate)
            )
        except NotUnderstood:  # sampling would keep the table waiting, so the team is weighed without the others
            if candidate.mode and candidate.alone and self._allowance is None:
                self.weigh(candidate._replace(alone=[], left_out=tuple(one.attacker.name for one in candidate.alone)))
        except Refused as refusal:  # one who could attack alone may be unable to join in
            self.refusal = self.refusal or refusal
        else:
            plan = self._plan(odds, wording.label(candidate), command, self._lines(candidate), wording.price(candidate))
            plan.turns += prelude is not None
            plan.stand = candidate.maneuver.get("step") or candidate.maneuver.get("to", "")
            self.weighed[command] = Weighed(candidate, odds, plan)

    def _plays_for(self, candidate: Candidate) -> int:
        """If it has to be sampled. A group is slow to sample, so that is done for only two of its plans."""
        sampled, size = sum(bool(one.odds.samples) for one in self.weighed.values()), len(candidate.attacks)
        if self._allowance is not None:
            size += (_FOR_AN_AREA - 1) * sum(attack.spreads for attack in candidate.attacks)
            most = 2 if len(self._line["attackers"]) > 1 else 4
            return max(_FEWEST, min(_BRIEFLY, self._allowance // most // size)) if sampled < most else 0
        if candidate.mode:
            return 0 if candidate.alone else _BRIEFLY
        return 0 if sampled > 1 and size > 2 else _BRIEFLY

    def _with_the_map_apart(self, command: str, candidate: Candidate) -> Odds | None:
        """Exact, but for stray shots and where knockback takes him. None if that will not do, or there is no map."""
        if not self._state.map or self._goal.least_wins:
            return None
        state = self.fresh()
        if state.options.collateral == "map":
            state.options.collateral = "off"
        try:
            odds = odds_of(state, _LANGUAGE.parse(split(command), state), 0, self._known, unmoved=True)
        except NotUnderstood:
            return None
        in_reach = odds.all_means().get("knockback", 0.0) < _SELDOM_MOVED or len(candidate.attacks) == 1
        return odds if in_reach or UNMOVED not in odds.remarks else None

    def with_risks(self, ranked: list[Weighed]) -> list[Weighed]:
        """With collateral=map, what else a plan may hit must be sampled. Of those that need it, only a few are kept."""
        if not self._state.map or self._state.options.collateral != "map":
            return ranked
        risky = [one for one in ranked if not one.odds.samples and _may_hit_more(one)]
        kept = [*risky[:1], *[one for one in risky[1:] if not one.plan.price][:1]]
        for one in kept:
            odds = self._odds(one.plan.command, max(_FEWEST, _FOR_RISKS // len(one.candidate.attacks)))
            one.plan.chances |= {name: odds.chances[name] for name in _RISKS if name in odds.chances}
            one.plan.chances["collateral"] = odds.all_means().get("collateral", 0.0)
            one.plan.exact = one.plan.exact and not odds.samples
        left_out = {one.plan.command for one in risky} - {one.plan.command for one in kept}
        return [one for one in ranked if one.plan.command not in left_out]

    def make_sure_of_the_best(self) -> None:
        """Whatever was sampled briefly, and may be the best, is sampled in full."""
        if self._goal.least_wins or self._allowance is not None:
            return
        for one in sorted(self.weighed.values(), key=_for_each_turn, reverse=True):
            best = max(map(_for_each_turn, self.weighed.values()))
            if one.odds.samples and one.candidate.attacks and _for_each_turn(one) >= _WITHIN_CHANCE * best:
                self.weigh(one.candidate, in_full=True)

    def trial(self, candidate: Candidate) -> float | None:
        """Its score with no critical tables, which is far quicker to work out."""
        state = self.fresh()
        state.options.critical_tables = False
        try:
            line = _LANGUAGE.parse(split(wording.command(self._line, candidate)), state)
            known = self._known_without_tables if self._state.options.critical_tables else self._known
            score = self._goal.score(odds_of(state, line, 0, known, unmoved=True))
        except (Refused, NotUnderstood):
            return None
        return -score if self._goal.least_wins else score

    def _odds(self, command: str, plays: int) -> Odds:
        state = self.fresh()
        return odds_of(state, _LANGUAGE.parse(split(command), state), plays, self._known)

    def weigh_other(self, other: duel.Other) -> None:
        command, lines = (
            written(VERBS[other.verb], other.values),
            [written(VERBS[one], its) for one, its in other.lines],
        )
        with suppress(Refused):
            odds = odds_of(
                self.fresh(), Line(VERBS[other.verb], other.values), _FOR_RISKS if self._state.map else _IN_FULL
            )
            plan = self._plan(odds, other.label, command, lines if self._state.round else lines[-2:], other.price)
            plan.turns = len(lines)
            if not plan.mean and "success" in odds.chances:  # or its row would show nothing at all
                plan.label += f", which works {percent(_works(other.verb, odds.chances))} of the time"
            self.weighed[command] = Weighed(_NO_ATTACK, odds, plan)

    def _plan(self, odds: Odds, label: str, command: str, lines: list[str], price: str) -> Plan:
        shown = ("major_wound", "stunned", "drop", *_RISKS)
        chances, means = {name: odds.chances[name] for name in shown if name in odds.chances}, odds.all_means()
        chances |= {"collateral": means["collateral"]} if "collateral" in means else {}
        chances |= {"knockback": self._goal.score(odds)} if self._goal is GOALS["knockback"] else {}
        plan = Plan(
            label=label, command=command, lines=lines, mean=means.get("injury", 0.0), score=self._goal.score(odds)
        )
        plan.chances, plan.exact, plan.price = chances, not (odds.samples or UNMOVED in odds.remarks), price
        return plan

    def _lines(self, candidate: Candidate) -> list[str]:
        state, fighters, lines = self._state, [attack.attacker for attack in candidate.attacks], []
        if candidate.mode and instructions.are_needed(state, fighters):
            lines.append(f"instruct {quote(max(fighters, key=lambda one: hesitation.leadership(QUIET, one)).name)}")
        if candidate.mode and state.round and sum(not fighter.waiting for fighter in fighters) > 1:
            lines.append("prepare " + " ".join(quote(fighter.name) for fighter in fighters))
        if candidate.prelude:
            lines.append(f"{candidate.prelude.verb} {quote(fighters[0].name)} vs {quote(self._line['target'])}")
        if self.is_interrupted(candidate):
            return [wording.command(self._line, candidate._replace(alone=[one])) for one in candidate.alone]
        return [*lines, wording.command(self._line, candidate)]

    def is_interrupted(self, candidate: Candidate) -> bool:
        """Whether they attack separately, but not straight away and one after another."""
        fighters = [attack.attacker for attack in candidate.alone]
        return bool(self._state.up and not candidate.mode and fighters[1:]) and not come_next(self._state, fighters)

    def if_he_retreats(self, best: Weighed) -> list[str]:
        """He is taken to make his best defence where he stands, but may do better."""
        attacks = [one for one in best.candidate.attacks if not defence_limits.defenceless(one)]
        if "retreat" in self._line or best.odds.defence == "none" or all(map(defence_limits.cannot_retreat, attacks)):
            return []
        name = self._line["target"]
        if len(attacks) <= 3:
            with suppress(Refused, NotUnderstood):
                odds = self._odds(f"{best.plan.command} retreat", plays=0)
                return [f"If {name} retreats, the first plan falls to {self._goal.written(self._goal.score(odds))}."]
        return [f"{name} could also retreat: add retreat to plan for that."]
