"""Dodge, parry and block, and all that modifies them."""

import pytest

from helpers.duel import REPLY, SHOT, SWING, duel

SHIELD = 'weapon Bo shield skill=12 damage="1d cr" block=10'


@pytest.mark.parametrize(
    ("keys", "dodge"),
    [
        ("", 8),
        ("speed=6.75", 9),
        ("dx=14 ht=12", 9),
        ("encumbrance=2", 6),
        ("combat_reflexes", 9),
        ("ets", 9),
        ("ets combat_reflexes", 9),
        ("db=2", 10),
        ("dodge=12 combat_reflexes", 12),
    ],
)
def test_dodge_score(keys, dodge):
    duel(f"add Cy side=b {keys}", f"attack Ada vs Cy Ada.hit=9 #? needs Cy.dodge {dodge}")


@pytest.mark.parametrize(
    ("setup", "keys", "dodge", "parry", "block"),
    [
        ("", "", 8, 11, 10),
        ("", "retreat", 11, 12, 11),
        ("weapon Bo staff fencing", "retreat", 11, 14, 11),
        ("weapon Bo staff martial", "retreat", 11, 14, 11),
        ("", "from=side", 6, 9, 8),
        ("", "unseen", 4, 7, 6),
        ("", "defend_mod=2", 10, 13, 12),
        ("set Bo +stunned", "", 4, 7, 6),
        ("set Bo +crouching", "", 8, 11, 10),
        ("set Bo +kneeling", "", 6, 9, 8),
        ("set Bo +sitting", "", 6, 9, 8),
        ("set Bo +crawling", "", 5, 8, 7),
        ("set Bo +prone", "", 5, 8, 7),
        ("set Bo shock=-4", "", 8, 11, 10),
        ("set Bo db=2", "", 10, 13, 12),
        ("set Bo hp=3", "", 4, 11, 10),
        ("weapon Ada sword flail", "", 8, 7, 8),
        ("weapon Ada sword ranged thrown", "", 8, 10, 10),
        ("weapon Ada sword swung", "", 8, 11, 10),
        ("weapon Ada sword swung\nweapon Bo staff unarmed", "", 8, 8, 10),
        ("weapon Ada sword swung\nweapon Bo staff unarmed martial", "", 8, 11, 10),
    ],
)
def test_modifiers(setup, keys, dodge, parry, block):
    for defence, needed in [("dodge", dodge), ("parry", parry), ("block", block)]:
        duel(SHIELD, setup, f"{SWING} {keys} defend={defence} #? needs Bo.{defence} {needed}")


@pytest.mark.parametrize(
    ("setup", "keys"), [("", "from=back"), ("", "unaware"), ("set Bo +unconscious", ""), ("", "defend=none")]
)
def test_no_defence(setup, keys):
    duel(setup, f"{SWING} {keys} Ada.damage=2 #? rolls Bo.dodge 0; rolls Bo.parry 0; result.injury 3")


def test_the_best_defence_is_the_default():
    duel(
        "start",
        "attack Ada vs Bo all_out=double Ada.hit=9,9 Bo.parry=9 Bo.dodge=8 #? needs Bo.parry 11; needs Bo.dodge 8",
    )


def test_a_die_for_another_defence_is_only_warned_of():
    outcome = duel().do(f"{SWING} Bo.dodge=8 Bo.parry=9")
    assert [roll["for"] for roll in outcome.rolls] == ["hit", "parry"]
    assert "Bo.dodge=8" in outcome.warnings[0]


def test_critical_and_botched_defences_are_told():
    duel(f"{SWING} Bo.parry=4 #? says critical", f"{SWING} defend=dodge Bo.dodge=18 Ada.damage=2 #? says botches")


def test_three_or_four_defends_whatever_the_score():
    duel(f"{SWING} defend=dodge defend_mod=-9 Bo.dodge=4 #? result.injury 0")
    duel(f"{SWING} defend=dodge defend_mod=12 Bo.dodge=17 Ada.damage=2 #? result.injury 3")


@pytest.mark.parametrize("condition", ["stunned", "sitting", "kneeling"])
def test_who_cannot_retreat(condition):
    duel(f"set Bo +{condition}", f"{SWING} retreat #? refused")


def test_a_retreat_is_for_melee_and_a_drop_for_shots():
    duel(
        f"{SHOT} retreat #? refused",
        f"{SWING} drop #? refused",
        f"{SHOT} drop Bo.dodge=11 #? needs Bo.dodge 11; Bo is prone",
    )


def test_one_retreat_a_turn_serves_against_all_of_one_foes_attacks():
    duel(
        'set Ada attacks=2\nadd Cy side=a speed=5.5\nweapon Cy axe skill=12 damage="1d cut"\nstart',
        f"{SWING} retreat defend=dodge Bo.dodge=9",
        f"{SWING} defend=dodge Bo.dodge=9 #? needs Bo.dodge 11",
        "attack Cy vs Bo retreat Cy.hit=9 #? refused",
        "attack Cy vs Bo defend=dodge Cy.hit=9 Bo.dodge=8 #? needs Bo.dodge 8",
        "next\nnext",
        "attack Cy vs Bo retreat defend=dodge Cy.hit=9 #? needs Bo.dodge 11",
    )


@pytest.mark.parametrize(("roll", "dodge"), [(12, 10), (13, 6)])
def test_acrobatic_dodge(roll, dodge):
    duel("set Bo acrobatics=12", f"{SWING} acrobatic defend=dodge Bo.acrobatics={roll} #? needs Bo.dodge {dodge}")


@pytest.mark.parametrize(
    ("setup", "needed"),
    [
        ("", "11,7,3"),
        ("weapon Bo staff fencing", "11,9,7"),
        ("set Bo master", "11,9,7"),
        ("set Bo master\nweapon Bo staff fencing", "11,10,9"),
    ],
)
def test_further_parries_get_harder_until_the_defenders_turn(setup, needed):
    duel(
        setup,
        "set Ada attacks=3\nstart",
        f"attack Ada vs Bo all_attacks defend=parry Ada.hit=9,9,9 Bo.parry=4,4,4 #? needs Bo.parry {needed}",
        "next",
        f"{SWING} defend=parry #? needs Bo.parry 11",
    )


def test_a_second_weapon_parries_afresh():
    duel(
        'weapon Bo knife skill=12 damage="1d imp" parry=9\nstart',
        "attack Ada vs Bo all_out=double defend=parry Ada.hit=9,9 Bo.parry=8,8 #? needs Bo.parry 11,9",
    )


def test_dodges_are_unlimited_and_blocks_are_not():
    duel("start", "attack Ada vs Bo all_out=double defend=dodge Ada.hit=9,9 Bo.dodge=8,8 #? needs Bo.dodge 8,8")
    duel(SHIELD, "set Ada attacks=2\nstart", f"{SWING} defend=block Bo.block=9", f"{SWING} defend=block #? refused")


def test_an_unbalanced_weapon_cannot_parry_after_attacking():
    duel(
        "weapon Bo staff unbalanced\nstart\nnext",
        REPLY,
        f"{SWING} defend=parry #? refused",
        f"{SWING} Bo.dodge=8",
        "next",
        f"{SWING} #? needs Bo.parry 11",
    )


def test_bullets_are_only_dodged_and_arrows_also_blocked():
    duel(SHIELD, f"{SHOT} defend=parry #? refused", f"{SHOT} defend=block #? refused", f"{SHOT} Bo.dodge=8")
    duel(SHIELD, "weapon Ada gun blockable", f"{SHOT} defend=parry #? refused", f"{SHOT} #? needs Bo.block 10")


def test_a_holstered_weapon_does_not_parry():
    duel("weapon Bo staff holstered", f"{SWING} defend=parry #? refused")


def test_a_critical_defence_in_melee_makes_the_attacker_fumble():
    duel("option critical_tables=on", f"{SWING} Bo.parry=4 Ada.critical=16 #? Ada is prone")
    duel("option critical_tables=on", f"{SHOT} Bo.dodge=4 #? rolls Ada.critical 0")


def test_critically_failed_defences():
    tables = f"option critical_tables=on\n{SHIELD}"
    duel(tables, f"{SWING} defend=dodge Bo.dodge=18 Ada.damage=2 #? Bo is prone")
    duel(tables, f"{SWING} defend=parry Bo.parry=18 Bo.critical=16 Ada.damage=2 #? Bo is prone")
    duel(tables, "start", f"{SWING} defend=block Bo.block=18 Ada.damage=2", "next", f"{SWING} defend=block #? refused")
