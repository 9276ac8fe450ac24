"""The simulated players."""

from random import Random

import msgspec
import pytest

from onmark.core.notes import read_aloud
from onmark.core.recorder import Recorder
from onmark.core.table import SeededTable
from onmark.game.forecast import copier
from onmark.gurps.game import GAME

from helpers.support import do, played

SKIRMISH = """
system gurps
add Red x3 side=red st=13 dx=12 ht=12 speed=6 dr=3 flexible
weapon Red sword skill=14 damage="2d cut" parry=10
add Blue x3 side=blue st=8 hp=14 dx=12 ht=12 speed=6 dr=2
weapon Blue maul skill=13 damage="2d+2 cr" parry=9 unbalanced
"""
ODDITIES = """
system gurps
option hesitation=red
scene breakables
add Red x2 side=red attacks=2 reflexes=10 hp=20
weapon Red gun skill=15 damage="2d pi" ranged rof=3 rcl=2 holstered
add Acid side=blue hp=25 dr=4 maneuvers=2
weapon Acid spit skill=14 damage="2d cor" ranged set=gland
weapon Acid web skill=14 damage="ST 12 bind" ranged set=gland
add Wasp side=blue dodge=11
weapon Wasp sting skill=15 damage="1d+1 imp" follow_up="1d fat"
"""
NIMBLE_FOE = """
system gurps
add Hero x3 side=heroes ets hp=30
weapon Hero bolt skill=20 damage="3d cr" ranged
add Blur side=foes dodge=15 hp=30
weapon Blur fist skill=10 damage="1d cr"
"""


def fought(script, number, notes, tactic="teamwork", players=None):
    state = played(script)._engine.now().moment.copy()
    players = players or GAME.autopilot(state, {fighter.side: tactic for fighter in state.fighters.values()})
    state, stream = copier(state)(), Random(number).random
    table = Recorder(lambda _: stream, asks=False) if notes else SeededTable(stream)
    GAME.start(state, table)
    GAME.settle(state, table)
    while state.round < 60 and players(state, table):
        pass
    return state, table, players


@pytest.mark.parametrize("script", [SKIRMISH, ODDITIES, NIMBLE_FOE], ids=["skirmish", "oddities", "teamwork"])
def test_notes_change_no_outcome(script):
    players = None
    for number in range(25):
        quick, _, players = fought(script, number, notes=False, players=players)
        explained, _, _ = fought(script, number, notes=True, players=players)
        quick.decided = explained.decided
        assert msgspec.to_builtins(quick) == msgspec.to_builtins(explained), number


def story(script, tactic="teamwork"):
    return read_aloud(fought(script, 3, notes=True, tactic=tactic)[1].steps)


def test_the_default_players_coordinate_only_when_it_pays():
    assert "try to overwhelm Blur" in story(NIMBLE_FOE)
    assert "overwhelm" not in story(NIMBLE_FOE, "focus")
    assert "overwhelm" not in story(SKIRMISH)
    assert "strike as one" in story(SKIRMISH, "wound")


def test_coordinating_wins_sooner_against_a_foe_who_dodges_everything():
    fight = played(NIMBLE_FOE)
    rounds = [do(fight, f"sim 150 jobs=1 tactics={tactic}").result["mean_rounds"] for tactic in ("teamwork", "focus")]
    assert rounds[0] < 0.8 * rounds[1]


def test_only_one_great_wound_stops_supernatural_durability_so_the_players_make_one():
    script = NIMBLE_FOE + 'set Blur dodge=3 hp=4 max_hp=4 supernatural_durability\nweapon Hero bolt damage="6d cr"'
    assert "strike as one" in story(script)
    assert fought(script, 3, notes=False)[0].fighters["Blur"].dead


def test_players_draw_their_weapons_get_up_and_spread_out():
    assert "readies the gun" in story(ODDITIES + "option hesitation=off")
    assert "gets up to kneeling" in story(SKIRMISH + "set Red +prone")
    first_round = story(SKIRMISH + "set Red speed=9\nset Blue hp=500 max_hp=500", "spread").split("Blue1 ")[0]
    assert "Blue2" in first_round or "Blue3" in first_round


def test_a_realistic_team_is_instructed_first():
    told = story(
        NIMBLE_FOE + "option campaign=realistic\nset Hero1 leadership=18\nset Blur hp=300 max_hp=300", "overwhelm"
    )
    assert 0 < told.index("gets the plan across") < told.index("overwhelm")
