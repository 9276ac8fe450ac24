"""The teamwork roll and its uses, rule by rule."""

import pytest

from onmark import Refused
from onmark.hero.game import GAME
from onmark.hero.model.fighter import Fighter

from helpers.hero import rest
from helpers.support import conditions, do, needs, played, state_of

TEAM = """
system hero4
option knockback=off
add Ash side=a dex=23 int=13 spd=5 ocv=8 dcv=8 end=60 together="1 week" piloting=12
weapon Ash blast damage="10d6" ranged vs=ed
add Birch side=a dex=20 spd=4 ocv=7 dcv=7 end=60 together="2 years" levels=2
weapon Birch punch damage="10d6"
add Ogre side=b dex=18 con=25 body=20 spd=3 ocv=6 dcv=6 pd=25 ed=25 rec=10 stun=80 piloting=11
"""
DAY = 86_400


@pytest.fixture
def team():
    return played(TEAM)


def roll_of(time, shift=0, system="hero4"):
    fight = played(f'system {system}\noption teamwork_shift={shift}\nadd New together="{time}"')
    return state_of(fight, "New")["teamwork"]


@pytest.mark.parametrize(
    ("roll", "reached", "short"),
    [
        (9, "5 hours", "299 minutes"),
        (10, "1 day", "23 hours"),
        (11, "1 week", "6 days"),
        (12, "30 days", "29 days"),
        (13, "90 days", "89 days"),
        (14, "365 days", "364 days"),
    ],
)
def test_the_base_roll_steps_with_time_together(roll, reached, short):
    assert (roll_of(reached), roll_of(short)) == (roll, roll - 1)


def test_the_base_runs_from_8_to_14():
    assert (roll_of("0"), roll_of("200 years")) == (8, 14)


@pytest.mark.parametrize("system", ["hero4", "hero5", "hero6"])
def test_the_row_slides_along_the_fourth_edition_chart_in_every_edition(system):
    assert [roll_of(time, 1, system) for time in ("5 hours", "1 day", "4 years", "5 years")] == [8, 9, 13, 14]
    assert [roll_of(time, -1, system) for time in ("59 minutes", "1 hour", "5 hours", "9 years")] == [8, 9, 10, 14]


def test_levels_cost_a_point_each_and_stop_at_base_less_8(team):
    assert "1 point in all" in do(team, "train Ash").text
    do(team, "train Ash")
    assert "14-, for 3 points" in do(team, "train Ash").text
    with pytest.raises(Refused, match="at most 3 levels; the next comes at 1 month"):
        team.do("train Ash")
    do(team, 'together Ash "23 days"')
    do(team, "train Ash")
    assert state_of(team, "Ash")["teamwork"] == 16


def test_too_many_levels_are_refused_on_add_unless_forced(team):
    with pytest.raises(Refused, match="at most 1 level"):
        team.do('add New together="5 hours" levels=2')
    do(team, 'add New together="5 hours" levels=2 !')
    assert state_of(team, "New")["teamwork"] == 11


def test_levels_past_a_lowered_base_wait_until_it_rises(team):
    do(team, "set Ash levels=3")
    do(team, "option teamwork_shift=1")
    assert state_of(team, "Ash")["teamwork"] == 12
    do(team, "option teamwork_shift=0")
    assert state_of(team, "Ash")["teamwork"] == 14


@pytest.mark.parametrize(
    ("flags", "physical", "cerebral"),
    [("physical", 12, 10), ("cerebral", 10, 12), ("", 12, 12), ("physical cerebral", 12, 12)],
)
def test_work_outside_ones_field_is_at_minus_2(team, flags, physical, cerebral):
    do(team, f'add New together="1 month" {flags}')
    assert needs(do(team, "teamwork New"), "New.teamwork") == [physical]
    assert needs(do(team, "teamwork New cerebral"), "New.teamwork") == [cerebral]
    assert needs(do(team, "guess New"), "New.teamwork") == [cerebral]


def test_the_penalty_can_be_any_number_or_no_roll_at_all(team):
    do(team, "set Ash cerebral")
    do(team, "option outside_activity=-5")
    outcome = do(team, "teamwork Ash")
    assert needs(outcome, "Ash.teamwork") == [6]
    assert any(line.startswith("Ruling") for line in outcome.why)
    do(team, "option outside_activity=none")
    for line in ("teamwork Ash", "grabby Birch vs Ash", "toss Ash to Birch", "dogfight Birch Ash vs Ogre"):
        with pytest.raises(Refused, match="no teamwork roll"):
            team.do(line)
    assert do(team, "coord Ash Birch vs Ogre").rolls


def test_the_referee_may_add_any_modifier_or_set_the_roll(team):
    assert do(team, "teamwork Ash mod=-3 Ash.teamwork=9").result == {"success": False, "margin": -1}
    do(team, "set Ash teamwork=15")
    assert needs(do(team, "teamwork Ash"), "Ash.teamwork") == [15]


def test_time_and_levels_are_each_characters_own_and_outlast_a_fight(team):
    do(team, "together Ash 3 months")
    assert [state_of(team, name)["teamwork"] for name in ("Ash", "Birch", "Ogre")] == [13, 16, 8]
    hero = Fighter(name="Ash", together=DAY, base_levels=2, marked_stunned=True, halves_held=2)
    GAME.stand_down(hero)
    rest(hero, 6 * DAY, training=False)
    assert (hero.together, hero.base_levels, hero.stunned, hero.halves_held) == (DAY, 2, False, 0)
    rest(hero, 6 * DAY, training=True)
    assert hero.together == 7 * DAY


def test_grab_by_takes_half_of_each_success_for_that_grab_only(team):
    outcome = do(team, "grabby Ash vs Birch Ash.teamwork=6 Birch.teamwork=9 Ash.hit=14")
    assert needs(outcome, "Ash.hit") == [11 + (8 - 3 + 2) - (7 - 3)]
    assert outcome.result == {"success": True, "margin": 0}
    assert needs(do(team, "attack Ogre vs Birch Ogre.hit=18"), "Ogre.hit") == [11 + 6 - 7]
    assert needs(do(team, "attack Ash vs Ogre Ash.hit=18"), "Ash.hit") == [11 + 8 - 6]


def test_a_failure_is_worth_nothing_even_an_18_within_the_roll(team):
    do(team, "set Birch teamwork=22")
    outcome = do(team, "grabby Ash vs Birch Ash.teamwork=17 Birch.teamwork=18 Ash.hit=10")
    assert needs(outcome, "Ash.hit") == [9]
    assert not outcome.result["success"]
    assert conditions(team, "Birch") == []


def test_grab_by_carries_the_friend_off_and_ends_the_phase(team):
    do(team, "set Birch +prone")
    do(team, "start")
    do(team, "grabby Ash vs Birch Ash.hit=3")
    assert (conditions(team, "Birch"), team.state["up"]) == (["carried"], "Birch")
    assert needs(do(team, "attack Birch vs Ogre Birch.hit=18"), "Birch.hit") == [12]
    assert needs(do(team, "attack Ogre vs Ash Ogre.hit=18"), "Ogre.hit") == [11 + 6 - (8 - 4)]
    assert "with Birch" in do(team, "move Ash").text
    do(team, "release Ash")
    assert conditions(team, "Birch") == []


def test_a_stunned_carrier_lets_go(team):
    do(team, "grabby Ash vs Birch Ash.hit=3")
    do(team, "set Ash +stunned")
    assert conditions(team, "Birch") == []


def test_any_other_maneuver_is_combined_likewise_and_only_once(team):
    outcome = do(team, 'combine Ash Birch for "high and low" Ash.teamwork=7 Birch.teamwork=10')
    assert outcome.result == {"success": True, "margin": 4}
    assert needs(do(team, "attack Ash vs Birch maneuver=grab Ash.hit=18"), "Ash.hit") == [11 + 8 - 1 + 2 - (7 - 3)]
    assert needs(do(team, "attack Ash vs Birch maneuver=grab Ash.hit=18"), "Ash.hit") == [11 + 8 - 1 - 7]


def test_a_combined_maneuver_not_made_in_the_next_phase_is_lost(team):
    do(team, "start")
    do(team, 'combine Ash Birch for "pincer" Ash.teamwork=7 Birch.teamwork=10')
    do(team, "next")
    assert needs(do(team, "attack Birch vs Ogre Birch.hit=18"), "Birch.hit") == [15]
    do(team, "next")
    assert needs(do(team, "attack Ash vs Ogre Ash.hit=18"), "Ash.hit") == [13]


@pytest.mark.parametrize(("catch", "caught"), [(17, True), (18, False)])
def test_a_toss_adds_half_of_both_successes_to_a_dex_roll(team, catch, caught):
    outcome = do(team, f"toss Ash to Birch Ash.teamwork=6 Birch.teamwork=11 Birch.catch={catch}")
    assert needs(outcome, "Birch.catch") == [13 + 2 + 2]
    assert outcome.result["success"] is caught
    assert ("drops" in outcome.text) is not caught


def test_a_signal_is_caught_by_teamwork_or_by_per_with_the_chart_bonus_alone(team):
    assert needs(do(team, "signal Ash to Birch"), "Birch.teamwork") == [16]
    assert needs(do(team, "signal Ash to Birch per"), "Birch.per") == [11 + 6]
    assert needs(do(team, "signal Birch to Ash per"), "Ash.per") == [12 + 3]


def test_a_dogfight_gives_the_pilot_half_the_smallest_success(team):
    outcome = do(team, "dogfight Ash Birch vs Ogre Ash.teamwork=4 Birch.teamwork=11 Ash.piloting=10 Ogre.piloting=5")
    assert (needs(outcome, "Ash.piloting"), needs(outcome, "Ogre.piloting")) == ([14], [11])
    assert outcome.result == {"success": False, "margin": -2}
    assert "Ogre has the upper hand" in outcome.text


def test_one_failure_in_the_wing_gives_nothing(team):
    assert needs(do(team, "dogfight Ash Birch vs Ogre Ash.teamwork=3 Birch.teamwork=17"), "Ash.piloting") == [12]


def test_the_referee_supplies_the_dogfight_bands(team):
    do(team, "option dogfight_bands=2,5")
    line = "dogfight Ash Birch vs Ogre Ash.teamwork=11 Birch.teamwork=11 Ogre.piloting=11 Ash.piloting="
    texts = [do(team, line + total).text for total in ("11", "10", "7")]
    assert [("fire" in text, "tail" in text) for text in texts] == [(False, False), (True, False), (False, True)]


def test_a_whole_side_gets_time_and_as_many_levels_as_each_may_have(team):
    outcome = do(team, "together a 1 day train=4")
    assert [state_of(team, name)["teamwork"] for name in ("Ash", "Birch", "Ogre")] == [11 + 3, 14 + 6, 8]
    assert outcome.warnings == ["Ash buys 3 levels: more must wait for more time together."]
    with pytest.raises(Refused, match="needs a time"):
        do(team, "together a")
