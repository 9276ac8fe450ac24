"""Whole stat blocks as referees paste them, in pasted/. All are invented, and the answers are model-labelled."""

import json
from pathlib import Path

import pytest

from onmark import Fight
from onmark.game.cards import sheet_card
from onmark.gurps.game import GAME as GURPS
from onmark.palladium.game import GAME as PALLADIUM
from onmark.sheets.read import read_sheets

FOLDER = Path(__file__).with_name("pasted")
STATS = {
    "gurps": "st dx iq ht hp will per fp speed move sm dodge dr combat_reflexes high_pain_threshold",
    "palladium": "attacks hp sdc mdc armor ar mega_armor natural_ar initiative strike parry dodge roll damage "
    "auto_dodge gun_strike paired",
}
BRUTE = "Brute\nST 20 DX 12 IQ 8 HT 12 HP 20 Dodge 9\n"


def card(name):
    (sheet,) = read_sheets((FOLDER / name).read_bytes(), name)
    return sheet_card(GURPS if name.startswith("gurps") else PALLADIUM, sheet).result()


def summary(found):
    """The name, the stats that are not blank, and the weapons."""
    stats = " ".join(f"{key}={found['stats'][key]}" for key in STATS[found["system"]].split() if found["stats"][key])
    weapons = [
        one["name"] + (f" ({one['skill']})" if "skill" in one else "") + f": {one['damage']}"
        for one in found["weapons"]
    ]
    return [found["name"], stats, "; ".join(weapons)]


@pytest.mark.parametrize("name", sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.glob("*/*.txt")))
def test_a_block_is_read_as_printed(name):
    assert summary(card(name)) == json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))[name]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("palladium/measures-as-dice.txt", "not read: Swimming Speed: 3D6+10"),
        ("palladium/dots.txt", "Maul, whose +11 may be the same bonus"),
        ("gurps/two-skills.txt", "Bite or Kick: not applied: '(or 12)'"),
        ("gurps/weapons.txt", "not applied: 'or 13'"),
        ("gurps/basic.txt", "reach c"),
    ],
)
def test_what_is_left_out_is_said(name, words):
    assert words in "\n".join(card(name)["warnings"])


def test_a_reach_given_twice_is_read():
    (sheet,) = read_sheets(f"{BRUTE}Sword (14): 2d cut, Reach 1; or 1d imp, Reach 1.".encode(), "brute.txt")
    assert not [warning for warning in sheet.warnings if "not applied" in warning]


@pytest.mark.parametrize("armour", ["DR: 2/5 vs. burning", "DR: 2\nTraits: DR 3 vs. burning; Dark Vision."])
@pytest.mark.parametrize(("kind", "injury"), [("burn", 1), ("cr", 4)])
def test_dr_against_one_kind_of_damage(armour, kind, injury):
    fight = Fight(seed=1)
    for line in ("system gurps", "add Ada", f'weapon Ada rod skill=12 damage="1d {kind}"'):
        fight.do(line)
    fight.paste(BRUTE + armour)
    assert fight.do("attack Ada vs Brute defend=none Ada.hit=10 Ada.damage=6").result["injury"] == injury
