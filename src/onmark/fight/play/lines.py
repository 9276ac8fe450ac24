"""Carrying out a line of the game, and taking up one that was waiting for an answer."""

import dataclasses
from collections import deque

from onmark.core.errors import Refused
from onmark.core.notes import read_aloud
from onmark.fight.play.context import Context
from onmark.fight.play.late_keys import make_way_for_setup
from onmark.fight.play.outcome import Reply
from onmark.fight.play.resolve import next_dice, not_needed, resolve
from onmark.fight.play.take_back import entered_so_far
from onmark.fight.play.waiting import involves, outlives_removal
from onmark.fight.store.entry import Entry, Invocation, Pending
from onmark.language.command import Line


def play(context: Context, line: Line, sheet: str = "") -> Reply:
    """`sheet` is the packed sheet, for `load`."""
    waiting = context.now.head.pending
    if waiting and (line.command.role == "action" or waiting.rewrites):
        raise still_waiting(waiting)
    invocation = Invocation.of(line, sheet)
    if not waiting or line.command.role == "look":
        return carry_out(context, line, invocation, called=deque(), other=waiting)
    if line.command.verb == "rename" and involves(context, waiting, line["who"]):
        raise still_waiting(waiting)  # its words and dice have the old name
    rest = make_way_for_setup(context, waiting, line, invocation)
    reply = carry_out(rest.context, line, invocation, called=deque(), other=rest.pending)
    if context.state.fighters.keys() - reply.now.moment.state.fighters.keys():
        return _after_removal(context, reply, waiting)
    return rest.told_before(reply)


def _after_removal(before: Context, removal: Reply, waiting: Pending) -> Reply:
    """The waiting line goes on without those who have left, or else is dropped, so that no dead question stays."""
    after, invocation = dataclasses.replace(before, now=removal.now), waiting.invocation
    if outlives_removal(before, after, waiting):
        then = carry_out(after, after.parse(invocation.line), invocation, called=deque(), earlier=waiting)
    else:
        then = Reply(after.history.wait(after.now, None), f"The waiting line is dropped: {invocation.line}")
    steps, warnings = removal.steps + then.steps, removal.warnings + then.warnings
    return Reply(then.now, f"{removal.text} {then.text}", then.result, warnings=warnings, steps=steps)


def carry_out(
    context: Context,
    line: Line,
    invocation: Invocation,
    *,
    called: deque[str],
    other: Pending | None = None,
    earlier: Pending | None = None,
) -> Reply:
    """`other` is a different line that is waiting, and goes on doing so. `earlier` is this one, as it waited."""
    history, now = context.history, context.now
    resolved = resolve(now.moment, line, invocation, dice=next_dice(context), called=called)
    if isinstance(resolved, Pending):
        if other:
            raise still_waiting(other)
        if earlier:
            resolved.entered = entered_so_far(context.state, earlier, resolved)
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
