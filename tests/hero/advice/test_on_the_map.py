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
