"""HERO write-ups of our own making, in the layouts of forums and web pages."""

import pytest

from onmark import Fight, Refused
from onmark.hero.model.fighter import Fighter
from onmark.sheets.read import read_sheets

from helpers.support import do, needs

FIFTH = """[b]Slagheap[/b]
Val\tChar\tCost\tRoll\tNotes
20/30\tSTR\t10\t13- / 15-\tLift 1600.0kg; 6d6 [3]
18\tDEX\t24\t13-\tOCV:  6/DCV:  6
23\tCON\t26\t14-
12\tBODY\t4\t11-
13\tINT\t3\t12-\tPER Roll 12-
11\tEGO\t2\t11-\tECV: 4
15\tPRE\t5\t12-\tPRE Attack: 3d6
8\tCOM\t-1\t11-

8/20\tPD\t4\t\tTotal:  8/20 PD (0/12 rPD)
9\tED\t4\t\tTotal:  19 ED (10 rED)
4\tSPD\t12\t\tPhases:  3, 6, 9, 12
9\tREC\t0
46\tEND\t0
40\tSTUN\t6\t\tTotal Characteristic Cost:  99

Movement:\tRunning:\t8"/16"
Cost\tPowers\tEND
40\t[i]Furnace[/i]:  Multipower, 60-point reserve,  (60 Active Points); all slots OIF (-½)
4u\t1)  Cinders:  Energy Blast 8d6 (vs. ED), Armor Piercing (+½) (60 Active Points)\t6
3u\t2)  Shards:  Killing Attack - Ranged 2½d6 (vs. PD),
8 Charges (-1/2)\t[8]
3u\t3)  Clinker:  Entangle 4d6, 4 DEF\t4
33\tCrust:  Armor (12 PD/10 ED)\t0
7\tStoked:  +10 STR (10 Active Points); No Figured Characteristics (-1/2)\t1
15\tClaws:  HKA 1d6 (2d6 w/STR), vs. PD\t1
4\tRunning +2" (8" total)\t1
Martial Arts
4\tMartial Strike\t+0\t+2\t9d6 Strike
4\tMartial Dodge:  1/2 Phase, -- OCV, +5 DCV, Dodge, Affects All Attacks, Abort
4\t+1 HTH Damage Class(es)
Skills
10\t+2 with Ranged Combat
3\tTeamwork 13-
2\tKS: Foundries 11-
Total Powers & Skill Cost: 150
200+\tDisadvantages
15\tHunted:  The Union 8-
10\tVulnerability:  2 x STUN Cold
Background/History: He fell in a vat, and took a Blast 30d6 to get out.
"""
SIXTH = """Name: Wren
STR 13, DEX 20, CON 18, INT 15, EGO 14, PRE 15
OCV: 8 DCV: 7 OMCV: 3 DMCV: 5 SPD: 5
PD 6 ED 7 REC 8 END 45 BODY 11 STUN 34
Powers: Resistant Protection (8 PD/6 ED); 9d6 Blast vs. PD, Half END (+1/4)
Skills: Stealth 13-, Paramedics 12-
"""
SCORES = {"STR": 20, "DEX": 18, "CON": 21, "BODY": 12, "INT": 11, "EGO": 13, "PRE": 15}
SCORES |= {"PD": 8, "ED": 9, "SPD": 4, "REC": 7, "END": 44, "STUN": 35}


def read(text, system=""):
    [sheet] = read_sheets(text.encode(), "Nameless.txt", system)
    return sheet, sheet.fighter(Fighter)


def rows(layout, between="\n"):
    return between.join(layout.format(label=label, value=value) for label, value in SCORES.items())


@pytest.mark.parametrize(
    "table",
    [
        rows("{value} {label}"),
        rows("{value} {label}", "  "),
        rows("{label}: {value}", ", "),
        rows("{label}   {value}   3   12-").lower(),
        "Cost Char Value\n" + rows("3 {label} {value}"),
        "| Val | Char | Cost |\n|---|---|---|\n" + rows("| **{value}** | {label} | 3 |"),
        "Val\nChar\nCost\n" + rows("{value}\n{label}\n3"),
        rows("{label}\n{value}"),
        rows("{label}", "\t") + "\n" + rows("{value}", "\t"),
        rows("[tr][td]{value}[/td][td]{label}[/td][/tr]", ""),
    ],
)
@pytest.mark.parametrize("system", ["", "gurps", "palladium"])
def test_every_layout_of_the_characteristics(table, system):
    sheet, fighter = read(f"Ash\n{table}", system)
    assert {label: fighter.score(label.lower()) for label in SCORES} == SCORES
    assert (sheet.system, fighter.name, sheet.warnings) == ("hero5", "Ash", [])


def test_a_fifth_edition_forum_post():
    sheet, fighter = read(FIFTH)
    scores = ("str", "ocv", "omcv", "pd", "rpd", "ed", "red", "stun", "running", "teamwork_skill")
    assert [fighter.score(score) for score in scores] == [30, 6, 4, 20, 12, 19, 10, 40, 8, 13]
    attacks = {
        one.name: (str(one.damage), one.vs, one.piercing, one.end, one.charges, one.pool) for one in fighter.weapons
    }
    assert attacks == {
        "Cinders": ("8d6", "ed", 1, 6, 0, "Furnace"),
        "Shards": ("2½d6", "pd", 0, 0, 8, "Furnace"),
        "Clinker": ("4d6", "pd", 0, 4, 0, "Furnace"),
        "Claws": ("1d6", "pd", 0, 1, 0, ""),
    }
    assert [(one.name, one.dcv, one.dc) for one in fighter.maneuvers] == [
        ("Martial Strike", 2, 3),
        ("Martial Dodge", 5, 0),
    ]
    assert [(one.count, one.covers) for one in fighter.combat_levels] == [(2, ["ranged"])]
    assert (sheet.warnings, fighter.skills, fighter.vulnerabilities[0].to) == ([], {"KS: Foundries": 11}, "Cold")


def test_a_sixth_edition_short_form_is_played():
    fight = Fight(seed=1)
    do(fight, "system hero6")
    fight.paste(SIXTH)
    card = do(fight, "show Wren").result
    assert [card["stats"][score] for score in ("pd", "rpd", "ed", "dmcv")] == [14, 8, 13, 5]
    assert (card["weapons"][0]["damage"], card["weapons"][0]["end"]) == ("9d6", 2)
    do(fight, "add Dummy dcv=5")
    assert needs(do(fight, "attack Wren vs Dummy"), "Wren.hit") == [14]


def test_two_write_ups_are_two_fighters():
    sheets = read_sheets((SIXTH + "\n" + SIXTH.replace("Wren", "Rook").replace("34", "50")).encode())
    assert [(one.fighter(Fighter).name, one.fighter(Fighter).stun) for one in sheets] == [("Wren", 34), ("Rook", 50)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("11-\n13", "11-\tZorch\n13"),
        ("Skills\n", "5 Zorch 3d6\nSkills\n"),
        ("Skills\n", "Skills\n3 Zorch\n"),
        ("Armor Piercing", "Zorch (-1/4), Armor Piercing"),
        ("8d6 (vs. ED)", "8d6 zorch (vs. ED)"),
        ("10 ED)\t0", "10 ED), Zorch (+1/4)\t0"),
        ("all slots OIF", "all slots Zorch"),
        ("Hunted", "Zorch"),
    ],
)
def test_nothing_is_lost_in_silence(old, new):
    assert "zorch" in " ".join(read(FIFTH.replace(old, new))[0].warnings).lower()


@pytest.mark.parametrize("score", ["STUN", "STUN ??", "STUN 3.5", "STUN 3x"])
def test_a_score_that_cannot_be_read_is_serious(score):
    notice = read(SIXTH.replace("STUN 34", score))[0].notices[0]
    assert (notice.serious, notice.fix.line("Wren")) == (True, "set Wren max_stun=")


def test_a_printed_total_is_trusted_over_a_power_that_was_not_read():
    _, fighter = read(FIFTH.replace("Armor (12 PD/10 ED)", "very thick"))
    assert [fighter.score(score) for score in ("pd", "rpd", "ed", "red")] == [20, 12, 19, 10]


def test_too_many_write_ups_are_refused():
    with pytest.raises(Refused, match="limit of 50"):
        read(SIXTH * 51)


def test_a_list_of_powers_may_hold_some_that_are_not_played():
    text = SIXTH.replace("Powers: ", "Powers: Tunneling 20m; ").replace("; 9d6", "; Transform 3d6; 9d6")
    sheet, fighter = read(text)
    assert (fighter.score("pd"), str(fighter.weapons[0].damage)) == (14, "9d6")
    assert "Tunneling 20m; Transform 3d6" in sheet.warnings[-1]


def test_an_attack_that_is_not_understood_is_serious():
    sheet, fighter = read(SIXTH.replace("9d6 Blast", "9d6 Blast;\nEquipment\n30 Gun: RKA 2d6+3"))
    assert len(fighter.weapons) == 1
    assert any(notice.serious and "RKA 2d6+3" in notice.text for notice in sheet.notices)


def test_the_cost_of_a_level_is_no_score():
    _, fighter = read(rows("{value} {label}") + "\n2 +1 OCV with Strike")
    assert (fighter.score("ocv"), fighter.combat_levels[0].covers) == (6, ["strike"])


def test_nameless_write_ups_are_told_apart():
    sheets = read_sheets((rows("{value} {label}") + "\n").encode() * 2, "Thug.txt")
    assert [one.fighter(Fighter).name for one in sheets] == ["Thug", "Thug 2"]


def test_a_defence_keeps_its_brackets():
    _, fighter = read(rows("{value} {label}") + "\n40 Gas: Blast 4d6, NND (defense is Life Support [Breathing]; +1)")
    assert fighter.weapons[0].defence == "Life Support [Breathing]"
