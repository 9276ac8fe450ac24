"""What every game keeps about a fight and its fighters.

These structs are the stored format. A field left at its default is not written, so a default must never change, and
a new field needs one. Use lists, not sets: the same fight must always encode to the same bytes.
"""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct, field

NO_SIDE = "others"
NAMES_A_FIGHTER = {"names": "fighter"}
FighterName = Annotated[str, Meta(extra=NAMES_A_FIGHTER)]  # `rename` follows every field of this type


class Effect(Struct, omit_defaults=True):
    """Something that lies on a fighter until it wears off or is lifted. Its name is only a label."""

    name: str
    changes: dict[str, int] = {}  # how much it adds to each score
    imposes: list[str] = []  # conditions, in the game's own words
    turns: int = 0  # how many are left; 0 lasts until it is lifted
    fresh: bool = False  # laid on during a turn that does not count
    damage: str = ""  # at each tick, past armour, in the game's notation
    heals: str = ""  # at each tick, as dice
    every: int = 1  # turns from one tick to the next
    waited: int = 0  # turns since the last


class Pool(Struct, omit_defaults=True):
    """A named reserve of points."""

    name: str
    left: int
    most: int
    regains: int = 0  # points, for each
    per: int = 0  # so many seconds of rest
    rested: int = 0  # seconds towards the next
    label: str = ""  # what a sentence calls it, if not its name


class Spends(Struct, frozen=True):
    """What something costs from a pool, each time that it is used."""

    pool: str
    points: int

    def __str__(self) -> str:
        return f"{self.pool}:{self.points}"


class KeptEffect(Struct, omit_defaults=True):
    """An effect that a fighter can lay on again by its name alone."""

    effect: Effect
    spends: Spends | None = None


class Fighter(Struct, kw_only=True, omit_defaults=True, eq=False):
    name: FighterName
    side: str = NO_SIDE
    group: str = ""
    hidden: bool = False
    real_dice: bool = False
    bystander: bool = False  # on no side, whatever `side` says
    sheet: str = ""  # the sheet as it was read, packed; what differs from it is a wound or a correction
    defaulted: list[str] = []  # the keys that `add` was not given
    noted: list[str] = []  # the warnings of that sheet which the referee has dealt with
    effects: list[Effect] = field(default=[], name="lasting")  # in format 1, GURPS stored its own as "effects"
    kept_effects: list[KeptEffect] = []
    pools: list[Pool] = []

    def would_spare(self, other: "Fighter") -> bool:
        """Himself, his own side and bystanders."""
        return other.side == self.side or other.bystander


class Options(Struct, kw_only=True, omit_defaults=True):
    """House rules. A field's annotation holds its help, and `option` takes its keys from there."""

    players: Annotated[str, "the side whose numbers the players' screen shows"] = ""
    morale: Annotated[
        int, "when the table plays, any other side flees once this percentage of it is down; 0, never"
    ] = 0
    player_actions: Annotated[
        Literal["propose", "direct", "off"], "what a player sends waits for the referee, is played, or is refused"
    ] = "propose"


F = TypeVar("F", bound=Fighter)


class State(Struct, Generic[F], kw_only=True, omit_defaults=True):
    system: str
    options: Options
    fighters: dict[FighterName, F] = {}
    scene: list[str] = []
    round: int = 0  # 0 until `start`
    removed_hidden: list[str] = []  # they stay a secret, even in what was told before they were hidden
    removed_sides: list[str] = []  # of those taken out since `start`, so that routing the last foe wins the fight

    def named(self, names: list[str]) -> list[F]:
        return [self.fighters[name] for name in names]

    def allies(self, fighter: F) -> list[F]:
        return [other for other in self.fighters.values() if other.side == fighter.side and other is not fighter]


AnyState = State[Any]
