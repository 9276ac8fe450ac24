"""The fight file: SQLite, with one transaction for each command."""

import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from onmark.core.errors import FileProblem

FORMAT = 1
_APPLICATION = int.from_bytes(b"ONMK")
_SCHEMA = (
    "CREATE TABLE fight (seed TEXT NOT NULL, version INTEGER NOT NULL, sum INTEGER NOT NULL,"
    " head BLOB NOT NULL, state BLOB NOT NULL)",
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, sum INTEGER NOT NULL, body BLOB NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)
_CHAIN = """WITH RECURSIVE chain(id, parent, body, depth) AS (
    SELECT id, parent, body, 1 FROM entries WHERE id = :head
    UNION ALL SELECT entries.id, entries.parent, entries.body, depth + 1 FROM entries, chain
    WHERE entries.id = chain.parent AND entries.id < chain.id AND depth < :most
) SELECT body FROM chain"""
_PROBLEMS = {
    "SQLITE_FULL": "cannot be saved: the disk is full. Nothing has changed; make room and give the line again",
    "SQLITE_READONLY": "cannot be saved: it, or its folder, is read-only, or it has been moved. Nothing has changed",
    "SQLITE_IOERR": "cannot be read or saved: the disk is full or failing. Nothing has changed",
    "SQLITE_BUSY": "is held by another program; try again",
    "SQLITE_CANTOPEN": "cannot be opened: check that its folder exists and can be written",
    "SQLITE_NOTADB": "is not an Onmark fight, and has been left untouched",
}
_DAMAGED = "is damaged, and has been left untouched"


class FightFile:
    """With no path, the fight is held in memory. The rollback journal keeps a fight in one file between commands."""

    def __init__(self, path: Path | None, seed: int) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explained():
            self._db = sqlite3.connect(self._address(), 10, uri=True, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(seed)
        except BaseException:
            self._db.close()
            raise

    def _address(self) -> str:
        if self.path is None:
            return ":memory:"
        if self.path.exists() and not self.path.is_file():
            raise self.problem("is not a file")
        # SQLite would let a privileged user write to a file that is marked read-only.
        read_only = self.path.exists() and not self.path.stat().st_mode & 0o222
        if self.path.exists() and self.path.stat().st_size:
            with self.path.open("rb") as file:
                if file.read(16) != b"SQLite format 3\0":
                    raise self.problem(_PROBLEMS["SQLITE_NOTADB"])
        return f"{self.path.resolve().as_uri()}?mode={'ro' if read_only else 'rwc'}"

    def _prepare(self, seed: int) -> None:
        self._query("PRAGMA synchronous = FULL")
        self._query("PRAGMA trusted_schema = OFF")
        if not self._query("PRAGMA page_count")[0][0]:
            with self.writing():
                if not self._query("SELECT 1 FROM sqlite_master"):  # another program may have got there first
                    for statement in _SCHEMA:
                        self._query(statement)
                    self._query(
                        "INSERT INTO fight VALUES (?, 0, ?, ?, ?)", str(seed), zlib.crc32(b"{}{}"), b"{}", b"{}"
                    )
        if self._query("PRAGMA application_id")[0][0] != _APPLICATION:
            raise self.problem(_PROBLEMS["SQLITE_NOTADB"])
        if (found := self._query("PRAGMA user_version")[0][0]) > FORMAT:
            raise self.problem(
                f"is from a newer version of Onmark (format {found}, not {FORMAT}), and has been left untouched"
            )
        with self._lock, self._explained():
            rows = self._db.execute("SELECT sum, body FROM entries")
            sound = all(isinstance(body, bytes) and zlib.crc32(body) == kept for kept, body in rows)
        seeds = self._query("SELECT seed FROM fight")
        if not sound or found < 1 or len(seeds) != 1 or self._query("PRAGMA quick_check(1)") != [("ok",)]:
            raise self.damaged()
        self.seed = str(seeds[0][0])

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def problem(self, what: str) -> FileProblem:
        return FileProblem(f"{self.path or 'the fight'} {what}")

    def damaged(self) -> FileProblem:
        return self.problem(_DAMAGED)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise self.problem("has been closed") from None
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            raise self.problem(_PROBLEMS.get(code, _DAMAGED)) from error
        except OSError as error:
            raise self.problem(f"cannot be opened: {error.strerror}") from error

    def _query(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._explained():
            return self._db.execute(statement, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, with every other writer kept out meanwhile."""
        with self._lock:
            self._query("BEGIN IMMEDIATE")
            try:
                yield
                self._query("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._query("ROLLBACK")

    def version(self) -> int:
        """It goes up with every change, undo included."""
        return int(self._query("SELECT version FROM fight")[0][0])

    def read(self) -> tuple[int, bytes, bytes]:
        version, kept, head, state = self._query("SELECT version, sum, head, state FROM fight")[0]
        if not (isinstance(head, bytes) and isinstance(state, bytes)) or zlib.crc32(state, zlib.crc32(head)) != kept:
            raise self.damaged()
        return version, head, state

    def write(self, version: int, head: bytes, state: bytes) -> None:
        kept = zlib.crc32(state, zlib.crc32(head))
        self._query("UPDATE fight SET version = ?, sum = ?, head = ?, state = ?", version, kept, head, state)

    def next_id(self) -> int:
        return int(self._query("SELECT coalesce(max(id), 0) + 1 FROM entries")[0][0])

    def add(self, id: int, parent: int, body: bytes) -> None:
        self._query("INSERT INTO entries VALUES (?, ?, ?, ?)", id, parent, zlib.crc32(body), body)

    def chain(self, head: int, most: int) -> list[bytes]:
        """The entry `head` and those before it, latest first."""
        with self._lock, self._explained():
            return [body for (body,) in self._db.execute(_CHAIN, {"head": head, "most": most})]
