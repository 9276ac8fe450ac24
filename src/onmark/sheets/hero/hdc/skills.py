"""Combat levels, and the skills that a fight rolls."""

import re

from onmark.core.limits import LONGEST_NAME
from onmark.core.text import fold
from onmark.game.notices import Fix, Notice
from onmark.hero.model.characteristics import PRIMARY, SCORES, Score
from onmark.hero.model.levels import Levels
from onmark.hero.model.maneuvers import standard_attacks
from onmark.hero.model.rolls import UNSKILLED, roll_for
from onmark.sheets.hero.hdc.entries import Entry, described
from onmark.sheets.hero.hdc.reading import Reading

_WITH_A_SCORE = {"TEAMWORK": "teamwork_skill", "COMBAT_PILOTING": "piloting", "PARAMEDICS": "paramedics"}
_USUAL_BASIS = {"TEAMWORK": "dex", "COMBAT_PILOTING": "dex", "BREAKFALL": "dex", "PARAMEDICS": "int"}
# Those that may rest on no characteristic, and then start from 11-.
_BACKGROUND = ("KNOWLEDGE_SKILL", "PROFESSIONAL_SKILL", "SCIENCE_SKILL", "POWERSKILL", *_USUAL_BASIS)
_GENERAL_ROLL, _PROFICIENT = 11, 10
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
    if skill.id.startswith("RAPID_ATTACK"):
        _read_rapid_attack(reading, skill)
    elif skill.id == "DEFENSE_MANEUVER":
        level = {"TWO": 2, "THREE": 3, "FOUR": 4}.get(skill.word("OPTIONID"), 1)
        fighter.set_base("defense_maneuver", max(fighter.base("defense_maneuver"), level))
        reading.use(skill)
    elif skill.id in ("COMBAT_LEVELS", "MENTAL_COMBAT_LEVELS") or skill.word("OPTIONID") == "OVERALL":
        _read_levels(reading, skill, built_into)
    elif (roll := _roll_of(reading, skill)) is not None:
        name = _name_of(skill)
        fighter.skills[name] = max(roll, fighter.skills.get(name, roll))
        if skill.id in _WITH_A_SCORE:
            score = SCORES[_WITH_A_SCORE[skill.id]]
            fighter.set_base(score, max(fighter.base(score), fighter.skills.pop(name)))
        if basis := _basis_of(skill):
            fighter.skill_bases[_WITH_A_SCORE.get(skill.id, name)] = basis
        if skill.id == "POWERSKILL":
            reading.power_skills.append(name)
        reading.use(skill, *skill.adders)  # they are its specialities
        if rest := reading.apply(skill, ()):
            reading.warnings.append(f"{name}: left to the referee: {described(rest)}.")


def _characteristic_of(skill: Entry) -> str:
    return fold(skill.text("CHARACTERISTIC")) or _USUAL_BASIS.get(skill.id, "")


def _basis_of(skill: Entry) -> Score | None:
    """None if its roll is the same whatever his characteristics."""
    basis = _characteristic_of(skill)
    return SCORES[basis] if basis in PRIMARY and not (skill.yes("FAMILIARITY") or skill.yes("PROFICIENCY")) else None


def _roll_of(reading: Reading, skill: Entry) -> int | None:
    """None if it is not rolled."""
    basis = _characteristic_of(skill)
    if skill.tag != "SKILL" or skill.yes("LEVELSONLY") or skill.id.endswith("LEVELS"):
        return None
    if skill.whole("ROLL") > 0:
        return skill.whole("ROLL")
    if basis not in PRIMARY and skill.id not in _BACKGROUND:
        return None
    if skill.yes("FAMILIARITY") or skill.yes("PROFICIENCY"):
        return UNSKILLED if skill.yes("FAMILIARITY") else _PROFICIENT
    return (roll_for(reading.fighter.score(SCORES[basis])) if basis in PRIMARY else _GENERAL_ROLL) + skill.whole()


def _name_of(skill: Entry) -> str:
    """Such as Stealth, KS: Chess, or a Power skill's own name. Rules look for Breakfall under that name."""
    kind = skill.text("ALIAS") if skill.id != "BREAKFALL" else ""
    kind, subject = kind or skill.id.replace("_", " ").title(), skill.text("INPUT")
    if skill.id.endswith("SKILL"):
        subject = subject or re.sub(r"(?i)^power(?: skill)?:? ", "", skill.text("NAME"))
    if subject and skill.id in ("POWERSKILL", "CUSTOMSKILL"):
        return subject[:LONGEST_NAME]
    return (f"{kind.rstrip(':')}: {subject}" if subject and subject not in kind else kind)[:LONGEST_NAME]


def _read_rapid_attack(reading: Reading, skill: Entry) -> None:
    """In 6th edition it is one skill for both kinds, unless a limitation takes one away."""
    fighter = reading.fighter
    said = fold(" ".join([skill.id if reading.edition < 6 else "", *(one.id + one.label for one in skill.modifiers)]))
    said += fold(skill.text("OPTION_ALIAS"))
    if skill.is_slot:
        return
    for kind, other in (("hth", "ranged"), ("ranged", "hth")):
        if (kind in said or other not in said) and kind not in fighter.rapid_attack:
            fighter.rapid_attack = [*fighter.rapid_attack, "hth" if kind == "hth" else "ranged"]
    reading.use(skill)
    reading.used.update(one.element for one in skill.modifiers if re.search("hth|ranged", fold(one.id + one.label)))


def _read_levels(reading: Reading, skill: Entry, built_into: list[str]) -> None:
    breadth, said, count = skill.word("OPTIONID"), skill.text("OPTION_ALIAS"), skill.whole()
    in_slot = skill.is_slot and not built_into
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
        covers = list(_BREADTHS.get(breadth, [])) or attacks_named(reading, skill)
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


def attacks_named(reading: Reading, skill: Entry) -> list[str]:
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
