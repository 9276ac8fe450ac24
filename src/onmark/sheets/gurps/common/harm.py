"""A weapon's damage and follow-up, and what a trait's modifiers add to them."""

import re
from typing import Any

from msgspec.structs import replace

from onmark.core.text import excerpt, fold
from onmark.game.notices import Fix, Notice
from onmark.gurps.model import forms
from onmark.gurps.model.damage_notation import IGNORES_DR, Damage
from onmark.gurps.model.weapon import Weapon
from onmark.sheets.gurps.common.damage_text import condition, read_damage, resistance_in, stand_in
from onmark.sheets.gurps.common.parts import Modifier, Warnings, first_with, some
from onmark.sheets.gurps.powers import limits

_FOLLOW_UP = re.compile(r"(?:(?:\+|,|and|plus|with)\s*)*(?:a )?(follow.?up|linked)?\W*")
_DAMAGE_FLAGS = {
    "double knockback": "double_knockback",
    "no knockback": "no_knockback",
    "no wounding": "no_wounding",
    "no blunt trauma": "no_blunt_trauma",
    "explosion": "explosive",
    "explosive": "explosive",
    "incendiary": "incendiary",
    "surge": "surge",
    "radiation": "radiation",
}
_WEAPON_FLAGS = {
    "area effect": "area",
    "emanation": "area",
    "cone": "cone",
    "malediction": "malediction",
    "blockable": "blockable",
}
_WIDEST = 1000  # yards of radius; no map is wider
_FOR_THE_REFEREE = re.compile(
    r"aura|blood agent|contact agent|respiratory|cosmic|costs (?:fatigue|h)|cyclic|guided|homing|limited use|link\b"
    r"|onset|resistible|side effect|symptoms|takes (?:recharge|extra)|wall|persistent|\w+-based|sense.based"
    r"|increased range|reduced range|engulfing|no dr|fragmentation"
)


def _read_spread(weapon: Weapon, modifiers: list[Modifier]) -> None:
    """Each level of Area Effect doubles the radius, and each of Cone is a yard of width."""
    if area := first_with(modifiers, "area effect"):
        yards, levels = _yards_or_levels(area)
        weapon.radius = min(_WIDEST, yards or (2 ** min(levels, 10) if levels else 0))
    if cone := first_with(modifiers, "cone"):
        yards, levels = _yards_or_levels(cone)
        weapon.width = yards or levels


def _yards_or_levels(modifier: Modifier) -> tuple[int, int]:
    yards = re.search(r"(?<![\d.,/])(\d{1,4})[ -]?(?:yards?|yds?)\b", fold(f"{modifier.name} {modifier.notes}"))
    level = re.search(r" (\d{1,2})$", modifier.name.strip())
    return int(yards[1]) if yards else 0, max(0, modifier.levels) or (int(level[1]) if level else 0)


def arm(weapon: Weapon, text: str, notes: str, modifiers: list[Modifier], warnings: Warnings) -> None:
    """Give a weapon its damage, and say what could not be used."""
    damage, rest = read_damage(text)
    if damage is None:
        weapon.text = excerpt(text, 100)
    else:
        weapon.damage = _modified(damage, modifiers, weapon.name, warnings)
        _tag(weapon, text, warnings)
        if rest := _follow(weapon, _fragments(weapon, rest, warnings), warnings):
            if damage.is_rolled and not weapon.follow_up:
                weapon.resist, rest = resistance_in(rest)
            if re.search(r"[^\s,()]", rest):
                _leave(f"{weapon.name} does {damage}", rest, warnings)
    for start, flag in _WEAPON_FLAGS.items():
        if first_with(modifiers, start):
            setattr(weapon, flag, True)
    _read_spread(weapon, modifiers)
    carried = first_with(modifiers, "follow-up")
    if weapon.damage and not weapon.follow_up:
        _follow_in_notes(weapon, notes, carried, warnings)
    if any(one and one.type == "aff" for one in (weapon.damage, weapon.follow_up)):
        named = [one.name for one in modifiers if not one.words.startswith(("secondary", "reduced", "extended"))]
        inflicts = condition(text) or condition("; ".join(named)) or condition(f"{weapon.name} {notes}")
        weapon.inflicts = inflicts or "stun"
        if inflicts is None:
            said = f"{weapon.name}: the affliction is taken to stun."
            warnings.append(Notice(said, Fix("weapon", "inflicts", weapon.name)))
    if carried and weapon.follow_up:
        weapon.follow_up_resist = limits.resistance(modifiers) or weapon.follow_up_resist
    elif (roll := limits.resistance(modifiers)) and not _is_its_own_roll(roll, weapon.damage):
        weapon.resist = roll
    limits.read_cycles(weapon, modifiers)
    limits.read_costs(weapon, modifiers)
    if left := [one.name for one in modifiers if _FOR_THE_REFEREE.match(one.words) and not one.applied]:
        warnings.append(f"{weapon.name}: not applied: {'; '.join(excerpt(name, 40) for name in left[:8])}.")


def _is_its_own_roll(roll: Damage, damage: Damage | None) -> bool:
    """An affliction that says its roll twice is still resisted once."""
    return damage is not None and damage.type == "aff" and damage.strength == roll.strength


def _leave(played: str, rest: str, warnings: Warnings) -> None:
    """Dice or a roll that go unplayed would change a result."""
    serious = bool(re.search(r"\dd\b|\d ?(?:fp|pi|tox)|\b(?:ht|will)\b", rest))
    warnings.append(Notice(f"{played}; the rest, {excerpt(rest, 100)!r}, is up to you.", serious=serious))


def _tag(weapon: Weapon, text: str, warnings: Warnings) -> None:
    """Where the sheet has a word such as `cold` for the type."""
    if (tag := stand_in(text)) is None:
        return
    weapon.tags = [tag] if tag else []
    said = f"{weapon.name}: {excerpt(text)!r} is played as {weapon.damage}"
    said += ", but is no poison. Check whether DR should stop it." if tag == forms.PLAIN else "."
    warnings.append(Notice(said, Fix("weapon", "damage", weapon.name, str(weapon.damage)), serious=tag == forms.PLAIN))


def _fragments(weapon: Weapon, rest: str, warnings: Warnings) -> str:
    """What is in square brackets after an explosion is never a follow-up. Gives what is still left."""
    found = re.match(r"\[(\d+d(?:[+-]\d+)?) ?([^\]]*)\]", rest)
    if not (found and weapon.damage and weapon.damage.explosive and (thrown := read_damage(f"{found[1]} cut")[0])):
        return rest
    weapon.damage = replace(weapon.damage, fragments=thrown.dice)
    if found[2] not in ("", "cut"):
        warnings.append(Notice(f"{weapon.name}: its fragments, {excerpt(found[0])}, are played as {thrown}."))
    return rest[found.end() :].strip()


def _follow_in_notes(weapon: Weapon, notes: str, carried: Modifier | None, warnings: Warnings) -> None:
    """In those of its Follow-Up modifier, or else in its own."""
    noted = re.search(r"follow.?up\W*(.*)", fold(notes))
    for words in (carried.notes if carried else "", noted[1] if noted else ""):
        weapon.follow_up, rest = read_damage(words)
        if weapon.follow_up:
            weapon.follow_up_resist, rest = resistance_in(limits.cycles_in(weapon, rest))
            if re.search(r"\w", rest):
                _leave(f"{weapon.name} has a follow-up of {weapon.follow_up}", rest.strip(" ,.;"), warnings)
            return
    if noted and not carried:
        said = f"{weapon.name}: the follow-up was not understood: {excerpt(noted[0])!r}."
        warnings.append(Notice(said, Fix("weapon", "follow_up", weapon.name)))


def _follow(weapon: Weapon, rest: str, warnings: Warnings) -> str:
    """Read a second damage after the first, and return what is still left."""
    lead = _FOLLOW_UP.match(rest)
    assert lead
    second, more = read_damage(rest[lead.end() :].replace("]", " ", 1))
    if second is None or lead[1] == "linked" or not (lead[1] or rest.startswith(("[", "+", "plus"))):
        return rest
    weapon.follow_up = second
    if not lead[1]:
        warnings.append(f"{weapon.name}: the extra {second} is taken as a follow-up.")
    weapon.follow_up_resist, more = resistance_in(limits.cycles_in(weapon, more))
    return more if re.search(r"\w", more) else ""


def _modified(damage: Damage, modifiers: list[Modifier], name: str, warnings: Warnings) -> Damage:
    changes: dict[str, Any] = {flag: True for start, flag in _DAMAGE_FLAGS.items() if first_with(modifiers, start)}
    if (divisor := first_with(modifiers, "armor divisor")) and damage.divisor == 1:
        size = IGNORES_DR if re.search("∞|ignore", divisor.words + fold(divisor.notes)) else divisor.figure
        if size and 0.01 <= size <= IGNORES_DR:
            changes["divisor"] = size
        else:
            said = f"{name}: its Armor Divisor has no size on the sheet, so none is used."
            warnings.append(Notice(said, Fix("weapon", "damage", name, str(damage))))
    for cosmic in (one for one in modifiers if one.words.startswith("cosmic") and "irresistible" in one.said):
        changes["divisor"] = IGNORES_DR
        cosmic.applied = bool(re.fullmatch(r"cosmic\W+irresistible(?: attack)?\W*", cosmic.said))
    modified = replace(damage, **changes)
    if modified != damage:
        warnings.append(f"{name}: its modifiers make {damage} into {modified}.")
    return modified


def warn_of_unread(weapons: list[Weapon], warnings: Warnings) -> None:
    unread = [one for one in weapons if one.damage is None and not (one.spell and not re.search(r"\dd", one.text))]
    unread = [one for one in unread if one.text or not one.block]  # a shield need do no damage
    # Dice that went unread are a lost attack. `Special` or a blank is usually no damage at all.
    with_dice = [one for one in unread if re.search(r"\dd", fold(one.text))]
    for group in (with_dice, [one for one in unread if one not in with_dice]):
        if group:
            names = some([f"{one.name} ({excerpt(one.text, 25) or 'none given'})" for one in group], 30)
            said = f"The damage was not understood, so give it with the weapon command: {names}."
            warnings.append(Notice(said, Fix("weapon", "damage", group[0].name), serious=group is with_dice))
