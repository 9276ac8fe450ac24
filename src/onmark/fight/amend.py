"""Correcting a past roll: the same replay as waiting for a die, with one answer changed."""

from collections import deque
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.notes import Note
from onmark.core.recorder import AUTO, Answer
from onmark.fight.call import Call
from onmark.fight.differences import Difference, differences
from onmark.fight.entry import Entry, Order, Pending
from onmark.fight.outcome import Reply
from onmark.fight.play import still_waiting
from onmark.fight.replay import Asked, Cancelled, Replay
from onmark.fight.resolve import not_needed
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag
from onmark.language.tokens import quote

COMMANDS = Commands("History", "table")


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
)
def amend(call: Call, line: Line) -> Reply:
    if pending := call.now.head.pending:
        raise still_waiting(pending)
    return correct(call, line, Order(line.text, line.dice, line.forced, line.reason), [])


def correct(call: Call, line: Line, order: Order, called: list[str]) -> Reply:
    if not order.answers:
        raise Refused("amend needs the corrected roll, as in: amend Name.damage=33")
    history, now = call.history, call.now
    wrong, corrected, fresh, heading = _correction(call, line, order.answers)
    replay = Replay(
        call, history.moment_at(now, wrong.parent), wrong.place, fresh, deque(called), line.get("impossible")
    )
    found = Amendment(heading, replay.retold, [])
    try:
        replay.run(history.entries(now.head.id, now.head.place - wrong.place + 1), corrected)
        found.differences = differences(now.moment, replay.moment)
        if line.get("ask"):
            replay.ask("amend", "", {"apply": ""})
    except Cancelled:
        return Reply(history.wait(now, None), "The correction is dropped, and history stays as it was.")
    except Asked as asked:
        found.shortcut, outright = _outright(call, wrong, corrected)
        found.differences = found.differences or outright
        shown = Note("referee", "{text}", {"text": found.text()})
        now = history.wait(now, Pending(order, asked.question, [shown], called, rewrites=True))
        return Reply(now, f"{found.text()}\n{asked.question.text()}", found.result(applied=False), view=found)
    record = _record(order, found, undo_to=now.head.id)
    now = history.branch(now, wrong, [*replay.made, record], replay.moment)
    first, warnings = replay.made[0], replay.warnings + not_needed(replay.fresh, replay.called)
    result, steps = first.result | found.result(applied=True), [*first.steps, *replay.later_rolls]
    return Reply(now, found.text(), result, warnings=warnings, steps=steps, view=found)


def _outright(call: Call, wrong: Entry, corrected: Order) -> tuple[list[str], list[Difference]]:
    """What the new total does to the pools in its own entry, which no further roll is likely to change."""
    history, now, game = call.history, call.now, call.now.moment.game
    replay = Replay(call, history.moment_at(now, wrong.parent), wrong.place, [], deque([AUTO]), None)
    replay.run([wrong], corrected)
    states = now.moment.state, history.moment_at(now, wrong.id).state, replay.moment.state
    lines, found = [], []
    for name in (name for name in states[0].fighters if all(name in state.fighters for state in states)):
        present, was, instead = (
            {one.key: one.now for one in game.row(state, state.fighters[name]).meters} for state in states
        )
        shifted = {key: value + instead.get(key, 0) - was.get(key, 0) for key, value in present.items()}
        if changed := {key: value for key, value in shifted.items() if value != present[key]}:
            lines.append(f"set {quote(name)} " + " ".join(f"{key}={value}" for key, value in changed.items()))
            found += [Difference(f"{name} {key}", str(present[key]), str(value)) for key, value in changed.items()]
    return lines, found


def _record(order: Order, found: Amendment, undo_to: int) -> Entry:
    reason = f" ({order.reason})" if order.reason else ""
    notes = [Note("referee", "Corrected{reason}. {what}", {"reason": reason, "what": found.heading})]
    notes += [
        Note("reason", "Entry {place} was: {old}", {"place": place, "old": old}) for place, old, _ in found.retold
    ]
    notes += [Note("reason", "{difference}", {"difference": str(one)}) for one in found.differences]
    return Entry(order=Order(order.line), steps=[*notes], remark=True, undo_to=undo_to)


def _correction(call: Call, line: Line, answers: list[Answer]) -> tuple[Entry, Order, list[Answer], str]:
    """The entry to correct, its order with the new total in, the dice for newly needed rolls, and a heading."""
    name = answers[0].who, answers[0].what
    log = (
        [call.history.at_place(call.now, line["entry"])]
        if "entry" in line
        else call.history.backwards(call.now.head.id)
    )
    wrong = next(
        (one for one in log if not one.remark and any((a.who, a.what) == name for a in one.order.answers)), None
    )
    if wrong is None:
        where = f"entry {line['entry']}" if "entry" in line else "the log"
        raise Refused(f"{where} has no roll called {name[0]}.{name[1]}")
    kept = list(wrong.order.answers)
    places = [place for place, answer in enumerate(kept) if (answer.who, answer.what) == name]
    if line.get("nth", 0) > len(places):
        raise Refused(f"entry {wrong.place} has only {len(places)} of {name[0]}.{name[1]}")
    new = [answer for answer in line.dice if (answer.who, answer.what) == name]
    places = places[line["nth"] - 1 :][:1] if "nth" in line else places[-len(new) :]
    was = ",".join(kept[place].value for place in places)
    for place, answer in zip(places, new, strict=False):
        kept[place] = replace(answer, versus=kept[place].versus)
    fresh = list(answers)
    for answer in new[: len(places)]:
        fresh.remove(answer)
    now = ",".join(kept[place].value for place in places)
    return (
        wrong,
        replace(wrong.order, answers=kept),
        fresh,
        f"Entry {wrong.place}: {name[0]}.{name[1]} is {now}, not {was}.",
    )
