"""The table as a player in the real fight."""

import pytest

from helpers.palladium_fights import BRAWL
from helpers.support import played

ARMED = """system palladium
option initiative=fight
add Ash side=a hp=300
add Imp side=b hp=300 horror=10 ppe=4 fly=30
weapon Imp pistol damage=3D6 gun holstered payload=1
spell Imp bolt ppe=4 damage=9D6
spell Imp light ppe=1
start Imp.initiative=20 Ash.initiative=1"""


def test_auto_plays_a_brawl_to_its_end_with_no_line_refused():
    fight = played(BRAWL + "\nstart")
    for _ in range(300):
        if fight.state["winner"]:
            return
        assert "refused" not in fight.do("auto").text
    raise AssertionError("nobody won")


def test_it_frightens_casts_draws_fires_and_reloads():
    fight, verbs = played(ARMED), []
    while len(verbs) < 5:
        if fight.state["up"] == "Imp":
            verbs += [line.split()[0] for line in fight.do("auto").result["lines"]]
        else:
            fight.do("next")
    assert verbs == ["horror", "cast", "draw", "attack", "reload"]


def test_it_goes_for_nobody_who_is_hidden():
    fight = played(ARMED + "\nset Imp horror=0\nset Ash hidden")
    assert fight.do("auto preview").result["lines"] == ["next"]


def test_sim_says_what_it_left_out():
    left_out = played(ARMED).do("sim 2").result["left_out"]
    assert list(left_out) == ["Imp"] and "light" in left_out["Imp"] and "bolt" not in left_out["Imp"]


CASTER = """
system palladium
add Ash side=a hp=40 ppe=200 attacks=4
weapon Ash sword damage=2D6
spell Ash storm ppe=20 level=7 damage=8D6
add Thug x2 side=b hp=15 sdc=15
weapon Thug club damage=1D6
"""
ASH_FIRST = "start Ash.initiative=20 Thug1.initiative=2 Thug2.initiative=1"


@pytest.mark.parametrize(("hex", "verb"), [("C3", "attack"), ("Z3", "cast")])
def test_a_long_casting_is_begun_only_out_of_the_reach_of_foes(hex, verb):
    fight = played(f"{CASTER}map 30x5\nplace Ash hex=B3\nplace Thug hex={hex}\n{ASH_FIRST}")
    assert fight.do("auto preview").result["lines"][0].startswith(verb)


@pytest.mark.parametrize("ground", ["", "terrain drop hex=D1,D2,D3,D4,D5 depth=20"])
@pytest.mark.parametrize(("fly", "spd"), [(100, 6), (20, 30)])
def test_a_flier_takes_off_if_that_is_faster_or_the_only_way(ground, fly, spd):
    setup = f"set Ash fly={fly} spd={spd} ppe=0\nmap 30x5\n{ground}\nplace Ash hex=B3\nplace Thug hex=Z3"
    line = played(f"{CASTER}{setup}\n{ASH_FIRST}").do("auto").result["lines"][0]
    assert line.startswith("move") and ("height=5" in line) == (fly > spd or bool(ground))


@pytest.mark.parametrize(("friends", "verb"), [(1, "release"), (2, "next")])
def test_a_hold_is_kept_while_there_is_a_free_friend_for_each_foe(friends, verb):
    hold = "attack Ash vs Thug1 as=hold defend=none Ash.hit=15"
    fight = played(f"{CASTER}set Ash pp=30\n{ASH_FIRST}\nadd Pal x{friends} side=a\n{hold}")
    while fight.state["up"] != "Ash":
        fight.do("next")
    assert fight.do("auto preview").result["lines"][0].startswith(verb)
