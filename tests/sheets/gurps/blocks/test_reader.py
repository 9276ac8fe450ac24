"""GURPS stat blocks, in the styles that people keep them in."""

import pytest

from onmark import Refused
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.forms import Rated
from onmark.gurps.rules.character.hit_locations import location_named, protection
from onmark.sheets.read import read_sheets

from helpers.support import played, state_of

BRUTE = """Quarry Brute

A hulk of slate and spite. It has ST enough to lift a
cart, and it hates light.

ST: 25  HP: 30  Speed: 6.25
DX: 12  Will: 11  Move: 7
IQ: 8  Per: 10
HT: 13  FP: 14  SM: +1

Dodge: 10  Parry: 12  DR: 5

Punch (16): 2d+3 crushing. Reach C, 1.
Bite (14): 2d+1 cutting. Reach C.

Traits: Bad Temper (12); Combat Reflexes; High Pain
Threshold; Injury Tolerance (Homogenous, No Blood).
Skills: Brawling-16; Tactics-9.
Class: Elemental.
"""
SCORES = "ST 25; DX 12; IQ 8; HT 13; HP 30; Will 11; Per 10; FP 14; Speed 6.25; Move 7; SM +1; Dodge 10; Parry 12; DR 5"
TRAITS = "Combat Reflexes, High Pain Threshold, Homogenous"
STYLES = {
    "book": BRUTE,
    "one paragraph": " ".join(BRUTE.split()).replace("Brute A", "Brute. A"),
    "upper case": BRUTE.upper(),
    "lower case": BRUTE.lower(),
    "tabs": BRUTE.replace("  ", "\t").replace(": ", ":\t"),
    "a word on each line": BRUTE.replace("  ", "\n").replace("ST: ", "ST:\n"),
    "double spaced": BRUTE.replace("Pain\n", "Pain ").replace("\n", "\n\n"),
    "typeset": BRUTE.replace("-", "–").replace(": ", ":\u00a0").replace("6.25", "6¼"),
    "decimal comma and d6": BRUTE.replace("6.25", "6,25").replace("2d", "2D6"),
    "hyphenated": BRUTE.replace("crushing", "crush-\ning"),
    "no colons": f"Quarry Brute\n{SCORES}\nPunch 16, 2d+3 cr\nBite 14, 2d+1 cut\nTraits {TRAITS}\nSkills Tactics 9",
    "in brackets": f"Quarry Brute ({SCORES}): Punch-16: 2d+3 cr; Bite-14: 2d+1 cut. "
    f"Traits: {TRAITS}. Skills: Tactics-9",
    "forum": f"""[b]Quarry Brute[/b] (90 points)
        [b]Attributes:[/b] ST 25, DX 12, IQ 8, HT 13
        [b]Secondary Characteristics:[/b] HP 30, Will 11, Per 10, FP 14, Basic Speed 6.25, Basic Move 7, SM +1
        [b]Defenses:[/b] Dodge 10, Parry 12, DR 5
        [b]Attacks:[/b] Punch (16) 2d+3 cr, reach C; Bite (skill 14) - 2d+1 cut
        [b]Advantages:[/b] {TRAITS}
        [b]Skills:[/b] Tactics 9""",
    "html": f"""<h2>Quarry Brute</h2><p>{SCORES}</p><ul><li><b>Punch&nbsp;(16):</b> 2d+3 cr</li>
        <li><b>Bite (14):</b> 2d+1 cut</li></ul><p><b>Traits:</b> {TRAITS}<br><b>Skills:</b> Tactics-9</p>""",
    "markdown": """## Quarry Brute

        | ST | DX | IQ | HT | HP | Will | Per | FP |
        |---|---|---|---|---|---|---|---|
        | 25 | 12 | 8 | 13 | 30 | 11 | 10 | 14 |

        | **Speed** | 6.25 | **Move** | 7 | **SM** | +1 |
        | **Dodge** | 10 | **Parry** | 12 | **DR** | 5 |

        | Weapon | Skill | Damage | Reach |
        |---|---|---|---|
        | Punch | 16 | 2d+3 cr | C,1 |
        | Bite | 14 | 2d+1 cut | C |

        ### Traits
        - Combat Reflexes
        - High Pain Threshold
        - Injury Tolerance: Homogenous

        ### Skills
        - *Tactics*-9""",
    "write-up with points": """Quarry Brute
        90 points

        ST 25 [150]; DX 12 [40]; IQ 8 [-40]; HT 13 [30].
        Damage 2d+2/5d-1; BL 125 lbs.; HP 30 [10]; Will 11 [15]; Per 10 [10]; FP 14 [3].
        Basic Speed 6.25 [0]; Basic Move 7 [5]; Dodge 10; Parry 12 (Brawling).
        SM +1; 900 lbs.

        Advantages
        Combat Reflexes [15]; DR 5 [25]; High Pain Threshold [10]; Injury Tolerance (Homogenous) [40].

        Skills
        Brawling (E) DX+4 [12]-16; Tactics (H) IQ+1 [8]-9.

        Weapons
        Punch: thr+1 cr, Reach C.
        Bite: skill 14, thr-1 cut.""",
    "a form": f"""Name: Quarry Brute
        Strength = 25\nDexterity = 12\nIntelligence = 8\nHealth = 13\nHit Points = 30\nWill = 11\nPerception = 10
        Fatigue Points = 14\nBasic Speed = 6 1/4\nMove = 7\nSize Modifier = +1\nDodge = 10\nParry = 12\nDR = 5
        Attacks:
          * Punch — 16 — 2d + 3 crushing
          * Bite (Brawling-14): 2d+1 cutting damage
        Advantages/Disadvantages: {TRAITS}
        Combat Skills: Tactics (9)""",
}


def read_all(text):
    return [(one.fighter(Fighter), "\n".join(one.warnings)) for one in read_sheets(text.encode(), "foes.txt")]


def read(text):
    (found,) = read_all(text)
    return found


def attacks(fighter):
    return [(one.name, one.skill, one.damage and str(one.damage)) for one in fighter.weapons]


def with_attack(words):
    return read(f"Imp\n{SCORES}\n{words}\nTraits: Fit.")


@pytest.mark.parametrize("style", STYLES)
def test_one_creature_reads_the_same_in_every_style(style):
    fighter, _ = read(STYLES[style])
    keys = ("st", "dx", "iq", "ht", "hp", "max_hp", "will", "per", "max_fp", "speed", "move", "sm", "dodge", "tactics")
    assert [getattr(fighter, key) for key in keys] == [25, 12, 8, 13, 30, 30, 11, 10, 14, 6.25, 7, 1, 10, 9]
    assert (fighter.name.title(), fighter.armour.dr, fighter.tolerance) == ("Quarry Brute", 5, "homogenous")
    assert fighter.combat_reflexes and fighter.high_pain_threshold
    assert [(one.name.title(), one.skill, str(one.damage), one.parry) for one in fighter.weapons] == [
        ("Punch", 16, "2d+3 cr", 12),
        ("Bite", 14, "2d+1 cut", None),
    ]


@pytest.mark.parametrize("between", ["\n", "\n\n\n", " ", "\n-----\n"])
def test_several_blocks_in_one_text(between):
    second = "Ditch Goblin\nST: 9 HP: 8 DX: 11 IQ: 9 HT: 10\nKnife (12): 1d-2 imp.\nNotes: A chief has ST 12, HP 14."
    (brute, _), (goblin, warnings) = read_all(BRUTE.strip() + between + second)
    assert (brute.name, len(brute.weapons), goblin.name, goblin.st) == ("Quarry Brute", 2, "Ditch Goblin", 9)
    assert attacks(goblin) == [("Knife", 12, "1d-2 imp")] and "Not read: 'Notes: A chief" in warnings


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Mr. Grim, the Butcher\n", "Mr. Grim, the Butcher"),
        ("# Foes of the Deep\n\n## Goblin Boss\n*Small Humanoid*\n\n", "Goblin Boss"),
        ("Ogre\n\nBig and hungry\n\n", "Ogre"),
        ("--- Cultist ---\n", "Cultist"),
        ("Iron Bull\nAttributes: ", "Iron Bull"),
        ("Bone Guard - ", "Bone Guard"),
        ("Огр [75 points]\n", "Огр"),
    ],
)
def test_the_name(heading, name):
    assert read(heading + SCORES)[0].name == name
    assert read_all(f"{BRUTE}\n{heading}{SCORES}")[1][0].name == name


def test_a_table_with_a_row_for_each_creature():
    found = read_all("Name\tST\tDX\tIQ\tHT\tDR\nRat\t3\t12\t3\t11\t0\nDire Rat\t9\t13\t3\t12\t1")
    assert [(one.name, one.st, one.armour.dr) for one, _ in found] == [("Rat", 3, 0), ("Dire Rat", 9, 1)]


def test_what_is_missing_is_derived_and_marked():
    fighter, warnings = read("ST 13, DX 12, HT 12, FP N/A\nTraits: Combat Reflexes; Enhanced Dodge 1")
    assert (fighter.name, fighter.max_hp, fighter.max_fp, fighter.speed, fighter.dodge) == ("foes", 13, 0, 6, 11)
    assert attacks(fighter) == [("Punch", 12, "1d-1 cr")]
    assert all(words in warnings for words in ("no name", "iq 10", "dodge 11", "never tires", "a punch"))


def test_scores_under_labels_of_their_own():
    fighter, _ = read(
        "Bull\nAttributes: ST 30; DX 10; HT 12\nThe rest: HP 35; Will 9; Move 8\nActive Defenses: Dodge 7\nArmor: DR 9"
    )
    assert (fighter.hp, fighter.will, fighter.move, fighter.dodge, fighter.armour.dr) == (35, 9, 8, 7, 9)


def test_teeth_and_claws_among_the_traits_are_attacks_if_there_are_no_others():
    fighter, warnings = read("Cat\nST 14; DX 13; IQ 4; HT 11.\nTraits: Sharp Claws; Fangs.\nSkills: Brawling-14.")
    assert attacks(fighter) == [("Claw", 14, "1d-1 cut"), ("Bite", 14, "1d-1 imp")] and "guessed" in warnings


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Sword (14): 2d cutting or 1d+1 impaling.", [("Sword", 14, "2d cut"), ("Sword imp", 14, "1d+1 imp")]),
        ("Maul (13): swing 3d+6 cr, thrust 2d cr.", [("Maul", 13, "3d+6 cr"), ("Maul thrust", 13, "2d cr")]),
        ("Talons (14): 2d cut/imp", [("Talons", 14, "2d cut"), ("Talons imp", 14, "2d imp")]),
        ("Bite or Claw (15): 1d large piercing.", [("Bite or Claw", 15, "1d pi+")]),
        ("Rend (12): 6d×3(5) crushing explosion", [("Rend", 12, "6dx3(5) cr ex")]),
        ("Grenade (12): 4d [2d] cr ex", [("Grenade", 12, "4d cr ex [2d]")]),
        ("Gust (12): 3d crushing with double knockback, no wounding.", [("Gust", 12, "3d cr dkb nw")]),
        ("Spit (12): Costs 2 FP. Ranged attack (Acc 2) delivers 1d+3 cor.", [("Spit", 12, "1d+3 cor")]),
        ("Axe (12): sw+2 cut", [("Axe", 12, "5d+1 cut")]),
        ("Shock (12): HT-3(0.5) aff", [("Shock", 12, "HT-3(0.5) aff")]),
        ("Gaze (14): Roll Will-2 or be paralyzed.", [("Gaze", 14, "Will-2 aff")]),
        ("Web (13): Binding ST 15.", [("Web", 13, "ST 15 bind")]),
        ("Horn (12): 1d imp Tail Whip (11): 1d cr", [("Horn", 12, "1d imp"), ("Tail Whip", 11, "1d cr")]),
        ("Long Tail\n(15): 2d cr.\nKick (12)\n1d cr", [("Long Tail", 15, "2d cr"), ("Kick", 12, "1d cr")]),
        ("Horn (12): 1d imp.\nRoll Over (10): 3d cr.", [("Horn", 12, "1d imp"), ("Roll Over", 10, "3d cr")]),
        (
            "Weapon (14): Axe (2d cutting), or spear (1d impaling).",
            [("Axe", 14, "2d cut"), ("spear", 14, "1d imp")],
        ),
        ("Axe (12): 1d imp or 2d cut + follow-up 1d tox.", [("Axe", 12, "1d imp"), ("Axe cut", 12, "2d cut")]),
        ("Touch (12): 1d toxic, ignores DR.", [("Touch", 12, "1d(∞) tox")]),
        ("Touch (12): 1d toxic. Ignores DR from metal.", [("Touch", 12, "1d tox")]),
        ("Skills: Guns (Revolver)-11.\nEquipment: Robes, Revolver (2d-1 pi, Acc 2).", [("Revolver", 11, "2d-1 pi")]),
        ("Weapon: Club\nSkill: 12\nDamage: 1d+1 cr", [("Club", 12, "1d+1 cr")]),
        ("Attack: skill 13, damage 1d+1 cr", [("Attack", 13, "1d+1 cr")]),
        ("Claw (12): 1d cut.\nGrapple (14): Squeezes.", [("Claw", 12, "1d cut"), ("Grapple", 14, None)]),
        ("Claw (12): 1d cut.\nSting (14): 2d + follow-up 1d tox.", [("Claw", 12, "1d cut"), ("Sting", 14, None)]),
    ],
)
def test_attacks(words, expected):
    assert attacks(with_attack(words)[0])[: len(expected)] == expected


def test_an_attacks_clauses():
    gun = "Auto Pistol, .45 (13): 2d pi+, Acc 2, Range 175/1,700, RoF 3, Shots 7+1(3), ST 10, Bulk -2, Rcl 3."
    sting = "Sting (14): 1d imp + follow-up 2d toxic. Reach C, 1. Once a day.\nRapier (16): 1d imp. Parry: 13F"
    fighter, warnings = with_attack(f"{gun}\n{sting}")
    pistol, stinger, rapier = fighter.weapons
    cells = (
        pistol.name,
        pistol.ranged,
        pistol.acc,
        pistol.half_range,
        pistol.max_range,
        pistol.rof,
        pistol.bulk,
        pistol.rcl,
    )
    assert cells == ("Auto Pistol .45", True, 2, 175, 1700, 3, -2, 3) and fighter.st == 25
    assert (str(stinger.follow_up), stinger.reach, stinger.ranged, stinger.unarmed) == ("2d tox", "C, 1", False, True)
    assert (rapier.parry, rapier.fencing) == (13, True)
    assert stinger.uses == 1 and not warnings


def test_parry_goes_to_the_weapon_named_and_block_to_a_shield():
    text = "Guard\nST 11 DX 12 IQ 10 HT 11 Dodge 8 Parry 11U (Axe) Block 10\nKnife (12): 1d imp.\nAxe (16): 2d cut."
    knife, axe, shield = read(text)[0].weapons
    assert (knife.parry, axe.parry, axe.unbalanced, shield.block) == (9, 11, True, 10)
    assert read(BRUTE.replace("Parry: 12", "Parry: N/A"))[0].weapons[0].parry is None


@pytest.mark.parametrize(
    ("written", "location", "type", "expected"),
    [
        ("5", "skull", "cr", (7, 7)),
        ("2 (Tough Skin)", "torso", "cr", (2, 0)),
        ("4/2*", "torso", "cr", (2, 0)),
        ("4/2*", "torso", "cut", (4, 0)),
        ("12/5*", "torso", "imp", (5, 0)),
        ("6+2*", "torso", "cr", (8, 6)),
        ("6 (torso only)", "left arm", "cr", (0, 0)),
        ("6 (torso), 2 (limbs)", "left arm", "cr", (2, 2)),
        ("6 (torso), 2 (limbs)", "vitals", "imp", (6, 6)),
        ("6 on the torso, 1 elsewhere", "face", "cr", (1, 1)),
        ("3 (skull 5, eyes 0)", "eye", "imp", (0, 0)),
        ("3 (skull 5, eyes 0)", "skull", "imp", (5, 5)),
        ("1 (4 on the head)", "skull", "imp", (6, 6)),
        ("3 (except eyes)", "torso", "imp", (3, 3)),
        ("3 (10 vs. burning)", "torso", "burn", (10, 3)),
        ("3\nTraits: DR 10 (against fire).", "torso", "burn", (13, 13)),
        ("3\nTraits: DR 3 (Flexible).", "torso", "cr", (3, 0)),
        ("3 (torso)\nTraits: DR 10 (against fire).", "torso", "burn", (13, 13)),
        ("3\nTraits: DR 10 (Fire only).", "torso", "burn", (13, 13)),
        ("-", "torso", "cr", (0, 0)),
    ],
)
def test_dr(written, location, type, expected):
    fighter, _ = read(f"Knight\nST 12 DX 12 IQ 10 HT 12 DR: {written}\nSword (14): 2d cut.")
    found = protection(fighter, location_named(fighter, location), type)
    assert (found.dr, found.rigid) == expected


def test_nothing_with_a_number_is_dropped_in_silence():
    text = "Bat\nST 4 DX 12 IQ 3 HT 10 Move 1 (Air Move 12) DR 1 (only while asleep)\nFright Check: -2\nTraits: Sonar."
    _, warnings = read(text)
    assert all(words in warnings for words in ("Air Move 12", "only while asleep", "Fright Check: -2", "Sonar"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ogre\nST 99999999999 DX 10 HT 10", "Ogre: ST: .* is not between"),
        ("Ogre\nST: -5 DX: 10 HT: 10", "Ogre: ST: -5 is not between"),
        ("Rat\nST 3 DX 12 HT 10\n" * 201, "limit of 200 stat blocks"),
        ("Rat\nST 3 DX 12 HT 10\n" + "squeak " * 5000, "limit of 30,000 characters"),
    ],
    ids=["huge", "negative", "many", "long"],
)
def test_refusals(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Traits: Vulnerability (Silver x3, Fire x2).", {"vulnerable": [Rated("silver", 3), Rated("fire", 2)]}),
        ("Traits: Resistant to Poison (+8; immune to own venom).", {"resistant": [Rated("poison", 8)], "immune": []}),
        ("Traits: Resistant to Poison (Immunity).", {"resistant": [], "immune": ["poison"]}),
        ("Traits: Resistant to Disease (+3) and Acid (+8).", {"resistant": [Rated("disease", 3), Rated("acid", 8)]}),
        ("DR: 6 (Ablative, Hardened 2)", {"ablative": True, "semi_ablative": False, "hardened": 2}),
        ("DR: 6 (Semi-Ablative)", {"ablative": False, "semi_ablative": True}),
    ],
)
def test_each_part_of_a_trait_keeps_its_own_number(written, expected):
    fighter, _ = read(f"Troll\nST 20 DX 12 IQ 8 HT 12\n{written}")
    assert {key: getattr(fighter, key) for key in expected} == expected


def test_an_upkeep_may_follow_the_cost():
    fighter, _ = read("Witch\nST 9 DX 10 IQ 14 HT 10\nSpells: Ward-14 (cost 4/2, lasts 1 min).")
    (ward,) = fighter.spells
    assert (ward.energy.least, ward.energy.most, ward.maintain.least) == (4, None, 2)


def test_a_magical_reserve_pays_for_a_magical_power(tmp_path):
    (block := tmp_path / "witch.txt").write_text("Witch\nST 9 DX 10 IQ 14 HT 10\nTraits: Energy Reserve 5 (Magical).")
    zap = 'weapon Witch zap skill=12 damage="1d burn" ranged source=magical fp=2'
    witch = state_of(played(f'system gurps\nload "{block}"\nadd Bo\n{zap}\nattack Witch vs Bo with=zap'), "Witch")
    assert (witch["fp"], witch["pools"]) == (10, {"energy reserve": 3})
