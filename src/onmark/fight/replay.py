"""Running part of the log again after one of its dice has changed. Every other die stays as it fell."""

from collections import deque
from dataclasses import dataclass, field

from msgspec.structs import replace

from onmark.core.errors import AgainstRules, BadAnswer, Refused
from onmark.core.names import pick
from onmark.core.notes import Note, Roll
from onmark.core.recorder import Answer, Question
from onmark.fight.call import Call
from onmark.fight.entry import Entry, Order, Pending
from onmark.fight.history import Moment
from onmark.fight.resolve import dice_at, resolve
from onmark.language.tokens import split


class Asked(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Cancelled(Exception):
    pass


@dataclass
class Replay:
    call: Call
    moment: Moment
    place: int
    fresh: list[Answer]  # for rolls that are newly needed
    called: deque[str]
    policy: str | None  # for actions that have become impossible: drop, stand, or None to ask
    made: list[Entry] = field(default_factory=list)
    retold: list[tuple[int, str, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # those that are new
    later_rolls: list[Roll] = field(default_factory=list)  # newly needed, after the corrected entry

    def run(self, past: list[Entry], corrected: Order) -> None:
        """`corrected` stands in for the order of the first entry."""
        self._compare(past[0], self._resolve(corrected))
        later = past[1:]
        for place, old in enumerate(later):
            if old.remark:
                self._keep(replace(old, undo_to=None), self.moment)
                continue
            rest = (later[after] for after in range(place, len(later)))
            following = next((entry.then_up for entry in rest if entry.then_up not in ("", old.up)), "")
            new = self._again(old, following)
            self._compare(old, new)
            fallen = {(answer.who, answer.what) for answer in old.order.answers}
            self.later_rolls += [roll for roll in new.rolls if (roll.who, roll.what) not in fallen]

    def ask(self, what: str, prompt: str, choices: dict[str, str]) -> str:
        choices = {**choices, "cancel": "leave history alone"}
        if not self.called:
            raise Asked(Question("", what, choices=choices, prompt=prompt))
        chosen = pick(self.called.popleft(), choices, "choice")
        if chosen == "cancel":
            raise Cancelled
        return chosen

    def _compare(self, old: Entry, new: Entry) -> None:
        self.warnings += [warning for warning in new.warnings if warning not in old.warnings]
        if new.text != old.text:
            self.retold.append((old.place, old.text, new.text))

    def _again(self, old: Entry, following: str) -> Entry:
        """`following` is whoever came up after the entry's own fighter."""
        found = self.call.language.find(split(old.order.line).tokens)
        if found and found[0].verb == "next" and not self._reach_turn(old.up, following):
            return self._drop(old, f"{old.up} no longer has that turn")
        try:
            return self._resolve(old.order)
        except BadAnswer:
            raise
        except Refused as error:
            return self._impossible(old, error, following)

    def _impossible(self, old: Entry, error: Refused, following: str) -> Entry:
        choices = {"drop": "it never happened"} | (
            {"stand": "as your ruling"} if isinstance(error, AgainstRules) else {}
        )
        prompt = f"Entry {old.place} ({old.order.line}) could not have happened: {error}."
        chosen = self.policy if self.policy in choices else self.ask("impossible", prompt, choices)
        if chosen == "stand":
            self._reach_turn(old.up, following)
            return self._resolve(
                replace(old.order, forced=True, reason=old.order.reason or "stands after a correction")
            )
        dropped = self._drop(old, str(error))
        if old.ends_turn and self._up() == old.up:
            # The turn is spent all the same, and the rolls at its end stay as they fell.
            return replace(dropped, steps=dropped.steps + self._resolve(Order("next", old.order.answers)).steps)
        return dropped

    def _reach_turn(self, name: str, following: str) -> bool:
        """Pass the turns of those who had none before the correction. False if this fighter's own turn is gone."""
        for _ in range(len(self.moment.state.fighters)):
            upcoming = [fighter.name for fighter in self.moment.game.upcoming(self.moment.state)]
            if self._up() in ("", name, following) or name not in upcoming:
                break
            self._resolve(Order("next"))
        return self._up() == name

    def _up(self) -> str:
        up = self.moment.game.up(self.moment.state)
        return up.name if up else ""

    def _drop(self, old: Entry, why: str) -> Entry:
        note = Note("referee", "Dropped by a correction: {line} ({why}).", {"line": old.order.line, "why": why})
        return self._keep(Entry(order=Order(old.order.line), steps=[note], when=old.when, remark=True), self.moment)

    def _resolve(self, order: Order) -> Entry:
        line = self.call.language.parse(split(order.line), self.moment.state)
        called = deque(self.called)  # a refused attempt must not use them up
        order = replace(order, answers=order.answers + self.fresh)
        found = resolve(self.moment, line, order, dice_at(self.call.history.file.seed, self.place), called)
        if isinstance(found, Pending):
            raise Asked(found.question)
        entry, moment, spare = found
        self.called, self.fresh = called, [answer for answer in self.fresh if any(answer is one for one in spare)]
        return self._keep(entry, moment)

    def _keep(self, entry: Entry, moment: Moment) -> Entry:
        entry.changes = self.moment.changes_to(moment)
        self.made.append(entry)
        self.moment, self.place = moment, self.place + 1
        return entry
