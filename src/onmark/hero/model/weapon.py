"""What a fighter brings: attacks, maneuvers, combat levels, other powers and multipowers."""

from typing import Literal

from msgspec import Struct

from onmark.dice.notation import Dice

Against = Literal["pd", "ed", "mental", "none"]


class Slot(Struct, kw_only=True, omit_defaults=True):
    """Anything that can sit in a multipower."""

    name: str
    pool: str = ""
    points: int = 0  # active points
    variable: bool = False  # it claims only the points in use
    on: bool = False
    claimed: int = 0  # of the reserve, while it is on
    activation: int = 0  # the roll on which it works, if it does not always
    remark: str = ""  # limits that the referee must apply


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


class Maneuver(Struct, kw_only=True, omit_defaults=True):
    name: str
    does: Literal["strike", "grab", "disarm", "block", "dodge", "escape"] = "strike"
    damage: Literal["normal", "killing", "nnd", "none"] = "normal"
    ocv: int = 0
    dcv: int = 0
    dc: int = 0
    velocity: int = 0  # a die for each so much of it
    moving: bool = False  # velocity is a full move, unless another is given
    recoil: int = 0  # the attacker takes the damage divided by this
    falls: bool = False
    you_fall: bool = False
    follows: Literal["", "block", "grab"] = ""
    reach: Literal["hand", "ranged", "any"] = "hand"
    slow: bool = False  # it lands at the end of the next segment
    martial: bool = False
    armed: bool = False  # it is made with the first weapon, unless another is named


class Levels(Struct, kw_only=True, omit_defaults=True):
    """Combat levels. Those not assigned to DCV or damage go to OCV."""

    name: str
    count: int
    covers: list[str] = []  # names of attacks, maneuvers and multipowers, or words of BREADTHS
    only: Literal["", "ocv", "dcv"] = ""
    dcv: int = 0
    damage: int = 0


BREADTHS = ("all", "hth", "ranged", "mental", "martial")


class Power(Slot, kw_only=True, omit_defaults=True):
    """Anything but an attack. While it is on, and needs no roll, what it `gives` is in the fighter's own numbers."""

    gives: dict[str, int] = {}  # by the fighter's fields
    end: int = 0  # each phase
    fleeting: bool = False  # it is not persistent, though it costs no END
    lapsed: bool = False  # it went off by itself, and comes back when the fighter can act


class Multipower(Struct, omit_defaults=True):
    name: str
    reserve: int
