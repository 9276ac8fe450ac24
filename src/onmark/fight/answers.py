"""Telling an answer from a command, and taking up the line that was waiting for it."""

import re
from collections import deque

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.recorder import AUTO, ROLL
from onmark.core.text import fold, plain
from onmark.fight.amend.command import correct
from onmark.fight.play.context import Context
from onmark.fight.play.lines import carry_out
from onmark.fight.play.outcome import Reply
from onmark.fight.store.entry import Pending
from onmark.language.tokens import Token, Tokens, quote


def is_answer(context: Context, tokens: list[Token]) -> bool:
    """Whether a line is meant for the question that is waiting, and is not a command of its own."""
    first, pending = tokens[0], context.now.head.pending
    word = fold(first.text)
    if first.key is None and re.match(r"[+-]?\d", word):
        return True
    if pending is None:
        return False
    if first.key is not None or (len(tokens) == 1 and word in (ROLL, AUTO)):
        return True
    choices = [fold(choice) for choice in pending.question.choices]
    begins_choice = any(choice.startswith(word) for choice in choices)
    match = context.language.find(tokens)
    if match is None:
        return word in (ROLL, AUTO) or begins_choice or _is_late_flag(context, pending, word)
    if len(tokens) == 1 and match.command.role == "action":
        return begins_choice  # no action may be taken meanwhile, so `n` is none, not next
    return word in choices and not any(fold(token.text) == "vs" for token in tokens)


def _is_late_flag(context: Context, pending: Pending, word: str) -> bool:
    """Whether a word is a flag of the waiting line, such as `retreat`."""
    command = context.language.command_in(pending.invocation.line)
    return command is not None and word in command.key_named and word not in pending.question.choices


def resume(context: Context, tokens: Tokens) -> Reply:
    """Run the waiting line again with more answers. Keys and flags join that line: `out=Anvil`, at the last moment."""
    pending = context.now.head.pending
    if pending is None:
        raise Refused("no roll is awaited; to give one in advance, put it on its line, as in Name.hit=10")
    invocation = replace(
        pending.invocation,
        answers=list(pending.invocation.answers),
        forced=pending.invocation.forced or tokens.forced,
        reason=tokens.reason or pending.invocation.reason,
    )
    asked, called = pending.question, deque[str]()
    fighters = dict.fromkeys(context.state.fighters)
    if asked.who:
        fighters.setdefault(asked.who)  # the waiting line may be what brings that fighter in
    for token in tokens.tokens:
        if token.is_die:
            answers = context.language.supplied(token, fighters)
            if pending.rewrites and not called and (answers[0].who, answers[0].what) == (asked.who, asked.what):
                called.append(answers.pop(0).value)  # by name, it would go to the first such roll of the replay
            invocation.answers += answers
        elif token.key is not None:
            invocation.line += f" {quote(token.key)}={quote(token.text)}"
        elif _is_late_flag(context, pending, fold(token.text)):
            invocation.line += f" {fold(token.text)}"
        else:
            called += filter(None, plain(token.text).split(","))
    line = context.parse(invocation.line)
    if pending.rewrites:
        return correct(context, line, invocation, called=[*pending.called, *called])
    return carry_out(context, line, invocation, called=called)
