"""What the terminal table shows. All of it is drawn as `Text`, so nothing that a user typed is ever markup."""

import re
from collections.abc import Iterable

from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from onmark.cli.terminal import status
from onmark.core.errors import AgainstRules, Refused
from onmark.core.notes import Note, Roll, Step
from onmark.fight.amend.amendment import Amendment
from onmark.fight.export.formats import Export
from onmark.fight.play.outcome import Reply
from onmark.fight.store.history import Moment, Now
from onmark.game.cards import FullCard
from onmark.game.odds import Plans
from onmark.game.odds_text import plans_text
from onmark.game.status import Status, aligned, status_of

_MOST_ROWS = 12  # under a result; past that the whole status table is one key away
_HANG = re.compile(r"\s*(?:\S.{0,30}?  +(?=\S))?")  # a wrapped line goes on under its indent, or its second column
_MOST_WARNINGS = 4
_CARD_STYLES = {0: "bold", 2: "cyan"}  # by indent: the name, and the headings


class Screen:
    def __init__(self) -> None:
        self.console = Console(markup=False, highlight=False, emoji=False)
        self._amendment = ""  # the differences last shown
        self._after_gap = True

    def lines(self, lines: Iterable[Text]) -> None:
        found: list[Text] = []
        for line in lines:
            found += self._wrapped(line)
        if found:
            self._after_gap = not found[-1].plain
            self.console.print(Text("\n").join(found), soft_wrap=True)

    def _wrapped(self, line: Text) -> list[Text]:
        width = self.console.width
        if line.cell_len <= width or not self.console.is_terminal:
            return [line]
        hang = _HANG.match(line.plain)
        indent = min(hang.end() if hang else 0, width // 2)
        first, *rest = line[indent:].wrap(self.console, width - indent)
        return [line[:indent] + first, *(Text(" " * indent) + part for part in rest)]

    def say(self, text: str = "", style: str = "") -> None:
        self.lines(Text(line, style) for line in text.split("\n"))

    def gap(self) -> None:
        """An empty line, unless there is one already."""
        if not self._after_gap:
            self.say()

    def typed(self, prompt: str, line: str) -> None:
        self.lines([Text.assemble((prompt, "bold cyan"), (line, "cyan"))])

    def status(self, moment: Moment) -> None:
        if moment.system:
            self.gap()
            self.lines([*status.whole(status_of(moment.game, moment.state), self.console.width), Text()])

    def refusal(self, error: Refused) -> None:
        self.lines([Text.assemble(("Refused: ", "bold red"), str(error))])
        if isinstance(error, AgainstRules):
            self.say('To do it anyway, type ! or ! "your reason".', "dim")

    def look(self, reply: Reply) -> None:
        """The answer to a line that changed nothing."""
        if isinstance(reply.view, Status):
            self.status(reply.now.moment)
        elif isinstance(reply.view, Plans) and self.console.is_terminal:
            self.say(plans_text(reply.view, width=self.console.width - 4))
        elif isinstance(reply.view, FullCard):
            self.lines(map(_card_line, reply.text.split("\n")))
        elif isinstance(reply.view, Export):
            self.console.out(reply.text)
        else:
            lines = [Text(line) for line in reply.text.split("\n")]
            for line in lines:
                line.highlight_regex("█+", "cyan")
            self.lines(lines)
        self._warnings(reply)

    def change(self, reply: Reply, before: Now) -> None:
        pending, earlier = reply.now.head.pending, before.head.pending
        if isinstance(reply.view, Amendment):
            self._amended(reply.view, applied=pending is None)
        elif pending and reply.entry == before.head.number:
            already_shown = len(earlier.steps) if earlier else 0
            self.so_far(pending.steps[already_shown:])
        else:
            self.say(reply.text, "bold")
        self._warnings(reply)
        self.fighters_changed(before.moment, reply.now.moment)

    def so_far(self, steps: list[Step]) -> None:
        """What has come of a line that is still waiting."""
        for step in steps:
            if isinstance(step, Roll) or (isinstance(step, Note) and step.kind in ("told", "referee")):
                self.say(step.text(), "dim")

    def fighters_changed(self, before: Moment, after: Moment) -> None:
        """The whole status table when a round begins, and otherwise the fighters whom a line has hurt or helped."""
        if not (before.system and after.system) or before.data == after.data:
            return
        if after.state.round and after.state.round != before.state.round:
            self.status(after)
            return
        now, was = status_of(after.game, after.state), before.state.fighters
        changed = []
        for line in now.lines:
            old = [after.game.row(before.state, was[one.name]) for one in line.fighters if one.name in was]
            if any((row.meters, row.conditions) != (line.row.meters, line.row.conditions) for row in old):
                changed.append(line)
        self.lines(status.rows(now, changed[:_MOST_ROWS], self.console.width))
        if len(changed) > _MOST_ROWS:
            self.say(f"  and {len(changed) - _MOST_ROWS} more; Enter shows everyone", "dim")

    def _warnings(self, reply: Reply) -> None:
        """A sheet can bring twenty. Only those that `why` repeats are held back."""
        why, warnings = reply.why, reply.warnings
        surplus = warnings[_MOST_WARNINGS - 1 :] if len(warnings) > _MOST_WARNINGS else []
        held = [one for one in surplus if f"Warning: {one}" in why]
        self.lines(Text.assemble(("Warning: ", "yellow"), warning) for warning in warnings if warning not in held)
        if held:
            self.say(f"  and {len(held)} more; why lists them", "dim")

    def _amended(self, amendment: Amendment, applied: bool) -> None:
        text = replace(amendment, shortcut=[]).text()
        if text != self._amendment:
            lines = [Text(amendment.heading, "bold")]
            for one in amendment.retold:
                lines += [Text(f"  {one.number}. was  {one.old}", "dim"), Text(f"  {one.number}. now  {one.new}")]
            rows = [[one.what, one.before, "→", one.after] for one in amendment.differences]
            self.lines(lines + [Text(f"    {row}", "yellow") for row in aligned(rows)])
            if amendment.shortcut:
                self.say(f"Or leave history alone: cancel, then {'; '.join(amendment.shortcut)}", "dim")
        self._amendment = "" if applied else text
        if applied:
            self.say("Corrected. undo takes the correction back.", "bold")

    def forget_amendment(self) -> None:
        self._amendment = ""


def _card_line(line: str) -> Text:
    depth = len(line) - len(line.lstrip())
    return Text(line, _CARD_STYLES.get(depth, ""))
