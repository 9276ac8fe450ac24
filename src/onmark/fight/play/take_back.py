"""`undo` in mid-action: what has been entered for a waiting line, and taking back the last of it."""

from collections import Counter

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.notes import Roll
from onmark.core.recorder import Answer
from onmark.core.state import AnyState
from onmark.fight.play.context import Context
from onmark.fight.play.outcome import Reply
from onmark.fight.play.waiting import attempt
from onmark.fight.store.entry import Entered, Invocation, Pending


def entered_so_far(state: AnyState, earlier: Pending, later: Pending) -> list[Entered]:
    """In the order of entry, which is not that of use, since a die may be given in advance."""
    known, entered = Counter(_by_hand(state, earlier)), list(earlier.entered)
    for one in _by_hand(state, later):
        known[one] -= 1
        if known[one] < 0:
            entered.append(one)
    return entered


def _by_hand(state: AnyState, pending: Pending) -> list[Entered]:
    """The totals and choices that were called, and the rolls that someone with real dice left to the table."""
    real_dice = {name for name, fighter in state.fighters.items() if fighter.real_dice}
    asked = {(step.who, step.what) for step in pending.steps if isinstance(step, Roll) and step.who in real_dice}
    return [Entered(one.who, one.what) for one in pending.invocation.answers if one.called or _name(one) in asked]


def take_back(context: Context, pending: Pending) -> Reply | None:
    """None if there is nothing to take back but the line itself."""
    if not pending.entered:
        return None
    *entered, last = pending.entered
    invocation = pending.invocation
    if last.line:
        taken, invocation = invocation.line.removeprefix(last.line).strip(), replace(invocation, line=last.line)
    else:
        places = [index for index, one in enumerate(invocation.answers) if _name(one) == (last.who, last.what)]
        if not places:
            return None
        taken, invocation = str(invocation.answers[places[-1]]), _without(invocation, places[-1])
    try:
        again = attempt(context, invocation)
    except Refused:
        return None
    if not isinstance(again, Pending):
        return None
    now = context.history.wait(context.now, replace(again, entered=entered))
    return Reply(now, f"Taken back: {taken}. {again.question.text()}", steps=again.steps)


def _without(invocation: Invocation, index: int) -> Invocation:
    """What the table rolled afterwards goes too. It falls the same way if it is needed again."""
    answers = invocation.answers
    return replace(invocation, answers=answers[:index] + [one for one in answers[index + 1 :] if one.called])


def _name(answer: Answer) -> tuple[str, str]:
    return answer.who, answer.what
