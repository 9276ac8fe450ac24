"""Correcting a past roll: the same replay as waiting for a die, with one answer changed."""

from collections import deque
from random import Random
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.notes import Note
from onmark.core.recorder import AUTO, Answer, DiceSource
from onmark.core.text import fold
from onmark.fight.amend.differences import Difference, aftermaths, differences
from onmark.fight.amend.replay import Asked, Cancelled, Redone, Replay
from onmark.fight.play.context import Context
from onmark.fight.play.lines import still_waiting
from onmark.fight.play.outcome import Reply
from onmark.fight.play.resolve import not_needed
from onmark.fight.store.entry import Entry, Head, Invocation, Pending
from onmark.fight.store.history import Moment, Now
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag
from onmark.language.tokens import quote

COMMANDS = Commands("History", "fight")


def _loaded(fraction: float) -> DiceSource:
    """Dice that fall one way, though only so many times: a tie that is rolled again must come to an end."""
    return lambda name: (lambda: fraction) if int(name.rpartition(".")[2]) <= 20 else Random(f"{fraction}{name}").random


_EXTREMES = _loaded(0), _loaded(0.5), _loaded(0.999_999)


class Amendment(Struct):
    """What a correction changes, as far as it has been worked out."""

    heading: str
    retold: list[tuple[int, str, str]]  # an entry's number, its old text and its new
    differences: list[Difference]
    shortcut: list[str] = []  # the cheap way: lines that change the pools now, and leave history alone

    def text(self) -> str:
        lines = [self.heading]
        for place, old, new in self.retold:
            lines += [f"  {place}. was: {old}", f"  {place}. now: {new}"]
        lines += [f"  {difference}" for difference in self.differences]
        if self.shortcut:
            lines.append(f"Or leave history alone: cancel, then {'; '.join(self.shortcut)}")
        return "\n".join(lines)

    def result(self, applied: bool) -> dict[str, Any]:
        return {"applied": applied, "differences": to_builtins(self.differences)}


@COMMANDS.add(
    "amend",
    "Correct a past roll: the latest of that name, unless an entry is given. Further dice answer newly needed rolls.",
    Word("entry", kinds.POSITIVE, optional=True),
    Key("nth", kinds.POSITIVE, "which of the entry's rolls of that name (the last)"),
    Key(
        "impossible", kinds.choice("drop", "stand"), "what to do with later actions that could not have happened (ask)"
    ),
    flag("ask", "show the differences, and wait for apply or cancel"),
    example="amend Anvil.damage=33 Slab.knockdown=14",
    enlists=True,
)
def amend(context: Context, line: Line) -> Reply:
    if pending := context.now.head.pending:
        raise still_waiting(pending)
    return correct(context, line, Invocation(line.text, line.dice, line.forced, line.reason), [])


def correct(context: Context, line: Line, invocation: Invocation, called: list[str]) -> Reply:
    if not invocation.answers:
        raise Refused("amend needs the corrected roll, as in: amend Name.damage=33")
    history, now = context.history, context.now
    answers = _named(context, invocation.answers)
    wrong, corrected, fresh, heading = _correction(context, line, answers[: len(line.dice)])
    fresh += answers[len(line.dice) :]
    after = history.moment_at(now, wrong.id)
    start = history.moment_at(Now(now.version, Head(wrong.id), after), wrong.parent)
    replay = Replay(context, start, wrong.number, fresh, deque(called), line.get("impossible"))
    found = Amendment(heading, replay.retold, [])
    try:
        redone = replay.run(history.entries(now.head.id, now.head.number - wrong.number + 1), corrected)
        present = differences(now.moment, replay.moment)
        found.differences = _at_the_time(wrong, after, [redone], present) + present
        if line.get("ask"):
            replay.ask("amend", "", {"apply": ""})
    except Cancelled:
        return Reply(history.wait(now, None), "The correction is dropped, and history stays as it was.")
    except Asked as asked:
        # If the corrected entry itself lacks a roll, it is tried with that falling low, middling and high.
        trials = (
            [replay.first]
            if replay.first
            else [
                Replay(context, start, wrong.number, fresh, deque([*called, AUTO]), dice=dice).run([wrong], corrected)
                for dice in _EXTREMES
            ]
        )
        found.shortcut, outright = _outright(now.moment, after, trials)
        found.differences = found.differences or _at_the_time(wrong, after, trials, outright) + outright
        shown = Note("referee", "{text}", {"text": found.text()})
        now = history.wait(now, Pending(invocation, asked.question, [shown], called, rewrites=True))
        return Reply(now, f"{found.text()}\n{asked.question.text()}", found.result(applied=False), view=found)
    record = _record(invocation, found, undo_to=now.head.id)
    now = history.branch(now, wrong, [*replay.made, record], replay.moment)
    first, warnings = replay.made[0], replay.warnings + not_needed(replay.fresh, replay.called)
    result, steps = first.result | found.result(applied=True), [*first.steps, *replay.later_rolls]
    return Reply(now, found.text(), result, warnings=warnings, steps=steps, view=found)


def _named(context: Context, answers: list[Answer]) -> list[Answer]:
    """With each name in full. It may be that of someone who has since been removed."""
    names = dict.fromkeys(context.now.moment.state.fighters)
    here = set(map(fold, names))
    if any(fold(answer.who) not in here for answer in answers):
        names |= {
            one.who: None
            for entry in context.history.backwards(context.now.head.id)
            for one in entry.invocation.answers
        }
    return [
        replace(one, who=one.who if one.who in names else pick(one.who, names, "fighter"), loose=False)
        for one in answers
    ]


def _at_the_time(wrong: Entry, after: Moment, trials: list[Redone], shown: list[Difference]) -> list[Difference]:
    """What is sure to differ in the corrected entry itself, such as knockback, or shock that has since worn off."""
    first, *others = (aftermaths((wrong, after), trial) for trial in trials)
    known, sure = {one.what for one in shown}, set(first).intersection(*others)
    # A result that only repeats a roll is in the heading already.
    sure -= {
        Difference(old.what, str(old.total), str(new.total))
        for old, new in zip(wrong.rolls, trials[0].entry.rolls, strict=False)
    }
    return [
        replace(one, what=f"{one.what}, in entry {wrong.number}")
        for one in first
        if one in sure and one.what not in known
    ]


def _outright(now: Moment, after: Moment, trials: list[Redone]) -> tuple[list[str], list[Difference]]:
    """What the new total does to the pools in its own entry; nothing, while that hangs on a roll yet to be made."""
    present, was, instead, *others = map(_pools, (now, after, *(trial.moment for trial in trials)))
    if any(other != instead for other in others):
        return [], []
    lines, found = [], []
    for name in (name for name in present if name in was and name in instead):
        shifts = {key: instead[name].get(key, 0) - was[name].get(key, 0) for key in present[name]}
        if changed := {key: present[name][key] + shift for key, shift in shifts.items() if shift}:
            lines.append(f"set {quote(name)} " + " ".join(f"{key}={value}" for key, value in changed.items()))
            found += [Difference(f"{name} {key}", str(present[name][key]), str(changed[key])) for key in changed]
    return lines, found


def _pools(moment: Moment) -> dict[str, dict[str, int]]:
    game, state = moment.game, moment.state
    return {name: {one.key: one.now for one in game.row(state, state.fighters[name]).meters} for name in state.fighters}


def _record(invocation: Invocation, found: Amendment, undo_to: int) -> Entry:
    reason = f" ({invocation.reason})" if invocation.reason else ""
    notes = [Note("referee", "Corrected{reason}. {what}", {"reason": reason, "what": found.heading})]
    notes += [
        Note("reason", "Entry {place} was: {old}", {"place": place, "old": old}) for place, old, _ in found.retold
    ]
    notes += [Note("reason", "{difference}", {"difference": str(one)}) for one in found.differences]
    return Entry(invocation=Invocation(invocation.line), steps=[*notes], remark=True, undo_to=undo_to)


def _correction(context: Context, line: Line, answers: list[Answer]) -> tuple[Entry, Invocation, list[Answer], str]:
    """The entry to correct, its order with the new total in, the dice for newly needed rolls, and a heading."""
    name = answers[0].who, answers[0].what
    log = (
        [context.history.entry_numbered(context.now, line["entry"])]
        if "entry" in line
        else context.history.backwards(context.now.head.id)
    )
    wrong = next(
        (one for one in log if not one.remark and any((a.who, a.what) == name for a in one.invocation.answers)), None
    )
    if wrong is None:
        where = f"entry {line['entry']}" if "entry" in line else "the log"
        raise Refused(f"{where} has no roll called {name[0]}.{name[1]}")
    kept = list(wrong.invocation.answers)
    places = [place for place, answer in enumerate(kept) if (answer.who, answer.what) == name]
    if line.get("nth", 0) > len(places):
        raise Refused(f"entry {wrong.number} has only {len(places)} of {name[0]}.{name[1]}")
    new = [answer for answer in answers if (answer.who, answer.what) == name]
    places = places[line["nth"] - 1 :][:1] if "nth" in line else places[-len(new) :]
    was = ",".join(kept[place].value for place in places)
    for place, answer in zip(places, new, strict=False):
        kept[place] = replace(answer, versus=kept[place].versus, due=kept[place].due)
    fresh = list(answers)
    for answer in new[: len(places)]:
        fresh.remove(answer)
    now = ",".join(kept[place].value for place in places)
    change = f"stays {was}" if now == was else f"is {now}, not {was}"
    return wrong, replace(wrong.invocation, answers=kept), fresh, f"Entry {wrong.number}: {name[0]}.{name[1]} {change}."
