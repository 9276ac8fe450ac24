"""Stat blocks in many styles. The characters are invented, and the expected values are model-labelled."""

# ruff: noqa: E501 - a pasted line is as long as it is

import pytest

from onmark.game.cards import sheet_card
from onmark.palladium.game import GAME
from onmark.sheets.read import read_sheets

NOTHING = dict.fromkeys(("hp", "sdc", "mdc", "armor", "ar", "natural_ar", "auto_dodge"))
NOTHING |= dict.fromkeys(("initiative", "strike", "parry", "dodge", "roll", "damage"), 0)
NOTHING |= {"attacks": 4, "paired": False, "mega_armor": False}


def read(text):
    return [sheet_card(GAME, sheet).result() for sheet in read_sheets(text.encode(), "pasted.txt")]


def summary(card):
    """The name, the stats that are not blank, and the weapons."""
    stats = {key: card["stats"][key] for key, blank in NOTHING.items() if card["stats"][key] != blank}
    return card["name"], stats, [f"{one['name'].lower()}: {one['damage']}" for one in card["weapons"]]


VESNA = (
    {"hp": 31, "sdc": 44, "armor": 55, "attacks": 5, "mega_armor": True}
    | {"initiative": 1, "strike": 3, "parry": 4, "dodge": 4, "roll": 2, "damage": 6},
    ["arc blade: 2D4 MD", "ion pistol: 1D4x10 MD", "boot knife: 1D6+1"],
)
VESNA_STYLES = {
    "one paragraph": """Vesna Karr. Alignment: Anarchist. Attributes: I.Q. 11, M.E. 12, M.A. 9, P.S. 21, P.P. 14, P.E. 13, \
P.B. 10, Spd 15. Hit Points: 31. S.D.C.: 44. P.P.E.: 2D6. Attacks per Melee: Five. Bonuses: +1 on initiative, +3 to strike, \
+4 to parry and dodge, +2 to roll with punch, fall or impact, +6 to damage. Weapons: An arc blade (2D4 M.D.), an ion pistol \
(1D4x10 M.D.) and a boot knife (1D6+1). Armor: Patched plate (55 M.D.C.). Money: 2D6x100 credits.""",
    "bbcode": """[quote="oldtimer"][size=150][b][u]Vesna Karr[/u][/b][/size]
[b]Hit Points:[/b] 31 [b]S.D.C.:[/b] 44
[b]Attacks per Melee[/b]: [color=#FF0000]5[/color]
[b]Combat Bonuses:[/b]
[list][*]+1 initiative
[*]+3 strike
[*]+4 parry/dodge
[*]+2 roll with punch/fall
[*]+6 S.D.C. damage[/list]
[b]Weapons:[/b][list=1][*][i]Arc blade[/i] - 2d4 MD[*]Ion pistol - 1d4*10 MD[*]Boot knife - 1d6+1 SDC[/list]
[b]Body Armor:[/b] patched plate, 55 MDC[/quote]""",
    "markdown": """## Vesna Karr
*Salvager, level 4*

**H.P.** 31 | **S.D.C.** 44 | **# of Attacks** 5

### Bonuses
- **Initiative:** +1
- **Strike:** +3
- **Parry:** +4
- **Dodge:** +4
- **Roll:** +2
- **Damage:** +6

### Weapons
- Arc blade: `2D4 M.D.`
- Ion pistol: `1D4×10 M.D.`
- Boot knife: `1D6+1`

### Armor
- Patched plate — 55 M.D.C.""",
    "markdown tables": """# Vesna Karr

| HP | SDC | APM | Init | Strike | Parry | Dodge | Roll | Dmg |
|----|-----|-----|------|--------|-------|-------|------|-----|
| 31 | 44 | 5 | +1 | +3 | +4 | +4 | +2 | +6 |

| Weapon | Damage | Range |
|:--|:--|:--|
| Arc blade | 2d4 MD | - |
| Ion pistol | 1d4x10 MD | 400 ft |
| Boot knife | 1d6+1 | - |

Armor: patched plate (M.D.C. 55)""",
    "html": """<h2>Vesna Karr</h2><p><strong>Hit Points:</strong>&nbsp;31<br><strong>S.D.C.:</strong> 44<br/>
<b>Number of Attacks:</b> 5 (2 initial + 3 from training)</p>
<table><tr><td>Initiative</td><td>+1</td></tr><tr><td>Strike</td><td>+3</td></tr>
<tr>
  <th>Parry &amp; Dodge</th>
  <td>+4</td>
</tr><tr><td>Roll</td><td>+2</td></tr><tr><td>Damage</td><td>+6</td></tr></table>
<p>Weapons:</p><ul><li>Arc blade (2D4 M.D.)</li><li>Ion pistol (1D4&times;10 M.D.)</li><li>Boot knife (1D6+1)</li></ul>
<p>Armor: 55 M.D.C.</p>""",
    "capitals": """VESNA KARR
HIT POINTS: 31   S.D.C.: 44
COMBAT: FIVE ATTACKS PER MELEE.
BONUSES: +1 ON INITIATIVE, +3 TO STRIKE, +4 TO PARRY AND DODGE, +2 TO ROLL WITH
IMPACT, +6 TO DAMAGE.
WEAPONS: ARC BLADE DOES 2D4 M.D., ION
PISTOL DOES 1D4X10 M.D. AND A BOOT KNIFE DOES 1D6+1 S.D.C.
BODY ARMOR: 55 M.D.C.""",
    "scanned": """Vesna Karr
Hit Points: 3l. S. D. C.: 44
Attacks Per Me-
lee: Five
Bonuses: + l on ini-
tiative, + 3 to strike, + 4 to parry
and dodge, +2 to roll with punch, fall or
impact, and + 6 to dam-
age.
Weapons: Arc blade (2 D4 M.D.), ion pistol (!D4 x l O
M.D.), and a boot
knife (lD6 + 1).
Body Armor: 55 M.D.C.""",
    "shorthand": """Vesna Karr: 31hp 44sdc 5apm, init+1 strike+3 parry+4 dodge+4 roll+2 dmg+6
arc blade 2d4md, ion pistol 1d4x10md, boot knife 1d6+1
armor 55mdc""",
    "numbers first": """Vesna Karr (31 HP, 44 SDC)
5 attacks, +1 init +3 strike +4 parry +4 dodge +2 roll +6 dmg
Wears a 55 MDC plate. Carries an arc blade (2d4 MD), an ion pistol (1d4x10 MD) and a boot knife (1d6+1).""",
    "prose": """Vesna Karr is a salvager with 31 hit points and 44 S.D.C. She has five attacks per melee round and is +1 on
initiative, +3 to strike, +4 to parry and dodge, +2 to roll with impact and +6 to damage. She is armed with an arc blade
that does 2D4 M.D., an ion pistol that does 1D4x10 M.D. and a boot knife that does 1D6+1. She wears patched plate with
55 M.D.C.""",
    "spreadsheet": """Name\tVesna Karr
Hit Points\t31\tS.D.C.\t44
Attacks\t5
Initiative\t1\tStrike\t3
Parry\t4\tDodge\t4
Roll\t2\tDamage Bonus\t6
Weapon\tDamage\tType
Arc blade\t2d4\tMD
Ion pistol\t1d4x10\tMD
Boot knife\t1d6+1\tSDC
Armor\tPatched plate\t55 MDC""",
    "dotted form": """CHARACTER SHEET
Player Name: Jo          Character Name: Vesna Karr
IQ  ME  MA  PS  PP  PE  PB  Spd
11  12  9   21  14  13  10  15
Hit Points ........ 31
S.D.C. ............ 44
M.D.C. ............ ____
Actions/Melee ..... 5
Initiative ........ +1
Strike/Parry/Dodge  +3/+4/+4
Automatic Dodge ... No
Roll with Punch ... +2
Damage Bonus ...... +6
Paired Weapons: No

--- WEAPONS ---
1. Arc blade ...... 2D4 MD
2. Ion pistol ..... 1D4x10 MD
3. Boot knife ..... 1D6+1

--- ARMOR ---
Type: Patched plate
M.D.C.: 55""",
    "weapons in full": """Name: Vesna Karr
Hit Points: 31
Physical S.D.C.: 44
Body Armor: Patched plate
M.D.C. by Location: Helmet 30, Arms 15 each, Main Body 55
Attacks per Melee: 5 / 6 in a powered suit
Weapons:
Arc Blade
Mega-Damage: 2D4
Ion Pistol
Range: 1,200 feet (366 m)
Damage: 1D4x10 M.D.
Payload: 12 shots
Boot Knife. Damage: 1D6+1 S.D.C. Weight: 1 lb.
Combat Bonuses: Initiative +1; Strike +3; Parry +4; Dodge +4; Roll w/ Impact +2; Damage +6; Perception +2""",
    "with traps": """Here's the villain I used last week, what do you think?

Vesna Karr - salvager
Level 4 HP 31 SDC 44 HF 9
P.S. 21 (+6 damage), P.P. 16 (+1 to strike, parry and dodge)
Natural Abilities: heals 2D6 S.D.C. an hour, +5 to dodge in the dark.
Magic: Ward (40 M.D.C., A.R. 18), bolt (4D6 M.D.).
Combat: Hand to Hand: Expert. A leap counts as two attacks. 5 attacks per melee.
Bonuses: +5 to strike with a rifle, +7 to dodge when flying, +2 to save vs poison and disease, critical strike on 19-20,
+3 to pull punch, +1 attack per melee when enraged, +1 initiative, +3 to strike, +4 to parry/dodge, +2 to roll, +6 damage.
Equipment: rope (50 ft), arc blade (2D4 M.D., +1 to parry), ion pistol (1D4x10 M.D.), boot knife (1D6+1), plate armor (55 M.D.C.)""",
    "dice first": """Vesna Karr
HP/SDC: 31/44
Armor MDC: 55
APM = 5
+1 init, +3 to hit, +4 P/D, +2 roll, +6 dmg
Damage: 2D4 M.D. with arc blade, 1D4x10 M.D. with ion pistol, or 1D6+1 with a boot knife.""",
    "wiki": """== Vesna Karr ==
* '''Hit Points''' - 31
* '''S.D.C.''' - 44
* '''Attacks''' - 5
* '''Bonuses''' - Init: +1, Strike: +3, Parry: +4, Dodge: +4, Roll: +2, Dmg: +6
* '''Armor''' - Patched plate [55 MDC]
* '''Attacks''' - arc blade [2d4 MD]; ion pistol [1d4x10 MD]; boot knife [1d6+1]""",
}


@pytest.mark.parametrize("text", VESNA_STYLES.values(), ids=VESNA_STYLES)
def test_one_character_reads_alike_in_every_style(text):
    (card,) = read(text)
    name, stats, weapons = summary(card)
    assert (name.title(), stats, weapons) == ("Vesna Karr", *VESNA), card["warnings"]


OTHERS = {
    "pool from P.E.": (
        """Marsh Lurker
Attributes: I.Q. 1D6, P.S. 3D6+6, P.P. 3D6, P.E. 2D6+4, Spd 3D6 running, 5D6 swimming.
Hit Points: P.E. + 10 Natural S.D.C. Armor Rating: 6, S.D.C.: 1D4x10
Horror Factor: 11, P.P.E.: 4D6
Size: 1D4+5 feet long. Weight: 2D6x10 lbs.
Combat: Three attacks per melee.
Bonuses: +2 on initiative, -1 to strike, +3 to dodge, in addition to attribute bonuses.
Damage: Bite and claws both inflict 1D4 S.D.C. damage, or psionic attacks. A tail slap stuns for 1D4 rounds.""",
        "Marsh Lurker",
        {"hp": "2D6+14", "sdc": "1D4x10", "natural_ar": 6, "attacks": 3, "initiative": 2, "strike": -1, "dodge": 3},
        ["bite and claws: 1D4"],
    ),
    "another world's pools": (
        """Cinder Ox
M.D.C.: 1,200 (on S.D.C. worlds it has 140 Hit Points, 300 S.D.C. and an A.R. of 12).
Attacks per Melee: Six physical or two by magic.
Bonuses: +4 S/P/D, automatic dodge +2, +3 to roll with punch/fall/impact.
Mega-Damage: Horns 4D6, stomp 2D6+4 plus P.S. damage bonus, and a power charge does 1D6x10 (counts as two attacks).""",
        "Cinder Ox",
        {"mdc": 1200, "attacks": 6, "strike": 4, "parry": 4, "dodge": 4, "auto_dodge": 2, "roll": 3},
        ["horns: 4D6 MD", "stomp: 2D6+4 MD", "power charge: 1D6x10 MD"],
    ),
    "armour before the body": (
        """Sgt. Ilse Brandt, gate watch
Armor: Studded leather, A.R.: 13, S.D.C.: 38
S.D.C.: 20
Hit Points: 24
# of Attacks: 4
Skills of Note: W.P. Sword (+2 to strike), W.P. Paired Weapons, climbing 55%.
Bonuses: +2 strike, parry, and dodge; +2 to auto-dodge
Weapons: Long sword 2D6 +1 to strike; 2 daggers 1D6 each; light crossbow 1D6+2 (range 340 ft)""",
        "Sgt. Ilse Brandt",
        {
            "hp": 24,
            "sdc": 20,
            "armor": 38,
            "ar": 13,
            "strike": 2,
            "parry": 2,
            "dodge": 2,
            "auto_dodge": 2,
            "paired": True,
        },
        ["long sword: 2D6", "2 daggers: 1D6", "light crossbow: 1D6+2"],
    ),
    "no armour": (
        """Dock Rat
Armor: None
S.D.C.: 12
H.P.: 9
Attacks: 3
Strike: -1  Parry: 0  Dodge: +2
Shiv: 1d4
Pipe wrench: d8""",
        "Dock Rat",
        {"hp": 9, "sdc": 12, "attacks": 3, "strike": -1, "dodge": 2},
        ["shiv: 1D4", "pipe wrench: 1D8"],
    ),
    "locations in a paragraph": (
        """Sentry Walker. M.D.C. by Location: *Sensor Head - 40, Arms (2) - 60 each, **Main Body - 180. Attacks per Melee: \
Five. Bonuses: +2 to strike and parry. Weapon Systems: Rail gun: 1D4 M.D. per single shot, 1D4x10 M.D. per burst. Punch: 2D4 M.D.""",
        "Sentry Walker",
        {"mdc": 180, "attacks": 5, "strike": 2, "parry": 2},
        ["rail gun: 1D4 MD", "punch: 2D4 MD"],
    ),
    "hit points by level": (
        """Ash Wight (3rd level)
P.E.: 14
Hit Points: P.E. attribute number plus 1D6 per level of experience. S.D.C.: 2D6+20
Natural Armor: A.R. 10
Attacks/Actions per Melee Round: Two
Natural Weapons: talons (2D4), chill touch (3D6 direct to Hit Points)""",
        "Ash Wight",
        {"hp": "3D6+14", "sdc": "2D6+20", "natural_ar": 10, "attacks": 2},
        ["talons: 2D4", "chill touch: 3D6"],
    ),
    "no name": (
        "HP 12, SDC 8, 4 attacks per melee, +1 to strike, club 2D4, leather jacket (AR 8, SDC 15)",
        "pasted",
        {"hp": 12, "sdc": 8, "strike": 1, "armor": 15, "ar": 8},
        ["club: 2D4"],
    ),
    "bonuses after the weapons": (
        """Old Tam. HP 20, SDC 15. Weapons: staff 2D4, .45 revolver 4D6. Five attacks per melee. +2 to strike, +3 to parry.""",
        "Old Tam",
        {"hp": 20, "sdc": 15, "attacks": 5, "strike": 2, "parry": 3},
        ["staff: 2D4", ".45 revolver: 4D6"],
    ),
    "values below their labels": (
        """Name: Juno "Sparks" Adeyemi-Roux
Hit Points:
22
S.D.C.:
40
Attacks per Melee:
6
Strike:
+2
Dodge:
+5
Weapons
TX-5 pump pistol (4D6 M.D.)
Mk. II stun baton (1D8)""",
        'Juno "Sparks" Adeyemi-Roux',
        {"hp": 22, "sdc": 40, "attacks": 6, "strike": 2, "dodge": 5},
        ["tx-5 pump pistol: 4D6 MD", "mk. ii stun baton: 1D8"],
    ),
    "a knight in full": (
        """Lord Havrel Quist
True Name: Havrel of the Reeds
Race: Human    Alignment: Aberrant
Attributes: I.Q.: 14, M.E.: 15, M.A.: 20, P.S.: 17, P.P.: 19, P.E.: 13, P.B.: 12, Spd.: 14
Hit Points: 52; S.D.C.: 35 (plus 160 from plate armor).
Weight: 180 lbs (81 kg). Height: 6 feet (1.8 m). Age: 41
P.P.E.: 8
Experience Level: 9th level knight
Combat Skills: Hand to Hand: Martial Arts and boxing.
Attacks per Melee: 7 (2 initial + 4 from hand to hand + 1 from boxing)
Bonuses (including attributes): +2 on initiative, +4 to strike, +7 to parry, +7 to dodge, +3 to roll with punch, fall, or impact, +4 S.D.C. damage, body throw/flip (1D6), karate kick does 2D4, critical strike on an unmodified 18, 19 or 20, knockout/stun on 19 or 20, and paired weapons.
Other Combat Info: Jump kick (critical strike), leap attack, +2 to entangle.
Armor: Full plate; A.R. 17, 160 S.D.C., -15% to prowl.
Weapons of Note: A rune sword that inflicts 4D6 damage, a dwarven mace (2D6+2, +1 to strike and parry) and a pair of silver daggers (1D6 each).""",
        "Lord Havrel Quist",
        {
            "hp": 52,
            "sdc": 35,
            "armor": 160,
            "ar": 17,
            "initiative": 2,
            "strike": 4,
            "parry": 7,
            "dodge": 7,
            "roll": 3,
            "damage": 4,
            "attacks": 7,
            "paired": True,
        },
        ["rune sword: 4D6", "dwarven mace: 2D6+2", "pair of silver daggers: 1D6"],
    ),
    "numbered weapons": (
        """Name: Kessa Dunmore     Level: 3
Hit Points: 19 / 23    SDC: 41 / 41    MDC: N/A
Body Armor: Trail suit     MDC: 38 / 50
Attacks Per Melee: 5
Initiative Bonus: +1
Strike Bonus: +2
Parry Bonus: +3
Dodge Bonus: +3
Roll Bonus: +2
Strike with rifle: +4
Automatic Dodge: +3
Damage Bonus: +2
Save vs Magic: +1
Weapon 1: Pulse rifle - 3d6 MD (1d6x10 MD burst), range 2000 ft
Weapon 2: Survival knife - 1d6 SDC
W.P.s: Knife, Energy Rifle, Paired Weapons""",
        "Kessa Dunmore",
        {
            "hp": 23,
            "sdc": 41,
            "armor": 50,
            "auto_dodge": 3,
            "initiative": 1,
            "strike": 2,
            "parry": 3,
            "dodge": 3,
            "roll": 2,
            "damage": 2,
            "attacks": 5,
            "paired": True,
            "mega_armor": True,
        },
        ["pulse rifle: 3D6 MD", "survival knife: 1D6"],
    ),
    "an index card": (
        """RUST HOUND
MDC 85   HF 10
Attacks/Melee 4
Init +2 | Strike +3 | Parry -- | Dodge +5 | Roll +1
Bite ........ 2D4 MD
Claw ........ 1D6 MD
Pounce ...... 1D4 MD + knockdown""",
        "RUST HOUND",
        {"mdc": 85, "initiative": 2, "strike": 3, "dodge": 5, "roll": 1},
        ["bite: 2D4 MD", "claw: 1D6 MD", "pounce: 1D4 MD"],
    ),
    "armour after its rating": (
        """**Grell the Unwashed** (Ogre mercenary, Lvl 5)
> **HP:** 48, **SDC:** 60, **AR:** 14 (chain mail, 44 SDC)
> **Attacks:** 5/melee
> **Bonuses:** +3 strike; +5 parry/dodge; +11 damage; +2 init
> **Weapons:** giant axe (4d6), fists (2d4)""",
        "Grell the Unwashed",
        {
            "hp": 48,
            "sdc": 60,
            "armor": 44,
            "ar": 14,
            "initiative": 2,
            "strike": 3,
            "parry": 5,
            "dodge": 5,
            "damage": 11,
            "attacks": 5,
        },
        ["giant axe: 4D6", "fists: 2D4"],
    ),
    "weapons with details": (
        """Corporal Denny Okafor-Lisle
IQ 10 ME 11 MA 9 PS 15 PP 14 PE 12 PB 10 Spd 18
HP: 22   SDC: 37
Environmental body armor, 80 M.D.C.
Combat: 5 attacks per melee, +1 to strike, +2 to parry, +2 to dodge, +2 to roll w/ punch, +2 to pull punch
Weapons:
 - C-7 laser rifle: 2D6 M.D. or 4D6 M.D. burst, 2,000 ft., +1 to strike on an aimed shot
 - Vibro-knife, 1D6 M.D.
 - Frag grenades (4): 2D6 M.D. to a 20 ft radius
 - Neural mace: 1D8 S.D.C. plus stun""",
        "Corporal Denny Okafor-Lisle",
        {
            "hp": 22,
            "sdc": 37,
            "armor": 80,
            "strike": 1,
            "parry": 2,
            "dodge": 2,
            "roll": 2,
            "attacks": 5,
            "mega_armor": True,
        },
        ["c-7 laser rifle: 2D6 MD", "vibro-knife: 1D6 MD", "frag grenades: 2D6 MD", "neural mace: 1D8"],
    ),
    "dashes for colons": (
        """Name - Miro
Hit Points - 15
SDC - 20
Attacks Per Melee - 4
Strike - +1
Parry - +2
Dodge - 2
Weapon - Short sword, 2d4 damage
Armor - Soft leather, AR 10, 20 SDC""",
        "Miro",
        {"hp": 15, "sdc": 20, "armor": 20, "ar": 10, "strike": 1, "parry": 2, "dodge": 2},
        ["short sword: 2D4"],
    ),
    "no punctuation": (
        """Brother Anselm Hit Points: 30 S.D.C.: 25 Attacks per Melee: 5 Bonuses: +2 to strike +4 to parry +4 to dodge +2 to damage Weapons: Iron staff (2D6) Sling (1D6) Armor: Padded robe (A.R. 8, S.D.C. 15) Notes: Never strikes first.""",
        "Brother Anselm",
        {"hp": 30, "sdc": 25, "armor": 15, "ar": 8, "strike": 2, "parry": 4, "dodge": 4, "damage": 2, "attacks": 5},
        ["iron staff: 2D6", "sling: 1D6"],
    ),
    "comma-separated": (
        "Name,Ketta\nHP,20\nSDC,30\nAttacks,5\nStrike,+2\nParry,+3",
        "Ketta",
        {"hp": 20, "sdc": 30, "strike": 2, "parry": 3, "attacks": 5},
        [],
    ),
    "two forms and two worlds": (
        """Iron Widow
Alignment: Aberrant. M.D.C.: 310 (or 90 Hit Points and 220 S.D.C. on S.D.C. worlds). Horror Factor: 14. Attacks per Melee: 4 / 5 (out of and in power armor). Bonuses: -1 on initiative, +2 to strike, +4 to parry, -2 to dodge, and +3 to roll with impact. These bonuses do not include attribute bonuses. Damage: A bite does 3D6 M.D., a leg stab does 1D6×10 M.D., and a web lash does 2D4 S.D.C.""",
        "Iron Widow",
        {"mdc": 310, "initiative": -1, "strike": 2, "parry": 4, "dodge": -2, "roll": 3},
        ["bite: 3D6 MD", "leg stab: 1D6x10 MD", "web lash: 2D4"],
    ),
    "a half-filled form": (
        """CHARACTER NAME: Dov Ashgrove        O.C.C.: Drifter
HIT POINTS: ___/25     S.D.C.: 18/40    M.D.C.: ____
ARMOR RATING: ____
ATTACKS PER MELEE: 5
INITIATIVE: ____   STRIKE: +2   PARRY: +3   DODGE: +3
ROLL W/ PUNCH: +2   DAMAGE: +0
PAIRED WEAPONS: [ ]
WEAPONS:
Pry bar (2D4)
Hold-out laser (1D6 M.D.)
BODY ARMOR: Duster      A.R.: 12     S.D.C.: 30/35""",
        "Dov Ashgrove",
        {"hp": 25, "sdc": 40, "armor": 35, "ar": 12, "strike": 2, "parry": 3, "dodge": 3, "roll": 2, "attacks": 5},
        ["pry bar: 2D4", "hold-out laser: 1D6 MD"],
    ),
    "a scanned creature": (
        """Bog Tyrant
M.D.C. by Location:
Head — 110
Tentacles (6) — 30 each
** Main Body — 4D6x lO+l00
** Depleting the M.D.C. of the main body kills it.
Attacks per Me-
lee: Seven.
Damage: Tentacle strike does !D6 M.D., crush does 2D4x lO M.D.
per melee, and bite does I D6xlO M.D.
Bonuses: + 3 to strike and par-
ry, +I to dodge, + 2 on initia-
tive.""",
        "Bog Tyrant",
        {"mdc": "4D6x10+100", "initiative": 2, "strike": 3, "parry": 3, "dodge": 1, "attacks": 7},
        ["tentacle strike: 1D6 MD", "crush: 2D4x10 MD", "bite: 1D6x10 MD"],
    ),
    "nested bullets": (
        """**Mother Carrow**

* **Alignment:** Diabolic
* **Hit Points:** P.E. + 10
* **S.D.C.:** 1D6x10+20
* **Natural A.R.:** 13
* **Attributes:** I.Q. 15, M.E. 20, M.A. 4, P.S. 25, P.P. 17, P.E. 22, P.B. 2, Spd 9
* **Attacks Per Melee:** Four physical attacks or two spells per melee round
* **Bonuses:** +2 to strike, +3 to parry, +1 to dodge, +10 to damage, +4 to save vs. magic, +2 to disarm
* **Damage:**
    * Claw does 2D4
    * Bite does 1D6 plus poison (3D6 per round)
    * Staff of knots does 3D6+2""",
        "Mother Carrow",
        {"hp": 32, "sdc": "1D6x10+20", "natural_ar": 13, "strike": 2, "parry": 3, "dodge": 1, "damage": 10},
        ["claw: 2D4", "bite: 1D6", "staff of knots: 3D6+2"],
    ),
    "weapon systems": (
        """Warden Unit 9
Mega-Damage by Location:
Arms (2): 40
Main Body: 1,150
Armor Rating: Not applicable
Number of Attacks: Ten
Combat Bonuses: +2 to strike with ranged weapons, +3 to strike, +3 to parry, +1 to automatic dodge, +2 to dodge, +2 to roll with impact or fall
Weapon Systems:
1. Shoulder Cannon: A heavy particle beam.
Mega-Damage: 1D6x10 M.D. per blast.
Rate of Fire: Equal to hand to hand attacks.
Range: 2000 feet (610 m).
2. Forearm Blades (2): Retractable.
Mega-Damage: 2D6 M.D.""",
        "Warden Unit 9",
        {"mdc": 1150, "auto_dodge": 1, "strike": 3, "parry": 3, "dodge": 2, "roll": 2, "attacks": 10},
        ["shoulder cannon: 1D6x10 MD", "forearm blades: 2D6 MD"],
    ),
    "armour among the pools": (
        """Lt. Mara Voss
HP: 35/35 | SDC: 50/50 | MDC (armor): 85
Attacks/Actions Per Melee: 6
Init: +3 | Strike: +4 | Parry: +6 | Dodge: +6 | Roll w Punch/Impact: +3 | Hand to Hand Damage Bonus: +5
Weapons: Vibro-saber 2D4 M.D.C.; Plasma rifle 6D6 M.D.C.""",
        "Lt. Mara Voss",
        {
            "hp": 35,
            "sdc": 50,
            "armor": 85,
            "mega_armor": True,
            "initiative": 3,
            "strike": 4,
            "parry": 6,
            "dodge": 6,
            "roll": 3,
            "damage": 5,
            "attacks": 6,
        },
        ["vibro-saber: 2D4 MD", "plasma rifle: 6D6 MD"],
    ),
    "dashes between clauses": (
        "Asha Vell - HP 38 - SDC 52 - 6 APM - Strike +5 - W.P. Paired Weapons - Rapier 2D4 - Main gauche - 1D6",
        "Asha Vell",
        {"hp": 38, "sdc": 52, "attacks": 6, "strike": 5, "paired": True},
        ["rapier: 2D4", "main gauche: 1D6"],
    ),
    "mixed directions": (
        """Gutter Saint
Hit Points 33; S.D.C. 61; A.R. 9 (natural)
Attacks per melee 6
Balance +2 Strike +4 Parry +5
Bonuses: +3 to initiative and perception, dodge +6, +2 to pull punch and roll with impact, +1D6 to damage.
Attacks: Claws do 2D6 + 3 damage. Bite does 1D6. Kick inflicts 2D4 points of damage.""",
        "Gutter Saint",
        {
            "hp": 33,
            "sdc": 61,
            "natural_ar": 9,
            "attacks": 6,
            "strike": 4,
            "parry": 5,
            "dodge": 6,
            "initiative": 3,
            "roll": 2,
        },
        ["claws: 2D6+3", "bite: 1D6", "kick: 2D4"],
    ),
}


@pytest.mark.parametrize(("text", "name", "stats", "weapons"), OTHERS.values(), ids=OTHERS)
def test_other_blocks(text, name, stats, weapons):
    (card,) = read(text)
    assert summary(card) == (name, stats, weapons), card["warnings"]


@pytest.mark.parametrize("between", ["\n\n", "\n\n-----\n\n"])
def test_all_of_them_in_one_file_are_told_apart(between):
    named = [block for block in OTHERS.values() if block[1] != "pasted"]
    cards = read(between.join(text for text, *_ in named))
    assert [summary(card) for card in cards] == [tuple(expected) for _, *expected in named]


@pytest.mark.parametrize(
    "text",
    [
        "Thug: HP 10, SDC 12, APM 3, club 2D4\nBoss: HP 20, SDC 30, APM 5, sword 2D6",
        "| Name | HP | SDC | APM | Damage |\n|-|-|-|-|-|\n| Thug | 10 | 12 | 3 | club 2D4 |\n| Boss | 20 | 30 | 5 | sword 2D6 |",
    ],
)
def test_one_fighter_to_a_line(text):
    assert [summary(card) for card in read(text)] == [
        ("Thug", {"hp": 10, "sdc": 12, "attacks": 3}, ["club: 2D4"]),
        ("Boss", {"hp": 20, "sdc": 30, "attacks": 5}, ["sword: 2D6"]),
    ]
