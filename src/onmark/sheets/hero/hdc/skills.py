"""Combat levels, and the skills that a fight rolls."""

import re

from onmark.core.text import fold
from onmark.game.notices import Fix, Notice
from onmark.hero.model.characteristics import PRIMARY, SCORES
from onmark.hero.model.levels import Levels
from onmark.hero.model.maneuvers import standard_attacks
from onmark.hero.model.rolls import UNSKILLED, roll_for
from onmark.sheets.hero.hdc.entries import Entry
from onmark.sheets.hero.hdc.reading import Reading

_ROLLED = {"TEAMWORK": ("teamwork_skill", "dex"), "COMBAT_PILOTING": ("piloting", "dex")}
_ROLLED |= {"PARAMEDICS": ("paramedics", "int")}
_BREADTHS = {
    "ALL": ["all"],
    "DCV": ["all"],
    "OVERALL": ["all", "mental"],
    "HTH": ["hth"],
    "RANGED": ["ranged"],
    "MENTAL": ["mental"],
    "DECV": ["mental"],
    "MARTIAL": ["martial"],
    "HTHRANGED": ["all"],
    "HTHMENTAL": ["hth", "mental"],
    "MENTALRANGED": ["mental", "ranged"],
}
_SAID_IN_WORDS = ("HTHDCV", "TWODCV", "TWOOCV")
_OCV_ONLY = ("SINGLE", "SINGLESINGLE", "SINGLESTRIKE", "TWOOCV")
_DCV_ONLY = ("DCV", "HTHDCV", "TWODCV", "DECV")


def read_skill(reading: Reading, skill: Entry, built_into: list[str]) -> None:
    fighter = reading.fighter
    if skill.id in _ROLLED:
        skill_key, usual = _ROLLED[skill.id]
        basis = fold(skill.text("CHARACTERISTIC")) or usual
        roll = (roll_for(fighter.score(SCORES[basis])) if basis in PRIMARY else 11) + skill.whole()
        roll = UNSKILLED if skill.yes("FAMILIARITY") else 10 if skill.yes("PROFICIENCY") else roll
        fighter.set_base(SCORES[skill_key], max(fighter.base(SCORES[skill_key]), roll))
        reading.use(skill)
    elif skill.id == "DEFENSE_MANEUVER":
        level = {"TWO": 2, "THREE": 3, "FOUR": 4}.get(skill.word("OPTIONID"), 1)
        fighter.set_base("defense_maneuver", max(fighter.base("defense_maneuver"), level))
        reading.use(skill)
    elif skill.id in ("COMBAT_LEVELS", "MENTAL_COMBAT_LEVELS") or skill.word("OPTIONID") == "OVERALL":
        _read_levels(reading, skill, built_into)


def _read_levels(reading: Reading, skill: Entry, built_into: list[str]) -> None:
    breadth, said, count = skill.word("OPTIONID"), skill.text("OPTION_ALIAS"), skill.whole()
    in_slot = any(one.tag in ("MULTIPOWER", "VPP") for one in skill.above()) and not built_into
    if count <= 0 or in_slot or skill.unapplied(()) or skill.activation:
        reading.skip(skill)
        return
    if built_into and breadth not in _DCV_ONLY:
        covers = built_into
    elif skill.id == "MENTAL_COMBAT_LEVELS" and breadth == "BROAD":
        covers = ["mental"]
    elif breadth in _SAID_IN_WORDS:
        covers = [word for word in ("hth", "ranged", "mental") if word in fold(said)]
        covers = [] if breadth == "HTHDCV" and len(covers) > 1 else covers
    elif breadth == "ALL" and reading.edition < 6:
        covers = ["all", "mental"]
    else:
        covers = list(_BREADTHS.get(breadth, [])) or _named(reading, skill)
    label = skill.text("NAME") or "combat levels"
    levels = Levels(name=reading.name(label), count=count, covers=covers)
    levels.only = "ocv" if breadth in _OCV_ONLY else "dcv" if breadth in _DCV_ONLY else ""
    if covers or levels.only != "dcv":
        reading.fighter.combat_levels.append(levels)
        reading.settled.add(skill.element)  # its adders name its attacks
    else:
        reading.skip(skill)
        return
    if not covers:
        text = f"{levels.name}, +{count}{f' {said}' if said else ''}: the sheet does not say which attacks."
        reading.warnings.append(Notice(text, Fix("levels", "with", levels.name)))


def _named(reading: Reading, skill: Entry) -> list[str]:
    """Which attacks narrow levels cover is free text, so it is matched by name."""
    fighter = reading.fighter
    known = {name: [name] for name in (*standard_attacks(reading.edition), "block")}
    known |= {one.name: [one.name] for one in fighter.maneuvers} | {one.name: [one.name] for one in fighter.weapons}
    known = {_words(name): names for name, names in (reading.groups | known).items() if _words(name)}
    texts = [adder.text("ALIAS") for adder in skill.children("ADDER")][:50]
    said = re.sub(r"^\s*with\s+", "", fold(skill.text("OPTION_ALIAS")))
    if not texts and re.match(r"(any|an?) .*(attack|strike|maneuver|power)", said):
        said = fold(skill.text("NAME"))  # the program's own wording, which names nothing
    found: list[str] = []
    for text in map(_words, texts or re.split(r"[,;/&]| and | or ", said)[:50]):
        if text in known:
            found += known[text]
        elif len(text) > 2:
            own = {words: names for words, names in known.items() if names[0] not in standard_attacks(reading.edition)}
            found += [name for words, names in own.items() if _within(text, words) for name in names]
    return list(dict.fromkeys(found))


def _words(text: str) -> str:
    """Lower case, and singular."""
    return " ".join(word.removesuffix("s") for word in re.findall(r"[^\W_]+", fold(text)))


def _within(one: str, other: str) -> bool:
    return f" {one} " in f" {other} " or f" {other} " in f" {one} "
