"""`plans`: what is tried, how it is ranked, and that each plan can be played."""

import pytest

from helpers.gurps_play import WAREHOUSE
from helpers.support import do, played


def test_plans_are_ranked_and_each_is_what_its_command_gives():
    fight = played(WAREHOUSE + "start")
    plans = do(fight, "plans Dart Ember Anvil vs Slab defend=dodge").result["plans"]
    assert [plan["mean"] for plan in plans] == sorted((plan["mean"] for plan in plans), reverse=True)
    assert {plan["label"].split(",")[0] for plan in plans} == {"Separately", "Overwhelm", "Wound"}
    for plan in plans:
        assert "defend=dodge" in plan["command"]
        assert do(fight, f"odds {plan['command']}").result["means"]["injury"] == pytest.approx(plan["mean"])
        for line in plan["lines"]:
            do(fight, line)
        assert fight.state["up"] == "Slab" or "unconscious" in fight.state["fighters"]["Slab"]["conditions"]
        for _ in plan["lines"]:
            do(fight, "undo")


def test_plans_overwhelm_a_foe_who_dodges_everything_and_leave_out_the_clumsy():
    fight = played(WAREHOUSE + "set Slab dodge=16\nadd Oaf side=heroes\nweapon Oaf stick skill=9 damage='1d cr'")
    answer = do(fight, "plans Dart Ember Anvil Oaf vs Slab at=torso")
    assert answer.result["plans"][0]["label"].startswith("Overwhelm, then")
    assert "Oaf" in answer.result["plans"][0]["command"].partition("then=")[2]
    assert "lowering Slab's defences" in answer.result["why"]


def test_plans_choose_weapons_and_locations_and_follow_the_goal():
    fight = played(WAREHOUSE + "scene breakables\nweapon Anvil pick skill=20 damage='7d(2) imp'")
    best = {
        goal: do(fight, f"plans Anvil Ember vs Slab goal={goal}").result["plans"]
        for goal in ("harm", "knockback", "collateral", "stun")
    }
    assert "pick" in best["harm"][0]["command"]
    assert "at=" in best["harm"][0]["command"]
    assert "pick" not in best["knockback"][0]["command"]
    assert "careful=2" in best["collateral"][0]["command"]
    assert best["stun"][0]["score"] == max(plan["chances"]["stunned"] for plan in best["stun"])


def test_a_plan_that_aims_twice_at_a_place_that_can_be_lost_is_exact():
    fight = played(WAREHOUSE + "weapon Dart bolt skill=24 damage='9d imp'\nweapon Ember blast skill=24 damage='9d imp'")
    best = do(fight, "plans Dart Ember vs Slab at=eye").result["plans"]
    separately = next(plan for plan in best if plan["label"].startswith("Separately"))
    assert separately["exact"]
    alone = do(fight, "odds attack Dart vs Slab at=eye").result["means"]["injury"]
    assert alone < separately["mean"] < 1.6 * alone  # Ember's shot is lost once Dart has destroyed the eye
