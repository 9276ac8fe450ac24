"""Two GURPS fighters with round numbers, for the tests of the rules. Ada dodges at 9 and Bo at 8."""

from helpers.scripted import play

DUEL = """
system gurps
option critical_tables=off
add Ada side=a speed=6
weapon Ada sword skill=14 damage="2d cut" parry=10
weapon Ada gun skill=14 damage="2d pi" ranged acc=3 rof=400 rcl=2
add Bo side=b speed=5
weapon Bo staff skill=12 damage="1d cr" parry=11
"""

MISS = "attack Ada vs Bo Ada.hit=17"
SWING = "attack Ada vs Bo Ada.hit=9"
SHOT = "attack Ada vs Bo with=gun Ada.hit=9"
REPLY = "attack Bo vs Ada Bo.hit=16"


def duel(*scripts):
    __tracebackhide__ = True
    return play(DUEL, *scripts)


def blow(damage, kind="burn", target="Bo"):
    """A line on which Ada hits, undefended, for so much basic damage. Burning has no multiplier or knockback."""
    kind = kind if kind.startswith("(") else f" {kind}"
    dice = f"1d{damage - 2:+}{kind}"
    return f'attack Ada vs {target} result=hit defend=none damage="{dice}" Ada.damage={damage}'
