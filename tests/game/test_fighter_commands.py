"""The end of a fight, a sheet's warnings, and the names of copies, in every game."""

import pytest

from onmark import Refused
from onmark.game.notices import Fix, Notice
from onmark.game.sheet import Sheet

from helpers.skirmishes import SKIRMISHES, each_game
from helpers.support import played


@each_game
def test_the_last_side_standing_wins_and_is_told_once(system):
    fight = played(f"{SKIRMISHES[system]}start\nset Thug1 +dead\nset Thug2 +unconscious")
    assert fight.state["winner"] is None
    assert "The fight is over: only heroes left standing." in fight.do("set Thug3 +dead").text
    assert fight.state["winner"] == "heroes" and "The fight is over" in fight.do("show").text
    assert "over:" not in fight.do('note "They loot the bodies"').text
    assert fight.do("add Latecomer side=foes").state["winner"] is None


@each_game
def test_removing_the_last_foe_wins_only_a_fight_that_has_begun(system):
    assert played(f"{SKIRMISHES[system]}remove Thug").state["winner"] is None
    assert played(f"{SKIRMISHES[system]}start\nremove Thug").state["winner"] == "heroes"


def test_nobody_wins_when_all_are_down():
    outcome = played(f"{SKIRMISHES['gurps']}start\nset foes +dead").do("set heroes +dead")
    assert outcome.state["winner"] is None and "nobody is left standing" in outcome.text


@pytest.fixture
def warned():
    fight = played(
        'system gurps\nadd Ash\nweapon Ash "long bow" skill=10 damage="1d imp"\nweapon Ash axe damage="1d cut"'
    )
    warnings = [
        "Juggling was not understood.",
        Notice("The bow has no skill.", Fix("weapon", "skill", "long bow")),
        Notice("DR was not read.", Fix("set", "dr", value="2")),
    ]
    sheet = Sheet.of("gurps", fight._engine.now().moment.state.fighters["Ash"], warnings)
    fight._engine.load([sheet], "bo.txt", "as Bo")
    return fight


def warnings(fight):
    return [text.split()[0] for text in fight.do("show Bo").result["warnings"]]


def test_serious_warnings_come_first_with_their_fixes(warned):
    assert warnings(warned) == ["The", "DR", "Juggling"]
    assert 'To correct it: weapon Bo "long bow" skill=' in warned.do("show Bo").text.splitlines()[2]


def test_a_warning_goes_when_its_own_value_is_given_and_comes_back_with_undo(warned):
    for line in ("weapon Bo axe skill=12", "weapon Bo long parry=9", "set Bo st=12", "set Ash dr=2"):
        warned.do(line)
    assert warnings(warned) == ["The", "DR", "Juggling"]
    warned.do('weapon Bo "LONG BOW" skill=10')
    warned.do("set Bo dr=0")
    assert warnings(warned) == ["Juggling"]
    warned.do("undo")
    assert warnings(warned) == ["DR", "Juggling"]


def test_noted_puts_warnings_away(warned):
    warned.do("noted Bo 2")
    assert warnings(warned) == ["The", "Juggling"]
    with pytest.raises(Refused, match="Bo's card has 2 warnings"):
        warned.do("noted Bo 3")
    warned.do("noted Bo")
    assert warnings(warned) == []


def test_a_copy_with_the_longest_name_can_be_kept_in_a_roster():
    name = "a" * 100
    played(f"system gurps\nadd {name} x1 side=a\nroster save a as long")
    assert list(played("system gurps\nroster load long").state["fighters"]) == [f"{name}1"]


@pytest.mark.parametrize("typed", ["1,000", "1,500", "12,050"])
def test_a_number_with_commas_is_never_taken_for_a_list(typed):
    fight = played('system gurps\nadd A x2\nweapon A gun skill=30 damage="1d pi" ranged\nadd T side=b')
    with pytest.raises(Refused, match="one number or a list"):
        fight.do(f"attack A vs T range={typed}")
    for listed in ("50,100", '"1, 500"'):
        assert len({need["target"] for need in fight.do(f"odds attack A vs T range={listed}").result["needs"]}) == 2


def test_pick_takes_some_of_the_fighters_in_a_file():
    blocks = "\n\n".join(
        f"{name}\nST {st}; DX 10; IQ 10; HT 10." for name, st in [("Imp", 8), ("Ogre", 20), ("Orc", 12)]
    )
    fight = played("system gurps")
    with pytest.raises(Refused, match="could be Ogre or Orc"):
        fight.paste(blocks, "pick=o")
    fight.paste(blocks, "as Grum pick=ogre")
    fight.paste(blocks, "pick=imp,orc")
    assert {name: one["hp"] for name, one in fight.state["fighters"].items()} == {"Grum": 20, "Imp": 8, "Orc": 12}


@each_game
@pytest.mark.parametrize("word", ["climb", "bribe", "shriek"])
def test_an_unknown_word_says_what_to_do_and_guesses_no_typo(system, word):
    with pytest.raises(Refused, match=r"use .*hurt for harm") as refusal:
        played(SKIRMISHES[system]).do(f"{word} Thug1")
    assert "did you mean" not in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("auto preview foes", "preview"),
        ("add Imp hidden x3", "hidden"),
        ("attack Ash retreat vs Orc", "retreat"),
        ("set +prone Orc", r"\+prone"),
    ],
)
def test_a_flag_that_comes_too_early_is_told_where_to_go(line, flag):
    with pytest.raises(Refused, match=f"put {flag} last"):
        played("system gurps\nadd Ash\nadd Orc side=foes").do(line)
