"""Running part of the log again after one of its dice has changed. Every other die stays as it fell."""

import re
from collections import deque
from itertools import takewhile

from msgspec.structs import replace

from onmark.core.errors import AgainstRules, BadAnswer, Refused
from onmark.core.limits import MOST_FIGHTERS
from onmark.core.names import pick
from onmark.core.notes import Note, Roll
from onmark.core.recorder import AUTO, Answer, DiceSource, Question
from onmark.core.text import fold, listed
from onmark.fight.amend.amendment import Retelling
from onmark.fight.amend.correction import Correction, names_changed, renamed
from onmark.fight.amend.differences import Played
from onmark.fight.play.context import Context
from onmark.fight.play.resolve import dice_at, resolve
from onmark.fight.store.entry import Entry, Head, Invocation, Pending
from onmark.fight.store.history import Moment, Now
from onmark.game.status import when
from onmark.language.tokens import split

_DEAD = frozenset({"dead", "destroyed"})


class Asked(Exception):
    """The replay cannot go on without a roll or a decision."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Cancelled(Exception):
    """The referee has dropped the correction."""


class Replay:
    def __init__(
        self,
        context: Context,
        correction: Correction,
        *,
        moment: Moment,
        called: deque[str],
        policy: str | None = None,
        dice: DiceSource | None = None,
    ) -> None:
        self.context = context
        self.correction = correction
        self.moment = moment  # at first, just before the corrected entry
        self.called = called
        self.policy = policy  # for actions that have become impossible: drop, stand, or None to ask
        self.dice = dice  # in place of the fight's own
        self.fresh = correction.fresh  # those not yet used
        self.first: Played | None = None  # the corrected entry
        self.made: list[Entry] = []
        self.retold: list[Retelling] = []
        self.warnings: list[str] = []  # those that are new
        self.later_rolls: list[Roll] = []  # newly needed, after the corrected entry
        self._fallen: dict[tuple[str, str, str], list[Answer]] = {}  # the rolls that were made as turns passed
        self._uncorrected = context.now  # the point of the old history that was last looked at

    def run(self, later: list[Entry]) -> Played:
        """Play the corrected entry, which is returned, and then those that came after it."""
        for invocation in (self.correction.corrected, *(old.invocation for old in later)):
            for answer in invocation.answers:
                if answer.due:
                    self._fallen.setdefault((answer.due, answer.who, answer.what), []).append(answer)
        self._compare(self.correction.entry, self._resolve(self.correction.corrected))
        self.made[0].undone = self.correction.entry.undone
        self.first = Played(self.made[0], self.moment)
        rest = deque(later)
        while rest:
            made_before, old = len(self.made), self._next_entry(rest)
            if old.remark:
                self._keep(replace(old, undo_to=None), self.moment)
                continue
            self._compare(old, self._again(old))
            self.made[made_before].undone = old.undone
            rolled_before = {(answer.who, answer.what) for answer in old.invocation.answers}
            rolls = (roll for new in self.made[made_before:] for roll in new.rolls)
            self.later_rolls += [roll for roll in rolls if (roll.who, roll.what) not in rolled_before]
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
        if _words(new.text) != _words(old.text):
            self.retold.append(Retelling(old.number, old.text, new.text))

    def _again(self, old: Entry) -> Entry:
        command = self.context.language.command_in(old.invocation.line)
        if command and command.verb == "next" and (self._when(), self._up()) != (old.when, old.up):
            return self._drop(old, f"{old.up} no longer has that turn")
        try:
            self._check_target_lives(old)
            return self._resolve(old.invocation)
        except BadAnswer:
            raise
        except Refused as error:
            return self._impossible(old, error)

    def _check_target_lives(self, old: Entry) -> None:
        """The rules may allow an attack on the dead, but whoever made this one took the target for alive."""
        line = self.context.language.parse(split(old.invocation.line), self.moment.state)
        if line.command.role != "action":
            return
        named = [line[word.name] for word in line.command.words if word.after == "vs" and word.name in line]
        targets = [name for names in named for name in ([names] if isinstance(names, str) else names)]
        if not targets or not _all_dead(self.moment, targets):
            return
        then = self.context.history.moment_at(self._uncorrected, old.parent)
        self._uncorrected = Now(self._uncorrected.version, Head(old.parent), then)
        if not _all_dead(then, targets):
            raise AgainstRules(f"{listed(targets)} would have been dead by then")

    def _impossible(self, old: Entry, error: Refused) -> Entry:
        choices = {"drop": "it never happened"}
        if isinstance(error, AgainstRules):
            choices["stand"] = "as your ruling"
        prompt = f"Entry {old.number} ({old.invocation.line}) could not have happened: {error}."
        chosen = self.policy if self.policy in choices else self.ask("impossible", prompt, choices)
        if chosen == "stand":
            reason = old.invocation.reason or "stands after a correction"
            try:
                return self._resolve(replace(old.invocation, forced=True, reason=reason))
            except BadAnswer:
                raise
            except Refused as deeper:  # even forced it cannot be, so it can only be dropped
                return self._impossible(old, Refused(str(deeper)))
        dropped = self._drop(old, str(error))
        if old.ends_turn and self._up() == old.up:
            # The turn is spent all the same, and the rolls at its end stay as they fell.
            passed = self._resolve(Invocation("next", old.invocation.answers))
            return replace(dropped, steps=dropped.steps + passed.steps)
        return dropped

    def _next_entry(self, rest: deque[Entry]) -> Entry:
        """Take the entry to run now, once every turn that comes before its own has been played or passed."""
        old = rest[0]
        command = None if old.remark else self.context.language.command_in(old.invocation.line)
        if command is None or command.role != "action":
            return rest.popleft()
        for _ in range(MOST_FIGHTERS):  # so that it ends even if the turn never comes
            if not self._is_before(old):
                break
            time, up = self._when(), self._up()
            for index, later in enumerate(takewhile(lambda one: one.remark or one.when == old.when, rest)):
                if (later.when, later.up) == (time, up):
                    self._warn("The order of turns has changed, so the entries are played in the new order.")
                    del rest[index]
                    return later
            passed = self._resolve(Invocation("next"))
            self.retold.append(Retelling(old.number, f"No turn for {up} before this.", passed.text))
            self._warn(f"{up} now has a turn that was never played, so it is passed.")
        return rest.popleft()

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _when(self) -> str:
        return when(self.moment.game, self.moment.state)

    def _is_before(self, old: Entry) -> bool:
        """Whether the present turn comes before the one in which an entry was typed."""
        game, state, up = self.moment.game, self.moment.state, self._up()
        if not (up and old.up):
            return False
        now = list(game.clock(state).values())
        then = [int(count) for count in re.findall(r"\d+", old.when)]  # an entry keeps its time only in words
        if up == old.up or now != then:
            return now < then
        order = [fighter.name for fighter in game.order(state)]
        return old.up in order[order.index(up) :] and any(one.name == old.up for one in game.upcoming(state))

    def _up(self) -> str:
        up = self.moment.game.up(self.moment.state)
        return up.name if up else ""

    def _drop(self, old: Entry, why: str) -> Entry:
        note = Note("referee", "Dropped by a correction: {line} ({why}).", {"line": old.invocation.line, "why": why})
        remark = Entry(invocation=Invocation(old.invocation.line), steps=[note], when=old.when, remark=True)
        return self._keep(remark, self.moment)

    def _resolve(self, invocation: Invocation) -> Entry:
        line = self.context.language.parse(split(invocation.line), self.moment.state)
        called = deque(self.called)  # a refused attempt must not use them up
        invocation = replace(invocation, answers=invocation.answers + self.fresh)
        dice = self.dice or dice_at(self.context.history.file.seed, self.correction.entry.number + len(self.made))
        resolved = resolve(self.moment, line, invocation, dice=dice, called=called, fallen=self._fallen)
        if isinstance(resolved, Pending):
            raise Asked(resolved.question)
        self.called = called
        self.fresh = [answer for answer in self.fresh if any(answer is one for one in resolved.unused)]
        if names := names_changed(resolved.entry):
            self.fresh = renamed(self.fresh, *names)
        for answer in resolved.entry.invocation.answers:
            if waiting := self._fallen.get((answer.due, answer.who, answer.what)):
                del waiting[0]
        return self._keep(resolved.entry, resolved.moment)

    def _keep(self, entry: Entry, moment: Moment) -> Entry:
        entry.changes = self.moment.changes_to(moment)
        self.made.append(entry)
        self.moment = moment
        return entry


def _all_dead(moment: Moment, names: list[str]) -> bool:
    game, state = moment.game, moment.state
    return all(
        fighter is not None and game.is_out(fighter) and not _DEAD.isdisjoint(game.row(state, fighter).conditions)
        for fighter in map(state.fighters.get, names)
    )


def _words(text: str) -> str:
    """An older version wrote `real_dice` and `ties=roll` where this one has spaces. That is no change."""
    return text.replace("_", " ").replace("=", " ")
