"""A character in a fight.

The fields are grouped in classes by how long they last, the longest first, so that nothing has to list what to clear.
Moments are counted in segments: see `State.now`.
"""

from functools import cache
from typing import Literal

from msgspec import NODEFAULT, Struct, field, structs

from onmark.core import effects
from onmark.hero.model import format_1
from onmark.hero.model.character import Character

Guard = Literal["dodge", "block", "dive", "roll_with"]
AfterGrab = Literal["squeeze", "throw", "slam"]

_NOT_ROLLED = 99  # higher than any roll-off, so that a late arrival goes last on his DEX count


class Declaration(Struct, kw_only=True, omit_defaults=True, frozen=True):
    """An attack as it was announced. The weapon and the maneuver are names, as they were typed."""

    weapon: str = ""
    maneuver: str = ""
    mod: int = 0
    range: float | None = None
    velocity: int | None = None
    push: int = 0
    dc: int | None = None
    then: Literal["", AfterGrab] = ""
    of: str = ""
    brace: bool = False
    surprised: bool = False
    unaware: bool = False
    adjacent: bool = False

    @property
    def by_surprise(self) -> bool:
        return self.surprised or self.unaware


class Windup(Struct):
    """An attack that lands at the end of a later segment."""

    declared: Declaration = field(name="how")
    targets: list[str]
    due: int


class CombinedManeuver(Struct):
    """Half the success of a teamwork roll, kept for the maneuver that it was rolled for."""

    bonus: int
    what: str
    partners: list[str]


class _Condition:
    """Reads as true if the fighter is marked with the condition, or an effect imposes it. Setting it sets the mark."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self._mark = name, f"marked_{name}"

    def __get__(self, fighter: Character, owner: type) -> bool:
        return getattr(fighter, self._mark) or effects.imposing(fighter, self._name) is not None

    def __set__(self, fighter: Character, on: bool) -> None:
        setattr(fighter, self._mark, on)


class WithConditions(Character, kw_only=True, omit_defaults=True, eq=False):
    """What lasts until the fight is over."""

    marked_stunned: bool = field(default=False, name="stunned")
    marked_prone: bool = field(default=False, name="prone")
    marked_airborne: bool = field(default=False, name="airborne")
    marked_underwater: bool = field(default=False, name="underwater")
    marked_clinging: bool = field(default=False, name="clinging")
    given_count: int | None = field(default=None, name="count")  # the referee's own place for him in the order
    set_on: str = field(default="", name="aimed")
    grabbed_by: str = ""
    grabbing: str = ""
    grip: int = 0  # STR that his maneuver adds to holding on
    carried_by: str = ""
    combined: CombinedManeuver | None = field(default=None, name="edge")
    knocked_out_at: int = field(default=0, name="fell")
    knocked_back: int = field(default=0, name="thrown")  # hexes, whose impact has not been rolled

    stunned = _Condition()
    prone = _Condition()
    airborne = _Condition()
    underwater = _Condition()
    clinging = _Condition()


class InTurnOrder(WithConditions, kw_only=True, omit_defaults=True, eq=False):
    """What lasts until the order of play starts afresh."""

    tiebreak: int = _NOT_ROLLED
    old_spd: int | None = None
    phase_began_at: int = field(default=0, name="opened")
    acted_at: int = field(default=0, name="acted")
    halves_left: int = field(default=0, name="left")  # of the phase that he is in
    halves_held: int = field(default=0, name="held")
    trigger: str = ""
    holding_for: int | None = field(default=None, name="resumes")  # a DEX count
    aborted: bool = False
    halves_at_switch: int = field(default=0, name="switched")  # those left when he last changed slots
    blocked: str = ""  # whose attack he last blocked
    recovering: bool = False
    windup: Windup | None = None


class Fighter(InTurnOrder, kw_only=True, omit_defaults=True, eq=False):
    """Its own fields are his stance, which lasts until his next phase or maneuver."""

    stance: str = ""  # the maneuver's title
    stance_dcv: int = 0
    stance_halves_dcv: bool = field(default=False, name="exposed")
    guard: Literal["", Guard] = ""
    guard_ocv: int = 0
    guarding: str = ""  # someone else, for whom he blocks too
    blocks: int = 0

    def __post_init__(self) -> None:
        format_1.take_powers_out_of_base(self)

    @property
    def dex_count(self) -> int:
        return self.score("dex") + self.score("reflexes") if self.given_count is None else self.given_count

    @property
    def halves_in_hand(self) -> int:
        return self.halves_left or self.halves_held

    def drop_stance(self) -> None:
        self._keep_only(InTurnOrder)

    def leave_turn_order(self) -> None:
        self._keep_only(WithConditions)

    def leave_fight(self) -> None:
        self._keep_only(Character)
        for weapon in self.weapons:
            weapon.dropped = False

    def _keep_only(self, part: type[Character]) -> None:
        for one in _fields_beyond(part):
            setattr(self, one.name, one.default if one.default_factory is NODEFAULT else one.default_factory())


@cache
def _fields_beyond(part: type[Character]) -> list[structs.FieldInfo]:
    return [one for one in structs.fields(Fighter) if one.name not in part.__struct_fields__]
