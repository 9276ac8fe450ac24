"""Damage from ST (B16), for the few attacks whose dice a sheet has not worked out."""

import re
from contextlib import suppress

from msgspec.structs import replace

from onmark.core.text import fold
from onmark.dice.notation import Dice, parse_dice
from onmark.gurps.model.weapon import Blow
from onmark.gurps.rules.character.strength import swing, thrust

_BY_ST = re.compile(r"(thr|sw)(?:ust|ing)?\b\s*([+-]\s*\d{1,3}(?![\dd]))?")


def muscle(st: int, stored_thrust: str, stored_swing: str) -> dict[str, Dice]:
    """The sheet's own dice where they can be read, since it may use a house table."""
    found = {"thr": thrust(st), "sw": swing(st)}
    for key, stored in (("thr", stored_thrust), ("sw", stored_swing)):
        with suppress(ValueError):
            dice = parse_dice(stored)
            found[key] = dice if dice.sides == 6 and abs(dice.add) < 1000 else found[key]
    return found


def blow_of(damage: str) -> Blow | None:
    """What damage such as `sw+2 cr` is based on."""
    found = _BY_ST.match(fold(damage))
    return None if found is None else "swing" if found[1] == "sw" else "thrust"


def resolved(damage: str, dice: dict[str, Dice]) -> str:
    """`sw+2 cr` as dice, given those of `thr` and `sw`. Any other damage comes back as it is."""
    found = _BY_ST.match(fold(damage))
    if not found:
        return damage
    base = dice[found[1]]
    return f"{replace(base, add=base.add + int((found[2] or '0').replace(' ', '')))} {fold(damage)[found.end() :]}"
