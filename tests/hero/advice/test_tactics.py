"""Simulated players."""

from random import Random

import msgspec
import pytest

from onmark.core.notes import Note
from onmark.core.recorder import Recorder
from onmark.core.table import SeededTable
from onmark.fight.demos import demo
from onmark.game.forecast import copier
from onmark.hero.game import GAME

from helpers.hero import BIG, state_in
from helpers.support import do, played


def fought(state, table, pilot):
    GAME.start(state, table)
    GAME.settle(state, table)
    while state.round < 30 and pilot(state, table):
        pass
    return state


def narrated(state, seed, tactics):
    random = Random(seed).random
    table = Recorder(lambda _: random, asks=False)
    after = fought(copier(state)(), table, GAME.autopilot(state, tactics))
    return after, " ".join(step.text() for step in table.steps if isinstance(step, Note))


@pytest.mark.parametrize(
    ("setup", "tactic", "together"),
    [
        ("", "teamwork", True),
        ("", "solo", False),
        ("set Ogre dcv=10 con=5\nset Ash ocv=12", "teamwork", False),
        ("set Ogre dcv=10 con=5\nset Ash ocv=12", "coordinate", True),
    ],
)
def test_the_default_tactic_coordinates_when_that_pays(setup, tactic, together):
    _, story = narrated(state_in(played(f"system hero4{BIG}{setup}")), 1, {"a": tactic, "b": "teamwork"})
    assert ("strike together" in story) is together


def test_notes_change_no_outcome_and_one_autopilot_plays_every_fight_alike():
    state = state_in(played("\n".join(demo("hero").setup)))
    pilot = GAME.autopilot(state, {})
    for seed in range(6):
        quiet = fought(copier(state)(), SeededTable(Random(seed).random), pilot)
        assert msgspec.json.encode(quiet) == msgspec.json.encode(narrated(state, seed, {})[0])
        assert len({hero.side for hero in quiet.fighters.values() if not hero.out}) <= 1


def test_a_simulated_escape_costs_the_end_that_the_command_does():
    fight = played(f"system hero5{BIG}attack Ogre vs Ash maneuver=grab Ogre.hit=3\nstart")
    state, before = state_in(fight), fight.state["fighters"]["Ash"]["end"]
    GAME.autopilot(state, {})(state, SeededTable(Random(1).random))
    assert state.fighters["Ash"].end == do(fight, "escape Ash").state["fighters"]["Ash"]["end"] < before
