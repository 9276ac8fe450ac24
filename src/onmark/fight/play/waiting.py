"""A waiting line is run afresh at each answer. Nothing said meanwhile may rewrite the attacks that it has finished."""

from collections import deque

from onmark.core.errors import Refused
from onmark.core.notes import Roll, Step
from onmark.core.text import listed
from onmark.fight.play.context import Context
from onmark.fight.play.resolve import Resolved, next_dice, resolve
from onmark.fight.store.entry import Invocation, Pending
from onmark.language.command import Line

_ATTACK_ROLL = "hit"


def attempt(context: Context, invocation: Invocation) -> Resolved | Pending:
    """What a line would come to now. Nothing is saved."""
    line = context.parse(invocation.line)
    return resolve(context.now.moment, line, invocation, dice=next_dice(context), called=deque())


def finished_steps(pending: Pending, line: Line) -> list[Step]:
    """The rolls and results of those attacks of a waiting line that are over."""
    steps, question = _rolls_and_results(pending.steps), pending.question
    starts = [index for index, step in enumerate(steps) if isinstance(step, Roll) and step.what == _ATTACK_ROLL]
    if not starts:
        return []
    yet_to_roll = set(line.get("attackers", ())).difference(attackers_in(steps))
    if question.what != _ATTACK_ROLL and yet_to_roll.isdisjoint((question.who, question.versus)):
        steps = steps[: starts[-1]]
    while steps and isinstance(steps[-1], Roll):  # those of a coordinated attack have no result as yet
        steps.pop()
    return steps if len(steps) > starts[0] else []


def attackers_in(steps: list[Step]) -> list[str]:
    return list(dict.fromkeys(step.who for step in steps if isinstance(step, Roll) and step.what == _ATTACK_ROLL))


def steps_of(tried: Resolved | Pending) -> list[Step]:
    return _rolls_and_results(tried.steps if isinstance(tried, Pending) else tried.entry.steps)


def keeps(tried: Resolved | Pending, finished: list[Step]) -> bool:
    return steps_of(tried)[: len(finished)] == finished


def _rolls_and_results(steps: list[Step]) -> list[Step]:
    return [step for step in steps if isinstance(step, Roll) or step.kind == "told"]


def involves(context: Context, pending: Pending, name: str) -> bool:
    """Whether a waiting line names him, or has a roll of his."""
    try:
        named = context.parse(pending.invocation.line).fighters_named()
    except Refused:
        return False
    return name in {*named, pending.question.who, *(answer.who for answer in pending.invocation.answers)}


def outlives_removal(before: Context, after: Context, pending: Pending) -> bool:
    """Whether a waiting line can go on now that someone has left. Refuses, if finished attacks would be lost."""
    try:
        line = before.parse(pending.invocation.line)
    except Refused:
        return False
    try:
        # A name may be the start of someone else's.
        same_people = after.parse(line.text).fighters_named() <= line.fighters_named()
        tried = attempt(after, pending.invocation) if same_people else None
    except Refused:
        tried = None
    finished = finished_steps(pending, line)
    if finished and (tried is None or not keeps(tried, finished)):
        raise Refused(
            f"that would wipe out what {listed(attackers_in(finished))} did in the line that is waiting. "
            f"{pending.question.text()} Finish that line first, or say cancel"
        )
    return tried is not None
