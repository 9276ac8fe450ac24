"""Attacks, and the powers that are no weapon. A field's help, where it has one, makes it a key of the command."""

from typing import Annotated, Literal

from msgspec import Struct, field

from onmark.gurps.model.body import Tolerance
from onmark.gurps.model.damage_notation import Damage, parse_damage
from onmark.gurps.model.layers import resetter
from onmark.language import kinds

_DAMAGE_EXAMPLES = (
    "1d+2 cr",
    "1d imp",
    "9 cr dkb",
    "7(2) cut",
    "11 cor",
    "12 fat",
    "6 cr ex [1d]",
    "HT-2 aff",
    "ST 9 bind",
)
DAMAGE = kinds.from_text("DAMAGE", parse_damage, examples=_DAMAGE_EXAMPLES)
_DAMAGE_HELP = (
    '"2d+1 cut", "5d(2) cr", "HT-2 aff" or "ST 15 bind"; then ex (explosive), [2d] (its fragments), inc (incendiary),'
    " tbb (tight beam), dkb or nkb (double or no knockback), nw (no wounding), nbt (no blunt trauma)"
)
RESIST = kinds.from_text("HT-N", lambda text: parse_damage(f"{text} aff"), examples=("HT-2", "Will"))
Affliction = Literal[
    "stun",
    "sleep",
    "unconscious",
    "paralysis",
    "daze",
    "agony",
    "nausea",
    "moderate_pain",
    "severe_pain",
    "terrible_pain",
    "blind",
]
Blow = Literal["thrust", "swing"]
SPEED_QUARTERS = "speed_quarters"  # Basic Speed, in steps of 0.25
STRIKING_ST = "striking_st"  # ST that counts only for damage


class Muscle(Struct, omit_defaults=True, gc=False):
    """The ST that a weapon's damage was given for, where a power can change that."""

    blow: Blow
    st: int  # with every power off
    from_powers: int = 0


class Ability(Struct, kw_only=True, omit_defaults=True, gc=False):
    """A power. In a set of alternative abilities, it works only while its `setting` is the active one."""

    name: str
    source: Annotated[str, "where its power comes from: super, magical, chi"] = ""
    focus: Annotated[str, "what its power works on: fire, minds"] = ""
    power: Annotated[str, "the power that it belongs to"] = ""
    set: Annotated[str, "its set of alternative abilities"] = ""
    cost: Annotated[int, "its points, with every modifier counted"] = 0
    duration: Annotated[int, "turns for which using it locks its set", kinds.COUNT] = 0
    link: Annotated[str, "another of the fighter's abilities, which goes off with it"] = ""
    dr: Annotated[int, "DR that it gives everywhere while it is on", kinds.COUNT] = 0
    flexible: Annotated[bool, "that DR is flexible"] = False
    attack: Annotated[bool, "it counts as an attack, so switching to it from another is free"] = False
    # The member of the set that it is part of, where a sheet gives one member several weapons or traits.
    member: str = ""
    # What it adds to its owner's scores while it is on, by the keys of `add`, "parry", "block", SPEED_QUARTERS
    # or STRIKING_ST. Any amount grants a trait: {"st": 4, "dodge": 1, "ets": 1}.
    changes: dict[str, int] = {}
    tolerance: Tolerance = "none"
    overruled: list[str] = []  # the keys that `set` has taken from it, until it is next switched
    old_bonuses: dict[str, int] = field(default={}, name="bonuses")  # see format_1.py
    off: bool = False  # for whatever reason
    switched_off: bool = False  # by choice, outside a set
    disabled: bool = False

    @property
    def setting(self) -> str:
        return self.member or self.name


class _Statistics(Ability, kw_only=True, omit_defaults=True, gc=False):
    skill: Annotated[int, "the skill to hit with it"] = 10
    damage: Annotated[Damage | None, _DAMAGE_HELP, DAMAGE] = None
    parry: Annotated[int | None, "its final Parry; without one it cannot parry", kinds.WHOLE] = None
    block: Annotated[int | None, "its final Block, if it is a shield", kinds.WHOLE] = None
    talent: Annotated[int, "levels of Talent, added to skill"] = 0
    ranged: Annotated[bool, "it is shot or thrown"] = False
    acc: Annotated[int, "Accuracy", kinds.COUNT] = 0
    rof: Annotated[int, "most shots in one attack", kinds.whole(1, 1000)] = 1
    pellets: Annotated[int, "projectiles in each shot", kinds.whole(1, 1000)] = 1
    rcl: Annotated[int, "Recoil", kinds.POSITIVE] = 1
    bulk: Annotated[int, "Bulk, for Move and Attack", kinds.whole(most=0)] = 0
    half_range: Annotated[int, "yards from which damage is halved", kinds.COUNT] = 0
    min_range: Annotated[int, "fewest yards", kinds.COUNT] = 0
    max_range: Annotated[int, "most yards", kinds.COUNT] = 0
    follow_up: Annotated[Damage | None, "what a hit also delivers, past DR if the hit got through", DAMAGE] = None
    inflicts: Annotated[Affliction, "what its affliction does to someone who fails to resist"] = "stun"
    resist: Annotated[Damage | None, "a roll by which the victim shrugs it off altogether: HT-2", RESIST] = None
    area: Annotated[bool, "it strikes everyone in an area"] = False
    cone: Annotated[bool, "it strikes everyone in a cone"] = False
    malediction: Annotated[bool, "a Quick Contest that ignores DR and active defences"] = False
    nonlethal: Annotated[bool, "for collateral damage; afflictions, binding and fatigue always are"] = False
    thrown: Annotated[bool, "a ranged attack that can be parried or blocked"] = False
    blockable: Annotated[bool, "a ranged attack that can be blocked, such as an arrow"] = False
    swung: Annotated[bool, "bare hands parry it at -3"] = False
    flail: Annotated[bool, "parried at -4 and blocked at -2"] = False
    fencing: Annotated[bool, "+3 to parry on a retreat, and further parries at only -2"] = False
    unbalanced: Annotated[bool, "it cannot both attack and parry in one turn"] = False
    unarmed: Annotated[bool, "part of the body, or innate, so never dropped or broken"] = False
    martial: Annotated[
        bool, "used with Boxing, Judo or Karate: +3 to parry on a retreat, and no penalty against swings"
    ] = False
    holstered: Annotated[bool, "it must be drawn first"] = False
    fast_draw: Annotated[int | None, "final Fast-Draw skill with it, Combat Reflexes included", kinds.WHOLE] = None
    item: str = ""  # the thing itself, where several weapons are ways to use it: they are drawn and dropped together
    text: str = ""  # the sheet's words, when its damage could not be read
    reach: str = ""
    muscle: Muscle | None = None
    mishap: Literal["", "unready", "dropped", "broken"] = ""


class _ThisTurn(_Statistics, kw_only=True, omit_defaults=True, gc=False):
    """Its use since its owner's turn began. `forget_turn` clears every field that is declared here."""

    parries: int = 0
    struck: bool = False


forget_turn = resetter(_ThisTurn)


class Weapon(_ThisTurn, kw_only=True, omit_defaults=True, gc=False):
    @property
    def held(self) -> bool:
        """Whether it can be dropped."""
        return not (self.unarmed or self.source or self.focus or self.power or self.set)

    @property
    def spreads(self) -> bool:
        return self.area or self.cone or (self.damage is not None and self.damage.explosive)
