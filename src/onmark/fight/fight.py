"""`Fight`, the public way to play from Python."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from onmark.fight.engine import Engine
from onmark.fight.play.context import Permissions
from onmark.fight.play.outcome import Outcome

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Fight:
    """One fight, played a line at a time.

    With a `path`, it is saved there as it goes (and made if missing); without, it is held in memory. `seed` fixes the
    dice of a new fight, and a saved one keeps its own. `executor` runs the fights of `sim`.
    """

    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, seed: int | None = None, executor: "Executor | None" = None
    ) -> None:
        self._engine = Engine(None if path is None else Path(path), seed)
        self._permissions = Permissions(executor=executor)

    def do(self, line: str) -> Outcome:
        """Carry out one line of the table language. Raises `Refused`, with nothing changed, if it cannot be done."""
        return self._engine.do(line, self._permissions)

    def paste(self, sheet: str | bytes, words: str = "") -> Outcome:
        """`load`, for a sheet or stat block in hand. `words` is the rest of that line: `as Ash side=heroes`."""
        from onmark.sheets.read import read_sheets

        data = sheet.encode(errors="replace") if isinstance(sheet, str) else sheet
        return self._engine.load(read_sheets(data, "", self._engine.now().moment.system), "pasted", words)

    @property
    def state(self) -> dict[str, Any]:
        """The round, who is up, the bill, and each fighter's pools and conditions."""
        return self._engine.now().moment.summary()

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
