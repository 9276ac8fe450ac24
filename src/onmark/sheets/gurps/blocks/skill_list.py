"""A stat block's skills, and which of them goes with an attack."""

import re
from collections.abc import Mapping

from onmark.core.text import fold
from onmark.sheets.gurps.blocks.text import clauses
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.parts import Usage

_DIFFICULTY = re.compile(r"\s*\((?:\w+/)?(?:E|A|H|VH)\)")
# `Brawling DX+2 [4]-14`, with the price written as a semicolon. Either number may be missing.
_RELATIVE = re.compile(
    r"(?P<name>.*?)[ :=(]+(?P<base>DX|IQ|HT|Will|Per)(?P<by> ?\+\d\d?| ?-[0-6](?!\d))?\)?"
    r"(?:[ ;:=-]+(?P<level>\d\d?))?[ ;*]*"
)
_ABSOLUTE = re.compile(r"(?P<name>.*?)[ ;:=(-]*(?P<level>\d{1,2})\)?[ ;*]*")
_LAST_NUMBER = re.compile(r"(?<!TL)[ :=-]\d\d?$")  # the level, or the price where a level follows
_NOT_FOR_HITTING = ("fast-draw", "armoury", "armory", "connoisseur", "holdout", "smith", "hobby", "expert")
_FOR_THROWING = ("thrown weapon", "spear thrower")


def read_skills(text: str, draft: Draft) -> None:
    """The fighter's attributes must have been read."""
    for clause in clauses(text):
        words = re.sub(r"\s*\[[^\]]*\]", ";", _DIFFICULTY.sub("", clause))
        found = _RELATIVE.fullmatch(words)
        if found and not found["level"] and _LAST_NUMBER.search(found["name"]):  # `Brawling-14 (DX+2)`
            words, found = found["name"], None
        if found:
            relative = getattr(draft.fighter, fold(found["base"])) + int(found["by"] or 0)
            draft.learn(_LAST_NUMBER.sub("", found["name"].strip(";")), int(found["level"] or relative))
        elif found := _ABSOLUTE.fullmatch(words):
            draft.learn(found["name"].replace(";", ""), int(found["level"]))


def level_with(usage: Usage, skills: Mapping[str, int]) -> int | None:
    """That of the skill whose name fits the attack best."""
    fits = [(fit, level) for skill, level in skills.items() if (fit := _fit(skill, usage))]
    if fits or not usage.natural:
        return max(fits)[1] if fits else None
    arts = ("innate attack",) if usage.ranged else ("brawling", "karate", "boxing")
    return max((level for skill, level in skills.items() if skill.startswith(arts)), default=None)


def _fit(skill: str, usage: Usage) -> tuple[bool, int] | None:
    """Whether it throws as the attack does, and how much of the name it matches: `Guns (Pistol)` serves a pistol."""
    throws = skill.startswith(_FOR_THROWING)
    if skill.startswith(_NOT_FOR_HITTING) or (throws and not usage.ranged and (usage.reach or usage.parry)):
        return None
    parts = [part.strip() for part in re.split(r"[/()]", skill)]
    matched = [len(part) for part in parts if len(part) > 2 and part in fold(usage.owner)]
    return (throws == usage.ranged, max(matched)) if matched else None
