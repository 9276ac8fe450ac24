"""A Palladium fighter. A field's help, where it has one, makes it a key of `add` and `set`."""

from typing import Annotated, Literal

from msgspec import field

from onmark.core import effects, state
from onmark.core.names import pick
from onmark.core.state import FighterName
from onmark.dice.notation import Dice
from onmark.language import kinds
from onmark.palladium.model.lists import SKILLS, TRAINING
from onmark.palladium.model.locations import MAIN_BODY, PARTS, Part, is_named_for
from onmark.palladium.model.rolls import NATURAL
from onmark.palladium.model.saves import SPELL_STRENGTH, THREATS, Psychic
from onmark.palladium.model.spell import Casting, Spell
from onmark.palladium.model.weapon import POINTS, PUNCH, Weapon

# In the order that a hit meets them.
POOLS = {"main_body": "main body", "armor": "armour", "mdc": "M.D.C.", "sdc": "S.D.C.", "hp": "Hit Points"}
ROUND = 15  # seconds
DEFAULT_HP = 10

Condition = Literal["held", "prone", "dazed", "blind", "unconscious"]  # those that an effect can impose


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
    extra_points: dict[str, int] = {}  # what effects have done to those three, to P.P.E. and I.S.P., and to attacks
    untaken_points: dict[str, int] = {}  # those that an effect would have taken, had he not lost them already
    max_armor: int = 0
    ar: Annotated[int, "the worn armour's Armor Rating; without one, it takes every hit", kinds.COUNT] = 0
    mega_armor: Annotated[bool, "the armour's points are M.D.C."] = False
    natural_ar: Annotated[int, "natural Armor Rating: a total that does not beat it does nothing", kinds.COUNT] = 0
    parts: Annotated[tuple[Part, ...], 'locations for called shots, with points: "head:90,legs(2):40"', PARTS] = ()
    wrecked: tuple[str, ...] = ()  # the locations at 0, and a machine's main body; locations.take_stock keeps it
    pool_dice: dict[str, Dice] = {}  # pools that a stat block gave as dice, rolled when the fighter joins
    regeneration: Annotated[Dice | None, "points regained as each round ends, such as 2D6", POINTS] = None
    regeneration_every: Annotated[int, "rounds from one regeneration to the next (1)", kinds.POSITIVE] = 1
    regenerates: Annotated[Literal["all", "hp", "sdc", "mdc"], "the pool that regeneration restores"] = "all"
    regeneration_waited: int = 0
    mending: int = 0  # seconds of rest towards the next day's healing

    robot: Annotated[bool, "a machine with nobody inside: it stops at 0, and has no coma"] = False
    main_body: Annotated[int, "main body of the powered armour or vehicle that is piloted", kinds.COUNT] = 0
    max_main_body: int = 0
    sdc_machine: Annotated[bool, "that machine's points are S.D.C."] = False
    machine_spd: Annotated[int, "that machine's Spd (the pilot's)", kinds.COUNT] = 0
    training: Annotated[dict[str, int], 'what piloting it adds: "attacks:2,strike:2"', TRAINING] = {}
    outside: bool = False  # the pilot has climbed out

    pe: Annotated[int, "P.E.: how far below 0 a coma reaches (10)", kinds.COUNT] = 10
    pp: Annotated[int, "P.P., for holds (10)", kinds.COUNT] = 10
    ps: Annotated[int, "P.S., for tackles (10)", kinds.COUNT] = 10
    iq: Annotated[int, "I.Q., for check (10)", kinds.COUNT] = 10
    me: Annotated[int, "M.E., for check (10)", kinds.COUNT] = 10
    ma: Annotated[int, "M.A., for check (10)", kinds.COUNT] = 10
    pb: Annotated[int, "P.B., for check (10)", kinds.COUNT] = 10
    spd: Annotated[int, "Spd: 15 feet a round for each point (10)", kinds.COUNT] = 10
    fly: Annotated[int, "Spd in flight, for those who can", kinds.COUNT] = 0
    skills: Annotated[dict[str, int], 'percentile skills, for check: "prowl:55,climb:60"', SKILLS] = {}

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

    horror: Annotated[int, "Horror Factor", kinds.COUNT] = 0
    spell_strength: Annotated[int, "what a save against this caster must reach (12)", kinds.POSITIVE] = SPELL_STRENGTH
    psychic: Annotated[Psychic, "a lesser psychic saves against psionics on 12, and a full one on 10"] = "none"
    save_magic: Annotated[int, "bonus to save against spells and rituals"] = 0
    save_psionics: Annotated[int, "bonus to save against psionics"] = 0
    save_poison: Annotated[int, "bonus to save against poison"] = 0
    save_drugs: Annotated[int, "bonus to save against drugs"] = 0
    save_insanity: Annotated[int, "bonus to save against insanity"] = 0
    save_pain: Annotated[int, "bonus to save against pain"] = 0
    save_horror: Annotated[int, "bonus to save against Horror Factor"] = 0
    impervious: Annotated[
        tuple[str, ...], "what is always saved against", kinds.several(kinds.choice(*THREATS, "nothing"))
    ] = ()
    meditates: Annotated[bool, "rests in meditation, which restores P.P.E. and I.S.P. faster"] = False

    paired: Annotated[bool, "W.P. Paired Weapons"] = False
    quick_draw: Annotated[bool, "draws a weapon without spending an attack"] = False
    boxing: Annotated[bool, "a punch on a natural 20 knocks out, undeclared"] = False
    untrained: Annotated[bool, "no hand to hand training, so a parry costs an attack"] = False

    weapons: list[Weapon] = []
    fired: dict[str, int] = {}  # of each weapon's payload
    spells: list[Spell] = []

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
    held_by: FighterName = ""
    holding: FighterName = ""
    entangled_by: FighterName = ""
    trapped: str = ""  # the weapon that is entangled
    entangle_total: int = 0
    casting: Casting | None = None
    faced: tuple[FighterName, ...] = ()  # those whose Horror Factor has been rolled against
    horrified_by: tuple[FighterName, ...] = ()  # those whose first attack of this round gets no defence
    worst_wound: int = 0  # a bystander's, in points of the body
    billed: int = 0  # for that, so far

    initiative_total: int | None = field(default=None, name="rolled")  # this round's
    lost_initiative: bool = field(default=False, name="last")  # and has yet to be moved to the end of the order
    skips: int = 0  # coming turns whose attacks are already spent
    borrowed: int = 0  # from the next round
    has_borrowed: bool = False
    replies: int = 0  # this round
    spent: tuple[str, ...] = ()  # a word for the grid, for each attack spent in this round
    struck_with_both: bool = field(default=False, name="open")  # and has not had a turn since
    parried: tuple[FighterName, ...] = ()  # attackers, in this pass

    def has(self, condition: Condition) -> bool:
        """Rules ask this, and not the field, since an effect can impose the condition too."""
        is_marked: bool = getattr(self, condition)
        return is_marked or effects.imposing(self, condition) is not None if self.effects else is_marked

    def clear(self, condition: Condition) -> None:
        """End a condition, whatever caused it. An effect that imposed it keeps all else that it does."""
        setattr(self, condition, False)
        while effect := effects.imposing(self, condition):
            effect.imposes.remove(condition)
            if not (effect.imposes or effect.changes or effect.damage or effect.heals):
                effects.lift(self, effect.name)

    @property
    def out(self) -> bool:
        return self.dead or self.coma or (self.has("unconscious") if self.effects else self.unconscious)

    @property
    def has_no_turns(self) -> bool:
        return self.bystander or self.dead or self.coma or (self.out if self.effects else self.unconscious)

    @property
    def life(self) -> int:
        """The pool that coma and death go by."""
        return self.hp if self.max_hp or not self.max_mdc else self.mdc

    @property
    def inside(self) -> bool:
        """Whether this is a pilot in a machine, running or not."""
        return bool(self.max_main_body) and not self.outside

    @property
    def stopped(self) -> bool:
        """Whether this is a pilot in a machine that has stopped."""
        return MAIN_BODY in self.wrecked and self.inside

    @property
    def locations(self) -> tuple[Part, ...]:
        """A pilot's are the machine's, and stay with it."""
        return () if self.outside else self.parts

    def out_of_use(self, weapon: Weapon) -> str:
        """Why this weapon cannot be used at all, if so."""
        if weapon.mounted and self.max_main_body and (self.outside or self.stopped):
            return "is on the machine, which has stopped" if self.stopped else "is on the machine; board it first"
        if not self.wrecked or self.outside:
            return ""
        if weapon.location:
            return f"went with the {weapon.location}" if weapon.location in self.wrecked else ""
        own = [part.name for part in self.parts if is_named_for(weapon.name, part.name)]
        return "is destroyed" if own and all(name in self.wrecked for name in own) else ""

    def shots_left(self, weapon: Weapon) -> int | None:
        """None if they are not counted."""
        return max(0, weapon.payload - self.fired.get(weapon.name, 0)) if weapon.payload else None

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
            and not ((self.wrecked or self.outside) and self.out_of_use(weapon))
        ]

    def ready(self) -> list[Weapon]:
        """What can be struck with now, the default first."""
        quick = (
            [weapon for weapon in self.weapons if weapon.holstered and not self.out_of_use(weapon)]
            if self.quick_draw
            else []
        )
        return [*self.in_hand(), *quick, self.punch]

    def weapon(self, typed: str) -> Weapon:
        named = {weapon.name: weapon for weapon in (*self.weapons, self.punch)}
        return named.get(typed) or named[pick(typed, named, f"weapon of {self.name}'s called")]

    def spell(self, typed: str) -> Spell:
        named = {spell.name: spell for spell in self.spells}
        return named[pick(typed, named, f"spell of {self.name}'s called")]


# The count of attacks spent, which differs from one moment of a round to the next and bears on little else.
BOOKKEEPING = ("attacks", "skips", "borrowed", "has_borrowed", "replies", "spent", "parried", "initiative_total")
