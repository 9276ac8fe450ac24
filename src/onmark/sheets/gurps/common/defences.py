"""Giving a sheet's one Parry and one Block to its weapons, where it does not say what they are made with."""

import re

from onmark.core.text import fold
from onmark.sheets.gurps.common import traits, weapons
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.parts import Usage
from onmark.sheets.gurps.common.rows import first_whole

SHIELD = re.compile("shield|buckler|cloak")
_NO_PARRY = re.compile(
    r"\b(?:bite|kick|teeth|fang|beak|peck|breath|gaze|aura|spit|sting|slam|trample|stomp|gore|touch|tail|venom)"
)


def is_quick(draft: Draft) -> bool:
    """Whether Combat Reflexes adds 1 to each defence."""
    return any((traits.changes_of(one) or {}).get("combat_reflexes") for one in draft.traits)


def from_skill(skill: int, draft: Draft) -> int:
    return skill // 2 + 3 + is_quick(draft)


def usages(draft: Draft) -> list[Usage]:
    return [*draft.usages, *(usage for trait in draft.traits for usage in trait.usages)]


def give_block(written: str, draft: Draft) -> None:
    if (first_whole(written) or 0) <= 0:
        return
    shields = [one for one in draft.usages if SHIELD.search(fold(one.owner))]
    if not shields:
        shields = [Usage("Shield", skill=draft.skills.get("shield", draft.fighter.dx), item=len(draft.usages))]
        draft.usages += shields
    shields[0].block = written


def _without_a_defence(draft: Draft) -> list[Usage]:
    return [
        one
        for one in usages(draft)
        if not (one.ranged or one.spell or one.parry or first_whole(one.block) or one.damage.endswith(" aff"))
    ]


def able_to_parry(draft: Draft) -> list[Usage]:
    """The attacks that have no Parry yet, and could have one."""
    named = ((one, fold(f"{one.owner} {one.usage}")) for one in _without_a_defence(draft))
    return [one for one, words in named if not _NO_PARRY.search(words) or " or " in fold(one.owner)]


def give_parry(written: str, remark: str, draft: Draft) -> None:
    """It goes to the weapon that `remark` names, or else to the most skilled. Others parry lower, as their skill is."""
    parry = first_whole(written) or 0
    if parry <= 0:
        return
    melee, able = _without_a_defence(draft), able_to_parry(draft)
    if not melee:
        melee = [weapons.punch(draft.fighter, draft.skills)]
        melee[0].item = len(draft.usages)
        draft.usages += melee
        draft.warnings.append(f"A punch was added to carry the {'block' if draft.printed else 'sheet'}'s Parry.")
    named = [one for one in melee if any(word in fold(one.owner) for word in re.findall(r"[a-z]{3,}", remark))]
    named = named or [one for one in able if one.natural == ("unarmed" in remark)] or able or melee[:1]
    best = max(one.skill or 0 for one in named)
    for one in [*named, *able]:
        lower = max(0, best // 2 - (one.skill or best) // 2)
        one.parry = f"{max(1, parry - lower)}{written[-1] if one in named and written[-1] in 'uf' else ''}"
