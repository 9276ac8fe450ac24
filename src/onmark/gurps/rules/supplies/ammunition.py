"""Shots, reloading and things that are thrown (B373, B382). He starts with a full weapon, and never lacks spares."""

from onmark.core.table import Table
from onmark.core.text import counted
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import gear
from onmark.gurps.rules.supplies import limits
from onmark.language.tokens import quote


def capacity(weapon: Weapon) -> int:
    return weapon.ammo + weapon.chambered


def left(weapon: Weapon) -> int | None:
    """None if there is no limit."""
    return max(0, capacity(weapon) - weapon.fired) if weapon.ammo else None


def is_empty(weapon: Weapon) -> bool:
    return left(weapon) == 0


def full_burst(weapon: Weapon) -> int:
    """All that it can fire in one attack: its RoF, or what is left."""
    return min(weapon.rof, left(weapon) or weapon.rof)


def _sharing(fighter: Fighter, weapon: Weapon) -> list[Weapon]:
    """The ways to use one thing that draw on the same shots, such as a shotgun's shot and slugs."""
    alike = weapon.ammo, weapon.thrown
    return [usage for usage in gear.same_thing(fighter, weapon) if (usage.ammo, usage.thrown) == alike]


def set_left(fighter: Fighter, weapon: Weapon, shots: int) -> None:
    for usage in _sharing(fighter, weapon):
        usage.fired, usage.from_empty = capacity(weapon) - shots, False


def check(state: State, table: Table, fighter: Fighter, weapon: Weapon, shots: int) -> None:
    if (has := left(weapon)) is None or shots <= has:
        return
    names = f"{quote(fighter.name)} {quote(weapon.name)}"
    if weapon.leaves_hand:
        why = f"{fighter.name} has {has or 'no'} {weapon.thing} left to throw; to pick one up: ready {names}"
    elif has:
        why = f"{fighter.name}'s {weapon.name} has {counted(has, 'shot')} left; fire fewer, or: reload {names}"
    else:
        why = f"{fighter.name}'s {weapon.name} is empty; to load it: reload {names}"
    limits.exceed(state, table, why, "ammo" in weapon.typed)


def spend(state: State, table: Table, fighter: Fighter, weapon: Weapon, shots: int) -> None:
    if not (weapon.ammo and shots):
        return
    had = left(weapon) or 0
    has = max(0, had - shots)
    set_left(fighter, weapon, has)
    table.explain("B373", "{who}'s {weapon} has {left} left.", who=fighter, weapon=weapon.name, left=has)
    if weapon.leaves_hand and (state.round or not has):  # before `start`, the next is in hand at once
        gear.stow(fighter, weapon)
    if had and not has:
        wording = "{who} has thrown the last {weapon}." if weapon.leaves_hand else "{who}'s {weapon} is empty."
        table.confide(wording, who=fighter, weapon=weapon.thing)


def all_thrown(fighter: Fighter, weapon: Weapon) -> Weapon | None:
    """The throw of this thing, if he has none left."""
    return next((one for one in gear.same_thing(fighter, weapon) if one.leaves_hand and is_empty(one)), None)


def readies_to_go(weapon: Weapon) -> int:
    """To fill it."""
    rounds = _when_filled(weapon) - (left(weapon) or 0) if weapon.reload_each else 1
    return max(1, weapon.reload * rounds - weapon.readies)


def _when_filled(weapon: Weapon) -> int:
    """A reload from empty puts none in the chamber."""
    return weapon.ammo if weapon.from_empty or is_empty(weapon) else capacity(weapon)


def load(fighter: Fighter, weapon: Weapon, readies: int) -> None:
    """Put so many Readies into reloading. What is not finished is kept for later."""
    has, done, full = left(weapon) or 0, weapon.readies + readies, _when_filled(weapon)
    if weapon.reload_each:
        shots, done = divmod(done, weapon.reload)
        has = min(full, has + shots)
        finished = has == full
    elif finished := done >= weapon.reload:
        has = weapon.ammo + min(has, weapon.chambered)
    set_left(fighter, weapon, has)
    for usage in _sharing(fighter, weapon):
        usage.readies, usage.hurried = (0, False) if finished else (done, weapon.hurried)
        usage.from_empty = not finished and full < capacity(weapon)
