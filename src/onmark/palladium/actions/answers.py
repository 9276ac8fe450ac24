"""The ways to meet an attack that is waiting for its defender's choice."""

import re
from collections.abc import Iterator

from onmark.core.recorder import Question
from onmark.game.actions import Answer
from onmark.language.command import Line
from onmark.language.tokens import quote
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import FREE_STEP, REACH, Sight
from onmark.palladium.model.state import State
from onmark.palladium.rules import payload
from onmark.palladium.rules.attack import defence
from onmark.palladium.rules.on_map import sights, situation

_LABELS = {
    "parry": "Parry",
    "dodge": "Dodge",
    "auto_dodge": "Automatic dodge",
    "entangle": "Entangle",
    "disarm": "Disarm",
    "simultaneous": "Strike back",
    "shoot_down": "Shoot them down",
    "none": "No defence",
}
_DESCRIBED = re.compile(r"(?:needs (-?\d+); |strike back with .*; )?(.*)", re.DOTALL)  # as answer.py words a choice


def to(state: State, line: Line, question: Question) -> list[Answer]:
    defender = state.fighters.get(question.who)
    if question.what != "defend" or defender is None:
        return []
    # reply= speaks for the line's first target, against all of its attackers.
    may_name = "reply" not in line and question.who == (line.get("target") or line.get("targets", [""])[0])
    attacker = state.fighters.get(question.versus)
    sight = sights.between(state, defender, attacker) if attacker and not attacker.hidden else None
    if sight and "parry" in question.choices and not sight.in_reach and sight.feet <= REACH + FREE_STEP:
        sight = None  # he may have closed, in the line that waits
    choices = question.choices.items()
    return [one for choice, described in choices for one in _ways(defender, choice, described, may_name, sight)]


def _ways(defender: Fighter, choice: str, described: str, may_name: bool, sight: Sight | None) -> Iterator[Answer]:
    match = _DESCRIBED.fullmatch(described)
    needs, price = match.groups() if match else (None, described)
    label = _LABELS[choice]
    weapons = []
    if may_name and choice in ("simultaneous", "shoot_down"):
        weapons = defence.reply_weapons(defender) if choice == "simultaneous" else payload.firearms(defender)
        weapons = [weapon for weapon in weapons if situation.reaches(weapon, sight)]
    if not weapons:
        yield Answer(choice=choice, label=label, needs=int(needs) if needs else None, price=price)
    for place, weapon in enumerate(weapons):
        flags = (f"reply={quote(weapon.name)}",) if place else ()
        yield Answer(choice=choice, flags=flags, label=f"{label} with {weapon.name}", price=price)
