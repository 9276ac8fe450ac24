"""Simulated players on a map."""

import pytest

from helpers.support import played

PAIR = """
system hero6
map 30x5
add Ash side=a str=40 dex=20 end=80
add Bo side=b
place Ash hex=B3
"""
CHASM = "terrain drop hex=D1,D2,D3,D4,D5 depth=20\nplace Bo hex=G3"


@pytest.mark.parametrize("mode", ["flight", "leaping", "teleport"])
@pytest.mark.parametrize("ground", ["place Bo hex=P3", CHASM], ids=["far", "over a drop"])
def test_he_closes_by_his_fastest_way_and_strikes_in_the_same_phase(mode, ground):
    move, attack = played(f"{PAIR}set Ash {mode}=60\n{ground}\nstart").do("auto").result["lines"]
    assert f"mode={mode}" in move and attack.startswith("attack Ash vs Bo")


def test_he_runs_if_that_is_faster():
    assert "mode=" not in played(f"{PAIR}set Ash flight=4\nplace Bo hex=P3\nstart").do("auto").result["lines"][0]


def test_he_falls_back_on_a_weak_attack_when_his_area_would_catch_a_friend():
    arms = "weapon Ash blast damage=10d6 ranged\nweapon Ash bomb damage=10d6 ranged area size=4\nset Ash ocv=6 str=10"
    fight = played(f"{PAIR}{arms}\nadd Pal side=a dex=5\nset Bo dcv=11\nplace Bo hex=C3\nplace Pal hex=D3\nstart")
    assert "with=blast" in fight.do("auto preview").result["lines"][0]


BLASTER = f"{PAIR}set Ash str=10 ocv=7\nweapon Ash blast damage=10d6 ranged end=5\nset Bo dcv=7 pd=18 ed=18 stun=60\n"


def test_a_fast_shooter_does_not_run_up_to_a_foe_who_can_only_punch():
    fight = played(f"{BLASTER}set Ash running=40\nplace Bo hex=X3\nstart")
    fight.do("auto")
    assert fight.do("measure Ash Bo").result["hexes"] >= 4


def test_a_flying_shooter_rises_out_of_reach_and_rests_there():
    fight = played(f"{BLASTER}set Ash flight=30 spd=12\nplace Bo hex=D3\nstart")
    rise, shot = fight.do("auto").result["lines"]
    assert "height=3" in rise and "with=blast" in shot
    while fight.state["up"] != "Ash":
        fight.do("next")
    fight.do("set Ash end=3")
    assert fight.do("auto preview").result["lines"] == ["recover Ash"]


@pytest.mark.parametrize(("interval", "chosen"), [("1 segment", "acid"), ("1 hour", "blast")])
def test_damage_over_time_counts_only_for_the_rolls_that_come_soon(interval, chosen):
    acid = f'weapon Ash acid damage=3d6 vs=none ranged increments=8 interval="{interval}" end=5'
    assert f"with={chosen}" in played(f"{BLASTER}{acid}\nplace Bo hex=D3\nstart").do("auto").text
