"""Hit locations, on any body plan (B398, B552)."""

from collections import Counter
from typing import Literal, get_args

from msgspec import Struct

from onmark.core.caching import cached_property
from onmark.dice.notation import THREE_D6, Dice

# What the rules make of a location, whatever the body calls it. A wing is an arm, a tail or a fin a hand.
Part = Literal["torso", "vitals", "groin", "neck", "face", "skull", "eye", "arm", "hand", "leg", "foot"]
HEAD: tuple[Part, ...] = ("skull", "face", "eye")
LIMBS: tuple[Part, ...] = ("arm", "hand", "leg", "foot")
WEAK_POINTS: frozenset[Part] = frozenset((*HEAD, "neck", "vitals", "groin"))

Tolerance = Literal["none", "unliving", "homogenous", "diffuse"]  # Injury Tolerance (B60)
TOLERANCES: tuple[Tolerance, ...] = get_args(Tolerance)  # each tougher than the last


class Armour(Struct, frozen=True, omit_defaults=True, gc=False):
    dr: int = 0
    rigid: int = 0  # how much of `dr` is not flexible
    against: dict[str, int] = {}  # differences from `dr`, by damage type: {"cr": -2}


class Location(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str  # in lower case: "right arm"
    part: Part = "torso"
    penalty: int = 0
    rolls: tuple[int, ...] = ()  # the totals that hit it at random; none if it must be aimed at
    armour: Armour = Armour()  # all of it, the skull's own 2 included
    holds: bool = True  # False for a wing, tail or fin, whose loss drops nothing
    count: int = 1  # how many limbs this one line stands for


class Body(Struct, frozen=True, omit_defaults=True, dict=True):
    name: str
    locations: tuple[Location, ...]
    dice: Dice = THREE_D6

    @cached_property
    def torso(self) -> Location:
        """Or whatever is easiest to hit."""
        torsos = (one for one in self.locations if one.part == "torso" and not one.penalty)
        return next(torsos, None) or max(self.locations, key=lambda one: one.penalty, default=Location("body"))

    @cached_property
    def named(self) -> dict[str, Location]:
        """The first of each name."""
        return {location.name: location for location in reversed(self.locations)}

    @cached_property
    def holding_limbs(self) -> list[Location]:
        return [one for one in self.locations if one.part in ("arm", "hand") and one.holds]

    @cached_property
    def limbs(self) -> Counter[tuple[Part, bool]]:
        """How many it has of each part, those that hold things apart from the rest."""
        found = Counter[tuple[Part, bool]]()
        for location in self.locations:
            found[location.part, location.holds] += location.count
        return found


SKULL_DR = 2

HUMANOID = Body(
    "humanoid",
    (
        Location("torso", rolls=(9, 10)),
        Location("eye", "eye", -9),
        Location("skull", "skull", -7, (3, 4), Armour(SKULL_DR, SKULL_DR)),
        Location("face", "face", -5, (5,)),
        Location("right leg", "leg", -2, (6, 7)),
        Location("right arm", "arm", -2, (8,)),
        Location("groin", "groin", -3, (11,)),
        Location("left arm", "arm", -2, (12,)),
        Location("left leg", "leg", -2, (13, 14)),
        Location("hand", "hand", -4, (15,), count=2),
        Location("foot", "foot", -4, (16,), count=2),
        Location("neck", "neck", -5, (17, 18)),
        Location("vitals", "vitals", -3),
    ),
)
