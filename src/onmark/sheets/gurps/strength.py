"""Damage from ST (B16), for the few attacks whose dice a sheet has not worked out."""

import re

from msgspec.structs import replace

from onmark.core.text import fold
from onmark.dice.notation import MOST_DICE, Dice, leading_dice
from onmark.gurps.scores import thrust


def swing(st: int) -> Dice:
    if st < 10:
        return Dice(1, add=(max(st, 1) - 1) // 2 - 5)
    if st >= 60:
        return replace(thrust(st), count=min(thrust(st).count + 2, MOST_DICE), add=thrust(st).add + (st < 70))
    steps = st - 9 if st < 27 else (st + 9) // 2 if st < 40 else 24 + (st - 40) // 5 * 2
    return Dice(1 + steps // 4, add=steps % 4 - 1)


def resolved(damage: str, muscle: dict[str, str]) -> str:
    """`sw+2 cr` as dice, given those of `thr` and `sw`. Any other damage comes back as it is."""
    found = re.match(r"(thr|sw)(?:ust|ing)?\b\s*([+-]\s*\d{1,6}(?![\dd]))?", fold(damage))
    if not found:
        return damage
    try:
        dice, rest = leading_dice(muscle[found[1]] + (found[2] or ""))
    except ValueError:
        return damage
    return damage if rest else f"{dice} {fold(damage)[found.end() :]}"
