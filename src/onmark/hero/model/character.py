"""The part of a fighter that outlasts a fight: scores, gear and wounds."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import field

from onmark.core import state as core
from onmark.core.modifiers import Modifier, from_effects
from onmark.core.text import fold
from onmark.hero.model.characteristics import OTHER_MODES, POOLS, PRIMARY, SCORES, Score, cost_of
from onmark.hero.model.lasting import Adjustment, Healed, MindHold, OverTime
from onmark.hero.model.levels import Levels
from onmark.hero.model.maneuvers import Maneuver, standard_attacks
from onmark.hero.model.powers import Multipower, Power, Sense, Vulnerability
from onmark.hero.model.rolls import UNSKILLED, nearest
from onmark.hero.model.weapon import Weapon

BASE_FIELDS = {score: f"base_{score}" for score in SCORES.values()}
_CV_FROM: dict[Score, Score] = {"ocv": "dex", "dcv": "dex", "omcv": "ego", "dmcv": "ego"}  # before 6th edition


def _stored_name(name: str) -> str:
    return name.removeprefix("base_")


class Character(core.Fighter, kw_only=True, omit_defaults=True, eq=False, rename=_stored_name):
    """A base score is without powers and effects. Rules ask for `score`, which adds them."""

    edition: int = 6
    base_str: int = field(default=10, name="strength")
    base_dex: int = 10
    base_con: int = 10
    base_int: int = field(default=10, name="intelligence")
    base_ego: int = 10
    base_pre: int = 10
    base_spd: int = 2
    base_ocv: int = 3
    base_dcv: int = 3
    base_omcv: int = 3
    base_dmcv: int = 3
    base_rec: int = 4
    base_running: int = 12
    base_flight: int = 0
    base_leaping: int = 0  # 0 is the leap that everyone has
    base_swinging: int = 0
    base_teleport: int = 0
    base_stun: int = field(default=20, name="max_stun")
    base_body: int = field(default=10, name="max_body")
    base_end: int = field(default=20, name="max_end")
    stun: int = 20
    body: int = 10
    end: int = 20
    effect_points: Mapping[str, int] = {}  # what effects have added to each of those three
    bought: Mapping[str, int] = field(default={}, name="base")  # a sheet's characteristics, before any correction

    base_pd: int = 2
    base_ed: int = 2
    base_rpd: int = 0
    base_red: int = 0
    base_hpd: int = 0
    base_hed: int = 0
    hardened: int = 1  # levels of armour piercing that hpd and hed cancel
    base_md: int = 0
    base_pd_reduction: int = 0  # percent
    base_ed_reduction: int = 0
    base_md_reduction: int = 0
    base_rpd_reduction: int = 0  # the part that works against killing attacks too
    base_red_reduction: int = 0
    base_pd_negation: int = 0  # damage classes
    base_ed_negation: int = 0
    base_md_negation: int = 0
    base_kb_resistance: int = 0
    base_easier_to_hit: int = 0  # for his size; it is no part of DCV, so it is never halved
    base_power_defense: int = 0
    base_flash_defense: int = 0  # of sight
    impenetrable: int = 0  # levels, of his own PD and ED
    vulnerabilities: list[Vulnerability] = []
    protections: Sequence[str] = []  # defences that an NND may name, such as "Life Support"
    settled: dict[str, bool] = {}  # the referee's standing answers to whether something applies against an attack

    base_reflexes: int = 0  # added to DEX for the order of play
    base_perception: int = 0  # added to the PER roll
    base_teamwork_skill: int = UNSKILLED
    base_piloting: int = UNSKILLED
    base_paramedics: int = UNSKILLED
    base_defense_maneuver: int = 0
    heroic: bool = False
    unstunnable: bool = False
    takes_no_stun: bool = False
    loses_abilities: bool = False  # an automaton that loses one to each hit that does BODY
    targeting: Sequence[Sense] = []  # senses besides sight by which he can aim
    rapid_attack: Sequence[Literal["hth", "ranged"]] = []
    skills: dict[str, int] = {}  # the roll of each
    skill_bases: dict[str, Score] = {}  # by a skill's name or key: the characteristic that a sheet bases it on

    together: int = 0  # seconds
    base_levels: int = 0  # of teamwork
    levels_granted: int = field(default=0, name="granted")  # those that the referee allowed past the limit
    teamwork_bonus: int = 0  # the referee's correction
    physical: bool = False
    cerebral: bool = False

    weapons: list[Weapon] = []
    maneuvers: list[Maneuver] = []
    combat_levels: list[Levels] = []
    powers: list[Power] = []
    multipowers: list[Multipower] = []

    stable: bool = False
    mending: int = 0  # seconds of rest toward the next point of BODY,
    resupplying: int = 0  # and toward the return of his charges
    adjustments: list[Adjustment] = []
    healed: list[Healed] = []
    minds: list[MindHold] = []
    over_time: list[OverTime] = []

    def base(self, score: Score) -> int:
        amount: int = getattr(self, BASE_FIELDS[score])
        return amount

    def modifiers(self, score: Score) -> list[Modifier]:
        """What each power and effect adds to a score."""
        found = []
        for power in self.powers:
            if score in power.changes and power.in_force:
                found.append(Modifier(power.name, power.gives(score)))
        found += from_effects(self, score)
        if self.adjustments:
            found += self._adjustments_of(score, self.base(score) + sum(one.amount for one in found))
        if self.edition < 6 and score in _CV_FROM:  # before 6th edition, combat values follow DEX and EGO
            source = _CV_FROM[score]
            if change := nearest(self.score(source), 3) - nearest(self.with_powers(source), 3):
                found.append(Modifier(f"adjusted {source.upper()}", change))
        return found

    def points_on(self, trait: str) -> tuple[int, int]:
        """The character points that it has gained, and those that it has lost."""
        points = [one.points for one in self.adjustments if one.trait == trait]
        return sum(one for one in points if one > 0), -sum(one for one in points if one < 0)

    def points_buy(self, score: Score, points: int) -> int:
        return int(round(points / cost_of(score, self.edition), 6))

    def adjustable_modes(self) -> list[Score]:
        """Flight and its like, if he has bought them. Where a power bears the same name, that is adjusted instead."""
        names = {slot.name for slot in (*self.powers, *self.weapons)}
        given = {score for power in self.powers for score in power.changes}
        return [mode for mode in OTHER_MODES if (self.base(mode) or mode in given) and mode not in names]

    def _adjustments_of(self, score: Score, unadjusted: int) -> list[Modifier]:
        """Only STUN and BODY are drained below 0."""
        if score in OTHER_MODES and score not in self.adjustable_modes():
            return []
        gained, lost = (self.points_buy(score, points) for points in self.points_on(score))
        if score not in ("stun", "body"):
            lost = min(lost, max(0, unadjusted + gained))
        return [one for one in (Modifier("Aid", gained), Modifier("Drain", -lost)) if one.amount]

    def with_powers(self, score: Score) -> int:
        return self.base(score) + sum(power.gives(score) for power in self.powers if power.in_force)

    def unadjusted(self, score: Score) -> int:
        """A score without the Aids and Drains on it."""
        return self.with_powers(score) + sum(one.amount for one in from_effects(self, score))

    def score(self, score: Score) -> int:
        """A score as it is now."""
        total: int = getattr(self, BASE_FIELDS[score])
        if self.effects or self.adjustments:
            return total + sum([modifier.amount for modifier in self.modifiers(score)])
        for power in self.powers:
            if score in power.changes and power.in_force:
                total += power.gives(score)
        return total

    def primaries(self) -> dict[Score, int]:
        return {score: self.score(score) for score in PRIMARY}

    def set_base(self, score: Score, amount: int) -> None:
        setattr(self, BASE_FIELDS[score], amount)

    def correct(self, score: Score, amount: int) -> None:
        """Change the base so that the score, with its present modifiers, comes to this."""
        change = amount - self.score(score)
        self.set_base(score, self.base(score) + change)
        self.follow_maximum(score, change)

    def follow_maximum(self, score: Score, change: int) -> None:
        """A score has changed by so much. STUN, BODY and END move with their maxima."""
        if score in POOLS:
            setattr(self, score, getattr(self, score) + change)

    @property
    def max_stun(self) -> int:
        return self.score("stun")

    @property
    def max_body(self) -> int:
        return self.score("body")

    @property
    def max_end(self) -> int:
        return self.score("end")

    @property
    def knocked_out(self) -> bool:
        return self.stun <= 0

    @property
    def mortally_wounded(self) -> bool:
        return self.body <= 0

    @property
    def dead(self) -> bool:
        return self.body <= 0 and self.body <= self.body_at_death

    @property
    def body_at_death(self) -> int:
        """An automaton is destroyed at 0. A Drain does not bring death nearer than the BODY that it takes."""
        return 0 if self.takes_no_stun else -self.unadjusted("body")

    @property
    def out(self) -> bool:
        return self.stun <= 0 or (self.body <= 0 and self.dead)

    def is_ally_of(self, other: "Character") -> bool:
        """Those who were given no side are not allies for that."""
        return self is other or self.side == other.side != core.NO_SIDE

    def attack_maneuvers(self, edition: int) -> dict[str, Maneuver]:
        """Not to be changed, since it may be shared."""
        standard = standard_attacks(edition)
        if not self.maneuvers:
            return standard
        known = standard.copy()
        for one in self.maneuvers:
            if one.does in ("strike", "grab", "disarm"):
                known.pop(fold(one.name), None)
                known[one.name] = one
        return known

    def ways_to(self, plain: Maneuver) -> dict[str, Maneuver]:
        """His ways to dodge, block or escape, best first."""
        ways = [*(one for one in self.maneuvers if one.does == plain.does), plain]
        return {one.name: one for one in sorted(ways, key=lambda one: (-one.dc, -one.ocv, -one.dcv))}
