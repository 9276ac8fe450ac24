"""The melee round: initiative, passes, and attacks spent or borrowed."""

import pytest

from onmark import Refused

from helpers.support import conditions, do, needs, played, state_of

CAST = """
system palladium
add Ash side=a attacks=4 hp=50
add Bo side=b attacks=2 hp=50 initiative=3
"""
START = "start Ash.initiative=15 Bo.initiative=5"


def duel(*lines, before=""):
    return played("\n".join([CAST, before, START, *lines]))


def turns(fight):
    """Who comes up for the rest of the round."""
    found, this = [], fight.state["round"]
    while fight.state["round"] == this:
        found.append(fight.state["up"])
        fight.do("next")
    return " ".join(found)


def test_everyone_acts_once_a_pass_and_the_surplus_comes_last():
    assert turns(duel()) == "Ash Bo Ash Bo Ash Ash"


def test_attacks_can_be_spread_over_the_round():
    assert turns(duel(before="option order=spread")) == "Ash Bo Ash Ash Bo Ash"


def test_in_exchanges_the_target_goes_next():
    fight = duel("add Cy side=b Cy.initiative=2", "option order=exchanges", "attack Ash vs Cy Ash.hit=1")
    assert turns(fight).startswith("Cy Bo Ash Bo Cy")


def test_initiative_adds_the_bonus_and_ties_roll_again():
    assert played(CAST + "start Ash.initiative=10 Bo.initiative=8").state["up"] == "Bo"
    assert played(CAST + "start Ash.initiative=10,9,20 Bo.initiative=7,6,1").state["up"] == "Ash"


def test_a_new_round_refills_attacks_and_rolls_initiative_on_the_same_line():
    fight = duel("set Ash attacks=1", "set Bo attacks=0")
    outcome = do(fight, "attack Ash vs Bo Ash.hit=1 Ash.initiative=2 Bo.initiative=9")
    assert outcome.text.endswith("Round 2. Bo is up.")
    assert [state_of(fight, name)["attacks"] for name in ("Ash", "Bo")] == [4, 2]


def test_initiative_can_be_rolled_once_or_for_a_group():
    fight = duel("option initiative=fight", "set Ash attacks=1", "set Bo attacks=0")
    assert (do(fight, "next").rolls, fight.state["round"], fight.state["up"]) == ([], 2, "Ash")
    fight = played(CAST + "option group_initiative=on\nadd Rat x3 attacks=1")
    assert len(do(fight, START + " Rat1.initiative=10").rolls) == 3
    assert turns(fight).startswith("Ash Rat1 Rat2 Rat3 Bo")


def test_acting_out_of_turn_is_refused_and_forced_spends_nobodys_turn():
    fight = duel()
    with pytest.raises(Refused, match="Ash is up; Bo acts later in this pass"):
        fight.do("attack Bo vs Ash")
    do(fight, "attack Bo vs Ash Bo.hit=1 !")
    assert turns(fight) == "Ash Bo Ash Ash Ash"


def test_before_start_anyone_acts_and_nothing_is_spent():
    fight = played(CAST + "attack Bo vs Ash defend=dodge Bo.hit=10 Ash.dodge=10\n" * 6)
    assert [state_of(fight, name)["attacks"] for name in ("Ash", "Bo")] == [4, 2]


def test_a_parry_is_free_even_with_no_attacks_and_a_dodge_skips_the_next_turn():
    assert turns(duel("attack Ash vs Bo defend=parry Ash.hit=10 Bo.parry=10")) == "Bo Ash Bo Ash Ash"
    assert turns(duel("attack Ash vs Bo defend=dodge Ash.hit=10 Bo.dodge=10")) == "Ash Bo Ash Ash"
    assert needs(do(duel("set Bo attacks=0"), "attack Ash vs Bo Ash.hit=10 Bo.parry=10"), "Bo.parry") == [10]


def test_a_strike_that_misses_costs_no_dodge():
    assert state_of(duel("attack Ash vs Bo defend=dodge Ash.hit=1"), "Bo")["attacks"] == 2


@pytest.mark.parametrize(("rule", "dodges"), [("round", 2), ("once", 1), ("none", 0)])
def test_dodges_are_borrowed_from_the_next_round(rule, dodges):
    dodge = "attack Ash vs Bo defend=dodge Ash.hit=10 Bo.dodge=10"
    fight = duel(f"option borrow={rule}", "set Bo attacks=0", *[dodge] * dodges)
    with pytest.raises(Refused, match="can borrow no more"):
        fight.do(dodge)
    turns(fight)
    assert state_of(fight, "Bo")["attacks"] == 2 - dodges


def test_unlimited_borrowing_carries_over_several_rounds():
    fight = duel("option borrow=any", "set Bo attacks=0", *["attack Ash vs Bo defend=dodge Ash.hit=10 Bo.dodge=10"] * 3)
    turns(fight)
    assert "Bo" not in turns(fight)
    assert state_of(fight, "Bo")["attacks"] == 1


def test_a_slow_action_takes_its_turns_with_it_and_cannot_borrow():
    assert turns(duel('act Ash "casts a ward" attacks=2')) == "Bo Bo Ash Ash"
    with pytest.raises(Refused, match="takes 3 attacks, and Bo has 2 left"):
        duel("next").do("act Bo attacks=3")


@pytest.mark.parametrize(("roll", "order"), [(20, "Ash Bo Cy Ash"), (10, "Ash Cy Bo Ash"), (15, "Ash Cy Bo Ash")])
def test_a_late_arrival_rolls_initiative_without_changing_who_is_up(roll, order):
    assert turns(duel(f"add Cy Cy.initiative={roll}")).startswith(order)


def test_those_who_are_out_or_removed_are_passed_over():
    fight = duel("add Cy attacks=1 Cy.initiative=1", "set Bo +unconscious", "remove Ash")
    assert turns(fight) == "Cy"
    do(fight, "set Cy +dead")
    assert fight.state["up"] is None
    do(fight, "set Bo -unconscious")
    assert fight.state["up"] == "Bo"


def test_the_referee_can_change_the_order():
    assert turns(duel("set Bo place=1")) == "Bo Ash Bo Ash Ash Ash"
    assert turns(duel("set Bo up")) == "Bo Ash Ash Bo Ash Ash"


def test_a_knockdown_costs_the_initiative_and_an_attack():
    fight = played(CAST + "set Bo attacks=4\nstart Ash.initiative=2 Bo.initiative=9\nnext")
    do(fight, "attack Ash vs Bo as=knockdown defend=none Ash.hit=10")
    assert (conditions(fight, "Bo"), state_of(fight, "Bo")["hp"]) == (["prone"], 50)
    assert turns(fight) == "Ash Ash Bo Ash Bo"
    assert conditions(fight, "Bo") == []


def test_a_knockout_wears_off():
    fight = duel("attack Ash vs Bo as=knockout defend=none Ash.hit=10 Ash.rounds=1")
    assert [turns(fight), turns(fight)] == ["Ash Ash Ash", "Ash Ash Ash Ash"]
    assert (conditions(fight, "Bo"), state_of(fight, "Bo")["attacks"]) == ([], 2)


def test_a_daze_leaves_one_attack_and_no_bonuses():
    fight = duel(
        "option knockout=dazed", "set Bo strike=2", "attack Ash vs Bo as=knockout defend=none Ash.hit=10 Ash.rounds=1"
    )
    assert needs(do(fight, "attack Bo vs Ash Bo.hit=3"), "Bo.hit") == [4]
    assert [turns(fight).count("Bo") for _ in range(3)] == [0, 1, 2]


def test_one_line_makes_a_group_act_until_the_target_drops():
    fight = played(CAST + "add Rat x3\n" + START + " Rat1.initiative=20 Rat2.initiative=19 Rat3.initiative=1")
    outcome = do(fight, "attack Rat vs Bo defend=none Rat1.hit=9 Rat1.damage=2 Rat2.hit=1 Rat3.hit=9 Rat3.damage=3")
    assert (outcome.result["damage"], fight.state["up"]) == (5, "Ash")
    for line in ("next", "next", "set Bo hp=1", "attack Rat vs Bo defend=none Rat1.hit=9 Rat1.damage=2"):
        do(fight, line)
    assert (fight.state["up"], state_of(fight, "Rat2")["attacks"]) == ("Rat2", 3)


def test_the_grid_shows_what_each_attack_went_on():
    text = duel("attack Ash vs Bo defend=dodge Ash.hit=10 Bo.dodge=10").do("show").text
    assert [line.split() for line in text.splitlines()[-3:]] == [
        ["Attacks", "1", "[2]", "3", "4"],
        ["Ash", "strike", "●", "●", "●"],
        ["Bo", "dodge", "●"],
    ]
