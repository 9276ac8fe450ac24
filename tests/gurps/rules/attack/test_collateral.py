"""Collateral damage and the bill."""

import pytest

from helpers.duel import MISS, SHOT, SWING, duel

SCENE = "scene breakables\nset Bo dr=99999 st=99999"
COSTS = {
    8: 0,
    9: 100,
    10: 100,
    11: 1000,
    12: 1000,
    13: 10_000,
    14: 10_000,
    15: 100_000,
    16: 100_000,
    17: 10**6,
    18: 10**6,
    19: 10**7,
    20: 10**7,
}


@pytest.mark.parametrize(("total", "cost"), COSTS.items())
def test_the_table(total, cost):
    duel("scene breakables indoors", f"{MISS} Ada.collateral={total - 2} #? result.collateral {cost}; bill {cost}")


@pytest.mark.parametrize(
    ("weapon", "scene", "keys", "modifier"),
    [
        ('damage="9d+9 pi"', "", "", 0),
        ('damage="10d-9 pi"', "", "", 2),
        ('damage="6dx3 pi"', "", "", 2),
        ('damage="99d pi"', "", "", 2),
        ('damage="5dx20 pi"', "", "", 4),
        ('damage="10dx100 pi"', "", "", 6),
        ('damage="2d burn"', "", "", 2),
        ('damage="2d pi inc"', "", "", 2),
        ('damage="2d burn inc"', "", "", 2),
        ('damage="2d cr ex"', "", "", 2),
        ('damage="2d cr ex" area', "", "", 2),
        ('damage="2d cr" cone', "", "", 2),
        ('damage="10d burn" area', "", "", 6),
        ('damage="10d fat" area', "", "", -8),
        ('damage="HT-2 aff"', "", "", -8),
        ('damage="ST 15 bind"', "indoors dangerous", "", -4),
        ('damage="10d burn" nonlethal', "", "", -8),
        ('damage="2d pi"', "dangerous", "", 2),
        ('damage="2d pi"', "indoors dangerous", "careful=3", -2),
    ],
)
def test_modifiers(weapon, scene, keys, modifier):
    # Totals of 9 and 10 cost the same, so the two together fix the modifier exactly.
    for total in [9, 10]:
        duel(
            SCENE,
            f"scene bystanders {scene}\nweapon Ada gun {weapon}",
            f"{MISS} with=gun {keys} Ada.collateral={total - modifier} #? bill 100",
        )


@pytest.mark.parametrize(
    ("line", "rolls"),
    [
        (MISS, 1),
        (f"{SWING} defend=dodge Bo.dodge=8", 1),
        (f"{SWING} defend=parry Bo.parry=8", 0),
        (f"{SWING} defend=block Bo.block=8", 0),
        (f"{SWING} defend=none", 0),
        (f"{MISS} no_collateral", 0),
        (f"{MISS} with=gun shots=9", 1),
        (f"{SHOT} shots=3 Bo.dodge=8", 0),
        (f"{SHOT} shots=3 Bo.dodge=6", 1),
        ("attack Ada vs Bo rapid Ada.hit=12,12", 2),
        ("attack Ada vs Bo at=face defend=none Ada.hit=10", 0),
        ("feint Ada vs Bo", 0),
        ("attack Ada vs Bo Cy with=nova defend=none Ada.hit=9", 1),
        ("attack Ada vs Bo Cy with=nova Ada.hit=15", 1),
    ],
)
def test_which_attacks_roll(line, rolls):
    duel(
        SCENE,
        'add Cy\nweapon Bo staff block=10\nweapon Ada nova skill=14 damage="1d cr" ranged area',
        f"{line} #? rolls Ada.collateral {rolls}",
    )


@pytest.mark.parametrize(
    "setup", ["scene indoors dangerous", "scene", "option collateral=off", "option collateral=manual"]
)
def test_when_nothing_is_rolled(setup):
    duel(SCENE, setup, f"{MISS} #? rolls Ada.collateral 0; bill 0")


def test_each_stray_attack_of_a_group_rolls():
    duel(
        SCENE,
        'add Cy side=a\nweapon Cy axe skill=14 damage="2d cut"',
        "coord overwhelm Ada Cy vs Bo defend=dodge Ada.hit=12 Cy.hit=9 Bo.dodge=8 Ada.collateral=9 Cy.collateral=11",
        "#? result.collateral 1100",
    )


def test_wrecking_spends_the_turn_and_needs_no_attack_roll():
    duel(SCENE, "start", "wreck Ada Ada.collateral=7 #? bill 100; rolls Ada.hit 0; up Bo")


def test_the_bill_is_itemised():
    duel(
        SCENE,
        f"{MISS} with=gun Ada.collateral=11",
        'bill add 5000 "the loading door" by=Bo #? bill 6000',
        "bill #? says Ada; says gun; says $1,000; says Bo; says the loading door; says $6,000",
        "bill add -500 refund #? bill 5500",
    )


def test_costs_are_entered_by_hand_in_a_manual_game():
    duel("option collateral=manual", 'bill add 250 "a lamp" #? bill 250; result.collateral 250')


def test_the_description_suits_the_scene_and_the_attack():
    def told(scene, damage):
        return duel(f"scene {scene}").do(f'{MISS} damage="{damage}" Ada.collateral=13').text

    assert "bystander" in told("bystanders", "2d pi")
    assert "bystander" not in told("breakables", "2d pi")
    assert told("breakables", "2d pi") != told("breakables", "2d cr")
