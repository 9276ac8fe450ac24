"""Reading a script, from a file or as it arrives, and handing its lines to the engine."""

import codecs
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from onmark.core.errors import Refused
from onmark.core.limits import LARGEST_FILE, LONGEST_LINE
from onmark.core.text import decode, plain
from onmark.fight.engine import Engine, guarded
from onmark.fight.play.context import Permissions
from onmark.fight.play.load import read_file
from onmark.fight.play.outcome import Reply
from onmark.fight.store.file import SQLITE_MAGIC

_MOST_BYTES = 4 * LONGEST_LINE + 8  # of a line: four to a character, and some for a byte order mark and its end


@dataclass(frozen=True)
class Script:
    name: str
    folder: Path | None  # where its paths start; with None it may name no file
    lines: Iterable[str | Refused]

    def at(self, number: int) -> str:
        return f"{self.name}, line {number}"


def open_script(name: str) -> Script:
    """`-` is standard input."""
    if name == "-":
        return Script("standard input", Path(), read_lines(sys.stdin.buffer) if sys.stdin else [])
    path = Path(name)
    if path.is_fifo():
        return Script(name, Path(), _piped(path))
    return script_of(name, read_file(path), path.parent)


def script_of(name: str, data: bytes, folder: Path | None) -> Script:
    if data.startswith(SQLITE_MAGIC):
        raise Refused(
            f"{name} is a saved fight, not a script: open it with onmark play, or give it to onmark run after --fight"
        )
    try:
        return Script(name, folder, _lines(decode(data)))
    except Refused as error:
        raise Refused(f"{name}: {error}") from None


def _lines(text: str) -> Iterator[str]:
    """One at a time, so that a long script is not held twice."""
    start = 0
    while start < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        yield text[start:end]
        start = end + 1


def _piped(path: Path) -> Iterator[str | Refused]:
    with path.open("rb") as stream:
        yield from read_lines(stream)


def read_lines(stream: BinaryIO) -> Iterator[str | Refused]:
    """Each line as soon as it is there, or why it cannot be read."""
    first = stream.readline(_MOST_BYTES)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in first[:4]:
        # In UTF-16 a newline's byte may be half of another character, so it is read whole.
        yield from _decoded(first + stream.read(LARGEST_FILE))
        return
    if not first:
        return
    for data in chain([first], iter(partial(stream.readline, _MOST_BYTES), b"")):
        if len(data) < _MOST_BYTES or data.endswith(b"\n"):
            yield from _decoded(data)
            continue
        yield Refused(f"a line has at most {LONGEST_LINE:,} characters")
        while (rest := stream.readline(_MOST_BYTES)) and not rest.endswith(b"\n"):
            pass  # the rest of that line is skipped


def _decoded(data: bytes) -> Iterable[str | Refused]:
    try:
        return _lines(decode(data))
    except Refused as error:
        return [error]


def is_command(line: str) -> bool:
    return plain(line).lstrip()[:1] not in ("", "#")


def answers(
    engine: Engine, script: Script, progress: Callable[[int, int], None] | None = None
) -> Iterator[tuple[int, Reply | Refused]]:
    """Each command's line number and what it came to. It has been stored by then."""
    permissions = Permissions(script.folder, progress=progress)
    for number, line in enumerate(script.lines, 1):
        if isinstance(line, Refused):
            yield number, line
        elif is_command(line):
            yield number, guarded(partial(engine.do, line, permissions))


def play_through(engine: Engine, script: Script) -> None:
    """Run a script in silence. Raises `Refused`, naming the line, at the first that is refused."""
    for number, answer in answers(engine, script):
        if isinstance(answer, Refused):
            raise Refused(f"{script.at(number)}: {answer}")
