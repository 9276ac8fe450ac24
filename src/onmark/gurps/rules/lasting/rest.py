"""Rest, in a fight or between two (B423-427)."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import layers, scores
from onmark.gurps.rules.injury import berserk, healing, wounds
from onmark.gurps.rules.injury.consequences import interrupt
from onmark.gurps.rules.supplies import passing_time
from onmark.gurps.rules.turn import stun, turns

# In seconds
_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR
_FOR_AN_FP = 10 * _MINUTE

_MOST_DAYS = 400  # of rolls; past that, anyone living has mended
_MOST_CYCLES = 1_000


def begin(table: Table, fighter: Fighter, seconds: int) -> None:
    if fighter.dead:
        return
    if fighter.on_fire:
        raise Refused(f"{fighter.name} is on fire, and cannot rest: douse it first, or set -burning")
    if sum(min(dose.left, (seconds + dose.waited) // dose.every) for dose in fighter.doses) > _MOST_CYCLES:
        raise Refused(f"{fighter.name} would suffer over {_MOST_CYCLES:,} cycles; rest for less, or set -poisoned")
    berserk.calm(table, fighter)


def rest(table: Table, fighter: Fighter, seconds: int) -> None:
    """1 FP for ten minutes, and an HT roll each day for 1 HP. Short rests add up."""
    if fighter.dead or not seconds:
        return
    passing_time.rest(table, fighter, seconds)
    before = {pool: scores.of(fighter, pool) for pool in ("hp", "fp")}
    _collect_himself(table, fighter, seconds)
    _catch_breath(fighter, seconds)
    _mend(table, fighter, seconds)
    for pool, was in before.items():
        if gained := scores.of(fighter, pool) - was:
            table.tell("{who} recovers[ {gained} {pool}].", who=fighter, gained=gained, pool=pool.upper())
    if fighter.unconscious and not fighter.dying and seconds >= _time_to_wake(fighter):
        fighter.unconscious = False
        table.tell("{who} comes round.", who=fighter)


def _collect_himself(table: Table, fighter: Fighter, seconds: int) -> None:
    """Stun is rolled for, second by second, only in a rest of under a minute."""
    interrupt(fighter)
    turns.renew(fighter)
    fighter.shock = fighter.pain = fighter.fresh_pain = 0
    if seconds >= _MINUTE:
        fighter.stunned, fighter.stunned_by, fighter.fright, fighter.waking = "", None, None, None
    for _ in range(seconds if fighter.stunned and not fighter.out else 0):
        stun.as_turn_starts(table, fighter)
        stun.as_turn_ends(table, fighter)
    if fighter.stunned == "recovering":
        fighter.stunned = ""
    fighter.lost_turns = max(0, fighter.lost_turns - seconds)


def _catch_breath(fighter: Fighter, seconds: int) -> None:
    points, fighter.rested = divmod(fighter.rested + seconds, _FOR_AN_FP)
    healing.refresh(fighter, points)
    if scores.now(fighter).fp >= scores.now(fighter).max_fp:
        fighter.rested = 0


def _mend(table: Table, fighter: Fighter, seconds: int) -> None:
    days, fighter.mending = divmod(fighter.mending + seconds, _DAY)
    if days and scores.now(fighter).unhealing:
        table.explain("B160", "{who} is Unhealing, and regains no HP by rest.", who=fighter)
        return
    for _ in range(min(days, _MOST_DAYS)):
        if _needs_mending(fighter) and _mends_today(table, fighter):
            healing.heal(fighter, wounds.hp_scale(fighter))
            layers.mend(fighter, wounds.hp_scale(fighter))
    if days > _MOST_DAYS:
        healing.heal(fighter, healing.hp_lost(fighter))
    if not _needs_mending(fighter):
        fighter.mending = 0


def _needs_mending(fighter: Fighter) -> bool:
    return healing.hp_lost(fighter) > 0 or layers.is_worn(fighter)


def _mends_today(table: Table, fighter: Fighter) -> bool:
    needed = scores.needed(table, fighter, scores.attribute(fighter, "ht"))
    return table.check(fighter, "healing", needed, succeeds)


def _time_to_wake(fighter: Fighter) -> int:
    hp = scores.now(fighter).hp
    if hp > 0:
        return 15 * _MINUTE
    return _HOUR if hp > -scores.now(fighter).max_hp else 12 * _HOUR
