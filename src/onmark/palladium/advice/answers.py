"""Advice for a defender: whether to parry, dodge or strike back."""

from typing import NamedTuple

from onmark.core.text import listed
from onmark.palladium.advice import candidates, estimates
from onmark.palladium.advice.candidates import Candidate, Keys
from onmark.palladium.advice.options import Option, Scales
from onmark.palladium.model.attack import Defence
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import REACH
from onmark.palladium.model.state import State
from onmark.palladium.rules.attack import defence
from onmark.palladium.rules.attack.answer import BY_WORD
from onmark.palladium.rules.attack.landing import HARMLESS

DOES: dict[Defence, str] = {
    "parry": "parries",
    "dodge": "dodges",
    "auto_dodge": "dodges automatically",
    "entangle": "entangles",
    "disarm": "disarms",
    "shoot_down": "shoots at the missiles",
    "none": "does not defend",
    "simultaneous": "strikes back",
}
_DIGITS = 9  # answers that agree this far are tied, and keep their order whatever the rounding
_SETBACK = 2  # attacks that being disarmed, held or knocked down is taken to cost


class Answer(NamedTuple):
    option: Option
    worth: float  # to the defender

    @property
    def defence(self) -> Defence:
        return BY_WORD[self.option.odds.defence]

    @property
    def does(self) -> str:
        keys = self.option.keys
        return DOES[self.defence] + (f" with {listed(keys['reply'])}" if "reply" in keys else "")


def to(scales: Scales, keys: Keys, target: Fighter, most_replies: int) -> list[Answer]:
    """The defender's answers to one attack, the best first."""
    state, keys = scales.state, {key: value for key, value in keys.items() if key != "defend"}
    replies = [keys.pop("reply")] if "reply" in keys else _replies(state, keys, target)[:most_replies]
    ways: list[Defence] = ["parry", "dodge", "auto_dodge", "shoot_down", "none"]
    if scales.forced and scales.allows(keys):  # `!` is for the attack, and opens no defence that the rules bar
        exchange = scales.declared(keys)[0]
        ways = [way for way in ways if not defence.barred(state, exchange, way)]
        replies = [] if defence.barred(state, exchange, "simultaneous") else replies
    lines = [Candidate(name, {**keys, "defend": name}) for name in ways]
    lines += [Candidate("simultaneous", {**keys, "defend": "simultaneous", "reply": names}) for names in replies]
    options, attacker = scales.weigh(lines), state.fighters[keys["attackers"][0]]
    own = _own_attack(state, target, attacker, replies)
    found = [Answer(option, _worth(state, option, attacker, target, own)) for option in options]
    return sorted(found, key=lambda answer: -round(answer.worth, _DIGITS))


def _replies(state: State, keys: Keys, target: Fighter) -> list[list[str]]:
    """Those that reach, if the line gives a range."""
    is_near = keys.get("range", 0) <= REACH
    return [names for names in candidates.replies(state, target) if is_near or not target.weapon(names[0]).melee]


def _taken(state: State, fighter: Fighter, spread: dict[int, float]) -> float:
    return sum(estimates.share(state.options, fighter, points) * chance for points, chance in spread.items())


def _own_attack(state: State, defender: Fighter, attacker: Fighter, replies: list[list[str]]) -> float:
    """The share of the attacker that the defender's next attack would take, if it were kept for its own turn."""
    lines = [Candidate("", {"attackers": [defender.name], "target": attacker.name, "with": one}) for one in replies]
    options = Scales(state, forced=False).weigh(lines)
    return max((_taken(state, attacker, one.odds.distributions["damage"]) for one in options), default=0.0)


def _worth(state: State, option: Option, attacker: Fighter, target: Fighter, own: float) -> float:
    """The share of the attacker that is taken, less the share of the defender lost, less the attack that is used up."""
    odds, answer = option.odds, BY_WORD[option.odds.defence]
    lost = _taken(state, target, odds.distributions["damage"])
    if option.keys.get("as") in (*HARMLESS, "knockout"):
        lost = max(lost, odds.chances["hit"] * (1.0 if option.keys["as"] == "knockout" else _SETBACK * own))
    spent = 0.0 if defence.is_free(target, answer) else 1.0
    if answer != "simultaneous" and "rolled" not in option.keys:
        spent *= odds.needs[0].chance
    return _taken(state, attacker, odds.distributions["damage_back"]) - lost - spent * own * (1 - odds.chances["drop"])


def why(target: Fighter, answers: list[Answer]) -> str:
    def outcome(answer: Answer) -> str:
        odds = answer.option.odds
        back = f", {odds.mean('damage_back'):.1f} dealt" if answer.defence == "simultaneous" else ""
        price = "no attack spent" if defence.is_free(target, answer.defence) else "an attack spent"
        return f"{answer.does} ({odds.mean('damage'):.1f} taken{back}, {price})"

    best = answers[0]
    other = next((one for one in answers if one.defence not in (best.defence, "none")), None)
    beside = f" than one who {outcome(other)}" if other else ""
    return f"A defender who {outcome(best)} does {'better' if other else 'best'}{beside}."
