"""Plans are held to the odds."""

import pytest

from onmark import Refused

from helpers.palladium_duels import best_by_search, duel
from helpers.palladium_fights import CAST, DUEL
from helpers.support import played


@pytest.mark.parametrize("line", ["Ash vs Bo", "Ash vs Bo defend=dodge mod=-2", "Ash Cy vs Bo", "Bo vs Ash rolled=12"])
def test_each_plan_is_a_line_that_odds_accepts_and_the_highest_comes_first(line):
    fight = played(CAST + 'set Ash paired\nweapon Ash "long pin" damage=1D4')
    plans = fight.do(f"plans {line}").result["plans"]
    means = [plan["mean"] for plan in plans]
    assert means == sorted(means, reverse=True)
    assert means == pytest.approx([fight.do(f"odds {plan['command']}").result["means"]["damage"] for plan in plans])
    assert all(word in plan["command"] for plan in plans for word in line.split() if "=" in word)


@pytest.mark.parametrize(("blade", "axe", "best"), [("1D4", "6D6", "simultaneous"), ("6D6", "1D4", "parry")])
def test_the_defender_is_told_whether_to_parry_dodge_or_strike_back(blade, axe, best):
    fight = played(DUEL.format(blade, axe))
    answers = [
        plan["command"].split("defend=")[1].split()[0]
        for plan in fight.do("plans Ash vs Bo goal=answer").result["plans"]
    ]
    assert (answers[0], set(answers)) == (best, {"parry", "dodge", "simultaneous", "none"})
    plain = fight.do("plans Ash vs Bo with=blade").result
    assert not any("defend=" in plan["command"] for plan in plain["plans"])
    assert f"A defender who {'parries' if best == 'parry' else 'strikes back'}" in plain["why"]


def test_another_goal_changes_the_best_plan():
    fight = played(DUEL.format("2D6", "1D6"))
    best = {
        goal: fight.do(f"plans Ash vs Bo defend=parry goal={goal}").result["plans"][0] for goal in ("damage", "stop")
    }
    assert best["damage"]["mean"] > best["stop"]["mean"] and best["stop"]["score"] > 0


GUNS = """system palladium
add Ash side=a gun_strike=2 ppe=30
weapon Ash rifle damage=2D6 burst=4D6 gun payload=9
weapon Ash sword damage=1D6
add Bo side=b hp=90
"""


def plans(script, line="Ash vs Bo"):
    return played(script).do(f"plans {line}").result


@pytest.mark.parametrize("seed", range(6))
def test_the_best_plan_is_as_good_as_a_plain_search_over_the_keys(seed):
    fight = played(duel(seed))
    best = fight.do("plans A vs T").result["plans"][0]
    assert best["mean"] / best["turns"] >= 0.98 * best_by_search(fight)[0]


def test_a_shot_is_ranked_for_each_action_and_shows_its_price():
    found = plans(GUNS)
    assert (found["plans"][0]["label"], found["plans"][0]["price"]) == ("Burst from rifle", "3 shots")
    hard = plans(GUNS + "weapon Ash rifle left=2", "Ash vs Bo with=rifle mod=-14 defend=none")["plans"][0]
    assert (hard["label"], hard["turns"]) == ("Aimed rifle", 2)
    assert "Aimed rifle gives" in plans(GUNS + "weapon Ash rifle left=2", "Ash vs Bo with=rifle")["why"]


def test_a_called_shot_is_the_way_to_drop_someone_with_a_weak_head():
    best = plans(GUNS + "set Bo parts=head:5", "Ash vs Bo goal=drop")["plans"][0]
    assert "at=head" in best["command"]


def test_nothing_is_planned_that_does_not_reach():
    assert all("with=rifle" in one["command"] for one in plans(GUNS, "Ash vs Bo range=10")["plans"])
    with pytest.raises(Refused, match="reaches"):
        plans(GUNS + "weapon Ash rifle remove", "Ash vs Bo range=30")


def test_the_largest_volley_is_weighed_exactly():
    best = plans(GUNS + "weapon Ash rack damage=2D6 missile payload=8")["plans"][0]
    assert (best["price"], best["exact"]) == ("8 missiles", True)
    assert best["mean"] == pytest.approx(8 * 7 * (0.75 + 0.05))


def test_a_long_spell_is_weighed_as_finished_even_out_of_turn():
    start = "start Bo.initiative=20 Ash.initiative=1"
    fight = played(GUNS + f"spell Ash storm ppe=20 actions=2 damage=10D6 save=magic half\n{start}")
    best = fight.do("plans Ash vs Bo").result["plans"][0]
    assert (best["turns"], len(best["lines"]), best["price"]) == (2, 2, "20 P.P.E., a defence breaks it")
    assert best["mean"] == pytest.approx(35 * 0.55 + 17.25 * 0.45)
    assert "If nothing breaks it, it does 27.0 on average" in fight.do(f"odds {best['command']}").text


@pytest.mark.parametrize(
    ("setup", "stand", "label"),
    [
        ("weapon Ash rifle remove\nplace Ash hex=C7", "C8", "Sword"),
        ("weapon Ash rifle remove", "C8", "Move, then sword"),
        ("weapon Ash rifle remove\nobject Post hex=C6 like=brick", "", "Move, then sword"),
        ("object Post hex=C3 like=brick", "", "Step, and burst from rifle"),
    ],
)
def test_on_a_map_it_says_where_to_stand(setup, stand, label):
    fight = played(GUNS + f"weapon Ash sword damage=2D6\nmap 12x12\nplace Ash hex=C2\nplace Bo hex=C9\n{setup}")
    best = fight.do("plans Ash vs Bo").result["plans"][0]
    assert (best["label"], best["stand"]) == (label, stand or best["stand"])
    assert best["mean"] == pytest.approx(fight.do(f"odds {best['command']}").result["means"]["damage"])
    for line in best["lines"]:
        fight.do(line)
    assert fight.state["fighters"]["Ash"]["hex"] == best["stand"]


def test_a_blast_that_takes_in_a_bystander_says_so():
    setup = "weapon Ash egg damage=6D6 ranged blast=10\nadd Kid bystander\nmap 12x12\nplace Ash hex=C2\nplace Bo hex=C9"
    best = plans(GUNS + setup + "\nplace Kid hex=D9", "Ash vs Bo with=egg")["plans"][0]
    assert "Kid" in best["price"] and best["chances"]["hit_bystander"] > 0.2 and best["chances"]["collateral"] > 1000


PAIRED = """system palladium
add A side=a strike=4 paired
weapon A x damage=3D6
weapon A y damage=3D6
add B side=b hp=20 parry=3 dodge=3
weapon B club damage=1D6
"""


@pytest.mark.parametrize(
    ("setup", "keys", "said"),
    [
        ("", "", "But if B dodges, it falls to 11.9, and is still the best."),
        ("", "!", "But if B dodges, it falls to 11.9, and is still the best."),
        (
            "weapon A gun damage=6D6 gun",
            "range=5",
            "11.9. Against the best defence to each, gun comes first, with 13.2",
        ),
        (
            "weapon A rack damage=3D6 missile\nweapon B gun damage=1 gun",
            "with=rack volley=4",
            "B shoots at the missiles, it",
        ),
        (
            "set B auto_dodge=-9\nspell A zap save=dodge damage=40",
            "",
            "But if B dodges, it falls to 15.2, and is still",
        ),
    ],
)
def test_it_says_what_the_first_plan_falls_to_against_a_better_defence(setup, keys, said):
    assert said in plans(PAIRED + setup, f"A vs B {keys}")["why"]


@pytest.mark.parametrize("keys", ["with=x", "defend=parry"])
def test_nothing_falls_if_the_defence_is_the_best_or_is_given(keys):
    assert "falls" not in plans(PAIRED, f"A vs B {keys}")["why"]


def test_a_forced_attack_opens_no_barred_defence():
    found = plans(PAIRED, "A vs B goal=answer !")["plans"]
    assert not any(word in plan["command"] for plan in found for word in ("shoot_down", "auto_dodge"))


MAGE = """
system palladium
map 30x5
add Mage side=h hp=30 mdc=100 ppe=200 spd=20
spell Mage bolt ppe=5 damage="6D6 MD" range=30
add Golem side=f mdc=50 spd=10
weapon Golem gun damage="1D6 MD" gun
place Mage hex=B2
{}
start Mage.initiative=20 Golem.initiative=1
"""


@pytest.mark.parametrize("setup", ["place Golem hex=Q2", "wall 3.4/0 3.4/2.5\nplace Golem hex=H2"])
def test_a_caster_moves_to_where_his_spell_reaches(setup):
    fight = played(MAGE.format(setup))
    best = fight.do("plans Mage vs Golem").result["plans"][0]
    move, cast = best["lines"]
    assert best["turns"] == 2 and best["mean"] == pytest.approx(21)
    assert fight.do(f"odds {best['command']}").result["means"]["damage"] == pytest.approx(21)
    assert fight.do("auto preview").result["lines"][0].startswith(move)
    fight.do(move)
    fight.do("next")
    assert "casts bolt on Golem" in fight.do(cast).text


@pytest.mark.parametrize("line", ["odds cast Ash curse vs Bo", "plans Ash vs Bo"])
def test_the_later_harm_of_a_spell_is_said_to_be_left_out(line):
    fight = played("system palladium\nadd Ash ppe=9\nspell Ash curse ppe=5 damage=4D6 every=1 rounds=9\nadd Bo side=b")
    assert "comes later, and is not counted: 4D6 a round" in fight.do(line).text


def test_one_who_has_spent_his_turn_is_in_no_joint_plan():
    fight = played(
        """system palladium
        add Ash side=a hp=30
        add Cy side=a hp=30
        add Bo side=b hp=90
        start Bo.initiative=20 Ash.initiative=15 Cy.initiative=10
        attack Bo vs Cy defend=dodge Bo.hit=10 Cy.dodge=19"""
    )
    result = fight.do("plans Ash Cy vs Bo").result
    assert not [plan for plan in result["plans"] if "together" in plan["label"]]
    assert "in no joint plan: Cy." in result["why"]
    assert "The first plan is for later: Ash is up" in fight.do("plans Cy vs Bo").result["why"]
