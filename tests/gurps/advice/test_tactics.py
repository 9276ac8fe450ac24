"""The simulated players."""

from random import Random

import msgspec
import pytest

from onmark.core.copying import copier
from onmark.core.notes import read_aloud
from onmark.core.recorder import Recorder
from onmark.core.table import SeededTable
from onmark.gurps.actions.rehearsal import VERBS
from onmark.gurps.game import GAME
from onmark.language.command import Line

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


CASTERS = """
system gurps
add Mage side=a speed=7 magery=3 fp=14
spell Mage bolt skill=16 kind=missile energy=1 damage="1d+1 burn"
weapon Mage bolt skill=15
spell Mage light skill=16
add Monk side=a speed=6.5 luck
spell Monk mend skill=15 energy=1-4 heals=2
add Knight side=a hp=14 dr=3 acrobatics=13
weapon Knight sword skill=17 damage="2d cut" parry=11
add Orc x2 side=b hp=14
weapon Orc axe skill=13 damage="2d cut" parry=9
"""


def first_lines(script):
    return do(played(script + "\nstart"), "auto preview").result["lines"]


@pytest.mark.parametrize("tactic", ["teamwork", "wound"])
@pytest.mark.parametrize("script", [CASTERS, ODDITIES], ids=["casters", "oddities"])
def test_auto_decides_what_a_simulation_plays(script, tactic):
    state, dice = played(script + "start")._engine.now().moment.copy(), Random(1)
    for _ in range(15):
        decided, seed = copier(state)(), dice.random()
        decision = GAME.decide(decided, tactic)
        players = GAME.autopilot(state, {fighter.side: tactic for fighter in state.fighters.values()})
        assert players(state, SeededTable(Random(seed).random)) == (decision is not None)
        table = SeededTable(Random(seed).random)
        if decision is None:
            break
        if decision.verb == "next":
            GAME.end_turn(decided, table)
        else:
            VERBS[decision.verb].run(decided, table, Line(VERBS[decision.verb], decision.values))
        GAME.settle(decided, table)
        assert msgspec.to_builtins(decided) == msgspec.to_builtins(state), decision


def test_no_fight_depends_on_those_before_it():
    players = None
    for number in range(6):
        _, _, players = fought(CASTERS, number, notes=False, players=players)
    late, alone = (fought(CASTERS, 9, notes=False, players=some)[0] for some in (players, None))
    assert msgspec.to_builtins(late) == msgspec.to_builtins(alone)


def test_a_wizard_casts_and_a_healer_heals():
    assert first_lines(CASTERS) == ["cast Mage bolt energy=3"]
    assert first_lines(CASTERS + "set Monk speed=9\nset Knight hp=1") == ["cast Monk mend vs Knight energy=4"]
    assert first_lines(CASTERS + "set Monk speed=9")[0].startswith("attack Monk")


def test_the_table_defends_its_own_fighters_but_leaves_a_player_to_choose():
    script = CASTERS + "set Orc1 speed=9\nremove Mage Monk\n"
    assert {"retreat", "acrobatic"} <= set(first_lines(script)[0].split())
    assert "retreat" not in first_lines(script + "set Knight real_dice")[0]


def test_the_table_goes_for_nobody_who_is_hidden():
    script = CASTERS + "set Knight speed=9\nset Orc1 hidden\n"
    assert "vs Orc2" in first_lines(script)[0]
    assert first_lines(script + "set Orc2 hidden") == ["defend Knight"]


def test_the_default_beats_a_yardstick_with_the_same_fighters():
    pair = 'add {0} x2 side={1} hp=12 dr=2\nweapon {0} sword skill=16 damage="2d cut" parry=11\n'
    fight = played("system gurps\n" + pair.format("Ash", "red") + pair.format("Bo", "blue"))
    wins = do(fight, "sim 60 jobs=1 tactics=blue:focus").result["wins"]
    assert wins["red"] > 0.7


def test_what_is_never_used_is_named():
    state = played(CASTERS)._engine.now().moment.copy()
    assert [GAME.left_out(state, one) for one in state.named(["Mage", "Monk", "Knight"])] == [["light"], ["Luck"], []]


def test_one_who_has_stunned_a_foe_goes_on_to_wound_him():
    fight = played("""system gurps
        add Ash side=a speed=9
        weapon Ash glare skill=18 damage="Will-4 aff" ranged malediction
        weapon Ash club skill=10 damage="1d cr"
        add Bo side=b hp=30
        start""")
    assert "with=glare" in do(fight, "auto preview").text
    do(fight, "set Bo stunned")
    assert "with=club" in do(fight, "auto preview").text


def test_nobody_fires_through_a_bystander_if_he_can_move_to_a_clear_line():
    fight = played("""system gurps
        add Ash side=a speed=7
        weapon Ash gun skill=13 damage="3d pi" ranged rof=10
        add Bo side=b
        add Kid bystander
        map 9x9
        place Ash hex=C1
        place Bo hex=C5
        place Kid hex=C4
        start""")
    assert "Kid is in his line of fire" in do(fight, "auto").text
    do(fight, "next")
    assert "in the way" not in do(fight, "odds attack Ash vs Bo").text
