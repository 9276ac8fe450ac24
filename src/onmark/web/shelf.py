"""The saved fights. One at a time is on the table, and every screen follows that one."""

import re
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from itertools import count
from pathlib import Path

from onmark.core.errors import FileProblem, Refused
from onmark.core.text import one_line
from onmark.fight.demos import demo
from onmark.fight.engine import Engine
from onmark.fight.export.recap import recap
from onmark.fight.store.home import home
from onmark.web.sitting import NO_FILES, Sitting, title_of

_RECAPS = 24  # older fights are listed by name alone, since a recap means opening the file


@dataclass(frozen=True)
class Saved:
    file: str
    title: str
    played: datetime
    on_table: bool = False
    system: str = ""
    recap: tuple[str, ...] = ()
    problem: str = ""


class Shelf:
    def __init__(self, file: Path | None) -> None:
        self.folder = home() / "fights"
        self.sitting = Sitting(file)
        self.closing = False
        self._named = file
        self._lock = threading.RLock()

    def close(self) -> None:
        self.closing = True
        self.sitting.engine.close()

    def in_play(self) -> Sitting:
        """The fight on the table, which is begun if there is none: a line is never kept in memory alone."""
        with self._lock:
            return self.sitting if self.sitting.path else self.begin("", [])

    def begin(self, title: str, lines: list[str]) -> Sitting:
        """A new fight. It takes the file on the table if that holds none yet."""
        with self._lock:
            with closing(Engine()) as trial:  # so that a line which is refused leaves no half-made fight behind
                for line in lines:
                    trial.do(line, NO_FILES)
            blank = self.sitting.path is not None and not self.sitting.now().moment.system
            sitting = self.sitting if blank else self._seat(Sitting(self._new_path(title)))
            for line in lines:
                sitting.do(line)
            return sitting

    def begin_demo(self, name: str) -> None:
        self.begin(demo_title(name), demo(name).setup)

    def open(self, file: str) -> None:
        """`file` only chooses among those that are listed: it is never used as a path."""
        with self._lock:
            path = self._files().get(file)
            if path is None:
                raise Refused("that fight is no longer among the saved ones")
            if not self._on_table(path):
                self._seat(Sitting(path))

    def saved(self) -> list[Saved]:
        found = []
        for file, path in self._files().items():
            with suppress(OSError):
                found.append((path.stat().st_mtime, file, path))
        found.sort(reverse=True)
        return [self._described(file, path, time, place < _RECAPS) for place, (time, file, path) in enumerate(found)]

    def _described(self, file: str, path: Path, time: float, in_full: bool) -> Saved:
        here = self._on_table(path)
        about = file, title_of(path), datetime.fromtimestamp(time), here
        try:
            return Saved(*about, *(_recap(self.sitting) if here else _read(path, time) if in_full else ("", ())))
        except Refused as error:
            return Saved(*about, problem=str(error))

    def _files(self) -> dict[str, Path]:
        files = {path.name: path for path in self.folder.glob("*.onmark") if path.is_file()}
        if self._named and self._named.resolve().parent != self.folder.resolve():
            files["named"] = self._named
        return files

    def _on_table(self, path: Path) -> bool:
        return self.sitting.path is not None and self.sitting.path.resolve() == path.resolve()

    def _seat(self, sitting: Sitting) -> Sitting:
        old, self.sitting = self.sitting, sitting
        old.engine.close()
        return sitting

    def _new_path(self, title: str) -> Path:
        # The date keeps clear of the names that Windows reserves, such as CON.
        words = one_line(re.sub(r"[^\w-]", " ", title)[:50])
        stem = f"{words or 'Fight'} {date.today()}"
        paths = (self.folder / f"{stem}{f' ({copy})' if copy > 1 else ''}.onmark" for copy in count(1))
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            return next(path for path in paths if not path.exists())
        except OSError as error:
            raise FileProblem(f"fights cannot be kept in {self.folder}: {error.strerror}") from None


def demo_title(name: str) -> str:
    """Without the game's name, on whichever side of a colon that stands."""
    title = max(demo(name).title.split(":"), key=len).strip()
    return title[:1].upper() + title[1:]


def _recap(sitting: Sitting) -> tuple[str, tuple[str, ...]]:
    context = sitting.context()
    return context.now.moment.system, tuple(recap(context)) if context.now.moment.system else ()


@lru_cache(maxsize=2 * _RECAPS)
def _read(path: Path, changed: float) -> tuple[str, tuple[str, ...]]:
    sitting = Sitting(path)
    try:
        return _recap(sitting)
    finally:
        sitting.engine.close()
