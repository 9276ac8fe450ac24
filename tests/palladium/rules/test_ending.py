"""Initiative once the fight is over, and when it begins again."""

import pytest

from helpers.support import do, played

CAST = """
system palladium
add Ash side=a attacks=1 real_dice
add Bo side=b attacks=1
start Ash.initiative=15 Bo.initiative=5
"""


def test_the_blow_that_ends_both_round_and_fight_asks_for_no_initiative():
    fight = played(CAST)
    outcome = do(fight, "attack Ash vs Bo defend=none Ash.hit=15 Ash.damage=1")
    assert do(fight, "hurt Bo damage=60").pending is outcome.pending is None
    assert (fight.state["winner"], fight.state["up"]) == ("a", "Ash")
    assert do(fight, "next").rolls == []


def test_a_foe_who_arrives_rolls_and_then_everyone_does():
    fight = played(CAST + "hurt Bo damage=60\nnext\nadd Cy side=b attacks=1 Cy.initiative=3\nnext")
    assert (fight.state["winner"], fight.state["up"]) == (None, "Cy")
    assert do(fight, "next").pending["for"] == "initiative"


def test_a_foe_who_comes_round_brings_initiative_back():
    fight = played(CAST + "set Bo +unconscious rounds=2")
    assert do(fight, "next").pending is None
    do(fight, "next Ash.initiative=2 Bo.initiative=9")
    assert fight.state["up"] == "Bo"


@pytest.mark.parametrize(("option", "dice"), [("round", "Ash.initiative=9"), ("fight", "")])
def test_a_friend_who_arrives_afterwards_rolls_only_once_there_is_a_foe(option, dice):
    fight = played(CAST + f"option initiative={option}\nhurt Bo damage=60")
    assert do(fight, "add Di side=a attacks=1").rolls == []
    do(fight, "add Cy side=b attacks=1 Cy.initiative=3")
    do(fight, "next")
    do(fight, "next")
    do(fight, f"next Di.initiative=20 {dice}" + " Cy.initiative=1" * bool(dice))
    assert fight.state["up"] == "Di"
