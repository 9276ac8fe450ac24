"""What every GURPS reader finds on a sheet, before any of it is turned into a fighter."""

import re
from dataclasses import dataclass, field

from onmark.core.caching import cached_property
from onmark.core.text import excerpt, fold
from onmark.core.text import some as some_of
from onmark.game.notices import Notice
from onmark.gurps.model.body import Tolerance
from onmark.gurps.model.fighter import Priced
from onmark.gurps.model.traits import Layer
from onmark.gurps.model.weapon import Aid, Blow

MOST_NAMED = 200  # in one warning
Warnings = list[str | Notice]  # plain text is a minor warning


@dataclass
class Modifier:
    """An enhancement or limitation that is switched on, or a word in brackets after a trait's name."""

    name: str
    notes: str = ""
    levels: int = 0
    enhances: bool = False  # known to raise the price, so not a power modifier
    read: bool = field(default=False, compare=False)  # a rule has used it, or the sheet's totals hold it
    applied: bool = field(default=False, compare=False)  # all of it is played, so it needs no warning

    @cached_property
    def words(self) -> str:
        return fold(self.name).replace("armour", "armor").replace("follow up", "follow-up")

    @property
    def said(self) -> str:
        """Its name and its notes."""
        return f"{self.words} {fold(self.notes)}".strip()

    @property
    def figure(self) -> float | None:
        """Its size, as in `Rapid Fire 15`, or in notes that are only a number."""
        found = re.search(r"(?<![\d.])\d{0,6}\.?\d{1,6}(?![\d%])", self.name) or re.fullmatch(
            r"\(?\d{0,6}\.?\d{1,6}\)?", self.notes
        )
        return float(found[0].strip("()")) if found else None


@dataclass
class Usage:
    """One way to attack with something, in the sheet's own words."""

    owner: str
    usage: str = ""
    skill: int | None = None
    damage: str = ""
    ranged: bool = False
    parry: str = ""
    block: str = ""
    reach: str = ""
    acc: str = ""
    range: str = ""
    rof: str = ""
    shots: str = ""
    bulk: str = ""
    rcl: str = ""
    notes: str = ""
    strength: str = ""
    owner_notes: str = ""
    group: str = ""  # its trait's
    quantity: int = 0  # of the thing; 0 if the sheet does not say
    gear: bool = False  # known to be equipment
    spell: str = ""  # the one that it delivers
    skill_name: str = ""
    defaults: list[tuple[str, str, int]] = field(default_factory=list)  # each skill, its speciality and its modifier
    swung: bool = False
    blow: Blow | None = None  # what its damage is based on, where the sheet says
    natural: bool = False
    item: int = 0  # shared by the usages of one thing
    modifiers: list[Modifier] = field(default_factory=list)


@dataclass(eq=False)
class Alternatives:
    name: str
    sheet: Priced | None = None
    slots: int = 1


@dataclass(eq=False)
class Member:
    """One setting of a set of alternative abilities."""

    set: Alternatives
    name: str
    cost: int


@dataclass(eq=False)
class Trait:
    name: str
    levels: int = 0
    notes: str = ""
    modifiers: list[Modifier] = field(default_factory=list)
    points: int | None = None
    usages: list[Usage] = field(default_factory=list)
    member: Member | None = None
    group: str = ""  # the power that it is part of: the Cold Breath that holds an Innate Attack (Burn)
    bonuses: dict[str, int] = field(default_factory=dict)  # to the fighter's fields, and already in them
    tolerance: Tolerance = "none"  # what it grants while it is on
    dr: int = 0  # what it gives everywhere while it is on, once that is taken out of the locations
    flexible: bool = False
    counted: bool = True  # whether the sheet's totals included that DR
    switchable: bool = False  # the sheet itself has a switch for it
    in_totals: bool = False  # the sheet's scores hold what it gives
    self_control: int = 0
    layers: list[Layer] = field(default_factory=list)  # its DR, where that has rules of its own
    aids: list[tuple[Usage, Aid]] = field(default_factory=list)  # what it adds to other attacks while it is on

    @cached_property
    def kind(self) -> str:
        """Its name in lower case, without level, price or brackets."""
        words = re.split(r"[(\[:]", fold(self.name))[0]
        return re.sub(r"\s[+/x]?\d\S*$", "", words.strip(" .")).strip()

    @cached_property
    def details(self) -> list[Modifier]:
        """Its modifiers, and whatever its name has in brackets or after a colon."""
        inside = re.split(r"[(:]", re.sub(r"\[[^\]]*\]", "", self.name), maxsplit=1)[1:]
        return [*split_modifiers("".join(inside)), *self.modifiers]

    @property
    def level(self) -> int:
        """Its level, wherever the sheet wrote it; 0 if it has none."""
        name = re.sub(r"\[[^\]]*\]", "", self.name)
        found = re.search(r"(?:^[^(]*[\s/]|\)\s+)[+x]?(\d{1,6})\s*(?:\(|\.?$)|\((\d{1,6})\)", name)
        return self.levels or (int(found[1] or found[2]) if found else 0)

    def detail(self, *starts: str) -> Modifier | None:
        return first_with(self.details, *starts)


def first_with(modifiers: list[Modifier], *starts: str) -> Modifier | None:
    found = next((one for one in modifiers if one.words.startswith(starts)), None)
    if found:
        found.read = True
    return found


def split_modifiers(text: str) -> list[Modifier]:
    """From `Tough Skin, -40%; Hardened 2`. Where semicolons part them, a comma is inside one."""
    text = re.sub(r",?\s*[+-]\d+%", "" if ";" in text else ",", text)
    pieces = re.split(r";|\)\s*\(" if ";" in text else r",(?!\s*\d)|\)\s*\(", text)
    return [Modifier(name) for piece in pieces[:50] if (name := piece.strip(" ()[].,"))]


def some(names: list[str], most: int = 12) -> str:
    """Names for a warning, each once."""
    return some_of(list(dict.fromkeys(excerpt(name, 70) for name in names)), most)


def name_all(heading: str, names: list[str], warnings: Warnings) -> None:
    """One minor warning for all the parts of a kind that play leaves out."""
    if names:
        warnings.append(f"{heading}: {some(names, MOST_NAMED)}.")
