"""How many hits to expect, from the few numbers that it depends on."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.enumeration import outcomes, paths, verdicts
from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import WEAK_POINTS, Location
from onmark.gurps.model.damage_notation import NO_DAMAGE
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_SUCCESS, SUCCESS, graded, succeeds
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import to_hit
from onmark.gurps.rules.magic import attempt, subjects
from onmark.gurps.rules.magic.spellbook import Cast

_SOMEONE = Fighter(name="someone")


class Burst(NamedTuple):
    """What an attack roll depends on, besides skill."""

    projectiles: int
    rcl: int
    weak_point: bool  # a miss by 1 strikes the torso

    @classmethod
    def of(cls, attack: Attack) -> "Burst":
        weak_point = attack.aimed_at is not None and attack.aimed_at.part in WEAK_POINTS
        return cls(attack.projectiles, attack.weapon.rcl if attack.projectiles > 1 else 1, weak_point)


class Landing(NamedTuple):
    succeeds: float  # the attack roll
    lands: float  # anything gets past the defence, to where it was aimed
    hits: float  # the mean number that do
    grazes: float  # a near miss gets past it, to the torso
    critical: float


def chance(needed: int) -> float:
    return dict(verdicts(needed, succeeds))[True]


def chance_to_prevail(state: State, cast: Cast, reaction: bool = False) -> float:
    """That the roll for a spell succeeds, and its subject does not resist."""

    def prevails(table: Table) -> bool:
        own = replace(cast, caster=replace(cast.caster))  # the roll may use up his Luck
        result = attempt.roll(state, table, own, reaction=reaction)
        return subjects.prevails(state, table, own, result, reaction=reaction)

    return outcomes(prevails).get(True, 0.0)


@lru_cache(maxsize=8192)
def landing(skill: int, defence: int | None, burst: Burst) -> Landing:
    on_target = lands = hits = grazes = critical = 0.0
    for attack, rolled in _rolls(skill, burst):
        on_target += 0.0 if attack.near_miss else rolled
        critical += rolled * attack.critical
        for left, defended in _left_by(None if attack.critical else defence, attack.hits):
            if attack.near_miss:
                grazes += rolled * defended
            else:
                lands, hits = lands + rolled * defended, hits + left * rolled * defended
    return Landing(on_target, lands, hits, grazes, critical)


@lru_cache(maxsize=1024)
def _rolls(skill: int, burst: Burst) -> list[tuple[Attack, float]]:
    """The ways in which the rule's own roll can hit."""
    if skill < to_hit.LEAST_SKILL:
        return []
    weapon = Weapon(name="something", skill=skill, unarmed=True, rcl=burst.rcl)
    place = Location("somewhere", "vitals" if burst.weak_point else "torso")
    attack = Attack(_SOMEONE, _SOMEONE, weapon, NO_DAMAGE, place, shots=burst.projectiles)

    def rolled(table: Table) -> Attack:
        to_hit.roll(table, played := replace(attack))
        return played

    return [(played, share) for played, share in paths(rolled) if played.hits]


@lru_cache(maxsize=1024)
def _left_by(defence: int | None, hits: int) -> list[tuple[int, float]]:
    """The hits that a defence may leave, if any. A burst is taken to be dodged."""
    if defence is None:
        return [(hits, 1.0)]
    if hits == 1:
        return [(1, 1 - chance(defence))]
    rolls = [(result, share) for result, share in verdicts(defence, graded) if result.grade != CRITICAL_SUCCESS]
    left = [(hits - 1 - result.margin if result.grade == SUCCESS else hits, share) for result, share in rolls]
    return [(count, share) for count, share in left if count > 0]
