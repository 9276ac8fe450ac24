"""The ways in which a defender can meet an attack, with the number that each would need."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from onmark.core.copying import copier
from onmark.core.errors import Refused
from onmark.core.recorder import Question
from onmark.core.table import QUIET
from onmark.game.actions import Answer
from onmark.gurps.commands import declaring
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import defence, defence_limits
from onmark.gurps.rules.attack.declare import declare
from onmark.gurps.rules.character import gear, scores
from onmark.gurps.rules.magic import blocking
from onmark.language.command import Line

_WITH = {"retreat": "and retreat", "drop": "and drop", "acrobatic": "acrobatically", "feverish": "feverishly (1 FP)"}
_MOVES = ("", "retreat", "drop")
_EFFORTS = ("", "acrobatic", "feverish")


def answers_to(state: State, line: Line, question: Question) -> list[Answer]:
    """The question has each bare defence's number as it is at this point of the line. The flags add to that."""
    if question.what != "defend" or question.versus not in state.fighters:
        return []
    attack = _attack(copier(state)(), line, question)
    spells = state.fighters[question.who].spells
    labels = {blocking.word_for(spell): spell.name for spell in spells if spell.kind == "blocking"}
    labels |= {kind: kind.capitalize() for kind in defence.KINDS} | {"none": "No defence"}
    found = []
    for kind, words in question.choices.items():
        bare = int(match[0]) if (match := re.search(r"-?\d+", words)) else None
        found.append(Answer(choice=kind, label=labels[kind], needs=bare))
        if attack and bare is not None:
            found += _with_flags(line, attack, kind, bare)
    return found


def _attack(state: State, line: Line, question: Question) -> Attack | None:
    attacker, target = state.named([question.versus, question.who])
    names = [*line.get("attackers", ()), *line.get("then", ())]
    try:
        if attacker.name not in names:  # a grapple, a slam or the like
            said = declaring.declaration_of({key: line[key] for key in ("from", *_WITH) if key in line})
            return declare(state, QUIET, attacker, target, gear.punch(attacker), said)
        count = len(names) if len(names) > 1 else max(len(line.get(key.name, (0,))) for key in declaring.EACH)
        return declaring.attack_of(state, QUIET, line, attacker, target, names.index(attacker.name), count)
    except Refused:  # the referee has forced it, so there is no telling what else the rules would allow
        return None


def _with_flags(line: Line, attack: Attack, kind: str, bare: int) -> Iterator[Answer]:
    chosen = defence.on_offer(attack).get(kind)
    if chosen is None:
        return
    plain, dodges = defence.needed(QUIET, attack, chosen), kind == "dodge"
    fits = {
        "retreat": not defence_limits.cannot_retreat(attack),
        "drop": dodges and attack.weapon.ranged and not attack.dive and attack.target.posture != "prone",
        "acrobatic": dodges and scores.knows(attack.target, "acrobatics"),
        "feverish": True,
    }
    open_to_him = {"", *(flag for flag in fits if fits[flag] and flag in line.command.key_named and not line.get(flag))}
    for effort in filter(open_to_him.__contains__, _EFFORTS):
        for move in filter(open_to_him.__contains__, _MOVES):
            flags = tuple(filter(None, (effort, move)))
            trial = replace(attack, declared=replace(attack.declared, **dict.fromkeys(flags, True)))
            if flags and _is_allowed(trial):
                label = " ".join([kind.capitalize(), *(_WITH[flag] for flag in flags)])
                label += " (+2 or -2, by an Acrobatics roll)" if effort == "acrobatic" else ""
                needs = bare + defence.needed(QUIET, trial, chosen) - plain
                yield Answer(choice=kind, flags=flags, label=label, needs=needs)


def _is_allowed(attack: Attack) -> bool:
    try:
        defence_limits.check_declared(QUIET, [attack])
    except Refused:
        return False
    return True
