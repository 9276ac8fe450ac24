"""Choosing the game, and moving through history."""

from onmark.core.errors import Refused
from onmark.core.notes import Note
from onmark.fight.play.context import Context
from onmark.fight.play.lines import still_waiting
from onmark.fight.play.outcome import Reply
from onmark.fight.play.take_back import take_back
from onmark.fight.store.entry import Entry, Invocation
from onmark.fight.store.history import Moment
from onmark.games import SYSTEMS, game_for
from onmark.language import kinds
from onmark.language.command import Commands, Line, Word

COMMANDS = Commands("History", "fight")


@COMMANDS.add("system", "Choose the game: the first line of a fight.", Word("game", kinds.choice(*SYSTEMS)))
def system(context: Context, line: Line) -> Reply:
    if context.now.moment.system:
        raise Refused(f"this is already a {context.now.moment.system} fight; another game needs another fight")
    game = game_for(line["game"])
    entry = Entry(invocation=Invocation(line.text), steps=[Note("told", "A fight in {game}.", {"game": game.title})])
    return Reply(context.history.append(context.now, entry, Moment.of(game.new(line["game"]))), entry.text)


@COMMANDS.add("undo", "Take back the last line; or, while one is waiting, the last die entered.", aliases=("u",))
def undo(context: Context, line: Line) -> Reply:
    if pending := context.now.head.pending:
        return take_back(context, pending) or cancel(context, line)
    entry, now = context.history.undo(context.now)
    return Reply(now, f"Undone: {_brief(entry)}")


@COMMANDS.add("redo", "Put back what undo took, with the same dice.")
def redo(context: Context, line: Line) -> Reply:
    if pending := context.now.head.pending:
        raise still_waiting(pending)
    entry, now = context.history.redo(context.now)
    return Reply(now, f"Redone: {_brief(entry)}", entry.result, steps=entry.steps)


@COMMANDS.add("cancel", "Drop the line that is waiting for a roll or a choice.")
def cancel(context: Context, line: Line) -> Reply:
    pending = context.now.head.pending
    if pending is None:
        raise Refused("no line is waiting")
    return Reply(context.history.wait(context.now, None), f"Cancelled: {pending.invocation.line}")


def _brief(entry: Entry) -> str:
    return entry.text or entry.invocation.line
