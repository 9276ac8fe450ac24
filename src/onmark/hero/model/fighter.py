"""A character in a fight.

The fields are grouped in classes by how long they last, the longest first, so that nothing has to list what to clear.
Moments are counted in segments: see `State.now`.
"""

from operator import attrgetter
from typing import Literal, cast

from msgspec import Struct, field

from onmark.core import effects
from onmark.core.layers import resetter
from onmark.core.state import FighterName
from onmark.hero.model import format_1
from onmark.hero.model.character import Character
from onmark.hero.model.characteristics import Mode
from onmark.hero.model.lasting import Obstacle
from onmark.hero.model.powers import TURN, Concentration, Sense

Guard = Literal["dodge", "block", "dive", "roll_with"]
AfterGrab = Literal["squeeze", "throw", "slam"]

PRESENCE_ATTACK = "Presence Attack"  # the effect that one leaves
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
    level: int = 0  # of a mental power
    order: str = ""
    at: str = ""  # a hit location, or a band of them
    multiple: int = 0  # attacks in all
    then_with: list[str] = []  # the weapons of the later ones, if they differ
    spread: int = 0
    dcv_levels: int | None = None  # with either of these, his combat levels are assigned afresh
    damage_levels: int | None = None
    shots: int | None = None
    swept: float | None = None
    distances: dict[FighterName, float] = {}  # from the centre of an area
    defense: int | None = None  # how much the target has of the only defence that works
    darkness: bool = False  # it lies between the attacker and the target
    hex: str = ""  # at which an area is aimed
    cover: str = ""  # the object that the target is behind
    covered: int | None = None  # how much of him is hidden, in percent
    through: bool = False  # the cover
    mode: Literal["", Mode] = ""  # of a moving maneuver
    to: str = ""  # the hex in which that ends

    @property
    def by_surprise(self) -> bool:
        return self.surprised or self.unaware


class Windup(Struct, omit_defaults=True):
    """An attack that lands later, or a power that takes time to come on."""

    declared: Declaration = field(name="how")
    targets: list[FighterName]
    due: int
    on_count: int | None = None  # the DEX count on which it lands, if not at the end of that segment
    paid: bool = False
    power: str = ""


class KeptUp(Struct, omit_defaults=True):
    """An attack that goes on for as long as its END is paid each phase."""

    power: str  # the weapon's name
    declared: Declaration
    targets: list[FighterName]
    since: int
    repeats: bool = False  # it is rolled again each phase
    by_grab: bool = False  # it ends with his hold
    distances: dict[FighterName, float] = {}  # from the centre of an area, where it came down


class CombinedManeuver(Struct):
    """Half the success of a teamwork roll, kept for the maneuver that it was rolled for."""

    bonus: int
    what: str
    partners: list[FighterName]


def _condition(name: str) -> bool:
    """Reads as true if the fighter is marked with the condition, or an effect imposes it. Setting it sets the mark."""
    mark = f"marked_{name}"
    is_marked = attrgetter(mark)

    def holds(fighter: Character) -> bool:
        if is_marked(fighter):
            return True
        return effects.imposing(fighter, name) is not None if fighter.effects else False

    return cast(bool, property(holds, lambda fighter, on: setattr(fighter, mark, on)))


class WithConditions(Character, kw_only=True, omit_defaults=True, eq=False):
    """What lasts until the fight is over."""

    marked_stunned: bool = field(default=False, name="stunned")
    marked_prone: bool = field(default=False, name="prone")
    marked_airborne: bool = field(default=False, name="airborne")
    marked_underwater: bool = field(default=False, name="underwater")
    marked_clinging: bool = field(default=False, name="clinging")
    given_count: int | None = field(default=None, name="count")  # the referee's own place for him in the order
    set_on: FighterName = field(default="", name="aimed")
    grabbed_by: FighterName = ""
    grabbing: FighterName = ""
    grip: int = 0  # STR that his maneuver adds to holding on
    carried_by: FighterName = ""
    combined: CombinedManeuver | None = field(default=None, name="edge")
    knocked_out_at: int = field(default=0, name="fell")
    knocked_back: int = field(default=0, name="thrown")  # hexes, whose impact has not been rolled
    switched_to: str = ""  # the attack that is his default for as long as its slot stays on
    holds_with: str = ""  # the Telekinesis by which he is grabbing
    impressed_by: FighterName = ""
    entangle: Obstacle | None = None
    flashed: dict[Sense, int] = {}  # segments to go, this one included; phases in 4th edition; 0 is until lifted
    kept_up: list[KeptUp] = []
    billed: int = 0  # what the bill has for a bystander so far

    stunned = _condition("stunned")
    prone = _condition("prone")
    airborne = _condition("airborne")
    underwater = _condition("underwater")
    clinging = _condition("clinging")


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
    back_at: int = 0  # the moment at which he is in the order only to use his held action
    aborted: bool = False
    halves_at_switch: int = field(default=0, name="switched")  # those left when he last changed slots
    blocked: FighterName = ""  # whose attack he last blocked
    blocked_at: int = 0
    recovering: bool = False
    windup: Windup | None = None
    sensed: FighterName = ""  # the foe whom he cannot see, but has found by a PER roll
    absorbing: dict[str, int] = {}  # the BODY that each Absorption can still take in this segment
    out_of_place: bool = False  # his DEX or SPD has changed, and the order has yet to follow


class Fighter(InTurnOrder, kw_only=True, omit_defaults=True, eq=False):
    """Its own fields are his stance, which lasts until his next phase or maneuver."""

    stance: str = ""  # the maneuver's title
    stance_dcv: int = 0
    stance_halves_dcv: bool = field(default=False, name="exposed")
    concentrating: Concentration = ""
    noncombat: bool = False  # he has moved at noncombat speed
    guard: Literal["", Guard] = ""
    guard_ocv: int = 0
    guarding: FighterName = ""  # someone else, for whom he blocks too
    blocks: int = 0

    def __post_init__(self) -> None:
        format_1.take_powers_out_of_base(self)

    @property
    def down(self) -> bool:
        """Stunned, knocked out or dead."""
        if self.effects or self.body <= 0:
            return self.stunned or self.out
        return self.marked_stunned or self.stun <= 0

    @property
    def dex_count(self) -> int:
        return self.score("dex") + self.score("reflexes") if self.given_count is None else self.given_count

    @property
    def halves_in_hand(self) -> int:
        return self.halves_left or self.halves_held

    def drop_stance(self) -> None:
        _forget_stance(self)

    def leave_turn_order(self) -> None:
        _forget_order(self)

    def leave_fight(self) -> None:
        _forget_fight(self)
        effects.lift(self, PRESENCE_ATTACK)
        for one in self.adjustments:
            if one.by and not one.fades:  # nobody is left to keep it up
                one.fades = TURN
        for weapon in self.weapons:
            weapon.dropped = False


_forget_stance = resetter(Fighter, InTurnOrder)
_forget_order = resetter(Fighter, WithConditions)
_forget_fight = resetter(Fighter, Character)
