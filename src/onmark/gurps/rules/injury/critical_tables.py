"""The critical hit and miss tables (B556)."""

from typing import Literal

from msgspec import Struct

from onmark.core.table import Table
from onmark.dice.notation import THREE_D6
from onmark.gurps.model.body import HEAD, Location
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.injury.consequences import DROPS_ALL, DROPS_WEAPON, NOTHING, Consequences


class Critical(Struct, frozen=True):
    """What a critical hit adds."""

    words: str = ""
    times: int = 1
    maximum: bool = False
    dr: Literal["whole", "half, rounded down", "half, rounded up", "none"] = "whole"
    major: bool = False  # if anything gets through
    double_shock: bool = False
    to_the_eye: bool = False
    consequences: Consequences = NOTHING
    loses_turn: bool = False
    lasting: bool = False  # deafened, or scarred


ORDINARY = Critical()
_TRIPLE, _DOUBLE = Critical("triple damage", times=3), Critical("double damage", times=2)
_MAXIMUM = Critical("maximum damage", maximum=True)
_HIT = {
    **dict.fromkeys((3, 18), _TRIPLE),
    **dict.fromkeys((5, 16), _DOUBLE),
    **dict.fromkeys((6, 15), _MAXIMUM),
    **dict.fromkeys((4, 17), Critical("half DR", dr="half, rounded down")),
    **dict.fromkeys((7, 13, 14), Critical("a major wound, if it gets through", major=True)),
    8: Critical("double shock", double_shock=True),
    12: Critical("the foe's grip fails", consequences=DROPS_ALL),
}
_HEAD_HIT = {
    3: Critical("maximum damage and no DR", maximum=True, dr="none"),
    **dict.fromkeys((4, 5), Critical("half DR, and a major wound", dr="half, rounded up", major=True)),
    **dict.fromkeys((6, 7), Critical("in the eye", to_the_eye=True)),
    8: Critical("the foe is off balance", loses_turn=True),
    **dict.fromkeys((12, 13), Critical("a lasting mark", lasting=True)),
    14: Critical("the foe's grip fails", consequences=DROPS_WEAPON),
    15: _MAXIMUM,
    16: _DOUBLE,
    17: Critical("half DR", dr="half, rounded up"),
    18: _TRIPLE,
}


def critical_hit(table: Table, attacker: Fighter, location: Location) -> Critical:
    rows = _HEAD_HIT if location.part in HEAD else _HIT
    found = rows.get(table.roll(attacker, "critical", THREE_D6), ORDINARY)
    table.explain("B556", "Critical table: {words}.", words=found.words or "ordinary damage")
    return found


Mishap = Literal["breaks", "hits self", "grazes self", "off balance", "unready", "dropped", "strain", "falls"]
_MISS: dict[int, Mishap] = {
    **dict.fromkeys((3, 4, 17, 18), "breaks"),
    5: "hits self",
    6: "grazes self",
    **dict.fromkeys((7, 13), "off balance"),
    **dict.fromkeys((8, 12), "unready"),
    **dict.fromkeys((9, 10, 11, 14), "dropped"),
    15: "strain",
    16: "falls",
}


def critical_miss(table: Table, fighter: Fighter) -> Mishap:
    return _MISS[table.roll(fighter, "critical", THREE_D6)]
