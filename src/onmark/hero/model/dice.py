"""Damage dice: normal dice, which give STUN and BODY together, and damage classes."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import product

from msgspec import Struct

from onmark.core.enumeration import TooManyPaths
from onmark.core.errors import Refused
from onmark.core.limits import MOST_DICE
from onmark.core.text import excerpt, fold
from onmark.dice.notation import Dice, Random, leading_dice

Pair = tuple[int, int]  # STUN and BODY

MOST_LISTED = 60  # normal dice whose every result the odds will list
_FACES = ((1, 0), (2, 1), (3, 1), (4, 1), (5, 1), (6, 2))
_HALF_FACES = ((1, 0), (1, 0), (2, 0), (2, 1), (3, 1), (3, 1))
_THREES = tuple((a[0] + b[0] + c[0], a[1] + b[1] + c[1]) for a, b, c in product(_FACES, repeat=3))


class Normal(Struct, frozen=True):
    """Dice read both ways. If `stun_only`, the BODY need not be called."""

    dice: Dice
    stun_only: bool = False

    def __str__(self) -> str:
        return str(self.dice) if self.stun_only else f"{self.dice} as STUN/BODY"

    def roll(self, random: Random) -> Pair:
        dice = self.dice
        stun, body = dice.add, 0
        for _ in range(dice.count // 3):
            pips, hard = _THREES[int(random() * 216)]
            stun, body = stun + pips, body + hard
        for faces in (_FACES,) * (dice.count % 3) + (_HALF_FACES,) * dice.half:
            pips, hard = faces[int(random() * 6)]
            stun, body = stun + pips, body + hard
        return max(0, stun), 0 if self.stun_only else body

    def read(self, called: str) -> Pair:
        found = re.fullmatch(r"(\d{1,9})(?:/(\d{1,9}))?", called)
        if found is None or (found[2] is None and not self.stun_only):
            raise ValueError(f"give {self.dice} as STUN/BODY, such as {self._typical()}, not {excerpt(called)!r}")
        stun = int(found[1])
        self.dice.read(found[1])
        if found[2] is not None and not (self.stun_only and int(found[2]) == 0):
            bodies = [body for body in range(2 * self.dice.count + 2) if self._can_show(stun, body)]
            if int(found[2]) not in bodies:
                span = f"{bodies[0]} to {bodies[-1]}" if len(bodies) > 1 else str(bodies[0])
                raise ValueError(f"{self.dice} cannot show {excerpt(called)}: {stun} STUN comes with {span} BODY")
        return stun, 0 if self.stun_only else int(found[2])

    def _typical(self) -> str:
        return f"{max(0, int(self.dice.mean))}/{self.dice.count}"

    def _can_show(self, stun: int, body: int) -> bool:
        count = self.dice.count
        for pips, hard in set(_HALF_FACES) if self.dice.half else [(0, 0)]:
            spare = body - hard - count  # sixes less ones
            for ones in range(max(0, -spare), (count - spare) // 2 + 1):
                middling = count - 2 * ones - spare
                fixed = self.dice.add + pips + ones + 6 * (ones + spare)
                if max(0, fixed + 2 * middling) <= stun <= max(0, fixed + 5 * middling):
                    return True
        return False

    def write(self, value: Pair) -> int | str:
        return value[0] if self.stun_only else f"{value[0]}/{value[1]}"

    def chances(self) -> dict[Pair, float]:
        if self.dice.count > MOST_LISTED:
            raise TooManyPaths
        found: dict[Pair, float] = defaultdict(float)
        for (stun, body), chance in _pair_chances(self.dice.count, self.dice.half).items():
            found[max(0, stun + self.dice.add), 0 if self.stun_only else body] += chance
        return dict(found)


@lru_cache(maxsize=128)
def _pair_chances(count: int, half: bool) -> dict[Pair, float]:
    if not count and not half:
        return {(0, 0): 1.0}
    found: dict[Pair, float] = defaultdict(float)
    for (stun, body), chance in _pair_chances(count - (not half), False).items():
        for pips, hard in _HALF_FACES if half else _FACES:
            found[stun + pips, body + hard] += chance / 6
    return dict(found)


class BodyCount(Struct, frozen=True):
    """Normal dice of which only the BODY is counted, as in a STR contest."""

    dice: Dice

    def __str__(self) -> str:
        return f"{self.dice} for BODY"

    def roll(self, random: Random) -> int:
        return Normal(self.dice).roll(random)[1]

    def read(self, called: str) -> int:
        if "/" in called:
            return Normal(self.dice).read(called)[1]
        most = 2 * self.dice.count + self.dice.half
        if not re.fullmatch(r"\d{1,9}", called) or int(called) > most:
            raise ValueError(f"{self.dice} cannot show {excerpt(called)} BODY: it gives 0 to {most}")
        return int(called)

    def write(self, value: int) -> int:
        return value

    def chances(self) -> dict[int, float]:
        found: dict[int, float] = defaultdict(float)
        for (_, body), chance in Normal(self.dice).chances().items():
            found[body] += chance
        return dict(found)


def d6(count: int, half: bool = False, add: int = 0) -> Dice:
    if count > MOST_DICE:
        raise Refused(f"that would be {count:,} dice, and a roll has at most {MOST_DICE:,}")
    return Dice(count, 6, add, half=half, least=0 if add < 0 else None) if count >= 0 else Dice(0)


def strength_dice(strength: int) -> Dice:
    count, over = divmod(max(0, strength), 5)
    return d6(count, over >= 3)


def classes(dice: Dice, killing: bool) -> int:
    """Whole damage classes."""
    if not killing:
        return dice.count
    return 3 * dice.count + 2 * dice.half + (dice.add if abs(dice.add) == 1 else 0)


def active_points(dice: Dice, killing: bool) -> int:
    return 5 * classes(dice, killing) + (0 if killing else 3 * dice.half)


def raised(dice: Dice, killing: bool, more: int) -> Dice:
    """The dice with so many damage classes more, or fewer."""
    if not more:
        return dice
    if not killing:
        return d6(dice.count + more, dice.half, dice.add)
    count, over = divmod(classes(dice, True) + more, 3)
    return d6(count, over == 2, (over == 1) + (dice.add if abs(dice.add) > 1 else 0))


def read_damage(text: str) -> tuple[Dice, bool | None]:
    """The dice, and whether the text says that they kill: 10d6, 2d6+1 K, 1½d6 killing."""
    dice, rest = leading_dice(re.sub(r"(?<=\d)(?=[kKnN])", " ", text))
    if dice.sides != 6 or dice.times != 1:
        raise ValueError("HERO damage is plain d6, such as 10d6, 2d6+1 or 1½d6")
    kinds = {"": None, "n": False, "normal": False, **dict.fromkeys(("k", "killing", "hka", "rka"), True)}
    if fold(rest) not in kinds:
        raise ValueError(f"{excerpt(rest)!r} is left over after {dice}; only killing or normal may follow")
    return d6(dice.count, dice.half, dice.add), kinds[fold(rest)]
