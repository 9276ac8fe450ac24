"""A HERO fighter, the house rules, and the fight."""

from typing import Annotated, Literal

from msgspec import Struct

from onmark.core import state as core
from onmark.core.text import fold
from onmark.hero.model.rolls import UNSKILLED
from onmark.hero.model.weapon import Levels, Maneuver, Multipower, Power, Weapon
from onmark.language import kinds

Guard = Literal["", "dodge", "block", "dive", "roll_with"]


class Declaration(Struct, kw_only=True, omit_defaults=True):
    """An attack as it was announced."""

    weapon: str = ""
    maneuver: str = ""
    mod: int = 0
    range: float | None = None
    velocity: int | None = None
    push: int = 0
    dc: int | None = None
    then: str = ""
    of: str = ""
    brace: bool = False
    surprised: bool = False
    unaware: bool = False
    adjacent: bool = False


class Windup(Struct):
    """An attack that lands at the end of a later segment."""

    how: Declaration
    targets: list[str]
    due: int


class Edge(Struct):
    """Half the success of a teamwork roll, kept for the combined maneuver that it was rolled for."""

    bonus: int
    what: str
    partners: list[str]


class Fighter(core.Fighter, kw_only=True, omit_defaults=True, eq=False):
    edition: int = 6
    strength: int = 10
    dex: int = 10
    con: int = 10
    intelligence: int = 10
    ego: int = 10
    pre: int = 10
    spd: int = 2
    ocv: int = 3
    dcv: int = 3
    omcv: int = 3
    dmcv: int = 3
    rec: int = 4
    running: int = 12
    max_stun: int = 20
    max_body: int = 10
    max_end: int = 20
    stun: int = 20
    body: int = 10
    end: int = 20
    base: dict[str, int] = {}  # a sheet's characteristics as bought

    pd: int = 2
    ed: int = 2
    rpd: int = 0
    red: int = 0
    hpd: int = 0
    hed: int = 0
    hardened: int = 1  # levels of armour piercing that hpd and hed cancel
    md: int = 0
    pd_reduction: int = 0  # percent
    ed_reduction: int = 0
    md_reduction: int = 0
    rpd_reduction: int = 0  # the part that works against killing attacks too
    red_reduction: int = 0
    pd_negation: int = 0  # damage classes
    ed_negation: int = 0
    md_negation: int = 0
    kb_resistance: int = 0

    reflexes: int = 0  # added to DEX for the order of play
    perception: int = 0
    teamwork_skill: int = UNSKILLED
    piloting: int = UNSKILLED
    paramedics: int = UNSKILLED
    defense_maneuver: int = 0
    heroic: bool = False
    unstunnable: bool = False

    together: int = 0  # seconds
    levels: int = 0  # of teamwork
    granted: int = 0  # levels that the referee allowed past the limit
    teamwork_bonus: int = 0  # the referee's correction
    physical: bool = False
    cerebral: bool = False

    weapons: list[Weapon] = []
    maneuvers: list[Maneuver] = []
    combat_levels: list[Levels] = []
    powers: list[Power] = []
    multipowers: list[Multipower] = []

    stable: bool = False
    mending: int = 0  # seconds of rest toward the next point of BODY

    # The rest belongs to one fight. Moments are counted in segments: see `State.now`.
    stunned: bool = False
    prone: bool = False
    airborne: bool = False
    underwater: bool = False
    clinging: bool = False
    count: int | None = None  # the referee's own place in the order
    tiebreak: int = 99
    old_spd: int | None = None
    opened: int = 0  # when his latest phase began
    acted: int = 0
    left: int = 0  # half phases
    held: int = 0
    trigger: str = ""
    resumes: int | None = None  # the DEX count that he is holding for
    aborted: bool = False
    switched: int = 0  # the half phases that he had left when he last changed slots
    stance: str = ""
    stance_dcv: int = 0
    exposed: bool = False  # at half DCV, by his own maneuver
    guard: Guard = ""
    guard_ocv: int = 0
    guarding: str = ""
    blocks: int = 0
    blocked: str = ""  # whose attack he last blocked
    recovering: bool = False
    aimed: str = ""
    windup: Windup | None = None
    grabbed_by: str = ""
    grabbing: str = ""
    grip: int = 0  # STR that his maneuver adds to holding on
    carried_by: str = ""
    edge: Edge | None = None
    fell: int = 0  # when he was knocked out
    thrown: int = 0  # hexes of knockback whose impact has not been rolled

    @property
    def dead(self) -> bool:
        return self.body <= -self.max_body

    @property
    def out(self) -> bool:
        return self.stun <= 0 or self.body <= -self.max_body

    @property
    def dex_count(self) -> int:
        return self.dex + self.reflexes if self.count is None else self.count


def _read_bands(text: str) -> str:
    if fold(text) == "none":
        return "none"
    bands = [kinds.read_whole(part, 1) for part in text.split(",")]
    if len(bands) != 2 or bands[0] > bands[1]:
        raise ValueError("give two margins, the smaller first, such as 1,5")
    return f"{bands[0]},{bands[1]}"


_BANDS = kinds.from_text("N,N|none", _read_bands)
_OUTSIDE = kinds.from_text("N|none", lambda text: "none" if fold(text) == "none" else kinds.read_whole(text))


class Options(core.Options, kw_only=True, omit_defaults=True):
    teamwork_shift: Annotated[int, "steps of the time chart by which teamwork comes slower", kinds.whole(-4, 3)] = 0
    outside_activity: Annotated[int | str, "the modifier to teamwork outside one's field, or none", _OUTSIDE] = -2
    coordination: Annotated[
        Literal["automatic", "skill"], "whether coordinating takes a Teamwork skill roll (skill from 5th edition)"
    ] = "automatic"
    multiple_attacker_bonus: Annotated[bool, "-1 DCV for each coordinated attacker after the first"] = True
    knockback: Annotated[bool, "hits knock their target back"] = True
    coordinated_knockback: Annotated[
        Literal["largest", "sum"], "which knockback a coordinated attack does, of those rolled"
    ] = "largest"
    impact: Annotated[
        Literal["manual", "ground"], "knockback damage waits for the impact command, or is rolled as for open ground"
    ] = "manual"
    killing_stun: Annotated[
        Literal["resistant", "any"], "the defence needed to stop any killing STUN (any in 6th edition)"
    ] = "resistant"
    damage_cap: Annotated[bool, "added damage at most doubles a weapon's own (off in 6th edition)"] = True
    ties: Annotated[Literal["roll", "int", "order"], "equal DEX: roll off, INT then PRE, or as added"] = "roll"
    contest_ties: Annotated[
        Literal["defender", "attacker"], "who wins a tied STR contest: the one escaping or keeping a weapon, or not"
    ] = "defender"
    complementary: Annotated[
        Literal["half", "steps"], "a complementary roll gives half its margin, or +1 and then +1 for each 2 more"
    ] = "half"
    endurance: Annotated[bool, "actions cost END"] = True
    ask_abort: Annotated[bool, "ask a target with real dice whether to abort"] = True
    dogfight_bands: Annotated[str, "the margins that give a shot and the tail position, such as 1,5", _BANDS] = "none"


class State(core.State[Fighter], kw_only=True, omit_defaults=True):
    options: Options
    edition: int = 6
    segment: int = 0
    order: list[str] = []  # everyone, by DEX count
    queue: list[str] = []  # those who have yet to finish in this segment; the first is up
    blocking: bool = False  # someone has blocked in this fight; until then, no attack need look for a blocker

    @property
    def now(self) -> int:
        return 12 * self.round + self.segment

    @property
    def hex(self) -> int:
        """A hex, in this edition's unit of distance."""
        return 2 if self.edition == 6 else 1

    def distance(self, units: float) -> str:
        return f"{units:g} m" if self.edition == 6 else f'{units:g}"'


def new_state(system: str) -> State:
    edition = int(system[-1])
    options = Options(
        coordination="automatic" if edition == 4 else "skill",
        killing_stun="any" if edition == 6 else "resistant",
        damage_cap=edition < 6,
    )
    return State(system=system, options=options, edition=edition)
