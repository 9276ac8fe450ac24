"""What one blow can do to a target in a given pose, found by running the rules of play down every path."""

from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onmark.core.enumeration import TooManyPaths, outcomes
from onmark.core.table import QUIET, Table
from onmark.dice.notation import Dice
from onmark.hero.model.dice import MOST_LISTED, Pair
from onmark.hero.model.fighter import Fighter, Guard, State, new_state
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules.attack.damage import (
    Shove,
    defence_of,
    dice_against,
    is_doubled,
    knockback,
    roll_damage,
    shove_of,
    through,
)
from onmark.hero.rules.attack.declare import Attack
from onmark.hero.rules.attack.to_hit import Landing, lands
from onmark.hero.rules.health import daze, knock_out

Array = NDArray[Any]

_MOST_HARM = 2_000


class Pose(NamedTuple):
    """All that earlier blows of a line can have changed about the target, his pools aside."""

    guard: Guard
    blocks: int
    prone: bool
    dazed: bool = False
    fell: bool = False
    down: bool = False


def posed(state: State, target: Fighter, pose: Pose) -> tuple[State, Fighter]:
    state, target = copy(state), copy(target)
    state.fighters = {**state.fighters, target.name: target}
    target.guard, target.blocks, target.prone = pose.guard, pose.blocks, pose.prone or pose.fell
    if pose.dazed:
        daze(state, target)
    if pose.down:
        target.stun = 0
        knock_out(state, target)
    return state, target


def landings(
    state: State, blow: Attack, target: Fighter, pose: Pose, crowd: int
) -> dict[tuple[Landing, Guard, int], float]:
    """How the blow lands, with the guard and the count of blocks that it leaves."""

    def play(table: Table) -> tuple[Landing, Guard, int]:
        after, victim = posed(state, target, pose)
        landing = lands(after, table, blow, victim, crowd)
        return landing, victim.guard, victim.blocks if victim.guard == "block" else 0

    return outcomes(play, forced=True)


@lru_cache(maxsize=256)
def _rolled(edition: int, dice: Dice, killing: bool, does_body: bool, multiplier: int) -> dict[Pair, float]:
    state, fighter = new_state(f"hero{edition}"), Fighter(name="")
    weapon = Weapon(name="", damage=dice, killing=killing, stun_only=not does_body, multiplier=multiplier)
    return outcomes(lambda table: roll_damage(state, table, fighter, dice, weapon))


def rolled(state: State, blow: Attack, target: Fighter) -> dict[Pair, float]:
    weapon = blow.weapon
    dice = dice_against(QUIET, blow.dice, weapon, target)
    if dice.count > MOST_LISTED or dice.high * (5 + max(0, weapon.multiplier) if weapon.killing else 1) > _MOST_HARM:
        raise TooManyPaths
    return _rolled(state.edition, dice, weapon.killing, weapon.does_body, weapon.multiplier)


@lru_cache(maxsize=1024)
def _flights(shove: Shove | None) -> dict[int, float]:
    anyone = Fighter(name="")
    return outcomes(lambda table: knockback(table, shove, anyone, anyone))


def flights(state: State, blow: Attack, target: Fighter, body: int, softened: bool) -> dict[int, float]:
    return _flights(shove_of(state, blow, target, body, softened))


def harm(state: State, blow: Attack, target: Fighter, softened: bool) -> dict[bool, Array]:
    """Of a blow that has landed, by whether it fells him: the chance of each BODY and STUN taken."""
    pairs, doubled = rolled(state, blow, target), is_doubled(blow, target)
    defences = outcomes(lambda table: defence_of(state, table, blow.weapon, target), 256)
    stuns, bodies = np.array([through(pair, defence, doubled, softened) for defence in defences for pair in pairs]).T
    stays = {
        body: 0.0 if blow.maneuver.falls else flights(state, blow, target, body, softened).get(-1, 0.0)
        for body in {body for _, body in pairs}
    }
    upright, found = np.array([stays[body] for _, body in pairs]), {}
    for fell, share in ((False, upright), (True, 1 - upright)):
        chances = np.outer(list(defences.values()), np.where(share > 1e-15, share, 0) * list(pairs.values()))
        if chances.any():
            found[fell] = np.zeros((bodies.max() + 1, stuns.max() + 1))
            np.add.at(found[fell], (bodies, stuns), chances.ravel())
    return found
