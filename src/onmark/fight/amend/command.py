"""Correcting a past roll: the same replay as waiting for a die, with one answer changed."""

from collections import deque
from collections.abc import Callable
from random import Random

from onmark.core.errors import Refused
from onmark.core.notes import Note, Step
from onmark.core.recorder import AUTO, DiceSource
from onmark.fight.amend.amendment import Amendment
from onmark.fight.amend.correction import Correction, read_correction
from onmark.fight.amend.differences import Played, differences, differences_at_the_time, shortcut
from onmark.fight.amend.replay import Asked, Cancelled, Replay
from onmark.fight.play.context import Context
from onmark.fight.play.lines import still_waiting
from onmark.fight.play.outcome import Reply
from onmark.fight.play.resolve import not_needed
from onmark.fight.store.entry import Entry, Head, Invocation, Pending
from onmark.fight.store.history import Moment, Now
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("History", "fight")

_LOW_MIDDLING_HIGH = (0, 0.5, 0.999_999)  # as fractions of a roll's range
_MOST_FIXED_ROLLS = 20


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
    dice_for_absent=True,
)
def amend(context: Context, line: Line) -> Reply:
    if pending := context.now.head.pending:
        raise still_waiting(pending)
    return correct(context, line, Invocation.of(line), called=[])


def correct(context: Context, line: Line, invocation: Invocation, *, called: list[str]) -> Reply:
    """`called` is every bare total and choice so far, since the replay starts afresh after each question."""
    if not invocation.answers:
        raise Refused("amend needs the corrected roll, as in: amend Name.damage=33")
    history, now = context.history, context.now
    correction = read_correction(context, line, invocation.answers)
    wrong = Played(correction.entry, history.moment_at(now, correction.entry.id))
    before = history.moment_at(Now(now.version, Head(wrong.entry.id), wrong.moment), wrong.entry.parent)
    replay = Replay(context, correction, moment=before, called=deque(called), policy=line.get("impossible"))
    amendment = Amendment(correction.heading, replay.retold, differences=[])
    _wrong, *later = history.entries(now.head.id, now.head.number - wrong.entry.number + 1)
    try:
        first = replay.run(later)
        at_present = differences(now.moment, replay.moment)
        amendment.differences = differences_at_the_time(wrong, [first], known=at_present) + at_present
        if line.get("ask"):
            replay.ask("amend", prompt="", choices={"apply": ""})
    except Cancelled:
        return Reply(history.wait(now, None), "The correction is dropped, and history stays as it was.")
    except Asked as asked:
        trials = [replay.first] if replay.first else _trials(context, correction, before, called)
        by_hand = shortcut(now.moment, wrong, trials)
        amendment.shortcut = by_hand.lines
        if not amendment.differences:
            at_the_time = differences_at_the_time(wrong, trials, known=by_hand.differences)
            amendment.differences = at_the_time + by_hand.differences
        shown = Note("referee", "{text}", {"text": amendment.text()})
        now = history.wait(now, Pending(invocation, asked.question, steps=[shown], called=called, rewrites=True))
        text = f"{amendment.text()}\n{asked.question.text()}"
        return Reply(now, text, amendment.result(applied=False), view=amendment)
    record = _record(invocation, amendment, undo_to=now.head.id)
    return Reply(
        history.branch(now, wrong.entry, [*replay.made, record], replay.moment),
        amendment.text(),
        first.entry.result | amendment.result(applied=True),
        warnings=replay.warnings + not_needed(replay.fresh, replay.called),
        steps=[*first.entry.steps, *replay.later_rolls],
        view=amendment,
    )


def _trials(context: Context, correction: Correction, before: Moment, called: list[str]) -> list[Played]:
    """The corrected entry still lacks a roll, so it is tried with that falling low, middling and high."""
    return [
        Replay(context, correction, moment=before, called=deque([*called, AUTO]), dice=_fixed(fraction)).run(later=[])
        for fraction in _LOW_MIDDLING_HIGH
    ]


def _fixed(fraction: float) -> DiceSource:
    """Dice that fall one way, though only so many times: a tie that is rolled again must come to an end."""

    def source(name: str) -> Callable[[], float]:
        _roll, _, nth = name.rpartition(".")
        return (lambda: fraction) if int(nth) <= _MOST_FIXED_ROLLS else Random(f"{fraction}{name}").random

    return source


def _record(invocation: Invocation, amendment: Amendment, undo_to: int) -> Entry:
    """The log's own entry for a correction."""
    reason = f" ({invocation.reason})" if invocation.reason else ""
    steps: list[Step] = [Note("referee", "Corrected{reason}. {what}", {"reason": reason, "what": amendment.heading})]
    for one in amendment.retold:
        steps.append(Note("reason", "Entry {place} was: {old}", {"place": one.number, "old": one.old}))
    steps += [Note("reason", "{difference}", {"difference": str(one)}) for one in amendment.differences]
    return Entry(invocation=Invocation(invocation.line), steps=steps, remark=True, undo_to=undo_to)
