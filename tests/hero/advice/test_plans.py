"""Plans, which stand on the odds."""

import pytest

from onmark import Refused

from helpers.hero import BIG, mean
from helpers.hero_duels import duel, searched
from helpers.hero_map import field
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
    assert result["plans"][0]["lines"] == ["hold Ash", "coord Birch Ash vs Ogre with=punch,blast push=10"]
    assert "summed against CON" in result["why"]
    for line in result["plans"][0]["lines"]:
        do(fight, line)
    assert fight.state["up"] != "Birch"


def test_separately_can_be_the_better_plan():
    fight = played(f"system hero4{BIG}set Ogre dcv=10 con=5\nset Ash ocv=12")
    result = do(fight, "plans a vs Ogre").result
    assert result["plans"][0]["label"].startswith("Separately")
    assert "half DCV" in result["why"]


ARMED = """
system hero6
add Ada side=a dex=20 spd=4 ocv=8 end=60 combat_levels=2
weapon Ada punch damage=8d6
add Bo side=b spd=4 dcv=5 pd=30 ed=30 con=25 stun=60
"""


def plans_in(script, line="plans Ada vs Bo"):
    fight = played(script)
    return fight, do(fight, line).result


def test_the_best_plan_is_a_pushed_haymaker_with_its_price_and_the_plain_attack_is_there_too():
    fight, result = plans_in(ARMED)
    best, plain = result["plans"][0], result["plans"][-1]
    assert best["command"] == "attack Ada vs Bo with=punch maneuver=haymaker push=10 damage_levels=2"
    assert best["price"] == "14 END, -5 DCV, it lands in the next segment"
    assert plain["price"] == "4 END"
    for plan in result["plans"]:
        assert do(fight, f"odds {plan['command']}").result["means"]["stun"] == pytest.approx(plan["mean"])


def test_keys_that_are_given_are_not_varied():
    _, result = plans_in(ARMED, "plans Ada vs Bo push=0 maneuver=strike")
    assert all("push=0" in plan["command"] and "haymaker" not in plan["command"] for plan in result["plans"])


def test_no_haymaker_is_planned_on_one_who_can_step_away():
    _, result = plans_in(f"{ARMED}start")
    assert not any("haymaker" in plan["command"] for plan in result["plans"])
    assert "would act before it lands" in result["why"]
    _, result = plans_in(f"{ARMED}start\nset Bo +stunned")
    assert "haymaker" in result["plans"][0]["command"]


def test_a_haymaker_that_costs_a_second_phase_is_ranked_by_each():
    _, result = plans_in(f"{ARMED}set Ada spd=12\nset Bo pd=45")
    assert (result["plans"][0]["turns"], "haymaker" in result["plans"][0]["command"]) == (2, True)
    _, result = plans_in(f"{ARMED}set Ada spd=12\nset Bo pd=5")
    assert result["plans"][0]["turns"] == 1


def test_at_range_no_punch_is_planned():
    fight, result = plans_in(f"{ARMED}weapon Ada dart damage=7d6 ranged", "plans Ada vs Bo range=10")
    assert all("with=dart" in plan["command"] for plan in result["plans"])
    with pytest.raises(Refused, match="out of reach"):
        do(fight, "plans Bo vs Ada range=10")


@pytest.mark.parametrize(
    ("keys", "effect"), [("does=entangle", "entangled"), ("does=flash", "blind"), ("does=drain of=dex", "drained")]
)
def test_a_power_that_hinders_is_planned_with_its_chance(keys, effect):
    fight, result = plans_in(f"{ARMED}weapon Ada trick damage=3d6 ranged {keys}", "plans Ada vs Bo goal=hinder")
    best = result["plans"][0]
    assert best["command"] == "attack Ada vs Bo with=trick"
    assert best["score"] == pytest.approx(do(fight, f"odds {best['command']}").result[effect])
    assert "trick" in result["why"]


def test_on_a_map_a_plan_says_where_to_stand_and_can_be_typed():
    fight = field("option knockback=off; place Bo hex=C6; start")
    plans = do(fight, "plans Ada vs Bo with=strike maneuver=strike").result["plans"]
    assert {plan["stand"] for plan in plans} == {"C5"}
    assert do(fight, f"odds {plans[0]['command']}").result["means"]["stun"] == pytest.approx(plans[0]["mean"])
    do(fight, plans[0]["lines"][0])
    assert fight.state["fighters"]["Ada"]["hex"] == "C5"


def test_an_area_says_whom_else_it_catches():
    fight = field("add Cy side=a; place Cy hex=C11; weapon Ada bomb damage=2")
    assert "Left out, for catching a friend or a bystander: bomb" in do(fight, "plans Ada vs Bo").result["why"]
    assert "it catches Cy" in do(fight, "plans Ada vs Bo with=bomb push=0 maneuver=strike").result["plans"][0]["price"]


@pytest.mark.parametrize("seed", range(2))
def test_the_best_plan_is_as_good_as_a_plain_search_finds(seed):
    fight = played(duel(seed))
    most, _ = searched(fight, ["strike", "haymaker"], pushes=[10], multiples=[1, 2], spreads=[0])
    assert do(fight, "plans Ash vs Bo").result["plans"][0]["mean"] >= 0.98 * most


def test_plans_against_an_automaton_count_body():
    fight, result = plans_in(f"{ARMED}set Bo takes_no_stun pd=8")
    best = result["plans"][0]
    assert best["mean"] == pytest.approx(do(fight, f"odds {best['command']}").result["means"]["body"])
    assert "BODY" in result["why"]


def test_destroying_an_automaton_counts_as_dropping_it():
    fight = played(
        "system hero6\nadd Ash end=60\nweapon Ash axe damage=4d6 killing\nadd Bo side=b takes_no_stun body=8"
    )
    outcome = fight.do("plans Ash vs Bo goal=drop")
    best = outcome.view.plans[0]
    assert best.score == pytest.approx(fight.do(f"odds {best.command}").view.chances["dead"]) and best.score > 0.5
    assert "to destroy" in outcome.text


@pytest.mark.parametrize("line", ["odds attack Ash vs Bo", "plans Ash vs Bo"])
def test_the_later_rolls_of_damage_over_time_are_said_to_be_left_out(line):
    fight = played('system hero6\nadd Ash\nweapon Ash acid damage=4d6 increments=8 interval="1 segment"\nadd Bo side=b')
    assert "Only the first of the 8 rolls of acid is counted." in fight.do(line).text
