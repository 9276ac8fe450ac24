"""GURPS stat blocks, as monsters and NPCs are printed. It reads labels and clauses, so the layout is free."""

import re

from onmark.core.errors import Refused
from onmark.core.text import excerpt, figure, fold
from onmark.game.notices import Fix, Notice
from onmark.game.sheet import Sheet
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.blocks import attack_lines, labelled_scores, skill_list, spell_list
from onmark.sheets.gurps.blocks.armour import read_dr
from onmark.sheets.gurps.blocks.entries import Entry, entries
from onmark.sheets.gurps.blocks.labelled_scores import Score
from onmark.sheets.gurps.blocks.split import LONGEST_BLOCK, split
from onmark.sheets.gurps.blocks.text import clauses, masked, plain_lines
from onmark.sheets.gurps.common import defences, traits
from onmark.sheets.gurps.common.arsenal import MOST_ATTACKS
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.footnotes import unmarked
from onmark.sheets.gurps.common.parts import Trait, Usage, some
from onmark.sheets.gurps.common.pools import fill_pools
from onmark.sheets.gurps.common.rows import first_whole, number, within_limit
from onmark.sheets.gurps.common.scores import label
from onmark.sheets.gurps.common.scores import unread as unread_score

_FRACTIONS = {"1⁄4": ".25", "1⁄2": ".5", "3⁄4": ".75", "1/4": ".25", "1/2": ".5", "3/4": ".75"}
_LIMITED_DR = re.compile(r"(?i)^((?:dr|damage resistance) \d+) ((?:vs\.?|against) [^()]+)$")
_DEFENCE = re.compile(r"(?i)(?:dodge|parry|block|dr):? \d")
_GUNS_NUMBERS = re.compile(r"(?i)\b(?:rof|rcl)\b|\bpi\b.*\bacc\b")
_HIGHEST_SKILL = 30
_GENERIC = re.compile(r"(?i)(?:melee |ranged )?weapons?")
_GEAR_LINE = re.compile(r"(?P<name>[^,;:()]{1,50}?(?: \([^()]{1,50}\))?)(?:[,:.]| -) (?P<text>.+)")
_PRICE_OR_WEIGHT = re.compile(r"\$\d[\d,]*|(?<![\d.])\d{1,6}(?:\.\d{1,3})? lbs?\b")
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
            draft.traits += (Trait(_LIMITED_DR.sub(r"\1 (\2)", unmarked(clause))) for clause in clauses(entry.text))
        elif entry.kind == "spells":
            spell_list.read_spells(entry, draft)
    within_limit(len(found), MOST_ATTACKS, "entries in one stat block")
    _scores(scores, draft)
    for entry in (one for one in found if one.kind == "skills"):
        skill_list.read_skills(entry.text, draft)
    _striking_st(draft)
    unread = [entry for entry in found if not _attack(entry, draft) and entry.says_something]
    for spell in draft.spells:
        spell.usages = [usage for usage in draft.usages if fold(usage.owner).removesuffix(" spell") == fold(spell.name)]
        for usage in spell.usages:
            usage.spell = spell.name
    dr = scores.get("dr")
    read_dr(draft.fighter, f"{dr.value} {dr.remark}" if dr else "", draft.traits, draft.warnings)
    if not draft.usages:
        _natural_weapons(draft)
    _defences(scores, draft)
    for entry in unread:
        said = f"Not read: {excerpt(str(entry), 200)!r}."
        lost = attack_lines.DAMAGE.search(entry.text) or _DEFENCE.match(entry.text.strip())
        draft.warnings.append(Notice(said, serious=bool(lost) and entry.kind not in ("notes", "spells")))
    if any(traits.names_a_set(one.name) for one in draft.traits):
        draft.warnings.append("Alternative abilities are not read from a block; give each weapon its set= and cost=.")
    return draft.sheet("GURPS stat block")


def _attack(entry: Entry, draft: Draft) -> bool:
    name, text = entry.name, entry.text
    if entry.kind == "gear":
        # `Equipment: Large Knife (1d-2 cut), robes.` What is no weapon is left in the entry, to be warned of.
        text = "\n".join(line for line in text.split("\n") if not _gear_line(line, draft))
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
    skill = entry.skill
    if entry.whole_name and _is_a_model(entry, draft):
        name, skill = entry.whole_name, None
    made = attack_lines.usages(name, skill, text, draft.skills, draft.warnings)
    for usage in made:
        usage.item = len(draft.usages)
    draft.usages += made
    return bool(made)


def _is_a_model(entry: Entry, draft: Draft) -> bool:
    """Whether the number in `AK-47:` belongs to the name. That in `Glock 17:` may as well be a skill."""
    if (entry.skill or 0) > _HIGHEST_SKILL:
        return True
    guns = [level for skill, level in draft.skills.items() if skill.startswith(("guns", "beam weapons"))]
    if _GUNS_NUMBERS.search(entry.text) and entry.skill not in guns and not attack_lines.says_it_shoots(entry.name):
        said = f"The {entry.skill} of {excerpt(entry.whole_name)} is taken as the skill with it."
        draft.warnings.append(Notice(said, Fix("weapon", "skill", entry.name)))
    return False


def _gear_line(line: str, draft: Draft) -> bool:
    """A weapon on a line of its own: `"Thistle" (Fine Spear), 1d+3 imp (reach 1). $120, 4 lbs.`"""
    parts = _GEAR_LINE.fullmatch(line.strip())
    if parts is None or not attack_lines.DAMAGE.match(parts["text"]):
        return False
    name = re.sub(r'^"([^"]+)" \((.+)\)$', r"\1, \2", parts["name"])
    return _attack(Entry("attack", name, None, _PRICE_OR_WEIGHT.sub("", parts["text"])), draft)


def _item(clause: str, skill: int | None, draft: Draft) -> bool:
    """A weapon in a list, with its damage in brackets."""
    parts = _ITEM.fullmatch(clause)
    if parts and parts["aside"]:
        draft.warnings.append(f"{excerpt(parts['name'])}: not applied: {excerpt(parts['aside'])!r}.")
    return parts is not None and _attack(Entry("attack", parts["name"], skill, parts["text"]), draft)


def _scores(scores: dict[str, Score], draft: Draft) -> None:
    fighter, derived = draft.fighter, []

    def score(key: str, default: float, least: float = 0) -> float:
        if key not in scores:
            derived.append(f"{key} {figure(default)}")
            return default
        value, more = scores[key].value, scores[key].remark
        if not re.search(r"\d", value):
            # N/A says that there is none, as a ghost has no ST. A dash may only be a blank.
            used = default if value.startswith("-") and key != "fp" else 0
            if key not in ("fp", "sm"):
                warnings.append(unread_score(key, value, used))
            return used
        for fraction, decimal in _FRACTIONS.items():
            value = re.sub(rf"(?<=\d) ?{fraction}$", decimal, value) if key == "speed" else value
        first = re.split(r"(?<=\d) ?[/+*uf]", value)[0]
        if (first != value and key not in ("hp", "fp")) or re.search(r"[^\W\d]", more):
            warnings.append(f"{label(key)} {excerpt(f'{value} {more}')} is taken as {first}.")
        return number(first if key == "speed" else first.replace(",", ""), label(key), least)

    warnings = draft.warnings
    for key in ("st", "dx", "iq", "ht"):
        setattr(fighter, key, int(score(key, 10)))
    fighter.will, fighter.per = int(score("will", fighter.iq)), int(score("per", fighter.iq))
    fighter.speed = float(score("speed", (fighter.dx + fighter.ht) / 4))
    fighter.move = int(score("move", int(fighter.speed)))
    if "laden_move" in scores:
        _load(int(score("laden_move", fighter.move)), draft)
    fighter.sm = int(score("sm", 0, -100)) if "sm" in scores else 0
    enhanced = sum(max(1, one.level) for one in draft.traits if one.kind == "enhanced dodge")
    fighter.dodge = int(score("dodge", int(fighter.speed) + 3 + defences.is_quick(draft) + enhanced))
    hp, fp = int(score("hp", fighter.st, -1000)), int(score("fp", fighter.ht))
    # `HP 8/12` is what is left, and the most.
    most = {key: first_whole(scores[key].value.partition("/")[2]) for key in ("hp", "fp") if key in scores}
    fill_pools(fighter, most.get("hp") or hp, hp, most.get("fp") or fp, fp, warnings)
    if "muscle" in scores:
        draft.thrust, draft.swing = (dice.strip() for dice in scores["muscle"].value.split("/"))
    if "db" in scores:
        warnings.append("DB is taken to be in the block's defences already; if it is not, give it with set db=.")
    for key in ("st", "dx", "ht"):
        if key not in scores:
            warnings.append(unread_score(key, "", getattr(fighter, key)))
    if derived:
        warnings.append(f"Not in the block, so left at the default: {some(derived)}.")


def _striking_st(draft: Draft) -> None:
    """It counts where damage is given as thrust or swing."""
    for trait in (one for one in draft.traits if one.kind == "striking st"):
        if trait.details or not trait.level:
            draft.warnings.append(f"{excerpt(trait.name)} counts only as far as the block's dice show it.")
        else:
            draft.striking_bonus += trait.level


def _load(move: int, draft: Draft) -> None:
    """A Move under Basic Move shows the encumbrance. The block's Dodge has it in already."""
    fighter = draft.fighter
    level = next((level for level in range(5) if max(1, fighter.move * (5 - level) // 5) == move), None)
    if level is None:
        said = f"The block gives Move {move} beside Basic Move {fighter.move}, which is used."
        draft.warnings.append(Notice(said, Fix("set", "move", value=str(move)), serious=False))
    fighter.encumbrance = level or 0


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
    if "block" in scores:
        defences.give_block(scores["block"].value, draft)
    if "parry" not in scores:
        for one in (one for one in defences.able_to_parry(draft) if not one.natural and one.skill):
            one.parry = str(defences.from_skill(one.skill or 0, draft))
            draft.warnings.append(f"The block gives no Parry, so {excerpt(one.owner)} has {one.parry}, from its skill.")
        return
    written, remark = scores["parry"].value, fold(scores["parry"].remark)
    defences.give_parry(written, remark, draft)
    if first_whole(written) and re.search(r"\d", remark + written.partition("/")[2]):
        draft.warnings.append(f"Parry {excerpt(f'{written} {remark}')} is taken as {first_whole(written)}.")
