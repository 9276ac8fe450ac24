"""From text to sheets: clean it, split it into blocks and fields, and read each field for what it may hold."""

import re
from itertools import chain, count

from onmark.core.errors import Refused
from onmark.core.text import excerpt, fold
from onmark.game.sheet import Sheet
from onmark.sheets.palladium import blocks, bonuses, pools
from onmark.sheets.palladium.assembly import fighter_of
from onmark.sheets.palladium.cleaning import cleaned
from onmark.sheets.palladium.conditions import is_conditional
from onmark.sheets.palladium.fields import Field, fields
from onmark.sheets.palladium.reading import LIKELY, READ, STRAY, SURE, Reading
from onmark.sheets.palladium.weapons import read_weapons
from onmark.sheets.palladium.words import ACTIONS, COUNT, DICE, IS, MDC, POOL, SDC, pattern

LONGEST_TEXT = 60_000
MOST_BLOCKS = 200
_GLANCE = 8_000  # characters that `likeness` looks at
# Only what no other game's block has: both have Hit Points, a parry and a dodge.
_SIGNS = [
    pattern(rf"(?<![a-z])(?:{sign})(?![a-z])")
    for sign in (
        SDC,
        MDC,
        r"\d ?md|mega-damage",
        rf"apm|per\smelee|(?:number|#) of attacks|{COUNT} {ACTIONS}|(?:attacks|actions){IS}{COUNT}",
        rf"ar{IS}\d+|armou?r rating",
        *(rf"{attribute}{IS}\d+" for attribute in ("me", "ma", "ps", "pp", "pe", "pb")),
        rf"\+\d+ (?:to )?strike|strike{IS}[+-]\d+|s/p/d",
        rf"\+\d+ (?:to |on )?init(?:iative)?|init(?:iative)?{IS}[+-]\d+",
        rf"\+\d+ to (?:parry|dodge)|(?:parry|dodge){IS}\+\d+",
        r"roll w(?:ith|/)? ?(?:punch|impact|fall)",
        r"pull punch",
        r"horror factor",
        r"hand to hand",
        r"paired weapons",
        r"ppe|isp|occ|rcc",
    )
]
_MATTERS = pattern(rf"{DICE}|[+-]\d{{1,3}} (?:to|on)\b|\b{POOL}\b|per melee")
_NO_BEARING = pattern(r"description|appearance|disposition|background|history|habitat|allies|enemies")
_UNPLAYED = pattern(r"\b(?:ppe|isp|chi|horror factor|hf)\b")
_OWN_LABEL = pattern(r"(?:(?<=\n)|(?<=[.;] ))[a-z][\w '/&-]{0,40}:[^\n]{0,100}")
_LONGEST_SECTION = 400  # characters of one that the card quotes


def likeness(text: str) -> int:
    """How many distinct Palladium labels the text has."""
    glance = cleaned(text[:_GLANCE])
    return sum(bool(sign.search(glance)) for sign in _SIGNS)


def read_blocks(text: str, fallback_name: str) -> list[Sheet]:
    """A sheet for each block. Raises `Refused`, with the cause, if there is none."""
    if len(text) > LONGEST_TEXT:
        raise Refused(f"the text is longer than the limit of {LONGEST_TEXT:,} characters for Palladium stat blocks")
    sheets, names = [], set[str]()
    texts = blocks.split(cleaned(text))
    if len(texts) > MOST_BLOCKS:
        raise Refused(f"the text holds more than the limit of {MOST_BLOCKS} stat blocks")
    for block in texts:
        found, rest = blocks.name_of(block)
        stem = found or fallback_name
        name = next(one for one in chain([stem], (f"{stem[:90]} {n}" for n in count(2))) if fold(one) not in names)
        names.add(fold(name))
        reading = _read(rest)
        if not found:
            reading.warnings.append(f"no name was found, so it is called {name}")
        if not {"hp", "sdc", "mdc", "attacks"} & reading.findings.keys():
            raise Refused(
                "no Palladium stat block was found in this text: it gives no Hit Points, S.D.C., M.D.C. or "
                "attacks per melee"
            )
        fighter = fighter_of(name, reading, block)
        sheets.append(Sheet.of("palladium", fighter, reading.warnings, "Palladium stat block"))
    return sheets


def _read(block: str) -> Reading:
    reading, previous = Reading(), ""
    block = re.sub(r"\A\s*,[^\d\n]{0,100}(?=\n)", "", block)  # the title after a name
    for field in fields(block):
        if field.kind == "prose" or (field.kind in ("stats", "bonuses") and is_conditional(field.label)):
            _pass_over(reading, field)
        elif field.kind == "locations":
            worn = previous == "armor" and "armor" not in reading.findings and "hp" in reading.findings
            _read_numbers(reading, pools.read_locations(reading, field, worn), STRAY, weapons=False)
        elif field.kind == "armor":
            _read_numbers(reading, _without_name(pools.read_armor(reading, field)), STRAY)
        elif field.kind in ("weapons", "gear"):
            mega = field.label.lower().startswith("mega")
            _read_numbers(
                reading, read_weapons(reading, field.text, field.kind == "weapons", mega), STRAY, weapons=False
            )
        elif field.kind == "aside":
            # Its own value runs to the end of the sentence, and is not played.
            own, *rest = re.split(r"\n|[.;] ", field.text.lstrip(" "), maxsplit=1)
            if _UNPLAYED.search(f"{field.label} {own}") and re.search(r"\d", own):
                reading.unread.append(excerpt(f"{field.label}: {own.strip()}", 100))
            _scan(reading, re.sub(rf"^(?:{DICE}|\d+)(?= ?[,(]|$)", "", own), LIKELY)
            _read_numbers(reading, "".join(rest), SURE)
        else:
            _read_numbers(reading, field.text, SURE, weapons=field.kind == "stats")
        previous = field.kind
    return reading


def _without_name(armor: str) -> str:
    """What is left of an armour's field, less the words before its first number."""
    return re.sub(rf"\A[^\d{READ}]{{0,100}}{READ}", "", armor)


def _scan(reading: Reading, text: str, trust: int) -> str:
    for read in (pools.read_pools, pools.read_attributes, bonuses.read_attacks, bonuses.read_bonuses):
        if text.strip():
            text = read(reading, text, trust)
    return text


def _read_numbers(reading: Reading, text: str, trust: int, weapons: bool = True) -> None:
    text = _scan(reading, text, trust)
    reading.skip(read_weapons(reading, text, listed=False) if weapons else text)


def _pass_over(reading: Reading, field: Field) -> None:
    """Powers, spells and notes are for the referee to apply. Only a description goes unnamed."""
    if _NO_BEARING.match(field.label) and not _MATTERS.search(field.text):
        reading.unread += [excerpt(found[0], 100) for found in _OWN_LABEL.finditer(field.text)]
    elif not re.fullmatch(r"(?i)\W*(?:(?:none|n/a)\W*)?", field.text[:_LONGEST_SECTION]):
        reading.unread.append(excerpt(f"{field.label}: {field.text.strip()}".lstrip(": "), _LONGEST_SECTION))
