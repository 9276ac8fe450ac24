"""HERO's areas, walls of force and Darkness on the map."""

import pytest

from onmark import Refused

from helpers.gurps_map import dice_of
from helpers.hero_map import body_of, field, hex_of
from helpers.support import conditions, do, needs, state_of

CROWD = "add Cy side=b; add Di side=a; place Cy hex=C14; place Di hex=C15"


def hurt(fight):
    return {name for name, one in fight.state["fighters"].items() if one["stun"] not in (20, 60, 200)}


@pytest.mark.parametrize("system", ["hero6", "hero5"])
@pytest.mark.parametrize("aim", ["vs Bo", "hex=C12"])
def test_the_map_says_who_is_in_a_radius_and_one_roll_serves_all(system, aim):
    fight = field(f"{CROWD}; object Crate hex=D11 defense=1 body=9 low", system)
    outcome = do(fight, f"attack Ada {aim} with=bomb Ada.hit=9 Ada.damage=11/4")
    assert needs(outcome, "Ada.hit") == [11 + 8 - 4 - 3] and outcome.result["landed"] == "C12"
    assert hurt(fight) == {"Bo", "Cy"} and body_of(fight, "Crate") == 6


def test_a_wall_stops_a_blast_and_typed_distances_beat_the_map():
    fight = field(f"{CROWD}; wall 0/12.8 17.8/12.8; attack Ada vs Bo with=bomb Ada.hit=9 Ada.damage=11/4")
    assert hurt(fight) == {"Bo"}
    fight = field(f"{CROWD}; attack Ada vs Bo Di with=bomb distance=0,2 Ada.hit=9 Ada.damage=11/4")
    assert hurt(fight) == {"Bo", "Di"}


@pytest.mark.parametrize(
    ("scene", "roll", "way", "landed"),
    [
        ("", 15, 1, "C15"),
        ("", 15, 4, "C9"),
        ("", 14, 2, "A13"),
        ("set Ada ocv=1", 17, 1, "C17"),
        ("wall 0/13.2 17.8/13.2", 15, 1, "C13"),
    ],
)
def test_a_miss_scatters_a_hex_a_point_up_to_half_the_range_and_short_of_a_wall(scene, roll, way, landed):
    outcome = field(scene).do(f"attack Ada hex=C12 with=bomb Ada.hit={roll} Ada.scatter={way}")
    assert outcome.result["landed"] == landed


def test_a_scattered_blast_hits_whoever_is_there():
    fight = field(CROWD)
    outcome = do(fight, "attack Ada vs Bo with=bomb Ada.hit=15 Ada.scatter=1 Ada.damage=11/4")
    assert hurt(fight) == {"Cy", "Di"} and outcome.result["hit_friend"]


def test_an_explosion_weakens_with_true_distance_and_throws_away_from_its_centre():
    fight = field("weapon Ada bomb explosion size=6 knockback=1; set Bo pd=0", "hero5")
    outcome = do(fight, "attack Ada hex=C14 with=bomb Ada.hit=5 Ada.damage=21/6 Ada.faces=654321 Ada.knockback=2")
    assert (outcome.result["stun"], outcome.result["body"], hex_of(fight, "Bo")) == (10, 3, "C11")


@pytest.mark.parametrize(
    ("shape", "caught"), [("cone", {"Bo", "Cy", "Di"}), ("thin_cone", {"Bo", "Cy"}), ("line", {"Bo"})]
)
def test_cones_and_lines_spread_from_the_attacker(shape, caught):
    others = "add Cy; add Di; add Ed; place Cy hex=D7; place Di hex=E7; place Ed hex=C9; place Bo hex=C5"
    fight = field(f"weapon Ada bomb shape={shape} size=12 -ranged; {others}")
    do(fight, "attack Ada vs Bo with=bomb Ada.hit=9 Ada.damage=11/4")
    assert hurt(fight) == caught


def test_a_dive_must_leave_the_area():
    fight = field("set Bo dex=15; start")
    outcome = do(fight, "attack Ada vs Bo with=bomb defend=dive Bo.dive=9 Ada.hit=9")
    assert needs(outcome, "Bo.dive") == [12 - 3] and not hurt(fight) and outcome.result["landed"] == "C12"
    assert do(fight, "measure Bo C12").result["hexes"] == 3


def test_hex_is_only_for_an_area_on_a_map():
    for scene, line in (("", "attack Ada hex=C9"), ("map off", "attack Ada hex=C9 with=bomb"), ("", "attack Ada")):
        with pytest.raises(Refused, match=r"area attack|no map"):
            field(scene).do(line)


WALL = "weapon Ada wall does=barrier pd=6 ed=2 body=3 size={size}; attack Ada hex=C7 with=wall Ada.hit=5"


def test_a_barrier_stands_across_the_line_and_is_breached_hex_by_hex():
    fight = field(WALL.format(size=6) + "; weapon Bo gun damage=10d6 ranged knockback=0; set Ada pd=0")
    assert do(fight, "measure Ada Bo").result["clear"]
    assert do(fight, "attack Bo vs Ada Bo.hit=3 Bo.damage=30/7").result["stun"] == 0 and body_of(fight, "wall") == 2
    outcome = do(fight, "attack Bo vs Ada Bo.hit=3 Bo.damage=40/12")
    assert (outcome.result["stun"], outcome.result["body"], outcome.result["breached"]) == (32, 4, True)
    assert do(fight, "breach Bo wall Bo.hit=3 Bo.damage=40/12").result["breached"]
    do(fight, "zone wall lift")
    assert not fight.state["objects"]


def test_a_force_wall_falls_whole_and_goes_with_its_upkeep():
    scene = WALL.format(size=3).replace(" body=3", "") + "; weapon Bo gun damage=6d6 vs=ed ranged knockback=0"
    fight = field(scene, "hero5")
    do(fight, "attack Bo vs wall Bo.hit=3 Bo.damage=12/3")
    assert not fight.state["objects"]
    assert not field(f"{scene}; release Ada wall", "hero5").state["objects"]


def test_a_barrier_stops_a_step_and_a_thrown_blast():
    fight = field(WALL.format(size=80) + "; place Bo hex=C9; place Ada hex=C2")
    with pytest.raises(Refused, match="no way"):
        fight.do("move Bo to=C5")
    outcome = do(fight, "attack Ada hex=C10 with=bomb Ada.hit=5 Ada.damage=20/6")
    assert outcome.result["landed"] == "C6" and not hurt(fight) and len(dice_of(outcome, "damage")) == 1


def test_darkness_blinds_into_out_of_and_through_its_hexes():
    fight = field("weapon Ada night does=darkness size=2; attack Ada hex=C7 with=night Ada.hit=5")
    assert needs(fight.do("attack Ada vs Bo Ada.hit=18"), "Ada.hit") == [11 + 0 - 4 - 2]
    do(fight, "move Bo to=C8")
    assert "blind" in conditions(fight, "Bo")
    do(fight, "move Bo to=H7")
    assert "blind" not in conditions(fight, "Bo") and state_of(fight, "Bo")["hex"] == "H7"


def test_odds_name_the_likeliest_hexes_for_an_area_to_land_in():
    outcome = do(field("place Bo off"), "odds attack Ada hex=K10 with=bomb")
    assert "K10" in outcome.text and "any other" in outcome.text
    assert outcome.result["landed"]["K10"] == pytest.approx(160 / 216)


@pytest.mark.parametrize(("aim", "stun"), [("vs Bo", 16), ("hex=C12", 16 + 21)])
def test_the_results_are_those_of_the_target_or_of_the_foes_at_the_hex(aim, stun):
    fight = field("add Pal side=a pd=0 con=5; add Cy side=b pd=0 con=60; place Pal hex=C13; place Cy hex=D12")
    result = do(fight, f"attack Ada {aim} with=bomb Ada.hit=5 Ada.damage=21/6").result
    assert result["stun"] == stun and result["hit_friend"] and not result["stunned"]
    assert "stunned" in conditions(fight, "Pal") or state_of(fight, "Pal")["stun"] <= 0


def test_the_odds_at_a_hex_give_the_chance_to_drop_a_foe():
    assert do(field("set Bo stun=1"), "odds attack Ada hex=C12 with=bomb").view.chances["drop"] > 0.8
