"""Taking lines from a person: the prompt, its history, completion, and watching the fight file meanwhile."""

import asyncio
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.styles import Style

from onmark.cli.terminal.source import OWN_COMMANDS, MovedOn, prompt_for
from onmark.core.errors import Refused
from onmark.core.text import fold
from onmark.fight.completion import complete
from onmark.fight.engine import Engine
from onmark.fight.store.history import Now
from onmark.fight.store.home import home
from onmark.game.status import total_bill, when
from onmark.game.views import dollars

_POLL_SECONDS = 0.3  # between looks at the file
_LINES_REMEMBERED = 1000
_NARROWEST = 30  # columns
_STYLE = Style.from_dict({"prompt": "bold ansicyan", "question": "bold ansiyellow", "choice": "ansiyellow"})


class _History(FileHistory):
    """A history that cannot be kept is no reason to stop a fight."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return list(super().load_history_strings())[:_LINES_REMEMBERED]
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            super().store_string(string.encode(errors="replace").decode())


class _Completer(Completer):
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.current_line_before_cursor
        with suppress(Exception):  # whatever is wrong, the line itself will say so, and with no traceback
            for found in complete(self.engine.context(), typed):
                yield Completion(found.text, found.start - len(typed), display_meta=found.help)
        for verb, help in OWN_COMMANDS.items():
            if typed and verb.startswith(fold(typed)):
                yield Completion(verb, -len(typed), display_meta=help)


class Keyboard:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.draft = engine, ""
        self._session = PromptSession[str](
            history=_History(home() / "history"),
            completer=_Completer(engine),
            complete_while_typing=False,
            reserve_space_for_menu=6,
            style=_STYLE,
        )
        self._plain = PromptSession[str](style=_STYLE)

    def command(self, now: Now) -> str:
        app = self._session.app
        draft, self.draft = self.draft, ""
        app.erase_when_done = False

        def watch() -> None:
            app.create_background_task(self._watch(now))

        return self._session.prompt(_message(now), default=draft, bottom_toolbar=_toolbar(now), pre_run=watch)

    def text(self, prompt: str, fleeting: bool = False) -> str:
        self._plain.app.erase_when_done = fleeting
        return self._plain.prompt([("class:prompt", prompt)])

    def offer(self, line: str) -> None:
        self.draft = line

    async def _watch(self, now: Now) -> None:
        app = self._session.app
        with suppress(Refused):  # trouble with the file is reported when a line is given
            while self.engine.history.file.stamp() == now.stamp:
                await asyncio.sleep(_POLL_SECONDS)
            if not app.is_done:
                self.draft, app.erase_when_done = app.current_buffer.text, True
                app.exit(exception=MovedOn)


def _message(now: Now) -> StyleAndTextTuples:
    """The prompt, under the question if one is waiting. Each choice has a line, with what it costs."""
    width = max(shutil.get_terminal_size().columns - 1, _NARROWEST)
    parts: StyleAndTextTuples = []
    if now.head.pending:
        question = now.head.pending.question
        asked = question.prompt if question.choices else question.text()
        asked = asked or ("Apply this correction?" if now.head.pending.rewrites else "")
        parts += [("class:question", f"{line}\n") for line in textwrap.wrap(asked, width)]
        longest = min(max(map(len, question.choices), default=0), width // 3)
        indent = f"  {'':{longest}}  "
        for word, cost in question.choices.items():
            lines = textwrap.wrap(cost, width - len(indent))
            parts += [("class:choice", f"  {word:{longest}}  "), ("", f"\n{indent}".join(lines) + "\n")]
    return [*parts, ("class:prompt", prompt_for(now))]


def _toolbar(now: Now) -> str:
    moment, pending = now.moment, now.head.pending
    if pending:
        answers = (
            "Type your choice" if pending.question.choices else "Type the totals | roll: this one | auto: the rest"
        )
        return f" {answers} | why | cancel"
    if not moment.system:
        return " Tab completes | help | quit"
    game, state = moment.game, moment.state
    coming = [f"next {one.name}" for one in game.upcoming(state)[:1]] if state.round else []
    bill = [f"bill {dollars(total)}"] if (total := total_bill(game, state)) else []
    return " " + " | ".join([when(game, state), *coming, *bill, "Enter: table", "why", "help"])
