"""What attacks are likely to do, from the rules' own steps taken apart. These only guide a choice: none is odds."""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from onmark.core import state as core
from onmark.core.enumeration import PathTable, TooManyPaths, outcomes, verdicts
from onmark.core.table import QUIET, Table
from onmark.dice.notation import Dice, Rollable
from onmark.game.forecast import sampled
from onmark.hero.model.dice import BodyCount, Damage, Normal
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.powers import TURN
from onmark.hero.model.rolls import succeeds
from onmark.hero.model.state import State
from onmark.hero.rules.attack import combat_values, damage, defence, knockback, to_hit, wounding
from onmark.hero.rules.attack.attack import Attack, Hit
from onmark.hero.rules.attack.damage import DamageDice, Defences
from onmark.hero.rules.attack.knockback import Knockback

T = TypeVar("T")
Meetings = tuple[tuple[tuple[DamageDice, Defences], float], ...]

_TYPICAL_STUN_MULTIPLIER = 2.5
_A_LATER_ROLL = 0.5  # what one that comes within a Turn counts for. By then a fight is often decided
_PIPS_A_BODY = 3.5
_MOST_PATHS, _SAMPLES = 400, 40
_PROBE = 1_000  # points of damage, to find what a Vulnerability multiplies by
_ANYONE = Fighter(name="")


def rough_stun(attack: Attack) -> float:
    """The average rolled, before any defence."""
    if not attack.does_damage:
        return 0
    return attack.dice.mean * (_TYPICAL_STUN_MULTIPLIER if attack.weapon.killing else 1)


@cache
def chance(needed: int) -> float:
    return float(dict(verdicts(needed, succeeds)).get(True, 0.0))


class Average(Table):
    """Every roll is an average one."""

    def roll(self, who: core.Fighter, what: str, dice: Rollable[T], versus: core.Fighter | None = None) -> T:
        value: Any
        if isinstance(dice, Normal):
            value = Damage(round(dice.dice.mean), 0 if dice.stun_only else dice.dice.count)
        elif isinstance(dice, BodyCount):
            value = dice.dice.count
        else:
            value = max(dice.low, round(dice.mean)) if isinstance(dice, Dice) else dice.roll(lambda: 0.5)
        return value  # type: ignore[no-any-return]


class Harm(Struct, frozen=True):
    """Of one hit."""

    stun: dict[int, float] = {}
    mean: float = 0  # of STUN, or of BODY for an automaton
    body: float = 0
    floors: float = 0  # the chance that its knockback puts him down
    rolls: float = 1  # of Damage Over Time, as many as they count for

    def over(self, points: int) -> float:
        return sum([share for stun, share in self.stun.items() if stun > points])

    def up_to(self, points: float) -> float:
        return sum([share * (stun if stun < points else points) for stun, share in self.stun.items()])


class Estimate(Struct, frozen=True):
    needed: int
    works: float  # the chance that it activates
    harm: Harm
    stuns: float  # on a hit
    floors: float
    times: int = 1  # of a Multiple Attack
    shots: int = 1
    easier: int = 0  # to hit, once a hit has Stunned or floored him
    unblocked: float = 1  # a block that fails is over, so only the first attack meets it

    def lands(self, bonus: int = 0) -> float:
        """The chance that the first attack hits."""
        return self.unblocked * self.works * chance(self.needed + bonus)

    def hits(self, bonus: int = 0) -> float:
        """How many, on average."""
        if self.times == 1 and self.shots == 1:
            return self.lands(bonus)
        first, later = self.works * chance(self.needed + bonus), self.works * chance(self.needed + bonus + self.easier)
        upsets = 1 - (1 - self.stuns) * (1 - self.floors)
        steady, upset, total = 1.0, 0.0, 0.0
        for _ in range(self.times):
            steady, upset = steady * first * (1 - upsets), upset * later + steady * first * upsets
            total += steady + upset
        burst = sum([self.lands(bonus - 2 * shot) for shot in range(self.shots)])
        return total * burst / first if first else 0.0

    def any_of(self, each: float, bonus: int = 0) -> float:
        """The chance that some hit does what each does with this chance."""
        first = self.lands(bonus)
        return float(first * (1 - max(0.0, 1 - each) ** (self.hits(bonus) / first))) if first else 0.0


class Estimator:
    """For attacks on one target, as he is now. The state must be a scratch copy, and must not change."""

    def __init__(self, state: State, target: Fighter) -> None:
        self.state, self.target = state, target
        self.con = _PROBE**2 if target.unstunnable else max(0, target.score("con"))
        self._floored = replace(target, marked_prone=True)
        self._harms: dict[object, Harm] = {}

    def of(self, attack: Attack, coordinating: int = 1) -> Estimate:
        state, target, weapon = self.state, self.target, attack.weapon
        needed = combat_values.needed_to_hit(state, QUIET, attack, target, coordinating)
        works = unblocked = 1.0
        if weapon.activation or weapon.requires:
            works = outcomes(lambda table: to_hit.activates(table, attack)).get(True, 0.0)
        if target.guard == "block":
            unblocked = outcomes(lambda table: defence.is_blocked(state, table, attack, replace(target))).get(
                False, 0.0
            )
        harm = self._harm(attack) if attack.does_damage else Harm()
        easier = combat_values.needed_to_hit(state, QUIET, attack, self._floored) - needed if attack.others else 0
        floors = 1.0 if attack.maneuver.falls else harm.floors
        return Estimate(
            needed, works, harm, harm.over(self.con), floors, 1 + len(attack.others), attack.shots, easier, unblocked
        )

    def _harm(self, attack: Attack) -> Harm:
        state, target, weapon = self.state, self.target, attack.weapon
        kind = attack.attacker.name, weapon.name, weapon.killing, weapon.vs, attack.maneuver.martial
        key = (kind, attack.dice, attack.declared.at, attack.declared.unaware)
        if key not in self._harms:
            hit = Hit(attack, target)
            try:
                meetings = outcomes(lambda table: wounding.meeting(state, table, hit), _MOST_PATHS)
            except TooManyPaths:
                meetings = {wounding.meeting(state, Average(), hit): 1.0}
            felt = wounding.with_vulnerabilities(state, QUIET, target, hit.blow, Damage(_PROBE, _PROBE))
            least = attack.dice.count if weapon.penetrating else 0
            harm = _harm(tuple(meetings.items()), felt, least, knockback.terms(state, QUIET, hit))
            if target.takes_no_stun:
                harm = Harm({0: 1.0}, harm.body, harm.body, harm.floors)
            soon = min(max(0, weapon.increments - 1), TURN // max(1, weapon.interval))
            self._harms[key] = replace(harm, rolls=1 + _A_LATER_ROLL * soon)
        return self._harms[key]


@lru_cache(maxsize=1024)
def _harm(meetings: Meetings, felt: Damage, least: int, terms: Knockback | None) -> Harm:
    found: dict[int, float] = defaultdict(float)
    body = 0.0
    for (dice, defences), met in meetings:
        for rolled, share in _rolls(dice).items():
            if felt.stun != _PROBE or felt.body != _PROBE:
                rolled = Damage(rolled.stun * felt.stun // _PROBE, rolled.body * felt.body // _PROBE)
            wound = damage.through(rolled, defences)
            found[wound.stun if wound.stun > least else least] += met * share
            body += met * share * wound.body
    (dice, _), _ = meetings[0]
    floors = sum([share * _floors(terms, rolled.body) for rolled, share in _rolls(dice).items()])
    return Harm(dict(found), sum([stun * share for stun, share in found.items()]), body, floors)


@lru_cache(maxsize=1024)
def _floors(terms: Knockback | None, body: int) -> float:
    return outcomes(lambda table: knockback.roll(table, _ANYONE, _ANYONE, terms, body) is not None).get(True, 0.0)


class _ByTotals(PathTable):
    """Normal dice are followed by their STUN alone, each total with its usual BODY."""

    def roll(self, who: core.Fighter, what: str, dice: Rollable[T], versus: core.Fighter | None = None) -> T:
        if not isinstance(dice, Normal):
            return super().roll(who, what, dice, versus)
        stun = super().roll(who, what, dice.dice, versus)
        return Damage(stun, 0 if dice.stun_only else round(stun / _PIPS_A_BODY))


@lru_cache(maxsize=512)
def _rolls(dice: DamageDice) -> dict[Damage, float]:
    found: dict[Damage, float] = defaultdict(float)
    if dice.in_halves or dice.dice.high * (dice.multiplier.sides if dice.multiplier else 1) > _MOST_PATHS:
        rolls: list[Damage] = []
        sampled(lambda table: rolls.append(damage.roll(table, _ANYONE, dice)) or {}, _SAMPLES)  # type: ignore[func-returns-value]
        return {rolled: times / _SAMPLES for rolled, times in Counter(rolls).items()}
    table, more = _ByTotals(), True
    while more:
        rolled = damage.roll(table, _ANYONE, dice)
        found[rolled] += table.chance
        more = table.advance()
    return dict(found)
