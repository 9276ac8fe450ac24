"""Reading an `amend` line: which past roll it means, and what that should have been."""

from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.notes import Note
from onmark.core.recorder import Answer
from onmark.core.text import fold
from onmark.fight.play.context import Context
from onmark.fight.store.entry import Entry, Invocation
from onmark.game.fighter_commands import RENAMED
from onmark.language.command import Line


class Correction(NamedTuple):
    entry: Entry  # as it stands
    corrected: Invocation  # with the new total in
    fresh: list[Answer]  # for rolls that are newly needed
    heading: str


def read_correction(context: Context, line: Line, answers: list[Answer]) -> Correction:
    """`answers` are the line's own dice, the first of which is the wrong roll, and then any that were given since."""
    answers = _with_full_names(context, answers)
    entry, answers = _entry_with(context, answers, line.get("entry"))
    roll = answers[0]
    name = f"{roll.who}.{roll.what}"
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


def _entry_with(context: Context, answers: list[Answer], number: int | None) -> tuple[Entry, list[Answer]]:
    """The entry of that number, or else the latest with the first answer's roll; and the answers, as named then."""
    history, now = context.history, context.now
    if number is not None:
        history.entry_numbered(now, number)  # refuses a number that the log does not have
    # A name is that of whoever bears it now, or else as the log has it. With an entry, the log's comes first.
    for follows_renames in (True, False) if number is None else (False, True):
        named = answers
        for entry in history.backwards(now.head.id):
            has_it = not entry.remark and any(_same_roll(answer, named[0]) for answer in entry.invocation.answers)
            if has_it and number in (None, entry.number):
                return entry, named
            if number == entry.number:
                break
            if follows_renames and (names := names_changed(entry)):
                named = renamed(named, *reversed(names))
    where = "the log" if number is None else f"entry {number}"
    raise Refused(f"{where} has no roll called {answers[0].who}.{answers[0].what}")


def names_changed(entry: Entry) -> tuple[str, str] | None:
    """The old name and the new, if it is a `rename`."""
    for step in entry.steps:
        if isinstance(step, Note) and step.wording == RENAMED:
            return str(step.facts["who"]), str(step.facts["name"])
    return None


def renamed(answers: list[Answer], old: str, new: str) -> list[Answer]:
    return [replace(answer, who=new) if answer.who == old else answer for answer in answers]


def _with_full_names(context: Context, answers: list[Answer]) -> list[Answer]:
    """A name may be that of someone who has since been removed or renamed, so the log is searched for it."""
    names = dict.fromkeys(context.state.fighters)
    here = set(map(fold, names))
    if any(fold(answer.who) not in here for answer in answers):
        for entry in context.history.backwards(context.now.head.id):
            names |= dict.fromkeys(answer.who for answer in entry.invocation.answers)
            names |= dict.fromkeys(names_changed(entry) or ())
    return [
        replace(one, who=one.who if one.who in names else pick(one.who, names, "fighter"), loose=False)
        for one in answers
    ]
