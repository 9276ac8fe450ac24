"""Rules that come up seldom: Move, who falls in a slam, suppression, layered armour and First Aid's extremes."""

import pytest

from onmark.gurps.model.body import Armour
from onmark.gurps.model.damage_notation import parse_damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character.hit_locations import torso
from onmark.gurps.rules.injury.critical_tables import ORDINARY
from onmark.gurps.rules.injury.penetration import pending_on

from helpers.duel import blow, duel


@pytest.mark.parametrize(
    ("state", "yards"),
    [
        ("", "9 yards"),
        ("encumbrance=2", "5 yards"),
        ("hp=3", "5 yards"),
        ("hp=3 fp=3", "3 yards"),
        ("+crouching", "6 yards"),
        ("+kneeling", "3 yards"),
        ("+prone", "1 yard"),
        ("+sitting", "0 yards"),
        ("supernatural_durability hp=1", "9 yards"),
        ("supernatural_durability hp=-1", "5 yards"),
    ],
)
def test_move_follows_load_wounds_and_posture(state, yards):
    duel(f"set Ada move=9 {state}", f"move Ada toward #? says up to {yards}")


def test_weariness_halves_the_strength_that_breaks_a_binding():
    duel("set Bo st=15 fp=3 bound=10", "escape Bo Bo.escape=9 Bo.binding=9 #? needs Bo.escape 8; Bo is bound")


@pytest.mark.parametrize(
    ("dice", "checks"),
    [
        ("Ada.damage=4 Bo.damage=2", "Bo is prone; Ada not prone; rolls Bo.footing 0"),
        ("Ada.damage=3 Bo.damage=3 Bo.footing=10", "Bo not prone; Ada not prone; Ada.hp 7"),
        ("Ada.damage=3 Bo.damage=3 Bo.footing=11", "Bo is prone; Ada not prone"),
        ("Ada.damage=2 Bo.damage=3", "Bo not prone; Ada not prone"),
        ("Ada.damage=2 Bo.damage=4", "Bo not prone; Ada is prone"),
    ],
)
def test_who_falls_in_a_slam(dice, checks):
    duel(f"slam Ada vs Bo speed=10 defend=none Ada.hit=9 {dice} #? {checks}")


def test_suppression_holds_skill_to_six_before_the_rapid_fire_bonus():
    duel("attack Ada vs Bo with=gun all_out=suppress shots=10 Ada.hit=12 #? needs Ada.hit 8")


@pytest.mark.parametrize(("rolled", "tenths"), [(4, 0), (9, 10), (14, 20)])
def test_only_what_passes_a_rigid_layer_bruises_through_the_flexible_one(rolled, tenths):
    knight = Fighter(name="Knight", armour=Armour(dr=14, rigid=4))
    hit = pending_on(knight, torso(knight), parse_damage("3d cr"), ORDINARY).hit(rolled)
    assert (hit.injury, hit.blunt_trauma) == (0, tenths)


@pytest.mark.parametrize(("roll", "hp"), [(3, 8), (18, 3)])
def test_critical_first_aid_heals_the_most_or_does_harm(roll, hp):
    duel(blow(5), f"first_aid Ada on Bo Ada.first_aid={roll} #? Bo.hp {hp}")


def test_attacking_the_dead_brings_a_warning():
    assert "Bo is already dead." in duel("set Bo +dead").do(blow(1)).warnings
