"""Points that an effect adds to a fighter's own pools, or takes from them, for as long as it lasts."""

from onmark.core import pools
from onmark.core.table import Table
from onmark.palladium.model.fighter import POOLS, Fighter
from onmark.palladium.model.spell import ENERGIES
from onmark.palladium.rules import scores
from onmark.palladium.rules.injury import wounds
from onmark.palladium.rules.magic import energy

LABELS = {pool: POOLS[pool] for pool in ("hp", "sdc", "mdc")} | {str(name): label for name, label in ENERGIES.items()}


def follow_effects(table: Table, fighter: Fighter) -> None:
    """They move both what he has and his maximum, but never take the last point of his life's maximum."""
    _follow_attacks(fighter)
    for pool, label in LABELS.items():
        asked = sum(effect.changes.get(pool, 0) for effect in fighter.effects)
        before = fighter.extra_points.get(pool, 0)
        if not (asked or before):
            continue
        left, most = _points(fighter, pool)
        own = most - before
        is_life = pool == ("hp" if fighter.max_hp or not fighter.max_mdc else "mdc")
        now = max(asked, min(0, int(is_life) - own))
        if now == before:
            continue
        life = fighter.life
        left, most = _moved(fighter, pool, left, before, now, below_zero=is_life), max(int(is_life), own + now)
        fighter.extra_points = _with(fighter.extra_points, pool, now)
        _set_points(fighter, pool, min(left, most), most)
        wording = "[{who} now has {left} of {most} {pool}.]"
        table.tell(wording, who=fighter, left=min(left, most), most=most, pool=label)
        if is_life and not fighter.dead and min(life, fighter.life) <= 0:
            _judge_life(table, fighter)


def _follow_attacks(fighter: Fighter) -> None:
    """Attacks that are gained or lost count in this round too."""
    now = sum(effect.changes.get("attacks", 0) for effect in fighter.effects)
    if change := now - fighter.extra_points.get("attacks", 0):
        fighter.extra_points = _with(fighter.extra_points, "attacks", now)
        fighter.attacks = max(0, min(scores.attacks_this_melee(fighter), fighter.attacks + change))


def _moved(fighter: Fighter, pool: str, left: int, before: int, now: int, *, below_zero: bool) -> int:
    """Ruling: added points are the first to be lost, so their end does no harm. Only what was taken is given back."""
    left += max(0, max(0, now) - max(0, before))
    untaken, lowered_by = fighter.untaken_points.get(pool, 0), min(0, before) - min(0, now)
    if lowered_by > 0:
        taken = lowered_by if below_zero else min(lowered_by, max(0, left))
        left, untaken = left - taken, untaken + lowered_by - taken
    else:
        never_taken = min(untaken, -lowered_by)
        left, untaken = left - lowered_by - never_taken, untaken - never_taken
    fighter.untaken_points = _with(fighter.untaken_points, pool, untaken)
    return left


def _with(points: dict[str, int], pool: str, amount: int) -> dict[str, int]:
    """A pool with nothing to its name is left out."""
    return {name: one for name, one in {**points, pool: amount}.items() if one}


def _judge_life(table: Table, fighter: Fighter) -> None:
    was_in_coma = fighter.coma
    wounds.judge_life(fighter)
    if fighter.dead:
        table.tell("{who} is destroyed." if fighter.robot else "{who} is dead.", who=fighter)
    elif fighter.coma != was_in_coma:
        table.tell("{who} falls into a coma." if fighter.coma else "{who} comes out of the coma.", who=fighter)


def _points(fighter: Fighter, pool: str) -> tuple[int, int]:
    """What is left, and the maximum."""
    if pool in ENERGIES:
        return energy.left(fighter, pool), energy.most(fighter, pool)
    return getattr(fighter, pool), getattr(fighter, f"max_{pool}")


def _set_points(fighter: Fighter, pool: str, left: int, most: int) -> None:
    if pool not in ENERGIES:
        setattr(fighter, pool, left)
        setattr(fighter, f"max_{pool}", most)
        return
    energy.fill(fighter, pool, left, most)
    if reserve := pools.named(fighter, pool):
        reserve.most = most
        if not (most or pool in fighter.extra_points):
            fighter.pools.remove(reserve)
