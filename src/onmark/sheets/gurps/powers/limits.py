"""What limits an attack or a power: its shots, its hands, its costs, and the cycles of a poison."""

import re
from collections.abc import Mapping

from onmark.core.limits import MOST_SCORE
from onmark.core.text import excerpt, fold
from onmark.game.notices import Fix, Notice
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.sheets.gurps.common.parts import Modifier, Usage, Warnings, first_with
from onmark.sheets.gurps.powers.spell_text import seconds_within

_SHOTS = re.compile(r"(?P<ammo>t|\d{1,6})(?:\+(?P<chambered>\d))?(?:x\d+s)?(?:\((?P<reload>\d{1,4})(?P<each>i?)\))?")
_BOW = re.compile(r"bow\b")
_BARE_HAND = re.compile(r"\b(?:punch|fist|claw|talon|judo|karate|brawling|boxing)")
_NO_HAND = re.compile(r"\b(?:kick|bite|butt|headbutt|stomp|knee|slam|boots?|helm\w*|teeth|fangs?)\b")
_IN_THE_HAND = re.compile(
    r"sword|axe|mace|club|knife|dagger|spear|staff|hammer|maul|flail|rapier|sab(?:er|re)|scimitar|katana|halberd|glaive"
    r"|lance|whip|pick\b|bow\b|sling|pistol|revolver|rifle|gun\b|musket|carbine|smg|shield|buckler|javelin|hatchet"
)
_TWO_HANDS = re.compile(
    r"two.?hand|\b2h\b|bow\b|greatsword|great ?axe|halberd|glaive|quarterstaff|rifle|musket|shotgun"
)
_DAGGERS = {"â€¡": "‡", "â€": "†", "\ufffd": "†"}  # as they come out of a file that was saved in the wrong encoding
_TIMES = {"once": 1, "one": 1, "twice": 2, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10}
_TAGS = {
    "silver": r"\bsilver",
    "holy": r"\bholy\b",
    "electricity": r"lightning|electri|\bshock|\bspark",
    "cold": r"\bcold\b(?! iron)|\bfrost|\bfreez|\bic[ey]\b",
}


def read_shots(weapon: Weapon, usage: Usage, skills: Mapping[str, int], warnings: Warnings) -> None:
    """`30+1(3)`, `6(3i)`, `T(1)`. A blank is no limit."""
    words = re.sub(r"[\s,*†]", "", fold(usage.shots))
    if not (found := _SHOTS.fullmatch(words)):
        if words.strip("-") not in ("", "n/a", "none"):
            said = (
                f"{weapon.name}: the shots {excerpt(usage.shots, 30)!r} were not understood, so they are not counted."
            )
            warnings.append(Notice(said, Fix("weapon", "ammo", weapon.name), serious=False))
        return
    weapon.ammo = min(usage.quantity if found["ammo"] == "t" else int(found["ammo"]), MOST_SCORE)
    if not weapon.ammo:
        return
    weapon.chambered, weapon.reload_each = int(found["chambered"] or 0), bool(found["each"])
    weapon.reload = max(1, int(found["reload"] or 1))
    if found["ammo"] != "t" and not usage.natural:
        loads = "arrow" if _BOW.search(fold(f"{usage.owner} {usage.skill_name}")) else "ammo"
        levels = (level for name, level in skills.items() if name.startswith("fast-draw") and loads in name)
        weapon.fast_reload = max(levels, default=None)


def read_malfunction(weapon: Weapon, usage: Usage) -> None:
    if found := re.search(r"\bmalf(?:unction)?\W{0,3}(1[0-8]|[4-9])\b", fold(f"{usage.notes} {usage.owner_notes}")):
        weapon.malf = int(found[1])
        weapon.revolver = "revolver" in fold(f"{usage.owner} {usage.owner_notes}")


def read_hands(weapon: Weapon, usage: Usage) -> None:
    """Where a sheet does not say that an attack is a thing in the hand, only a weapon's name shows it."""
    words, strength = fold(f"{usage.owner} {usage.usage}"), usage.strength
    for garbled, mark in _DAGGERS.items():
        strength = strength.replace(garbled, mark)
    weapon.mounted = bool(re.search(r"\d ?M", strength))
    if usage.spell or weapon.mounted or _NO_HAND.search(fold(usage.usage) or words):
        return
    if usage.natural:
        grapples = re.search(r"wrestling|sumo", words)
        weapon.hands = 0 if usage.ranged else 2 if grapples else int(bool(_BARE_HAND.search(words)))
    elif not _BARE_HAND.search(fold(usage.usage)) and (usage.gear or strength or _IN_THE_HAND.search(words)):
        marked, least = re.search("[†‡]", strength), re.match(r"\d{1,4}", strength)
        by_name = _TWO_HANDS.search(words) and (not least or _BOW.search(words)) and "pistol" not in words
        weapon.hands, weapon.unwieldy = 2 if marked or by_name else 1, "‡" in strength
        weapon.min_st = int(least[0]) if least and marked and not _BOW.search(words) else 0
        weapon.buckler = "buckler" in words or "buckler" in fold(usage.skill_name)


def read_tags(weapon: Weapon, usage: Usage) -> None:
    """What the attack is, where its name or a modifier says more than its damage type does."""
    words, kind = fold(f"{usage.owner} {usage.usage}"), weapon.damage.type if weapon.damage else ""
    found = [tag for tag in ("silver", "holy") if re.search(_TAGS[tag], words)]
    if kind in ("burn", "fat"):
        words += "" if re.search(r"\b(?:fire|flam)", words) else f" {fold(usage.group)}"
        found += [tag for tag in ("electricity", "cold") if re.search(_TAGS[tag], words)]
    weapon.tags += [tag for tag in found if tag not in weapon.tags]
    for start, tag in (("respiratory", "inhaled"), ("contact agent", "contact")):
        if first_with(usage.modifiers, start):
            weapon.tags.append(tag)


def read_costs(power: Ability, modifiers: list[Modifier]) -> None:
    """Costs Fatigue, Limited Use and Takes Recharge. One whose size is not given is left to be warned of."""
    if tiring := first_with(modifiers, "costs fatigue", "costs fp"):
        noted = re.search(r"(\d{1,4}) ?(?:fp|fatigue)", tiring.said)
        power.fp, tiring.applied = max(1, tiring.levels or int(noted[1] if noted else tiring.figure or 1)), True
    if (limited := first_with(modifiers, "limited use")) and "reload" not in limited.said:
        count = re.search(rf"\b(?:\d{{1,4}}-)?(\d{{1,4}}(?![\d%])|{'|'.join(_TIMES)})(?:x|\b)", limited.said)
        if count and not re.search(r"hour|minute|week|month|year", limited.said):
            power.uses, limited.applied = _TIMES.get(count[1]) or int(count[1]), True
    if (slow := first_with(modifiers, "takes recharge", "recharge")) and (turns := seconds_within(slow.said)):
        power.recharge, slow.applied = min(turns, MOST_SCORE), True


def read_cycles(weapon: Weapon, modifiers: list[Modifier]) -> None:
    """`Cyclic (1 second, 5 cycles)`. Where levels give the number, each is a cycle after the first."""
    if (cyclic := first_with(modifiers, "cyclic")) is None:
        return
    count, every = re.search(r"(\d{1,3}) (?:\d+-\w+ )?cycles?", cyclic.said), seconds_within(cyclic.said)
    if every and (count or cyclic.levels):
        weapon.cycles = max(1, min(int(count[1]) if count else cyclic.levels + 1, 1000))
        weapon.every, cyclic.applied = min(every, MOST_SCORE), True


def cycles_in(weapon: Weapon, text: str) -> str:
    """`every second for 10 seconds`, after a follow-up. Gives what is left of the text."""
    found = re.search(r"\b(?:every|each|per) (\d{1,4} )?([a-z]+),? for (\d{1,4} [a-z]+)", text)
    every = seconds_within(f"{found[1] or '1 '}{found[2]}") if found else None
    if not (found and every and (lasts := seconds_within(found[3]))):
        return text
    weapon.cycles, weapon.every = max(1, min(lasts // every, 1000)), min(every, MOST_SCORE)
    return text.replace(found[0], "", 1)


def resistance(modifiers: list[Modifier]) -> Damage | None:
    """`Resistible, HT-3`, or with levels, HT + level - 6."""
    if (resistible := first_with(modifiers, "resistible", "resistable")) is None:
        return None
    roll = re.search(r"\bht(?: ?([+-]) ?(\d\d?)(?![\d%]))?", resistible.said)
    if roll and (roll[1] or not resistible.levels):
        strength = int(f"{roll[1]}{roll[2]}") if roll[1] else 0
    elif 0 < resistible.levels < 100:
        strength = resistible.levels - 6
    else:
        return None
    resistible.applied = True
    return Damage("aff", strength=strength)
