"""The engine of one fight: the library, the terminal and the web all hand its lines in here."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from onmark.core.errors import AgainstRules, Refused, Stale
from onmark.core.text import excerpt
from onmark.fight.answers import is_answer, resume, step_back_in_correction
from onmark.fight.language import language_of
from onmark.fight.play.context import Context, Permissions
from onmark.fight.play.lines import play
from onmark.fight.play.load import load, load_map
from onmark.fight.play.outcome import Reply
from onmark.fight.store.file import FightFile
from onmark.fight.store.history import History, Now, no_game_yet
from onmark.game.sheet import Sheet
from onmark.language.command import Line
from onmark.language.tokens import Tokens, quote, split

if TYPE_CHECKING:
    from onmark.sheets.maps.read import MapFile

_ANYWHERE = Permissions()
_SEED_BITS = 48


class _RefusedLine(NamedTuple):
    tokens: Tokens
    version: int  # of the fight, when it was refused


class Engine:
    """Safe to share between threads, and to open twice on one file."""

    def __init__(self, path: Path | None = None, seed: int | None = None) -> None:
        file = FightFile(path, secrets.randbits(_SEED_BITS) if seed is None else seed)
        try:
            self.history = History(file)
        except BaseException:
            file.close()
            raise
        self._last_refused: _RefusedLine | None = None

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
            tokens = self._just_refused(context.now)._replace(forced=True, reason=tokens.reason)
        try:
            if _only_looks(context, tokens):
                return _dispatch(context, tokens)
            return self._change(permissions, seen, lambda context: _dispatch(context, tokens))
        except AgainstRules:
            self._last_refused = _RefusedLine(tokens, context.now.version)
            raise

    def _just_refused(self, now: Now) -> Tokens:
        refused = self._last_refused
        if refused is None or refused.version != now.version:
            raise Refused("! alone forces the line that was just refused, and there is none")
        return refused.tokens

    def load(self, sheets: list[Sheet], file: str, words: str = "", seen: int | None = None) -> Reply:
        """`load`, for sheets that have been read already. `words` is the rest of the line: `as Ash side=heroes`."""
        tokens = split(f"load {quote(excerpt(file) or 'sheet')} {words}")
        return self._change(_ANYWHERE, seen, lambda context: load(context, _parse(context, tokens), sheets))

    def load_map(self, read: "MapFile", file: str, words: str = "", seen: int | None = None) -> Reply:
        """`map`, for a file that has been read already. `words` is the rest of the line: `square=10`."""
        tokens = split(f"map {quote(f'./{excerpt(file)}')} {words}")  # the ./ keeps a file called off from being a verb
        return self._change(_ANYWHERE, seen, lambda context: load_map(context, _parse(context, tokens), read))

    def _change(self, permissions: Permissions, seen: int | None, change: Callable[[Context], Reply]) -> Reply:
        with self.history.writing() as now:
            if seen is not None and seen != now.version:
                raise Stale("the fight has moved on since you last saw it, so nothing was done; look, and try again")
            return change(self.context(permissions, now))


def guarded(action: Callable[[], Reply]) -> Reply | Refused:
    """No traceback reaches a user, even from a fault of our own."""
    try:
        return action()
    except Exception as error:
        return as_refusal(error)


def as_refusal(error: Exception) -> Refused:
    if isinstance(error, Refused):
        return error
    return Refused(f"Onmark tripped over this line, and nothing has changed ({type(error).__name__}: {error})")


def _only_looks(context: Context, tokens: Tokens) -> bool:
    match = None if is_answer(context, tokens.tokens) else context.language.find(tokens.tokens)
    return match is not None and match.command.only_looks


def _dispatch(context: Context, tokens: Tokens) -> Reply:
    if is_answer(context, tokens.tokens):
        return resume(context, tokens)
    line = _parse(context, tokens)
    if line.command.verb == "undo" and (stepped_back := step_back_in_correction(context)):
        return stepped_back
    if not line.command.is_rule:
        reply: Reply = line.command.run(context, line)
        return reply
    if line.command.verb == "map":
        return load_map(context, line)
    return load(context, line) if line.command.verb == "load" else play(context, line)


def _parse(context: Context, tokens: Tokens) -> Line:
    if not context.now.moment.system and context.language.find(tokens.tokens) is None:
        raise no_game_yet()  # which is a likelier cause than a mistyped verb
    if tokens.text.strip().lower() == "apply":
        raise Refused("no correction is waiting to be applied; amend begins one")
    return context.language.parse(tokens, context.state)
