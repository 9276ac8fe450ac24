"""GCS character sheets, versions 2 to 5. The numbers are those that GCS stored in its `calc` blocks."""

import re
from typing import Any

from onmark.core.errors import Refused
from onmark.core.limits import MOST_SCORE
from onmark.core.text import excerpt, figure, fold
from onmark.game.sheet import Sheet
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.parts import Warnings, some
from onmark.sheets.gurps.common.pools import encumber, fill_pools, load_level
from onmark.sheets.gurps.common.rows import Row
from onmark.sheets.gurps.gcs import body_plan, sheet_rows
from onmark.sheets.gurps.gcs.sheet_rows import Source
from onmark.sheets.gurps.gcs.trait_tree import TraitReader
from onmark.sheets.unread import RESAVE

NEWEST = 5
# GURPS counts a kilogram as two pounds.
_POUNDS = {"": 1, "lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "kg": 2, "g": 1 / 500, "tn": 2000, "t": 2000}


def is_character(document: Any) -> bool:
    if not isinstance(document, dict) or "version" not in document:
        return False
    return document.get("type") == "character" or "attributes" in document or "profile" in document


def read_gcs(document: dict[str, Any], fallback_name: str) -> Sheet:
    sheet = Row(document)
    version = sheet.whole("version")
    if version < 2:
        raise Refused(f"this is a version 1 GCS sheet, which stores no skill levels or damage; {RESAVE}")
    scores = {row.text("attr_id"): row for row in sheet.rows("attributes") if row.row("calc").data}
    if not scores:
        raise Refused("this GCS sheet has no stored attributes; open it in GCS and save it again")
    profile, calc = sheet.row("profile"), sheet.row("calc")
    fighter = Fighter(name=profile.text("name") or fallback_name)
    draft = Draft(fighter, [], thrust=calc.text("thrust"), swing=calc.text("swing"))
    if version > NEWEST:
        draft.warnings.append(f"This is a version {version} sheet, read as version {NEWEST}: check its numbers.")
    if not profile.text("name"):
        draft.warnings.append("The sheet has no name, so the file's is used; to give it one, load FILE as NAME.")

    sources = TraitReader(sheet, draft).read()
    gear = _gear(sheet, draft)
    _skills(sheet, draft)
    _attributes(scores, draft)
    fighter.male = fold(profile.text("gender")) in ("male", "m")
    fighter.sm = profile.whole("SM") + int(sheet_rows.bonus([*sources, *gear], "sm"))
    _dodge(sheet, scores, [*sources, *gear], draft)
    _shields(gear, draft)
    fighter.body = body_plan.read_body(sheet, [*sources, *gear], draft.warnings)
    return draft.sheet(f"GCS {version}")


def _attributes(scores: dict[str, Row], draft: Draft) -> None:
    fighter, missing = draft.fighter, []

    def score(key: str, default: float) -> float:
        if key not in scores:
            missing.append(f"{key} {figure(default)}")
        return max(0, _value(scores[key])) if key in scores else default

    for key in ("st", "dx", "iq", "ht"):
        setattr(fighter, key, int(score(key, 10)))
    fighter.will, fighter.per = int(score("will", fighter.iq)), int(score("per", fighter.iq))
    fighter.speed = float(score("basic_speed", (fighter.dx + fighter.ht) / 4))
    fighter.move = int(score("basic_move", int(fighter.speed)))
    hp, fp = int(score("hp", fighter.st)), int(_value(scores["fp"])) if "fp" in scores else None
    hp_left = _left(scores["hp"]) if "hp" in scores else hp
    fp_left = _left(scores["fp"]) if "fp" in scores else 0
    fill_pools(fighter, hp, hp_left, fp, fp_left, draft.warnings)
    if missing:
        draft.warnings.append(f"The sheet lacks some attributes, so these are used: {some(missing)}.")


def _value(attribute: Row) -> float:
    return attribute.row("calc").number("value")


def _left(pool: Row) -> int:
    return pool.row("calc").whole("current", int(_value(pool)) - pool.whole("damage"))


def _dodge(sheet: Row, scores: dict[str, Row], sources: list[Source], draft: Draft) -> None:
    """GCS stores Dodge and Basic Lift as they stand after wounds and fatigue, so both are worked out afresh."""
    fighter, calc = draft.fighter, sheet.row("calc")
    bonus = calc.number("dodge_bonus") if calc.data else sheet_rows.bonus(sources, "dodge")
    fighter.dodge = int(fighter.speed + 3 + bonus)
    tired = "fp" in scores and fighter.fp * 3 <= fighter.max_fp + 1
    hurt = fighter.hp * 3 <= fighter.max_hp + 1 or ("hp" in scores and _value(scores["hp"]) < 1)
    stored = calc.data.get("dodge")
    if isinstance(stored, list) and stored and not (tired or hurt):
        own = Row({"dodge": stored[0]}, "calc").whole("dodge", fighter.dodge)
        fighter.dodge = fighter.dodge if own == (fighter.dodge + 1) // 2 else own  # a house pool can halve it too
    lift = _pounds(calc, "basic_lift", draft.warnings)
    if tired or not lift:
        lift = max(lift, round((fighter.st + sheet_rows.bonus(sources, "st", "lifting_only")) ** 2 / 5, 1))
    weight = sum(_weight(item, draft.warnings) for item in sheet.rows("equipment"))
    why = f"{figure(round(weight, 2))} lb carried, Basic Lift {figure(lift)}"
    encumber(fighter, load_level(round(weight, 4), lift), why, draft.warnings)


def _pounds(row: Row, key: str, warnings: Warnings) -> float:
    words = re.sub(r",(?=\d{3}(?!\d))", "", fold(row.text(key) or "0")).replace(",", ".")
    found = re.fullmatch(r"(-?\d{0,15}\.?\d{1,15})\s*([a-z#]*)", words)
    if not found or found[2] not in _POUNDS:
        warnings.append(f"The weight {excerpt(row.text(key))!r} was not understood; check the encumbrance.")
        return 0
    return float(found[1]) * _POUNDS[found[2]]


def _weight(item: Row, warnings: Warnings) -> float:
    if "extended_weight" in item.row("calc"):
        return _pounds(item.row("calc"), "extended_weight", warnings)
    contents = sum(_weight(one, warnings) for one in item.rows("children"))
    return min((_pounds(item, "weight", warnings) + contents) * max(0, sheet_rows.quantity(item)), MOST_SCORE)


def _gear(sheet: Row, draft: Draft) -> list[Source]:
    """What is carried and equipped, itself and all the way up."""
    rows = sheet.tree("equipment")
    gear: list[Source] = []

    def equip(items: list[Row]) -> None:
        for item in items:
            if item.flag("equipped") and sheet_rows.quantity(item) > 0:
                gear.append(Source(item, sheet_rows.words(item, "description"), sheet_rows.active_modifiers(item)))
                equip(item.rows("children"))

    equip(sheet.rows("equipment"))
    for source in gear:
        draft.usages += sheet_rows.usages(source.row, source.name, draft.warnings, item=len(draft.usages))
    worn = {source.row.place for source in gear}
    idle = [row for row in [*rows, *sheet.tree("other_equipment")] if row.place not in worn]
    left = [sheet_rows.words(row, "description") for row in idle if row.rows("weapons") or sheet_rows.gives_dr(row)]
    if left:
        draft.warnings.append(f"Not equipped on the sheet, so left out: {some(left)}.")
    return gear


def _skills(sheet: Row, draft: Draft) -> None:
    for key in ("skills", "spells"):
        for row in sheet.tree(key):
            name, speciality = sheet_rows.words(row, "name"), sheet_rows.words(row, "specialization")
            level = sheet_rows.level(row)
            if key == "skills":
                draft.learn(f"{name} ({speciality})" if speciality else name, level)
            for usage in sheet_rows.usages(row, name, draft.warnings, item=len(draft.usages)):
                usage.skill, usage.natural = usage.skill or level, True
                draft.usages.append(usage)


def _shields(gear: list[Source], draft: Draft) -> None:
    """A shield's bonus is in the stored defences, or in a note of when it applies, or nowhere."""
    for source in gear:
        features = [feature for feature, _ in source.features()]
        if any(feature.text("attribute") == "dodge" for feature in features):
            continue
        noted = [
            feature.whole("amount")
            for feature in features
            if feature.text("type") == "conditional_modifier"
            and re.search(r"dodge.*(?:parry|block)|active defen", fold(feature.text("situation")))
        ]
        if max(noted, default=0) > 0:
            draft.fighter.db = max(draft.fighter.db, *noted)
            draft.warnings.append(f"{excerpt(source.name)}: DB {max(noted)} is added to the sheet's defences in play.")
        elif any(re.search(r"[1-9]", weapon.row("calc").text("block")) for weapon in source.row.rows("weapons")):
            draft.warnings.append(f"{excerpt(source.name)} has no Defense Bonus on the sheet; give it with set db=.")
