"""What using a power costs (B111-115): FP, points from a pool, one of its uses, and time to recharge."""

from collections.abc import Sequence

from msgspec.structs import replace

from onmark.core import pools
from onmark.core.state import Pool, Spends
from onmark.core.table import Table
from onmark.core.text import counted, fold
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury import fatigue
from onmark.gurps.rules.supplies import limits

MINUTE = 60


def is_free(power: Ability) -> bool:
    return not (power.fp or power.uses or power.recharge or power.spends)


def lasts(power: Ability) -> bool:
    """Whether it is paid for as it comes on, and then by the minute."""
    gives = power.lasting or power.dr or power.changes or power.aids or power.tolerance != "none"
    return bool(gives) and not (isinstance(power, Weapon) or power.attack)


def upkeep(power: Ability) -> int:
    return (power.fp + 1) // 2


def _reserve(fighter: Fighter, power: Ability) -> Pool | None:
    """An Energy Reserve pays before FP, for powers of its own source: "Energy Reserve (Magic)" for "magical"."""
    source = fold(power.source).removesuffix("al")
    names = [f"energy reserve ({source})", f"energy reserve ({source}al)"] if source else []
    names += ["energy reserve"] if source == "magic" else []  # as a sheet's magical one is called
    return next((pool for pool in fighter.pools if fold(pool.name) in names), None)


def _from_reserve(fighter: Fighter, power: Ability, points: int) -> int:
    reserve = _reserve(fighter, power)
    return min(points, reserve.left) if reserve else 0


def _has_fp(fighter: Fighter, points: int) -> bool:
    return not points or not fatigue.tires(fighter) or scores.now(fighter).fp >= points


def has_energy(fighter: Fighter, power: Ability, points: int) -> bool:
    return _has_fp(fighter, points - _from_reserve(fighter, power, points))


def spend_energy(table: Table, fighter: Fighter, power: Ability, points: int) -> None:
    share = _from_reserve(fighter, power, points)
    if share and (reserve := _reserve(fighter, power)):
        pools.pay(table, fighter, Spends(reserve.name, share))
    if points > share:
        fatigue.spend(table, fighter, points - share)


def _objections(fighter: Fighter, power: Ability, times: int) -> dict[str, str]:
    """By the key of the limit."""
    whose, found = f"{fighter.name}'s {power.name}", {}
    if not has_energy(fighter, power, times * power.fp):
        has = scores.now(fighter).fp
        found["fp"] = f"{whose} needs {times * power.fp} FP here, and {fighter.name} has {has}; rest brings them back"
    if power.uses and power.used + times > power.uses:
        left = max(0, power.uses - power.used)
        found["uses"] = f"{whose} has {left} of its {counted(power.uses, 'use')} a day left; restore brings them back"
    if power.recharging:
        found["recharge"] = f"{whose} is recharging for {counted(power.recharging, 'more turn')}; restore ends that"
    elif power.recharge and times > 1:
        found["recharge"] = f"{whose} must recharge between uses, so it makes one attack"
    return found


def can_pay(fighter: Fighter, power: Ability) -> bool:
    return is_free(power) or (not _objections(fighter, power, 1) and pools.can_pay(fighter, power.spends))


def check(state: State, table: Table, fighter: Fighter, power: Ability, times: int = 1) -> None:
    if not times:
        return
    for key, why in _objections(fighter, power, times).items():
        limits.exceed(state, table, why, key in power.typed)
    if power.spends:
        pools.require(table, fighter, replace(power.spends, points=times * power.spends.points))


def check_together(state: State, table: Table, fighter: Fighter, powers: Sequence[Ability]) -> None:
    """For different powers that are used at once, and that he could each pay for alone."""
    points = sum(power.fp - _from_reserve(fighter, power, power.fp) for power in powers)
    if not _has_fp(fighter, points) and all(has_energy(fighter, power, power.fp) for power in powers):
        why = f"those attacks need {points} FP, and {fighter.name} has {scores.now(fighter).fp}; make one of them"
        limits.exceed(state, table, why, any("fp" in power.typed for power in powers))


def pay(state: State, table: Table, fighter: Fighter, power: Ability) -> None:
    """For one use, hit or miss."""
    pools.pay(table, fighter, power.spends)
    if power.uses:
        power.used = min(power.uses, power.used + 1)
        wording = "{who}'s {power} has {left:use} left today."
        table.explain("B112", wording, who=fighter, power=power.name, left=power.uses - power.used)
    if power.recharge:
        power.recharging = power.recharge + (state.up == fighter.name)  # the rest of this turn does not count
        table.ruling("a recharge of {turns:turn} bars that many of its owner's own next turns", turns=power.recharge)
    if lasts(power):
        power.paid_for = MINUTE
    if power.fp:
        table.explain("B111", "{who}'s {power} costs {points} FP.", who=fighter, power=power.name, points=power.fp)
        spend_energy(table, fighter, power, power.fp)
