"""The attacks that a fighter could choose from, for plans and tactics."""

from contextlib import suppress

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.hero.model.fighter import Declaration, Fighter, State
from onmark.hero.rules.attack.declare import BARE, Attack, prepare, usable

_MOST = 24


def choices(state: State, fighter: Fighter, fixed: Declaration | None = None) -> list[Attack]:
    """Each weapon, alone and with each martial strike that needs no run-up or lead-in. `fixed` is already decided."""
    fixed = fixed or Declaration()
    weapons = [fixed.weapon] if fixed.weapon else [one.name for one in (*fighter.weapons, BARE) if usable(one)]
    martial = [
        one
        for one in fighter.maneuvers
        if one.does == "strike" and one.damage != "none" and not (one.follows or one.slow or one.moving or one.you_fall)
    ]
    hows = [replace(fixed, weapon=weapon) for weapon in weapons]
    if not fixed.maneuver:
        hows += [
            replace(fixed, weapon=weapon, maneuver=one.name)
            for weapon in weapons
            for one in martial
            if weapon == BARE.name or one.armed or one.reach == "ranged"
        ]
    blows = []
    for how in hows:
        with suppress(Refused):
            blows.append(prepare(state, QUIET, fighter, how))
    blows = blows or [prepare(state, QUIET, fighter, fixed)]  # to say why there is none
    return blows if len(blows) <= _MOST else sorted(blows, key=raw_stun, reverse=True)[:_MOST]


def raw_stun(blow: Attack) -> float:
    return blow.dice.mean * (2.5 if blow.weapon.killing else 1)
