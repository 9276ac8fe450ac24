"""Coordinated attacks."""

import pytest

from onmark import Refused
from onmark.hero.game import GAME

from helpers.support import conditions, do, needs, played, state_of

HITS = "Ash.hit=10 Birch.hit=10 Ash.damage=38/10 Birch.damage=40/11"


def trio(system="hero4", more=""):
    return played(f"""
        system {system}
        option knockback=off
        add Ash side=a dex=23 int=13 spd=5 ocv=8 dcv=8 end=60 teamwork_skill=13
        add Birch side=a dex=20 spd=4 ocv=7 dcv=7 end=60 teamwork_skill=12
        add Cedar side=a dex=19 spd=4 ocv=6 end=60
        weapon a blast damage="10d6" ranged
        add Ogre side=b dex=18 con=25 body=20 spd=3 dcv=6 pd=25 ed=25 rec=10 stun=80
        {more}""")


def test_fourth_edition_needs_no_roll_and_pools_stun():
    fight = trio()
    outcome = do(fight, f"coord Ash Birch vs Ogre {HITS}")
    assert {roll["for"] for roll in outcome.rolls} == {"hit", "damage"}
    assert (outcome.result["stun"], conditions(fight, "Ogre")) == (28, ["stunned"])


def test_a_sum_equal_to_con_does_not_stun():
    fight = trio()
    assert do(fight, f"coord Ash Birch vs Ogre {HITS.replace('38/', '35/')}").result["stun"] == 25
    assert conditions(fight, "Ogre") == []


def test_separate_attacks_are_not_pooled():
    fight = trio()
    assert do(fight, f"attack Ash Birch vs Ogre {HITS}").result["stun"] == 28
    assert conditions(fight, "Ogre") == []


@pytest.mark.parametrize("system", ["hero5", "hero6"])
def test_later_editions_roll_the_skill_or_8_without_it(system):
    fight = trio(system, 'set Cedar together="1 year"')
    outcome = do(fight, "coord a vs Ogre")
    assert [needs(outcome, f"{name}.teamwork") for name in ("Ash", "Birch", "Cedar")] == [[13], [12], [8]]


def test_the_option_overrides_the_edition():
    assert not needs(do(trio("hero6", "option coordination=automatic"), "coord a vs Ogre"), "Ash.teamwork")
    assert needs(do(trio("hero4", "option coordination=skill"), "coord a vs Ogre"), "Ash.teamwork") == [13]


def test_whoever_fails_attacks_alone_after_the_group():
    fight = trio("hero5")
    rolls = "Cedar.teamwork=9 Ash.teamwork=13 Birch.teamwork=12 Cedar.hit=14 Cedar.damage=30/10"
    outcome = do(fight, f"coord Cedar Ash Birch vs Ogre {HITS} {rolls}")
    hits = [(roll["who"], roll["target"]) for roll in outcome.rolls if roll["for"] == "hit"]
    assert hits == [("Ash", 14), ("Birch", 13), ("Cedar", 11 + 6 - 3)]  # he finds the Ogre Stunned
    assert outcome.result["stun"] == 33


def test_noise_asks_for_per_and_a_group_needs_two():
    fight = trio(more="scene noisy")
    outcome = do(fight, f"coord Ash Birch vs Ogre Ash.per=12 Birch.per=12 {HITS}")
    assert [needs(outcome, die) for die in ("Ash.per", "Birch.per", "Ash.hit")] == [[12], [11], [13]]
    assert (outcome.result["stun"], conditions(fight, "Ogre")) == (28, [])


def test_in_noise_the_skill_is_needed_as_well():
    fight = trio("hero6", "scene noisy")
    do(fight, f"coord Ash Birch vs Ogre Ash.per=9 Birch.per=9 Ash.teamwork=9 Birch.teamwork=13 {HITS}")
    assert conditions(fight, "Ogre") == []


@pytest.mark.parametrize(("count", "dcv", "left"), [(2, 7, 6), (3, 7, 5), (4, 7, 4), (8, 7, 4), (8, 6, 3), (3, 1, 1)])
def test_each_attacker_after_the_first_takes_1_off_dcv_down_to_half(count, dcv, left):
    fight = trio(more=f"add Imp x{count} side=a ocv=0\nset Ogre dcv={dcv}")
    assert needs(do(fight, "coord Imp vs Ogre"), "Imp1.hit") == [11 - left]


@pytest.mark.parametrize(
    ("change", "needed"),
    [("option multiple_attacker_bonus=off", 13), ("set Ogre defense_maneuver=2", 13), ("set Ogre +prone", 16)],
)
def test_when_the_bonus_gives_nothing(change, needed):
    assert needs(do(trio(more=change), "coord a vs Ogre"), "Ash.hit") == [needed]


def test_body_meets_the_defences_hit_by_hit():
    fight = trio(more="set Ogre pd=10")
    assert do(fight, f"coord Ash Birch vs Ogre {HITS}").result["body"] == 1


@pytest.mark.parametrize(("rule", "inches"), [("largest", 4), ("sum", 7)])
def test_knockback_is_rolled_for_each_hit(rule, inches):
    fight = trio(more=f"option knockback=on coordinated_knockback={rule}")
    outcome = do(fight, f"coord Ash Birch vs Ogre {HITS} Ash.knockback=7 Birch.knockback=7")
    assert (outcome.result["knockback"], needs(outcome, "Birch.hit")) == (inches, [13])


def test_the_faster_ones_must_hold():
    fight = trio(more="start")
    with pytest.raises(Refused, match="Birch is not until DEX 20"):
        fight.do("coord Ash Birch vs Ogre")
    do(fight, "hold Ash Birch")
    do(fight, "coord a vs Ogre")
    assert (fight.state["up"], conditions(fight, "Ash"), conditions(fight, "Birch")) == ("Ogre", [], [])


def test_the_preparation_is_a_hold_for_each_who_comes_before_the_last_and_is_not_holding():
    fight = trio(more="start")
    for lines in (["hold Ash", "hold Birch"], ["hold Birch"]):
        state = fight._engine.now().moment.state
        assert GAME.preparation(state, state.named(["Cedar", "Birch", "Ash"]), []) == lines
        do(fight, lines[0])
    do(fight, "coord a vs Ogre")


def test_allies_on_one_dex_count_need_not_hold():
    fight = trio(more="set Cedar dex=23\nstart")
    do(fight, "coord Cedar Ash vs Ogre")
    assert fight.state["up"] == "Birch"


def test_each_attacker_has_his_own_weapon_and_pays_his_own_end():
    fight = trio(more='weapon Birch dart damage="4d6" ranged')
    outcome = do(fight, "coord Ash Birch vs Ogre with=blast,dart range=2,9 mod=1")
    assert (needs(outcome, "Ash.hit"), needs(outcome, "Birch.hit")) == ([15], [10])
    assert (state_of(fight, "Ash")["end"], state_of(fight, "Birch")["end"]) == (55, 58)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("coord Ash vs Ogre", "at least two"),
        ("coord Ash Birch vs Ash", "both attacker and target"),
        ("coord a vs Ogre mod=1,2", "2 values for 3"),
        ("coord Ash Cedar vs Ogre", "Cedar is Stunned"),
    ],
)
def test_refusals_change_nothing(line, cause):
    fight = trio(more="set Cedar +stunned\nstart\nhold Ash")
    before = fight.state
    with pytest.raises(Refused, match=cause):
        fight.do(line)
    assert fight.state == before
