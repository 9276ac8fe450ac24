"""What is given to a command that works on the fight as a whole."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from onmark.core.errors import Refused
from onmark.core.state import AnyState
from onmark.fight.store.history import History, Now
from onmark.game.game import AnyGame
from onmark.language.command import Line
from onmark.language.parser import Language
from onmark.language.tokens import split

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True)
class Permissions:
    """What a line may use outside the fight."""

    folder: Path | None = Path()  # where relative paths start; None forbids every path, as on the web
    executor: "Executor | None" = None  # for `sim`
    progress: Callable[[int, int], None] | None = None  # fights done, and their total; it may raise to stop them

    def path(self, typed: str) -> Path:
        if self.folder is None:
            raise Refused("files cannot be named from here; use the page's own upload and download")
        try:
            return self.folder / Path(typed).expanduser()
        except RuntimeError:
            return self.folder / typed


@dataclass(frozen=True)
class Context:
    history: History
    now: Now
    language: Language
    permissions: Permissions

    @property
    def game(self) -> AnyGame:
        """Raises `Refused` until the game has been chosen."""
        return self.now.moment.game

    @property
    def state(self) -> AnyState:
        """Shared, so only to be looked at."""
        return self.now.moment.state

    def parse(self, text: str) -> Line:
        return self.language.parse(split(text), self.state)
