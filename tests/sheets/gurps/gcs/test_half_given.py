"""Attacks and spells whose numbers a sheet leaves to a trait's name, its level or a note."""

import pytest

from onmark.sheets.gurps.powers import spell_text

from helpers.gcs_sheets import armed, container, line, mod, names, read, sheet, trait


def only(*traits):
    fighter, warnings = read(sheet(*traits))
    return fighter.weapons[-1], warnings


@pytest.mark.parametrize(
    ("row", "damage"),
    [
        (trait("Toxic Attack 2 points"), "2 tox"),
        (trait("Fatigue Attack 1 FP"), "1 fat"),
        (trait("Burning Attack 6dx2"), "6dx2 burn"),
        (trait("Innate Attack (Small Pierce)", levels=2), "2d pi-"),
        (trait("Innate Attack (Fire Breath)", levels=2), "2d burn"),
        (trait("Innate Attack", "Cutting", levels=2), "2d cut"),
        (trait("Innate Attack", local_notes="Impaling", levels=2), "2d imp"),
        (trait("Innate Attack (Zap)", levels=2, weapons=[line("burn")]), "2d burn"),
        (trait("Toxic Attack 2d", weapons=[line("")]), "2d tox"),
        (trait("Binding", levels=12, weapons=[line("Special")]), "ST 12 bind"),
        (trait("Affliction", levels=3, weapons=[line("cr")]), "HT-2 aff"),
        (trait("Spores", weapons=[line("", usage_notes="Roll HT-2 or sleep for 1d minutes")]), "HT-2 aff"),
        (trait("Slime", weapons=[line("", usage_notes="1 point/second corrosion on contact")]), "1 cor"),
    ],
)
def test_damage_comes_from_the_words_round_it_and_is_called_a_guess(row, damage):
    weapon, warnings = only(row)
    assert str(weapon.damage) == damage and "guess" in warnings


@pytest.mark.parametrize(
    "row",
    [
        trait("Innate Attack (Rainbow)", levels=2),
        trait("Crushing Attack 2d", weapons=[line("", usage="Parry")]),
        trait("Howl", weapons=[line("", usage_notes="2 FP for each use")]),
        trait("Smother", weapons=[line("", usage_notes="A pinned foe takes 1 corrosion")]),
    ],
)
def test_damage_that_the_words_do_not_give_is_not_made_up(row):
    assert only(row)[0].damage is None


@pytest.mark.parametrize(
    ("modifiers", "expected"),
    [
        ([], (10, 100, 3)),
        (["Jet"], (5, 10, 0)),
        (["Reduced Range, 1/5", "Increased 1/2D, 2x"], (4, 20, 3)),
        ([mod("Reduced Range", local_notes="10 Range Divisor")], (1, 10, 3)),
        (["Reduced Range"], (0, 0, 3)),
    ],
)
def test_the_range_of_an_attack_with_no_line(modifiers, expected):
    weapon, warnings = only(trait("Burning Attack 2d", *modifiers))
    assert (weapon.half_range, weapon.max_range, weapon.acc) == expected
    assert ("not applied" in warnings) == (not weapon.max_range)


def test_the_reach_of_an_attack_with_no_line():
    assert only(trait("Burning Attack 2d", "Melee Attack, Reach 1-4"))[0].reach == "1-4"


def test_modifiers_that_are_played_are_not_said_to_be_unapplied():
    cosmic = mod("Cosmic", local_notes="Irresistible attack")
    assert "not applied" not in only(trait("Ray", "Reduced Range", cosmic, weapons=[line(ranged=True, range="20")]))[1]
    assert "not applied" in only(trait("Ray", "Reduced Range", weapons=[line(ranged=True, range="10/100")]))[1]


def test_a_resistible_affliction_is_resisted_once():
    weapon, _ = only(trait("Affliction", mod("Resistible", local_notes="HT - 4 to resist"), weapons=[line("")]))
    assert (str(weapon.damage), weapon.resist) == ("HT-4 aff", None)


def test_teeth_with_a_follow_up_modifier_carry_it_and_do_not_become_it():
    teeth = trait("Sharp Teeth", mod("Follow-Up", local_notes="Affliction"), weapons=[line("1d cut")])
    fighter, warnings = read(sheet(teeth, trait("Affliction", weapons=[line("HT-2 aff")])))
    assert names(fighter.weapons) == ["Sharp Teeth", "Affliction"] and "carries a follow-up" in warnings


@pytest.mark.parametrize(
    ("words", "cycles", "every"), [("every second for 10 seconds", 10, 1), ("every 10 seconds for 1 minute", 6, 10)]
)
def test_a_follow_up_repeats_as_its_note_says(words, cycles, every):
    weapon, warnings = armed(line("1d imp", usage_notes=f"Follow-Up: 1d-3 cor {words}."))
    assert (weapon.cycles, weapon.every, warnings) == (cycles, every, "")


@pytest.mark.parametrize(
    ("group", "usage", "others", "tags"),
    [
        ("Cold Breath", "", 1, ["cold"]),
        ("Breath", "Lightning", 0, ["electricity"]),
        ("Ice Troll", "", 3, []),
        ("Cold Heart", "Flame", 0, []),
    ],
)
def test_an_element_is_named_by_the_usage_or_the_power(group, usage, others, tags):
    burn = trait("Innate Attack (Burn)", weapons=[line("2d burn", usage=usage)])
    assert only(container(group, burn, *[trait("Fur")] * others))[0].tags == tags


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ("2d cr (2)", ("2d(2) cr", None, None)),
        ("4d(3) burn", ("4d(3) burn", None, None)),
        ("2d tox (ignores DR)", ("2d(∞) tox", None, None)),
        ("1d+2 cut+1 burn", ("1d+2 cut", "1 burn", None)),
        ("1d tox, HT-2 to resist", ("1d tox", None, "HT-2 aff")),
    ],
)
def test_what_follows_the_type(stored, expected):
    weapon, _ = armed(line(stored))
    assert tuple(one and str(one) for one in (weapon.damage, weapon.follow_up, weapon.resist)) == expected


@pytest.mark.parametrize(
    ("text", "seconds"), [("min=cost", 60), ("2/4/6 sec", 2), ("1, 2 or 3 min", 60), ("1/2 hour", None)]
)
def test_the_least_of_a_choice_of_times(text, seconds):
    assert spell_text.seconds(text) == seconds and not spell_text.is_exact(text)


def test_energy_in_a_touch_buys_no_more_punches():
    spell = {"name": "Wither", "spell_class": "Melee", "casting_cost": "1-3", "weapons": [line("1d-2 cr +1d")]}
    fighter, _ = read(sheet(spells=[spell]))
    assert (str(fighter.weapons[-1].damage), fighter.spells[0].further.count) == ("2d-2 cr", 1)
