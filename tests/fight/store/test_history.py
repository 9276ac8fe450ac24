"""Undo, redo and the changes that they run on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.json import decode, encode

from onmark import Fight, Refused
from onmark.fight.store.diff import Change, applied, between
from onmark.fight.store.history import Moment
from onmark.gurps.game import GAME

from helpers.support import do, played, state_of

BRAWL = """
system gurps
scene breakables
add Ash hp=50 speed=7
weapon Ash club skill=12 damage="3d cr"
add Bo hp=50 speed=5
start
"""
KEYS = st.sampled_from("abc")
DOCUMENTS = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.0, "a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


def check_both_ways(old, new, changes):
    stored = encode(changes)
    assert encode(applied(decode(encode(old)), decode(stored, type=list[Change]))) == encode(new)
    assert encode(applied(decode(encode(new)), decode(stored, type=list[Change]), backwards=True)) == encode(old)


@settings(max_examples=200)
@given(DOCUMENTS, DOCUMENTS)
def test_changes_run_both_ways_to_the_byte(old, new):
    check_both_ways(old, new, between(old, new, []))


@given(st.dictionaries(KEYS, DOCUMENTS), st.dictionaries(KEYS, DOCUMENTS), KEYS, DOCUMENTS)
def test_so_do_those_that_skip_unchanged_fighters(cast, other, name, value):
    states = [{}, {"fighters": cast}, {"fighters": cast | {name: value}, "round": 1}, {"round": 1, "fighters": other}]
    for old in states:
        for new in states:
            check_both_ways(old, new, Moment(encode(old)).changes_to(Moment(encode(new))))


@pytest.mark.parametrize(("old", "new"), [({"a": 1, "b": 2}, {"b": 2, "a": 1}), ([1], [True]), ([1, 2], [1.0, 2, 3])])
def test_what_python_calls_equal_is_still_a_change(old, new):
    check_both_ways(old, new, between(old, new, []))


def test_a_change_holds_only_what_changed():
    old = {"bill": list(range(500)), "hp": 3}
    assert len(encode(between(old, {"bill": list(range(501)), "hp": 2}, []))) < 60


@pytest.mark.parametrize("seed", range(5))
def test_neither_undo_nor_looking_rerolls(seed):
    fight = played(BRAWL, seed)
    before, first = fight.do("show"), fight.do("attack Ash vs Bo")
    assert fight.do("undo").state == before.state
    redone = fight.do("redo")
    assert (redone.rolls, redone.state) == (first.rolls, first.state)
    for line in ("undo", "odds attack Ash vs Bo", "plans Ash vs Bo", "why", "show"):
        fight.do(line)
    assert fight.do("attack Ash vs Bo").rolls == first.rolls


def test_undo_reaches_the_first_line_and_a_new_line_ends_redo():
    fight = played(BRAWL)
    for _ in BRAWL.strip().splitlines():
        fight.do("undo")
    with pytest.raises(Refused, match="nothing to undo"):
        fight.do("undo")
    fight.do("system palladium")
    with pytest.raises(Refused, match="nothing to redo"):
        fight.do("redo")


def test_a_house_rule_does_not_rewrite_earlier_rounds_even_in_a_correction():
    fight = played("system hero5\nadd Ash\nweapon Ash beam damage=8d6\nadd Bo pd=20 stun=90\noption knockback=off")
    do(fight, "attack Ash vs Bo Ash.hit=8 Ash.damage=28/8")
    do(fight, "option knockback=on")
    assert [roll["for"] for roll in do(fight, "amend Ash.damage=30/8").rolls] == ["hit", "damage"]
    assert state_of(fight, "Bo")["stun"] == 80
    assert "knockback" in [roll["for"] for roll in do(fight, "attack Ash vs Bo Ash.hit=8 Ash.damage=28/8").rolls]


def test_why_does_not_say_a_line_twice():
    assert played(f"{BRAWL}set Bo hp=3").do("why").text.count("hp 3") == 1


@pytest.mark.parametrize(
    "fault",
    [lambda state, table: setattr(state, "round", 1.5), lambda state, table: table.explain(None, "no rule")],
    ids=["state", "entry"],
)
def test_what_could_not_be_read_back_is_never_stored(fault, tmp_path, monkeypatch):
    fight = played(BRAWL, path=tmp_path / "fight")
    before = fight.do("show")
    monkeypatch.setattr(GAME, "end_turn", fault)
    with pytest.raises(Refused, match="nothing has changed"):
        fight.do("next")
    fight.close()
    with Fight(tmp_path / "fight") as fight:
        assert (fight.do("log").entry, fight.state) == (before.entry, before.state)


def test_a_rule_may_count_with_a_truth(monkeypatch):
    def end_turn(state, table):
        table.check(state.fighters["Ash"], "will", table.score("Will", 10) + table.mod("luck", True), max)

    fight = played(BRAWL)
    monkeypatch.setattr(GAME, "end_turn", end_turn)
    fight.do("next")
    assert "needs 11 (Will 10, luck +1)" in fight.do("why").text
