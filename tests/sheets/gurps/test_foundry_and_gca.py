"""Foundry actors and GCA 5 files."""

import pytest

from onmark import Refused
from onmark.gurps.model.body import Armour
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.read import read_sheets

from helpers.gcs_sheets import at, names, read
from helpers.other_sheets import actor, gca, gca_character, gca_trait, keyed, mode


@pytest.mark.parametrize("key", ["system", "data"])
def test_an_actors_numbers_are_the_imported_ones(key):
    fighter, _ = read(actor(key))
    assert (fighter.name, fighter.st, fighter.dx, fighter.speed, fighter.move, fighter.sm) == (
        "Zoë 鶴",
        12,
        13,
        6.25,
        6,
        1,
    )
    assert (fighter.hp, fighter.max_hp, fighter.dodge, fighter.encumbrance) == (3, 14, 9, 1)
    assert (fighter.hard_to_kill, fighter.combat_reflexes) == (2, True)
    (staff,) = fighter.weapons
    assert (staff.skill, str(staff.damage), staff.parry) == (15, "2d+2(3) cr dkb", 12)
    assert (at(fighter, "torso").armour, at(fighter, "groin").armour) == (Armour(4, 4, {"cr": -2}), Armour(1))


def test_whole_numbers_with_a_point_and_rows_in_any_order():
    places = {"00001": {"where": "Skull", "import": 2.0}, "00000": {"where": "Torso", "import": 4.0}}
    assert [one.armour.dr for one in read(actor(hitlocations=places))[0].body.locations] == [4, 2]


def test_an_attack_that_came_with_an_item_is_worked_out():
    axe = {"name": "Axe\ufffd", "damage": "sw+2 cut", "parry": "0U", "otf": 'dx-5|S:"Axe/Mace"|S:"Flail"-4'}
    (weapon,) = read(actor(melee=keyed(axe)))[0].weapons
    assert (weapon.skill, str(weapon.damage), weapon.parry, weapon.unbalanced) == (14, "1d+4 cut", 11, True)


def test_an_equipped_items_dr_is_added_and_a_stowed_weapon_left_out():
    vest = {"name": "Vest", "system": {"equipped": True, "carried": True, "bonuses": "DR +6 *torso\nDX +1"}}
    spare = {"name": "Spare", "system": {"equipped": False, "bonuses": "DR +9"}}
    fighter, warnings = read(
        actor(items=[vest, spare], equipment={"carried": keyed({"name": "Staff", "equipped": False})})
    )
    assert (at(fighter, "torso").armour.dr, at(fighter, "skull").armour.dr, names(fighter.weapons)) == (
        10,
        2,
        ["Punch"],
    )
    assert "dx +1 (Vest)" in warnings and "left out: Staff" in warnings


def test_an_actors_set_and_modifiers():
    members = keyed(
        {"name": "Staff", "points": "30", "notes": "[Magical; No Wounding]"}, {"name": "Flight", "points": 20}
    )
    ads = keyed({"name": "Alternative Abilities", "contains": members}, {"name": "Fit*DISABLED*"})
    fighter, _ = read(actor(ads=ads))
    staff, flight = *fighter.weapons, *fighter.abilities
    assert (staff.set, staff.cost, staff.source, flight.cost, fighter.fit) == (flight.set, 30, "magical", 20, 0)
    assert staff.damage.no_wounding and fighter.sets[0].active == "Staff"


def characters(*written):
    return [(one.fighter(Fighter), "\n".join(one.warnings)) for one in read_sheets(gca(*written).encode())]


def test_a_gca_character_with_the_current_loadout():
    ((fighter, warnings),) = characters(gca_character())
    assert (fighter.name, fighter.st, fighter.speed, fighter.max_hp, fighter.leadership) == ("Zoë 鶴", 12, 6.25, 14, 12)
    assert (fighter.encumbrance, fighter.dodge, fighter.db, fighter.tolerance) == (1, 9, 2, "unliving")
    pistol, punch = fighter.weapons
    assert (str(pistol.damage), pistol.skill, pistol.ranged, pistol.max_range, pistol.rof) == (
        "2d(2) pi",
        14,
        True,
        1900,
        3,
    )
    assert (punch.name, punch.parry, punch.ranged) == ("Punch", 10, False)
    assert [at(fighter, name).armour.dr for name in ("torso", "vitals", "skull", "left arm")] == [12, 12, 2, 1]
    assert "DR 12/5 is taken as" in warnings


def test_several_characters_and_other_loadouts():
    (town, warnings), (bare, _) = characters(gca_character("Town", "Town", natural=3), gca_character("All", ""))
    assert (names(town.weapons), at(town, "torso").armour.dr, town.dodge) == (["Punch"], 3, 10)
    assert "left out: Pistol" in warnings and "natural DR 3 is added" in warnings
    assert (names(bare.weapons), at(bare, "torso").armour.dr) == (["Pistol", "Punch"], 20)


def test_a_gca_set():
    members = gca_trait("Flight", parentkey="k9", points=40) + gca_trait("Warp", parentkey="k9", points=100)
    ((fighter, _),) = characters(gca_character(advantages=gca_trait("Alternative Abilities", 9) + members))
    assert [(one.name, one.set, one.cost) for one in fighter.abilities] == [
        ("Flight", "Alternative Abilities", 40),
        ("Warp", "Alternative Abilities", 100),
    ]


def test_a_gca_file_without_its_numbers_is_refused():
    with pytest.raises(Refused, match="holds no character"):
        characters()
    with pytest.raises(Refused, match="no score for ST"):
        characters("<character><name>Ann</name></character>")


@pytest.mark.parametrize(("cost", "per"), [("1 to Magery", 1), ("2 to 2xMagery#", 2)])
def test_gcas_growing_damage_is_for_each_helping_of_the_least_cost(cost, per):
    line = mode(name="Primary", chardamage="~1d", chardamtype="burn ex", charskillscore=13, characc=1)
    spell = gca_trait("Ball", level=15, castingcost=cost, attackmodes=line, **{"class": "Missile"})
    text = gca(gca_character().replace("</traits>", f"<spells>{spell}</spells></traits>"))
    fighter = read_sheets(text.encode())[0].fighter(Fighter)
    assert [one.per for one in fighter.spells if one.name == "Ball"] == [per]
