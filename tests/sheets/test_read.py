"""Telling formats apart, files as people save them, limits, and sheets that are damaged at random."""

import contextlib
import json
import random

import pytest

from onmark import Refused
from onmark.core.limits import LARGEST_FILE
from onmark.game.cards import sheet_card
from onmark.gurps.game import GAME
from onmark.sheets.read import read_sheets

from helpers.gcs_sheets import alternatives, container, dr, item, line, mod, sheet, trait
from helpers.other_sheets import actor, gca, gca_character

GCS = sheet(
    alternatives(
        "Gifts",
        trait(
            "Bolt",
            mod("Armor Divisor", "50%", local_notes="2"),
            base_points=20,
            weapons=[line(ranged=True, range="5/9")],
        ),
        container(
            "Shell", trait("Damage Resistance", levels=2, points_per_level=5, features=[dr(1, "all", per_level=True)])
        ),
    ),
    trait("Extra Attack", levels=1),
    trait("Affliction", "Sleep", levels=2),
    profile={"name": "Zoë 鶴"},
    skills=[{"name": "Judo", "calc": {"level": 12}}],
    equipment=[item("Épée", line(usage="Thrust", calc={"parry": "10F"}), features=[dr(1, "arm")])],
)
BLOCK = """Zoë 鶴
ST: 12 DX: 13 IQ: 11 HT: 12 HP: 14 Speed: 6.25 Move: 6 Dodge: 9 Parry: 10 (Épée) Block: 9 DR: 4/2* (torso), 1 (limbs)
Épée (14): 1d+1 impaling or sw-1 cut + follow-up 1d(2) tox. Reach 1, 2. Range 5/10.
Gaze (12): Roll HT-2 or sleep.
Traits: Extra Attack 1; DR 2 (vs. fire); Injury Tolerance (Damage Reduction 2).
Skills: Judo-12.
"""
TEXTS = {
    "GCS 5": json.dumps(GCS, ensure_ascii=False, indent=1),
    "Foundry": json.dumps(actor(), ensure_ascii=False, indent=1),
    "GCA 5": gca(gca_character()),
    "GURPS stat block": BLOCK,
}


@pytest.mark.parametrize("format", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_the_format_is_told_by_content_in_any_encoding(format, encoding):
    text = TEXTS[format].replace(" 鶴", "") if encoding == "cp1252" else TEXTS[format]
    (clean,) = read_sheets(text.encode(), "sheet.hdc", "palladium")
    assert clean.format == format and clean.data["name"].startswith("Zoë")
    assert read_sheets(f"\n{text}".replace("\n", "\r\n").encode(encoding), "SHEET.TXT") == [clean]


@pytest.mark.parametrize("format", TEXTS)
def test_a_code_fence_and_colours_are_taken_off(format):
    assert read_sheets(f"```text\n\x1b[1m{TEXTS[format]}\x1b[0m\n```\n".encode()) == read_sheets(TEXTS[format].encode())


def test_text_goes_to_the_game_that_it_is_most_like():
    palladium = b"Raider\nI.Q. 10, P.S. 14, P.E. 12, Spd 11\nHit Points: 20 S.D.C.: 30\nAttacks per Melee: 4\nDodge: +2"
    assert read_sheets(palladium, "foe.txt", "gurps")[0].system == "palladium"
    assert read_sheets(BLOCK.encode(), "foe.txt", "palladium")[0].system == "gurps"


@pytest.mark.parametrize(
    ("data", "file", "advice"),
    [
        (b'<?xml version="1.0"?><character version="5"/>', "a.gcs", "old GCS.*re-save"),
        (b'{"version": 5, "traits": []}', "a.gct", "GCS template"),
        (b'{"version": 5, "rows": []}', "a.adq", "GCS trait list"),
        (b'{"version": 5, "rows": []}', "a.gcs", "GCS list"),
        (b"Encoding=UTF-8\r\n[System]\r\nversion(3)\r\n", "a", "GCA 4.*GCA 5"),
        (b'<root release="4|CoreRPG:3"><character/></root>', "a", "Fantasy Grounds"),
        (b'<root release="Foundry" version="GCA-11"/>', "a", "export for Foundry"),
        (b'{"core": {}, "h2h": []}', "a", "Palladium.*Grinning Gecko.*stat block"),
        (b'{"attribs": [{"name": "hth_numberattacks"}]}', "a", "Palladium.*Megaverse"),
        (b'{"name": "A", "system": {"combat": {"attacksPerMelee": 4}}}', "a", "Palladium.*Foundry"),
        (b'{"name": "A", "system": {"combat": {"apmTotal": 4}}}', "a", "Palladium.*Foundry"),
        (b'{"name": "A", "system": {"abilities": {}}}', "a", "not of a GURPS actor"),
        (b'{"onmark": "roster"}', "a", "roster load"),
        (b"%PDF-1.7\n\xff", "a.gcs", "a PDF"),
        (b"PK\x03\x04\0\0wren.gcs", "a", "zip archive; unpack"),
        (b"PK\x03\x04\0\0[Content_Types].xml", "a", "document or spreadsheet"),
        (b"\x89PNG\r\n", "a", "an image"),
        (b"\xff\xd8\xff\xe0", "a", "an image"),
        (b"SQLite format 3\0", "a", "onmark play"),
        (b"<!DOCTYPE html><html>", "a.gcs", "web page"),
        (b"# Ambush\nsystem gurps\nadd Thug st=12 dx=11 ht=11", "a", "onmark run"),
        (b"[1, 2]", "a", "no stat block"),
        (b"[{}]", "a", "no character sheet"),
        (b"<svg/>", "a", "<svg> is no character sheet"),
        (b"Milk, eggs and 3 apples", "a", "no stat block"),
        (b" \n", "a", "empty"),
        (bytes(range(256)), "a", "not a text file"),
        (b'{"version": 5,\n "attributes": [', "a", "cut short at line 2"),
        (b'{"version": 5,\n oops}', "a", "broken at line 2"),
        (b'<?xml version="1.0"\n?>\n<gca5><a></b></gca5>', "a", "broken at line 3: mismatched tag"),
        (b"<gca5><character>", "a", "cut short"),
        (b'<!DOCTYPE gca5 [<!ENTITY a "aa">]><gca5>&a;</gca5>', "a", "entities"),
    ],
)
def test_what_we_do_not_read_is_named(data, file, advice):
    with pytest.raises(Refused, match=advice):
        read_sheets(data, file)


@pytest.mark.parametrize(
    ("start", "repeated", "times", "end", "cause"),
    [
        (b"", b"a", LARGEST_FILE + 1, b"", "limit of 16 MB"),
        (b"", b"[", 50_000, b"", "nested deeper"),
        (b'{"a":', b'{"a":', 100, b"1" + b"}" * 101, "nested deeper"),
        (b"[", b"[],", 200_000, b"[]]", "300,000 values"),
        (b'{"a":', b"9", 5000, b"}", "digits long"),
        (b"", b"<a>", 101, b"", "nested deeper"),
        (b"<a>", b"<c/>", 300_000, b"</a>", "tags and attributes"),
        (b'<a xmlns="', b"u", 101, b'"/>', "namespace longer"),
        (b"", b"ST 10 ", 100_000, b"", "200,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(start, repeated, times, end, cause):
    with pytest.raises(Refused, match=cause):
        read_sheets(start + repeated * times + end)


ODD_VALUES = [
    None,
    "",
    "x",
    "9" * 40,
    "1/0",
    "(",
    "@",
    "\ud800",
    -1,
    0,
    0.5,
    10**6,
    -(10**6),
    1e300,
    True,
    [],
    [[]],
    {},
]
ODD_WORDS = [
    "",
    "\n",
    "(",
    ")",
    ":",
    "0",
    "-",
    "/",
    "9" * 30,
    "999999",
    "1d",
    "d",
    "*",
    "DR ",
    "<a/>",
    "٣",
    "½",
    "İ",
    ",5",
]


def reads_or_is_refused(data):
    """True if it was read, in which case the fighter is one that the game can show and that can attack."""
    with contextlib.suppress(Refused):
        sheets = read_sheets(data, "odd", "gurps")
        for one in (one for one in sheets if one.system == "gurps"):
            assert sheet_card(GAME, one).text() and one.data["weapons"][0]["damage"]
        return True
    return False


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("format", ["GCS 5", "Foundry"])
def test_odd_values_anywhere_never_crash(format):
    dice, outcomes = random.Random(1), set()
    for _ in range(400):
        document = json.loads(TEXTS[format])
        for holder, key in dice.sample(list(places(document)), 2):
            holder[key] = dice.choice(ODD_VALUES)
        outcomes.add(reads_or_is_refused(json.dumps(document).encode()))
    assert outcomes == {True, False}


@pytest.mark.parametrize("format", TEXTS)
def test_damaged_text_never_crashes(format):
    dice, outcomes = random.Random(2), set()
    for _ in range(300):
        text = TEXTS[format]
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(text))
            text = text[:at] + dice.choice(ODD_WORDS) + text[at + dice.choice((0, 1, 3)) :]
        outcomes.add(reads_or_is_refused(text.encode()))
    assert True in outcomes
