"""Alternative abilities, prices and power sources in GCS sheets."""

import pytest

from onmark.gurps.rules.character.pricing import cost

from helpers.gcs_sheets import alternatives, at, body, container, dr, line, mod, names, read, sheet, trait


def price(*members, settings=None, **more):
    document = sheet(alternatives("Set", *members, **more))
    document["settings"] |= settings or {}
    return cost(read(document)[0].sets[0].sheet)


def worth(points, *modifiers, **more):
    return trait("Power", *modifiers, base_points=points, **more)


def levelled(*modifiers):
    return worth(10, *modifiers, points_per_level=5, levels=4)


@pytest.mark.parametrize(
    ("row", "points"),
    [
        (worth(40, mod("A", "+20%"), mod("B", "-10%")), 44),
        (worth(40, mod("A", "-50%"), mod("B", "-50%")), 8),
        (worth(40, mod("A", "50%", disabled=True), container("Menu", mod("B", "50%"), disabled=True)), 40),
        (worth(40, mod("A", "10%", levels=3)), 52),
        (levelled(mod("A", "10%", use_level_from_trait=True)), 42),
        (levelled(mod("A", "5")), 35),
        (levelled(mod("A", "-2", affects="levels_only")), 22),
        (levelled(mod("A", "100%", affects="base_only")), 40),
        (levelled(mod("A", "100%", affects="levels_only")), 50),
        (worth(30, mod("A", "x2")), 60),
        (worth(30, mod("A", "x1/3")), 10),
        (worth(30, mod("A", "x50%")), 15),
        (worth(30, {"name": "Old", "cost": 10}), 33),
        (worth(30, {"name": "Old", "cost": 10, "cost_type": "points"}), 40),
        (worth(30, {"name": "Old", "cost": 0.5, "cost_type": "multiplier"}), 15),
        (worth(-15, cr=15), -7),
        (worth(-15, cr=15, round_down=True), -8),
        (worth(-10, cr=6), -20),
        (worth(5, frequency=15), 15),
        (worth(10, mod("A", "10%"), calc={"points": 99}), 11),
        (container("Both", worth(10), worth(20), modifiers=[mod("A", "-10%")]), 27),
    ],
)
def test_a_traits_price(row, points):
    assert price(row) == points


def test_multiplicative_modifiers():
    assert price(worth(100, mod("A", "100%"), mod("B", "-50%")), settings={"use_multiplicative_modifiers": True}) == 100


def test_a_sets_price():
    assert price(worth(18), worth(36), worth(18)) == 44
    assert price(worth(15), worth(15)) == 18
    assert price(worth(15), worth(90, disabled=True), container("Empty")) == 15
    assert price(worth(20), worth(-15), worth(-4)) == 17
    assert price(worth(40), worth(20), modifiers=[mod("Magical", "-10%")]) == 40
    assert price(worth(50), alternatives("Inner", worth(20), worth(20))) == 55


def test_a_total_that_differs_from_the_sheets_is_warned_of():
    _, warnings = read(sheet(alternatives("Set", worth(10), worth(10), calc={"points": 20})))
    assert "comes to 12 points, but the sheet has 20" in warnings


def test_members_become_weapons_and_abilities():
    quick = [{"type": "attribute_bonus", "attribute": "dodge", "amount": 1}]
    shell = trait(
        "Damage Resistance", "Flexible", levels=6, points_per_level=5, features=[dr(1, "all", per_level=True)]
    )
    members = [
        trait("Innate Attack (Bolt)", base_points=20, weapons=[line("3d burn", ranged=True)]),
        container(
            "Battle Form",
            shell,
            trait("Combat Reflexes", base_points=15, features=quick),
            trait("Talons", weapons=[line()]),
        ),
        trait("Flight", base_points=40),
        trait("Neutralize", base_points=50),
        trait("Warp", disabled=True),
    ]
    document = sheet(alternatives("Gifts", *members, modifiers=[mod("Chi", "-0%")]), locations=body(8, 8, 6))
    fighter, _ = read(document)
    parts = {part.name: part for part in [*fighter.weapons, *fighter.abilities]}
    assert [(one.name, one.active) for one in fighter.sets] == [("Gifts", "Bolt")]
    assert {name: (part.setting, part.cost) for name, part in parts.items()} == {
        "Bolt": ("Bolt", 20),
        "Talons": ("Battle Form", 42),
        "Battle Form": ("Battle Form", 42),
        "Flight": ("Flight", 40),
        "Neutralize": ("Neutralize", 50),
    }
    assert {(part.set, part.source, part.off) for part in parts.values()} == {("Gifts", "chi", False)}
    form = parts["Battle Form"]
    assert (form.dr, form.flexible, form.changes) == (6, True, {"dodge": 1, "combat_reflexes": 1, "reflexes": 15})
    assert (at(fighter, "torso").armour.dr, at(fighter, "skull").armour.dr) == (2, 2)
    assert (parts["Neutralize"].attack, parts["Flight"].attack) == (True, False)


def test_a_trait_is_a_members_share_only_if_the_fighter_otherwise_lacks_it():
    forms = [container(name, trait("High Pain Threshold"), trait("Perfect Balance")) for name in ("Bear", "Boar")]
    fighter, _ = read(sheet(alternatives("Forms", *forms), trait("Perfect Balance")))
    assert [one.changes for one in fighter.abilities] == [{"high_pain_threshold": 1}] * 2


def test_sets_of_one_name_nested_sets_and_empty_ones():
    inner = alternatives("Inner", trait("Mist"), trait("Fog"))
    fighter, _ = read(
        sheet(alternatives("Pod", trait("Flight"), inner), alternatives("Pod", trait("Warp")), alternatives("No"))
    )
    assert [(one.name, one.set) for one in fighter.abilities] == [
        ("Flight", "Pod"),
        ("Mist", "Pod"),
        ("Fog", "Pod"),
        ("Warp", "Pod 2"),
    ]
    assert names(fighter.sets) == ["Pod", "Pod 2"]


def test_switchable_powers_outside_a_set():
    field = trait("Damage Resistance", "Force Field", levels=10, features=[dr(1, "all", per_level=True)])
    rows = [field, trait("Flight"), trait("Invisibility", "Always On"), trait("Charisma")]
    fighter, _ = read(sheet(*rows, locations=body(10, 12, 10)))
    assert [(one.name, one.dr, one.set) for one in fighter.abilities] == [("Force Field", 10, ""), ("Flight", 0, "")]
    assert at(fighter, "torso").armour.dr == 0


@pytest.mark.parametrize(
    ("modifier", "source", "power"),
    [
        (mod("Magical, -10"), "magical", ""),
        (mod("Mana-Dependent"), "magical", ""),
        (mod("Biological (Passive)"), "biological", ""),
        (mod("Telepathy"), "psionic", "telepathy"),
        (mod("Power Modifier", local_notes="Super"), "super", ""),
        (mod("Magic", "10"), "", ""),
        (mod("Cosmic", "50%"), "", ""),
        (mod("Divine", disabled=True), "", ""),
    ],
)
def test_a_power_source_is_a_guess(modifier, source, power):
    fighter, warnings = read(sheet(trait("Bolt", modifier, weapons=[line()])))
    assert (fighter.weapons[0].source, fighter.weapons[0].power) == (source, power)
    assert ("source is guessed" in warnings) == bool(source)
