"""What powers leave behind them: on a fighter, or on the field."""

from msgspec import Struct

from onmark.core.state import FighterName
from onmark.dice.notation import Dice
from onmark.hero.model.powers import TURN, Sense
from onmark.hero.model.weapon import Does, Weapon


class Adjustment(Struct, omit_defaults=True):
    """One use of a Drain, an Aid or their like, on one trait."""

    trait: str  # a score's key, or a power's name
    points: int  # character points; a loss is below zero
    source: str  # the power that did it
    by: FighterName = ""
    fades: int = TURN  # seconds for each 5 points; 0 lasts while its END is paid
    waited: int = 0


class Healed(Struct):
    """The best Healing of a trait so far, which a later one must beat."""

    trait: str
    points: int
    seconds: int  # until it is forgotten


class Obstacle(Struct, omit_defaults=True):
    """What a blow must get through: an Entangle or a wall. Its defence is resistant."""

    name: str
    pd: int
    ed: int
    body: int
    takes_no_damage: bool = False  # from anyone but the one whom it holds


class Zone(Struct, omit_defaults=True):
    """A wall, which stands between those inside and everyone else, or a Darkness."""

    name: str
    by: FighterName
    power: str
    inside: list[FighterName]
    wall: Obstacle | None = None
    senses: list[Sense] = []  # those that a Darkness blinds
    kept_up: bool = False
    hexes: list[str] = []  # where it is, on a map. A wall then stands there as an object of the same name


class MindHold(Struct, omit_defaults=True):
    """Mind Control, Mental Illusions or Telepathy that has taken hold."""

    does: Does
    by: FighterName
    level: int
    over: int  # points past what was needed
    order: str = ""
    seconds: int = 0  # since it took hold
    tried: int = -1  # the last step of the time chart at which he rolled to break out


class OverTime(Struct, omit_defaults=True):
    """Damage Over Time that is still to come."""

    by: FighterName
    weapon: Weapon
    dice: Dice
    left: int  # rolls
    waited: int = 0  # seconds towards the next
    distance: float = 0  # from the centre of an explosion
    defense: int | None = None  # these three are as the attack was declared
    level: int = 0
    order: str = ""
