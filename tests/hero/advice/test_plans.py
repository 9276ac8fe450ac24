"""Plans, which stand on the odds."""

import pytest

from helpers.hero import BIG, mean
from helpers.support import do, played


def test_every_plan_is_a_line_whose_odds_agree_with_it():
    fight = played(f'system hero5{BIG}add "Old Cedar" side=a str=35\nmaneuver Old "Low Kick" dc=2')
    plans = do(fight, "plans a vs Ogre defend=dodge mod=0,1,2").result["plans"]
    assert [plan["mean"] for plan in plans] == sorted((plan["mean"] for plan in plans), reverse=True)
    assert "blast,punch,strike" in plans[0]["command"]
    assert {plan["command"].split()[0] for plan in plans} == {"attack", "coord"}
    for plan in plans:
        assert "defend=dodge" in plan["command"]
        assert mean(do(fight, f"odds {plan['command']}").result["stun"]) == pytest.approx(plan["mean"])


def test_the_best_plan_to_stun_lists_its_holds_and_can_be_typed():
    fight = played(f"system hero5{BIG}start")
    result = do(fight, "plans Birch Ash vs Ogre goal=stun").result
    assert result["plans"][0]["lines"] == ["hold Ash", "coord Birch Ash vs Ogre with=punch,blast"]
    assert "summed against CON" in result["why"]
    for line in result["plans"][0]["lines"]:
        do(fight, line)
    assert fight.state["up"] != "Birch"


def test_separately_can_be_the_better_plan():
    fight = played(f"system hero4{BIG}set Ogre dcv=10 con=5\nset Ash ocv=12")
    result = do(fight, "plans a vs Ogre").result
    assert result["plans"][0]["label"].startswith("Separately")
    assert "half DCV" in result["why"]
