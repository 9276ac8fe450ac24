"""Trying a form's line on a copy of the fight, to learn what it needs first and which rule it would break."""

from random import Random

from onmark.core.errors import AgainstRules, Refused
from onmark.core.table import SeededTable
from onmark.fight.play.context import Context
from onmark.language import kinds
from onmark.language.tokens import split
from onmark.web.forms.lines import Form, actors, by_group, command_of, filled, line_of, missing, words_of, written

READY = {"waiting", "holding"}  # conditions under which a fighter may act out of turn


def lines_for(context: Context, form: Form) -> list[str]:
    """The form's line, after the Waits of the faster allies if those are all that it lacks."""
    command, line, state = command_of(context, form), line_of(context, form), context.now.moment.state
    for word in command.words:
        if word.kind is kinds.GROUP and not word.many and len(words_of(command, word, form, state)) > 1:
            names = by_group(filled(form, f"w.{word.name}"), state)  # names in quotes cannot be listed as A,B
            return [line_of(context, {**form, f"w.{word.name}": [name]}) for name in names]
    if command.verb != "coord" or not state.round or missing(command, form):
        return [line]
    lines = [*_waits(context, actors(command, form, state), actors(command, form, state, "vs")), line]
    try:
        return lines if objection(context, [line]) and not objection(context, lines) else [line]
    except Refused:
        return [line]


def _waits(context: Context, attackers: list[str], target: list[str]) -> list[str]:
    if "prepare" in context.language.commands:
        return [" ".join(["prepare", *map(written, attackers), "vs", *map(written, target)])]
    game, state = context.now.moment.game, context.now.moment.state
    due = [one for one in dict.fromkeys([game.up(state), *game.upcoming(state)]) if one and one.name in attackers]
    return [f"hold {written(one.name)}" for one in due if READY.isdisjoint(game.row(state, one).conditions)][:-1]


def objection(context: Context, lines: list[str]) -> str:
    """The dice are not the fight's. Those of the Waits fall low, so that nobody hesitates."""
    game, state, random = context.now.moment.game, context.now.moment.copy(), Random(0).random
    *waits, last = (context.language.parse(split(line), state) for line in lines)
    try:
        for wait in waits:
            wait.command.run(state, lucky := SeededTable(lambda: random() / 50), wait)
            game.settle(state, lucky)
        last.command.run(state, SeededTable(random), last)
    except AgainstRules as error:
        return "" if last.forced else str(error)
    return ""
