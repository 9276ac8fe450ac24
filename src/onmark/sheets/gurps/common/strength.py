"""Damage from ST (B16), for the few attacks whose dice a sheet has not worked out."""

import re
from contextlib import suppress

from msgspec.structs import replace

from onmark.core.text import fold
from onmark.dice.notation import MOST_DICE, Dice, parse_dice
from onmark.gurps.rules.character.strength import thrust


def swing(st: int) -> Dice:
    if st < 10:
        return Dice(1, add=(max(st, 1) - 1) // 2 - 5)
    if st >= 60:
        return replace(thrust(st), count=min(thrust(st).count + 2, MOST_DICE), add=thrust(st).add + (st < 70))
    steps = st - 9 if st < 27 else (st + 9) // 2 if st < 40 else 24 + (st - 40) // 5 * 2
    return Dice(1 + steps // 4, add=steps % 4 - 1)


def muscle(st: int, stored_thrust: str, stored_swing: str) -> dict[str, Dice]:
    """The sheet's own dice where they can be read, since it may use a house table."""
    found = {"thr": thrust(st), "sw": swing(st)}
    for key, stored in (("thr", stored_thrust), ("sw", stored_swing)):
        with suppress(ValueError):
            dice = parse_dice(stored)
            found[key] = dice if dice.sides == 6 and abs(dice.add) < 1000 else found[key]
    return found


def resolved(damage: str, dice: dict[str, Dice]) -> str:
    """`sw+2 cr` as dice, given those of `thr` and `sw`. Any other damage comes back as it is."""
    found = re.match(r"(thr|sw)(?:ust|ing)?\b\s*([+-]\s*\d{1,3}(?![\dd]))?", fold(damage))
    if not found:
        return damage
    base = dice[found[1]]
    return f"{replace(base, add=base.add + int((found[2] or '0').replace(' ', '')))} {fold(damage)[found.end() :]}"
