"""The attack roll, ranged fire, and criticals with their tables."""

import pytest

from helpers.duel import MISS, REPLY, SHOT, SWING, blow, duel

TOUGH = "set Bo max_hp=100 hp=100 st=100"
TABLES = "option critical_tables=on"


@pytest.mark.parametrize(
    ("skill", "roll", "hits", "defended"),
    [
        (14, 14, 1, 1),
        (14, 15, 0, 0),
        (3, 4, 1, 0),
        (14, 4, 1, 0),
        (14, 5, 1, 1),
        (15, 5, 1, 0),
        (15, 6, 1, 1),
        (16, 6, 1, 0),
        (20, 7, 1, 1),
        (20, 16, 1, 1),
        (20, 17, 0, 0),
    ],
)
def test_what_hits_and_what_is_critical(skill, roll, hits, defended):
    dodge = "Bo.dodge=12" if defended else ""
    duel(
        f"attack Ada vs Bo mod={skill - 14} defend=dodge Ada.hit={roll} {dodge}",
        f"#? rolls Ada.damage {hits}; rolls Bo.dodge {defended}",
    )


@pytest.mark.parametrize(
    ("skill", "roll", "fumbles"), [(20, 18, 1), (16, 17, 0), (15, 17, 1), (6, 16, 1), (7, 16, 0), (3, 13, 1)]
)
def test_what_is_a_critical_miss(skill, roll, fumbles):
    duel(TABLES, f"attack Ada vs Bo mod={skill - 14} Ada.hit={roll} #? rolls Ada.critical {fumbles}")


def test_no_attack_below_skill_three():
    duel("attack Ada vs Bo mod=-12 #? refused")


RANGES = {1: 0, 2: 0, 3: -1, 4: -2, 5: -2, 7: -3, 8: -4, 10: -4, 15: -5, 20: -6, 21: -7, 30: -7, 50: -8, 70: -9}
RANGES |= {100: -10, 101: -11, 150: -11, 200: -12, 300: -13, 1000: -16, 2000: -18, 2001: -19}


@pytest.mark.parametrize(("yards", "modifier"), RANGES.items())
def test_range(yards, modifier):
    duel(f"{MISS} with=gun mod=16 range={yards} #? needs Ada.hit {30 + modifier}")


def test_speed_adds_to_range_and_size_to_skill():
    duel("set Bo sm=2", f"{MISS} with=gun range=10 speed=10 #? needs Ada.hit 10")


@pytest.mark.parametrize(("yards", "injury"), [(9, 7), (10, 3), (20, 3)])
def test_half_damage_range(yards, injury):
    duel(
        TOUGH,
        "weapon Ada gun half_range=10 max_range=20",
        f"{SHOT} range={yards} mod=4 defend=none Ada.damage=7 #? result.injury {injury}",
    )


def test_limits_of_range_and_rate_of_fire():
    duel("weapon Ada gun max_range=20 rof=3", f"{SHOT} range=21 #? refused", f"{SHOT} shots=4 #? refused")


SHOTS = {
    4: 0,
    5: 1,
    8: 1,
    9: 2,
    12: 2,
    13: 3,
    16: 3,
    17: 4,
    24: 4,
    25: 5,
    49: 5,
    50: 6,
    99: 6,
    100: 7,
    199: 7,
    200: 8,
    399: 8,
    400: 9,
}


@pytest.mark.parametrize(("shots", "bonus"), SHOTS.items())
def test_rapid_fire_bonus(shots, bonus):
    duel(f"{MISS} with=gun shots={shots} #? needs Ada.hit {14 + bonus}")


@pytest.mark.parametrize(("shots", "roll", "hits"), [(4, 14, 1), (4, 13, 1), (4, 12, 2), (4, 8, 4), (3, 6, 3)])
def test_hits_come_from_margin_and_recoil(shots, roll, hits):
    duel(TOUGH, f"attack Ada vs Bo with=gun shots={shots} defend=none Ada.hit={roll} #? rolls Ada.damage {hits}")


def test_pellets_count_as_shots():
    duel(
        TOUGH, "weapon Ada gun pellets=9 rcl=1", f"{SHOT} shots=2 defend=none #? needs Ada.hit 18; rolls Ada.damage 10"
    )


def test_each_hit_meets_dr_alone():
    duel(TOUGH, "set Bo dr=5", f"{SHOT} shots=3 defend=none Ada.damage=4,6,9 #? result.injury 5")


@pytest.mark.parametrize(("dodge", "hits"), [(9, 4), (8, 3), (6, 1), (5, 0)])
def test_a_dodge_removes_one_hit_and_its_margin(dodge, hits):
    duel(TOUGH, f"attack Ada vs Bo with=gun shots=4 Ada.hit=8 Bo.dodge={dodge} #? rolls Ada.damage {hits}")


def test_a_critical_dodge_removes_every_hit():
    duel("weapon Ada gun rcl=1", f"{SHOT} shots=20 Bo.dodge=4 #? rolls Ada.damage 0")


@pytest.mark.parametrize(
    ("posture", "melee", "shot"),
    [("crouching", 12, 12), ("kneeling", 12, 12), ("sitting", 12, 12), ("crawling", 10, 12), ("prone", 10, 12)],
)
def test_posture(posture, melee, shot):
    duel(f"set Ada +{posture}", f"{MISS} #? needs Ada.hit {melee}", f"{MISS} with=gun #? needs Ada.hit 14")
    duel(f"set Bo +{posture}", f"{MISS} #? needs Ada.hit 14", f"{MISS} with=gun #? needs Ada.hit {shot}")


def critical(roll, more=""):
    return f'attack Ada vs Bo damage="2d burn" Ada.hit=3 Ada.critical={roll} {more}'


@pytest.mark.parametrize(
    ("roll", "injury"), {3: 19, 18: 19, 5: 11, 16: 11, 4: 6, 17: 6, 9: 3, 10: 3, 11: 3, 12: 3}.items()
)
def test_critical_hits_on_damage_eight_and_dr_five(roll, injury):
    duel(TABLES, TOUGH, "set Bo dr=5", f"{critical(roll)} Ada.damage=8 #? result.injury {injury}; rolls Bo.knockdown 0")


@pytest.mark.parametrize("roll", [6, 15])
def test_a_critical_for_maximum_damage_rolls_none(roll):
    duel(TABLES, TOUGH, f"{critical(roll)} #? result.injury 12; rolls Ada.damage 0")


def test_dr_is_halved_after_the_divisor():
    duel(
        TABLES,
        TOUGH,
        "set Bo dr=11",
        'attack Ada vs Bo damage="2d(2) burn" Ada.hit=3 Ada.critical=4 Ada.damage=8 #? result.injury 6',
    )


@pytest.mark.parametrize("roll", [7, 13, 14])
@pytest.mark.parametrize(("damage", "rolls"), [(5, 0), (6, 1)])
def test_a_critical_makes_anything_that_penetrates_a_major_wound(roll, damage, rolls):
    duel(TABLES, "set Bo dr=5", f"{critical(roll)} Ada.damage={damage} #? rolls Bo.knockdown {rolls}")


@pytest.mark.parametrize(("damage", "shock"), [(3, -6), (5, -8)])
def test_a_critical_doubles_shock(damage, shock):
    duel(TABLES, f"{critical(8)} Ada.damage={damage} #? Bo.shock {shock}")


def test_that_critical_also_numbs_a_limb():
    duel(TABLES, f"{critical(8, 'at=arm')} Ada.damage=2 #? explains double shock", "show #? says numb right arm")


def test_a_critical_makes_the_target_drop_his_weapon():
    duel(TABLES, f"{critical(12)} Ada.damage=2", "start\nnext", f"{REPLY} with=staff #? refused dropped")


@pytest.mark.parametrize(
    ("roll", "injury"), {4: 5, 5: 5, 17: 5, 8: 3, 9: 3, 11: 3, 12: 3, 14: 3, 16: 11, 18: 19}.items()
)
def test_critical_head_blows_on_damage_eight_and_dr_five(roll, injury):
    duel(TABLES, TOUGH, "set Bo dr=5", f"{critical(roll, 'at=face')} Ada.damage=8 #? result.injury {injury}")


@pytest.mark.parametrize(("roll", "injury"), [(3, 12), (15, 7)])
def test_critical_head_blows_for_maximum_damage(roll, injury):
    duel(TABLES, TOUGH, "set Bo dr=5", f"{critical(roll, 'at=face')} #? result.injury {injury}")


def test_a_critical_head_blow_can_be_a_major_wound():
    duel(TABLES, TOUGH, f"{critical(4, 'at=face')} Ada.damage=2 #? needs Bo.knockdown 5")


@pytest.mark.parametrize("roll", [6, 7])
def test_a_critical_head_blow_can_find_the_eye(roll):
    duel(
        TABLES,
        TOUGH,
        f'attack Ada vs Bo at=face damage="2d imp" Ada.hit=3 Ada.critical={roll} Ada.damage=2 #? result.injury 8',
    )


def test_a_critical_head_blow_can_cost_the_next_turn():
    duel(
        TABLES,
        "start",
        f"{critical(8, 'at=face')} Ada.damage=2 Bo.knockdown=9 #? up Bo",
        f"{REPLY} #? refused",
        "next\nnext",
        REPLY,
    )


FUMBLE = "attack Ada vs Bo Ada.hit=18 Ada.critical="


@pytest.mark.parametrize("roll", [3, 4, 17, 18])
def test_a_critical_miss_breaks_the_weapon(roll):
    duel(TABLES, f"{FUMBLE}{roll}\nstart", f"{MISS} with=sword #? refused broken", "ready Ada sword #? refused")


@pytest.mark.parametrize("roll", [8, 9, 10, 11, 12, 14])
def test_a_critical_miss_unreadies_or_drops_the_weapon(roll):
    duel(
        TABLES,
        f"{FUMBLE}{roll}\nstart",
        "attack Ada vs Bo with=sword #? refused ready",
        "ready Ada sword\nnext",
        "attack Ada vs Bo with=sword Ada.hit=15",
    )


@pytest.mark.parametrize(("roll", "hp"), [(5, 4), (6, 7)])
def test_a_critical_miss_hits_oneself(roll, hp):
    duel(TABLES, f"{FUMBLE}{roll} Ada.damage=4 #? Ada.hp {hp}; Bo.hp 10; result.injury 0")


@pytest.mark.parametrize("roll", [7, 13])
def test_a_critical_miss_unbalances_until_the_next_turn(roll):
    duel(
        TABLES,
        "set Ada attacks=2\nstart",
        f"{FUMBLE}{roll} #? Ada is off_balance; up Bo",
        "attack Bo vs Ada defend=dodge Bo.hit=9 Ada.dodge=7 #? needs Ada.dodge 7; Ada not off_balance",
    )


def test_a_critical_miss_strains_the_arm_or_trips():
    duel(TABLES, f"{FUMBLE}15\nstart", "attack Ada vs Bo with=sword #? refused")
    duel(TABLES, f"{FUMBLE}16 #? Ada is prone")


def test_a_fist_is_never_dropped_or_broken():
    duel(
        TABLES,
        "weapon Ada sword unarmed",
        f"{FUMBLE}10",
        f"{FUMBLE}3 with=sword\nstart",
        "attack Ada vs Bo with=sword Ada.hit=15 #? rolls Ada.hit 1",
    )


def test_with_the_tables_off_a_critical_is_only_undefendable():
    duel("attack Ada vs Bo Ada.hit=3 Ada.damage=2 #? rolls Ada.critical 0; rolls Bo.parry 0; result.injury 3")


def test_dice_that_cannot_show_a_total_are_refused():
    duel(f"{SWING} defend=none Ada.damage=13 #? refused", f"{blow(3)} Ada.location=2 at=random #? refused")
