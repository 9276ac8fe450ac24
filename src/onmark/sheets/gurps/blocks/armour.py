"""DR as a stat block gives it: `8`, `4/2*`, `2 (Tough Skin)`, `6 (torso), 2 (limbs)`, `3 (10 vs. fire)`."""

import re

from onmark.core.text import excerpt, fold
from onmark.game.notices import Fix, Notice
from onmark.gurps.model.body import SKULL_DR
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.common import locations, traits
from onmark.sheets.gurps.common.locations import Spot
from onmark.sheets.gurps.common.parts import Trait, Warnings
from onmark.sheets.gurps.powers import layers

_PLACES = {
    **dict.fromkeys(("torso", "body", "chest"), ("torso", "vitals")),
    **{part: (part,) for part in ("skull", "face", "eye", "neck", "vitals", "groin", "arm", "leg", "hand", "foot")},
    "head": ("skull", "face"),
    "limb": ("arm", "leg"),
    "feet": ("foot",),
}
_PLACE = re.compile(rf"\b({'|'.join(_PLACES)})s?\b")
_BARE = re.compile(r"\b(?:except|not|no|but)\b|n't\b")
_ONE_SIDE = re.compile(r"\b(?:left|right|upper|lower|front|back)\b")
_NUMBER = re.compile(r"\+?\d+\*?(?: ?[/+] ?\d+\*?)*")
_EXCEPTED = re.compile(
    r"\b(?:(?:not|no|none|useless|except)(?: dr| effect)? (?:vs\.?|against|versus)|except(?: for)?) ([\w /]+)"
)
_QUALITY = re.compile(
    r"(?<![\w-])(?<!not )(?:(?P<semi>semi[ -]?)?(?P<ablative>ablative)|hardened(?: (?P<levels>[1-6]))?)\b"
)
_UNDERSTOOD = re.compile(
    r"\b(?:on|the|and|only|flexible|tough skin|else\w*|everywhere|other\w*|dr|all|over|natural|except|not|no|for)\b"
)


def read_dr(fighter: Fighter, written: str, all_traits: list[Trait], warnings: Warnings) -> None:
    """`written` follows the DR label. DR among the traits is taken to be part of it, unless it is limited."""
    general = [one for one in all_traits if traits.is_dr(one) and not traits.limit_of(one)]
    partial = [one for one in general if _is_partial(one) and _covers(one)]
    for trait in (one for one in general if _is_partial(one) and one not in partial and not written):
        warnings.append(Notice(f"{excerpt(trait.name)} is taken to cover the whole body.", Fix("set", "dr")))
    for trait in (one for one in partial if _ONE_SIDE.search(fold(one.name)) and not written):
        warnings.append(Notice(f"{excerpt(trait.name)} is taken to cover all of that part, on both sides."))
    general = [one for one in general if one not in partial]
    words = _take_qualities(fighter, fold(written)) or _from_traits(general, partial)
    base, local, typed = _sorted_out(words, written, warnings)
    bends = locations.says_flexible(words)
    base.flexible = base.dr if bends else base.flexible
    for trait in (*general, *partial) if written and not local else ():
        if trait.level > base.dr:
            warnings.append(f"The block's DR {base.dr} is used, though its traits list {excerpt(trait.name)}.")
    for trait in general:
        locations.take_share(trait, [base], [min(trait.level, base.dr)], warnings)
        if excepted := _EXCEPTED.search(fold(trait.name)):
            base.against.setdefault(excepted[1].strip(), -min(trait.level, base.dr))
    for amount, against_what in typed:
        extra = Spot("body")
        locations.add_dr(extra, amount, warnings)
        base.against[against_what] = extra.dr - (0 if amount.startswith("+") else base.dr)
    everywhere = _add_limited(base, all_traits, warnings)
    if not local:
        if base.dr or base.against:
            fighter.armour = locations.armour(base, warnings)
        return
    spots = locations.humanoid()
    for spot in spots:
        own = next((amount for amount, places in reversed(local) if spot.id in places), None)
        if own is None:
            spot.dr, spot.flexible, spot.against = spot.dr + base.dr, base.flexible, dict(base.against)
        else:
            # A figure for the skull itself is its total.
            spot.dr, spot.against = 0 if "skull" in words and own != "0" else spot.dr, dict(everywhere)
            locations.add_dr(spot, f"{own}*" if bends and "*" not in own else own, warnings)
    fighter.body = locations.body("humanoid", spots, warnings)


def _is_partial(trait: Trait) -> bool:
    details = [one.words for one in trait.details]
    return any("partial" in words or (_PLACE.search(words) and re.search(r"\bonly\b", words)) for words in details)


def _covers(trait: Trait) -> set[str]:
    """The parts that a partial DR names. Empty if it names what it leaves bare."""
    about = [one for one in trait.details if _PLACE.search(one.words)]
    if any(_BARE.search(one.words) for one in about):
        return set()
    for one in about:
        one.read = True
    return {part for one in about for word in _PLACE.findall(one.words) for part in _PLACES[word]}


def _from_traits(general: list[Trait], partial: list[Trait]) -> str:
    """For a block with no DR of its own: the line that it would have had."""
    everywhere = [str(one.level) for one in general]
    local: dict[str, list[str]] = {}
    for trait in partial:
        for part in sorted(_covers(trait)):
            amounts = local.setdefault(part, [*everywhere, *[str(SKULL_DR)] * (part == "skull")])
            amounts.append(f"{trait.level}{'*' * traits.is_flexible(trait)}")
    return ", ".join(filter(None, ["+".join(everywhere), *(f"{'+'.join(local[part])} ({part})" for part in local)]))


def _take_qualities(fighter: Fighter, words: str) -> str:
    """Reads Ablative and Hardened where the block has just one DR for them to be about. Gives the other words."""
    rest = _QUALITY.sub("", words)
    if len(_NUMBER.findall(rest)) != 1:
        return words
    for found in _QUALITY.finditer(words):
        if found["semi"]:
            fighter.semi_ablative = True
        elif found["ablative"]:
            fighter.ablative = True
        else:
            fighter.hardened = int(found["levels"] or 1)
    return rest


def _add_limited(base: Spot, all_traits: list[Trait], warnings: Warnings) -> dict[str, int]:
    """Gives the limited DR that holds even where a location has a figure of its own."""
    everywhere: dict[str, int] = {}
    for trait in filter(traits.is_dr, all_traits):
        if limit := traits.limit_of(trait):
            only = locations.stopped_by(limit)
            if only and all(locations.stopped_by(words) != only for words in base.against):
                layers.add(trait, only, [trait.level])
            elif not only or limit in base.against:
                everywhere[limit] = base.against.setdefault(limit, trait.level)
            warnings.append(f"DR {trait.level} against {excerpt(limit)} is taken to be on top of the block's DR.")
    return everywhere


def _sorted_out(
    words: str, written: str, warnings: Warnings
) -> tuple[Spot, list[tuple[str, set[str]]], list[tuple[str, str]]]:
    """The DR that is everywhere, the amounts for some locations, and the amounts against some kind of damage."""
    base = Spot("body", "torso")
    local: list[tuple[str, set[str]]] = []
    typed: list[tuple[str, str]] = []
    for amount, about in _clauses(words):
        places = {part for word in _PLACE.findall(about) for part in _PLACES[word]}
        against = re.search(r"(?:vs\.?|against|versus) ([\w /]+)", about)
        if not places and (excepted := _EXCEPTED.search(about)):
            if not base.dr:
                locations.add_dr(base, amount, warnings)
            typed.append(("0", excepted[1].strip()))
            continue
        if against and not places:
            typed.append((amount, against[1].strip()))
            continue
        if places and re.search(r"\b(?:except|not|no)\b", about):
            locations.add_dr(base, amount, warnings)
            local.append(("0", places))
        elif places:
            local.append((amount, places))
        elif not base.dr:
            locations.add_dr(base, amount, warnings)
        else:
            about = f"{amount} unplaced"
        if re.search(r"[^\W\d]", _UNDERSTOOD.sub("", _PLACE.sub("", about))):
            said = f"Not all of the DR was understood: {excerpt(written.strip(), 100)!r}."
            warnings.append(Notice(said, Fix("set", "dr")))
    return base, local, typed


def _clauses(words: str) -> list[tuple[str, str]]:
    """Each amount, with the words about it. They follow it, except in `2 (skull 4, eyes 0)`."""
    words = re.sub(r"(?<=\d) ?/ ?(?=\d+ (?:vs|against|versus)\b)", ", ", words)  # `2/5 vs. fire` names its own split
    found = list(_NUMBER.finditer(words))
    abouts = [
        words[one.end() : after.start() if after else None]
        for one, after in zip(found, [*found[1:], None], strict=False)
    ]
    if len(found) > 1 and not re.search(r"\w", abouts[-1]) and _PLACE.search(abouts[-2]):
        abouts = ["", *abouts[:-1]]
    return [(one[0], about) for one, about in zip(found, abouts, strict=True)]
