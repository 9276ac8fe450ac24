"""A damage roll stays with the target that it was rolled against."""

from helpers.support import do, played, state_of


def test_when_the_first_of_two_strikes_becomes_a_miss_the_second_keeps_its_own_damage():
    fight = played("""
        system gurps
        add Ada
        weapon Ada club skill=20 damage="2d cr"
        add Bo hp=30 st=30
        add Cy hp=30 st=30
        attack Ada vs Bo Cy rapid defend=none Ada.hit=9,9 Ada.damage=3,11
    """)
    do(fight, "amend nth=1 Ada.hit=16")
    assert (state_of(fight, "Bo")["hp"], state_of(fight, "Cy")["hp"]) == (30, 19)
