"""What an Entangle, a Flash, a Drain or Mind Control is likely to cost its target, by trying it on a copy of him."""

from contextlib import suppress
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.enumeration import outcomes
from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.hero.advice.estimates import Average
from onmark.hero.model.dice import classes
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.lasting import Obstacle
from onmark.hero.model.state import SEGMENTS, State
from onmark.hero.model.weapon import BARE, Does
from onmark.hero.odds.copies import with_copies
from onmark.hero.rules.attack import path
from onmark.hero.rules.attack.attack import Attack, Hit
from onmark.hero.rules.attack.declare import declare
from onmark.hero.rules.powers import breaking, limits, minds

HINDERING: tuple[Does, ...] = ("entangle", "flash", "drain", "mind_control")
UNWILLING = 20  # the level of Mind Control that takes a foe out of a fight
_LONGEST = 4  # phases that are counted on
_HALF_A_PHASE = 0.2  # of its worth: he can still attack


class Hindered(NamedTuple):
    state: State
    target: Fighter  # after an average hit
    lost: float  # phases in which he does nothing
    weakened: float  # phases in which he fights as he is now


def after_a_hit(state: State, attack: Attack, target: Fighter) -> Hindered:
    scratch, (attacker, victim) = with_copies(state, attack.attacker, target)
    path.strike(scratch, Average(), [Hit(declare(scratch, QUIET, attacker, attack.declared), victim)], [victim])
    spd = target.score("spd")
    if attack.weapon.does == "mind_control":
        holds = [hold for hold in victim.minds if hold.by == attacker.name]
        escapes = outcomes(lambda table: all(minds.break_out(table, replace(victim), hold) for hold in holds))
        return Hindered(scratch, victim, 2 * _LONGEST * escapes.get(False, 0.0), 0)
    if victim.entangle is not None:
        return Hindered(scratch, victim, phases_to_escape(scratch, victim, victim.entangle), 0)
    if victim.flashed:
        length = max(victim.flashed.values())
        return Hindered(scratch, victim, 0, min(_LONGEST, length if state.edition == 4 else length * spd / SEGMENTS))
    seconds = max((ceil(-one.points / 5) * one.fades for one in victim.adjustments), default=0)
    return Hindered(scratch, victim, 0, min(2 * _LONGEST, 0.5 * seconds * spd / SEGMENTS))  # it fades as it goes


def phases_to_escape(state: State, victim: Fighter, entangle: Obstacle) -> float:
    _, past = best_against(state, victim, entangle)
    if past >= 2 * entangle.body:
        return 0
    return min(_LONGEST, ceil(entangle.body / max(past, 0.5)) - 1 + _HALF_A_PHASE)


def best_against(state: State, fighter: Fighter, entangle: Obstacle) -> tuple[str, float]:
    """The attack whose BODY is likely to get furthest past its defence, and how far."""
    likely = {}
    for weapon in (BARE, *fighter.weapons):
        with suppress(Refused):
            blow = breaking.declare_blow(state, QUIET, fighter, Declaration(weapon=weapon.name, shots=1))
            if weapon is BARE or limits.can_pay(state, fighter, weapon, blow.end):
                body = blow.dice.mean if weapon.killing else classes(blow.dice, killing=False)
                likely[weapon.name] = body - (entangle.pd if weapon.vs == "pd" else entangle.ed)
    return max(likely.items(), key=lambda pair: pair[1], default=(BARE.name, 0))
