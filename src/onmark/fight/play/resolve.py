"""Running one line through the rules. Play and amend both come through here."""

from collections import deque
from random import Random

from msgspec.structs import replace

from onmark.core.notes import read_aloud
from onmark.core.recorder import AUTO, Answer, DiceSource, Fallen, Recorder, Waiting
from onmark.core.text import fold, listed
from onmark.fight.store.entry import Entry, Invocation, Pending
from onmark.fight.store.history import Moment
from onmark.game.status import when
from onmark.language.command import Line


def dice_at(seed: str, number: int) -> DiceSource:
    """Each roll follows from the seed, the place in history and its own name, so undo does not reroll."""
    return lambda name: Random(f"{seed}/{number}/{name}").random


def resolve(
    before: Moment,
    line: Line,
    invocation: Invocation,
    dice: DiceSource,
    called: deque[str],
    fallen: Fallen | None = None,
) -> tuple[Entry, Moment, list[Answer]] | Pending:
    """The entry, the state after it and the answers that were not needed; or else the question that holds it up."""
    game, state = before.game, before.copy()
    up, time = game.up(state), when(game, state)
    line.forced = invocation.forced
    if invocation.sheet:
        line.values["embedded"] = invocation.sheet
    table = Recorder(dice, invocation.answers, called, forced=invocation.forced)
    try:
        line.command.run(state, table, line)
        _log_ruling(table, invocation)
        table.turns_pass(lambda: when(game, state), fallen or {})
        game.settle(state, table)
    except Waiting as waiting:
        return Pending(replace(invocation, answers=table.used + table.unused()), waiting.question, table.steps)
    now_up = game.up(state)
    ends_turn = up is not None and (now_up is None or (now_up.name, when(game, state)) != (up.name, time))
    if not read_aloud(table.steps) and line.command.role != "look":
        table.confide("{who}'s turn ends." if up and ends_turn else "Done.", who=[up] if up else [])
    entry = Entry(invocation=replace(invocation, answers=table.used), steps=table.steps, result=table.result, when=time)
    entry.up, entry.then_up, entry.ends_turn = up.name if up else "", now_up.name if now_up else "", ends_turn
    return entry, Moment.of(state), table.unused()


def _log_ruling(table: Recorder, invocation: Invocation) -> None:
    reason = f": {invocation.reason}" if invocation.reason else ""
    if table.overruled:
        table.confide("Referee's ruling{reason} (by the rules, {rules}).", reason=reason, rules=listed(table.overruled))
    elif invocation.forced:
        table.confide("Referee's ruling{reason}.", reason=reason)


def not_needed(answers: list[Answer], called: deque[str]) -> list[str]:
    """Warnings for what was supplied in vain."""
    spare = [str(answer) for answer in answers if not answer.fell] + [word for word in called if fold(word) != AUTO]
    return [f"{word} was not needed." for word in spare]
