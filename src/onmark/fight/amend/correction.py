"""Reading an `amend` line: which past roll it means, and what that should have been."""

from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.recorder import Answer
from onmark.core.text import fold
from onmark.fight.play.context import Context
from onmark.fight.store.entry import Entry, Invocation
from onmark.language.command import Line


class Correction(NamedTuple):
    entry: Entry  # as it stands
    corrected: Invocation  # with the new total in
    fresh: list[Answer]  # for rolls that are newly needed
    heading: str


def read_correction(context: Context, line: Line, answers: list[Answer]) -> Correction:
    """`answers` are the line's own dice, the first of which is the wrong roll, and then any that were given since."""
    answers = _with_full_names(context, answers)
    roll = answers[0]
    name = f"{roll.who}.{roll.what}"
    entry = _entry_with(context, roll, line.get("entry"))
    stored = list(entry.invocation.answers)
    indexes = [index for index, answer in enumerate(stored) if _same_roll(answer, roll)]
    if line.get("nth", 0) > len(indexes):
        raise Refused(f"entry {entry.number} has only {len(indexes)} of {name}")
    totals = [answer for answer in answers[: len(line.dice)] if _same_roll(answer, roll)]
    indexes = [indexes[line["nth"] - 1]] if "nth" in line else indexes[-len(totals) :]
    old = ",".join(stored[index].value for index in indexes)
    fresh = list(answers)
    for index, total in zip(indexes, totals, strict=False):
        stored[index] = replace(total, versus=stored[index].versus, due=stored[index].due)
        fresh.remove(total)
    new = ",".join(stored[index].value for index in indexes)
    change = f"stays {old}" if new == old else f"is {new}, not {old}"
    heading = f"Entry {entry.number}: {name} {change}."
    return Correction(entry, replace(entry.invocation, answers=stored), fresh, heading)


def _same_roll(one: Answer, other: Answer) -> bool:
    return one.who == other.who and one.what == other.what


def _entry_with(context: Context, roll: Answer, number: int | None) -> Entry:
    """The entry of that number, or else the latest with a roll of that name."""
    history, now = context.history, context.now
    for entry in history.backwards(now.head.id) if number is None else [history.entry_numbered(now, number)]:
        if not entry.remark and any(_same_roll(answer, roll) for answer in entry.invocation.answers):
            return entry
    where = "the log" if number is None else f"entry {number}"
    raise Refused(f"{where} has no roll called {roll.who}.{roll.what}")


def _with_full_names(context: Context, answers: list[Answer]) -> list[Answer]:
    """A name may be that of someone who has since been removed, so the log is searched for any that is not here."""
    names = dict.fromkeys(context.state.fighters)
    here = set(map(fold, names))
    if any(fold(answer.who) not in here for answer in answers):
        for entry in context.history.backwards(context.now.head.id):
            names |= dict.fromkeys(answer.who for answer in entry.invocation.answers)
    return [
        replace(one, who=one.who if one.who in names else pick(one.who, names, "fighter"), loose=False)
        for one in answers
    ]
