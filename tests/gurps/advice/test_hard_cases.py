"""What the default tactic does when its first choice is barred, and what `plans` must not leave unsaid."""

import pytest

from helpers.support import do, played

SWORDSMAN = """
system gurps
add Al side=h speed=7
weapon Al sword skill=14 damage="2d cut"
add Orc side=f
weapon Orc axe skill=12 damage="2d cut"
"""
WIZARD = """
system gurps
add Wiz side=h speed=7 magery=3 fp=20
weapon Wiz knife skill=10 damage="1d imp"
add Orc side=f
"""
WRESTLER = """
system gurps
add Al side=h speed=7 st=16 wrestling=16
add Cy side=h speed=6.5
add Orc side=f dr=6
grapple Al vs Orc result=hit defend=none
"""
DRAGON = """
system gurps
option critical_tables=off
add Al side=h speed=6 attacks=3
weapon Al breath skill=14 damage="4d burn" ranged recharge=5
weapon Al claw skill=14 damage="2d cut"
add Orc side=f hp=60
start
"""


def meant(script):
    return do(played(script + "\nstart"), "auto preview").result["lines"][0]


@pytest.mark.parametrize("walled_off", [1, 5])
def test_he_goes_for_a_further_foe_when_the_nearer_are_walled_off(walled_off):
    script = SWORDSMAN + "map 20x20\nwall 0/3 17.8/3\nplace Al hex=C2\nplace Orc hex=L2"
    for number in range(walled_off):
        script += f'\nadd Imp{number} side=f\nweapon Imp{number} axe skill=15 damage="3d cut"'
        script += f"\nplace Imp{number} hex={'CDEBA'[number]}5"
    assert meant(script).startswith("move Al to=J")


def test_he_shoots_at_one_whom_his_sword_cannot_reach():
    script = 'weapon Al pistol skill=11 damage="1d pi" ranged\nmap 10x10\nplace Al hex=C2\nplace Orc hex=C3 height=5'
    assert meant(SWORDSMAN + script).startswith(("attack Al vs Orc with=pistol", "aim"))


def test_one_who_shoots_badly_comes_no_nearer_than_he_needs_to():
    script = 'remove Al\nadd Gun side=h speed=6\nweapon Gun pistol skill=12 damage="2d pi" ranged acc=2\n'
    script += "option darkness=5\nmap 20x20\nplace Gun hex=C2\nplace Orc hex=C9"
    assert meant(SWORDSMAN + script).startswith("move Gun to=C4")


@pytest.mark.parametrize(
    ("then", "line"),
    [
        ("", "takedown Al vs Orc"),
        ("set Orc +prone", "pin Al vs Orc"),
        ("set Orc +prone\npin Al vs Orc Al.contest=6 Orc.contest=15", "next"),
        ("set Orc +prone\npin Al vs Orc Al.contest=6 Orc.contest=15\nremove Cy", "release Al"),
    ],
)
def test_a_wrestler_holds_a_foe_down_while_he_has_a_friend(then, line):
    assert meant(WRESTLER + then).startswith(line)


@pytest.mark.parametrize(("hex", "line"), [("C12", "move Wiz to=C"), ("C4", "cast Wiz heal vs Pal")])
def test_a_healer_runs_up_to_a_patient_who_is_far_off(hex, line):
    script = "spell Wiz heal skill=16 energy=1-4 heals=2\nadd Pal side=h\nset Pal hp=1\nset Orc dr=5\n"
    script += f"map 30x20\nplace Wiz hex=C2\nplace Pal hex={hex}\nplace Orc hex=Z12"
    assert meant(WIZARD + script).startswith(line)


def test_a_regular_spell_has_its_chances_to_wound_stun_and_drop():
    fight = played(WIZARD + 'spell Wiz zap skill=15 energy=1-3 damage="1d burn"')
    best = next(one for one in do(fight, "plans Wiz vs Orc goal=drop").result["plans"] if "zap" in one["command"])
    cast, over_half = 206 / 216, 206 / 216  # 15 or less on 3d, and 6 or more
    assert best["score"] == best["chances"]["drop"]
    assert best["chances"]["major_wound"] == pytest.approx(cast * over_half, abs=0.02)
    assert 0 < best["chances"]["drop"] < best["chances"]["stunned"] < best["chances"]["major_wound"]


@pytest.mark.parametrize(("goal", "place"), [("drop", 0), ("stun", 0), ("harm", -1)])
def test_a_spell_that_leaves_him_helpless_is_planned(goal, place):
    fight = played(WIZARD + "spell Wiz sleep skill=16 energy=4 resist=HT helpless lasts=600\nstart")
    plan = do(fight, f"plans Wiz vs Orc goal={goal}").result["plans"][place]
    assert plan["command"].startswith("cast Wiz sleep") and "which works" in plan["label"]


def test_it_says_when_a_key_leaves_the_spells_out():
    fight = played(WIZARD + 'spell Wiz zap skill=15 energy=1-3 damage="1d burn"\nstart')
    assert "Spells are left out, since cast takes no retreat." in do(fight, "plans Wiz vs Orc retreat").result["why"]


def test_a_feint_is_named_when_it_beats_all_that_is_free():
    fight = played(SWORDSMAN + "weapon Al sword skill=20\nset Orc max_hp=20 hp=20 dodge=14\nstart")
    assert "Feint and then an attack would do about" in do(fight, "plans Al vs Orc at=torso").result["why"]


def test_the_price_counts_every_extra_attack():
    fight = played(DRAGON)
    plans = do(fight, "plans Al vs Orc at=torso").result["plans"]
    mighty = next(plan for plan in plans if "claw effort=mighty all_attacks" in plan["command"])
    assert mighty["price"] == "3 FP" and "all 3 attacks" in mighty["label"]
    do(fight, mighty["command"] + " Al.hit=15,15,15")
    assert fight.state["fighters"]["Al"]["fp"] == 7


def test_what_must_recharge_is_neither_free_nor_used_for_every_attack():
    plans = do(played(DRAGON), "plans Al vs Orc at=torso").result["plans"]
    free = [plan["command"] for plan in plans if not plan["price"]]
    assert free and all("with=claw" in command and "all_attacks" in command for command in free)
    assert all("5 turns for breath to recharge" in one["price"] for one in plans if "claw" not in one["command"])


def test_no_plan_takes_more_fp_than_he_has():
    plans = do(played(DRAGON + "set Al fp=2"), "plans Al vs Orc at=torso").result["plans"]
    assert not any("claw effort=mighty" in plan["command"] for plan in plans)
