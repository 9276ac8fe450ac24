"""Values of which only a part is easily read. Each is read whole, or warned of."""

import pytest

from onmark.gurps.model.fighter import Fighter as GurpsFighter
from onmark.gurps.rules.character.hit_locations import location_named, protection
from onmark.hero.model.fighter import Fighter as HeroFighter
from onmark.palladium.model.fighter import Fighter as PalladiumFighter
from onmark.sheets.read import read_sheets

KINDS = {"gurps": GurpsFighter, "hero6": HeroFighter, "palladium": PalladiumFighter}
ORC = "Orc\nST 12 DX 12 IQ 10 HT 12 HP 12 FP 12 Will 10 Per 10 Speed 6 Move 6 Dodge 9\n"
WREN = """Wren
STR 20 DEX 18 CON 18 INT 10 EGO 10 PRE 15
OCV 6 DCV 6 OMCV 3 DMCV 3 SPD 4
PD 6 ED 6 REC 8 END 40 BODY 12 STUN 30
Running 12m
"""
VESNA = "Vesna\nHit Points: 30. S.D.C.: 40.\nAttacks per Melee: 4\n"


def read(text):
    sheet = read_sheets(text.encode(), "pasted.txt")[-1]
    return sheet.fighter(KINDS[sheet.system]), " ".join(map(str, sheet.warnings))


@pytest.mark.parametrize(
    ("lines", "name", "skill"),
    [
        ("Knife: 1d-1 imp\nSkills: Fast-Draw (Knife)-16, Knife-11", "Knife", 11),
        ("Spear: 1d+2 imp. Reach 1.\nSkills: Spear-11, Thrown Weapon (Spear)-15", "Spear", 11),
        ("Crossbow: 1d+4 imp\nSkills: Bow-17, Crossbow-13", "Crossbow", 13),
        ("Punch: 1d-1 cr\nSkills: Brawling DX+2 [4]", "Punch", 14),
        ("Punch: 1d-1 cr\nSkills: Brawling (E) DX [1]-13", "Punch", 13),
        ("Punch: 1d-1 cr\nSkills: Brawling-15 (DX+2)", "Punch", 15),
        ("Knife: 1d cut, Reach C,1\nSkills: Thrown Weapon (Knife)-16", "Knife", 8),
        ("Pistol: 2d pi\nSkills: Guns (Pistol) TL 8 DX+2 [4]-14", "Pistol", 14),
        ("Rapier: 1d imp\nSkills: Rapier (A) DX-1 [1]", "Rapier", 11),
        ("AK-47: 5d+1 pi, Acc 4", "AK-47", 8),
        ("Shuriken: 1d-1 cut\nSkills: Thrown Weapon (Shuriken)-15", "Shuriken", 15),
        ("Glock-12: 2d+2 pi, Acc 2\nSkills: Guns (Pistol)-12", "Glock", 12),
        ("Pistol-14: 2d+2 pi, Acc 2\nSkills: Guns (Rifle)-12", "Pistol", 14),
        ("Rapier: 1d imp\nSkills: Rapier 4 DX+1-13", "Rapier", 13),
    ],
)
def test_a_gurps_weapon_gets_its_own_skill(lines, name, skill):
    weapon = read(ORC + lines)[0].weapons[0]
    assert (weapon.name, weapon.skill) == (name, skill)


def test_partial_dr_covers_only_its_place():
    orc, _ = read(ORC + "Traits: Damage Resistance 2; Damage Resistance 5 (Skull only, -70%)")
    assert [protection(orc, location_named(orc, place), "cr").dr for place in ("skull", "torso")] == [9, 2]


def test_striking_st_counts_in_a_swing():
    assert str(read(ORC + "Axe (14): sw+2 cut\nTraits: Striking ST 4")[0].weapons[0].damage) == "2d+4 cut"


def test_a_table_of_weapons_ends_with_its_own_block():
    table = "Weapon\tSkill\tDamage\tReach\tParry\nKnife\t12\t1d-1 imp\tC\t8\n"
    mira, _ = read(f"{ORC}{table}\nMira\nST 10 DX 14 IQ 11 HT 10\nRapier (16): 1d imp")
    assert (mira.name, mira.weapons[0].parry) == ("Mira", 11)


def test_a_hero_defence_needs_no_slash():
    wren, _ = read(WREN + "Shield: Resistant Protection 10 PD 8 ED")
    assert (wren.score("pd"), wren.score("ed")) == (16, 14)


def test_a_bonus_after_a_hero_attack_is_that_attacks():
    wren, _ = read(WREN + "Carbine: RKA 2d6 (vs. PD), +2 OCV, +1 STUN Multiplier (+1/4), 8 Charges (-1/2)")
    gun = wren.weapons[0]
    assert (gun.ocv, gun.multiplier, gun.charges, wren.powers) == (2, 1, 8, [])


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        ("bite (1D4x1,000 M.D.)", "1D4x1000 MD"),
        ("ion pistol (2D4 or 3D6 M.D.)", "2D4 MD"),
        ("rifle (2D6, 3D6 M.D.)", "2D6 MD"),
        ("laser rifle 1D6, 2D6, 4D6 M.D.", "1D6 MD"),
        ("rifle 2D6 or 4D6 M.D. range 2000 feet", "2D6 MD"),
        ("knife 1D6, 2D6 M.D. laser pistol", "1D6"),
    ],
)
def test_palladium_damage_keeps_its_scale(weapon, damage):
    assert str(read(f"{VESNA}Weapons: {weapon}")[0].weapons[0].damage) == damage


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ORC + "Traits: Altered Time Rate 1 (Only while berserk)", "without its condition: Only while berserk"),
        (ORC + "Traits: Damage Resistance 5 (Partial, except head)", "is taken to cover the whole body"),
        (ORC + "M-16: 5d pi, Acc 5", "The 16 of M-16 is taken as the skill"),
        (WREN + "Flames: RKA 1d6, Area Of Effect (personal Surface - Damage Shield; +1/4)", "Damage Shield"),
        (VESNA + "Weapons: holy sword (4D6 M.D. to demons only)", "to demons only"),
    ],
)
def test_a_condition_that_is_not_played_is_named(text, words):
    assert words in read(text)[1]
