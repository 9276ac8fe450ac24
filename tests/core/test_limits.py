"""Each stated limit is refused, and what is just under one is answered."""

import re

import pytest

from onmark import AgainstRules, Refused
from onmark.core import limits
from onmark.game.sheet import Sheet, pack

from helpers.support import ROOT, played, state_of


def embedded(count=1, padding=0):
    return pack([Sheet("gurps", {"name": f"Q{n}", "defaulted": ["a"] * padding}) for n in range(count)])


PAST = {
    "line": ("note " + "a" * 100_000, "100,000 characters"),
    "name": ("add " + "é" * 101, "100 characters"),
    "copies": ("add X x1001", "between 1 and 1,000"),
    "no copies": ("add X x0", "between 1 and 1,000"),
    "score": ("add X hp=1000001", "1,000,000"),
    "not finite": ("add X speed=inf", "not a number"),
    "dice": ('weapon Ash w skill=9 damage="1001d cr"', "1,000 dice"),
    "sheets": (f"load x embedded={embedded(2501)}", "2,500 fighters"),
    "a large sheet": (f"load x embedded={embedded(padding=2**20)}", "4 MB"),
    "copies of a sheet": (f"load x x1000 embedded={embedded(padding=2000)}", "4 MB"),
}


@pytest.mark.parametrize("what", PAST)
def test_a_limit_cannot_be_forced(what):
    line, cause = PAST[what]
    with pytest.raises(Refused, match=cause) as refusal:
        played("system gurps\nadd Ash").do(f"{line} !")
    assert not isinstance(refusal.value, AgainstRules)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (b" " * (limits.LARGEST_FILE + 1), "16 MB"),
        (b"[" * 101 + b"]" * 101, "100 levels"),
        (b"<x>" * 101, "100 levels"),
    ],
    ids=["size", "JSON", "XML"],
)
def test_files(sheet, cause):
    with pytest.raises(Refused, match=cause):
        played("system gurps").paste(sheet)


@pytest.fixture(scope="module")
def crowd():
    return played("system gurps\nadd X x1000\nadd Y x1000\nadd Z x500")


def test_fighters(crowd):
    with pytest.raises(Refused, match="2,500 fighters"):
        crowd.do("add W")


def test_rolls(monkeypatch):
    monkeypatch.setattr("onmark.core.recorder.MOST_ROLLS", 5)
    fight = played("system palladium\nadd X x6")
    with pytest.raises(Refused, match="at most 5 rolls"):
        fight.do("start")
    assert fight.state["round"] == 0


LONG = {
    "commas": "remove " + "x," * 49_000,
    "names": "remove " + " ".join(f"x{n % 1000 + 1}" for n in range(15_000)),
    "apostrophes": "show " + "'a " * 33_000,
    "quotes": "show " + '"' * 99_990,
    "an accented name": "show " + "é" * 99_000,
    "a total": "note a X1.hit=" + "z" * 99_000,
    "damage": "weapon X1 w skill=9 damage=1d" + "x999" * 24_000,
}


@pytest.mark.parametrize("what", LONG)
def test_a_long_mistake_gets_a_short_answer(crowd, what):
    with pytest.raises(Refused) as refusal:
        crowd.do(LONG[what])
    assert len(str(refusal.value)) < 400


@pytest.mark.parametrize(("system", "pool"), [("gurps", "hp"), ("hero6", "stun"), ("palladium", "hp")])
def test_a_score_of_a_million_is_fine(system, pool):
    fight = played(f"system {system}\nadd Ash\nadd Titan {pool}=1,000,000\nattack Ash vs Titan\nstart\nnext")
    assert 999_980 < state_of(fight, "Titan")[pool] <= 1_000_000


def test_the_manual_states_the_engines_limits():
    stated = set(re.findall(r"\d+(?:,\d+)*(?: MB)?", (ROOT / "docs" / "limits.md").read_text("utf-8")))
    sizes = [size for name, size in vars(limits).items() if name.isupper()]
    assert {f"{size // 2**20} MB" if size % 2**20 == 0 else f"{size:,}" for size in sizes} - stated == set()
