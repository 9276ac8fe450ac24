"""The advantages and limitations that change how an attack hits and what it does."""

import re
from math import ceil

from onmark.core.limits import MOST_DICE
from onmark.core.text import excerpt, fold
from onmark.hero.model.rolls import nearest
from onmark.hero.model.weapon import Shape, Weapon
from onmark.sheets.hero.hdc.entries import Entry
from onmark.sheets.hero.hdc.options import count_in, has_seconds, score_named, seconds_in
from onmark.sheets.hero.hdc.reading import Reading

NO_NORMAL_DEFENCE = ("NND", "AVLD", "AVAD")
_SHAPES: dict[str, Shape] = {"CONE": "cone", "LINE": "line", "ANY": "any", "SURFACE": "any"}
_MOST_DOUBLINGS = 10


def read_reach(reading: Reading, part: Entry, weapon: Weapon, base: float) -> list[str]:
    """Areas, Autofire and attacks that go on. Like `read_harm`, it gives the modifiers that are played."""
    played = ["AOE", "EXPLOSION", "CONTINUOUS", "CHARGES"]
    weapon.constant, weapon.beam = part.modifier("CONTINUOUS") is not None, part.modifier("BEAM") is not None
    if bonus := part.levels_of("WEAPON_OCV"):  # only a write-up has it
        weapon.ocv = bonus
        played.append("WEAPON_OCV")
    if area := part.modifier("AOE") or part.modifier("EXPLOSION"):
        _read_area(reading, part, area, weapon, base)
    if (autofire := part.modifier("AUTOFIRE")) and count_in(autofire):
        weapon.autofire = min(MOST_DICE, count_in(autofire) * _doubled(autofire, "DOUBLE"))
        reading.use(autofire, "DOUBLE", "ODDPOWER")
        played.append("AUTOFIRE")
    if over_time := part.modifier("DAMAGEOVERTIME"):
        count, gap = over_time.adders.get("INCREMENTS"), over_time.adders.get("TIMEBETWEEN")
        if count and gap and count_in(count) and has_seconds(gap):
            weapon.increments, weapon.interval = min(MOST_DICE, count_in(count)), seconds_in(gap)
            reading.use(over_time, "INCREMENTS", "TIMEBETWEEN")
            played.append("DAMAGEOVERTIME")
    if charges := part.modifier("CHARGES"):
        weapon.charges = count_in(charges)
        if clips := charges.adders.get("CLIPS"):
            said = re.match(r"\d{1,3}\b", clips.text("ALIAS"))
            weapon.clips = max(0, (int(said[0]) if said else _doubled(charges, "CLIPS")) - 1)
            reading.use(charges, "CLIPS")
    return played


def _doubled(modifier: Entry, *ids: str) -> int:
    levels = sum(max(1, modifier.adders[id].whole()) for id in ids if id in modifier.adders)
    return 1 << min(_MOST_DOUBLINGS, levels)


def _read_area(reading: Reading, part: Entry, area: Entry, weapon: Weapon, base: float) -> None:
    weapon.area, weapon.shape = True, _SHAPES.get(area.word("OPTIONID"), "radius")
    weapon.explosion = part.modifier("EXPLOSION") is not None or "EXPLOSION" in area.adders
    if "THINCONE" in area.adders:
        weapon.shape = "thin_cone"
    reading.use(area, "EXPLOSION", "THINCONE", "FIXEDSHAPE", "DOUBLEAREA", "DOUBLELENGTH")
    if area.text("PRINTED_SIZE"):
        weapon.size = area.whole("PRINTED_SIZE")
    elif area.id == "EXPLOSION":
        weapon.size = ceil(base / 5) * max(area.whole(), {"cone": 2, "line": 3}.get(weapon.shape, 1))
    elif reading.edition == 6:
        weapon.size = max(0, area.whole())
    elif area.word("OPTIONID") == "HEX":
        weapon.size = 1
    else:
        others = sum(max(0, one.value(reading.edition)) for one in part.modifiers if one.id != "AOE")
        points = ceil(base * (1 + others) - 0.5)
        hexes = {"cone": nearest(points, 5) + 1, "line": 2 * nearest(points, 5)}.get(weapon.shape, nearest(points, 10))
        weapon.size = max(1, hexes) * _doubled(area, "DOUBLEAREA", "DOUBLELENGTH")


def read_harm(reading: Reading, part: Entry, weapon: Weapon) -> list[str]:
    """Those that only damage can have."""
    edition, double = reading.edition, part.modifier("DOUBLEKB")
    weapon.stun_only, weapon.does_knockback = part.modifier("STUNONLY") is not None, part.modifier("DOESKB") is not None
    weapon.piercing, weapon.penetrating = part.levels_of("ARMORPIERCING"), part.levels_of("PENETRATING")
    weapon.reduced_penetration = part.modifier("REDUCEDPENETRATION") is not None
    weapon.multiplier = min(100, part.levels_of("INCREASEDSTUNMULTIPLIER"))
    weapon.multiplier -= min(5, part.levels_of("DECREASEDSTUNMULTIPLIER") + part.levels_of("REDUCEDSTUNMULTIPLIER"))
    if part.modifier("NOKB") or double:
        weapon.knockback = 0 if double is None else 1.5 if edition < 6 and 0 < double.value(edition) <= 0.5 else 2
    played = ["STUNONLY", "DOESKB", "ARMORPIERCING", "PENETRATING", "REDUCEDPENETRATION", "NOKB", "DOUBLEKB", "BOECV"]
    played += ["INCREASEDSTUNMULTIPLIER", "DECREASEDSTUNMULTIPLIER", "REDUCEDSTUNMULTIPLIER"]
    if weapon.vs in ("none", "mental"):
        weapon.body_too = part.modifier("DOESBODY") is not None
        played.append("DOESBODY")
    return played


def read_other_defence(reading: Reading, part: Entry, weapon: Weapon) -> list[str]:
    """NND, AVLD and AVAD. A mental attack is left to meet Mental Defense, since it also rolls with OMCV."""
    other = part.modifier(*NO_NORMAL_DEFENCE)
    if other is None or weapon.mental:
        return []
    weapon.vs, weapon.defence = "none", _defence_named(other)
    weapon.subtracts = part.modifier("NND") is None and "NND" not in other.adders
    reading.use(other, "NND")
    return list(NO_NORMAL_DEFENCE)


def _defence_named(modifier: Entry) -> str:
    said = modifier.text("INPUT") or modifier.text("COMMENTS")
    if not said and modifier.id == "NND" and fold(modifier.text("OPTION_ALIAS")) not in ("", "[standard]", "standard"):
        said = modifier.text("OPTION_ALIAS")
    said = re.sub(r"(?i)^(?:the )?defen[cs]e (?:is|are):? ", "", said)
    short = re.sub(r"^sight (?:group )?", "", fold(said)).replace("resistant pd", "rpd").replace("resistant ed", "red")
    return score_named(short) or excerpt(said, 80)
