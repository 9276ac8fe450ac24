"""What may be said while a line waits: undo, late keys and removals."""

import pytest

from onmark import Fight, Refused

from helpers.skirmishes import SKIRMISHES, each_game
from helpers.support import needs, played, state_of

TABLE = """
system gurps
option critical_tables=off group_order=numbered
add Ash side=heroes hp=30 dodge=9 speed=5 real_dice
weapon Ash club skill=14 damage="2d cr"
add Bo side=heroes speed=4
add Thug x3 side=foes speed=6 real_dice
weapon Thug club skill=12 damage="1d cr"
start
"""
# Thug1 has hit for 4, past a dodge that a retreat would have made, and Ash is to dodge Thug2.
SECOND_DODGE = f"{TABLE}attack Thug vs Ash defend=dodge\n10 11 4 10"


def asked(outcome):
    return outcome.pending and f"{outcome.pending['who']}.{outcome.pending['for']}"


def test_undo_takes_back_one_die_at_a_time_and_then_the_line(tmp_path):
    played(SECOND_DODGE, path=tmp_path / "f").close()
    with Fight(tmp_path / "f") as fight:
        assert fight.do("undo").text.startswith("Taken back: Thug2.hit=10.")
        assert [asked(fight.do("undo")) for _ in range(4)] == ["Thug1.damage", "Ash.dodge", "Thug1.hit", None]


def test_a_die_that_was_taken_back_is_entered_again():
    fight = played(f"{SECOND_DODGE}\nundo\nundo")
    assert fight.do("2 16 16").state["fighters"]["Ash"]["hp"] == 28


def test_undo_follows_the_order_of_entry():
    fight = played(f"{TABLE}attack Thug vs Ash defend=dodge\nroll\nThug3.hit=9\nmod=1")
    assert "mod=1" in fight.do("undo").text
    assert "Thug3.hit=9" in fight.do("undo").text
    assert fight.do("undo").pending["target"] == 12


def test_a_late_flag_leaves_finished_attacks_as_they_were():
    fight = played(SECOND_DODGE)
    outcome = fight.do("retreat")
    assert (asked(outcome), outcome.pending["target"]) == ("Ash.dodge", 12)
    assert state_of(fight, "Ash")["hp"] == 26
    assert fight.do("11 16").state["fighters"]["Ash"]["hp"] == 26


@each_game
def test_a_late_modifier_is_for_the_attackers_still_to_come(system):
    miss = "1" if system == "palladium" else "16"
    setup = SKIRMISHES[system].replace("scene breakables", "")
    fight = played(f"{setup}\nset Thug real_dice=on\nattack Thug vs Ash defend=none\n{miss}")
    before = fight.do("show")
    after = fight.do("mod=-2")
    assert (asked(after), after.entry) == ("Thug2.hit", before.entry + 1)
    assert abs(after.pending["target"] - before.pending["target"]) == 2
    fight.do("cancel")
    fight.do("undo")
    assert needs(fight.do("redo"), "Thug1.hit") == [before.pending["target"]]


def test_a_late_key_is_refused_if_the_line_cannot_be_parted():
    fight = played(f"{TABLE}attack Thug vs Ash Bo defend=none\n13")
    with pytest.raises(Refused, match="would also change what Thug1"):
        fight.do("mod=2")
    assert fight.do("show").pending["target"] == 12


def test_a_flag_that_is_also_a_verb_joins_the_line():
    fight = played(
        f"{TABLE}weapon Thug gun skill=12 damage='1d pi' ranged\nattack Thug1 vs Ash with=gun defend=dodge\n9"
    )
    assert fight.do("drop").pending["target"] == 12


@each_game
@pytest.mark.parametrize("who", ["Ash", "Thug1"])
def test_removing_someone_whom_the_line_needs_drops_it(system, who):
    fight = played(f"{SKIRMISHES[system]}\nadd Ashley\nset Ash real_dice=on\nattack Ash vs Thug1")
    outcome = fight.do(f"remove {who}")
    assert outcome.pending is None
    assert "The waiting line is dropped" in outcome.text


@pytest.mark.parametrize("who", ["Ash", "Thug2"])
def test_a_rename_does_not_cost_the_waiting_line_its_rolls(who):
    fight = played(f"{SKIRMISHES['palladium']}set foes real_dice\nattack Thug vs Ash defend=none\n15")
    with pytest.raises(Refused, match="an earlier line is waiting"):
        fight.do(f"rename {who} as Scar")
    assert fight.do("rename Birch as Beech").pending["for"] == "damage"


def test_a_group_goes_on_without_one_who_is_removed():
    fight = played(f"{TABLE}attack Thug vs Ash defend=none\n10 4")
    assert asked(fight.do("remove Bo")) == "Thug2.hit"
    assert asked(fight.do("remove Thug2")) == "Thug3.hit"
    assert fight.do("remove Thug3").pending is None
    assert state_of(fight, "Ash")["hp"] == 26


@pytest.mark.parametrize("who", ["Ash", "Thug1"])
def test_a_removal_may_not_wipe_out_finished_attacks(who):
    fight = played(SECOND_DODGE)
    with pytest.raises(Refused, match="would wipe out what Thug1 did"):
        fight.do(f"remove {who}")
    assert who in fight.state["fighters"]
    assert asked(fight.do("show")) == "Ash.dodge"


def test_a_correction_made_meanwhile_leaves_finished_attacks_as_they_fell():
    fight = played(SECOND_DODGE)
    outcome = fight.do("set Ash dodge=12")  # with which he would have dodged the first
    assert "Thug1 hits Ash for 4" in outcome.text and asked(outcome) == "Ash.dodge"
    outcome = fight.do("12 16")
    assert needs(outcome, "Ash.dodge") == [12] and outcome.state["fighters"]["Ash"]["hp"] == 26


def test_a_correction_that_cannot_leave_them_alone_is_refused():
    fight = played(f"{TABLE}attack Thug vs Ash defend=dodge mod=0,1,2\n10 11 4 10")
    with pytest.raises(Refused, match="what Thug1 has already done"):
        fight.do("set Ash dodge=12")
    assert asked(fight.do("set Bo hp=3")) == "Ash.dodge"
