"""A Palladium fighter, and the fight. A field's help, where it has one, makes it a key of `add` and `set`."""

from typing import Annotated

from msgspec import Struct

from onmark.core import state
from onmark.core.names import new_name, pick
from onmark.core.text import excerpt
from onmark.dice.notation import Dice
from onmark.language import kinds
from onmark.palladium.model.state import NATURAL, Options
from onmark.palladium.model.weapon import PUNCH, Weapon

POOLS = {"armor": "armour", "mdc": "M.D.C.", "sdc": "S.D.C.", "hp": "Hit Points"}  # in the order that a hit meets them
DEFAULT_HP = 10


class Part(Struct, frozen=True):
    """A location with points of its own, which a called shot can destroy."""

    name: str
    most: int
    lost: int = 0

    def __str__(self) -> str:
        return f"{self.name}:{self.most - self.lost}"


def _read_parts(text: str) -> tuple[Part, ...]:
    parts = []
    for item in filter(str.strip, text.split(",")):
        name, colon, points = item.rpartition(":")
        if not colon:
            raise ValueError(f"{excerpt(item)!r} is not a location with its points, such as head:90")
        parts.append(Part(new_name(name), kinds.read_whole(points, 0)))
    return tuple(parts)


class Fighter(state.Fighter, kw_only=True, omit_defaults=True, eq=False):
    attacks: Annotated[int, "attacks per melee (4); in set, those left this round", kinds.COUNT] = 4
    hp: Annotated[int, "Hit Points (10, or none with mdc); in set, those left"] = 0
    sdc: Annotated[int, "personal S.D.C. (0); in set, what is left", kinds.COUNT] = 0
    mdc: Annotated[int, "the body's M.D.C., in place of S.D.C. and Hit Points; in set, what is left"] = 0
    armor: Annotated[int, "points of worn armour (0); in set, those left", kinds.COUNT] = 0
    max_attacks: int = 4
    max_hp: int = 0
    max_sdc: int = 0
    max_mdc: int = 0
    max_armor: int = 0
    ar: Annotated[int, "the worn armour's Armor Rating; without one, it takes every hit", kinds.COUNT] = 0
    mega_armor: Annotated[bool, "the armour's points are M.D.C."] = False
    natural_ar: Annotated[int, "natural Armor Rating: a total that does not beat it does nothing", kinds.COUNT] = 0
    parts: Annotated[
        tuple[Part, ...],
        'locations for called shots, with their points: "head:90,tail:40"',
        kinds.from_text("NAME:N,…", _read_parts, examples=("N:2", "N:1,tail:3")),
    ] = ()
    pool_dice: dict[str, Dice] = {}  # pools that a stat block gave as dice, rolled when the fighter joins

    pe: Annotated[int, "P.E.: how far below 0 a coma reaches (10)", kinds.COUNT] = 10
    pp: Annotated[int, "P.P., for holds (10)", kinds.COUNT] = 10
    ps: Annotated[int, "P.S., for tackles (10)", kinds.COUNT] = 10

    initiative: Annotated[int, "bonus on initiative"] = 0
    strike: Annotated[int, "bonus to strike with anything but a gun"] = 0
    parry: Annotated[int, "bonus to parry"] = 0
    dodge: Annotated[int, "bonus to dodge"] = 0
    roll: Annotated[int, "bonus to roll with impact"] = 0
    damage: Annotated[int, "damage bonus, for ordinary blows in melee"] = 0
    gun_strike: Annotated[int, "bonus to strike with guns"] = 0
    gun_dodge: Annotated[int | None, "bonus to dodge gunfire (the dodge bonus)", kinds.WHOLE] = None
    auto_dodge: Annotated[int | None, "bonus to automatic dodge, for those who have one", kinds.WHOLE] = None
    pull: Annotated[int, "bonus to pull a punch"] = 0
    disarm: Annotated[int, "bonus to disarm"] = 0
    entangle: Annotated[int, "bonus to entangle"] = 0
    hold: Annotated[int, "bonus to keep a hold"] = 0
    critical: Annotated[int, "the least natural roll that is a critical strike (20)", NATURAL] = 20
    knockout: Annotated[int | None, "the least natural roll for a knockout, if one is listed", NATURAL] = None
    death_blow: Annotated[int | None, "the least natural roll for a death blow, if one is listed", NATURAL] = None

    paired: Annotated[bool, "W.P. Paired Weapons"] = False
    quick_draw: Annotated[bool, "draws a weapon without spending an attack"] = False
    boxing: Annotated[bool, "a punch on a natural 20 knocks out, undeclared"] = False
    untrained: Annotated[bool, "no hand to hand training, so a parry costs an attack"] = False

    weapons: list[Weapon] = []

    # What a blow can change is replaced, never changed in place: odds work on shallow copies.
    dead: bool = False
    coma: bool = False
    unconscious: bool = False
    dazed: bool = False
    rounds: int = 0  # until a knockout wears off; 0 lasts until it is lifted
    prone: bool = False
    blind: bool = False
    dropped: tuple[str, ...] = ()
    held: bool = False
    held_by: str = ""
    holding: str = ""
    entangled_by: str = ""
    trapped: str = ""  # the weapon that is entangled
    entangle_total: int = 0

    rolled: int | None = None  # this round's initiative total
    last: bool = False  # has lost the initiative, and has yet to be moved to the end
    skips: int = 0  # coming turns whose attacks are already spent
    borrowed: int = 0  # from the next round
    has_borrowed: bool = False
    replies: int = 0  # this round
    spent: tuple[str, ...] = ()  # what each of this round's attacks went on
    open: bool = False  # struck with both weapons, and has not had a turn since
    parried: tuple[str, ...] = ()  # attackers, in this pass

    @property
    def out(self) -> bool:
        return self.dead or self.coma or self.unconscious

    @property
    def life(self) -> int:
        """The pool that coma and death go by."""
        return self.hp if self.max_hp or not self.max_mdc else self.mdc

    @property
    def punch(self) -> Weapon:
        return next((weapon for weapon in self.weapons if weapon.name == PUNCH.name), PUNCH)

    def arms(self) -> list[Weapon]:
        """Every weapon but the punch."""
        return [weapon for weapon in self.weapons if weapon.name != PUNCH.name]

    def in_hand(self) -> list[Weapon]:
        return [
            weapon
            for weapon in self.weapons
            if not (weapon.holstered or weapon.name in self.dropped or weapon.name in (self.trapped, PUNCH.name))
        ]

    def ready(self) -> list[Weapon]:
        """What can be struck with now, the default first."""
        quick = [weapon for weapon in self.weapons if weapon.holstered] if self.quick_draw else []
        return [*self.in_hand(), *quick, self.punch]

    def weapon(self, typed: str) -> Weapon:
        named = {weapon.name: weapon for weapon in (*self.weapons, self.punch)}
        return named.get(typed) or named[pick(typed, named, f"weapon of {self.name}'s called")]


class State(state.State[Fighter], kw_only=True, omit_defaults=True):
    options: Options
    order: list[str] = []  # by this round's initiative
    queue: list[str] = []  # those still to come in this pass; the first is up
    pass_: int = 0
