"""Saves, powers, spells, payloads and machines, in the ways that blocks spell them."""

import re

import pytest

from onmark.palladium.model.fighter import Fighter
from onmark.palladium.rules.magic import energy
from onmark.sheets.palladium import read_blocks

BLOCK = "Marl\nLevel: 3. Hit Points: 20. S.D.C.: 9. P.E. 12. Attacks per Melee: 4.\nWeapons: club (1D6).\n"


def read(words, block=BLOCK):
    (sheet,) = read_blocks(block + words, "")
    return sheet.fighter(Fighter), [one for one in sheet.warnings if "not read" in one]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("Horror Factor: 12", {"horror": 12}),
        ("Psionics: Calm (4). I.S.P.: 9. Considered a major psychic.", {"psychic": "lesser"}),
        ("Bio-Regeneration: 2D4 M.D.C. once every other melee round", {"regeneration_every": 2}),
        ("H.F. 12", {"horror": 12}),
        ("Awe Factor: 12", {"horror": 12}),
        ("Horror/Awe Factor: 12.", {"horror": 12}),
        ("Spell Strength: 14", {"spell_strength": 14}),
        ("Bonuses: +2 to spell strength, +1 to strike", {"spell_strength": 14, "strike": 1}),
        ("Bonuses: +3 to save vs magic and poison", {"save_magic": 3, "save_poison": 3}),
        (
            "Bonuses: +1 to parry, +2 to save vs. Horror Factor and +4 vs psionics.",
            {"save_horror": 2, "save_psionics": 4, "horror": 0},
        ),
        ("Bonuses: +2 to strike and save vs pain", {"strike": 2, "save_pain": 2}),
        (
            "Bonuses: +1 on all saving throws, +2 to save vs toxins/drugs",
            {"save_magic": 1, "save_drugs": 3, "save_poison": 3},
        ),
        ("Saves: Magic +2, Psionics +1, HF +5", {"save_magic": 2, "save_psionics": 1, "save_horror": 5, "horror": 0}),
        ("Bonuses: Save vs Magic: +2", {"save_magic": 2}),
        ("Natural Abilities: Impervious to poisons and drugs.", {"impervious": ("poison", "drugs")}),
        ("Psionics: Master psychic.", {"psychic": "full"}),
        ("Spd 22, I.Q. 7", {"spd": 22, "iq": 7}),
        ("Speed: 45 mph (72 km). Flying: 150 mph.", {"spd": 66, "fly": 220}),
        (
            "Skills: Prowl 55%, Lore: Ruins (40%) and Swim (60%).",
            {"skills": {"Prowl": 55, "Lore Ruins": 40, "Swim": 60}},
        ),
    ],
)
def test_a_score_is_read_and_not_warned_of(words, wanted):
    fighter, unread = read(words)
    assert ({key: getattr(fighter, key) for key in wanted}, unread) == (wanted, [])


@pytest.mark.parametrize(
    "words",
    [
        "Bonuses: +2 to save vs magic when in sunlight",
        "Bonuses: +2 to save vs magic illusions",
        "Bonuses: +2 to save vs possession",
        "Natural Abilities: regenerates 2D6 S.D.C. per melee while in water",
        "Natural Abilities: vanishes, which costs 10 P.P.E.",
        "Natural Abilities: impervious to magic fire",
        "I.S.P.: 2D6+M.E.",
    ],
)
def test_what_does_not_always_hold_is_named_and_not_counted(words):
    fighter, unread = read(words)
    assert unread and not (fighter.save_magic or fighter.regeneration or fighter.pools or fighter.impervious)
    assert not fighter.pool_dice


def test_energy():
    fighter, unread = read("P.P.E.: 30/152. 40 I.S.P.")
    assert (energy.left(fighter, "ppe"), energy.most(fighter, "ppe"), energy.most(fighter, "isp")) == (30, 152, 40)
    assert (str(read("PPE 2D6x10")[0].pool_dice["ppe"]), unread) == ("2d6x10", [])


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("Bio-Regeneration: 1D6 M.D.C. per melee", ("1d6", 1, "all")),
        ("Natural Abilities: bio-regenerates 2D6 S.D.C. per minute.", ("2d6", 4, "sdc")),
        ("Regeneration: 3 Hit Points or S.D.C. every two melee rounds", ("3", 2, "all")),
    ],
)
def test_regeneration(words, wanted):
    fighter, unread = read(words)
    assert (str(fighter.regeneration), fighter.regeneration_every, fighter.regenerates) == wanted
    assert (unread, len(fighter.weapons)) == ([], 1)


def test_a_list_of_spells():
    fighter, unread = read(
        "Magic: Level 1: Spark (2), Dim Light (3). Level 6: Long\nstep (15) and Gale (20 P.P.E.).\nP.P.E.: 80"
    )
    wanted = [("Spark", 2, 1), ("Dim Light", 3, 1), ("Long step", 15, 6), ("Gale", 20, 6)]
    assert [(one.name, one.cost, one.level) for one in fighter.spells] == wanted
    assert (energy.most(fighter, "ppe"), unread) == (80, [])


def test_a_list_without_costs_and_one_without_names():
    assert [(one.name, one.cost) for one in read("Psionics: Far ear and still mind.")[0].spells] == [
        ("Far ear", None),
        ("still mind", None),
    ]
    fighter, unread = read("Magic: Knows all spells of levels 1-3.")
    assert not fighter.spells and "levels 1-3" in unread[0]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        (
            "Spells: Spark (7): Range: 90 feet. Damage: 1D6 M.D. per level. Saving Throw: Dodge.",
            {"range": 90, "damage": "3D6 MD", "save": "dodge"},
        ),
        ("Spells: Spark (7; 4D6 M.D.; save: dodge of 18 or higher)", {"damage": "4D6 MD", "strike_total": 18}),
        (
            "Spells:\nSpark\nRange: Touch\nDuration: 1 minute per level\nSaving Throw: Standard\nP.P.E.: Seven",
            {"rounds": 12, "save": "magic"},
        ),
        ("Spells:\nSpark (7)\nDuration: 1 minute (4 melee rounds) per level", {"rounds": 12}),
        ("Spells:\nSpark (7)\nRange: 9 ft\nDamage: 2D4\nSaving Throw: None, but it can be dodged.", {"save": "dodge"}),
        ("Spells: Spark (7): Saving Throw: None except a dodge, which needs an 18 or higher.", {"strike_total": 18}),
        ("Spells: Spark (7): Saving Throw: Standard. Half damage if successful.", {"half": True}),
        ("Spells: Spark (7): 4D6 damage, dodge to avoid", {"save": "dodge"}),
        ("Spells: Spark (7): 4D6 damage, save for half", {"save": "magic", "half": True}),
        ("Psionics:\nSuper: Spark (7)", {"energy": "isp"}),
        ("Spark (7)\nRange: 30 ft\nDuration: 2 melees\nSaving Throw: None", {"range": 30, "rounds": 2, "save": "none"}),
        (
            "Psionics: Spark (7): Saving Throw: Standard. Casting time: 2 actions.",
            {"save": "psionics", "actions": 2, "energy": "isp"},
        ),
    ],
)
def test_a_spells_figures(words, wanted):
    fighter, unread = read(words + "\nBonuses: +1 to parry")
    (spell,) = fighter.spells
    assert {key: str(spell.damage) if key == "damage" else getattr(spell, key) for key in wanted} == wanted
    assert (spell.name, spell.cost, fighter.parry, len(fighter.weapons), fighter.pools, unread) == (
        "Spark",
        7,
        1,
        1,
        [],
        [],
    )


def test_a_creatures_own_damage_is_not_its_last_spells():
    fighter, _ = read("Magic: Spark (7), Gale (9).\nDamage: 2D6 bite", "Marl\nM.D.C.: 20\n")
    assert ([one.damage for one in fighter.spells], fighter.weapons[0].name) == ([None, None], "bite")


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("laser rifle: 3D6 M.D. Payload: 20 shots", {"payload": 20}),
        ("laser rifle (3D6 M.D., 1,200 ft, 12 shots)", {"payload": 12, "range": 1200}),
        ("laser rifle: 3D6 M.D. Payload: Effectively unlimited.", {"payload": 0}),
        ("rail gun: 1D4x10 M.D. per 40 round burst. Payload: 400 round drum.", {"payload": 10}),
        ("pulse rifle: 2D6 M.D., or 6D6 M.D. per 3 shot burst. Payload: 30.", {"payload": 30, "burst_size": 3}),
        (
            "mini-missiles: 1D4x10 M.D. Blast Radius: 20 ft. Payload: Six.",
            {"missile": True, "blast": 20, "range": 0, "payload": 6},
        ),
        (
            "pod: 5D6 M.D.\nRate of Fire: volleys of 2 or 4\nPayload: 4 per arm, 8 total",
            {"volleys": (2, 4), "payload": 8},
        ),
        ("guided missile (2D6x10 M.D. to a 15 foot radius)", {"guidance": "guided", "blast": 15}),
    ],
)
def test_a_payload(words, wanted):
    fighter, unread = read(f"Weapons: {words}", "Marl\nHit Points: 20\n")
    (weapon,) = fighter.weapons
    assert ({key: getattr(weapon, key) for key in wanted}, unread) == (wanted, [])


def test_a_machine_by_itself():
    words = "Crew: One.\nM.D.C. by Location:\n* Head - 90\nLegs (2) - 70 each\nWheels (4) - 9\nMain Body - 300\n"
    fighter, _ = read(words + "* Destroying the head has no effect.", "Walker\n")
    assert (fighter.robot, fighter.mdc, fighter.parts[0].loss) == (True, 300, "nothing")
    assert [part.name for part in fighter.parts[1:5]] == ["right leg", "left leg", "Wheel 1", "Wheel 2"]


AT_LENGTH = """Weapon Systems:
1. Spike Gun: A heavy gun on the
left arm.
Primary Purpose: Assault
Mega-Damage: A burst is 20 rounds and does 5D6 M.D.; a single round does 1D4 M.D.
Maximum Effective Range: 3,000 feet (914 m)
Payload: 400 round drum.
2. Rocket Pods (2): On the hips.
Missile Type: Any.
Mega-Damage: Shaped charge (1D4x10 M.D.) or fire (6D6 M.D.).
Rate of Fire: One at a time or in volleys of two or four.
Range: About one mile (1.6 km).
Payload: 8 total; four in each.
"""


def test_weapons_that_are_set_out_at_length():
    fighter, unread = read(AT_LENGTH)
    _, gun, pods = fighter.weapons
    assert (gun.name, str(gun.damage), str(gun.burst)) == ("Spike Gun", "1D4 MD", "5D6 MD")
    assert (gun.burst_size, gun.range, gun.payload) == (20, 3000, 400)
    assert (pods.name, pods.volleys, pods.range, pods.payload) == ("Rocket Pods", (2, 4), 5280, 8)
    assert "fire (6D6 MD)" in unread[0]


def test_a_triple_pulse_is_a_burst():
    rifle = read("Pulse rifle, 2D6 M.D. single shot or 6D6 M.D. triple pulse, 30 shots per E-Clip.")[0].weapons[1]
    assert (str(rifle.burst), rifle.burst_size, rifle.payload) == ("6D6 MD", 3, 30)


def test_the_end_of_one_spells_line_is_no_part_of_the_next_name():
    fighter, _ = read(
        "Spells:\n- Haze (6): lasts 2 melees; -2 to strike, parry and dodge\n- Spark (7), Cloud of\nAsh (3)"
    )
    assert [spell.name for spell in fighter.spells] == ["Haze", "Spark", "Cloud of Ash"]


def test_a_saving_throw_after_the_damage_does_not_end_the_list():
    entry = "{}\nRange: 60 feet\nI.S.P.: 7\nDamage: 2D4\nSaving Throw: Dodge of 16 or higher.\n"
    fighter, _ = read("Psionics:\n" + entry.format("Spark") + "\n" + entry.format("Dart"))
    assert ([spell.strike_total for spell in fighter.spells], fighter.dodge, len(fighter.weapons)) == ([16, 16], 0, 1)


def test_a_radius_is_no_range():
    fighter, unread = read("Spells: Spark (7): Range: 10 foot radius, up to 60 feet away.")
    assert fighter.spells[0].range == 0 and "10 foot radius" in unread[0]


def test_a_launcher_whose_damage_varies_gets_its_first_kind_of_missile():
    kinds = "Type: Any, often shaped (1D4x10 M.D.) or fire (6D6).\nMega-Damage: Varies with the type."
    pods = read(re.sub(r"Type: Any.\n.*", kinds, AT_LENGTH))[0].weapons[2]
    assert (pods.name, str(pods.damage), pods.payload) == ("Rocket Pods", "1D4x10 MD", 8)


def test_missiles_and_grenades_on_a_line_each():
    lines = [
        "Laser: 2D6 M.D., payload unlimited",
        "Mini-missiles (12): 1D4x10 M.D.",
        "Smart missiles (9): 6D6 M.D., +5 to strike, payload 2",
        "Grenades: 2D6 M.D. to a 20 foot area",
    ]
    *_, small, smart, grenades = read("\n".join(lines))[0].weapons
    assert (small.name, small.payload, grenades.blast, grenades.range) == ("Mini-missiles", 12, 20, 0)
    assert (smart.guidance, smart.strike, smart.payload) == ("self_steering", 0, 2)
