"""The referee has the last word."""

import pytest

from helpers.duel import MISS, REPLY, SWING, duel


@pytest.mark.parametrize(
    "condition",
    ["stunned", "prone", "kneeling", "unconscious", "dying", "dead", "cover", "crippled", "waiting", "off_balance"],
)
def test_any_condition(condition):
    duel(f"set Bo +{condition} #? Bo is {condition}", f"set Bo -{condition} #? Bo not {condition}")


def test_setting_a_number_rolls_nothing():
    duel(
        "set Bo hp=-25 fp=2 shock=-3 #? Bo.hp -25; Bo.fp 2; Bo.shock -3; rolls Bo.death 0", f"{REPLY} #? needs Bo.hit 9"
    )


def test_setting_hp_leaves_the_maximum():
    duel("set Bo hp=6", "hurt Bo 4 #? rolls Bo.knockdown 0", "heal Bo 20 #? Bo.hp 10")


def test_correcting_a_weapon_keeps_the_rest_of_it():
    duel("weapon Ada sword skill=16", f"{SWING} defend=none Ada.damage=2 #? needs Ada.hit 16; result.injury 3")


def test_ruling_on_the_attack_roll():
    duel(
        "attack Ada vs Bo result=miss #? rolls Ada.hit 0; result.injury 0",
        "attack Ada vs Bo result=hit Bo.parry=9 #? rolls Ada.hit 0; result.injury 0",
        "attack Ada vs Bo result=critical Ada.damage=2 #? rolls Bo.parry 0; result.injury 3",
    )


def test_ruling_on_damage_injury_and_knockback():
    duel(f"{SWING} defend=none bonus=1 Ada.damage=2 #? result.injury 4")
    duel(f"{SWING} defend=none injury=6 Bo.knockdown=9 #? Bo.hp 4")
    duel(f"{SWING} defend=none knockback=3 Ada.damage=2 #? result.knockback 3; needs Bo.footing 8")


def test_moving_a_fighter_in_the_order():
    duel(
        "add Cy speed=4\nstart",
        "set Cy before=Bo #? up Ada",
        "next #? up Cy",
        "next #? up Bo",
        "set Ada after=Cy",
        "next #? up Cy",
        "next #? up Ada",
    )


def test_skipping_to_a_turn():
    duel("add Cy speed=4\nstart", "turn Cy #? up Cy; round 1", "next #? up Ada; round 2")


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("set Ada +stunned\nstart", MISS),
        ("start\nset Ada +dead", MISS),
        ("weapon Ada sword holstered", f"{MISS} with=sword"),
        ("", f"{MISS} deceptive=3"),
        ("", f"{MISS} at=vitals"),
        ("", f"{SWING} with=gun defend=parry Bo.parry=9"),
        ("set Bo +kneeling", f"{SWING} retreat"),
    ],
)
def test_any_refusal_can_be_forced_with_a_reason(setup, line):
    fight = duel(setup, f"{line} #? refused", f'{line} ! "it suits the story" #? rolls Ada.hit 1')
    assert "it suits the story" in fight.do("log").text + fight.do("why").text


@pytest.mark.parametrize(
    "line",
    [
        f"{SWING} defend=none injury=37",
        f'{SWING} defend=none damage="9d burn" Ada.damage=37',
        f'{SWING} defend=none damage="9d fat" Ada.damage=37',
        "hurt Bo 37",
        "tire Bo 37",
        "set Bo hp=37",
        "heal Bo 37",
        "effect Bo cursed turns=37 mod=-37",
    ],
)
def test_the_players_never_hear_a_foes_numbers(line):
    fight = duel("option players=a\nset Bo max_hp=500 hp=400 max_fp=500 fp=400\nstart", line)
    assert "37" in fight.do("export markdown").text
    assert "37" not in fight.do("export markdown players").text
