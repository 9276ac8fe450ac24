"""Attack lines and damage in GCS sheets."""

import pytest

from onmark.gurps.model.damage_notation import written
from onmark.gurps.rules.character.strength import swing

from helpers.gcs_sheets import armed, item, line, mod, names, read, sheet, trait


@pytest.mark.parametrize(
    ("stored", "parry", "unbalanced", "fencing"),
    [("10", 10, False, False), ("9U", 9, True, False), ("11F", 11, False, True)]
    + [(none, None, False, False) for none in ("No", "no", "Nein", "", "0", None)],
)
def test_parry_is_the_stored_score_and_never_the_raw_modifier(stored, parry, unbalanced, fencing):
    weapon, _ = armed(line(parry="+2", block="2", calc={"parry": stored}))
    assert (weapon.parry, weapon.unbalanced, weapon.fencing, weapon.block) == (parry, unbalanced, fencing, None)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"range": "180/2,000"}, {"half_range": 180, "max_range": 2000}),
        ({"range": "x10/x15"}, {"half_range": 120, "max_range": 180}),
        ({"range": "x10/x15", "calc": {"range": "140/210"}}, {"half_range": 140, "max_range": 210}),
        ({"range": "10"}, {"half_range": 0, "max_range": 10}),
        ({"range": "Within Sight"}, {"max_range": 0}),
        ({"range": "PBAoE 3"}, {"max_range": 0}),
        ({"accuracy": "+2"}, {"acc": 2}),
        ({"accuracy": "5+3"}, {"acc": 5}),
        ({"accuracy": "Jet", "rate_of_fire": "Jet"}, {"acc": 0, "rof": 1}),
        ({"rate_of_fire": "3x9", "recoil": "1/5"}, {"rof": 3, "pellets": 9, "rcl": 1}),
        ({"rate_of_fire": "12!", "recoil": "2", "bulk": "-4"}, {"rof": 12, "rcl": 2, "bulk": -4}),
        ({"shots": "T(1)"}, {"thrown": True}),
        ({"defaults": [{"type": "skill", "name": "Bow"}]}, {"blockable": True, "thrown": False}),
        ({"defaults": [{"type": "skill", "name": {"compare": "is", "qualifier": "Sling"}}]}, {"blockable": True}),
    ],
)
def test_the_cells_of_a_ranged_line(cells, expected):
    weapon, _ = armed(line("2d pi", ranged=True, **cells))
    assert weapon.ranged and {key: getattr(weapon, key) for key in expected} == expected


@pytest.mark.parametrize(
    ("stored", "damage", "follow_up", "warning"),
    [
        ("1d-2 pi-", "1d-2 pi-", None, ""),
        ("3dx5 cr", "3dx5 cr", None, ""),
        ("2 fat", "2 fat", None, ""),
        ("1d+7(0.5) cr dkb nw", "1d+7(0.5) cr dkb nw", None, ""),
        ("3d burn, sur", "3d burn sur", None, ""),
        ("6d burn ex* rad sur", "6d burn ex sur rad", None, ""),
        ("2d corr ex", "2d cor ex", None, ""),
        ("4d cr ex [2d cut]", "4d cr ex [2d]", None, ""),
        ("HT-4(2) aff", "HT-4(2) aff", None, "taken to stun"),
        ("R-HT-2 or KO", "HT-2 aff", None, ""),
        ("2d+4 cr [2d tox]", "2d+4 cr", "2d tox", "taken as a follow-up"),
        ("1d cr + Paralysis", "1d cr", None, "'+ paralysis', is up to you"),
        ("1d imp (may stick)", "1d imp", None, "may stick"),
        ("1d burn and linked 1 pi-", "1d burn", None, "and linked 1 pi-"),
        ("6d cr ex, 4d-1 cr ex", "6d cr ex", None, "4d-1 cr ex"),
    ],
)
def test_damage_as_it_is_stored(stored, damage, follow_up, warning):
    weapon, warnings = armed(line(stored))
    assert (str(weapon.damage), weapon.follow_up and str(weapon.follow_up)) == (damage, follow_up)
    assert warning in warnings if warning else not warnings


@pytest.mark.parametrize(
    "stored",
    [
        "1d burn/point",
        "1d cr ex/2 points",
        "1d-3 cr +1d/point",
        "Special",
        "See B404",
        "-",
        "1d+2(5)",
        "2d ctrl",
        "9999d cr",
    ],
)
def test_an_unreadable_damage_is_listed_with_its_text(stored):
    weapon, warnings = armed(line(stored, level=15))
    assert (weapon.damage, weapon.text, weapon.skill) == (None, stored, 15) and f"Blade ({stored})" in warnings


def test_a_line_with_no_calc_or_no_level_is_still_listed():
    fighter, warnings = read(sheet(trait("Aura", weapons=[{"id": "w1", "damage": {"type": "burn", "base": "1d"}}])))
    assert (str(fighter.weapons[0].damage), fighter.weapons[0].skill) == ("1d burn", 13)
    assert "guessed from DX: Aura 13" in warnings


def test_a_hidden_line_is_left_out():
    fighter, warnings = read(sheet(equipment=[item("Axe", line(usage="Swung"), line(usage="Thrown", hide=True))]))
    assert names(fighter.weapons) == ["Axe"] and "Axe Thrown" in warnings


@pytest.mark.parametrize(
    ("modifier", "damage", "flag"),
    [
        (mod("Armor Divisor", local_notes="2"), "6d(2) cr", None),
        (mod("Armor Divisor (5)"), "6d(5) cr", None),
        (mod("Armor Divisor (5)", disabled=True), "6d cr", None),
        (mod("Double Knockback"), "6d cr dkb", None),
        (mod("No Knockback"), "6d cr nkb", None),
        (mod("No Wounding"), "6d cr nw", None),
        (mod("No Blunt Trauma"), "6d cr nbt", None),
        (mod("Explosion", levels=1), "6d cr ex", None),
        (mod("Area Effect, 2 yards"), "6d cr", "area"),
        (mod("Cone, 4 yards"), "6d cr", "cone"),
        (mod("Malediction 2"), "6d cr", "malediction"),
        (mod("Resistible, HT-3"), "6d cr", "resist"),
    ],
)
def test_modifiers_add_what_the_damage_leaves_out(modifier, damage, flag):
    weapon = read(sheet(trait("Whirlwind", modifier, weapons=[line("6d cr")])))[0].weapons[0]
    assert str(weapon.damage) == damage
    assert [key for key in ("area", "cone", "malediction", "resist") if getattr(weapon, key)] == [flag] * bool(flag)


def test_rapid_fire_is_taken_from_the_modifier_and_other_modifiers_are_named():
    gun = trait("Gun", "Rapid Fire 7", "Cyclic", weapons=[line("3d pi", ranged=True, rate_of_fire="1")])
    fighter, warnings = read(sheet(gun))
    assert fighter.weapons[0].rof == 7 and "rof=7" in warnings and "not applied: Cyclic" in warnings


@pytest.mark.parametrize(
    "traits",
    [
        [trait("Fangs", weapons=[line("1d imp", usage_notes="Follow-Up: 2 FP")])],
        [trait("Fangs", weapons=[line("1d imp"), line("2 fat", usage="Follow-Up")])],
        [trait("Fangs", mod("Follow-Up", local_notes="2 fatigue"), weapons=[line("1d imp")])],
        [trait("Drain", "Follow-Up, Fangs", weapons=[line("2 fat")]), trait("Fangs", weapons=[line("1d imp")])],
    ],
)
def test_follow_ups_in_each_place_that_they_are_written(traits):
    (weapon,) = read(sheet(*traits))[0].weapons
    assert (weapon.name, str(weapon.damage), str(weapon.follow_up)) == ("Fangs", "1d imp", "2 fat")


def test_a_linked_line_goes_off_with_the_first():
    baton, shock = read(sheet(equipment=[item("Baton", line("1d cr"), line("HT-3 aff", usage="Linked"))]))[0].weapons
    assert (baton.link, str(shock.damage)) == (shock.name, "HT-3 aff")


@pytest.mark.parametrize(
    ("row", "damage", "skill", "ranged"),
    [
        (trait("Innate Attack (Burn)", levels=3), "3d burn", 9, True),
        (trait("Corrosion Attack 1d-1", "Melee Attack"), "1d-1 cor", 13, False),
        (trait("Affliction", "Based on Will", "Malediction 1", "Sleep", levels=3), "Will-2 aff", 12, True),
        (trait("Binding", levels=15), "ST 15 bind", 9, True),
    ],
)
def test_an_attack_trait_with_no_line_becomes_a_weapon(row, damage, skill, ranged):
    fighter, warnings = read(sheet(row))
    (weapon,) = fighter.weapons
    assert (str(weapon.damage), weapon.skill, weapon.ranged) == (damage, skill, ranged) and "guessed from" in warnings
    assert weapon.inflicts == ("sleep" if "aff" in damage else "stun")


def test_names_are_short_and_unique_and_the_best_attack_comes_first():
    hands = trait("Natural Attacks", weapons=[line("1d-2 cr", usage="Bite"), line("1d-2 cr", usage="Punch")])
    knife = item("Knife, Large (Fine)", line("1d imp", ranged=True, usage="Thrown"), line("1d cut", usage="Swung"))
    zaps = [trait("Innate Attack (Zap)", weapons=[line("1 burn")]), trait("ZAP", weapons=[line("1 burn")])]
    spell = {"name": "Spark", "calc": {"level": 16}, "weapons": [line("1d burn/point", level=None)]}
    fighter, _ = read(sheet(hands, *zaps, equipment=[knife], spells=[spell]))
    assert names(fighter.weapons) == [
        "Knife Large Swung",
        "Knife Large Thrown",
        "Spark",
        "Bite",
        "Punch",
        "Zap",
        "ZAP 2",
    ]
    swung, thrown, spark, bite = fighter.weapons[:4]
    assert swung.item == thrown.item != "" and (swung.swung, spark.skill, bite.unarmed) == (True, 16, True)


def test_swing_by_strength():
    printed = {1: "1d-5", 9: "1d-1", 10: "1d", 13: "2d-1", 26: "5d", 28: "5d+1", 39: "7d-1", 40: "7d-1", 45: "7d+1"}
    printed |= {50: "8d-1", 55: "8d+1", 60: "9d", 65: "9d+2", 70: "10d", 75: "10d+2", 100: "13d", 120: "15d"}
    assert {st: written(swing(st)) for st in printed} == printed
