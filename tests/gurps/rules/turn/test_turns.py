"""Turn order, late arrivals, Wait and groups."""

from collections import Counter

import pytest

from helpers.duel import DUEL, MISS, REPLY, SWING, blow, duel
from helpers.scripted import play


def order(fight, turns):
    names = []
    for _ in range(turns):
        names.append(fight.state["up"])
        fight.do("next")
    return " ".join(names)


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ("add Cy speed=6.25", "Cy Ada Bo"),
        ("add Cy speed=5 dx=11", "Ada Cy Bo"),
        ("add Cy speed=5 dx=9", "Ada Bo Cy"),
        ("add Cy dx=12 ht=11", "Ada Cy Bo"),
        ("add Cy speed=4 combat_reflexes", "Ada Bo Cy"),
        ("add Cy speed=3 ets\nadd Di speed=4 ets", "Di Cy Ada Bo"),
    ],
)
def test_order_is_time_sense_then_speed_then_dx(others, expected):
    assert order(duel(others, "start"), len(expected.split())) == expected


def test_every_order_of_the_tied_is_drawn_and_then_kept():
    seen = Counter()
    for seed in range(120):
        names = order(play("system gurps\nadd T x3\nstart", seed=seed), 6).split()
        assert names[:3] == names[3:]
        seen[tuple(names[:3])] += 1
    assert len(seen) == 6
    assert min(seen.values()) >= 8


def test_wounds_do_not_change_the_order():
    assert order(duel("hurt Ada 4\nhurt Ada 4\nstart"), 4) == "Ada Bo Ada Bo"


def test_a_turn_ends_by_itself_and_the_round_counts_on():
    duel("start #? up Ada; round 1", f"{MISS} #? up Bo; round 1", f"{REPLY} #? up Ada; round 2")


def test_before_start_anyone_acts_and_nothing_expires():
    duel(blow(2), f"{REPLY} #? needs Bo.hit 10", f"{REPLY} #? needs Bo.hit 10")


def test_out_of_turn_is_refused_and_when_forced_spends_no_turn():
    duel("start", f"{REPLY} #? refused Ada", f"{REPLY} ! #? up Ada", f"{MISS} #? up Bo", f"{REPLY} #? up Ada")


def test_a_second_start_must_be_forced():
    duel("start\nnext\nnext\nnext #? round 2; up Bo", "start #? refused", "start ! #? round 1; up Ada")


@pytest.mark.parametrize(
    ("arrival", "expected"),
    [
        ("speed=7", "Bo Cy Ada Bo"),
        ("speed=4", "Bo Cy Ada Bo"),
        ("speed=5.5", "Bo Ada Cy Bo"),
        ("speed=4 late", "Bo Ada Bo Cy"),
    ],
)
def test_a_late_arrival_takes_his_place_without_changing_who_is_up(arrival, expected):
    assert order(duel("start\nnext", f"add Cy {arrival} #? up Bo"), 4) == expected


@pytest.mark.parametrize(("condition", "up"), [("dead", "Bo"), ("unconscious", "Bo"), ("stunned", "Cy")])
def test_only_those_out_of_the_fight_are_passed_over(condition, up):
    duel("add Cy side=b speed=5.5\nstart", f"set Cy +{condition}", f"next #? up {up}")


def test_removing_whoever_is_up_passes_the_turn():
    duel("add Cy side=a speed=7\nstart", "remove Cy #? up Ada; round 1")


def test_altered_time_rate_gives_another_maneuver():
    duel("set Ada maneuvers=2\nstart", "evaluate Ada vs Bo #? up Ada", f"{MISS} #? needs Ada.hit 15; up Bo")


def test_a_wait_interrupts_and_the_waiter_keeps_his_place():
    duel(
        'start\nwait Ada trigger="Bo steps in" #? Ada is waiting; up Bo',
        f"{MISS} #? Ada not waiting; up Bo",
        f"{MISS} #? refused",
        f"{REPLY} #? up Ada; round 2",
    )


def test_a_wait_that_fells_whoever_is_up_ends_his_turn():
    duel("add Cy side=b speed=4\nstart\nwait Ada", f"{blow(6)} Bo.knockdown=15 #? up Cy")


def test_an_unused_wait_lapses():
    duel("start\nwait Ada", "next #? up Ada; Ada not waiting", "next", f"{MISS} #? refused")


@pytest.mark.parametrize("response", ["feint Ada vs Bo", "ready Ada knife", f"{MISS} all_out=determined"])
def test_a_wait_may_become_a_feint_a_ready_or_an_all_out_attack(response):
    duel(
        'weapon Ada knife skill=12 damage="1d imp" holstered\nstart\nwait Ada', f"{response} #? Ada not waiting; up Bo"
    )


@pytest.mark.parametrize("response", ["aim Ada vs Bo", "move Ada", "defend Ada", f"{MISS} moving"])
def test_a_wait_may_become_nothing_else(response):
    duel("start\nwait Ada", f"{response} #? refused")


def test_a_wait_keeps_to_the_response_named():
    duel("start\nwait Ada response=feint", f"{MISS} #? refused", "feint Ada vs Bo #? Ada not waiting")


def test_after_defending_a_wait_cannot_go_all_out():
    duel(
        "add Cy side=b speed=4\nstart\nwait Ada",
        "attack Bo vs Ada defend=dodge Bo.hit=9 Ada.dodge=9 #? Ada is waiting",
        f"{MISS} all_out=determined #? refused",
        f"{MISS} #? up Cy",
    )


def test_a_stunned_fighter_cannot_use_his_wait():
    duel("start\nwait Ada\nhurt Ada 6 Ada.knockdown=11", f"{MISS} #? refused")


@pytest.mark.parametrize(
    ("hexes", "needed"), [(1, 14), (2, 13), (3, 12), (4, 12), (5, 11), (6, 11), (7, 10), (10, 10), (11, 9)]
)
def test_covering_ground(hexes, needed):
    duel(f"start\nwait Ada covering={hexes}", f"{MISS} with=gun #? needs Ada.hit {needed}")


def test_a_braced_thrust_gains_a_point_for_two_full_yards():
    duel("set Bo hp=40 max_hp=40\nstart\nwait Ada", f"{blow(3, 'imp')} charge=5 #? result.injury 10")


THUGS = 'add Thug x3 side=b speed=7\nweapon Thug bat skill=11 damage="1d cr"'
ALL_MISS = "Thug1.hit=15 Thug2.hit=15 Thug3.hit=15"


def test_one_line_makes_a_group_attack():
    duel(THUGS, "start", f"attack Thug vs Ada {ALL_MISS} #? needs Thug1.hit 11; needs Thug3.hit 11; up Ada")


def test_a_group_leaves_out_its_fallen():
    duel(THUGS, "set Thug2 +dead\nstart", "attack Thug vs Ada Thug1.hit=15 Thug3.hit=15 #? rolls Thug2.hit 0; up Ada")


def test_a_stunned_member_spends_his_turn_recovering():
    duel(
        THUGS,
        "set Thug2 +stunned\nset Thug1 speed=8\nset Thug3 speed=6.5\nstart",
        "attack Thug vs Ada Thug1.hit=15 Thug3.hit=15 Thug2.recover=9 #? rolls Thug2.hit 0; up Ada",
    )


def test_a_group_shares_out_its_targets():
    duel(
        THUGS,
        "add Cy side=a\nadd Di side=a",
        "attack Thug vs Ada Cy Di result=hit defend=none Thug1.damage=1 Thug2.damage=2 Thug3.damage=3",
        "#? Ada.hp 9; Cy.hp 8; Di.hp 7",
    )


def test_parries_against_a_group_get_harder():
    duel(THUGS, "start", "attack Thug vs Ada result=hit defend=parry Ada.parry=9,6,7 #? needs Ada.parry 10,6,2")


@pytest.mark.parametrize("verb", ["wait", "defend", "move", "nothing", "drop", "concentrate", "talk", "duck"])
def test_one_line_gives_a_group_any_maneuver(verb):
    duel(THUGS, "start", f"{verb} Thug #? up Ada")


def test_a_slower_member_does_not_jump_the_order():
    fight = duel(THUGS, "set Thug3 speed=4\nstart")
    outcome = fight.do("attack Thug vs Ada result=miss")
    assert (outcome.state["up"], outcome.text.count("misses")) == ("Ada", 2)


def test_real_dice_are_asked_for_one_at_a_time():
    fight = play(DUEL, "set Ada real_dice\nset Bo real_dice\nstart")
    for line, asked in [(SWING, "dodge"), ("parry", "Bo.parry"), ("12", "Ada.damage")]:
        assert asked in fight.do(line).text
    assert fight.do("2").result["injury"] == 3
    assert fight.state["up"] == "Bo"
