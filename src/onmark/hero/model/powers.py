"""Powers other than attacks, and the multipowers that hold both kinds."""

from msgspec import Struct, field

from onmark.hero.model.characteristics import Score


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


class Power(Slot, kw_only=True, omit_defaults=True):
    """Anything but an attack."""

    changes: dict[Score, int] = {}  # how much it adds to each score
    format_1_gives: dict[str, int] = field(default={}, name="gives")  # see format_1.py
    end: int = 0  # each phase
    nonpersistent: bool = field(default=False, name="fleeting")  # though it costs no END
    lapsed: bool = False  # it went off by itself, and comes back when the fighter can act

    @property
    def in_force(self) -> bool:
        """Whether it counts in the fighter's scores. One with an activation roll is rolled for each hit instead."""
        return self.on and not self.activation


class Multipower(Struct, omit_defaults=True):
    name: str
    reserve: int
