"""A sheet's spells, whatever its format."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from onmark.core.limits import LONGEST_NAME
from onmark.core.text import excerpt, fold
from onmark.game.notices import Fix, Notice
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import STRIKES, Energy, Spell, SpellKind
from onmark.gurps.model.spell_notation import parse_resistance
from onmark.gurps.rules.magic import spellbook
from onmark.sheets.gurps.common.damage_text import type_suggested
from onmark.sheets.gurps.common.parts import Usage, Warnings, name_all, some
from onmark.sheets.gurps.common.rows import within_limit
from onmark.sheets.gurps.powers import spell_text

_KINDS: dict[str, SpellKind] = {
    "regular": "regular",
    "area": "area",
    "missile": "missile",
    "melee": "melee",
    "block": "blocking",
    "jet": "jet",
}
_HEALS = {"minor healing": 1, "major healing": 2}  # HP for each point of energy


@dataclass
class Listed:
    """One spell, in the sheet's own words."""

    name: str
    level: int | None
    cost: str = ""
    maintain: str = ""
    time: str = ""
    duration: str = ""
    kind: str = ""
    resist: str = ""
    college: str = ""
    notes: str = ""
    usages: list[Usage] = field(default_factory=list)


def learn(fighter: Fighter, all_listed: list[Listed], warnings: Warnings) -> None:
    """Before the attack lines become weapons: each is given the damage of its spell's least energy."""
    within_limit(len(all_listed), spellbook.MOST_SPELLS, "spells")
    taken: set[str] = set()
    usable = [one for one in all_listed if one.level or one.usages]
    for listed in usable:
        plain = name = listed.name[: LONGEST_NAME - 5].strip() or "Spell"
        copies = 1
        while fold(name) in taken:
            copies += 1
            name = f"{plain} {copies}"
        taken.add(fold(name))
        fighter.spells.append(_spell(name, listed, fighter, warnings))
    unlearnt = [one.name for one in all_listed if not (one.level or one.usages)]
    name_all("Spells that have no level, so are left out", unlearnt, warnings)
    pairs = list(zip(fighter.spells, usable, strict=True))
    if guessed := [spell.name for spell, listed in pairs if not listed.level]:
        said = f"These spells have no level, so it is taken to be IQ: {some(guessed)}."
        warnings.append(Notice(said, Fix("spell", "skill", guessed[0])))
    if least := [spell.name for spell in fighter.spells if spell.time and "time" in spell.unread]:
        warnings.append(f"These spells take their least time, unless cast is given time=: {some(least, 30)}.")
    if asking := [spell.name for spell in fighter.spells if spell.energy is None]:
        said = f"The sheet gives no number for the cost of these spells, so cast asks for energy=: {some(asking, 30)}."
        warnings.append(Notice(said, Fix("spell", "energy", asking[0]), serious=False))


def _spell(name: str, listed: Listed, fighter: Fighter, warnings: Warnings) -> Spell:
    spell = Spell(name=name, skill=listed.level or fighter.iq, kind=_kind(listed), per=0)
    spell.information = "inf" in fold(listed.kind)
    spell.concentration = bool(re.search(r"(?<!not )(?:requires?|needs?) (?:\w+ )?concentration", fold(listed.notes)))
    spell.heals = _HEALS.get(fold(name).partition(" (")[0], 0)
    spell.tags = ["mind control"] if "mind control" in fold(listed.college) else []
    _resistance(spell, listed)
    for usage in listed.usages:
        _grow_the_touch(usage, spell, listed, warnings)
        usage.damage, per, further = spell_text.damage(usage.damage, _helping(spell, listed))
        _give_a_type(usage, spell, warnings)
        usage.spell, usage.natural, usage.parry, usage.block = name, True, "", ""
        usage.skill = usage.skill or listed.level
        usage.ranged = usage.ranged or spell.kind == "missile"
        spell.per, spell.further = spell.per or per, spell.further or further
    _cost(spell, listed)
    _times(spell, listed)
    return spell


def _grow_the_touch(usage: Usage, spell: Spell, listed: Listed, warnings: Warnings) -> None:
    """In a Melee spell's `1d-2 cr +1d`, energy buys more of the spell's dice, and not more punches."""
    cost = spell_text.energy(listed.cost, area=False)
    has_two_parts = re.fullmatch(r"\d+d(?:[+-]\d+)? ?cr ?\+ ?\d+d(?:[+-]\d+)?(?: [a-z]+)?", fold(usage.damage))
    if spell.kind == "melee" and has_two_parts and cost and cost.least == 1 and cost.most is not None:
        said = f"{spell.name}: in {usage.damage!r}, the second dice are taken to be for each point of energy."
        warnings.append(Notice(said))
        usage.damage += "/point"


def _helping(spell: Spell, listed: Listed) -> int:
    """The energy that buys a line's dice, where the line does not say: the least that can be put in."""
    cost = spell_text.energy(listed.cost, area=False) if spell.kind in STRIKES else None
    return max(1, cost.least) if cost else 1


def _give_a_type(usage: Usage, spell: Spell, warnings: Warnings) -> None:
    """Dice with no type are the punch that delivers a Melee spell, or else are of the kind that its name suggests."""
    found = re.fullmatch(r"(\d+d(?:[+-]\d+)?)( ?\+ ?[a-z].*)?", fold(usage.damage).strip())
    type = "cr" if found and found[2] and spell.kind == "melee" else type_suggested(spell.name)
    if found and type:
        said = f"{spell.name} has only {usage.damage!r} for its damage on the sheet: {found[1]} {type} is a guess."
        warnings.append(Notice(said))
        usage.damage = f"{found[1]} {type}{found[2] or ''}"


def _kind(listed: Listed) -> SpellKind:
    """Of two classes, the first. A Regular spell that is not resisted, and has an attack line, is a jet."""
    named = re.search("|".join(_KINDS), fold(listed.kind))
    kind = _KINDS[named[0]] if named else "regular"
    if kind != "regular" or not listed.usages:
        return kind
    first = listed.usages[0]
    if fold(first.usage) == "area":
        return kind if named else "area"
    if re.search(r"\bjet\b|breath", fold(f"{first.usage} {listed.name}")):
        return "jet"
    if not named and (first.ranged or first.acc):
        return "missile"
    return "regular" if _resisted_by(listed) else "jet"


def _resisted_by(listed: Listed) -> str:
    """GCA puts it in the class: `Regular/R-HT`."""
    in_class = re.search(r"(?i)\b(?:R-|resisted by )(.+)", listed.kind)
    words = listed.resist or (in_class[1] if in_class else "")
    return "" if re.fullmatch(r"-*|none|no|n/a", fold(words)) else words


def _resistance(spell: Spell, listed: Listed) -> None:
    if words := _resisted_by(listed):
        try:
            spell.resist, spell.resist_bonus = parse_resistance(
                re.sub(r"^(?:higher|better) of ", "", spell_text.tidy(words))
            )
        except ValueError:
            spell.unread["resist"] = excerpt(words)


def _cost(spell: Spell, listed: Listed) -> None:
    area = spell.kind == "area"
    spell.energy = spell_text.energy(listed.cost, area)
    if spell.energy is None and spell.kind == "missile":
        spell.energy = Energy(spell.per or 1, spell.per or 1)
    elif spell.energy is None and (spell.per or spell.heals):
        spell.energy = Energy(spell.per or 1, 0)
    if spell.energy is None:
        spell.unread["energy"] = excerpt(listed.cost)
    elif spell.energy.most == 0:
        spell.cost_in_words = excerpt(listed.cost)
    varies = spell.energy is not None and spell.energy.most is not None
    if not spell.per and (spell.heals or spell.kind == "missile" or (spell.kind in STRIKES and varies)):
        spell.per = max(1, spell.energy.least) if spell.energy and not spell.heals else 1
    if not listed.usages:
        spell.per = 1
    maintain = spell_text.upkeep(listed.maintain, listed.cost, area)
    if maintain is None:
        spell.unread["maintain"] = excerpt(listed.maintain)
    spell.maintain = maintain or ""


def _times(spell: Spell, listed: Listed) -> None:
    """A Missile's `1-3 sec` is the time that it may be built up for."""
    time, lasts = spell_text.seconds(listed.time), spell_text.seconds(listed.duration)
    if spell.kind not in ("missile", "blocking"):
        spell.time = 0 if time is None else max(1, time)
        if spell.energy and spell_text.is_by_energy(listed.time):
            spell.time *= max(1, spell.energy.least // spell.energy.over)
        if time is None or not spell_text.is_exact(listed.time):
            spell.unread["time"] = excerpt(listed.time)
    spell.lasts = lasts or 0
    if lasts is None:
        spell.unread["lasts"] = excerpt(listed.duration)


def arm(fighter: Fighter) -> None:
    """After the weapons are made. A Regular or Area spell does its line's damage to its subjects when it is cast."""
    for spell in fighter.spells:
        lines = spellbook.attacks_of(fighter, spell.name)
        if spell.kind in ("regular", "area") and lines and lines[0].damage and lines[0].damage.is_rolled:
            spell.damage = replace(lines[0].damage, tags=tuple(lines[0].tags))
        for weapon in lines if spell.kind == "missile" else ():
            weapon.blockable, weapon.thrown = True, False
        if spell.kind in STRIKES and not lines:
            fighter.weapons.append(spellbook.new_attack(fighter, spell))
