"""Spells that roll to strike, a pack's Horror Factor, and taking a machine over."""

import pytest

from helpers.support import played

CASTER = """system palladium
add A side=a hp=30
add B side=b hp=30
weapon B gun damage=2D6 gun
spell A net save=dodge imposes=held rounds=2
"""


@pytest.mark.parametrize("condition", ["held", "unconscious", "prone", "dazed"])
def test_a_spell_takes_hold_before_the_reply_is_judged(condition):
    fight = played(CASTER + f"spell A hex save=dodge imposes={condition} rounds=2")
    line = "cast A hex vs B defend=simultaneous"
    assert fight.do(f"odds {line}").result["means"]["damage_back"] == pytest.approx(0.35 * 0.7 * 7)
    assert fight.do(f"{line} A.hit=15").result["reply"] == "cancelled"


@pytest.mark.parametrize(("keys", "assumed"), [("", "dodge"), ("defend=none", "none")])
def test_the_odds_of_a_spell_name_the_defence_that_they_count(keys, assumed):
    assert played(CASTER).do(f"odds cast A net vs B {keys}").result["defence"] == assumed


def test_a_spell_that_cover_stops_is_not_said_to_land():
    fight = played(CASTER + "map 12x12\nplace A hex=C2\nplace B hex=C9\nobject Crate hex=C8 like=crate")
    reply = fight.do("cast A net vs B A.hit=9")
    assert not reply.result["success"] and "lands" not in reply.text


def test_healing_the_dead_says_why_nothing_comes_of_it():
    assert "past healing" in played(CASTER + "spell A cure heals=2D6\nset B +dead").do("cast A cure vs B").text


def test_a_failure_against_a_pack_is_told_of_them_all():
    assert "each of them" in played(CASTER + "add G x2 side=b horror=12").do("horror G vs A A.save=2").text


def test_boarding_keeps_a_machines_pools_and_bonuses_and_names_the_rest():
    machine = "add W mdc=99 robot auto_dodge=3 fly=50\npool W cell 10\nweapon W beam damage=2D6 gun spends=cell:2"
    fight = played(CASTER + machine + "\neffect W shield armor=50 mega")
    assert "fly=50 and shield" in fight.do("board A W").warnings[0]
    assert "leaving 8" in fight.do("attack A vs B with=beam").text
    assert fight.do("odds attack B vs A").result["defence"] == "auto_dodge"
