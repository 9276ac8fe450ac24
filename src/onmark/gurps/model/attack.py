"""One attack: what was declared, the situation that it is made in, and how far it has got."""

from math import ceil
from typing import Literal, NamedTuple

from msgspec import Struct

from onmark.core.modifiers import Modifier
from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.maneuvers import AllOutAttack, DefenceKind
from onmark.gurps.model.weapon import Weapon

Arc = Literal["front", "side", "back"]
Effort = Literal["mighty", "flurry", "none"]
Malfunction = Literal["", "misfired", "jammed", "broken"]
_BLAST_YARDS = 2  # how far an explosion reaches, for each of its dice


class Shelter(NamedTuple):
    """An object between the attacker and the target."""

    name: str
    hex: str
    dr: int  # as cover
    hides: Literal["none", "part", "all"]


class Situation(Struct, frozen=True):
    """How the attacker and the target stand to each other."""

    range: float = 0  # in yards
    speed: float = 0  # the target's, in yards a second
    arc: Arc = "front"
    from_centre: float = 0  # the target's yards from the centre of an explosion
    unseen: bool = False  # the target cannot see the attacker
    invisible: bool = False  # the attacker cannot see the target
    unaware: bool = False  # the target does not know of the attack
    darkness: int = 0  # the penalty for poor light, up to 10
    cover: tuple[Shelter, ...] = ()

    # Only a map gives these
    aim: str = ""  # the target's hex
    arcs: tuple[str, ...] = ()  # front, left, right or back; two on a tie, with the one that suits the target first
    in_the_way: int = 0  # standing figures
    retreats: tuple[str, ...] | None = None  # the hexes that the target could retreat to, the best first
    objection: str = ""  # why the attack cannot be made from here


FACE_TO_FACE = Situation()


class Declaration(Struct, frozen=True, kw_only=True):
    """What is said of an attack before any die is rolled. A key of the line fills the field of its name."""

    at: str | None = None  # a hit location, or "random"
    damage: Damage | None = None  # in place of the weapon's
    shots: int | None = None
    all_out: AllOutAttack | None = None
    mod: int = 0
    careful: int = 0
    deceptive: int = 0
    bonus: int = 0
    result: Literal["roll", "hit", "miss", "critical"] = "roll"
    weakness: bool = False
    no_collateral: bool = False
    effort: Effort = "none"
    located: bool = False  # he knows where an invisible target stands
    tags: tuple[str, ...] = ()
    cover: str = ""  # the object that the target is partly behind
    through: bool = False

    # The target's part
    defend: Literal["", DefenceKind, "none"] = ""  # the best, if none is named
    defend_mod: int = 0
    retreat: bool = False
    retreat_to: str = ""
    drop: bool = False
    acrobatic: bool = False
    feverish: bool = False
    blocking: str = ""  # the Blocking spell that is his defence

    # Each of these that is given takes the place of the Situation's own.
    range: float | None = None
    speed: float | None = None
    arc: Arc | None = None
    unseen: bool | None = None
    unaware: bool | None = None
    darkness: int | None = None


class Attack(Struct, gc=False):
    """Made by `declare`."""

    attacker: Fighter
    target: Fighter
    weapon: Weapon
    damage: Damage
    aimed_at: Location | None  # None for a random location
    situation: Situation = FACE_TO_FACE
    declared: Declaration = Declaration()
    shots: int = 1
    damage_bonus: int = 0
    dive: bool = False  # it fills an area, so that to dodge it is to dive for cover
    barred: tuple[DefenceKind, ...] = ()  # defences that are no use against it
    massed: int = 0  # for a shotgun up close, what its damage and the DR that it meets are multiplied by
    doubles_push: bool = False  # Double Knockback doubles the damage, and not the yards
    strict: bool = False  # option gear

    # From the maneuver, or the team, that it is part of
    hit_modifiers: tuple[Modifier, ...] = ()
    defence_modifiers: tuple[Modifier, ...] = ()
    resistance_modifiers: tuple[Modifier, ...] = ()
    coordinated: bool = False
    rapid: bool = False  # a blow of a Rapid Strike
    extra_recoil: int = 0  # for a later target of spraying fire
    wasted: int = 0  # shots that go between the last target and this one
    same_burst: bool = False  # an earlier attack has paid the cost of using the weapon
    most_hits: int | None = None  # what is left of the shots in a zone of suppression fire
    any_defence: bool = False  # the referee has allowed one that the rules do not
    any_retreat: bool = False
    stray: bool = False  # it was not meant for this target

    skill: int | None = None  # to hit, if it has just been checked and the roll comes next
    # What the dice have made of it so far
    hits: int = 0
    near_miss: bool = False  # the roll failed by 1, and so it strikes the torso
    margin: int = 0  # only for a Malediction
    critical: bool = False
    fumbled: bool = False
    overreached: bool = False  # he failed critically, in extra effort
    malfunction: Malfunction = ""
    unfound: bool = False  # he could not tell where an invisible target is, and so made no attack
    stopped_by: Literal["", DefenceKind] = ""
    resisted: bool = False  # a Melee spell has hit, and not taken hold
    rolled_damage: int | None = None  # where one roll serves for a whole area
    off_by: int = 0  # for an area, the margin by which it missed or was dodged
    places: tuple[Location, ...] = ()  # of its hits, where cover has had them rolled early
    in_cover: int = 0  # hits that struck the cover instead
    harmed_a_thing: bool = False

    @property
    def far(self) -> bool:
        """At or past the half-damage range."""
        return 0 < self.weapon.half_range <= self.situation.range

    @property
    def spreads(self) -> bool:
        """Whether it is an area, a cone or an explosion."""
        return self.weapon.area or self.weapon.cone or self.damage.explosive

    @property
    def beyond_blast(self) -> bool:
        """Whether the target is too far from an explosion for it to reach him (B414)."""
        yards = self.situation.from_centre
        if not (yards and self.damage.is_rolled):
            return False
        return yards > self.blast_yards

    @property
    def blast_yards(self) -> int:
        return _BLAST_YARDS * self.damage.dice.count * self.damage.dice.times

    @property
    def yards_off(self) -> int:
        """How far an area scatters: its margin, but at most half the range, if that is known."""
        yards = max(1, self.off_by)
        return min(yards, ceil(self.situation.range / 2)) if self.situation.range else yards

    @property
    def fires(self) -> bool:
        """Whether it takes shots of its own, unlike one on someone in a zone that is under fire already."""
        return not (self.same_burst and self.declared.all_out == "suppress")

    @property
    def projectiles(self) -> int:
        return self.shots if self.massed else self.shots * self.weapon.pellets


class RuledResults(Struct, frozen=True):
    """Results that the referee has fixed."""

    injury: int | None = None
    knockback: int | None = None


BY_THE_RULES = RuledResults()
