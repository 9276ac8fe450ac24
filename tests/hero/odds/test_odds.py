"""Odds are held to plain enumeration and to play; plans and tactics stand on them."""

from collections import defaultdict
from itertools import product
from math import prod
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onmark import Refused
from onmark.core.enumeration import paths
from onmark.core.notes import Note
from onmark.core.recorder import Recorder
from onmark.core.table import SeededTable
from onmark.fight.demos import demo
from onmark.fight.language import language_of
from onmark.game.forecast import copier
from onmark.hero.game import GAME
from onmark.language.tokens import split

from helpers.support import do, played

SMALL = """
option endurance=off
add Ash side=a ocv=5 teamwork_skill=12
weapon Ash jab damage=2d6
add Birch side=a ocv=4 teamwork_skill=11
weapon Birch pin damage=1 killing multiplier=1
add Cedar side=a ocv=3
weapon Cedar tap damage=1d6+1 knockback=0
add Imp side=b con=5 dcv=5 ocv=5 pd=1 stun=11 body=2
"""
BIG = """
add Ash side=a dex=23 spd=4 ocv=8 dcv=6 end=200 stun=40 pd=15 teamwork_skill=14
weapon Ash blast damage=10d6 ranged
weapon Ash dart damage=3d6 ranged
add Birch side=a dex=20 spd=4 ocv=7 dcv=6 end=200 stun=40 pd=15 teamwork_skill=14
weapon Birch tap damage=2d6
weapon Birch punch damage=10d6
add Ogre side=b dex=18 str=40 spd=4 con=25 body=20 ocv=6 dcv=6 pd=22 rpd=8 stun=80 end=200
"""


def state_in(fight):
    return fight._engine.now().moment.copy()


def player(fight, text, target):
    """Plays the line itself on a copy, and says what came of it."""
    state = state_in(fight)
    line, fresh = language_of(state.system).parse(split(text), state), copier(state)

    def play(table):
        after = fresh()
        line.command.run(after, table, line)
        hero, result = after.fighters[target], table.result
        truths = {"hit": result["success"], "stunned": result["stunned"], "drop": hero.stun <= 0, "dead": hero.dead}
        return result["stun"], result["body"], truths

    return play


def tallied(outcomes):
    found = {"stun": defaultdict(float), "body": defaultdict(float), "chances": defaultdict(float)}
    for (stun, body, truths), chance in outcomes:
        found["stun"][stun] += chance
        found["body"][body] += chance
        for name, true in truths.items():
            found["chances"][name] += chance * true
    return found


def mean(distribution):
    return sum(value * chance for value, chance in distribution.items())


@pytest.mark.parametrize(
    ("system", "setup", "line"),
    [
        ("hero5", "", "attack Ash vs Imp"),
        ("hero5", "", "attack Ash vs Imp defend=roll_with maneuver=haymaker"),
        ("hero6", "power Imp mail rpd=2 activation=11", "attack Ash Birch vs Imp defend=dive"),
        ("hero4", "", "coord Ash Birch Cedar vs Imp"),
        ("hero6", "", "coord Ash Birch Cedar vs Imp"),
        ("hero6", "option knockback=off", "coord Cedar Birch Ash vs Imp defend=block"),
        ("hero5", "scene noisy\nset Imp +stunned stun=100", "coord Ash Cedar vs Imp"),
        ("hero6", "option knockback=off\nset Imp stun=100", "coord Birch Ash Cedar vs Imp defend=dodge"),
        ("hero6", "option knockback=off\nset Imp stun=-1", "coord Birch Ash Cedar vs Imp"),
        ("hero6", "option knockback=off\nset Imp stun=4", "coord Birch Ash Cedar vs Imp"),
        ("hero6", "add Twin x2 side=a teamwork_skill=10\nweapon Twin tap damage=1d6", "coord Twin Cedar vs Imp"),
        ("hero6", "option knockback=off\nset Imp dcv=1 stun=7", "coord Ash Cedar Birch vs Imp defend=roll_with"),
        ("hero6", "weapon Ash jab activation=11 vs=mental", "attack Ash Birch Cedar vs Imp"),
    ],
)
def test_small_groups_match_plain_enumeration(system, setup, line):
    fight = played(f"system {system}{SMALL}{setup}")
    before, odds = fight.state, do(fight, f"odds {line}").result
    plain = tallied(paths(player(fight, line, "Imp")))
    if state_in(fight).fighters["Imp"].stun <= 0:
        del plain["chances"]["drop"]  # he has no further to fall
    assert odds["exact"]
    assert odds["stun"] == pytest.approx(dict(plain["stun"]), abs=1e-12)
    assert odds["body"] == pytest.approx(dict(plain["body"]), abs=1e-12)
    assert {name: odds[name] for name in plain["chances"]} == pytest.approx(dict(plain["chances"]), abs=1e-12)
    assert fight.state == before


@pytest.mark.parametrize("system", ["hero4", "hero6"])
def test_ten_attackers_match_seeded_play(system):
    fight = played(f"""system {system}
        add Thug x6 side=a ocv=4 end=99 teamwork_skill=11
        weapon Thug club damage=7d6
        add Gun x4 side=a ocv=3 end=99 teamwork_skill=10
        weapon Gun rifle damage=2d6 killing ranged
        add Ogre side=b con=30 body=20 dcv=8 pd=17 rpd=5 stun=45""")
    odds, count = do(fight, "odds coord a vs Ogre").result, 3000
    play, table = player(fight, "coord a vs Ogre", "Ogre"), SeededTable(Random(1).random)
    seen = tallied((play(table), 1 / count) for _ in range(count))
    assert odds["exact"]
    for name in ("stun", "body"):
        spread = (sum(value**2 * chance for value, chance in odds[name].items()) - mean(odds[name]) ** 2) ** 0.5
        assert sum(odds[name].values()) == pytest.approx(1, abs=1e-9)
        assert mean(odds[name]) == pytest.approx(mean(seen[name]), abs=4 * spread / count**0.5)
    assert {name: odds[name] for name in seen["chances"]} == pytest.approx(dict(seen["chances"]), abs=0.03)


def test_ten_who_all_differ_and_all_roll_match_a_sum_over_every_grouping():
    """Each does a flat amount, so the totals of each grouping can be added up by hand."""
    lines = [f"add A{n} side=a ocv={n % 4} teamwork_skill={9 + n % 3}\nweapon A{n} w damage={n + 1}" for n in range(10)]
    fight = played("\n".join(["system hero6\nadd Foe side=b dcv=8 pd=0 con=100 stun=100", *lines]))

    def chance(target):
        return sum(sum(dice) <= max(3, target) for dice in product(range(1, 7), repeat=3)) / 216

    rolls, expected = {target: chance(target) for target in range(18)}, 0.0
    for joined in product((False, True), repeat=10):
        weight = prod(rolls[9 + n % 3] if joins else 1 - rolls[9 + n % 3] for n, joins in enumerate(joined))
        bonus = min(4, sum(joined) - 1)
        expected += weight * sum((n + 1) * rolls[3 + n % 4 + bonus * joins] for n, joins in enumerate(joined))
    odds = do(fight, "odds coord a vs Foe").result
    assert (odds["exact"], mean(odds["stun"])) == (True, pytest.approx(expected, abs=1e-9))


def test_the_figures_of_another_calculator():
    fight = played(f"system hero4{BIG}option knockback=off\nset Ogre pd=25")
    odds = do(fight, "odds coord Ash Birch vs Ogre with=blast,punch").result
    assert (mean(odds["stun"]), odds["stunned"]) == pytest.approx((17.560652, 0.180614), abs=1e-6)  # from icepool
    assert [need["target"] for need in odds["needs"]] == [14, 13]


def test_odds_name_the_defence_and_ignore_whose_turn_it_is():
    fight = played(f"system hero5{BIG}start")
    assert do(fight, "odds attack Ogre vs Birch defend=dodge").result["defence"] == "aborting to dodge"
    do(fight, "dodge Ash")
    assert do(fight, "odds attack Ogre vs Ash").result["defence"] == "dodging already"


def test_what_is_too_big_to_list_is_sampled_and_says_so():
    odds = do(played(f"system hero5{BIG}weapon Ash blast damage=100d6"), "odds attack Ash vs Ogre").result
    assert not odds["exact"]
    assert mean(odds["stun"]) == pytest.approx((350 - 22) * 181 / 216, rel=0.04)


def test_the_odds_of_teamwork():
    fight = played(f'system hero5{BIG}set a together="1 week" piloting=11')
    assert do(fight, "odds teamwork Ash").result["success"] == pytest.approx(135 / 216)
    state, text = state_in(fight), "dogfight Ash Birch vs Ogre"
    line = language_of("hero5").parse(split(text), state)
    plain = sum(
        chance * won
        for won, chance in paths(lambda table: (line.command.run(state, table, line), table.result["success"])[1])
    )
    odds = do(fight, f"odds {text}").result
    assert (odds["exact"], odds["success"]) == (True, pytest.approx(plain))


def test_every_plan_is_a_line_whose_odds_agree_with_it():
    fight = played(f'system hero5{BIG}add "Old Cedar" side=a str=35\nmaneuver Old "Low Kick" dc=2')
    plans = do(fight, "plans a vs Ogre defend=dodge mod=0,1,2").result["plans"]
    assert [plan["mean"] for plan in plans] == sorted((plan["mean"] for plan in plans), reverse=True)
    assert "blast,punch,strike" in plans[0]["command"]
    assert {plan["command"].split()[0] for plan in plans} == {"attack", "coord"}
    for plan in plans:
        assert "defend=dodge" in plan["command"]
        assert mean(do(fight, f"odds {plan['command']}").result["stun"]) == pytest.approx(plan["mean"])


def test_the_best_plan_to_stun_lists_its_holds_and_can_be_typed():
    fight = played(f"system hero5{BIG}start")
    result = do(fight, "plans Birch Ash vs Ogre goal=stun").result
    assert result["plans"][0]["lines"] == ["hold Ash", "coord Birch Ash vs Ogre with=punch,blast"]
    assert "summed against CON" in result["why"]
    for line in result["plans"][0]["lines"]:
        do(fight, line)
    assert fight.state["up"] != "Birch"


def test_separately_can_be_the_better_plan():
    fight = played(f"system hero4{BIG}set Ogre dcv=10 con=5\nset Ash ocv=12")
    result = do(fight, "plans a vs Ogre").result
    assert result["plans"][0]["label"].startswith("Separately")
    assert "half DCV" in result["why"]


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


def test_the_demo_tells_its_story():
    story = demo("hero")
    fight = played("\n".join(story.setup + story.story))
    assert (fight.state["segment"], fight.state["fighters"]["Dredger"]["stun"]) == (3, 64)


LINES = [
    *(
        f"attack {{a}} vs {{b}} maneuver={one}"
        for one in ("strike", "haymaker", "grab", "move_through", "disarm", "throw")
    ),
    *(f"abort {{a}} {one}" for one in ("dodge", "block", "dive", "roll_with")),
    *(
        f"{verb} {{a}}"
        for verb in ("hold", "recover", "move", "stand", "escape", "release", "remove", "impact", "ready")
    ),
    *(
        f"set {{a}} {one}"
        for one in ("+stunned", "stun=-5", "+dead", "-dead", "spd=1", "spd=0", "dex=40", "+holding", "end=0")
    ),
    *(
        "next",
        "next",
        "start",
        "hold {a} dex=5",
        "coord a vs Ogre",
        "grabby {a} vs {b}",
        "toss {a} to {b}",
        "add New x2",
    ),
    *("odds attack {a} vs {b}", "plans {a} vs {b}", "attack a vs Ogre defend=block", "block {a} for={b}", "show"),
]
NAMES = st.sampled_from(["Ash", "Birch", "Ogre"])


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(LINES), NAMES, NAMES, st.booleans()), min_size=10, max_size=25))
def test_any_run_of_lines_is_played_or_refused_and_nobody_out_is_up(steps):
    fight = played(f"system hero6{BIG}start")
    for line, one, other, forced in steps:
        try:
            fight.do(line.format(a=one, b=other) + " !" * forced)
        except Refused:
            continue
        state = state_in(fight)
        assert not any(hero.out for hero in [*GAME.upcoming(state), *filter(None, [GAME.up(state)])])
