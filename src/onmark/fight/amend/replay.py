"""Running part of the log again after one of its dice has changed. Every other die stays as it fell."""

import re
from collections import deque
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.errors import AgainstRules, BadAnswer, Refused
from onmark.core.limits import MOST_FIGHTERS
from onmark.core.names import pick
from onmark.core.notes import Note, Roll
from onmark.core.recorder import AUTO, Answer, DiceSource, Question
from onmark.core.text import fold
from onmark.fight.play.context import Context
from onmark.fight.play.resolve import dice_at, resolve
from onmark.fight.store.entry import Entry, Invocation, Pending
from onmark.fight.store.history import Moment
from onmark.game.status import when
from onmark.language.command import Command
from onmark.language.tokens import split


class Asked(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Cancelled(Exception):
    pass


class Redone(NamedTuple):
    """The corrected entry, and the state just after it."""

    entry: Entry
    moment: Moment


@dataclass
class Replay:
    context: Context
    moment: Moment
    number: int
    fresh: list[Answer]  # for rolls that are newly needed
    called: deque[str]
    policy: str | None = None  # for actions that have become impossible: drop, stand, or None to ask
    dice: DiceSource | None = None  # in place of the fight's own
    made: list[Entry] = field(default_factory=list)
    retold: list[tuple[int, str, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # those that are new
    later_rolls: list[Roll] = field(default_factory=list)  # newly needed, after the corrected entry
    first: Redone | None = None
    _fallen: dict[tuple[str, str, str], list[Answer]] = field(default_factory=dict)  # as turns passed

    def run(self, past: list[Entry], corrected: Invocation) -> Redone:
        """`corrected` stands in for that of the first entry."""
        for invocation in (corrected, *(old.invocation for old in past[1:])):
            for answer in invocation.answers:
                if answer.due:
                    self._fallen.setdefault((answer.due, answer.who, answer.what), []).append(answer)
        self._compare(past[0], self._resolve(corrected))
        self.first = Redone(self.made[0], self.moment)
        rest = deque(past[1:])
        while rest:
            made, old = len(self.made), self._following(rest)
            if old.remark:
                self._keep(replace(old, undo_to=None), self.moment)
                continue
            self._compare(old, self._again(old))
            fallen = {(answer.who, answer.what) for answer in old.invocation.answers}
            rolls = (roll for new in self.made[made:] for roll in new.rolls)
            self.later_rolls += [roll for roll in rolls if (roll.who, roll.what) not in fallen]
        return self.first

    def ask(self, what: str, prompt: str, choices: dict[str, str]) -> str:
        choices = {**choices, "cancel": "leave history alone"}
        # `auto` leaves the dice to the table, but never the referee's decisions.
        word = next((word for word in self.called if fold(word) != AUTO), None)
        if word is None:
            raise Asked(Question("", what, choices=choices, prompt=prompt))
        self.called.remove(word)
        chosen = pick(word, choices, "choice")
        if chosen == "cancel":
            raise Cancelled
        return chosen

    def _compare(self, old: Entry, new: Entry) -> None:
        self.warnings += [warning for warning in new.warnings if warning not in old.warnings]
        if new.text != old.text:
            self.retold.append((old.number, old.text, new.text))

    def _again(self, old: Entry) -> Entry:
        command = self._command(old)
        if command and command.verb == "next" and (self._when(), self._up()) != (old.when, old.up):
            return self._drop(old, f"{old.up} no longer has that turn")
        try:
            return self._resolve(old.invocation)
        except BadAnswer:
            raise
        except Refused as error:
            return self._impossible(old, error)

    def _impossible(self, old: Entry, error: Refused) -> Entry:
        choices = {"drop": "it never happened"}
        if isinstance(error, AgainstRules):
            choices["stand"] = "as your ruling"
        prompt = f"Entry {old.number} ({old.invocation.line}) could not have happened: {error}."
        chosen = self.policy if self.policy in choices else self.ask("impossible", prompt, choices)
        if chosen == "stand":
            try:
                return self._resolve(
                    replace(old.invocation, forced=True, reason=old.invocation.reason or "stands after a correction")
                )
            except BadAnswer:
                raise
            except Refused as deeper:
                return self._impossible(old, Refused(str(deeper)))
        dropped = self._drop(old, str(error))
        if old.ends_turn and self._up() == old.up:
            # The turn is spent all the same, and the rolls at its end stay as they fell.
            return replace(
                dropped, steps=dropped.steps + self._resolve(Invocation("next", old.invocation.answers)).steps
            )
        return dropped

    def _following(self, rest: deque[Entry]) -> Entry:
        """The entry to run now, once every turn that comes before its own has been played or passed."""
        old = rest[0]
        command = None if old.remark else self._command(old)
        for _ in range(MOST_FIGHTERS if command and command.role == "action" else 0):
            if not self._behind(old):
                break
            time, up = self._when(), self._up()
            for place, later in enumerate(takewhile(lambda one: one.remark or one.when == old.when, rest)):
                if (later.when, later.up) == (time, up):
                    self._warn("The order of turns has changed, so the entries are played in the new order.")
                    del rest[place]
                    return later
            self.retold.append((old.number, f"No turn for {up} before this.", self._resolve(Invocation("next")).text))
            self._warn(f"{up} now has a turn that was never played, so it is passed.")
        return rest.popleft()

    def _command(self, entry: Entry) -> Command | None:
        found = self.context.language.find(split(entry.invocation.line).tokens)
        return found[0] if found else None

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _when(self) -> str:
        return when(self.moment.game, self.moment.state)

    def _behind(self, old: Entry) -> bool:
        """Whether the present turn comes before the one in which an entry was typed."""
        game, state, up = self.moment.game, self.moment.state, self._up()
        if not (up and old.up):
            return False
        now, then = list(game.clock(state).values()), [int(count) for count in re.findall(r"\d+", old.when)]
        if up == old.up or now != then:
            return now < then
        order = [fighter.name for fighter in game.order(state)]
        return old.up in order[order.index(up) :] and any(one.name == old.up for one in game.upcoming(state))

    def _up(self) -> str:
        up = self.moment.game.up(self.moment.state)
        return up.name if up else ""

    def _drop(self, old: Entry, why: str) -> Entry:
        note = Note("referee", "Dropped by a correction: {line} ({why}).", {"line": old.invocation.line, "why": why})
        return self._keep(
            Entry(invocation=Invocation(old.invocation.line), steps=[note], when=old.when, remark=True), self.moment
        )

    def _resolve(self, invocation: Invocation) -> Entry:
        line = self.context.language.parse(split(invocation.line), self.moment.state)
        called = deque(self.called)  # a refused attempt must not use them up
        invocation = replace(invocation, answers=invocation.answers + self.fresh)
        dice = self.dice or dice_at(self.context.history.file.seed, self.number)
        found = resolve(self.moment, line, invocation, dice, called, self._fallen)
        if isinstance(found, Pending):
            raise Asked(found.question)
        entry, moment, spare = found
        self.called, self.fresh = called, [answer for answer in self.fresh if any(answer is one for one in spare)]
        for answer in entry.invocation.answers:
            del self._fallen.get((answer.due, answer.who, answer.what), [])[:1]
        return self._keep(entry, moment)

    def _keep(self, entry: Entry, moment: Moment) -> Entry:
        entry.changes = self.moment.changes_to(moment)
        self.made.append(entry)
        self.moment, self.number = moment, self.number + 1
        return entry
