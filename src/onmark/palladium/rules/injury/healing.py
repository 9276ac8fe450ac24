"""Healing, regeneration, recovery from a coma, and rest."""

from collections.abc import Mapping

from msgspec.structs import replace

from onmark.core.limits import MOST_DICE, MOST_SCORE
from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.dice.notation import Dice, parse_dice
from onmark.palladium.model.fighter import POOLS, Fighter
from onmark.palladium.model.rolls import D100, at_most, rolled
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import parse_damage
from onmark.palladium.rules.injury import armor, locations, wounds

_DAY = 86_400  # seconds
_DAILY = {"sdc": 4, "hp": 2}  # points healed
_DAILY_MDC = Dice(2)
_MOST_ROLLS = 1_000  # handfuls of dice, in one rest
BODY = ("hp", "sdc", "mdc")  # innermost first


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
    locations.take_stock(fighter)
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


def mend(table: Table, fighter: Fighter, points: int, cause: str, only: str = "all") -> None:
    """Points that name no pool go to the innermost first. They can end a coma, but not death."""
    if fighter.dead:
        return
    was_out, healed = fighter.out, []
    for pool in _pools(only):
        if gained := _restore(fighter, pool, points):
            points -= gained
            healed.append(f"{gained} {POOLS[pool]}")
    if not healed:
        return
    if fighter.coma:
        wounds.judge_life(fighter)
    wording = "{who} heals[ {points}] by {cause}" + (", and comes round." if was_out and not fighter.out else ".")
    table.tell(wording, who=fighter, points=listed(healed), cause=cause)


def _pools(only: str) -> tuple[str, ...]:
    return BODY if only == "all" else (only,)


def _missing(fighter: Fighter, only: str) -> int:
    return sum(max(0, getattr(fighter, f"max_{pool}") - getattr(fighter, pool)) for pool in _pools(only))


def _roll_periods(table: Table, fighter: Fighter, what: str, dice: Dice, periods: int, missing: int) -> int:
    """The dice of many periods fall together, and none is rolled that could not matter."""
    if periods > 1 and dice.low * periods >= missing:
        return missing
    most_at_once = max(1, min(MOST_DICE // (dice.count or 1), MOST_SCORE // (abs(dice.add) or 1)))
    points = 0
    for _ in range(_MOST_ROLLS):
        if not periods or points >= missing:
            break
        now = min(periods, most_at_once)
        together = replace(dice, count=dice.count * now, add=dice.add * now)
        points += max(0, table.roll(fighter, what, together) if dice.count else together.high)
        periods -= now
    return points


def as_rounds_end(state: State, table: Table, fighter: Fighter, due: list[Effect], rounds: int = 1) -> None:
    for effect in due:
        _tick(state, table, fighter, effect)
    _regenerate(table, fighter, rounds)


def _regenerate(table: Table, fighter: Fighter, rounds: int) -> None:
    """At the end of each period, up to the maximum; in a coma too, but never when dead."""
    if fighter.regeneration is None or fighter.dead:
        return
    periods, fighter.regeneration_waited = divmod(fighter.regeneration_waited + rounds, fighter.regeneration_every)
    missing = _missing(fighter, fighter.regenerates)
    points = _roll_periods(table, fighter, "regeneration", fighter.regeneration, periods, missing)
    mend(table, fighter, points, "regeneration", fighter.regenerates)


def _tick(state: State, table: Table, fighter: Fighter, effect: Effect) -> None:
    """An effect harms, past all armour, and heals."""
    if effect.damage and not fighter.dead:
        damage = parse_damage(effect.damage)
        wound = armor.unaimed(fighter, rolled(table, fighter, "damage", damage.dice), damage.mega, past_armor=True)
        wounds.take(table, state.options, fighter, wound, effect.name)
    if effect.heals and not fighter.dead and _missing(fighter, "all"):
        mend(table, fighter, rolled(table, fighter, "heals", parse_dice(effect.heals)), effect.name)


def rest(table: Table, fighter: Fighter, seconds: int) -> None:
    """Natural healing, by the day. Short rests add up. Armour is not repaired, and a coma needs treatment."""
    if fighter.coma:
        hours = wounds.coma_depth(fighter)
        table.warn("{who} is in a coma, which kills in {hours:hour} unless treated.", who=fighter, hours=hours)
    if fighter.coma or fighter.dead or fighter.robot:
        return
    days, fighter.mending = divmod(fighter.mending + seconds, _DAY)
    healed = []
    points = {pool: days * daily for pool, daily in _DAILY.items()}
    if fighter.regeneration is None:
        points["mdc"] = _roll_periods(table, fighter, "heals", _DAILY_MDC, days, _missing(fighter, "mdc"))
    for pool, amount in points.items():
        if gained := _restore(fighter, pool, amount):
            healed.append(f"{gained} {POOLS[pool]}")
    if healed:
        table.tell("{who} heals[ {points}].", who=fighter, points=listed(healed))
    if not _missing(fighter, "all"):
        fighter.mending = 0
