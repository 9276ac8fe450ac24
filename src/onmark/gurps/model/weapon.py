"""Attacks, and the powers that are no weapon. A field's help, where it has one, makes it a key of the command."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Struct, field

from onmark.core.layers import resetter
from onmark.core.state import FighterName, Spends
from onmark.core.text import one_line
from onmark.gurps.model.body import Tolerance
from onmark.gurps.model.damage_notation import Damage, parse_damage
from onmark.gurps.model.forms import FORMS
from onmark.language import kinds


def _reach(text: str) -> str:
    reach = one_line(text).upper().replace(" ", "")
    if not re.fullmatch(r"(C|\d{1,3})\*?([,-](C|\d{1,3})\*?){0,9}", reach):
        raise ValueError("give yards, with C for close combat: 1, C,1 or 1-2")
    return reach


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
_REACH = kinds.from_text("REACH", _reach, examples=("1", "C,1", "1-2"))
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
    """The ST that a weapon's damage was given for: `st` and `from_powers` together."""

    blow: Blow
    st: int  # with every power off
    from_powers: int = 0
    own_st: int | None = None  # the score that `st` goes with, which leaves out Striking ST
    most: int = 0  # three times the weapon's own ST, if it has one: any more adds nothing


class Zone(Struct, omit_defaults=True):
    """Two yards of ground under suppression fire."""

    shots: int
    range: float | None = None
    hits: int = 0  # so far
    hex: str = ""  # its middle, on a map
    attacked: list[FighterName] = []  # those whom the map has put in it


class Aid(Struct, frozen=True, omit_defaults=True):
    """What a power adds to one of its owner's weapons while it is on."""

    skill: int = 0
    damage: int = 0
    parry: int = 0
    block: int = 0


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
    fp: Annotated[int, "FP for each use, hit or miss", kinds.COUNT] = 0
    uses: Annotated[int, "uses a day, or 0 for no limit", kinds.COUNT] = 0
    recharge: Annotated[int, "how many of its owner's turns must pass between uses", kinds.COUNT] = 0
    spends: Annotated[Spends | None, "what each use takes from a named pool: ki:2", kinds.SPENDS] = None
    lasting: Annotated[bool, "it stays on, for half its FP each further minute, as any that gives DR does"] = False
    # The member of the set that it is part of, where a sheet gives one member several weapons or traits.
    member: str = ""
    # What it adds to its owner's scores while it is on, by the keys of `add`, "parry", "block", SPEED_QUARTERS
    # or STRIKING_ST. Any amount grants a trait: {"st": 4, "dodge": 1, "ets": 1}.
    changes: Mapping[str, int] = {}
    aids: dict[str, Aid] = {}  # by the weapon's name
    tolerance: Tolerance = "none"
    overruled: list[str] = []  # the keys that `set` has taken from it, until it is next switched
    old_bonuses: Mapping[str, int] = field(default={}, name="bonuses")  # see format_1.py
    off: bool = False  # for whatever reason
    switched_off: bool = False  # by choice, outside a set
    disabled: bool = False
    typed: Sequence[str] = []  # those of its limits that the referee gave, which `option gear` does not soften
    used: int = 0  # of its `uses`
    recharging: int = 0  # how many more of its owner's turns must end
    paid_for: int = 0  # seconds for which it may stay on before it costs FP again
    holds_slot: int = 0  # in a set with several slots: how many more of its owner's turns must end before it is free
    attacked: bool = False  # this turn, from such a slot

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
    follow_up_resist: Annotated[Damage | None, "a roll that resists only the follow-up: HT-2", RESIST] = None
    cycles: Annotated[int, "times that the follow-up, or else the damage, is dealt in all", kinds.whole(1, 1000)] = 1
    every: Annotated[int, "turns from one of those cycles to the next", kinds.POSITIVE] = 1
    tags: Annotated[list[str], "what it counts as, for Vulnerability and limited DR: silver,holy", FORMS] = []
    inflicts: Annotated[Affliction, "what its affliction does to someone who fails to resist"] = "stun"
    resist: Annotated[Damage | None, "a roll by which the victim shrugs it off altogether: HT-2", RESIST] = None
    area: Annotated[bool, "it strikes everyone in an area"] = False
    cone: Annotated[bool, "it strikes everyone in a cone"] = False
    radius: Annotated[int, "on a map, the yards of that area; 1 is one hex (2)", kinds.whole(0, 1000)] = 0
    width: Annotated[int, "on a map, the yards across that cone at its max_range (60 degrees)", kinds.COUNT] = 0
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
    ammo: Annotated[int, "shots when full, or how many he has to throw; 0 for no limit", kinds.COUNT] = 0
    chambered: Annotated[int, "further shots that it holds, unless reloaded from empty", kinds.whole(0, 10)] = 0
    reload: Annotated[int, "Ready maneuvers to reload it", kinds.POSITIVE] = 1
    reload_each: Annotated[bool, "that time is for each shot"] = False
    fast_reload: Annotated[int | None, "final Fast-Draw (Ammo or Arrow) skill (its fast_draw)", kinds.WHOLE] = None
    malf: Annotated[int, "it malfunctions on this attack roll or more; 0 for never", kinds.whole(0, 18)] = 0
    revolver: Annotated[bool, "a misfire needs no clearing"] = False
    mounted: Annotated[bool, "on a tripod or a vehicle, for suppression fire"] = False
    hands: Annotated[int, "hands that it fills, or if unarmed needs empty; 0 is not counted", kinds.whole(0, 2)] = 0
    min_st: Annotated[int, "its ST: with 1.5 times that, one hand can wield a two-handed weapon", kinds.COUNT] = 0
    unwieldy: Annotated[bool, "unready after each attack, below 1.5 times its ST; one hand takes 3 times"] = False
    buckler: Annotated[bool, "a shield that is only held, and so falls with a knockdown"] = False
    reach: Annotated[str, "its reach in yards, with C for close combat: C,1", _REACH] = ""
    item: str = ""  # the thing itself, where several weapons are ways to use it: they are drawn and dropped together
    spell: str = ""  # the spell that it delivers, which must be cast first
    text: str = ""  # the sheet's words, when its damage could not be read
    muscle: Muscle | None = None
    mishap: Literal["", "unready", "dropped", "broken"] = ""
    stoppage: Literal["", "misfired", "jammed"] = ""
    swung_out: bool = False  # so heavy that it must be readied again after its attack
    stowed: bool = False  # put away, for want of a hand
    fired: int = 0  # shots gone since it was full
    readies: int = 0  # spent so far on reloading it, or on clearing it
    hurried: bool = False  # Fast-Draw has been tried in this reload
    from_empty: bool = False  # this reload began with nothing in the chamber


class _ThisTurn(_Statistics, kw_only=True, omit_defaults=True, gc=False):
    """Its use since its owner's turn began. `forget_turn` clears every field that is declared here."""

    parries: int = 0
    struck: bool = False
    zones: list[Zone] = []


forget_turn = resetter(_ThisTurn)


class Weapon(_ThisTurn, kw_only=True, omit_defaults=True, gc=False):
    @property
    def held(self) -> bool:
        """Whether it can be dropped."""
        return not (self.unarmed or self.spell or self.source or self.focus or self.power or self.set)

    @property
    def thing(self) -> str:
        """What is drawn or dropped, of which this may be one use among several."""
        return self.item or self.name

    @property
    def leaves_hand(self) -> bool:
        """Whether an attack with it throws one of the few that he has."""
        return self.thrown and self.ammo > 0 and self.held

    @property
    def at_a_distance(self) -> bool:
        """On a map it follows a line of fire, and has no reach."""
        return self.ranged or self.malediction or self.cone or self.area

    @property
    def spreads(self) -> bool:
        return self.area or self.cone or (self.damage is not None and self.damage.explosive)
