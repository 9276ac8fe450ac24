"""Advice and simulated players do nothing that is plainly foolish."""

import pytest

from onmark import Refused
from onmark.game.odds_text import plans_text

from helpers.maps import engine_after
from helpers.support import played

PILOT = """system palladium
map 30x16
add Kay side=heroes hp=20 main_body=120
weapon Kay rack damage="1D4x10 MD" missile mounted payload=6 blast=20
weapon Kay gun damage="4D6 MD" gun mounted payload=20
add Mage side=heroes hp=25
add Horror side=foes mdc=240
weapon Horror bite damage="4D6 MD"
place Mage hex=B7
place Kay hex=D9
place Horror hex=C7
start Kay.initiative=20 Mage.initiative=2 Horror.initiative=1"""
TRIO = """system gurps
add Ash x3 side=heroes
weapon Ash bolt skill=16 damage="5d cr" ranged
add Slab side=foes st=30 hp=40 dodge=9 dr=15"""


def test_a_pilot_whose_missiles_would_catch_a_friend_fires_his_gun():
    assert played(PILOT).do("auto preview").result["lines"] == ["attack Kay vs Horror with=gun"]


def test_the_target_of_a_blast_has_exact_figures_in_plans_that_are_all_different():
    plans = played(PILOT).do("plans Kay vs Horror").result["plans"]
    undodged = [plan for plan in plans if plan["label"].startswith(("Volley of 4", "Volley of 6"))]
    assert [plan["chances"]["hit"] for plan in undodged] == pytest.approx([0.65, 0.65])
    assert not [plan for plan in plans if plan["label"].startswith("Step")]


def test_a_missile_is_planned_from_a_step_that_clears_the_line():
    fight = played(
        """system gurps
        map 20x20
        add Mage side=heroes fp=14 magery=2
        spell Mage ball skill=15 energy=1-2 kind=missile damage="1d burn" throw=13
        add Knight side=heroes
        add Troll side=foes
        place Mage hex=C2
        place Knight hex=C3
        place Troll hex=C12"""
    )
    best = fight.do("plans Mage vs Troll").result["plans"][0]
    assert "step=" in best["lines"][0] and best["mean"] > 1
    for line in best["lines"]:
        fight.do(line)


def test_plans_for_knockback_pool_the_blows_and_show_the_yards():
    best = played(TRIO).do("plans Ash vs Slab goal=knockback").result["plans"][0]
    assert best["label"].startswith("Wound") and best["chances"]["knockback"] == best["score"]


def test_a_table_of_plans_fits_a_narrow_terminal():
    plans = engine_after(TRIO).do("plans Ash vs Slab").view
    rows = [row for row in plans_text(plans, width=60).splitlines() if row[:1].isdigit()]
    assert rows and max(map(len, rows)) <= 64


def test_one_with_both_hands_on_a_foe_is_not_told_to_punch():
    fight = played("system gurps\nadd Troll side=a st=20\nadd Ash side=b\ngrapple Troll vs Ash Troll.hit=8 defend=none")
    result = fight.do("plans Troll vs Ash").result
    assert not [plan for plan in result["plans"] if plan["command"].startswith("attack")] and "release" in result["why"]


def test_no_stun_is_spent_on_an_automaton():
    mind = "add Mind side=a dex=20 omcv=8 end=60\nweapon Mind blast damage=5d6 vs=mental ranged"
    fight = played(f"system hero6\n{mind}\nadd Robot side=b takes_no_stun pd=10 ed=10\nstart")
    assert fight.do("auto preview").result["lines"] == ["next"]


def test_auto_stops_when_nobody_can_get_at_anyone():
    fight = played(
        """system gurps
        map 10x6
        wall 5/0 5/6.5 door
        add Ash side=heroes
        add Orc side=foes
        place Ash hex=B3
        place Orc hex=I3
        start"""
    )
    outcome = fight.do("auto heroes foes")
    assert outcome.result["lines"] == ["next"] * 8 and "opens no door" in outcome.warnings[0]
    with pytest.raises(Refused, match="no correction is waiting"):
        fight.do("apply")


@pytest.mark.parametrize(("segment", "pushes"), [(12, True), (6, False)])
def test_nobody_pushes_himself_out_of_his_next_blow(segment, pushes):
    fight = played(
        """system hero5
        add Ox side=a str=100 dex=11 spd=2 rec=22 end=20 stun=66 pd=20
        add Bull side=b str=100 dex=10 spd=2 rec=22 end=20 stun=66 pd=20
        start"""
    )
    while fight.state["segment"] != segment:
        fight.do("next")
    (line,) = fight.do("auto preview").result["lines"]
    assert line.startswith("attack Ox") and ("push=" in line) == pushes
