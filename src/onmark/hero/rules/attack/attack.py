"""An attack that has been declared, and a hit that has come of it."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from onmark.dice.notation import Dice
from onmark.hero.model.dice import Damage
from onmark.hero.model.faces import Shown
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.lasting import Zone
from onmark.hero.model.levels import Levels
from onmark.hero.model.maneuvers import STRIKE, Maneuver
from onmark.hero.model.weapon import ADJUSTING, BARE, HARMING, PLACED, Weapon
from onmark.hero.rules.health import Wound
from onmark.hero.rules.levels import AttackKind
from onmark.hero.rules.powers.sometimes import CHEST, Blow


class Attack(Struct):
    attacker: Fighter
    declared: Declaration
    weapon: Weapon
    maneuver: Maneuver
    ranged: bool
    dice: Dice
    end: int = 0
    maneuver_ocv: int = 0
    levels_ocv: int = 0
    levels: list[Levels] = []  # all his sets, if it assigns them afresh
    contest_str: int = 0  # added to his own in a STR contest
    slot_points: int | None = None  # what a variable slot runs at, if not its full power
    shots: int = 1
    targets: int = 1  # how many it is aimed at
    others: list["Attack"] = []  # the rest of a Multiple Attack
    paid: bool = False  # its END was spent when it was begun
    run: tuple[float, str] | None = None  # on a map: the move that is left on reaching the target, and his hex

    @property
    def name(self) -> str:
        bare = self.weapon.name == BARE.name
        if self.maneuver is STRIKE:
            return "a Strike" if bare else self.weapon.name
        return self.maneuver.title if bare else f"{self.maneuver.title} ({self.weapon.name})"

    @property
    def as_settled(self) -> Declaration:
        """For making the same attack later, when the first weapon or the shots left may be others."""
        return replace(self.declared, weapon=self.weapon.name, shots=self.shots if self.weapon.autofire else None)

    @property
    def kind(self) -> AttackKind:
        if self.weapon.vs == "mental":
            return "mental"
        return "ranged" if self.ranged else "hth"

    @property
    def blockable(self) -> bool:
        return self.kind == "hth" and not self.weapon.at_a_spot

    @property
    def does_damage(self) -> bool:
        return self.weapon.does in HARMING and self.maneuver.damage != "none"

    @property
    def has_a_location(self) -> bool:
        """Area, NND and mental attacks have none."""
        return self.does_damage and self.weapon.vs in ("pd", "ed") and not self.weapon.at_a_spot

    @property
    def meets_an_unusual_defence(self) -> bool:
        """It is an NND or an AVAD."""
        return self.weapon.vs == "none" or self.maneuver.damage == "nnd"

    @property
    def takes_several(self) -> bool:
        """Whether it can have several targets."""
        return self.weapon.at_a_spot or self.shots > 1 or self.declared.spread > 0 or self.declared.multiple > 1

    def is_welcome_to(self, target: Fighter) -> bool:
        """The willing need no roll to hit."""
        if self.weapon.does in HARMING:
            return False
        if self.weapon.helps:
            return target.side == self.attacker.side
        return self.weapon.does in (*ADJUSTING, *PLACED) and self.attacker.is_ally_of(target)


class Screen(NamedTuple):
    """An object that is in the way, or one hex of it."""

    name: str
    hex: str = ""


class Landing(Struct, frozen=True):
    """How a hit lands: all that the attack roll and the defence decide about its damage."""

    rolled_with: bool = False
    distance: float = 0  # from the centre of an area
    follows: bool = False  # a later hit of an Autofire burst
    centre: str = ""  # the hex from which an area spreads
    screens: tuple[Screen, ...] = ()  # what it must go through, nearest first
    unmeant: bool = False  # he was not named as a target
    aside: bool = False  # and what he suffers is no part of the line's results
    strays: bool = False


SQUARELY = Landing()


class Hit(Struct):
    """The fields after `landing` are filled in as they are rolled, before anything happens to the target."""

    attack: Attack
    target: Fighter
    landing: Landing = SQUARELY
    damage: Damage = Damage()
    wound: Wound = Wound()
    knockback: int | None = None  # in hexes; 0 is a fall on the spot
    location: int | None = None
    count: int = 0  # the least that gets through, if it is Penetrating
    stopped: bool = False  # by a wall
    kept_feet: bool = False  # by Breakfall
    broke: bool = False  # the object that it was aimed at

    @property
    def blow(self) -> Blow:
        attack, declared = self.attack, self.attack.declared
        return Blow(attack.weapon, attack.attacker, self.location or CHEST, declared.unaware, True, declared.defense)

    @property
    def knocks_down(self) -> bool:
        return (self.knockback is not None and not self.kept_feet) or (self.attack.maneuver.falls and not self.stopped)


class Shared(Struct):
    """What is rolled once for all whom one blast hits."""

    zones: list[Zone]  # as the blast finds them
    damage: dict[object, tuple[Damage, Shown]] = {}  # by the dice, since Damage Negation changes them
    effect: Damage | None = None
    counts: dict[Shown, int] = {}
    faces: dict[Shown, tuple[int, ...]] = {}
    tolls: dict[str | Screen, int | None] = {}  # what each wall takes off it; None if it held
