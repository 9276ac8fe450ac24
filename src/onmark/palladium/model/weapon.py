"""Weapons and their damage. A field's help, where it has one, makes it a key of `weapon`."""

import re
from typing import Annotated

from msgspec import Struct

from onmark.core.text import excerpt, fold
from onmark.dice.notation import Dice, leading_dice
from onmark.language import kinds


class Damage(Struct, frozen=True, omit_defaults=True):
    dice: Dice
    mega: bool = False

    def __str__(self) -> str:
        return written(self.dice) + (" MD" if self.mega else "")


def written(dice: Dice) -> str:
    return str(dice).replace("d", "D")


def parse_damage(text: str) -> Damage:
    """From "2D6x10+4 M.D."."""
    dice, rest = leading_dice(re.sub(r"(?i)(?<=\d)(?=[ms]\.?d)", " ", text))
    scale = re.sub(r"[.\s-]", "", fold(rest)).removesuffix("damage")
    if scale not in ("", "sd", "sdc", "md", "mdc", "mega"):
        raise ValueError(f"{excerpt(rest)!r} is left over after {written(dice)}; the scale is MD or SDC")
    if dice.high < 0:
        raise ValueError("damage cannot be less than 0")
    return Damage(dice, scale.startswith("m"))


DAMAGE = kinds.from_text("DAMAGE", parse_damage)


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    damage: Annotated[Damage, 'such as "2D6+1" or "2D6x10 MD"', DAMAGE]
    gun: Annotated[bool, "a gun: harder to hit with, never parried, and no damage bonus"] = False
    holstered: Annotated[bool, "it must be drawn first"] = False
    strike: Annotated[int, "its own bonus to strike, such as a W.P.'s, on top of the fighter's"] = 0
    parry: Annotated[int, "its own bonus to parry, on top of the fighter's"] = 0
    ranged: Annotated[bool, "thrown, slung or shot from a bow: no damage bonus, and not for pairing"] = False
    blunt: Annotated[bool, "a blunt blow or a blast, so its victim may roll with the impact"] = False
    natural: Annotated[bool, "part of the body, so never dropped"] = False
    cost: Annotated[int, "attacks that one use takes, as for a leap kick or a spell (1)", kinds.POSITIVE] = 1
    burst: Annotated[Damage | None, "the damage of a burst", DAMAGE] = None
    range: Annotated[int, "its effective range, in feet", kinds.COUNT] = 0
    unskilled: Annotated[bool, "the shooter has no W.P. for it, so bursts are at -3"] = False

    @property
    def melee(self) -> bool:
        return not (self.gun or self.ranged)


PUNCH = Weapon(name="punch", damage=Damage(Dice(1, 4)), blunt=True, natural=True)
