import pytest

from onmark import Fight, Refused

from helpers.support import do, needs, played, state_of

TABLE = """
system gurps
option critical_tables=off
add Ash side=heroes hp=20 real_dice
weapon Ash club skill=14 damage="2d cr"
add Bo side=heroes real_dice
weapon Bo club skill=14 damage="2d cr"
add Ogre side=foes hp=40 st=40 dodge=8
weapon Ogre fist skill=12 damage="1d cr"
"""
SWING = "attack Ash vs Ogre defend=none"


def asked(outcome):
    return outcome.pending and f"{outcome.pending['who']}.{outcome.pending['for']}"


def test_each_roll_is_asked_in_turn_and_nothing_happens_until_the_last():
    fight = played(TABLE)
    before, first = fight.state, fight.do(SWING)
    assert (asked(first), first.pending["dice"], first.pending["target"]) == ("Ash.hit", "3d6", 14)
    second = fight.do("10")
    assert (asked(second), second.entry, second.state) == ("Ash.damage", first.entry, before)
    last = fight.do("7")
    assert (last.pending, last.entry, last.result["injury"]) == (None, first.entry + 1, 7)


@pytest.mark.parametrize("answers", [["10 7"], ["10,7"], ["10, 7"], ["ash.damage=7", "10"], ["10 Ash.damage=7"]])
def test_ways_of_answering(answers):
    fight = played("\n".join([TABLE, SWING, *answers]))
    assert state_of(fight, "Ogre")["hp"] == 33


def test_roll_leaves_one_die_to_the_table_and_auto_all_of_them():
    fight = played(f"{TABLE}{SWING} mod=4")
    assert asked(fight.do("roll")) == "Ash.damage"
    rolled = fight.do("ROLL").rolls
    assert played(f"{TABLE}{SWING} mod=4").do("auto").rolls == rolled and len(rolled) == 2


@pytest.mark.parametrize("answer", ["19", "10 13", "9x", "3.5"])
def test_a_total_that_cannot_be_leaves_the_question_standing(answer):
    fight = played(TABLE + SWING)
    with pytest.raises(Refused, match=r"Ash\.(hit|damage)"):
        fight.do(answer)
    assert asked(fight.do("show")) == "Ash.hit"


@pytest.mark.parametrize(
    ("answer", "rolled"), [("parry 5", "parry"), ("p 5", "parry"), ("Ash.dodge=5", "dodge"), ("5", "parry")]
)
def test_a_defender_with_real_dice_chooses(answer, rolled):
    fight = played(f"{TABLE}weapon Ash club skill=14 damage='2d cr' parry=11")
    assert {"dodge", "parry", "none"} <= set(fight.do("attack Ogre vs Ash Ogre.hit=10").pending["choices"])
    assert [roll["for"] for roll in do(fight, answer).rolls] == ["hit", rolled]


def test_a_letter_that_is_also_an_action_answers_the_question():
    fight = played(f"{TABLE}attack Ogre vs Ash Ogre.hit=10 Ogre.damage=3")
    assert fight.do("n").result["injury"] == 3


def test_a_late_flag_joins_the_waiting_line():
    fight = played(f"{TABLE}attack Ogre vs Ash defend=dodge Ogre.hit=10")
    assert fight.do("retreat").pending["target"] == 8 + 3


def test_someone_opts_out_at_the_last_moment():
    fight = played(f"{TABLE}add Cy side=heroes\ncoord wound Ash Bo Cy vs Ogre defend=none")
    assert asked(fight.do("out=Cy")) == "Ash.hit"
    outcome = fight.do("16 16")
    assert (needs(outcome, "Ash.hit"), needs(outcome, "Cy.hit")) == ([14 - 6], [10])


@pytest.mark.parametrize("word", ["cancel", "undo"])
def test_a_waiting_line_can_be_dropped(word):
    fight = played(TABLE)
    before = fight.do("show")
    fight.do(SWING)
    after = fight.do(word)
    assert (after.pending, after.entry, after.state) == (None, before.entry, before.state)
    with pytest.raises(Refused, match="no roll is awaited"):
        fight.do("10")


def test_setting_up_goes_on_while_a_line_waits_but_actions_do_not():
    fight = played(f"{TABLE}{SWING}\n10")
    assert asked(fight.do("set Ogre dr=2")) == "Ash.damage"
    for line in ("attack Ogre vs Bo", "redo", "amend Ash.hit=9"):
        with pytest.raises(Refused, match="an earlier line is waiting"):
            fight.do(line)
    assert fight.do("7").result["injury"] == 5


def test_a_half_entered_attack_resumes_at_its_die(tmp_path):
    played(f"{TABLE}{SWING}\n10", path=tmp_path / "fight").close()
    with Fight(tmp_path / "fight") as fight:
        assert asked(fight.do("show")) == "Ash.damage"
        assert [roll["total"] for roll in fight.do("7").rolls] == [10, 7]


def test_dice_that_were_not_needed_are_warned_of():
    fight = played(TABLE)
    assert fight.do(f"{SWING} Ash.hit=16,9 Ash.damage=7").warnings == [
        "Ash.hit=9 was not needed.",
        "Ash.damage=7 was not needed.",
    ]
    fight.do(SWING)
    assert fight.do("16 7").warnings == ["7 was not needed."]


def test_a_late_arrival_is_given_a_die_on_the_line_that_adds_her():
    fight = played("system palladium\nadd Ash\nstart")
    assert do(fight, "add Wisp real_dice wi.initiative=17").rolls[0]["total"] == 17


def test_why_gives_the_sum_behind_the_question():
    fight = played(f"{TABLE}{SWING} mod=-2")
    assert "needs 12 (club 14" in fight.do("why").text
    assert needs(fight.do("16"), "Ash.hit") == [12]
