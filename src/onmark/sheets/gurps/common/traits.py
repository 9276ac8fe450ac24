"""The names of the traits that matter in a fight, and what each does to a fighter."""

import re
from typing import Any

from onmark.core.text import excerpt, fold
from onmark.gurps.model.body import TOLERANCES
from onmark.gurps.model.damage_notation import TYPES
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.common.damage_text import condition, opening_damage, type_in, type_suggested
from onmark.sheets.gurps.common.parts import Trait, Usage
from onmark.sheets.gurps.powers import limits, monsters

Changes = dict[str, Any]

_PLAIN: dict[str, Changes] = {
    "combat reflexes": {"combat_reflexes": True, "reflexes": 15},
    "enhanced time sense": {"ets": True, "combat_reflexes": True, "reflexes": 15},
    "high pain threshold": {"high_pain_threshold": True},
    "low pain threshold": {"low_pain_threshold": True},
    "supernatural durability": {"supernatural_durability": True},
    "trained by a master": {"master": True},
    "weapon master": {"master": True},
    "ambidexterity": {"ambidextrous": True},
    "peripheral vision": {"peripheral_vision": True},
    "360° vision": {"vision_360": True},
    "360 vision": {"vision_360": True},
    "perfect balance": {"perfect_balance": True},
    "unkillable": {"unkillable": True},
    "fit": {"fit": 1},
    "very fit": {"fit": 2},
    "unfazeable": {"unfazeable": True},
    "unhealing": {"unhealing": True},
    "constriction attack": {"constriction": True},
    "see invisible": {"see_invisible": True},
    "invisibility": {"invisible": True},
    **{sight: {"dark_vision": True} for sight in ("dark vision", "darkvision", "infravision")},
    **{luck: {"luck": True} for luck in ("luck", "extraordinary luck", "ridiculous luck")},
    **{f"luck, {level}": {"luck": True} for level in ("extraordinary", "ridiculous")},
}
_TOLERANCES: dict[str, Changes] = {
    "no blood": {},
    "unliving": {"tolerance": "unliving"},
    "homogenous": {"tolerance": "homogenous"},
    "homogeneous": {"tolerance": "homogenous"},
    "diffuse": {"tolerance": "diffuse"},
    **{f"no {part}": {f"no_{part}": True} for part in ("brain", "vitals", "head", "neck", "eyes")},
}
# The field that each level adds to, and the most that the field can hold.
_LEVELLED = {
    "extra attack": ("attacks", 100),
    "altered time rate": ("maneuvers", 100),
    "hard to kill": ("hard_to_kill", 1000),
    "hard to subdue": ("hard_to_subdue", 1000),
    "super jump": ("super_jump", 20),
    "extra arm": ("arms", 100),
    "fearlessness": ("fearlessness", 1000),
    "magic resistance": ("magic_resistance", 1000),
    "night vision": ("night_vision", 9),
    "slippery": ("slippery", 1000),
}
_ADDED = dict(_LEVELLED.values())
_SHORT = {
    "hpt": "high pain threshold",
    "ets": "enhanced time sense",
    "atr": "altered time rate",
    "tbam": "trained by a master",
    "extra attacks": "extra attack",
    "extra arms": "extra arm",
    "it": "injury tolerance",
    "dr": "damage resistance",
}
_REDUCTION = ("damage reduction", "injury reduction")

_ATTACKS = re.compile(
    r"(?:innate|burning|corrosion|crushing|cutting|fatigue|impaling|(?:small |large |huge )?piercing|toxic) attack"
    r"|affliction|binding"
)
_DICE = r"\d+d(?:[+x-]\d+)*(?:\([\d.]+\))?"
_NO_DAMAGE = re.compile(r"-*|aff\.?|spec(?:ial|\.)?|see notes?")
_BODY_PARTS = re.compile(r"claws|teeth|fangs|talons|hooves|beak|striker")
_OTHER_ATTACKS = ("leech", "static", "obscure", "neutralize")
_SWITCHED = ("flight", "invisibility", "insubstantiality", "shadow form", "growth", "shrinking", "obscure", "static")
_FOR_THE_REFEREE = re.compile(
    r"(?:360|alternate form|bad grip|blindness|body of|combat paralysis|compartmentalized"
    r"|danger sense|daredevil|dependency|dread|easy to kill|extra head|extra life|flight|fragile|ghost form"
    r"|gunslinger|ham-fisted|hemophilia|heroic archer|immun|insubstantial|lame|leech"
    r"|mind control|mind shield|neutralize|obscure|one arm"
    r"|one eye|one hand|pacifism.*reluctant"
    r"|peripheral vision|possession|recovery|regeneration|resistant(?!.*(?:disease|sickness))|sealed|shadow form"
    r"|(?:long |short )?spines|static|telekinesis|terror|unfit|very unfit|vampiric bite|vulnerab|warp"
    r"|weakness|wounded|injury tolerance)"
)
_IN_THE_NUMBERS = re.compile(rf"^enhanced (?:dodge|parry|block)|{_BODY_PARTS.pattern}|striking st")
_NO_BEARING = re.compile(
    r"(?:appearance|attractive|handsome|beautiful|fashion sense|voice|charisma|wealth|debt|independent income|status"
    r"|(?:\w+ )?rank|reputation|social (?:regard|stigma)|language|cultural familiarity|all(?:y|ies)|contacts?|patrons?"
    r"|enem(?:y|ies)|dependents?|duty|secret|claim to hospitality|legal enforcement powers|signature gear"
    r"|(?:high|low) tl)$"
)

_SOURCES = ("biological", "chi", "divine", "elemental", "magical", "moral", "nature", "psionic", "spirit", "super")
_SOURCE_WORDS = {**{word: word for word in _SOURCES}, "magic": "magical", "mana": "magical", "psi": "psionic"}
_POWERS = {
    "sorcery": "magical",
    **dict.fromkeys(("telepathy", "esp", "psychokinesis", "pyrokinesis", "teleportation"), "psionic"),
}


def kind(trait: Trait) -> str:
    return _SHORT.get(trait.kind, trait.kind)


def is_dr(trait: Trait) -> bool:
    return kind(trait) == "damage resistance"


def is_flexible(trait: Trait) -> bool:
    return trait.detail("tough skin", "flexible") is not None


def is_switched(trait: Trait) -> bool:
    """Whether it is a power that can be on or off."""
    if trait.detail("always on"):
        return False
    if trait.member or trait.switchable:
        return True
    return bool(trait.kind in _SWITCHED or trait.detail("switchable", "force field", "costs fatigue"))


def names_a_set(name: str) -> bool:
    """For formats that do not mark a container as one."""
    return bool(re.search(r"alternat(?:e|ive) (?:abilit|attack)", fold(name)))


def is_attack(trait: Trait) -> bool:
    """Whether switching to it from another attack is free."""
    return bool(_ATTACKS.match(trait.kind)) or trait.kind in _OTHER_ATTACKS


def lacks_attack_line(trait: Trait) -> bool:
    """An Affliction that only grants an advantage needs none."""
    return bool(_ATTACKS.match(trait.kind)) and not trait.usages and not trait.detail("advantage")


def is_a_body_part(trait: Trait) -> bool:
    return bool(_BODY_PARTS.search(trait.kind))


def own_damage(trait: Trait) -> str:
    """What an Innate Attack, Affliction or Binding does by its name and level. Only dice, if nothing gives a type."""
    level = max(1, trait.level)
    if trait.kind.startswith("affliction"):
        return affliction(trait)
    if trait.kind.startswith("binding"):
        return f"ST {level} bind"
    named = re.search(rf"\b{_DICE}|\b\d{{1,4}}(?= (?:points?|pts?|hp|fp)\b)", fold(trait.name))
    return f"{named[0] if named else f'{level}d'} {_type_of(trait)}".strip()


def _type_of(trait: Trait, usage: Usage | None = None) -> str:
    """The name is surer than the notes, and a word for a type is surer than one that only suggests it."""
    name = f"{trait.name} {usage.usage if usage else ''}"
    bare = (TYPES[one.words] for one in trait.modifiers if one.words in TYPES)
    notes = f"{trait.notes} {usage.notes if usage else ''}"
    return type_in(name) or next(bare, "") or type_in(notes) or type_suggested(name)


def completed_attack(trait: Trait, usage: Usage) -> str:
    """The damage of a line that has only its dice, only its type or neither, where the words round it give the rest."""
    written, notes = fold(usage.damage), fold(trait.notes)
    if re.fullmatch(_DICE, written):
        type = _type_of(trait, usage)
        return f"{written} {type}" if type else ""
    if written not in TYPES and not _NO_DAMAGE.fullmatch(written):
        return ""
    if fold(usage.usage) in ("parry", "block"):
        return ""
    for words in (fold(usage.notes), notes) if written not in TYPES else ():
        roll = re.search(r"\b(ht|will|dx|iq|per) ?([+-] ?\d{1,2})?(?: roll)? or\b", words)
        if roll and condition(words) and not re.search(r"\bor (?:take|suffer|lose) \d", words):
            return f"{roll[1].upper()}{(roll[2] or '').replace(' ', '')} aff"
    if notes.startswith("affliction"):
        return affliction(trait)
    if (noted := re.match(rf"[a-z ]+ attack,? ({_DICE})", notes)) and type_in(noted[0]):
        return f"{noted[1]} {type_in(noted[0])}"
    if opening := opening_damage(usage.notes):
        return opening
    damage = own_damage(trait) if _ATTACKS.match(trait.kind) and not trait.detail("advantage") else ""
    return damage if " " in damage else f"{damage} {written}" if damage and written in TYPES else ""


def affliction(trait: Trait) -> str:
    """Some sheets give the roll as a Resistible modifier, and leave the level at 1."""
    based, resistible = trait.detail("based on"), limits.resistance(trait.details)
    roll = re.search(r"\b(?:st|dx|iq|will|per)\b", based.words) if based else None
    strength = resistible.strength if resistible else 1 - max(1, trait.level)
    return f"{roll[0].upper() if roll else 'HT'}{strength:+} aff".replace("+0", "")


def is_in_the_numbers(trait: Trait) -> bool:
    """Whether a sheet's scores and attack lines already show all that it does."""
    return bool(trait.usages or trait.in_totals or _IN_THE_NUMBERS.search(trait.kind))


def has_no_bearing(trait: Trait) -> bool:
    return bool(_NO_BEARING.match(trait.kind))


def limit_of(trait: Trait) -> str:
    """What a DR trait is limited to, if anything."""
    found = trait.detail("limited", "against", "vs", "only vs", "only against")
    if found is None:
        alone = (re.fullmatch(r"(fire|heat|cold|acid|electricity) only", one.words) for one in trait.details)
        return next((one[1] for one in alone if one), "")
    if found.words.startswith("limited use"):
        return ""
    words = re.sub(r"^(?:limited(?: defen[cs]es?)?|(?:only )?(?:against|vs\.?))\W*", "", found.words)
    following = trait.details[trait.details.index(found) + 1 :]
    return found.notes or words or (following[0].name if following else "something")


def changes_of(trait: Trait, hp: int = 10) -> Changes | None:
    """The fields that a trait sets or adds to; None if the rules know nothing of it."""
    name = kind(trait)
    if name == "combat reflexes" and trait.points in (5, 10) and not trait.modifiers:
        return {"reflexes": trait.points}  # the lesser tiers of the hesitation rule
    if name == "supernatural durability":
        return {**_PLAIN[name], "weakness": excerpt(trait.notes or ", ".join(one.name for one in trait.details), 200)}
    if name in _PLAIN:
        return _PLAIN[name]
    if name in _LEVELLED:
        return {_LEVELLED[name][0]: max(1, trait.level)}
    if name == "fearfulness":
        return {"fearlessness": -max(1, trait.level)}
    if name.startswith("injury tolerance") or name in _TOLERANCES or name in _REDUCTION:
        return _tolerance(trait)
    if is_dr(trait):
        return {"hardened": hardening(trait)} if hardening(trait) and not trait.layers else {}
    return monsters.changes_of(trait, hp)


def hardening(trait: Trait) -> int:
    hardened = trait.detail("hardened")
    return min(6, max(1, hardened.levels or int(hardened.figure or 1))) if hardened else 0


def _tolerance(trait: Trait) -> Changes | None:
    words = "; ".join([fold(trait.name), *(one.words for one in trait.modifiers)])
    if not any(name in words for name in (*_TOLERANCES, *_REDUCTION)):
        words = re.sub(r"\([^)]*\)", "", fold(trait.notes))
    found = [change for name, change in _TOLERANCES.items() if name in words]
    for modifier in trait.modifiers:
        modifier.read |= any(name in modifier.words for name in (*_TOLERANCES, *_REDUCTION))
    if reduction := re.search(r"(?:damage|injury) reduction\W{0,4}(\d{0,6})", words):
        found.append({"damage_reduction": max(2, int(reduction[1] or trait.level))})
    return {key: value for change in found for key, value in change.items()} if found else None


def apply(fighter: Fighter, changes: Changes) -> dict[str, int]:
    """Give a fighter what a trait changes. Returns how far each number moved, which is what switching it off undoes."""
    moved = {}
    for key, value in changes.items():
        before = getattr(fighter, key)
        if key == "tolerance":
            setattr(fighter, key, max(before, value, key=TOLERANCES.index))
        elif isinstance(value, list):
            setattr(fighter, key, list(dict.fromkeys([*before, *value])))
        elif isinstance(value, str):
            setattr(fighter, key, before or value)
        else:
            after = min(before + value, _ADDED[key]) if key in _ADDED else max(before, value)
            setattr(fighter, key, after)
            if after != before:
                moved[key] = after - before
    return moved


def is_for_the_referee(trait: Trait) -> bool:
    """Whether it matters in a fight, though no rule here acts on it."""
    return bool(_FOR_THE_REFEREE.match(fold(trait.name)))


def power_of(trait: Trait) -> tuple[str, str]:
    """A guess at its source and its power, since nothing marks a power modifier."""
    for modifier in trait.details:
        if modifier.enhances or (trait.kind in ("detect", "neutralize") and modifier.words == "magic"):
            continue
        named = modifier.words.startswith(("power modifier", "pm"))
        words = re.findall(r"[^\W\d]+", f"{modifier.words} {fold(modifier.notes)}" if named else modifier.words)
        words = [word for word in words if word not in ("power", "modifier", "pm")] if named else words
        word = words[0] if words and (named or len(words) < 3) else ""
        if word in _POWERS:
            return _POWERS[word], word
        if word in _SOURCE_WORDS and words[1:2] in ([], ["passive"], ["dependent"], ["sensitive"], ["power"]):
            return _SOURCE_WORDS[word], ""
        if named and word:
            return _SOURCE_WORDS.get(word, ""), "" if word in _SOURCE_WORDS else word
    return "", ""
