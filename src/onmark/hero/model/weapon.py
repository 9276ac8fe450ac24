"""An attack that a fighter has: a weapon, or a power that does damage."""

from typing import Literal

from onmark.dice.notation import Dice
from onmark.hero.model.powers import Slot

Against = Literal["pd", "ed", "mental", "none"]


class Weapon(Slot, kw_only=True, omit_defaults=True):
    damage: Dice
    vs: Against = "pd"
    killing: bool = False
    ranged: bool = False
    throwable: bool = False  # it is ranged whenever a range is given
    area: bool = False
    stun_only: bool = False
    piercing: int = 0
    multiplier: int = 0  # added to a killing attack's STUN multiplier
    knockback: float = 1  # times the BODY rolled
    does_knockback: bool = False  # even if it does no BODY
    ocv: int = 0
    end: int | None = None  # None: by its dice
    adds_str: bool = False  # otherwise STR is already in
    str_min: int = 0
    advantages: float = 0  # those that make each added damage class dearer
    charges: int = 0
    used: int = 0
    dropped: bool = False
    innate: bool = False  # it cannot be knocked out of a hand

    @property
    def does_body(self) -> bool:
        return not self.stun_only and self.vs in ("pd", "ed")

    @property
    def rolls_body(self) -> bool:
        """Knockback comes from the BODY rolled, so an attack may count BODY that it does not do."""
        return self.does_body or self.does_knockback

    @property
    def mental(self) -> bool:
        return self.vs == "mental"

    @property
    def adds_to_strength(self) -> bool:
        """A Hand-To-Hand Attack, or a bare hand: its dice and those of STR are one blow."""
        return self.adds_str and not self.killing and not self.str_min

    @property
    def classes_a_step(self) -> float:
        """The damage classes that one more normal die costs, or a third of a killing die."""
        if self.vs == "none":
            return 1 + (self.advantages or 1)  # meeting no normal defence is itself one of its advantages
        return (2 if self.mental else 1) * (1 + self.advantages)

    @property
    def plain_classes_a_step(self) -> float:
        """The same, where advantages are ignored. A mental or NND die still costs two."""
        return 1 if self.vs in ("pd", "ed") else min(2, self.classes_a_step)

    @property
    def empty(self) -> bool:
        return 0 < self.charges <= self.used

    @property
    def usable(self) -> bool:
        return not self.dropped and not self.empty


BARE = Weapon(name="strike", damage=Dice(0), adds_str=True, end=0, innate=True)  # STR alone, which everyone has
