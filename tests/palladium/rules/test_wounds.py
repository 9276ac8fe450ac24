"""Armour, pools, mega-damage, coma and death."""

import pytest

from onmark import Refused

from helpers.support import conditions, do, played, state_of


def struck(target, damage, total=10, option=""):
    """The target's armour, M.D.C., S.D.C. and Hit Points, and conditions, after one hit."""
    fight = played(f'system palladium\noption {option}\nadd Ash\nweapon Ash blade damage="{damage}"\nadd Bo {target}')
    do(fight, f"attack Ash vs Bo defend=none Ash.hit={total}")
    return (*(state_of(fight, "Bo")[pool] for pool in ("armor", "mdc", "sdc", "hp")), *conditions(fight, "Bo"))


MAN = "hp=10 sdc=20 pe=8"


@pytest.mark.parametrize(
    ("target", "damage", "total", "option", "left"),
    [
        (MAN, "25", 10, "", (0, 0, 0, 5)),
        (MAN, "30", 10, "", (0, 0, 0, 0, "coma")),
        (MAN, "38", 10, "", (0, 0, 0, -8, "coma")),
        (MAN, "39", 10, "", (0, 0, 0, -9, "dead")),
        (MAN + " armor=15 ar=12", "6", 12, "", (9, 0, 20, 10)),
        (MAN + " armor=15 ar=12", "6", 13, "", (15, 0, 14, 10)),
        (MAN + " armor=15 ar=12", "6", 12, "ar_tie=wearer", (15, 0, 14, 10)),
        (MAN + " armor=15 ar=12", "18", 5, "", (0, 0, 17, 10)),
        (MAN + " armor=15", "6", 19, "", (9, 0, 20, 10)),
        (MAN + " natural_ar=12", "6", 12, "", (0, 0, 20, 10)),
        (MAN + " natural_ar=12", "6", 13, "", (0, 0, 14, 10)),
        (MAN + " natural_ar=12", "1 MD", 5, "", (0, 0, 0, -70, "dead")),
        (MAN + " armor=90 ar=12", "1 M.D.", 5, "", (0, 0, 10, 10)),
        (MAN, "2MD", 10, "mega=10", (0, 0, 0, 10)),
        (MAN + " armor=5 ar=6 mega_armor", "3 MD", 19, "", (2, 0, 20, 10)),
        (MAN + " armor=5 mega_armor", "99", 10, "", (5, 0, 20, 10)),
        (MAN + " armor=5 mega_armor", "250", 10, "", (3, 0, 20, 10)),
        (MAN + " armor=5 mega_armor", "250", 10, "sdc_vs_mdc=nothing", (5, 0, 20, 10)),
        (MAN + " armor=1 mega_armor", "60 MD", 10, "", (0, 0, 20, 10)),
        (MAN + " armor=1 mega_armor", "2 MD", 10, "last_point=spills", (0, 0, 0, -70, "dead")),
        ("mdc=30", "12 MDC", 10, "", (0, 18, 0, 0)),
        ("mdc=30", "99", 10, "", (0, 30, 0, 0)),
        ("mdc=30", "40 MD", 10, "", (0, -10, 0, 0, "coma")),
        ("mdc=30", "41 MD", 10, "", (0, -11, 0, 0, "dead")),
        ("mdc=30 armor=50 ar=15", "3 MD", 10, "", (0, 28, 0, 0)),
        ("mdc=3 hp=150", "4 MD", 10, "", (0, 0, 0, 50)),
    ],
)
def test_one_hit(target, damage, total, option, left):
    assert struck(target, damage, total, option) == left


def armed(*lines):
    return played("\n".join(["system palladium", "add Ash", "weapon Ash blade damage=6", *lines]))


@pytest.mark.parametrize(("total", "lost"), [(7, 0), (8, 6)])
def test_wrecked_mega_armour_stops_only_weak_strikes(total, lost):
    fight = armed(f"add Bo {MAN} armor=5 mega_armor", "set Bo armor=0")
    assert do(fight, f"attack Ash vs Bo defend=none Ash.hit={total}").result["damage"] == lost


@pytest.mark.parametrize(("points", "total", "sdc"), [(31, 14, 20), (30, 13, 14), (21, 12, 20), (20, 11, 14)])
def test_armour_can_lose_its_rating_as_it_wears(points, total, sdc):
    fight = armed("option armor_wear=on", f"add Bo {MAN} armor=60 ar=14", f"set Bo armor={points}")
    do(fight, f"attack Ash vs Bo defend=none Ash.hit={total}")
    assert state_of(fight, "Bo")["sdc"] == sdc


def test_the_last_point_absorbs_both_weapons_of_one_blow():
    fight = armed(
        "set Ash paired", 'weapon Ash a damage="9 MD"', 'weapon Ash b damage="9 MD"', f"add Bo {MAN} armor=5 mega_armor"
    )
    assert do(fight, "attack Ash vs Bo with=a,b defend=none Ash.hit=10").result["damage"] == 5


def test_hurt_and_heal():
    fight = armed(f"add Bo {MAN} armor=5 roll=2")
    assert do(fight, "hurt Bo damage=3D6 roll_with Bo.damage=15 Bo.roll=12").result == {"damage": 7}
    do(fight, "hurt Bo damage=30 past_armor")
    assert (state_of(fight, "Bo")["hp"], conditions(fight, "Bo")) == (-2, ["coma"])
    assert "comes round" in do(fight, "heal Bo hp=50").text
    assert (state_of(fight, "Bo")["hp"], conditions(fight, "Bo")) == (10, [])
    do(fight, "set Bo hp=-9")
    with pytest.raises(Refused, match="past healing"):
        fight.do("heal Bo hp=5")


@pytest.mark.parametrize(("rolls", "left"), [("30,31,1", []), ("31,99", ["coma"])])
def test_recovery_from_a_coma_takes_two_rolls_of_three(rolls, left):
    assert conditions(armed(f"add Bo {MAN}", "set Bo hp=-3", f"treat Bo chance=30 Bo.coma={rolls}"), "Bo") == left
