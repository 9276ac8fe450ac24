"""Turning powers on and off, within a multipower's reserve."""

from onmark.core.table import Table
from onmark.core.text import listed
from onmark.hero.characteristics import adjust
from onmark.hero.fighter import Hero
from onmark.hero.gear import Power, Slot, Weapon


def slots_of(hero: Hero) -> list[Slot]:
    """All that can be switched. Attacks come first, since they are the first to make room."""
    return [*(weapon for weapon in hero.weapons if weapon.pool), *hero.powers]


def turn(hero: Hero, slot: Slot, on: bool, claim: int | None = None) -> None:
    if isinstance(slot, Power):
        slot.lapsed = False
        if slot.on != on and not slot.activation:
            spd = hero.spd
            adjust(hero, slot.gives, 1 if on else -1)
            if hero.spd != spd and hero.opened and hero.old_spd is None:
                hero.old_spd = spd
    slot.on = on
    slot.claimed = 0 if not (on and slot.pool) else slot.points if claim is None else claim


def spare(hero: Hero, pool: str) -> int:
    reserve = next((multipower.reserve for multipower in hero.multipowers if multipower.name == pool), 0)
    return reserve - sum(slot.claimed for slot in slots_of(hero) if slot.pool == pool)


def switch_on(table: Table, hero: Hero, wanted: list[Slot], claim: int | None = None) -> None:
    """Other slots go off as far as they must. `claim` is what a variable slot runs at."""
    if any(slot.pool and not slot.on for slot in wanted):
        if hero.switched > hero.left > 0:
            table.forbid(f"{hero.name} has changed slots in this phase, and can again in the next")
        hero.switched = hero.left
    for slot in wanted:
        turn(hero, slot, True, claim if slot.variable else None)
    for pool in dict.fromkeys(slot.pool for slot in wanted if slot.pool):
        for other in slots_of(hero):
            if other.on and other.pool == pool and not any(other is slot for slot in wanted) and spare(hero, pool) < 0:
                turn(hero, other, False)
                if not isinstance(other, Weapon):
                    table.tell("{who}'s {slot} goes off.", who=hero, slot=other.name)
        if (short := -spare(hero, pool)) > 0:
            names = listed([slot.name for slot in wanted if slot.pool == pool])
            table.forbid(f"{names} would take {short} points more than the reserve of {pool}")


def lapse(table: Table, hero: Hero) -> None:
    """Powers that cost END stop, and so do any others that are not persistent if he is Stunned or out."""
    for power in hero.powers:
        if power.on and (power.end or (power.fleeting and (hero.stunned or hero.out))):
            turn(hero, power, False)
            power.lapsed = True
            table.tell("{who}'s {power} drops.", who=hero, power=power.name)


def resume(table: Table, hero: Hero) -> None:
    """Turning a lapsed power on again is free, so it is done unasked, if there is END and room for it."""
    for power in hero.powers:
        if power.lapsed and hero.end >= power.end and (not power.pool or spare(hero, power.pool) >= power.points):
            turn(hero, power, True)
            table.tell("{who}'s {power} is back on.", who=hero, power=power.name)
