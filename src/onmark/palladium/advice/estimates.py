"""Rough measures of a blow and of a fighter, for choosing between actions. No rule depends on them."""

from functools import lru_cache
from itertools import combinations

from onmark.core.table import QUIET
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import Options
from onmark.palladium.model.weapon import Damage, Weapon
from onmark.palladium.rules.attack import landing
from onmark.palladium.rules.attack.declare import Attack
from onmark.palladium.rules.injury import wounds

_MOST_WEAPONS, _MOST_PAIRED = 12, 4


def life(rules: Options, fighter: Fighter) -> int:
    """All that is left to lose, in S.D.C."""
    armor = fighter.armor * rules.mega if fighter.mega_armor else fighter.armor
    points = armor + fighter.mdc * rules.mega + fighter.sdc + fighter.hp
    return points if points > 0 else 1


def share(rules: Options, fighter: Fighter, points: float) -> float:
    """Points off the outermost pool, as a share of all that the fighter has left."""
    return min(1.0, points * (rules.mega if wounds.is_mega(fighter) else 1) / life(rules, fighter))


def heft(rules: Options, blow: Attack, against_mega: bool) -> float:
    """A hit's average damage, in S.D.C."""
    ordinary, mega = _means(blow.damage)
    if against_mega:
        ordinary = ordinary // rules.mega * rules.mega if rules.sdc_vs_mdc == "whole" else 0
    return ordinary + rules.mega * mega


@lru_cache(maxsize=1024)
def _means(damage: tuple[Damage, ...]) -> tuple[float, float]:
    ordinary = sum(max(0.0, one.dice.mean) for one in damage if not one.mega)
    return ordinary, sum(max(0.0, one.dice.mean) for one in damage if one.mega)


def hit_chance(blow: Attack) -> float:
    return (21 - landing.strike_needs(QUIET, blow)) / 20


def parried_share(blow: Attack, parry: int) -> float:
    """How many of its hits a free parry stops."""
    if blow.gun:
        return 0.0
    naturals = range(landing.strike_needs(QUIET, blow), 21)
    stopped = sum(min(20, max(1, 21 - (natural + blow.bonus - parry))) for natural in naturals)
    return stopped / 20 / len(naturals)


def grips(fighter: Fighter) -> list[list[Weapon]]:
    """Each weapon that is ready, and with Paired Weapons each pair of the heaviest."""
    ready = fighter.ready()
    if len(ready) > _MOST_WEAPONS:
        ready = sorted(ready, key=_weight)[:_MOST_WEAPONS]
    pairable = [one for one in ready if one.melee and one is not fighter.punch] if fighter.paired else []
    heaviest = sorted(pairable, key=_weight)[:_MOST_PAIRED]
    return [[one] for one in ready] + [list(pair) for pair in combinations(heaviest, 2)]


def _weight(weapon: Weapon) -> tuple[bool, float]:
    return not weapon.damage.mega, -weapon.damage.dice.mean
