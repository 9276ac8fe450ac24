"""Turning powers on and off, within a multipower's reserve."""

from collections.abc import Sequence

from onmark.core import pools
from onmark.core.state import Spends
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.powers import Power, Slot
from onmark.hero.rules.turn import speed_chart


def slots_of(fighter: Fighter) -> list[Slot]:
    """All that can be switched. Attacks come first, since they are the first to make room."""
    return [*[weapon for weapon in fighter.weapons if weapon.pool], *fighter.powers]


def reserve(fighter: Fighter, pool: str) -> int:
    for multipower in fighter.multipowers:
        if multipower.name == pool:
            return multipower.reserve
    return 0


def spare(fighter: Fighter, pool: str) -> int:
    return reserve(fighter, pool) - sum([slot.claimed for slot in slots_of(fighter) if slot.pool == pool])


def has_room(fighter: Fighter, slot: Slot) -> bool:
    return not slot.pool or spare(fighter, slot.pool) >= _claim(slot, None)


def _claim(slot: Slot, points: int | None) -> int:
    """What a slot takes of the reserve. `points` is what a variable one runs at, if not its full power."""
    if not slot.pool:
        return 0
    wanted = points if slot.variable and points is not None else slot.points
    return min(wanted, slot.points_now) if slot.adjusted < 0 else wanted


def turn(fighter: Fighter, slot: Slot, on: bool, points: int | None = None) -> None:
    slot.claimed = _claim(slot, points) if on else 0
    if not isinstance(slot, Power):
        slot.on = on
        return
    spd = fighter.score("spd")
    before = {score: fighter.score(score) for score in slot.changes}
    slot.on, slot.lapsed = on, False
    for score, amount in before.items():
        fighter.follow_maximum(score, fighter.score(score) - amount)
    if fighter.phase_began_at:
        speed_chart.note_change(fighter, spd)


def knock_off(fighter: Fighter, slot: Slot) -> None:
    """It goes off against his will. A power comes back by itself when it can."""
    turn(fighter, slot, False)
    if isinstance(slot, Power):
        slot.lapsed = True


def _changes_slots(wanted: Sequence[Slot]) -> bool:
    return any(slot.pool and not slot.on for slot in wanted)


def _claims(slots: Sequence[Slot], points: int | None) -> dict[str, dict[str, int]]:
    """By multipower, and then by slot."""
    claims: dict[str, dict[str, int]] = {}
    for slot in slots:
        if slot.pool:
            claims.setdefault(slot.pool, {})[slot.name] = _claim(slot, points)
    return claims


def check_switch(table: Table, fighter: Fighter, wanted: Sequence[Slot], points: int | None = None) -> None:
    if fighter.halves_at_switch > fighter.halves_left > 0 and _changes_slots(wanted):
        table.forbid(f"{fighter.name} has changed slots in this phase, and can again in the next")
    for pool, claims in _claims(wanted, points).items():
        if (short := sum(claims.values()) - reserve(fighter, pool)) > 0:
            table.forbid(f"{listed(list(claims))} would take {short} points more than the reserve of {pool}")


def switch_on(table: Table, fighter: Fighter, wanted: Sequence[Slot], points: int | None = None) -> None:
    """Other slots go off as far as they must."""
    check_switch(table, fighter, wanted, points)
    if _changes_slots(wanted):
        fighter.halves_at_switch = fighter.halves_left
    make_room_for(table, fighter, wanted, points)


def is_running(slot: Slot, points: int | None) -> bool:
    """Whether it is on at the power wanted, or is in no multipower, so that nothing need be switched."""
    return not slot.pool or (slot.on and slot.claimed == _claim(slot, points))


def take_up(table: Table, fighter: Fighter, weapons: Sequence[Slot], points: int | None) -> None:
    """For an attack."""
    for weapon in weapons:
        if not is_running(weapon, points):
            switch_on(table, fighter, [one for one in weapons if one.pool], points)
            return


def make_room_for(table: Table, fighter: Fighter, wanted: Sequence[Slot], points: int | None = None) -> None:
    for slot in wanted:
        turn(fighter, slot, True, points)
    for pool in _claims(wanted, points):
        for other in slots_of(fighter):
            if other.on and other.pool == pool and other not in wanted and spare(fighter, pool) < 0:
                turn(fighter, other, False)
                if isinstance(other, Power):
                    table.tell("{who}'s {slot} goes off.", who=fighter, slot=other.name)


def lapse(table: Table, fighter: Fighter) -> None:
    """Powers that cost his own END stop, and so do any others that are not persistent if he is Stunned or out."""
    for power in fighter.powers:
        if (power.end or power.nonpersistent) and power.on and ((power.end and not power.reserve) or fighter.down):
            drop(table, fighter, power)


def drop(table: Table, fighter: Fighter, power: Power) -> None:
    knock_off(fighter, power)
    table.tell("{who}'s {power} drops.", who=fighter, power=power.name)


def resume(table: Table, fighter: Fighter) -> None:
    """Turning a lapsed power on again is free, so it is done unasked, if he can act and has the END and the room.

    One that takes a roll, time or points from a pool waits for `switch`.
    """
    for power in fighter.powers:
        if not power.lapsed or power.drained_away or power.requires or power.extra_time or power.spends:
            continue
        paid = pools.can_pay(fighter, Spends(power.reserve, power.end)) if power.reserve else fighter.end >= power.end
        if paid and not fighter.stunned and has_room(fighter, power):
            turn(fighter, power, True)
            table.tell("{who}'s {power} is back on.", who=fighter, power=power.name)
