"""What the default tactic does when its first choice is barred, and what `plans` must not leave unsaid."""

import re

import pytest

from helpers.support import do, played, state_of

FLIER = """
system hero6
map 10x10
add Hawk side=h str=50 dex=20 ocv=8 flight=40 end=60 pd=10 stun=40
add Gun side=f ocv=6 flight=10
weapon Gun gun damage=8d6 ranged
"""


def meant(script):
    return do(played(script), "auto preview").result["lines"]


def plans(script, line):
    return do(played(script), line).result["plans"]


@pytest.mark.parametrize(("his", "theirs"), [(0, 6), (8, 0)])
def test_a_flier_goes_to_the_height_of_his_foe(his, theirs):
    first = meant(f"{FLIER}place Hawk hex=B2 height={his}\nplace Gun hex=B4 height={theirs}\nstart")[0]
    assert first.startswith("move Hawk") and "mode=flight" in first and f"height={theirs}" in first


@pytest.mark.parametrize("walled_off", [1, 3])
def test_he_goes_for_a_further_foe_when_the_nearer_are_walled_off(walled_off):
    script = "system hero6\nmap 20x10\nwall 3.4/0 3.4/10.5\nadd Ash side=h dex=20 str=40\nplace Ash hex=F3\n"
    script += "add Gun side=f pd=10 stun=40\nweapon Gun gun damage=8d6 ranged\nplace Gun hex=P3\n"
    for number in range(walled_off):
        script += f"add Imp{number} side=f\nweapon Imp{number} gun damage=12d6 ranged\n"
        script += f"place Imp{number} hex=C{2 + number}\n"
    assert meant(script + "start")[0].startswith("move Ash to=L")


def test_one_who_is_entangled_fast_uses_a_mental_power():
    script = """
    system hero6
    add Web side=f dex=20 ocv=9
    weapon Web web does=entangle damage=8d6 charges=1
    add Psi side=h omcv=9 spd=4 end=60
    weapon Psi bolt damage=6d6 vs=mental
    start
    attack Web vs Psi with=web Web.hit=9 Web.effect=8
    """
    assert meant(script)[0].startswith("attack Psi vs Web with=bolt")


def test_one_who_is_walled_in_breaks_out():
    script = """
    system hero6
    map 10x10
    add Bo side=f dex=25
    weapon Bo wall does=barrier pd=2 ed=2 body=2
    add Ash side=h dex=20 ocv=8 end=60 str=60
    place Ash hex=B2
    place Bo hex=B4
    start
    attack Bo vs Ash with=wall Bo.hit=5
    """
    assert meant(script)[0].startswith("breach Ash")


def test_one_who_is_blind_and_out_of_end_recovers_before_he_looks():
    script = """
    system hero6
    add Ash side=h dex=20 spd=6 str=40 end=40 rec=10
    add Foe side=f spd=2 dex=25 pd=40
    weapon Foe glare does=flash damage=10d6
    start
    attack Foe vs Ash with=glare Foe.hit=5 Foe.effect=12
    next
    set Ash end=0
    """
    assert meant(script)[0] == "recover Ash"


def test_a_healer_makes_a_half_move_to_a_fallen_friend():
    script = """
    system hero6
    map 20x10
    add Doc side=h dex=20 spd=4 end=60
    weapon Doc cure does=heal damage=8d6 -ranged
    add Tank side=h str=60 ocv=8 stun=60 pd=20
    add Foe side=f pd=25 stun=60 str=50
    place Doc hex=B2
    place Tank hex=B4
    place Foe hex=B8
    start
    set Tank stun=-12
    """
    fight = played(script)
    text = do(fight, "auto").text
    assert "Doc moves" in text and state_of(fight, "Tank")["stun"] > -12


def test_a_plan_steps_out_of_his_own_area():
    script = """
    system hero6
    map 10x10
    add Ash side=h dex=20 ocv=8 end=60
    weapon Ash bomb damage=10d6 ranged area size=4
    add Foe side=f pd=15 ed=15 str=30
    place Ash hex=E4
    place Foe hex=E5
    """
    best = plans(script, "plans Ash vs Foe")[0]
    assert "with=bomb" in best["command"] and "step=" in best["command"]


def test_a_foe_beyond_a_half_move_can_be_run_at():
    script = "system hero6\nmap 20x10\nadd Brick side=h str=60 dex=20 ocv=8 end=60\nadd Foe side=f pd=10 stun=50\n"
    found = plans(script + "place Brick hex=B2\nplace Foe hex=B8", "plans Brick vs Foe")
    assert "maneuver=move_through" in found[0]["command"]


def test_a_touch_that_hinders_is_planned_after_a_half_move():
    script = """
    system hero6
    map 10x10
    add Leech side=h dex=20 ocv=8 end=60
    weapon Leech sap does=drain of=stun damage=8d6 -ranged
    add Foe side=f dcv=3 pd=30 stun=30
    place Leech hex=B2
    place Foe hex=B5
    """
    best = plans(script, "plans Leech vs Foe goal=hinder")[0]
    assert "sap" in best["label"] and "step=" in best["command"]


def test_the_faster_hold_when_the_foe_would_act_between_their_separate_blows():
    script = """
    system hero6
    option knockback=off
    add A side=h dex=25 spd=4 str=60 ocv=11 end=10
    add B side=h dex=15 spd=4 str=60 ocv=5 end=10
    add X side=f dex=20 spd=4 dcv=10 pd=15 con=15 stun=45
    start
    """
    apart = [one for one in plans(script, "plans h vs X goal=drop push=0") if one["command"].startswith("attack A B")]
    assert apart and all(one["lines"][0] == "hold A" for one in apart)


def test_a_simulation_counts_the_harm_of_knockback():
    script = """
    system hero5
    add Brick side=a str=60 dex=20 ocv=12 end=500
    weapon Brick fist damage=12d6
    add Post side=b pd=10 stun=300 body=200 con=100 spd=1
    map 10x5
    wall 5/0 5/5
    place Brick hex=C3
    place Post hex=D3
    """
    fight = played(script)
    blows = re.findall(r"for (\d+) STUN", do(fight, "sim 1 rounds=1 replay=1").text)
    assert len(blows) > 1
    assert f"Post deals / takes 0.0 / {sum(map(int, blows))}.0" in " ".join(do(fight, "sim 1 rounds=1").text.split())
