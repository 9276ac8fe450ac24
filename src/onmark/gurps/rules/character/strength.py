"""Damage from ST (B16)."""

from onmark.core.limits import MOST_DICE
from onmark.dice.notation import Dice

# From ST 11 the table goes up in steps, four to a die: 1d-1, 1d, 1d+1, 1d+2, 2d-1 and so on.
_STEPS_FROM_40 = {40: 14, 45: 17, 50: 19, 55: 21, 60: 24, 65: 26, 70: 29}


def thrust(st: int) -> Dice:
    if st < 11:
        return Dice(1, add=(max(st, 1) + 1) // 2 - 7)  # from 1d-6, and 1 more for each 2 ST
    if st > 70:
        halfway = st < 100 and st % 10 >= 5
        return Dice(min(st // 10 + 1, MOST_DICE), add=2 if halfway else 0)
    steps = (st - 11) // 2 if st < 40 else _STEPS_FROM_40[st - st % 5]
    return Dice(1 + steps // 4, add=steps % 4 - 1)
