import json
import random
import resource
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing

import pytest

from onmark import Fight, FileProblem
from onmark.fight.engine import Engine
from onmark.fight.store.file import FORMAT

from helpers.skirmishes import ONMARK, SKIRMISHES, each_game, onmark
from helpers.support import played

SETUP = SKIRMISHES["palladium"]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "night.onmark"
    played(SETUP + "start\nnext\nnext", path=path).close()
    return path


def contents(path):
    """Everything that a fight file stands for."""
    with closing(Engine(path)) as engine:
        now = engine.now()
        return engine.history.file.seed, now.head, now.moment.data, engine.history.entries(now.head.id)


def lines_of(path):
    return [entry.invocation.line for entry in contents(path)[-1]]


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def refused_untouched(path, cause):
    before = files(path.parent)
    with pytest.raises(FileProblem, match=cause) as refusal:
        Fight(path)
    assert path.name in str(refusal.value)
    assert files(path.parent) == before


def running(path, **options):
    command = [*ONMARK, "run", "-", "--fight", str(path), "--json"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **options)


def test_killed_at_any_moment_the_file_holds_every_answered_command(path):
    moments, script = random.Random(1), [f"set Thug hp={hp}" for hp in range(1, 400)]
    for _ in range(6):
        before = lines_of(path)
        with running(path) as child:
            child.stdin.write("\n".join(script) + "\n")
            child.stdin.flush()
            heard = child.stdout.readline()
            time.sleep(moments.random() / 30)
            child.kill()
            answered = (heard + child.stdout.read()).count("\n")
        kept = lines_of(path)[len(before) :]
        assert answered <= len(kept) <= answered + 1
        assert kept == script[: len(kept)]
        with Fight(path) as fight:
            assert {fight.state["fighters"][f"Thug{n}"]["hp"] for n in (1, 2, 3)} == {len(kept)}
        assert list(files(path.parent)) == [path.name]


def test_a_command_that_was_half_written_is_rolled_back(path, tmp_path):
    before, crashed = contents(path), tmp_path / "crashed"
    crashed.mkdir()
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA cache_size = 1")  # so that changed pages reach the file before the commit
        db.execute("BEGIN")
        db.execute("UPDATE entries SET body = zeroblob(50000)")
        for name in (path.name, f"{path.name}-journal"):
            shutil.copy(tmp_path / name, crashed)
    assert (crashed / path.name).read_bytes() != path.read_bytes()
    assert contents(crashed / path.name) == before
    assert list(files(crashed)) == [path.name]


@pytest.fixture
def limited_to(monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # the limit would cut it short, and spoil every later import
    return lambda size: lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("room", [-8192, 9000])
def test_a_full_disk_gives_a_message_and_no_damage(path, room, limited_to):
    before, script = lines_of(path), [f"note {number}{'x' * 3000}" for number in range(8)]
    limit = limited_to(path.stat().st_size + room)
    done = onmark("run", "-", "--fight", path, "--json", "--keep-going", input="\n".join(script), preexec_fn=limit)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    errors = [answer["error"] for answer in answers if not answer["ok"]]
    assert (done.returncode, done.stderr, len(answers)) == (1, "", len(script))
    assert errors and all("disk is full" in error and path.name in error for error in errors)
    assert lines_of(path) == before + [line for line, answer in zip(script, answers, strict=True) if answer["ok"]]
    with Fight(path) as fight:
        fight.do("note there is room again")


def test_a_fight_that_could_not_be_made_can_be_made_later(tmp_path, limited_to):
    path = tmp_path / "new.onmark"
    done = onmark("run", "-", "--fight", path, input="system palladium", preexec_fn=limited_to(5000))
    assert done.returncode == 1 and "disk is full" in done.stderr and "Traceback" not in done.stderr
    played(SETUP, path=path).close()
    assert lines_of(path)[0] == "system palladium"


def test_a_read_only_fight_can_be_looked_at_but_not_changed(path):
    path.chmod(0o444)
    before = files(path.parent)
    with Fight(path) as fight:
        state = fight.state
        assert "Birch" in fight.do("show").text
        for line in ("next", "undo", "add Wisp"):
            with pytest.raises(FileProblem, match="read-only"):
                fight.do(line)
        assert fight.state == state
    assert files(path.parent) == before


def test_a_fight_that_was_deleted_while_open_says_so(path):
    with Fight(path) as fight:
        path.unlink()
        with pytest.raises(FileProblem, match="moved"):
            fight.do("next")


def test_two_programs_see_and_undo_each_other(path):
    with Fight(path) as fight, running(path) as child:

        def theirs(line):
            print(line, file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        theirs("set Ash hp=7")
        assert fight.state["fighters"]["Ash"]["hp"] == 7
        fight.do("set Ash hp=3")
        assert theirs("undo")["state"]["fighters"]["Ash"]["hp"] == 7
        assert fight.do("redo").state["fighters"]["Ash"]["hp"] == 3


def test_programs_that_write_at_once_lose_nothing(path):
    before, count = len(lines_of(path)), 40

    def write(who):
        for number in range(count):
            with Fight(path) as fight:  # opening and closing must not loosen the hold of another thread
                fight.do(f"note {who} {number}")

    threads = [threading.Thread(target=write, args=[who]) for who in ("left", "right")]
    with running(path) as child:
        print("show", file=child.stdin, flush=True)
        child.stdout.readline()
        for thread in threads:
            thread.start()
        child.communicate("".join(f"note other {number}\n" for number in range(count)))
    for thread in threads:
        thread.join()
    notes = [line.split() for line in lines_of(path)[before:]]
    for who in ("left", "right", "other"):
        assert [int(number) for _, writer, number in notes if writer == who] == list(range(count))


def test_a_fight_is_one_file_and_a_copy_plays_alike(path, tmp_path):
    with Fight(path) as fight:
        fight.do("next")
        assert list(files(tmp_path)) == [path.name]
    copy = shutil.copy(path, tmp_path / "Léa's #2?.onmark")
    with Fight(path) as one, Fight(copy) as other:
        for line in ("attack Ash vs Thug1 !", "undo", "undo", "redo"):
            mine, theirs = one.do(line), other.do(line)
            assert (mine.why, mine.state) == (theirs.why, theirs.state)
    assert len(files(tmp_path)) == 2


@each_game
def test_a_half_entered_attack_survives_a_restart(system, tmp_path):
    path, script = tmp_path / "night.onmark", SKIRMISHES[system] + "set Birch real_dice\n"
    first = "attack Birch vs Thug1 defend=none" if system != "hero6" else "attack Birch vs Thug1"
    lines = [first, {"palladium": "15"}.get(system, "8")]
    unbroken = played(script + "\n".join(lines))
    played(script, path=path).close()
    with running(path) as child:
        print("\n".join(lines), file=child.stdin, flush=True)
        asked = [json.loads(child.stdout.readline())["pending"] for _ in lines]
        child.kill()
    assert [question["for"] for question in asked] == ["hit", "damage"]
    with Fight(path) as fight:
        assert fight.do("show").pending == asked[-1]
        resumed, expected = fight.do("auto"), unbroken.do("auto")
    assert (resumed.pending, resumed.rolls, resumed.state) == (None, expected.rolls, expected.state)


def altered(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_newer_file_is_named_and_left_untouched(path, mode):
    altered(path, f"PRAGMA user_version = {FORMAT + 1}", "DROP TABLE entries", f"PRAGMA journal_mode = {mode}")
    refused_untouched(path, "newer version")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET parent = 1 WHERE id = 5",
        "DELETE FROM entries WHERE id = 3",
        "DELETE FROM entries WHERE id = (SELECT max(id) FROM entries)",
        "UPDATE fight SET seed = '2'",
        "UPDATE fight SET state = replace(state, 'Ash', 'Asp')",
        "DELETE FROM fight",
        "DROP TABLE entries",
        "PRAGMA user_version = 0",
    ],
)
def test_a_file_with_a_wrong_row_is_damaged(path, statement):
    altered(path, statement)
    refused_untouched(path, "damaged")


def test_a_truncated_file_is_named_and_left_untouched(path):
    whole = path.read_bytes()
    for size in (1, 15, 16, 99, 100, 2000, 4096, len(whole) // 2, len(whole) - 4096, len(whole) - 1):
        path.write_bytes(whole[:size])
        refused_untouched(path, "damaged")


def test_a_changed_byte_is_either_noticed_or_harmless(path):
    whole, before, noticed = path.read_bytes(), contents(path), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for place in [*range(120), *random.Random(1).sample(used, 200)]:
        spoilt = whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :]
        path.write_bytes(spoilt)
        try:
            assert contents(path) == before, place
        except FileProblem as problem:
            assert "left untouched" in str(problem), place
            noticed += 1
        assert files(path.parent) == {path.name: spoilt}
    assert noticed > 100


@pytest.mark.parametrize("data", [b"\n", SETUP.encode(), b"\x89PNG\r\n\x1a\n" + bytes(5000), bytes(8192)], ids=len)
def test_a_foreign_file_is_named_and_left_untouched(tmp_path, data):
    (tmp_path / "other").write_bytes(data)
    refused_untouched(tmp_path / "other", "not an Onmark fight")


def test_the_database_of_another_program_is_not_even_checkpointed(tmp_path):
    (left := tmp_path / "left").mkdir()
    with closing(sqlite3.connect(tmp_path / "mail.db", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("CREATE TABLE mail (body)")
        for name in ("mail.db", "mail.db-wal"):
            shutil.copy(tmp_path / name, left)
    refused_untouched(left / "mail.db", "not an Onmark fight")


@pytest.mark.parametrize(
    ("name", "cause"), [(".", "not a file"), ("missing/night", "folder"), ("x" * 300, "cannot be")]
)
def test_a_path_that_cannot_hold_a_fight_says_why(tmp_path, name, cause):
    with pytest.raises(FileProblem, match=cause):
        Fight(tmp_path / name)
