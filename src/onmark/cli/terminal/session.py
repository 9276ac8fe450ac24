"""The terminal table: a line in, its result out, until `quit`."""

import sys
from collections import deque
from contextlib import suppress
from functools import partial
from itertools import islice, takewhile
from typing import Protocol

from onmark.cli.commands.sim import progress_bar
from onmark.cli.script import arriving, is_command
from onmark.cli.terminal.screen import Screen
from onmark.core.errors import Refused, Stale
from onmark.core.limits import LARGEST_FILE
from onmark.core.text import counted, excerpt, fold
from onmark.fight.engine import Engine, guarded
from onmark.fight.export.recap import awaited, recap
from onmark.fight.play.context import Permissions
from onmark.fight.play.outcome import Reply
from onmark.fight.store.history import Now
from onmark.games import SYSTEMS
from onmark.language.command import Command
from onmark.language.tokens import quote, split

OWN_COMMANDS = {
    "paste": "Add a fighter from a stat block, as in: paste as Slab side=foes",
    "quit": "Leave the table. Everything is already saved.",
}
_MOST_NEWS = 20


class MovedOn(Exception):
    """Someone else changed the fight while the prompt was waiting."""


class Source(Protocol):
    """Where lines come from. Each way of asking raises EOFError once there are no more."""

    def command(self, now: Now) -> str: ...

    def text(self, prompt: str, fleeting: bool = False) -> str: ...

    def offer(self, line: str) -> None:
        """Have this line ready at the next prompt."""


class Pipe:
    """Lines from a file or a program. Each is shown, so that the output reads as it would on a terminal."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._lines = screen, arriving(sys.stdin.buffer) if sys.stdin else iter([])

    def command(self, now: Now) -> str:
        if now.head.pending:
            self._screen.say(now.head.pending.question.text(), "bold yellow")
        while not is_command(line := self.text("")):
            pass
        self._screen.typed(prompt_for(now), excerpt(line, 1000))
        return line

    def text(self, prompt: str, fleeting: bool = False) -> str:
        line = next(self._lines, None)
        if line is None:
            raise EOFError
        if isinstance(line, Refused):
            raise line
        return line

    def offer(self, line: str) -> None:
        return


def prompt_for(now: Now) -> str:
    moment, pending = now.moment, now.head.pending
    if pending:
        return f"{awaited(pending.question)}> "
    up = moment.game.up(moment.state) if moment.system else None
    return f"{excerpt(up.name, 24) if up else 'onmark'}> "


class Terminal:
    def __init__(self, engine: Engine, screen: Screen, source: Source) -> None:
        self.engine, self.screen, self.source = engine, screen, source
        self.seen = engine.now()

    def welcome(self) -> None:
        if not self.seen.moment.system:
            self.screen.say(f"Begin with the game: system {'|'.join(SYSTEMS)}")
            self.screen.say("Then add or load fighters, and start. Tab completes, and help lists the rest.", "dim")
            return
        first, *rest = recap(self.engine.context(now=self.seen))
        self.screen.say(first, "bold")
        self.screen.say("\n".join(f"  {line}" for line in rest))
        self.screen.status(self.seen.moment)
        if pending := self.seen.head.pending:
            self.screen.so_far(pending.steps)

    def run(self) -> None:
        while True:
            try:
                self._several(self.source.command(self.seen))
            except MovedOn:
                self._catch_up()
            except Refused as error:
                self.screen.refusal(error)
            except KeyboardInterrupt:
                if isinstance(self.source, Pipe):
                    raise
                self.screen.say("Stopped. To leave the table, type quit.", "dim")
            except EOFError:
                return

    def _several(self, text: str) -> None:
        """What was typed, or pasted: several lines run in turn, as far as the first that is refused."""
        if not text.strip():
            self._catch_up()
            self.screen.status(self.seen.moment)
            return
        lines = deque(text.strip().split("\n"))
        pasted = len(lines) > 1
        while lines:
            line = lines.popleft()
            if not is_command(line):
                continue
            if pasted:
                self.screen.typed(prompt_for(self.seen), excerpt(line, 1000))
            verb, *words = line.split(None, 1)
            if fold(verb) in ("quit", "exit"):
                raise EOFError
            block = fold(verb) == "paste"
            if not (self._paste("".join(words), lines) if block else self.obey(self._asking_first(line))):
                if left := sum(map(is_command, lines)):
                    hint = "" if block or self._command(line) else " For a stat block, type paste first."
                    self.screen.say(f"{counted(left, 'more line')} not run.{hint}", "dim")
                return

    def obey(self, line: str) -> bool:
        """Carry out a line and show what came of it. False if it was refused."""
        before, command = self.seen, self._command(line)
        self._catch_up()
        if command is not None and command.verb == "help" and (own := OWN_COMMANDS.get(fold(line.split()[-1]))):
            self.screen.say(own)
            return True
        with progress_bar() as report:
            answer = guarded(partial(self.engine.do, line, Permissions(progress=report), before.version))
        if isinstance(answer, Stale):
            self.source.offer(line)
        if isinstance(answer, Reply) and command is not None and command.role.endswith("look"):
            self.screen.look(answer)
            if command.verb == "help" and len(line.split()) == 1:
                self.screen.say("In the terminal: paste takes a stat block, Enter shows the table, and quit leaves.")
            return True
        if command is not None and command.verb == "amend":
            self.screen.forget_amendment()
        return self._show(answer, before)

    def _show(self, answer: Reply | Refused, before: Now) -> bool:
        if isinstance(answer, Refused):
            self._catch_up()
            self.screen.refusal(answer)
            return False
        if answer.now.version == before.version:
            self.screen.look(answer)
        else:
            self.seen = answer.now
            self.screen.change(answer, before)
        return True

    def _command(self, line: str) -> Command | None:
        try:
            found = self.engine.context(now=self.seen).language.find(split(line).tokens)
        except Refused:
            return None
        return found[0] if found else None

    def _asking_first(self, line: str) -> str:
        """A correction shows its differences before they apply."""
        command = self._command(line)
        if command is None or command.verb != "amend":
            return line
        tokens = split(line)
        if any(fold(token.key or token.text).lstrip("+-") == "ask" for token in tokens.tokens):
            return line
        return f"{tokens.text} ask" + (f" ! {quote(tokens.reason)}" if tokens.forced else "")

    def _paste(self, words: str, lines: deque[str]) -> bool:
        """`lines` came with the command. Those that follow the block are left in it."""
        from onmark.sheets.read import read_sheets

        block = self._block(lines).encode(errors="replace")
        self._catch_up()  # a newcomer depends on nothing that may have happened meanwhile
        before = self.seen

        def load() -> Reply:
            return self.engine.load(read_sheets(block, "", before.moment.system), "pasted", words, before.version)

        return self._show(guarded(load), before)

    def _block(self, lines: deque[str]) -> str:
        block, size, asking = [], 0, not lines
        if asking:
            self.screen.say("Paste the stat block, then type a full stop on a line of its own.", "dim")
        with suppress(EOFError):
            while size <= LARGEST_FILE and (lines or asking):
                lines += [] if lines else self.source.text("| ").split("\n")
                if (line := lines.popleft()).strip() == ".":
                    break
                block.append(line)
                size += len(line) + 1
        return "\n".join(block)

    def _catch_up(self) -> None:
        """Show what another table has done to this fight."""
        try:
            before, now = self.seen, self.engine.now()
            if now.version == before.version:
                return
            later = takewhile(lambda entry: entry.id > before.head.id, self.engine.history.backwards(now.head.id))
            news = list(islice(later, _MOST_NEWS))[::-1]
        except Refused:
            return  # the next line will say what is wrong with the file
        self.seen = now
        self.screen.say("Meanwhile, at another table:", "magenta")
        lines = [f"{entry.number}.  {entry.text}" for entry in news]
        joins, place = (news[0].parent, news[0].number - 1) if news else (now.head.id, now.head.number)
        if joins != before.head.id:
            lines.insert(0, "…" if len(news) == _MOST_NEWS else f"What came after entry {place} was taken back.")
        if now.head.pending:
            lines.append(f"Waiting: {now.head.pending.invocation.line}")
        elif before.head.pending and not news:
            lines.append(f"Cancelled: {before.head.pending.invocation.line}")
        self.screen.say("\n".join(f"  {line}" for line in lines or ["Something was done, and taken back."]))
        self.screen.moved(before.moment, now.moment)
        if now.head.pending and now.head.pending.rewrites:
            self.screen.so_far(now.head.pending.steps)  # its differences, since this table too can apply it
