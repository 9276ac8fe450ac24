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
from onmark.web.fights.open_fight import NO_FILES, OpenFight, title_of

_RECAPS = 24  # older fights are listed by name alone, since a recap means opening the file


@dataclass(frozen=True)
class SavedFight:
    file: str
    title: str
    played: datetime
    is_open: bool = False
    system: str = ""
    recap: tuple[str, ...] = ()
    problem: str = ""


class SavedFights:
    def __init__(self, file: Path | None) -> None:
        self.folder = home() / "fights"
        self.current = OpenFight(file)
        self.closing = False
        self._named = file
        self._lock = threading.RLock()

    def close(self) -> None:
        self.closing = True
        self.current.engine.close()

    def in_play(self) -> OpenFight:
        """The fight on the table, which is begun if there is none: a line is never kept in memory alone."""
        with self._lock:
            return self.current if self.current.path else self.begin("", [])

    def begin(self, title: str, lines: list[str]) -> OpenFight:
        """A new fight. It takes the file on the table if that holds none yet."""
        with self._lock:
            with closing(Engine()) as trial:  # so that a line which is refused leaves no half-made fight behind
                for line in lines:
                    trial.do(line, NO_FILES)
            blank = self.current.path is not None and not self.current.now().moment.system
            fight = self.current if blank else self._switch_to(OpenFight(self._new_path(title)))
            for line in lines:
                fight.do(line)
            return fight

    def begin_demo(self, name: str) -> None:
        self.begin(demo_title(name), demo(name).setup)

    def open(self, file: str) -> None:
        """`file` only chooses among those that are listed: it is never used as a path."""
        with self._lock:
            path = self._files().get(file)
            if path is None:
                raise Refused("that fight is no longer among the saved ones")
            if not self._is_open(path):
                self._switch_to(OpenFight(path))

    def saved(self) -> list[SavedFight]:
        found = []
        for file, path in self._files().items():
            with suppress(OSError):
                found.append((path.stat().st_mtime, file, path))
        found.sort(reverse=True)
        return [self._described(file, path, time, place < _RECAPS) for place, (time, file, path) in enumerate(found)]

    def _described(self, file: str, path: Path, time: float, in_full: bool) -> SavedFight:
        here = self._is_open(path)
        about = file, title_of(path), datetime.fromtimestamp(time), here
        try:
            return SavedFight(*about, *(_recap(self.current) if here else _read(path, time) if in_full else ("", ())))
        except Refused as error:
            return SavedFight(*about, problem=str(error))

    def _files(self) -> dict[str, Path]:
        files = {path.name: path for path in self.folder.glob("*.onmark") if path.is_file()}
        if self._named and self._named.resolve().parent != self.folder.resolve():
            files["named"] = self._named
        return files

    def _is_open(self, path: Path) -> bool:
        return self.current.path is not None and self.current.path.resolve() == path.resolve()

    def _switch_to(self, fight: OpenFight) -> OpenFight:
        old, self.current = self.current, fight
        old.engine.close()
        return fight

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


def _recap(fight: OpenFight) -> tuple[str, tuple[str, ...]]:
    context = fight.context()
    return context.now.moment.system, tuple(recap(context)) if context.now.moment.system else ()


@lru_cache(maxsize=2 * _RECAPS)
def _read(path: Path, changed: float) -> tuple[str, tuple[str, ...]]:
    fight = OpenFight(path)
    try:
        return _recap(fight)
    finally:
        fight.engine.close()
