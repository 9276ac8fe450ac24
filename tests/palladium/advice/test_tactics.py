"""Tactics are held to what they promise."""

from random import Random

import msgspec
import pytest

from onmark.core.recorder import Recorder
from onmark.core.table import SeededTable
from onmark.game.forecast import copier
from onmark.palladium.game import GAME

from helpers.palladium_fights import BRAWL, DUEL, set_up


def fight_out(state, table, pilot):
    state = copier(state)()
    GAME.start(state, table)
    GAME.settle(state, table)
    while state.round < 30 and pilot(state, table):
        pass
    return state


def wins(script, tactics, fights=300):
    state = set_up(script).now().moment.state
    pilot = GAME.autopilot(state, tactics)
    ends = [fight_out(state, SeededTable(Random(seed).random), pilot) for seed in range(fights)]
    return sum(end.fighters["Ash"].out and not end.fighters["Bo"].out for end in ends) / fights


def test_the_default_tactic_strikes_back_when_that_pays_and_not_otherwise():
    heavy, light = DUEL.format("2D6", "3D6") + "set Ash parry=12", DUEL.format("3D6", "2D6") + "set Bo parry=12"
    assert wins(heavy, {"a": "defensive"}) > wins(heavy, {"a": "defensive", "b": "defensive"}) + 0.2
    assert wins(light, {"a": "defensive"}) > wins(light, {"a": "defensive", "b": "reckless"}) + 0.2


@pytest.mark.parametrize("seed", range(10))
def test_notes_change_no_outcome_and_neither_do_earlier_fights(seed):
    state = set_up(BRAWL).now().moment.state
    used = GAME.autopilot(state, {})
    fight_out(state, SeededTable(Random(99).random), used)
    random = Random(seed).random
    noted = fight_out(state, Recorder(lambda name: random, asks=False), GAME.autopilot(state, {}))
    quiet = fight_out(state, SeededTable(Random(seed).random), used)
    assert msgspec.to_builtins(noted) == msgspec.to_builtins(quiet)
    assert len({one.side for one in quiet.fighters.values() if not one.out}) == 1


def test_a_fighter_with_nothing_that_can_be_afforded_lets_the_attack_go_by():
    script = "system palladium\nadd Ash side=a attacks=1\nweapon Ash punch cost=2\nadd Bo side=b hp=99"
    state = set_up(script).now().moment.state
    end = fight_out(state, SeededTable(Random(1).random), GAME.autopilot(state, {}))
    assert (end.fighters["Ash"].out, end.fighters["Bo"].hp) == (True, 99)
