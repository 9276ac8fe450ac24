"""A sheet's attack lines, as weapons."""

import re
from collections.abc import Mapping

from onmark.core.limits import MOST_SCORE
from onmark.core.text import excerpt, fold
from onmark.game.notices import Fix, Notice
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import Weapon
from onmark.sheets.gurps.common import harm, traits
from onmark.sheets.gurps.common.parts import Trait, Usage, Warnings, first_with
from onmark.sheets.gurps.common.ranges import read_ranges
from onmark.sheets.gurps.common.rows import first_whole
from onmark.sheets.gurps.powers import limits

BODILY = re.compile(
    r"\b(?:bite|kick|punch|fist|claw|talon|fang|teeth|beak|peck|horn|tusk|hoo[fv]|tail|sting|slam|ram|gore|butt"
    r"|headbutt|trample|stomp|tentacle|pseudopod|pincer|mandible|touch|grapple|wing|breath|gaze|spit|aura|jaw|paw|venom"
    r"|brawling|karate|boxing|judo|wrestling|unarmed|natural attack)(?:e?s|e?r)?\b"
)
_FLAIL = re.compile(r"flail|morningstar|nunchaku|kusari")
_SLOW_MISSILE = re.compile(r"bow\b|sling|blowpipe|prodd")
_RANGE_MODIFIER = re.compile(r"(?:increased|reduced) (?:range|max|1/2d)")
_WOUNDS = {"cut": 1.5, "imp": 2, "pi-": 0.5, "pi+": 1.5, "pi++": 2}


def weapon(name: str, usage: Usage, fighter: Fighter, skills: Mapping[str, int], warnings: Warnings) -> Weapon:
    words = fold(f"{usage.owner} {usage.usage} {usage.skill_name}")
    unskilled = fighter.dx if usage.natural else max(1, fighter.dx - 4)
    made = Weapon(name=name, skill=usage.skill or unskilled, ranged=usage.ranged, reach=usage.reach[:20])
    if usage.range not in ("", "100", "10/100"):  # a line that has left the default has its modifiers in it
        for modifier in usage.modifiers:
            modifier.applied |= bool(_RANGE_MODIFIER.match(modifier.words))
    harm.arm(made, usage.damage, usage.notes, usage.modifiers, warnings)
    made.unarmed, made.area = usage.natural, made.area or fold(usage.usage) == "area"
    made.parry, made.block = _defence(usage.parry), _defence(usage.block)
    if made.parry:
        made.unbalanced = bool(re.search(r"\d\s?f?u\b", fold(usage.parry)))
        made.fencing = bool(re.search(r"\d\s?u?f\b", fold(usage.parry)))
        art = max(skills.get(name, 0) for name in ("boxing", "judo", "karate"))
        made.martial = made.unarmed and art >= made.skill
    if usage.ranged:
        _shooting(made, usage, fighter, warnings)
        made.thrown = is_thrown(usage)
        made.blockable = made.blockable or bool(_SLOW_MISSILE.search(words) and not made.thrown)
    else:
        made.swung = usage.swung or bool(re.search(r"\bsw[iu]ng", words))
        made.flail = bool(_FLAIL.search(words))
    made.spell = usage.spell
    limits.read_hands(made, usage)
    limits.read_tags(made, usage)
    if usage.ranged:
        limits.read_shots(made, usage, skills, warnings)
        limits.read_malfunction(made, usage)
    if not made.unarmed:
        drawn = ((name.partition("(")[2].rstrip(")"), level) for name, level in skills.items() if "fast-draw" in name)
        made.fast_draw = max((level for what, level in drawn if what and what in words), default=None)
    return made


def is_thrown(usage: Usage) -> bool:
    words = fold(f"{usage.owner} {usage.usage} {usage.skill_name}")
    return usage.ranged and bool(re.search(r"\b(?:throw|hurl)", words) or re.match(r"t\b", fold(usage.shots)))


def _defence(text: str) -> int | None:
    """No digit, no defence; and 0 means that there is no skill to use."""
    score = first_whole(text)
    return score if score is not None and score > 0 else None


def _numbers(text: str) -> list[int]:
    return [first_whole(found) or 0 for found in re.findall(r"\d+(?:,\d{3})*", text)]


def _shooting(made: Weapon, usage: Usage, fighter: Fighter, warnings: Warnings) -> None:
    acc, rate = _numbers(usage.acc), _numbers(usage.rof.split("/")[0])
    made.acc = acc[0] if acc else 0
    if acc[1:]:
        warnings.append(f"{made.name}: Acc is {made.acc}; add its scope's +{acc[1]} with mod= when it applies.")
    made.rof = min(max(1, rate[0]), 1000) if rate else 1
    made.pellets = min(max(1, rate[1]), 1000) if rate[1:] and re.search(r"\d\s*[x*]\s*\d", fold(usage.rof)) else 1
    made.rcl = max(1, first_whole(usage.rcl) or 1)
    made.bulk = -abs(first_whole(usage.bulk) or 0)
    _ranges(made, usage.range, fighter.st, warnings)
    changed = []
    # Sheets often leave these at an innate attack's defaults, whatever the trait has bought.
    for start, key, default in (("rapid fire", "rof", 1), ("extra recoil", "rcl", 1), ("accurate", "acc", 3)):
        bought = first_with(usage.modifiers, start)
        size = min(int(bought.figure or bought.levels), 1000) if bought else 0
        if size > (key != "acc") and getattr(made, key) == default:
            setattr(made, key, size + default * (key == "acc"))
            changed.append(f"{key}={getattr(made, key)}")
    if changed:
        warnings.append(f"{made.name}: {' '.join(changed)} comes from its modifiers, not from its row on the sheet.")


def _ranges(made: Weapon, text: str, st: int, warnings: Warnings) -> None:
    ranges = read_ranges(text, st)
    if ranges is None:
        said = f"{made.name}: the range {excerpt(text, 40)!r} was not understood, so it has no limit."
        warnings.append(Notice(said, Fix("weapon", "max_range", made.name), serious=bool(re.search(r"\d", text))))
        return
    made.half_range, made.min_range, made.max_range = ranges.half_damage, ranges.least, ranges.most


def implied(trait: Trait, fighter: Fighter, skills: Mapping[str, int]) -> Usage:
    """The attack line that an Innate Attack, Affliction or Binding would have, for a sheet that gives it none."""
    usage = Usage(trait.name, damage=traits.own_damage(trait), natural=True, modifiers=trait.details, skill=fighter.dx)
    if trait.detail("malediction"):
        usage.skill, usage.ranged = fighter.will, True
    elif not trait.detail("melee attack", "aura", "follow-up"):
        trained = (level for name, level in skills.items() if name.startswith("innate attack"))
        usage.skill, usage.ranged, usage.acc = max(trained, default=max(1, fighter.dx - 4)), True, "3"
        usage.range = _innate_range(trait)
        usage.acc = "" if trait.detail("jet") else usage.acc
    elif (melee := trait.detail("melee attack")) and (reach := re.search(r"reach ((?:[c\d][, -]*)+)\b", melee.said)):
        usage.reach = reach[1].strip(", -").upper()
    return usage


def _innate_range(trait: Trait) -> str:
    """10/100, or a jet's 5/10, as its modifiers change it. Blank if one of those gives no size."""
    half, most = (5.0, 10.0) if trait.detail("jet") else (10.0, 100.0)
    for modifier in (one for one in trait.details if _RANGE_MODIFIER.match(one.words)):
        size = re.search(r"[x/] ?([1-9]\d{0,3})\b|\b([1-9]\d{0,3}) ?(?:x|range divisor)\b", modifier.said)
        if size is None:
            return ""
        times = int(size[1] or size[2]) ** (-1 if modifier.words.startswith("reduced") else 1)
        half = half if "max" in modifier.words else min(half * times, MOST_SCORE)
        most = most if "1/2d" in modifier.words else min(most * times, MOST_SCORE)
    half, most = max(1, round(half)), max(1, round(most))
    return f"{half}/{most}" if half < most and not trait.kind.startswith("binding") else str(most)


def punch(fighter: Fighter, skills: Mapping[str, int]) -> Usage:
    skill = max(fighter.dx, *(skills.get(name, 0) for name in ("boxing", "brawling", "karate")))
    return Usage("Punch", skill=skill, damage="thr-1 cr", parry=str(parry_at(skill, fighter)), reach="C", natural=True)


def parry_at(skill: int, fighter: Fighter) -> int:
    return skill // 2 + 3 + fighter.combat_reflexes


def worth(one: Weapon) -> float:
    """Roughly how good a default it makes: what it does in an ordinary turn."""
    if one.damage is None:
        return 0
    dealt = max(1, one.damage.dice.mean) * _WOUNDS.get(one.damage.type, 1) + 2
    awkward = one.thrown or one.spreads or one.damage.no_wounding
    if one.unarmed and one.damage.type == "cr" and not (one.parry or one.ranged):
        dealt *= 0.6  # people punch sooner than bite or kick
    return dealt * min(max(one.skill - 6, 1), 9) * (0.2 if awkward else 0.5 if one.blockable else 1)
