"""The attacks that a fighter could choose from, for plans and tactics."""

from contextlib import suppress

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.hero.blow import BARE, Blow, prepare, usable
from onmark.hero.fighter import Battle, Declared, Hero

_MOST = 24


def choices(state: Battle, hero: Hero, fixed: Declared | None = None) -> list[Blow]:
    """Each weapon, alone and with each martial strike that needs no run-up or lead-in. `fixed` is already decided."""
    fixed = fixed or Declared()
    weapons = [fixed.weapon] if fixed.weapon else [one.name for one in (*hero.weapons, BARE) if usable(one)]
    martial = [
        one
        for one in hero.maneuvers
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
            blows.append(prepare(state, QUIET, hero, how))
    blows = blows or [prepare(state, QUIET, hero, fixed)]  # to say why there is none
    return blows if len(blows) <= _MOST else sorted(blows, key=raw_stun, reverse=True)[:_MOST]


def raw_stun(blow: Blow) -> float:
    return blow.dice.mean * (2.5 if blow.weapon.killing else 1)
