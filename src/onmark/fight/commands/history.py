"""Choosing the game, and moving through history."""

from onmark.core.errors import Refused
from onmark.core.notes import Note
from onmark.fight.play.context import Call
from onmark.fight.play.lines import still_waiting
from onmark.fight.play.outcome import Reply
from onmark.fight.store.entry import Entry, Order
from onmark.fight.store.history import Moment
from onmark.games import SYSTEMS, game_for
from onmark.language import kinds
from onmark.language.command import Commands, Line, Word

COMMANDS = Commands("History", "table")


@COMMANDS.add("system", "Choose the game: the first line of a fight.", Word("game", kinds.choice(*SYSTEMS)))
def system(call: Call, line: Line) -> Reply:
    if call.now.moment.system:
        raise Refused(f"this is already a {call.now.moment.system} fight; another game needs another fight")
    game = game_for(line["game"])
    entry = Entry(order=Order(line.text), steps=[Note("told", "A fight in {game}.", {"game": game.title})])
    return Reply(call.history.append(call.now, entry, Moment.of(game.new(line["game"]))), entry.text)


@COMMANDS.add("undo", "Take back the last line, or drop one that is waiting.", aliases=("u",))
def undo(call: Call, line: Line) -> Reply:
    if call.now.head.pending:
        return cancel(call, line)
    entry, now = call.history.undo(call.now)
    return Reply(now, f"Undone: {brief(entry)}")


@COMMANDS.add("redo", "Put back what undo took, with the same dice.")
def redo(call: Call, line: Line) -> Reply:
    if pending := call.now.head.pending:
        raise still_waiting(pending)
    entry, now = call.history.redo(call.now)
    return Reply(now, f"Redone: {brief(entry)}", entry.result, steps=entry.steps)


@COMMANDS.add("cancel", "Drop the line that is waiting for a roll or a choice.")
def cancel(call: Call, line: Line) -> Reply:
    pending = call.now.head.pending
    if pending is None:
        raise Refused("no line is waiting")
    return Reply(call.history.wait(call.now, None), f"Cancelled: {pending.order.line}")


def brief(entry: Entry) -> str:
    return entry.text or entry.order.line
