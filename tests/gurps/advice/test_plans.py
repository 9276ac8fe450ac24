"""`plans`: what is tried, how it is ranked, and that each plan can be played."""

import pytest

from onmark import Refused

from helpers.duels import ONE_BLOW, duel, searched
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
    best = next(plan for plan in answer.result["plans"] if not plan["price"])
    assert best["label"].startswith("Overwhelm, then")
    assert "Oaf" in best["command"].partition("then=")[2]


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


DUEL = """
system gurps
option critical_tables=off
add Ash side=a speed=7 magery=3
add Bo side=b hp=30 dodge=12 dr=1
"""


def plans(script, keys=""):
    return do(played(DUEL + script), f"plans Ash vs Bo {keys}").result["plans"]


@pytest.mark.parametrize("seed", [0, 1, 4, 5])
def test_the_best_plan_is_as_good_as_a_plain_search_over_the_keys(seed):
    fight = played(duel(seed, critical_tables=False) + "\nweapon Ash main fp=1")  # which leaves him one blow
    best = do(fight, "plans Ash vs Bo").result["plans"][0]
    assert best["mean"] >= 0.98 * searched(fight, ONE_BLOW, ["torso", "vitals", "skull"])[0]


def test_the_price_stands_beside_the_gain_and_there_is_always_a_plan_that_adds_none():
    found = plans('weapon Ash sword skill=16 damage="2d cut" fp=1', "at=torso defend=dodge")
    assert found[0]["price"].startswith("no defence")
    assert "all_out=" in found[0]["command"]
    assert "deceptive=" in next(plan for plan in found if plan["price"] == "1 FP")["command"]
    assert all({"at=torso", "defend=dodge"} <= set(plan["command"].split()) for plan in found)


def test_a_blow_is_not_planned_from_afar():
    script = 'weapon Ash fist skill=18 damage="5d cr"\nweapon Ash sling skill=14 damage="1d pi" ranged'
    assert all("with=sling" in plan["command"] for plan in plans(script, "range=10"))


def test_an_aim_comes_first_only_if_it_is_worth_two_turns():
    rifle = 'weapon Ash rifle skill=12 damage="5d pi" ranged acc=5 ammo=5\nstart'
    far, near = plans(rifle, "range=30 at=torso")[0], plans(rifle, "at=torso")
    assert (far["turns"], far["price"], far["lines"][0]) == (2, "1 shot", "aim Ash vs Bo")
    fight = played(DUEL + rifle + "\naim Ash vs Bo\nnext")
    assert do(fight, f"odds {far['lines'][1]}").result["means"]["injury"] == pytest.approx(far["mean"])
    assert {plan["turns"] for plan in near} == {1}


def test_a_wizard_is_offered_his_spell_and_a_wrestler_his_hold():
    spell = 'spell Ash bolt skill=16 kind=missile energy=1 damage="1d+2 burn"\nweapon Ash bolt skill=16\nstart'
    best = plans(spell)[0]
    assert best["lines"][0] == "cast Ash bolt energy=3"
    assert (best["turns"], best["price"]) == (2, "2 energy")
    held = plans("set Ash st=16\ngrapple Ash vs Bo at=neck result=hit defend=none")
    assert held[0]["command"] == "choke Ash vs Bo"


def test_plans_say_what_is_not_to_hand_and_whom_a_blast_takes_in():
    fight = played("""system gurps
        add Ash side=a
        weapon Ash bomb skill=13 damage="3d cr ex" ranged thrown
        weapon Ash rifle skill=12 damage="5d pi" ranged holstered
        add Bo side=b""")
    near, far = (do(fight, f"plans Ash vs Bo range={yards}") for yards in (3, 9))
    assert ["takes in Ash" in one.result["plans"][0]["price"] for one in (near, far)] == [True, False]
    assert "paid for: rifle." in near.text
    assert near.result["plans"][0]["label"].startswith("Ash alone, with bomb")
    do(fight, "weapon Ash bomb remove")
    with pytest.raises(Refused, match="rifle must first be readied"):
        fight.do("plans Ash vs Bo range=20")


def test_odds_say_that_later_cycles_are_left_out():
    fight = played('system gurps\nadd Ash\nweapon Ash fangs skill=12 damage="1d tox" cycles=3\nadd Bo side=b')
    assert "Only the first of the 3 cycles of fangs is counted." in fight.do("odds attack Ash vs Bo").text
