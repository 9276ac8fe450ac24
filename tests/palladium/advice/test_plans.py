"""Plans are held to the odds."""

import pytest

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
    plain = " ".join(plan["command"] for plan in fight.do("plans Ash vs Bo").result["plans"])
    assert all(f"defend={answer}" in plain for answer in ("parry", "dodge", "simultaneous"))


def test_another_goal_changes_the_best_plan():
    fight = played(DUEL.format("1D6", "1D6"))
    best = {
        goal: fight.do(f"plans Ash vs Bo defend=parry goal={goal}").result["plans"][0] for goal in ("damage", "stop")
    }
    assert (best["damage"]["mean"] > 0, best["stop"]["mean"], best["stop"]["score"] > 0) == (True, 0, True)
