"""Running one line through the rules. Play and amend both come through here."""

from collections import deque
from random import Random

from msgspec.structs import replace

from onmark.core.notes import read_aloud
from onmark.core.recorder import AUTO, Answer, DiceSource, Fallen, Recorder, Waiting
from onmark.core.text import fold, listed
from onmark.fight.store.entry import Entry, Order, Pending
from onmark.fight.store.history import Moment
from onmark.game.status import when
from onmark.language.command import Line


def dice_at(seed: str, place: int) -> DiceSource:
    """Each roll follows from the seed, the place in history and its own name, so undo does not reroll."""
    return lambda name: Random(f"{seed}/{place}/{name}").random


def resolve(
    before: Moment, line: Line, order: Order, dice: DiceSource, called: deque[str], fallen: Fallen | None = None
) -> tuple[Entry, Moment, list[Answer]] | Pending:
    """The entry, the state after it and the answers that were not needed; or else the question that holds it up."""
    game, state = before.game, before.copy()
    up, time = game.up(state), when(game, state)
    line.forced = order.forced
    if order.sheet:
        line.values["embedded"] = order.sheet
    table = Recorder(dice, order.answers, called, forced=order.forced)
    try:
        line.command.run(state, table, line)
        _log_ruling(table, order)
        table.turns_pass(lambda: when(game, state), fallen or {})
        game.settle(state, table)
    except Waiting as waiting:
        return Pending(replace(order, answers=table.used + table.unused()), waiting.question, table.steps)
    now_up = game.up(state)
    ends_turn = up is not None and (now_up is None or (now_up.name, when(game, state)) != (up.name, time))
    if not read_aloud(table.steps) and line.command.role != "look":
        table.confide("{who}'s turn ends." if up and ends_turn else "Done.", who=[up] if up else [])
    entry = Entry(order=replace(order, answers=table.used), steps=table.steps, result=table.result, when=time)
    entry.up, entry.then_up, entry.ends_turn = up.name if up else "", now_up.name if now_up else "", ends_turn
    return entry, Moment.of(state), table.unused()


def _log_ruling(table: Recorder, order: Order) -> None:
    reason = f": {order.reason}" if order.reason else ""
    if table.overruled:
        table.confide("Referee's ruling{reason} (by the rules, {rules}).", reason=reason, rules=listed(table.overruled))
    elif order.forced:
        table.confide("Referee's ruling{reason}.", reason=reason)


def not_needed(answers: list[Answer], called: deque[str]) -> list[str]:
    """Warnings for what was supplied in vain."""
    spare = [str(answer) for answer in answers if not answer.fell] + [word for word in called if fold(word) != AUTO]
    return [f"{word} was not needed." for word in spare]
