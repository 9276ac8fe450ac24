"""Carrying out a line of the game, and taking up one that was waiting for an answer."""

from collections import deque

from onmark.core.errors import Refused
from onmark.core.notes import read_aloud
from onmark.fight.play.context import Context
from onmark.fight.play.outcome import Reply
from onmark.fight.play.resolve import next_dice, not_needed, resolve
from onmark.fight.store.entry import Entry, Invocation, Pending
from onmark.language.command import Line


def play(context: Context, line: Line, sheet: str = "") -> Reply:
    """`sheet` is the packed sheet, for `load`."""
    waiting = context.now.head.pending
    if waiting and (line.command.role == "action" or waiting.rewrites):
        raise still_waiting(waiting)
    return carry_out(context, line, Invocation.of(line, sheet), called=deque(), other=waiting)


def carry_out(
    context: Context, line: Line, invocation: Invocation, *, called: deque[str], other: Pending | None = None
) -> Reply:
    """`other` is a different line that is waiting, and goes on doing so."""
    history, now = context.history, context.now
    resolved = resolve(now.moment, line, invocation, dice=next_dice(context), called=called)
    if isinstance(resolved, Pending):
        if other:
            raise still_waiting(other)
        text = f"{read_aloud(resolved.steps)} {resolved.question.text()}".strip()
        return Reply(history.wait(now, resolved), text, steps=resolved.steps)
    entry = resolved.entry
    if line.command.role != "look":
        now = history.append(now, entry, resolved.moment, other)
    warnings = entry.warnings + not_needed(resolved.unused, called)
    return Reply(now, entry.text + _who_is_up(entry), entry.result, warnings=warnings, steps=entry.steps)


def still_waiting(pending: Pending) -> Refused:
    return Refused(f"an earlier line is waiting. {pending.question.text()} Answer it, or say cancel")


def _who_is_up(entry: Entry) -> str:
    return f" {entry.then_up} is up." if entry.then_up and (entry.ends_turn or not entry.up) else ""
