"""Turning powers on and off, within a multipower's reserve."""

from onmark.core.table import Table
from onmark.core.text import listed
from onmark.hero.model.characteristics import adjust
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.weapon import Power, Slot, Weapon


def slots_of(fighter: Fighter) -> list[Slot]:
    """All that can be switched. Attacks come first, since they are the first to make room."""
    return [*(weapon for weapon in fighter.weapons if weapon.pool), *fighter.powers]


def turn(fighter: Fighter, slot: Slot, on: bool, claim: int | None = None) -> None:
    if isinstance(slot, Power):
        slot.lapsed = False
        if slot.on != on and not slot.activation:
            spd = fighter.spd
            adjust(fighter, slot.gives, 1 if on else -1)
            if fighter.spd != spd and fighter.opened and fighter.old_spd is None:
                fighter.old_spd = spd
    slot.on = on
    slot.claimed = 0 if not (on and slot.pool) else slot.points if claim is None else claim


def spare(fighter: Fighter, pool: str) -> int:
    reserve = next((multipower.reserve for multipower in fighter.multipowers if multipower.name == pool), 0)
    return reserve - sum(slot.claimed for slot in slots_of(fighter) if slot.pool == pool)


def switch_on(table: Table, fighter: Fighter, wanted: list[Slot], claim: int | None = None) -> None:
    """Other slots go off as far as they must. `claim` is what a variable slot runs at."""
    if any(slot.pool and not slot.on for slot in wanted):
        if fighter.switched > fighter.left > 0:
            table.forbid(f"{fighter.name} has changed slots in this phase, and can again in the next")
        fighter.switched = fighter.left
    for slot in wanted:
        turn(fighter, slot, True, claim if slot.variable else None)
    for pool in dict.fromkeys(slot.pool for slot in wanted if slot.pool):
        for other in slots_of(fighter):
            if (
                other.on
                and other.pool == pool
                and not any(other is slot for slot in wanted)
                and spare(fighter, pool) < 0
            ):
                turn(fighter, other, False)
                if not isinstance(other, Weapon):
                    table.tell("{who}'s {slot} goes off.", who=fighter, slot=other.name)
        if (short := -spare(fighter, pool)) > 0:
            names = listed([slot.name for slot in wanted if slot.pool == pool])
            table.forbid(f"{names} would take {short} points more than the reserve of {pool}")


def lapse(table: Table, fighter: Fighter) -> None:
    """Powers that cost END stop, and so do any others that are not persistent if he is Stunned or out."""
    for power in fighter.powers:
        if power.on and (power.end or (power.fleeting and (fighter.stunned or fighter.out))):
            turn(fighter, power, False)
            power.lapsed = True
            table.tell("{who}'s {power} drops.", who=fighter, power=power.name)


def resume(table: Table, fighter: Fighter) -> None:
    """Turning a lapsed power on again is free, so it is done unasked, if there is END and room for it."""
    for power in fighter.powers:
        if power.lapsed and fighter.end >= power.end and (not power.pool or spare(fighter, power.pool) >= power.points):
            turn(fighter, power, True)
            table.tell("{who}'s {power} is back on.", who=fighter, power=power.name)
