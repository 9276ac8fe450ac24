"""The engine of one fight: every door hands its lines in here."""

import re
import secrets
from collections import deque
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from onmark.core.errors import AgainstRules, Refused, Stale
from onmark.core.recorder import AUTO, ROLL
from onmark.core.text import excerpt, fold, plain
from onmark.fight.amend.command import correct
from onmark.fight.language import language_of
from onmark.fight.play.context import Context, Permissions
from onmark.fight.play.lines import carry_out, play
from onmark.fight.play.load import load
from onmark.fight.play.outcome import Reply
from onmark.fight.store.entry import Pending
from onmark.fight.store.file import FightFile
from onmark.fight.store.history import History, Now
from onmark.game.sheet import Sheet
from onmark.language.command import Line
from onmark.language.tokens import Token, Tokens, quote, split

_ANYWHERE = Permissions()


class Engine:
    """Safe to share between threads, and to open twice on one file."""

    def __init__(self, path: Path | None = None, seed: int | None = None) -> None:
        file = FightFile(path, secrets.randbits(48) if seed is None else seed)
        try:
            self.history = History(file)
        except BaseException:
            file.close()
            raise
        self._last_refused: tuple[int, Tokens] | None = None

    def close(self) -> None:
        self.history.file.close()

    def now(self) -> Now:
        return self.history.now()

    def context(self, permissions: Permissions = _ANYWHERE, now: Now | None = None) -> Context:
        now = now or self.now()
        return Context(self.history, now, language_of(now.moment.system), permissions)

    def do(self, text: str, permissions: Permissions = _ANYWHERE, seen: int | None = None) -> Reply:
        """`seen` is the version that the line was typed against. If the fight has moved on, it is not obeyed."""
        tokens, context = split(text), self.context(permissions)
        if not tokens.tokens:
            if not tokens.forced:
                return Reply(context.now, "")
            if self._last_refused is None or self._last_refused[0] != context.now.version:
                raise Refused("! alone forces the line that was just refused, and there is none")
            tokens = self._last_refused[1]._replace(forced=True, reason=tokens.reason)
        found = None if _answers(context, tokens.tokens) else context.language.find(tokens.tokens)
        try:
            if found and found[0].role in ("look", "fight look"):
                return _dispatch(context, tokens)
            return self._change(permissions, seen, lambda context: _dispatch(context, tokens))
        except AgainstRules:
            self._last_refused = context.now.version, tokens
            raise

    def load(self, sheets: list[Sheet], file: str, words: str = "", seen: int | None = None) -> Reply:
        """`load`, for sheets that have been read already. `words` is the rest of the line: `as Ash side=heroes`."""
        tokens = split(f"load {quote(excerpt(file) or 'sheet')} {words}")
        return self._change(_ANYWHERE, seen, lambda context: load(context, _parse(context, tokens), sheets))

    def _change(self, permissions: Permissions, seen: int | None, change: Callable[[Context], Reply]) -> Reply:
        with self.history.writing() as now:
            if seen is not None and seen != now.version:
                raise Stale("the fight has moved on since you last saw it, so nothing was done; look, and try again")
            return change(self.context(permissions, now))


def guarded(action: Callable[[], Reply]) -> Reply | Refused:
    """For the doors: no traceback reaches a user, even from a fault of our own."""
    try:
        return action()
    except Refused as error:
        return error
    except Exception as error:
        return Refused(f"Onmark tripped over this line, and nothing has changed ({type(error).__name__}: {error})")


def _dispatch(context: Context, tokens: Tokens) -> Reply:
    pending = context.now.head.pending
    if _answers(context, tokens.tokens):
        if pending is None:
            raise Refused("no roll is awaited; to give one in advance, put it on its line, as in Name.hit=10")
        return _resume(context, pending, tokens)
    line = _parse(context, tokens)
    if line.command.role.startswith("fight"):
        reply: Reply = line.command.run(context, line)
        return reply
    return load(context, line) if line.command.verb == "load" else play(context, line)


def _parse(context: Context, tokens: Tokens) -> Line:
    if context.language.find(tokens.tokens) is None:
        context.now.moment.game  # noqa: B018 - before `system`, that is the likelier cause
    return context.language.parse(tokens, context.now.moment.state)


def _answers(context: Context, tokens: list[Token]) -> bool:
    """Whether a line is meant for the question that is waiting, and is not a command of its own."""
    first, pending = tokens[0], context.now.head.pending
    word = fold(first.text)
    if first.key is None and re.match(r"[+-]?\d", word):
        return True
    if pending is None:
        return False
    choices = pending.question.choices
    if first.key is not None or (len(tokens) == 1 and word in (ROLL, AUTO)):
        return True
    found, begins_choice = context.language.find(tokens), any(fold(choice).startswith(word) for choice in choices)
    if found is None:
        return word in (ROLL, AUTO) or begins_choice or _is_flag(context, word)
    if len(tokens) == 1 and found[0].role == "action":  # no action may be taken meanwhile, so `n` is none, not next
        return begins_choice
    return word in map(fold, choices) and not any(fold(token.text) == "vs" for token in tokens)


def _is_flag(context: Context, word: str) -> bool:
    """Whether a word is a flag of the waiting line, such as a late `retreat`."""
    pending = context.now.head.pending
    if pending is None or word in pending.question.choices:
        return False
    found = context.language.find(split(pending.invocation.line).tokens)
    return found is not None and word in found[0].key_named


def _resume(context: Context, pending: Pending, tokens: Tokens) -> Reply:
    """Run the waiting line again with more answers. Keys and flags join that line: `out=Anvil`, at the last moment."""
    invocation, called = replace(pending.invocation, answers=list(pending.invocation.answers)), deque[str]()
    invocation.forced, invocation.reason = invocation.forced or tokens.forced, tokens.reason or invocation.reason
    asked = pending.question
    fighters = dict.fromkeys([*context.now.moment.state.fighters, *filter(None, [asked.who])])
    for token in tokens.tokens:
        if token.key is not None and "." in token.key:
            answers = context.language.supplied(token, fighters)
            if pending.rewrites and not called and (answers[0].who, answers[0].what) == (asked.who, asked.what):
                called.append(answers.pop(0).value)  # by name, it would go to the first such roll of the replay
            invocation.answers += answers
        elif token.key is not None:
            invocation.line += f" {quote(token.key)}={quote(token.text)}"
        elif _is_flag(context, fold(token.text)):
            invocation.line += f" {fold(token.text)}"
        else:
            called += filter(None, plain(token.text).split(","))
    line = context.language.parse(split(invocation.line), context.now.moment.state)
    if pending.rewrites:
        return correct(context, line, invocation, [*pending.called, *called])
    return carry_out(context, line, invocation, called)
