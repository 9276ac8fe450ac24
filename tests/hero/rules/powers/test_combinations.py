"""Where one power meets another rule: ways to move, walls, the dead, and the later rolls of an attack."""

import pytest

from onmark import Refused

from helpers.hero import duel, scores_of
from helpers.support import conditions, do

SAP = "weapon Ada sap does=drain damage=3d6"
UNDO = "weapon Ada undo does=dispel damage=20d6\nweapon Bo wall does=barrier pd=6 ed=6 body=3"
CLAW = "weapon Bo claw damage=2d6 killing penetrating"


def hit(fight, rest=""):
    return do(fight, f"attack Ada vs Bo Ada.hit=3 {rest}")


def left(fight, pool="stun"):
    return fight.state["fighters"]["Bo"][pool]


@pytest.mark.parametrize(
    ("system", "wings", "word", "shown"),
    [
        ("hero6", "set Bo flight=20", "Flight", "Flight 14 m"),
        ("hero5", "set Bo flight=20", "flight", 'Flight 17"'),
        ("hero6", "set Bo leaping=20", "leap", "Leaping 8 m"),
        ("hero6", "power Bo wings flight=20", "flight", "Flight 14 m"),
        ("hero6", "power Bo flight flight=20", "flight", "Flight 14 m"),
    ],
)
def test_a_way_to_move_is_drained_once(system, wings, word, shown):
    fight = duel(f"{SAP}\n{wings}", system)
    assert not hit(fight, f"of={word} Ada.effect=6").warnings
    assert shown in fight.do("show Bo").text


def test_a_power_with_no_active_points_is_warned_of():
    fight = duel(f"{SAP}\npower Bo knit regenerates=2")
    assert "points=" in str(hit(fight, "of=knit Ada.effect=3").warnings)


def test_a_drain_tells_the_maximum_from_what_is_left():
    assert "and the maximum is now 48" in hit(duel(f"{SAP}\nset Bo stun=30"), "of=stun Ada.effect=12").text


def test_an_automaton_has_no_stun_to_drain():
    assert not hit(duel(f"{SAP}\nset Bo takes_no_stun"), "of=stun Ada.effect=12").result["drained"]


def test_simplified_healing_undoes_a_drain_and_then_wounds():
    fight = duel(f"{SAP}\nweapon Ada mend does=heal damage=6d6\nset Bo stun=40")
    hit(fight, "of=stun Ada.effect=12")
    hit(fight, "with=mend Ada.effect=21/6")
    assert left(fight) == 40 - 12 + 21
    assert "drained" not in conditions(fight, "Bo")


@pytest.mark.parametrize("does", ["heal", "aid"])
def test_no_power_raises_the_dead(does):
    fight = duel(f"weapon Ada mend does={does} of=body damage=6d6\nset Bo body=-20 stun=-1")
    hit(fight, "with=mend Ada.effect=30")
    assert left(fight, "body") == -20
    assert "comes round" not in fight.do("heal Bo stun=9").text


@pytest.mark.parametrize("system", ["hero5", "hero6"])
def test_a_wall_is_dispelled_from_outside(system):
    fight = duel(f"{UNDO}\npower Bo field pd=5\nattack Bo vs Bo", system)
    with pytest.raises(Refused, match="stands between"):
        hit(fight, "of=field")
    assert hit(fight, "of=wall Ada.effect=60").result["dispelled"]
    assert "behind" not in fight.do("show").text


@pytest.mark.parametrize(
    ("made", "line"),
    [
        ("does=entangle damage=4d6 pd=20\nattack Ada vs Bo Ada.hit=3 Ada.effect=4", "escape Bo"),
        ("does=barrier pd=20 ed=20 body=4\nattack Ada vs Ada", "breach Bo Bo.hit=3"),
    ],
)
def test_penetrating_counts_against_an_entangle_or_a_wall(made, line):
    fight = duel(f"{CLAW}\nweapon Ada trap {made}")
    assert "has 1 BODY left" in do(fight, f"{line} with=claw Bo.damage=9 Bo.penetrating=3").text


@pytest.mark.parametrize(
    ("weapon", "terms", "dice", "stun"),
    [
        ("damage=2d6 avad=gills", "defense=5", "Ada.damage=7", 2),
        ("damage=6d6 explosion size=12", "distance=4", "Ada.damage=21/6 Ada.faces=654321", 8),
    ],
)
def test_damage_over_time_keeps_the_terms_of_its_first_roll(weapon, terms, dice, stun):
    fight = duel(f"weapon Ada acid {weapon} increments=2")
    hit(fight, f"{terms} {dice}")
    do(fight, f'rest Bo "1 turn" {dice}')
    assert left(fight) == 60 - 2 * stun


def test_mind_control_over_time_keeps_its_level():
    fight = duel("weapon Ada sway does=mind_control damage=10d6 increments=2")
    hit(fight, "level=20 order=kneel Ada.effect=50")
    assert "though unwilling" in do(fight, 'rest Bo "1 turn" Ada.effect=50').text


def test_damage_over_time_outlasts_its_user():
    fight = duel(f"{SAP} of=str into=dex increments=2\nweapon Ada acid damage=4d6 increments=2")
    hit(fight, "Ada.effect=6")
    hit(fight, "with=acid")
    fight.do("remove Ada")
    text = fight.do('rest Bo "1 turn"').text
    assert "The sap works on Bo" in text
    assert "Bo is hit by acid" in text
    assert scores_of(fight, "Bo")["dex"] == 10


def test_a_constant_attack_stays_spread():
    fight = duel("weapon Ada fire damage=6d6 ranged constant\nstart")
    hit(fight, "spread=2")
    fight.do("next")
    fight.do("next")
    assert "Ada.damage: 4d6" in fight.do("why").text


@pytest.mark.parametrize(("system", "rolls"), [("hero4", 4), ("hero5", 5)])
def test_breakouts_follow_the_editions_time_chart(system, rolls):
    fight = duel("weapon Ada sway does=mind_control damage=20d6", system)
    hit(fight, "Ada.effect=110")
    assert fight.do('rest Bo "30 minutes"').text.count("does not break out") == rolls


@pytest.mark.parametrize("who", ["Ada", "Bo"])
def test_the_entangled_neither_toss_nor_catch(who):
    fight = duel(f"start\nset {who} +entangled")
    with pytest.raises(Refused, match="entangled"):
        fight.do("toss Ada to Bo")


def test_heal_says_what_it_has_ended():
    fight = duel(SAP)
    assert "nothing to regain" in fight.do("heal Bo adjustments").text
    hit(fight, "of=str Ada.effect=6")
    assert "Every Drain and Aid on Bo ends" in fight.do("heal Bo adjustments").text


def test_a_mental_attack_that_does_body_is_not_shown_as_stun_only():
    assert "STUN only" not in duel("weapon Ada spike damage=3d6 vs=mental does_body").do("show Ada").text


MAP = "map 20x20\nplace Ada hex=B2\nplace Bo hex=B8"


def test_a_wall_on_the_map_is_dispelled_from_beyond_it():
    fight = duel(f"{MAP}\n{UNDO} size=6\nattack Bo hex=B6 Bo.hit=3")
    assert hit(fight, "of=wall Ada.effect=60").result["dispelled"]
    assert hit(fight, "of=wall Ada.effect=60").result["success"]
    assert not fight.state["objects"]


def test_a_force_wall_weakens_with_its_power():
    wall = "weapon Bo wall does=barrier pd=10 ed=6 points=20\nattack Bo vs Bo"
    fight = duel(f"weapon Ada hush does=suppress damage=6d6\n{wall}", "hero5")
    hit(fight, "of=wall Ada.effect=20")
    assert "(5 PD, 3 ED" in fight.do("show").text
    fight.do("release Ada")
    assert "(10 PD, 6 ED" in fight.do("show").text


def test_a_constant_explosion_keeps_the_distances_of_the_map():
    fight = duel(f"{MAP}\nweapon Ada bomb damage=6d6 explosion size=12 ranged constant\nstart")
    dice = "Ada.damage=21/6 Ada.faces=654321"
    do(fight, f"attack Ada hex=B12 Ada.hit=3 {dice}")
    fight.do("rename Bo as Cy")
    fight.do("next")
    assert "Cy with bomb for 1 STUN" in do(fight, f"next {dice}").text


def test_a_second_grab_is_said_to_end_the_first():
    fight = duel("add Cy side=a\nattack Cy vs Bo maneuver=grab Cy.hit=3")
    assert "Cy loses hold of Bo" in hit(fight, "maneuver=grab").text
