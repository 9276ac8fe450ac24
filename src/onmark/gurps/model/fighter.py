"""A GURPS fighter. A field's help, where it has one, makes it a key of `add` and `set`."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Struct, field

from onmark.battlefield.hexes import Facing
from onmark.core.layers import resetter
from onmark.core.state import FighterName
from onmark.gurps.model import format_1
from onmark.gurps.model.body import Armour, Body, Tolerance
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.lasting import Dose, Fire, Fright, Grip, Hold
from onmark.gurps.model.maneuvers import Intent, Maneuver, Response, Variant
from onmark.gurps.model.spell import Casting, Charge, Healed, Running, Spell
from onmark.gurps.model.traits import Traits
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.language import kinds

Posture = Literal["standing", "crouching", "kneeling", "sitting", "crawling", "prone"]


class Percent(NamedTuple):
    """An enhancement or a limitation."""

    name: str
    size: str
    affects: Literal["all", "base", "levels"]


class Priced(Struct, omit_defaults=True):
    """A trait on a sheet, with what its price is worked out from. Numbers are exact fractions, written "15/2"."""

    name: str
    base: str = "0"
    levels: str = "0"  # the cost of all its levels together
    percents: list[Percent] = []
    times: str = "1"
    multiplicative: bool = False  # enhancements first, then limitations on the result
    round_down: bool = False
    children: "list[Priced] | None" = None  # a container, which costs what they do
    alternatives: bool = False  # its children are a set
    slots: int = 1


class AbilitySet(Struct, omit_defaults=True):
    name: str
    active: str  # a `setting`
    sheet: Priced | None = None  # its container, if it came from a sheet
    locked: int = 0  # how many more of its owner's turns
    fresh: bool = False  # locked in this turn, which does not count
    attacked_with: str = ""  # this turn
    slots: int = 1  # how many settings are active at once
    also_active: list[str] = []  # in the further slots, the latest first


class Wait(Struct, omit_defaults=True):
    trigger: str = ""
    response: Response = ""
    covering: int = 0  # hexes, for opportunity fire
    begun: bool = False  # it has been triggered, and some of its attacks are left
    watches: bool = False  # on a map, a foe who comes onto the ground that he covers is stopped
    hexes: list[str] = []  # that ground, if he named it


class Underway(Struct, omit_defaults=True):
    """A move that a foe's Wait has stopped."""

    to: str
    facing: Facing
    spent: float = 0
    passed: list[FighterName] = []  # those who have had their chance at him
    attacks: bool = False  # it leads to an attack


class Focus(Struct, omit_defaults=True):
    """Aim, Evaluate or a Feint: something held against one foe."""

    target: FighterName
    amount: int = 1  # turns spent, or a Feint's penalty
    braced: bool = False
    fresh: bool = False  # a Feint made this turn, which lasts through the next


class _Character(Traits, kw_only=True, omit_defaults=True, eq=False, gc=False):
    """The scores and traits here are his own, with no power or effect in them. Rules read them through `scores`."""

    st: Annotated[int, "Strength (10)", kinds.COUNT] = 10
    dx: Annotated[int, "Dexterity (10)", kinds.COUNT] = 10
    iq: Annotated[int, "Intelligence (10)", kinds.COUNT] = 10
    ht: Annotated[int, "Health (10)", kinds.COUNT] = 10
    will: Annotated[int, "Will (IQ)", kinds.COUNT] = 10
    per: Annotated[int, "Perception (IQ)", kinds.COUNT] = 10
    hp: Annotated[int, "Hit Points (ST); in set, those left"] = 10
    fp: Annotated[int, "Fatigue Points (HT), or 0 for one who never tires; in set, those left"] = 10
    max_hp: int = 10  # at least 1
    max_fp: int = 10  # 0 for one who never tires
    speed: Annotated[float, "Basic Speed ((DX + HT) / 4)", kinds.number(0)] = 5.0
    move: Annotated[int, "Basic Move (Speed)", kinds.COUNT] = 5
    dodge: Annotated[int, "final Dodge, unhurt (Speed + 3, with Combat Reflexes and encumbrance)"] = 8
    encumbrance: Annotated[int, "encumbrance level, 0 to 4", kinds.whole(0, 4)] = 0
    db: Annotated[int, "a shield's Defense Bonus, if it is not already in the final scores", kinds.COUNT] = 0
    sm: Annotated[int, "Size Modifier"] = 0
    attacks: Annotated[int, "attacks in a turn: 1, plus Extra Attack", kinds.whole(1, 100)] = 1
    maneuvers: Annotated[int, "maneuvers in a turn: 1, plus Altered Time Rate", kinds.whole(1, 100)] = 1

    armour: Armour = Armour()  # everywhere, on top of each location's own
    flexible: Annotated[bool, "the DR is flexible, so blows that it stops can still bruise"] = False
    body: Body | None = None  # humanoid
    hardened: Annotated[int, "levels of Hardened on DR", kinds.whole(0, 6)] = 0

    leadership: Annotated[int | None, "Leadership (IQ-5)", kinds.WHOLE] = None
    tactics: Annotated[int | None, "Tactics, if known", kinds.WHOLE] = None
    jumping: Annotated[int | None, "Jumping (DX)", kinds.WHOLE] = None
    acrobatics: Annotated[int | None, "Acrobatics, if known", kinds.WHOLE] = None
    judo: Annotated[int | None, "Judo, if known", kinds.WHOLE] = None
    brawling: Annotated[int | None, "Brawling, if known, for a slam", kinds.WHOLE] = None
    sumo_wrestling: Annotated[int | None, "Sumo Wrestling, if known, for a slam", kinds.WHOLE] = None
    first_aid: Annotated[int | None, "First Aid (IQ-4)", kinds.WHOLE] = None
    reflexes: Annotated[int, "points in reflexes, for hesitation: 0, 5, 10 or 15", kinds.COUNT] = 0

    combat_reflexes: Annotated[bool, "Combat Reflexes"] = False
    ets: Annotated[bool, "Enhanced Time Sense, which includes Combat Reflexes"] = False
    high_pain_threshold: Annotated[bool, "High Pain Threshold"] = False
    low_pain_threshold: Annotated[bool, "Low Pain Threshold"] = False
    supernatural_durability: Annotated[bool, "Supernatural Durability"] = False
    weakness: Annotated[str, "what can kill it despite that; give attack the flag weakness"] = ""
    mute: Annotated[bool, "cannot communicate at all, even by gesture"] = False
    master: Annotated[bool, "Trained by a Master or Weapon Master"] = False
    male: Annotated[bool, "male, so that a crushing blow to the groin doubles shock"] = False
    ambidextrous: Annotated[bool, "Ambidexterity"] = False
    perfect_balance: Annotated[bool, "Perfect Balance"] = False
    unnatural: Annotated[bool, "Fragile (Unnatural): dies outright at -1 x HP"] = False
    unkillable: Annotated[bool, "Unkillable: no death rolls, and lives to -10 x HP"] = False
    hard_to_kill: Annotated[int, "levels of Hard to Kill", kinds.COUNT] = 0
    hard_to_subdue: Annotated[int, "levels of Hard to Subdue", kinds.COUNT] = 0
    fit: Annotated[int, "1 for Fit, 2 for Very Fit", kinds.whole(0, 2)] = 0
    super_jump: Annotated[int, "levels of Super Jump", kinds.whole(0, 20)] = 0
    tolerance: Annotated[Tolerance, "Injury Tolerance"] = "none"
    damage_reduction: Annotated[int, "Injury Tolerance: divide injury by this", kinds.POSITIVE] = 1
    no_brain: Annotated[bool, "Injury Tolerance: No Brain"] = False
    no_vitals: Annotated[bool, "Injury Tolerance: No Vitals"] = False
    no_head: Annotated[bool, "Injury Tolerance: No Head"] = False
    no_neck: Annotated[bool, "Injury Tolerance: No Neck"] = False
    no_eyes: Annotated[bool, "Injury Tolerance: No Eyes"] = False

    weapons: list[Weapon] = []  # the first is the default; names are unique among weapons and abilities
    abilities: list[Ability] = []
    sets: list[AbilitySet] = []
    spells: list[Spell] = []


class _Wounds(_Character, kw_only=True, omit_defaults=True, eq=False, gc=False):
    """These outlast a fight. `forget_wounds` clears every field that is declared here."""

    unconscious: bool = False
    dying: bool = False  # mortally wounded
    dead: bool = False
    crippled: list[str] = []  # locations
    severed: list[str] = []
    corroded: dict[str, int] = {}  # DR lost, by location
    ablated: int = 0  # plain DR worn away
    doses: list[Dose] = []
    bane_wounds: int = 0  # the HP lost that Regeneration does not heal
    regenerating: int = 0  # turns towards its next HP
    rested: int = 0  # seconds of rest towards his next FP,
    mending: int = 0  # his next roll for HP,
    resupplying: int = 0  # and the return of a day's uses
    running: list[Running] = []  # the spells that he has on
    healed: list[Healed] = []  # today's healing spells
    old_effects: list[format_1.OldEffect] = field(default=[], name="effects")


class _ThisFight(_Wounds, kw_only=True, omit_defaults=True, eq=False, gc=False):
    """`forget_fight` clears every field that is declared here."""

    posture: Posture = "standing"
    stunned: Literal["", "physical", "mental", "surprised", "recovering", "frightened"] = ""
    stunned_by: Damage | None = None  # the affliction, whose roll he must make to recover
    shock: int = 0
    pain: int = 0  # the injury behind that shock,
    fresh_pain: int = 0  # and how much of it came after his last turn began
    bound: int = 0  # the ST of what holds him
    held: list[Hold] = []
    grips: list[Grip] = []
    on_fire: Fire | None = None
    fright: Fright | None = None
    raging: bool = False
    deaths_defied: int = 0  # death rolls that he has made in that rage
    lucky: str = ""  # the roll that he has called on his Luck for
    luck_used: bool = False
    switched_to: str = ""  # the `setting` of his latest switch, which gives his default weapon
    cover: bool = False  # he is under full cover
    worst_wound: Literal["", "minor", "major"] = ""  # of a bystander,
    billed: int = 0  # and what the bill has for him so far
    waking: int | None = None  # after partial surprise, how many rolls he has failed

    prepared: Annotated[int, "bonus for being ready for this fight, 0 to 5", kinds.whole(0, 5)] = 0
    late: Annotated[bool, "sits out the rest of this round"] = False
    to_spend: int = 0  # maneuvers
    attacks_left: int = 0
    lying_still: bool = False  # at 0 HP or less he has not had to roll, and must if he acts

    # What he builds up from turn to turn
    aim: Focus | None = None
    evaluate: Focus | None = None
    feint: Focus | None = None
    concentrating: int = 0  # turns
    signalled: int = 0  # turns of instructions by hand
    casting: Casting | None = None
    charge: Charge | None = None

    # Hesitation
    doing: Literal["", Maneuver] = ""
    promised: Literal["", Intent] = ""  # what he may do next without a roll
    lost_turns: int = 0  # this one included
    lost_to: Literal["hesitation", "perceiving", "surprise", "a blow"] = "hesitation"
    briefed: int = 0


class _ThisTurn(_ThisFight, kw_only=True, omit_defaults=True, eq=False, gc=False):
    """His latest turn, which lasts until his next. `forget_turn` clears every field that is declared here."""

    maneuver: Literal["", Maneuver, "hesitating"] = ""
    variant: Variant = ""  # of All-Out Attack or Defense
    rapid: bool = False  # he has made his Rapid Strike
    waiting: Wait | None = None
    waited_under: dict[str, int] | None = None  # the turns of each effect that was on him as he began to Wait
    defended: bool = False
    blocks: int = 0
    retreated_from: FighterName = ""
    exploding: bool = False  # his blast has yet to be played
    stepped: bool = False
    came_from: str = ""  # the hex in which he began this turn, while it lasts
    underway: Underway | None = None
    off_balance: bool = False
    hesitated: bool = False
    tried_pin: bool = False
    blocked_by_spell: bool = False
    effort: Literal["", "mighty", "flurry"] = ""  # his extra effort in attack


forget_wounds = resetter(_Wounds)
forget_fight = resetter(_ThisFight)
forget_turn = resetter(_ThisTurn)


class Fighter(_ThisTurn, kw_only=True, omit_defaults=True, eq=False, gc=False):
    def __post_init__(self) -> None:
        format_1.convert(self)

    @property
    def out(self) -> bool:
        return self.unconscious or self.dead
