"""Simulated players."""

from random import Random

import msgspec
import pytest

from onmark.core.copying import copier
from onmark.core.notes import Note
from onmark.core.recorder import Recorder
from onmark.core.table import SeededTable
from onmark.fight.demos import demo
from onmark.hero.game import GAME

from helpers.hero import BIG, state_in
from helpers.hero_map import field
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
        ("set Ogre stun=200 dcv=8", "teamwork", True),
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
    GAME.autopilot(state, {"a": "solo"})(state, SeededTable(Random(1).random))
    assert state.fighters["Ash"].end == do(fight, "escape Ash").state["fighters"]["Ash"]["end"] < before


PAIR = """
system hero6
option knockback=off
add Ada side=a dex=20 spd=4 ocv=7 dcv=7 pd=20 con=25 stun=50 end=60 rec=8
weapon Ada punch damage=8d6
add Bo side=b dex=10 spd=4 ocv=7 dcv=7 str=40 pd=20 con=25 stun=50 end=60 rec=8
"""


def meant(script, tactic="teamwork"):
    fight = played(PAIR + script.replace(";", "\n")) if isinstance(script, str) else script
    return do(fight, f"auto preview tactic={tactic}").result["lines"][0]


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ("set Bo pd=30; start", "push=10"),
        ("set Bo pd=35; start; set Bo +stunned", "maneuver=haymaker"),
        ("set Ada ocv=16; set Bo ocv=0; start", "multiple="),
        ("set Ada ocv=12; levels Ada skill count=4; set Bo ocv=0 pd=38; start", "damage_levels=4"),
        ("set Ada ocv=12; levels Ada skill count=4; set Bo str=70 pd=5; start", "dcv_levels=4"),
        ("set Bo pd=60; weapon Ada web does=entangle damage=8d6 ranged; start", "with=web"),
        ("set Bo pd=40; weapon Ada glare does=flash damage=12d6 ranged; start", "with=glare"),
        ("set Bo pd=40; weapon Ada sap does=drain of=str damage=6d6; start", "with=sap"),
        (
            "weapon Ada mend does=heal damage=8d6; add Cy side=a str=60 ocv=9 spd=5; start; set Cy stun=-5",
            "vs Cy with=mend",
        ),
        (
            "weapon Ada gun damage=14d6 ranged charges=1 clips=2; attack Ada vs Bo with=gun Ada.hit=18;"
            " weapon Ada punch damage=4d6;"
            " start",
            "reload Ada gun",
        ),
        ("add Cy side=b str=70 ocv=9 spd=6 dcv=7 pd=20 stun=55 dex=5; start", "vs Cy"),
        ("set Ada dex=5; start; attack Bo vs Ada maneuver=haymaker", "move Ada distance=2 away"),
    ],
)
def test_the_default_does_what_a_simple_tactic_does_not(script, wanted):
    assert wanted in meant(script)
    assert wanted not in meant(script, "solo") or wanted in ("with=web", "with=glare", "with=sap")


def test_no_haymaker_is_made_on_one_who_can_step_away():
    assert "haymaker" not in meant("set Bo pd=35; start")


def test_one_with_no_end_recovers():
    assert meant("start; spend Ada end 60") == "recover Ada"


def test_the_table_aborts_for_its_own_fighters_only():
    script = "set Ada str=60 ocv=6; set Bo str=5; add Cy side=b str=60 dcv=30 dex=5; start"
    assert "defend=" in meant(script)
    assert "defend=" not in meant(f"option players=b; {script}")


def test_the_table_goes_for_nobody_who_is_hidden():
    assert meant("set Bo +hidden; start") == "dodge Ada"


@pytest.mark.parametrize("tactic", GAME.tactics)
def test_on_a_map_a_fighter_goes_round_a_wall_to_his_foe(tactic):
    fight = field("wall 0/7 6/7; set Bo dex=30 str=30 ocv=9; set Ada running=0; start")
    lines = [line for _ in range(8) for line in do(fight, f"auto tactic={tactic}").result["lines"]]
    assert lines[0].startswith("move Bo to=")
    assert any(line.startswith("attack") for line in lines)


def test_one_who_shoots_takes_cover_from_one_who_shoots_back():
    fight = field(
        "weapon Bo bow damage=12d6 ranged; set Ada running=4; weapon Ada bomb damage=0;"
        " object car like=car hex=C4; start"
    )
    assert meant(fight) == "move Ada to=C3"


def test_no_area_is_aimed_where_a_friend_stands():
    script = "weapon Ada bomb damage=20d6; add Cy side=a dex=1; place Cy hex={}; start"
    assert "with=bomb" in meant(field(script.format("R2") + "; set Ada running=0"))
    assert "with=bomb" not in meant(field(script.format("C11") + "; set Ada running=0"))


def test_the_default_beats_the_simple_tactic_in_a_mirror_match():
    party = "add {0} x2 side={0} spd=4 ocv=7 dcv=7 str=50 pd=20 con=22 stun=45 end=50 rec=10 combat_levels=2\n"
    wins = do(played("system hero6\n" + party.format("a") + party.format("b")), "sim 60 tactics=b:solo").result["wins"]
    assert wins["a"] > 2 * wins["b"]


def test_a_simulation_says_what_it_left_out_and_who_dealt_the_harm():
    fight = played(f"{PAIR}weapon Ada wall does=barrier pd=4 body=4\nmaneuver Ada grip does=grab")
    state = state_in(fight)
    assert GAME.left_out(state, state.fighters["Ada"]) == ["wall", "grip"]
    result = do(fight, "sim 5").result
    assert result["dealt"]["Ada"] == result["taken"]["Bo"] > 0


def test_a_drain_of_stun_counts_as_harm_dealt():
    setup = "system hero6\nadd Ada side=a str=0 ocv=12 end=200\nadd Bo side=b str=0 pd=40 rec=0 stun=30\n"
    result = do(played(f"{setup}weapon Ada sap does=drain of=stun damage=4d6"), "sim 5").result
    assert result["dealt"]["Ada"] == result["taken"]["Bo"] >= 30


def test_one_who_is_prone_and_spent_recovers_where_he_lies():
    fight = played("system hero6\nadd Ash side=a dex=20 str=20 end=40\nadd Bo side=b\nstart\nset Ash prone")
    assert fight.do("auto preview").result["lines"] == ["stand Ash"]
    fight.do("set Ash end=1 stun=3")
    assert fight.do("auto preview").result["lines"] == ["recover Ash"]


@pytest.mark.parametrize(("strength", "verb"), [(10, "attack"), (40, "escape")])
def test_one_who_is_grabbed_fights_on_only_if_he_cannot_hope_to_break_free(strength, verb):
    fight = played(f"system hero5{BIG}set Ash str={strength}\nattack Ogre vs Ash maneuver=grab Ogre.hit=3\nstart")
    assert do(fight, "auto preview").result["lines"][0].startswith(f"{verb} Ash")
