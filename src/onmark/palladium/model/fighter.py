"""A Palladium fighter. A field's help, where it has one, makes it a key of `add` and `set`."""

from typing import Annotated, Literal

from msgspec import Struct, field

from onmark.core import effects, state
from onmark.core.names import new_name, pick
from onmark.core.text import excerpt
from onmark.dice.notation import Dice
from onmark.language import kinds
from onmark.palladium.model.rolls import NATURAL
from onmark.palladium.model.weapon import PUNCH, Weapon

POOLS = {"armor": "armour", "mdc": "M.D.C.", "sdc": "S.D.C.", "hp": "Hit Points"}  # in the order that a hit meets them
DEFAULT_HP = 10

Condition = Literal["held", "prone", "dazed", "blind", "unconscious"]  # those that an effect can impose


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


class Character(state.Fighter, kw_only=True, omit_defaults=True, eq=False):
    """What lasts from one fight to the next. The scores are base scores: rules get them through scores.py."""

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

    dead: bool = False
    coma: bool = False
    blind: bool = False


class Fighter(Character, kw_only=True, omit_defaults=True, eq=False):
    """A character in a fight. The fields here belong to this fight alone, and a roster drops them."""

    unconscious: bool = False
    dazed: bool = False
    rounds: int = 0  # until a knockout wears off; 0 lasts until it is lifted
    prone: bool = False
    dropped: tuple[str, ...] = ()
    held: bool = False
    held_by: str = ""
    holding: str = ""
    entangled_by: str = ""
    trapped: str = ""  # the weapon that is entangled
    entangle_total: int = 0

    initiative_total: int | None = field(default=None, name="rolled")  # this round's
    lost_initiative: bool = field(default=False, name="last")  # and has yet to be moved to the end of the order
    skips: int = 0  # coming turns whose attacks are already spent
    borrowed: int = 0  # from the next round
    has_borrowed: bool = False
    replies: int = 0  # this round
    spent: tuple[str, ...] = ()  # a word for the grid, for each attack spent in this round
    struck_with_both: bool = field(default=False, name="open")  # and has not had a turn since
    parried: tuple[str, ...] = ()  # attackers, in this pass

    def has(self, condition: Condition) -> bool:
        """Rules ask this, and not the field, since an effect can impose the condition too."""
        return getattr(self, condition) or (bool(self.effects) and effects.imposing(self, condition) is not None)

    def clear(self, condition: Condition) -> None:
        """End a condition, whatever caused it. An effect that imposed it keeps all else that it does."""
        setattr(self, condition, False)
        while effect := effects.imposing(self, condition):
            effect.imposes.remove(condition)
            if not (effect.imposes or effect.changes):
                effects.lift(self, effect.name)

    @property
    def out(self) -> bool:
        return self.dead or self.coma or self.has("unconscious")

    @property
    def life(self) -> int:
        """The pool that coma and death go by."""
        return self.hp if self.max_hp or not self.max_mdc else self.mdc

    @property
    def punch(self) -> Weapon:
        for weapon in self.weapons:
            if weapon.name == PUNCH.name:
                return weapon
        return PUNCH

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


# The count of attacks spent, which differs from one moment of a round to the next and bears on little else.
BOOKKEEPING = ("attacks", "skips", "borrowed", "has_borrowed", "replies", "spent", "parried", "initiative_total")
