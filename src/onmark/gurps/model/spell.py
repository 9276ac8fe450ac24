"""Spells (B235-242): those that a fighter knows, and what he has cast. A field's help makes it a key of `spell`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Struct

from onmark.core.state import Effect, FighterName
from onmark.dice.notation import Dice
from onmark.gurps.model.conditions import HELPLESS
from onmark.gurps.model.damage_notation import Attribute, Damage
from onmark.language import kinds

SpellKind = Literal["regular", "area", "missile", "melee", "jet", "blocking"]
Mana = Literal["normal", "low", "none"]
STRIKES: tuple[SpellKind, ...] = ("missile", "melee", "jet")  # these are cast first, and delivered by an attack


class Energy(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a spell costs, before size, radius and skill are counted."""

    least: int
    most: int | None = None  # none if the cost is fixed, and 0 if it has no top
    over: int = 1  # an Area's cost may be a fraction: `least` over this
    minimum: int = 0  # after size and radius are counted

    def __str__(self) -> str:
        if self.most is None:
            return f"{self.least}/{self.over}" if self.over > 1 else str(self.least)
        if self.most == self.least:  # only Magery raises it
            return f"{self.least}-{self.least}xMagery" if self.least > 1 else "1-Magery"
        return f"{self.least}-{self.most}" if self.most else f"{self.least}+"


class Spell(Struct, kw_only=True, omit_defaults=True, gc=False):
    """One that is delivered by an attack also has a Weapon, whose `spell` is its name."""

    name: str
    skill: Annotated[int, "the skill with it, Magery included (IQ)"] = 10
    kind: Annotated[SpellKind, "its class (regular)"] = "regular"
    time: Annotated[int, "turns that it takes to cast (1); 0 if that must be given each time", kinds.COUNT] = 1
    lasts: Annotated[int, "turns that it runs for; 0 if it is instant or permanent", kinds.COUNT] = 0
    concentration: Annotated[bool, "while it runs, other spells are at -3 and not -1"] = False
    information: Annotated[bool, "an Information spell, which is paid for in full even if it fails"] = False
    heals: Annotated[int, "HP that it heals for each point of energy", kinds.COUNT] = 0
    energy: Energy | None = None  # none if it must be given each time
    maintain: Energy | Literal["", "half", "same"] = ""  # "" if it cannot be kept up
    resist: Sequence[Attribute] = []  # the subject rolls against the best of these
    resist_bonus: int = 0
    damage: Damage | None = None  # what a Regular or Area spell does to its subjects
    per: int = 1  # the energy that buys each helping of damage or healing; 0 if there is only ever one
    further: Dice | None = None  # what each helping after the first adds, where that differs from the first
    effect: Effect | None = None  # laid on its subjects
    tags: Sequence[str] = []  # what it is besides magic, for Resistant: "mind control"
    cost_in_words: str = ""  # the sheet's, where it grows by a measure of its own: "2 per DR"
    unread: dict[str, str] = {}  # the sheet's words, by the key of `spell` that they should have given

    @property
    def leaves_helpless(self) -> bool:
        return self.effect is not None and HELPLESS in self.effect.imposes


class Casting(Struct, omit_defaults=True, gc=False):
    """A spell that takes more turns than he has yet given it. It holds only while he is `concentrating`."""

    spell: str
    turns: int = 0
    subjects: list[FighterName] = []
    said: dict[str, int | float | str] = {}  # the keys of `cast` on its earlier turns


class Charge(Struct, omit_defaults=True, gc=False):
    """A Missile, Melee spell or jet that is in his hand."""

    spell: str
    energy: int
    turns_left: int = 0  # in which a Missile may still be built up
    paid: int = 0
    free: bool = False  # it was a critical success
    fleeting: bool = False  # a jet, which is gone by his next turn


class Running(Struct, omit_defaults=True, gc=False):
    spell: str
    subjects: list[FighterName] = []
    left: int = 0  # turns
    upkeep: int | None = None  # none if it cannot be kept up
    energy: int = 0


class Healed(Struct, omit_defaults=True, gc=False):
    """The tries at one healing spell on one patient, within a day."""

    spell: str
    patient: FighterName
    times: int = 0
    seconds_ago: int = 0  # of rest, since the first
