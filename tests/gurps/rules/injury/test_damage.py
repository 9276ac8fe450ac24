"""From basic damage to injury: DR, multipliers, locations, knockback, areas and Injury Tolerance."""

import pytest

from helpers.duel import MISS, SHOT, SWING, blow, duel

TOUGH = "set Bo max_hp=200 hp=200 st=200"


@pytest.mark.parametrize(
    ("kind", "injury"),
    {"pi-": 3, "burn": 7, "cor": 7, "cr": 7, "pi": 7, "tox": 7, "cut": 10, "pi+": 10, "imp": 14, "pi++": 14}.items(),
)
def test_multipliers_apply_after_dr(kind, injury):
    duel(TOUGH, "set Bo dr=3", f"{blow(10, kind)} #? result.injury {injury}")


def test_fatigue_damage_drains_fp():
    duel("set Bo dr=1", f"{blow(4, 'fat')} #? Bo.fp 7; Bo.hp 10; result.injury 0")


@pytest.mark.parametrize(("kind", "injury"), [("cr", 0), ("cut", 1), ("imp", 2), ("burn", 1)])
def test_least_basic_damage(kind, injury):
    duel(f'{SWING} defend=none damage="1d-6 {kind}" #? result.injury {injury}')


@pytest.mark.parametrize(
    ("keys", "divisor", "injury"),
    [
        ("dr=7", 2, 17),
        ("dr=7", 10, 20),
        ("dr=3", 0.5, 14),
        ("dr=0", 0.5, 19),
        ("dr=12 hardened=1", 2, 8),
        ("dr=12 hardened=1", 5, 16),
        ("dr=12 hardened=2", 10, 16),
        ("dr=30 hardened=1", 100, 17),
        ("dr=3 hardened=1", 0.5, 14),
    ],
)
def test_armour_divisors(keys, divisor, injury):
    duel(TOUGH, f"set Bo {keys}", f"{blow(20, f'({divisor}) burn')} #? result.injury {injury}")


def test_dr_by_type_and_by_location():
    duel(
        TOUGH,
        "set Bo dr=4 dr_vs=cr:2 dr_at=hand:0",
        f"{blow(6, 'cr')} #? result.injury 4",
        f"{blow(6)} #? result.injury 2",
        f"{blow(6, 'cr')} at=hand #? result.injury 6",
    )


@pytest.mark.parametrize(
    ("damage", "kind", "injury"),
    [
        (4, "cr", 0),
        (5, "cr", 1),
        (20, "cr", 4),
        (21, "cr", 1),
        (9, "cut", 0),
        (19, "cut", 1),
        (20, "imp", 2),
        (10, "pi-", 1),
        (20, "burn", 0),
    ],
)
def test_blunt_trauma(damage, kind, injury):
    duel(TOUGH, "set Bo dr=20 flexible", f"{blow(damage, kind)} #? result.injury {injury}")


def test_blunt_trauma_has_no_multiplier_and_needs_flexible_armour():
    duel(TOUGH, "set Bo dr=20 flexible", f"{blow(20, 'imp')} at=vitals #? result.injury 2")
    duel(TOUGH, "set Bo dr=20", f"{blow(20, 'cr')} #? result.injury 0")


@pytest.mark.parametrize(
    ("keys", "damage", "kind", "yards"),
    [
        ("dr=50", 7, "cr", 0),
        ("dr=50", 8, "cr", 1),
        ("dr=50", 24, "cr", 3),
        ("dr=0", 16, "cr", 2),
        ("dr=16", 16, "cut", 2),
        ("dr=15", 16, "cut", 0),
        ("dr=50", 16, "imp", 0),
        ("dr=50", 15, "cr dkb", 2),
        ("dr=50", 16, "cr nkb", 0),
        ("dr=50 st=2", 3, "cr", 3),
        ("dr=50 st=0 max_hp=12 hp=12", 20, "cr", 2),
    ],
)
def test_knockback(keys, damage, kind, yards):
    duel(f"set Bo {keys}", f"{blow(damage, kind)} #? result.knockback {yards}")


@pytest.mark.parametrize(
    ("keys", "needed"), [("dx=10", 8), ("acrobatics=13", 11), ("judo=14 acrobatics=9", 12), ("perfect_balance", 12)]
)
def test_footing_after_three_yards(keys, needed):
    duel(
        f"set Bo dr=50 {keys}",
        f"{blow(24, 'cr')} Bo.footing={needed} #? needs Bo.footing {needed}; Bo not prone",
        f"{blow(24, 'cr')} Bo.footing={needed + 1} #? Bo is prone",
    )


@pytest.mark.parametrize(
    ("location", "penalty"),
    {
        "eye": 9,
        "skull": 7,
        "face": 5,
        "leg": 2,
        "arm": 2,
        "torso": 0,
        "groin": 3,
        "hand": 4,
        "foot": 4,
        "neck": 5,
        "vitals": 3,
    }.items(),
)
def test_penalty_to_hit_a_location(location, penalty):
    duel(f"{MISS} with=gun at={location} #? needs Ada.hit {14 - penalty}")


@pytest.mark.parametrize(
    ("location", "kind", "injury"),
    [
        ("skull", "cr", 16),
        ("skull", "pi-", 16),
        ("skull", "tox", 6),
        ("eye", "imp", 24),
        ("eye", "pi", 24),
        ("face", "cor", 9),
        ("face", "cut", 9),
        ("face", "cr", 6),
        ("neck", "cr", 9),
        ("neck", "cor", 9),
        ("neck", "cut", 12),
        ("neck", "imp", 12),
        ("vitals", "imp", 18),
        ("vitals", "pi-", 18),
        ("vitals", "pi++", 18),
        ("vitals", "burn tbb", 12),
        ("arm", "imp", 6),
        ("leg", "pi+", 6),
        ("hand", "pi++", 6),
        ("foot", "cut", 9),
        ("arm", "pi-", 3),
        ("groin", "imp", 12),
    ],
)
def test_location_multipliers_on_six_points(location, kind, injury):
    duel(TOUGH, f"{blow(6, kind)} at={location} with=gun #? result.injury {injury}")


@pytest.mark.parametrize("location", ["eye", "vitals"])
@pytest.mark.parametrize("kind", ["cr", "cut", "burn"])
def test_only_points_and_beams_reach_the_eye_or_vitals(location, kind):
    duel(f"{blow(2, kind)} at={location} #? refused")


RANDOM = {
    3: "skull",
    4: "skull",
    5: "face",
    6: "right leg",
    7: "right leg",
    8: "right arm",
    9: "torso",
    10: "torso",
    11: "groin",
}
RANDOM |= {12: "left arm", 13: "left leg", 14: "left leg", 15: "hand", 16: "foot", 17: "neck", 18: "neck"}


@pytest.mark.parametrize(("roll", "location"), RANDOM.items())
def test_random_location(roll, location):
    duel(
        TOUGH,
        f"{SWING} defend=none at=random Ada.location={roll} Ada.damage=4 #? needs Ada.hit 14; explains {location}",
    )


@pytest.mark.parametrize(
    ("location", "needed"), {"eye": 5, "skull": 7, "face": 9, "groin": 11, "neck": 9, "vitals": 11}.items()
)
def test_a_miss_by_one_hits_the_torso(location, needed):
    shot = f"attack Ada vs Bo with=gun at={location}"
    duel(
        TOUGH,
        f"{shot} Ada.hit={needed + 1} Bo.dodge=12 Ada.damage=4 #? result.injury 4",
        f"{shot} Ada.hit={needed + 2} #? result.injury 0",
    )


def test_a_limb_missed_by_one_is_missed():
    duel("attack Ada vs Bo at=arm Ada.hit=13 #? rolls Ada.damage 0")


@pytest.mark.parametrize(
    ("tolerance", "injuries"),
    [("unliving", (30, 30, 15, 10, 6, 45)), ("homogenous", (15, 15, 10, 6, 3, 45)), ("diffuse", (1, 1, 1, 1, 1, 2))],
)
def test_injury_tolerance(tolerance, injuries):
    for kind, injury in zip(["imp", "pi++", "pi+", "pi", "pi-", "cut"], injuries, strict=True):
        duel(TOUGH, f"set Bo tolerance={tolerance}", f"{blow(30, kind)} #? result.injury {injury}")


@pytest.mark.parametrize(
    ("keys", "location", "injury"),
    [
        ("tolerance=unliving", "vitals", 36),
        ("tolerance=unliving", "skull", 40),
        ("tolerance=unliving", "arm", 4),
        ("tolerance=homogenous", "vitals", 2),
        ("tolerance=homogenous", "skull", 2),
        ("no_brain", "skull", 10),
        ("no_brain", "eye", 12),
        ("no_vitals", "vitals", 12),
        ("damage_reduction=5", "torso", 2),
        ("damage_reduction=20", "torso", 1),
    ],
)
def test_tolerance_and_location_on_twelve_piercing(keys, location, injury):
    duel(TOUGH, f"set Bo {keys}", f"{blow(12, 'pi')} at={location} #? result.injury {injury}")


@pytest.mark.parametrize(
    ("trait", "location"), [("no_head", "skull"), ("no_head", "face"), ("no_neck", "neck"), ("no_eyes", "eye")]
)
def test_what_is_not_there_cannot_be_targeted(trait, location):
    duel(f"set Bo {trait}", f"{SHOT} at={location} #? refused")


@pytest.mark.parametrize(
    ("keys", "location", "needed"),
    [("tolerance=homogenous", "skull", 10), ("no_brain", "skull", 5), ("no_vitals", "groin", 10)],
)
def test_tolerance_and_knockdown(keys, location, needed):
    duel(f"set Bo {keys}", f"{blow(8)} at={location} #? needs Bo.knockdown {needed}")


def test_the_diffuse_cannot_be_crippled_but_feel_all_of_an_area():
    duel("set Bo tolerance=diffuse max_hp=3 hp=3", f"{blow(9)} at=hand #? Bo not crippled")
    for shape in ["area", "cone"]:
        duel(TOUGH, "set Bo tolerance=diffuse", f"weapon Ada gun {shape}", f"{blow(9)} with=gun #? result.injury 9")
    duel(TOUGH, "set Bo tolerance=diffuse", f"{blow(9, 'burn ex')} with=gun #? result.injury 9")


CROWD = "add Mook x3 side=b hp=100 st=100 dr=4"


def test_an_area_attack_is_one_roll_against_everyone():
    duel(
        CROWD,
        'weapon Ada nova skill=14 damage="3d burn" ranged area\nstart',
        "attack Ada vs Mook with=nova defend=none Ada.hit=9 Ada.damage=10",
        "#? rolls Ada.hit 1; Mook1.hp 94; Mook2.hp 94; Mook3.hp 94",
    )


def test_an_explosion_fades_with_distance_and_loses_its_divisor():
    duel(
        CROWD,
        'weapon Ada bomb skill=14 damage="6dx2(2) cr ex" ranged',
        "attack Ada vs Mook with=bomb yards=0,1,2 defend=none Ada.hit=9 Ada.damage=40",
        "#? Mook1.hp 62; Mook2.hp 91; Mook3.hp 98",
    )


def test_a_blast_meets_the_mean_of_torso_and_weakest_dr():
    duel(TOUGH, "set Bo dr=7 dr_at=hand:0", f"{blow(30, 'cr ex')} with=gun yards=1 #? result.injury 6")


@pytest.mark.parametrize(("carrier", "injury"), [(5, 7), (4, 2)])
def test_a_follow_up_skips_dr_only_if_its_carrier_got_through(carrier, injury):
    duel(
        TOUGH,
        "set Bo dr=4",
        'weapon Ada gun follow_up="1d burn"',
        f"{SHOT} defend=none Ada.damage={carrier} Ada.follow_up=6 #? result.injury {injury}",
    )


def test_a_follow_up_needs_a_hit():
    duel('weapon Ada gun follow_up="1d burn"', f"{SHOT} Bo.dodge=8 #? rolls Ada.follow_up 0")


def test_corrosion_eats_dr():
    duel(TOUGH, "set Bo dr=10", f"{blow(14, 'cor')} #? result.injury 4", f"{blow(10)} #? result.injury 2")


def test_hitting_something_solid_doubles_hp():
    duel("hurt Bo collision=10 Bo.damage=13 #? refused", "hurt Bo collision=10 Bo.damage=12 #? Bo.hp -2")


@pytest.mark.parametrize(
    ("st", "thrust"),
    {
        1: "1d-6",
        8: "1d-3",
        10: "1d-2",
        13: "1d",
        17: "1d+2",
        19: "2d-1",
        27: "3d-1",
        40: "4d+1",
        43: "4d+1",
        45: "5d",
        60: "7d-1",
        100: "11d",
        119: "12d",
    }.items(),
)
def test_a_punch_is_thrust_less_one(st, thrust):
    dice, _, add = thrust.partition("d")
    most = 6 * int(dice) + int(add or 0) - 1
    punch = "attack Cy vs Bo with=punch result=hit defend=none"
    duel(
        TOUGH,
        f"add Cy st={st}",
        f"{punch} Cy.damage={max(0, most) + 1} #? refused",
        f"{punch} Cy.damage={max(0, most)} #? result.injury {max(0, most)}",
    )


@pytest.mark.parametrize(("roll", "hits"), [(14, 0), (13, 1), (11, 1), (10, 2)])
@pytest.mark.parametrize("damage", ["2d cr ex [1d]", "2d [1d] cr ex"])
def test_fragments_attack_at_fifteen_less_range(damage, roll, hits):
    line = f'{SHOT} damage="{damage}" yards=5 defend=none Ada.fragments={roll}'
    duel(TOUGH, f"{line} #? needs Ada.fragments 13; rolls Ada.location {hits}")
