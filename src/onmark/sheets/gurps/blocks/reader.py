"""GURPS stat blocks, as monsters and NPCs are printed. It reads labels and clauses, so the layout is free."""

import re

from onmark.core.errors import Refused
from onmark.core.text import excerpt, figure, fold
from onmark.game.sheet import Sheet
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.blocks import attack_lines, labelled_scores
from onmark.sheets.gurps.blocks.armour import read_dr
from onmark.sheets.gurps.blocks.entries import Entry, entries
from onmark.sheets.gurps.blocks.labelled_scores import Score
from onmark.sheets.gurps.blocks.split import LONGEST_BLOCK, split
from onmark.sheets.gurps.blocks.text import clauses, masked, plain_lines
from onmark.sheets.gurps.common import traits, weapons
from onmark.sheets.gurps.common.arsenal import MOST_ATTACKS
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.parts import Trait, Usage, some
from onmark.sheets.gurps.common.pools import fill_pools
from onmark.sheets.gurps.common.rows import first_whole, number, within_limit

_FRACTIONS = {"1⁄4": ".25", "1⁄2": ".5", "3⁄4": ".75", "1/4": ".25", "1/2": ".5", "3/4": ".75"}
_NO_PARRY = re.compile(
    r"\b(?:bite|kick|teeth|fang|beak|peck|breath|gaze|aura|spit|sting|slam|trample|stomp|gore|touch|tail|venom)"
)
_LIMITED_DR = re.compile(r"(?i)^((?:dr|damage resistance) \d+) ((?:vs\.?|against) [^()]+)$")
_GENERIC = re.compile(r"(?i)(?:melee |ranged )?weapons?")
_ITEM = re.compile(r"(?:\((?P<aside>[^()]*)\) )?(?:or )?(?P<name>[^(]+?)\s*\((?P<text>.*\dd.*)\)")


def likeness(text: str) -> int:
    """How many of the labels that only this game uses are there."""
    text = plain_lines(text[:LONGEST_BLOCK])
    keys = {one.key for run in labelled_scores.runs(text, masked(text)) if labelled_scores.is_head(run) for one in run}
    return 2 * len(keys & {"st", "dx", "ht", "fp", "will", "per", "sm", "dr", "move"})


def read_blocks(text: str, fallback_name: str) -> list[Sheet]:
    blocks = split(plain_lines(text))
    if not blocks:
        raise Refused('no GURPS stat block was found: it needs labelled scores, such as "ST: 12 DX: 11 IQ: 10 HT: 12"')
    sheets, names = [], set[str]()
    for place, (name, piece) in enumerate(blocks, 1):
        draft = Draft(Fighter(name=name or fallback_name), [], printed=True)
        if fold(draft.fighter.name) in names:
            draft.fighter.name = f"{draft.fighter.name[:90]} {place}"
        if not name:
            draft.warnings.append(
                f"The block has no name, so it is called {draft.fighter.name}; as NAME gives another."
            )
        names.add(fold(draft.fighter.name))
        try:
            sheets.append(_read(piece, draft))
        except Refused as error:
            raise Refused(f"{excerpt(draft.fighter.name)}: {error}") from None
    return sheets


def _read(text: str, draft: Draft) -> Sheet:
    scores, text = labelled_scores.take_scores(text, masked(text))
    found = entries(text)
    for entry in found:
        if entry.kind == "traits":
            draft.traits += (Trait(_LIMITED_DR.sub(r"\1 (\2)", clause)) for clause in clauses(entry.text))
        elif entry.kind == "skills":
            _skills(entry, draft)
    within_limit(len(found), MOST_ATTACKS, "entries in one stat block")
    _scores(scores, draft)
    unread = [entry for entry in found if not _attack(entry, draft) and entry.says_something]
    dr = scores.get("dr")
    read_dr(draft.fighter, f"{dr.value} {dr.remark}" if dr else "", draft.traits, draft.warnings)
    if not draft.usages:
        _natural_weapons(draft)
    _defences(scores, draft)
    draft.warnings += [f"Not read: {excerpt(str(entry), 200)!r}." for entry in unread]
    if any(traits.names_a_set(one.name) for one in draft.traits):
        draft.warnings.append("Alternative abilities are not read from a block; give each weapon its set= and cost=.")
    return draft.sheet("GURPS stat block")


def _attack(entry: Entry, draft: Draft) -> bool:
    name, text = entry.name, entry.text
    if entry.kind == "gear":
        # `Equipment: Large Knife (1d-2 cut), robes.` What is no weapon is left in the entry, to be warned of.
        entry.text = ", ".join(item for item in clauses(text) if not _item(item, None, draft))
        return False
    if entry.kind == "attack" and _GENERIC.fullmatch(name):
        # `Weapon (14): Axe (2d+1 cut), or spear (1d+2 imp).`
        items, before = clauses(re.sub(r"\) or ", "), ", text)), len(draft.usages)
        left = [item for item in items if not _item(item, entry.skill, draft)]
        if len(draft.usages) > before:
            entry.text = ", ".join(left)
            return False
    if entry.kind == "attacks" or (not entry.kind and re.search(r"(?i)\b(?:damage|dmg):", text)):
        # `Weapon: Club. Skill: 12. Damage: 1d+2 cr.`
        named = re.match(r"(?i)\s*(?!skill|damage|dmg)([^\W\d][^\d\n.,;:(]{1,30}?)\s*(?:[\n.,;(]|skill|damage)", text)
        name, text = (named[1], text[named.end(1) :]) if named else ("Attack", text)
    elif entry.kind != "attack":
        return False
    made = attack_lines.usages(name, entry.skill, text, draft.skills, draft.warnings)
    for usage in made:
        usage.item = len(draft.usages)
    draft.usages += made
    return bool(made)


def _item(clause: str, skill: int | None, draft: Draft) -> bool:
    """A weapon in a list, with its damage in brackets."""
    parts = _ITEM.fullmatch(clause)
    if parts and parts["aside"]:
        draft.warnings.append(f"{excerpt(parts['name'])}: not applied: {excerpt(parts['aside'])!r}.")
    return parts is not None and _attack(Entry("attack", parts["name"], skill, parts["text"]), draft)


def _skills(entry: Entry, draft: Draft) -> None:
    for clause in clauses(entry.text):
        words = re.sub(
            r"\s*\[[^\]]*\]|\s*\((?:\w+/)?(?:E|A|H|VH)\)(?:\s*(?:DX|IQ|HT|Will|Per)(?:[+-]\d+(?=\D*\d))?)?", "", clause
        )
        if found := re.fullmatch(r"(.*?)[ :=(-]*(\d{1,2})\)?\**", words):
            draft.learn(found[1], int(found[2]))


def _scores(scores: dict[str, Score], draft: Draft) -> None:
    fighter, derived = draft.fighter, []

    def score(key: str, default: float, least: float = 0) -> float:
        if key not in scores:
            derived.append(f"{key} {figure(default)}")
            return default
        value, more = scores[key].value, scores[key].remark
        label = key.upper() if len(key) == 2 else key.title()
        if not re.search(r"\d", value):
            return 0
        for fraction, decimal in _FRACTIONS.items():
            value = re.sub(rf"(?<=\d) ?{fraction}$", decimal, value) if key == "speed" else value
        first = re.split(r"(?<=\d) ?[/+*uf]", value)[0]
        if (first != value and key not in ("hp", "fp")) or re.search(r"[^\W\d]", more):
            warnings.append(f"{label} {excerpt(f'{value} {more}')} is taken as {first}.")
        return number(first if key == "speed" else first.replace(",", ""), label, least)

    warnings = draft.warnings
    for key in ("st", "dx", "iq", "ht"):
        setattr(fighter, key, int(score(key, 10)))
    fighter.will, fighter.per = int(score("will", fighter.iq)), int(score("per", fighter.iq))
    fighter.speed = float(score("speed", (fighter.dx + fighter.ht) / 4))
    fighter.move = int(score("move", int(fighter.speed)))
    fighter.sm = int(score("sm", 0, -100)) if "sm" in scores else 0
    enhanced = sum(max(1, one.level) for one in draft.traits if one.kind == "enhanced dodge")
    fighter.dodge = int(score("dodge", int(fighter.speed) + 3 + _is_quick(draft) + enhanced))
    hp, fp = int(score("hp", fighter.st, -1000)), int(score("fp", fighter.ht))
    # `HP 8/12` is what is left, and the most.
    most = {key: first_whole(scores[key].value.partition("/")[2]) for key in ("hp", "fp") if key in scores}
    fill_pools(fighter, most.get("hp") or hp, hp, most.get("fp") or fp, fp, warnings)
    if "muscle" in scores:
        draft.thrust, draft.swing = (dice.strip() for dice in scores["muscle"].value.split("/"))
    if "db" in scores:
        warnings.append("DB is taken to be in the block's defences already; if it is not, give it with set db=.")
    if derived:
        warnings.append(f"Not in the block, so left at the default: {some(derived)}.")


def _is_quick(draft: Draft) -> bool:
    return any((traits.changes_of(one) or {}).get("combat_reflexes") for one in draft.traits)


def _natural_weapons(draft: Draft) -> None:
    """A bestiary entry may list teeth and claws among its traits, and no attacks."""
    skill = max(draft.fighter.dx, draft.skills.get("brawling", 0))
    for trait in draft.traits:
        words = fold(trait.name)
        if kind := re.search(r"sharp.*(?:teeth|claws|beak)|(?:teeth|claws|beak).*sharp|fangs|talons", words):
            type = "imp" if "fangs" in words else "pi+" if "beak" in words else "cut"
            name = "Claw" if re.search("claws|talons", kind[0]) else "Bite"
            draft.usages.append(Usage(name, "", skill, f"thr-1 {type}", natural=True, item=len(draft.usages)))
            draft.warnings.append(f"{name} is guessed from {excerpt(trait.name)}, as thrust-1 with no bonus for skill.")


def _defences(scores: dict[str, Score], draft: Draft) -> None:
    """A block gives one Parry and one Block, and seldom says what with."""
    if "block" in scores and (first_whole(scores["block"].value) or 0) > 0:
        shields = [one for one in draft.usages if re.search("shield|buckler|cloak", fold(one.owner))]
        if not shields:
            shields = [Usage("Shield", skill=draft.skills.get("shield", draft.fighter.dx), item=len(draft.usages))]
            draft.usages += shields
        shields[0].block = scores["block"].value
    melee = [one for one in draft.usages if not (one.ranged or one.parry or one.block or one.damage.endswith(" aff"))]
    able = [one for one in melee if not _NO_PARRY.search(fold(one.owner)) or " or " in fold(one.owner)]
    if "parry" not in scores:
        for one in (one for one in able if not one.natural and one.skill):
            one.parry = str((one.skill or 0) // 2 + 3 + _is_quick(draft))
            draft.warnings.append(f"The block gives no Parry, so {excerpt(one.owner)} has {one.parry}, from its skill.")
        return
    written, remark = scores["parry"].value, fold(scores["parry"].remark)
    parry = first_whole(written) or 0
    if parry <= 0:
        return
    if not (able or melee):
        melee = [weapons.punch(draft.fighter, draft.skills)]
        melee[0].item = len(draft.usages)
        draft.usages += melee
        draft.warnings.append("A punch was added to carry the block's Parry.")
    named = [one for one in melee if any(word in fold(one.owner) for word in re.findall(r"[a-z]{3,}", remark))]
    named = named or [one for one in able if one.natural == ("unarmed" in remark)] or able or melee[:1]
    best = max(one.skill or 0 for one in named)
    for one in [*named, *able]:
        lower = max(0, best // 2 - (one.skill or best) // 2)
        one.parry = f"{max(1, parry - lower)}{written[-1] if one in named and written[-1] in 'uf' else ''}"
    if re.search(r"\d", remark + written.partition("/")[2]):
        draft.warnings.append(f"Parry {excerpt(f'{written} {remark}')} is taken as {parry}.")
