"""One attack of a stat block, read clause by clause: `4d+3 crushing + follow-up 1d burning. Reach C, 1.`"""

import re
from collections.abc import Mapping
from dataclasses import replace

from onmark.core.text import excerpt, fold
from onmark.game.notices import Notice
from onmark.gurps.model.damage_notation import PIERCING, TYPES
from onmark.sheets.gurps.blocks.skill_list import level_with
from onmark.sheets.gurps.common import damage_text
from onmark.sheets.gurps.common.parts import Modifier, Usage, Warnings
from onmark.sheets.gurps.common.ranges import UNIT
from onmark.sheets.gurps.common.weapons import BODILY

_TYPE = rf"(?:{'|'.join(map(re.escape, sorted(TYPES, key=len, reverse=True)))})(?![a-z])"
DAMAGE = re.compile(
    rf"""(?<![\w/.])(?<!costs[ ])(?<!cost[ ])(?<![\w)][+-])
    (?P<dice>(?:\d{{1,6}}d6?(?:[ ]?[+x*-][ ]?\d{{1,6}}(?![\dd])){{0,3}}
        | (?:thr|sw)(?:ust|ing)?(?:[ ]?[+-][ ]?\d{{1,3}})? | \d{{1,6}}(?![ ]?,)(?:[ ]points?(?:[ ]of)?)?)
      (?:[ ]?\([\d.,∞]{{1,8}}\))? (?:[ ]?\[[\dd+-]{{1,8}}\])?),?[ ]?
    (?P<type>(?:tight.beam[ ])?{_TYPE})
    (?:(?:/|[ ]or[ ])(?P<other>{_TYPE}))?
    (?P<flags>(?:,?[ ](?:ex|exp|explosion|explosive|inc|incendiary|dkb|nkb|nw|nbt|tbb|sur|surge|rad)\b){{0,6}}
      (?:[ ]?\[[^\[\]]{{1,20}}\])? (?:(?:/|[ ]per[ ])(?:\d[ ])?(?:points?|energy|level)\b)?)(?:[ ](?:damage|dmg)\b)?""",
    re.VERBOSE | re.IGNORECASE,
)
_DISTANCE = rf"x?\d[\d,.]*(?<![,.])(?: ?{UNIT})?"
_CALIBRE = re.compile(r"\d ?mm\b|(?<!\w)\.\d\d|\d[ -]?(?:g|ga|gauge)\b|\bcal(?:ib(?:er|re))?\b")
_POINTED = re.compile(r"\b(?:lance|spear|pick|spike|stiletto|dagger|knife|rapier|bayonet|drill|proboscis)")
_CELLS = {
    "reach": r"reach[: ]+((?:c\b|\d+)(?:\*?(?:-|, ?)\d+(?![\dd]))*\*?)",
    "acc": r"acc(?:uracy)?\.?[: ]+(\+?\d+(?:\+\d+)?)",
    "range": rf"range[: ]+({_DISTANCE}(?: ?/ ?{_DISTANCE})?(?:-{_DISTANCE})?)",
    "rof": r"rof[: ]+(\d+(?: ?x ?\d+)?!?|jet)",
    "shots": r"shots[: ]+((?:t\b|\d+(?:\+\d+)?)(?: ?\(\w+\))?)",
    "bulk": r"bulk[: ]+(-?\d+\*?)",
    "rcl": r"(?:rcl|recoil)[: ]+(\d+(?:/\d+)?)",
    "parry": r"parry[: ]+(\d+ ?[uf]?\b|no\b|n/a)",
    "block": r"block[: ]+(\d+)",
}
_SKILL = re.compile(r"\bskill[: -]+(\d{1,2})\b|^\((?!resist|vs|will|per\b)(?:[a-z/ -]{4,30}|dx)[ -](\d\d|[6-9])\)")
_MODIFIERS = re.compile(
    r"\b(?:armou?r divisor \(?[\d.]*\d\)?|double knockback|no knockback|no wounding|no blunt trauma|malediction"
    r"|blockable|cone|area effect|explosion|incendiary|ignores (?:all )?dr(?= ?(?:[.,;)]|$)))(?!\w)"
)
_TIME = r"\d{1,3}[ -](?:second|minute|hour|day)s?"
_YARDS = r"\b(\d{1,3})[ -](?:yards?|yds?)[ -]"
_CYCLES = r"\d{1,3} cycles"
_LIMITS = {  # the words for a modifier, in prose
    r"\bcosts \d{1,3} (?:fp|fatigue)(?: per use)?(?= ?(?:[.,;)]|$))": "costs fatigue",
    r"\b(?:once|twice|\d{1,3} (?:uses|times))(?: per | a |/)day\b": "limited use",
    rf"\b{_TIME} recharge\b|\b(?:takes )?recharges?\W{{1,2}}(?:in )?{_TIME}": "takes recharge",
    rf"(?:\bcyclic\W{{1,2}})?\b(?:{_TIME}, {_CYCLES}|{_CYCLES}(?:,| at| of) {_TIME}(?: intervals)?)": "cyclic",
    rf"\b\d{{1,3}} {_TIME} cycles": "cyclic",
}
_RESISTED = re.compile(
    r"(?:\b(?:resisted by|resists? (?:with|at)|vs\.?|against|rolls?|makes? an?) "
    r"|\b(?=(?:ht|will|dx|iq|st|per)(?: ?[+-] ?\d| aff|\(| roll| to resist)|ht or))"
    r"(?P<roll>(?:ht|will|dx|iq|st|per)\b(?: ?[+-] ?\d{1,2})?)(?P<divisor>\([\d.]{1,5}\))?(?P<aff> aff\w*)?"
)
_BINDING = re.compile(r"\bbind\w* \(?(?:st )?(\d{1,4})\)?|\bst (\d{1,4}) bind\w*")
_SHOT = re.compile(
    r"\b(?:ranged|thrown|jet|cone)\b|bow\b|sling|pistol|rifle|gun\b|revolver|musket|carbine|smg|blaster|laser"
    r"|breath|spit|\bray\b|beam|bolt|blast|missile|fireball|gaze|javelin|grenade"
)
_FILLER = re.compile(
    r"\b(?:ranged|melee|attack|thrown|damage|dmg|delivers|does|deals|inflicting|for|swing|thrust|sw|thr|or|and|with|an?|plus"
    r"|follow.?up|linked|st \d+)\b"
)


def usages(name: str, skill: int | None, text: str, skills: Mapping[str, int], warnings: Warnings) -> list[Usage]:
    """The ways to use one attack; none if it is only prose."""
    words = " ".join(fold(text[:2000]).split())
    first = Usage(name, skill=skill, natural=bool(BODILY.search(fold(name))))
    if skill is None and (given := _SKILL.search(words) or _SKILL.search(fold(name[name.find("(") :]))):
        first.skill, words = int(given[1] or given[2]), words.replace(given[0], " ")
    words = _with_its_cells(first, words)
    shoots = bool(first.acc or first.range or first.rof or first.shots)
    words = _with_a_type(first, words, warnings)
    first.ranged = (first.ranged or shoots) and not first.reach
    words = _with_its_modifiers(first, words)
    words = _with_its_cone(first, words)
    made, words = _damages(first, words, warnings)
    odd = re.match(r"\W*(\d{1,3}d(?:[+x-]\d{1,3})?(?:\([\d.]{1,5}\))? [a-z]+)", words)
    if not made and odd and damage_text.stand_in(odd[1]) is not None:
        made, words = [replace(first, damage=odd[1])], words[odd.end() :]
    if not made and first.skill is None:
        return []
    if not made:
        only_defends = first.block and not _says_something(words)
        first.damage = "" if only_defends else excerpt(" ".join(text.split()).strip(" ."), 100)
        made, words = [first], ""
    if not (first.ranged or first.reach or first.natural or first.parry) and _is_a_gun(made[0]):
        made = [replace(usage, ranged=True) for usage in made]
        warnings.append(f"{excerpt(name)} is taken to be a gun; the block gives it no Acc, Range or RoF.")
    if first.reach and shoots:
        made.append(replace(made[-1], usage="thrown", ranged=True, reach="", parry="no"))
    for usage in made:
        usage.skill = usage.skill or level_with(usage, skills)
    _warn_of_the_rest(name, words, warnings)
    return made


def says_it_shoots(name: str) -> bool:
    return bool(_SHOT.search(fold(name)))


def _with_its_cells(first: Usage, words: str) -> str:
    """Reach, Acc, Range and the rest of a weapon table's row. Gives the words that are left."""
    words = re.sub(r"(?:\b1[/⁄]2d|half damage):? ([\d,]*\d)\W+max(?: range)?:? ", r"range \1/", words)
    words = re.sub(r"\bmax(?: range)?:? (?=\d)", "range ", words)
    first.ranged = bool(_SHOT.search(f"{fold(first.owner)} {' '.join(re.findall('ranged|thrown|jet|cone', words))}"))
    for key, pattern in _CELLS.items():
        if found := re.search(rf"\b{pattern}", words):
            setattr(first, key, found[1].upper() if key == "reach" else found[1])
            words = _without(found, words)
    return words


def _with_its_modifiers(first: Usage, words: str) -> str:
    """With its limits, its Malfunction and its least ST. Gives the words that are left."""
    first.modifiers = [
        Modifier(re.sub("^ignores", "armor divisor ignores", phrase)) for phrase in _MODIFIERS.findall(words)
    ]
    for pattern, modifier in _LIMITS.items():
        if found := re.search(pattern, words):
            first.modifiers.append(Modifier(modifier, found[0]))
            words = words.replace(found[0], " ")
    if found := re.search(r"\bmalf(?:unction)?\W{1,3}\d\d?\b", words):
        first.owner_notes, words = found[0], words.replace(found[0], " ")
    if found := re.search(r"\bst \d{1,3}[†‡]", words):
        first.strength, words = found[0][3:], words.replace(found[0], " ")
    return words


def _with_its_cone(first: Usage, words: str) -> str:
    """`A 2-yard-wide x 10-yard-long cone`. Gives the words that are left."""
    cone = next((one for one in first.modifiers if one.name == "cone"), None)
    if cone and (wide := re.search(rf"{_YARDS}wide\b(?: x\b| by\b)?", words)):
        cone.levels, words = int(wide[1]), words.replace(wide[0], " ")
    if cone and not first.range and (long := re.search(rf"{_YARDS}long\b", words)):
        first.range, words = long[1], words.replace(long[0], " ")
    return words


def _with_a_type(first: Usage, words: str, warnings: Warnings) -> str:
    """Dice beside a gun's numbers are piercing damage, unless the block says otherwise."""
    dice = re.search(r"(?<![\w/.])\d{1,3}d(?:[+x-]\d{1,3}){0,2}(?:\([\d.]{1,5}\))?(?= ?(?:[.,;)]|$| damage))", words)
    gunlike = sum(map(bool, (first.acc, first.rof, first.shots, first.rcl))) > 1 and not first.natural
    if not (dice and gunlike) or DAMAGE.search(words) or re.search(r"bow\b|sling|laser|blaster", fold(first.owner)):
        return words
    said = f"{excerpt(first.owner)} has no damage type, so it is taken to be a gun that does {dice[0]} pi."
    warnings.append(Notice(said))
    return f"{words[: dice.end()]} pi{words[dice.end() :]}"


def _is_a_gun(usage: Usage) -> bool:
    """One that is known only by its make has a calibre, or does piercing damage, as few hand weapons do."""
    name, (damage, _) = fold(usage.owner), damage_text.read_damage(usage.damage)
    piercing = damage is not None and damage.type in PIERCING
    return bool(_CALIBRE.search(name)) or (piercing and not _POINTED.search(name))


def _without(cell: re.Match[str], words: str) -> str:
    """A cell may be repeated for each way to use the weapon. One that differs stays, to be warned of."""
    return cell.re.sub(lambda other: " " if other[1] == cell[1] else other[0], words)


def _warn_of_the_rest(name: str, words: str, warnings: Warnings) -> None:
    pieces = (
        piece.strip(" ,:+-") for piece in re.split(r"[.;](?!\d)", re.sub(r"\(\W*\)|follow.?up(?= ?\()", "", words))
    )
    if left := list(filter(_says_something, pieces)):
        warnings.append(f"{excerpt(name)}: not applied: {excerpt('; '.join(left), 200)!r}.")


def _says_something(piece: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}|\d", _FILLER.sub(" ", _MODIFIERS.sub(" ", piece))))


def _damages(first: Usage, words: str, warnings: Warnings) -> tuple[list[Usage], str]:
    """A usage for each damage that is an alternative to the first, and the words that are left."""
    made: list[Usage] = []
    left, position = "", 0
    for found in list(DAMAGE.finditer(words))[:10]:
        lead, damage = words[position : found.start()], f"{found['dice']} {found['type']}{found['flags']}"
        mode = re.search(r"\b(swing|thrust)\W*$", lead)
        own = replace(first, damage=damage, swung=bool(mode and mode[1] == "swing") or damage.startswith("sw"))
        if not made and re.search(r"\dd.*(?:follow.?up|plus|\+)\W*$", lead):
            return [], words  # what comes first is the damage, and it was not understood
        if not made:
            made.append(own)
        elif re.search(r"linked\W*$", lead):
            made.append(replace(own, usage="linked", parry="no"))
        elif re.search(r"follow.?up|(?:\+|plus|and)\W*$", lead) or re.match(
            r" \(?follow.?up(?!\W*\d)", words[found.end() :]
        ):
            if "+ " in made[-1].damage:
                continue
            for usage in made:
                usage.damage += f" + {'follow-up ' * ('follow' in words)}{damage}"
        elif other := re.search(r"(?:\bor|[,;]) (?:an? )?([a-z -]{3,20}) \($", lead):
            made.append(replace(own, usage=other[1].removeprefix("or ")))
        elif re.search(r"(?:\bor|[/,;.])(?: ?(?:swing|thrust)\b)?\W*$", lead):
            made.append(replace(own, usage=mode[1] if mode else TYPES.get(found["type"], "other")))
        else:
            continue
        if found["other"]:
            made.append(replace(own, usage=TYPES[found["other"]], damage=f"{found['dice']} {found['other']}"))
        left, position = left + lead, found.end()
    return _resisted(first, made, left + words[position:], warnings)


def _resisted(first: Usage, made: list[Usage], words: str, warnings: Warnings) -> tuple[list[Usage], str]:
    """A binding, or a roll to resist: the attack itself if there is no damage, and otherwise its follow-up."""
    if not made and (bound := _BINDING.search(words)):
        return [replace(first, damage=f"ST {bound[1] or bound[2]} bind")], words.replace(bound[0], " ")
    roll = _RESISTED.search(f"{fold(first.owner[first.owner.find('(') :]) * ('(' in first.owner)} {words}")
    inflicts = damage_text.condition(words) or (None if made else damage_text.condition(first.owner))
    poison = re.search(
        r"(?:resisted by |resistible,? )(ht(?:[+-]\d\d?)?)|\b(ht(?:[+-]\d\d?)?)(?: roll)? (?:to )?resists?\b", words
    )
    if poison and made and "+ " in made[0].damage and not inflicts:
        first.modifiers += [Modifier("follow-up"), Modifier("resistible", poison[1] or poison[2])]
        return made, words.replace(poison[0], " ")
    if not roll or not (roll["aff"] or inflicts) or (made and ("+ " in made[0].damage or "follow" not in words)):
        return made, words
    damage = f"{roll['roll']}{roll['divisor'] or ''} aff"
    for usage in made:
        usage.damage += f" + follow-up {damage}"
    made = made or [replace(first, damage=damage)]
    for usage in made:
        usage.notes = (inflicts or "").replace("_", " ")
    if roll["aff"]:
        return made, words.replace(roll[0], " ")
    said = excerpt(words.strip(" .,;+"), 200)
    warnings.append(f"{excerpt(first.owner)}: {said!r} is taken as an affliction that inflicts {inflicts}.")
    return made, ""
