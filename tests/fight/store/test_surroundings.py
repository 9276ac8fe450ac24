"""Network paths, sync clients, and SQLite's own failures."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from onmark import Fight, FileProblem
from onmark.fight.store import file
from onmark.fight.store.file import FightFile, sqlite_uri

from helpers.support import played

START = "system gurps\nadd Ash hp=12\n"


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\games\a b#.onmark"), "file:////server/games/a%20b%23.onmark?mode=rw"),
        (PureWindowsPath(r"C:\games\a.onmark"), "file:///C:/games/a.onmark?mode=rw"),
        (PurePosixPath("/games/a?.onmark"), "file:///games/a%3F.onmark?mode=rw"),
    ],
)
def test_a_uri_never_has_a_host(path, uri):
    assert sqlite_uri(path, "rw") == uri


def test_an_unknown_error_is_not_called_damage(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "sqlite_uri", lambda path, mode: sqlite_uri(path, "odd"))
    with pytest.raises(FileProblem, match="SQLite says: no such access mode") as refusal:
        Fight(tmp_path / "night.onmark")
    assert "damaged" not in str(refusal.value).removeprefix(str(tmp_path))


def test_a_missing_table_is_damage(tmp_path):
    path = tmp_path / "night.onmark"
    played(START, path=path).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("DROP TABLE entries")
    with pytest.raises(FileProblem, match="is damaged"):
        Fight(path)


def test_writes_go_past_the_drives_cache(tmp_path):
    with closing(FightFile(tmp_path / "night.onmark", seed=1)) as opened:
        assert opened._value("PRAGMA fullfsync") == 1


@pytest.mark.parametrize("deliver", [shutil.move, shutil.copyfile])
def test_play_goes_on_from_a_copy_that_takes_the_files_place(tmp_path, deliver):
    path, copy = tmp_path / "night.onmark", tmp_path / "copy"
    played(START + "set Ash hp=3", path=copy).close()
    with closing(played(START + "set Ash hp=9", path=path)) as fight:
        deliver(copy, path)
        assert fight.do("show").state["fighters"]["Ash"]["hp"] == 3
        fight.do("add Bo")
    with closing(Fight(path)) as reopened:
        fighters = reopened.state["fighters"]
    assert (fighters["Ash"]["hp"], list(fighters)) == (3, ["Ash", "Bo"])


@pytest.mark.parametrize("kept", [0, 50, 5000])
def test_a_copy_that_is_not_whole_is_named_and_left_alone(tmp_path, kept):
    path, copy = tmp_path / "night.onmark", tmp_path / "copy"
    with closing(played(START, path=path)) as fight:
        whole = path.read_bytes()
        copy.write_bytes(whole[:kept])
        copy.replace(path)
        with pytest.raises(FileProblem, match="another program has replaced"):
            fight.do("add Bo")
        assert path.read_bytes() == whole[:kept]
        path.write_bytes(whole)
        assert "Bo" in fight.do("add Bo").state["fighters"]
