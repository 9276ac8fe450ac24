"""Healing, recovery from a coma, and rest."""

from collections.abc import Mapping

from onmark.core.table import Table
from onmark.core.text import listed
from onmark.palladium.model.fighter import POOLS, Fighter
from onmark.palladium.model.rolls import D100, at_most
from onmark.palladium.rules.injury import wounds

_DAY = 86_400  # seconds
_DAILY = {"mdc": 2, "sdc": 4, "hp": 2}  # points healed


def _restore(fighter: Fighter, pool: str, points: int) -> int:
    """Up to the pool's maximum. Gives the points gained."""
    now: int = getattr(fighter, pool)
    most: int = getattr(fighter, f"max_{pool}")
    gained = max(0, min(points, most - now))
    setattr(fighter, pool, now + gained)
    return gained


def heal(table: Table, fighter: Fighter, points: Mapping[str, int]) -> None:
    if fighter.dead:
        table.forbid(f"{fighter.name} is dead, and past healing")
    for pool, amount in points.items():
        _restore(fighter, pool, amount)
    was_out = fighter.out
    if "hp" in points or "mdc" in points:
        wounds.judge_life(fighter)
    left = listed([f"{getattr(fighter, pool)} {POOLS[pool]}" for pool in points])
    wording = "{who} is healed[, to {left}]" + (", and comes round." if was_out and not fighter.out else ".")
    table.tell(wording, who=fighter, left=left)


def treat(table: Table, fighter: Fighter, chance: int) -> bool:
    """Two successes in three rolls bring a patient out of a coma, at 1 point."""
    passed = failed = 0
    while passed < 2 and failed < 2:
        if table.check(fighter, "coma", chance, at_most, dice=D100):
            passed += 1
        else:
            failed += 1
    recovered = passed == 2
    if recovered:
        pool = "hp" if fighter.max_hp else "mdc"
        setattr(fighter, pool, max(1, getattr(fighter, pool)))
        fighter.coma = False
    table.tell("{who} comes out of the coma." if recovered else "{who} stays in a coma.", who=fighter)
    return recovered


def rest(table: Table, fighter: Fighter, seconds: int) -> None:
    """Natural healing, by whole days. Armour is not repaired, and a coma needs treatment."""
    if fighter.coma:
        hours = wounds.coma_depth(fighter)
        table.warn("{who} is in a coma, which kills in {hours:hour} unless treated.", who=fighter, hours=hours)
    if fighter.coma or fighter.dead:
        return
    healed = []
    for pool, daily in _DAILY.items():
        if gained := _restore(fighter, pool, seconds // _DAY * daily):
            healed.append(f"{gained} {POOLS[pool]}")
    if healed:
        table.tell("{who} heals[ {points}].", who=fighter, points=listed(healed))
