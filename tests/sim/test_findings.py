"""Stalemates, morale, margins and balancing."""

import pytest

from onmark import Refused
from onmark.sim.balance import search

from helpers.skirmishes import SKIRMISHES, each_game
from helpers.support import played

ARMOURED = "system gurps\noption critical_tables=off\nadd Ash side=a dr=50\nadd Bo side=b dr=50"


def test_a_fight_with_no_harm_is_a_stalemate_after_twenty_rounds():
    outcome = played(ARMOURED).do("sim 4 tactics=focus")
    assert outcome.result["draws"] == sum(outcome.result["stalemates"].values()) == 1
    assert outcome.result["mean_rounds"] <= 21 and "Stalemate in 100.0%: for 20 rounds" in outcome.text


def test_harm_that_is_all_healed_is_a_stalemate_too():
    script = "system gurps\noption critical_tables=off\nadd Orc x2 hp=500 side=a\nset Orc2 side=b\n"
    fight = played(script + 'weapon Orc club skill=12 damage="3 cr"\neffect Orc mending heals=50')
    assert fight.do("sim 4 tactics=focus").result["mean_rounds"] < 60
    assert "A stalemate: all the harm" in fight.do("sim 4 tactics=focus replay=1").text


def test_wounds_that_can_stop_nobody_are_a_stalemate_too():
    fight = played(
        "system gurps\noption critical_tables=off\nadd Orc x2 supernatural_durability side=a\nset Orc2 side=b\n"
        'weapon Orc dart skill=16 damage="9 pi" ranged'
    )
    outcome = fight.do("sim 4 tactics=focus")
    assert outcome.result["mean_rounds"] < 50 and "wounds could not stop Orc1" in outcome.text


@each_game
def test_a_side_whose_morale_breaks_flees_and_loses(system):
    fight = played(f"{SKIRMISHES[system]}option players=heroes morale=30")
    found = fight.do("sim 10").result
    assert found["flights"]["foes"] == found["wins"]["heroes"] > 0 and "heroes" not in found["flights"]
    assert sum(found["drops"][f"Thug{number}"] for number in (1, 2, 3)) < 2


def test_a_run_to_a_margin_is_the_same_as_that_many_fights():
    fight = played("system palladium\nadd Red side=red hp=2 sdc=0\nadd Blue side=blue hp=2 sdc=0")
    found = fight.do("sim margin=7%").result
    assert 100 < found["fights"] < 400 and max(found["margins"].values()) <= 0.07
    assert fight.do(f"sim {found['fights']}").result == found
    assert "margin is still" in fight.do("sim 20 margin=1").warnings[0]


@pytest.mark.parametrize("first", [1, 3, 7, 40, 80])
def test_the_search_brackets_the_chance_from_any_start(first):
    found = search(lambda size: 1 - size / 30, 0.75, first, most=50)
    assert {6, 7, 8, 9} <= found.keys() and len(found) < 12


def test_balance_gives_the_size_whose_chance_is_nearest_and_changes_nothing():
    fight = played(SKIRMISHES["palladium"])
    before, found = fight.state, fight.do("balance Thug 50% fights=20").result
    assert found["chances"][str(found["count"])] == min(found["chances"].values(), key=lambda one: abs(one - 0.5))
    variant = fight.do(f'sim 20 vs "Thug x{found["count"]}"').result["variants"][0]
    assert variant["wins"]["heroes"] == found["chances"][str(found["count"])] and fight.state == before
    with pytest.raises(Refused, match="one kind of foe"):
        fight.do("balance heroes")


WALLED = """system hero6
add Ash side=a
add Bo side=b
weapon Bo club damage=8d6
map 10x6
wall 4.4/0 4.4/6.5 door
place Ash hex=B3
place Bo hex=I3"""


def test_those_whom_a_variant_adds_stand_beside_their_original():
    outcome = played(WALLED).do('sim 2 vs "Bo x3"')
    (larger,) = outcome.result["variants"]
    assert larger["draws"] == 1
    assert larger["left_out"] == dict.fromkeys(["Ash", "Bo", "Bo1", "Bo2"], "opening doors")


def test_being_hidden_or_off_the_map_is_said_to_be_left_out():
    outcome = played(WALLED + "\ndoor E3 open\nset Ash hidden\nadd Cy side=b").do("sim 1 rounds=1")
    assert outcome.result["left_out"] == {"Ash": "being hidden", "Cy": "the map (he is not on it)"}


def test_the_traits_that_no_rule_acts_on_are_said_to_be_left_out(tmp_path):
    (block := tmp_path / "wraith.txt").write_text("Wraith\nST 10 DX 12 IQ 10 HT 10\nTraits: Insubstantiality.")
    outcome = played(f'system gurps\nload "{block}" side=b\nadd Ash side=a').do("sim 1 rounds=1")
    assert outcome.result["left_out"] == {"Wraith": "Insubstantiality"}


def test_the_size_of_a_group_is_of_those_who_stand():
    fight = played("system palladium\nadd Ash side=a hp=9\nadd Thug x2 side=b hp=9\nset Thug1 dead")
    one, two = fight.do('sim 1 rounds=1 vs "Thug x1" "Thug x2"').result["variants"]
    assert ([*one["drops"]], [*two["drops"]]) == (["Ash", "Thug1", "Thug2"], ["Ash", "Thug1", "Thug2", "Thug3"])


def test_a_fight_that_is_lost_at_any_size_is_said_to_be_lost_against_one():
    fight = played("system gurps\nadd Ash side=a hp=1 st=1\nadd Bo side=b st=40 dx=18 dr=50")
    assert fight.do("balance Bo fights=2").text.startswith("Even against one Bo")


def test_a_stalemate_says_when_they_were_still_closing():
    script = 'system gurps\nadd Al side=h move=2\nweapon Al sword skill=14 damage="2d cut"\nadd Orc side=f move=0\n'
    outcome = played(script + "map 60x4\nplace Al hex=A2\nplace Orc hex=BF2").do("sim 1")
    assert "they were still on the move" in outcome.text


@pytest.mark.parametrize(
    "script",
    [
        'system palladium\nadd Ash side=h mdc=500\nweapon Ash gun damage="1D4 MD" gun\n'
        "add Mage side=f hp=20 attacks=2\neffect Mage ward armor=200 mega",
        'system gurps\noption critical_tables=off\nadd Ash side=h dr=9\nweapon Ash gun skill=16 damage="2 pi" ranged\n'
        "add Mage side=f dr=50 ablative dodge=3",
    ],
    ids=["a force field", "ablative DR"],
)
def test_armour_that_is_wearing_away_is_no_stalemate(script):
    found = played(script).do("sim 2" + " tactics=focus" * ("gurps" in script)).result
    assert found["wins"]["h"] == 1 and found["mean_rounds"] > 21


def test_the_chart_of_rounds_keeps_the_lengths_that_no_fight_had():
    [figures] = played(ARMOURED).do("sim 2 tactics=focus").view.variants
    figures.rounds = {"2": 0.5, "5": 0.5}
    assert figures.every_length() == {2: 0.5, 3: 0, 4: 0, 5: 0.5}


def test_newcomers_do_not_have_the_wounds_of_the_one_who_is_copied():
    fight = played(
        "system palladium\nadd Ash side=a hp=20\nadd Orc side=b hp=30\nweapon Orc axe damage=2D6\nset Orc hp=1"
    )
    resized, copied = fight.do('sim 20 vs "Orc x2" "copy Orc"').result["variants"]
    assert resized["wins"] == copied["wins"]
