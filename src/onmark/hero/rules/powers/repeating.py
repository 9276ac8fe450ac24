"""Attacks that go on with no new attack roll: those that are kept up, and Damage Over Time."""

from contextlib import suppress
from math import ceil

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import QUIET, Table
from onmark.hero.model.fighter import Declaration, Fighter, KeptUp
from onmark.hero.model.maneuvers import STRIKE
from onmark.hero.model.powers import TURN
from onmark.hero.model.state import State
from onmark.hero.rules.attack import declare, path
from onmark.hero.rules.attack.attack import Attack, Hit, Landing
from onmark.hero.rules.powers import limits, upkeep


def keep_up(state: State, table: Table, user: Fighter) -> None:
    """His phase is over. What he began in an earlier one is paid for again, and what repeats is rolled again."""
    for kept in list(user.kept_up):
        if kept.since == state.now or kept not in user.kept_up:
            continue
        attack = _attack_of(state, user, kept)
        if attack is None or not limits.can_pay(state, user, attack.weapon, attack.end):
            upkeep.end(state, table, user, kept.power)
            continue
        limits.pay_end(state, table, user, attack.weapon, attack.end)
        limits.concentrate(user, [attack.weapon])
        if kept.repeats:
            _strike_again(state, table, attack, [one for one in state.named(kept.targets) if not one.dead])


def let_up(state: State, table: Table, user: Fighter) -> None:
    """For a Recovery, in which he makes no attack and spends no END."""
    for kept in list(user.kept_up):
        attack = _attack_of(state, user, kept)
        if kept.repeats or attack is None or attack.end:
            upkeep.end(state, table, user, kept.power)


def _attack_of(state: State, user: Fighter, kept: KeptUp) -> Attack | None:
    """As it is now, without what belonged to its first blow."""
    first = kept.declared
    again = Declaration(weapon=kept.power, dc=first.dc, level=first.level, order=first.order, of=first.of, shots=1)
    again = replace(again, distances=first.distances | kept.distances, defense=first.defense, spread=first.spread)
    with suppress(Refused):
        maneuver = user.attack_maneuvers(state.edition)["choke"] if kept.repeats and kept.by_grab else STRIKE
        choice = declare.weapon_named(user, kept.power), maneuver
        attack = declare.worked_out(state, QUIET, user, again, choice)
        return replace(attack, maneuver=replace(maneuver, does="strike") if kept.by_grab and kept.repeats else STRIKE)
    return None


def _strike_again(state: State, table: Table, attack: Attack, targets: list[Fighter]) -> None:
    """Its harm is not among the results of the line that happened to move the clock."""
    attack = replace(attack, weapon=replace(attack.weapon, constant=False, increments=0), targets=len(targets))
    hits = [Hit(attack, one, Landing(distance=attack.declared.distances.get(one.name, 0))) for one in targets]
    with table.apart():
        path.strike(state, table, hits, targets)


def over_time(state: State, table: Table, victim: Fighter, seconds: int) -> None:
    """Each roll meets his defences afresh. It is on him already, so no wall stops it."""
    for one in list(victim.over_time):
        rolls, one.waited = divmod(one.waited + seconds, max(1, one.weapon.interval))
        rolls = min(rolls, one.left)
        if not rolls:
            continue
        one.left -= rolls
        attacker = state.fighters.get(one.by, victim)  # once its user is gone, the victim rolls, and gains nothing
        weapon = replace(one.weapon, knockback=0, into=[] if attacker is victim else one.weapon.into)
        terms = Declaration(
            distances={victim.name: one.distance}, defense=one.defense, level=one.level, order=one.order
        )
        attack = Attack(attacker, terms, weapon, STRIKE, weapon.ranged, one.dice)
        zones, state.zones = state.zones, []
        for _ in range(rolls):
            if not victim.dead:
                _strike_again(state, table, attack, [victim])
        state.zones = zones
    victim.over_time = [one for one in victim.over_time if one.left and not victim.dead]


def turns_to_next(victim: Fighter) -> int:
    """Until the Turn in which damage over time is next rolled. 0 if there is none on him."""
    return min((max(1, ceil((one.weapon.interval - one.waited) / TURN)) for one in victim.over_time), default=0)
