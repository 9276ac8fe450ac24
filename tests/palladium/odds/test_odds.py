"""Odds are held to plain enumeration and to seeded play; plans to the odds; tactics to what they promise."""

from collections import defaultdict
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onmark import Refused
from onmark.core.enumeration import paths
from onmark.core.recorder import Recorder
from onmark.core.table import SeededTable
from onmark.fight.engine import Engine
from onmark.game.forecast import copier
from onmark.language.tokens import split
from onmark.palladium.game import GAME

from helpers.support import do, played

CAST = """
system palladium
add Ash side=a hp=4 sdc=1 pe=1 strike=2 parry=1 damage=1
weapon Ash rod damage=1D3 blunt
weapon Ash pin damage=1D2
weapon Ash zip damage=1D3 burst=1D2x3 gun
add Cy side=a hp=3
weapon Cy awl damage=1D2
add Bo side=b hp=3 sdc=1 pe=2 strike=1 parry=2 dodge=3
weapon Bo cosh damage=1D3
weapon Bo arc damage="1D2 MD"
start Ash.initiative=15 Cy.initiative=10 Bo.initiative=5
"""


def set_up(script):
    engine = Engine(seed=1)
    for line in script.strip().splitlines():
        engine.do(line)
    return engine


def summed(engine, text, outcomes):
    """Distributions and chances from playing the whole line, where `outcomes` drives the dice."""
    state = engine.now().moment.state
    line, copy = engine.context().language.parse(split(text), state), copier(state)

    def play(table):
        after, table.result = copy(), {}
        line.command.run(after, table, line)
        target, found = after.fighters[line["target"]], table.result
        dropped = any(one.out for one in after.named(line["attackers"]))
        return (
            found["damage"],
            found["damage_back"],
            found["hit"],
            target.out,
            target.dead,
            found.get("reply") == "hit",
            dropped,
        )

    found = {"damage": defaultdict(float), "damage_back": defaultdict(float)}
    for (damage, back, *truths), chance in outcomes(play):
        found["damage"][damage] += chance
        found["damage_back"][back] += chance
        for name, truth in zip(("hit", "drop", "dead", "reply_lands", "attacker_drops"), truths, strict=True):
            found[name] = found.get(name, 0.0) + chance * truth
    return found


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("", "attack Ash vs Bo"),
        ("set Bo armor=2 ar=11\nset Ash critical=18", "attack Ash vs Bo defend=dodge roll_with pull=half"),
        ("option critical=dice\nset Bo natural_ar=9", "attack Ash vs Bo as=power defend=entangle"),
        ("set Bo parts=arm:4", "attack Ash vs Bo with=zip aimed at=arm range=30"),
        ("", "attack Ash vs Bo with=zip burst defend=simultaneous"),
        ("set Ash armor=1 mega_armor", "attack Ash vs Bo reply=arc"),
        ("option first_hit=both", "attack Ash vs Bo reply=cosh"),
        ("", "attack Ash vs Bo as=disarm reply=arc"),
        ("", "attack Ash vs Bo as=hold reply=cosh"),
        ("set Ash knockout=17\nset Bo boxing", "attack Ash vs Bo as=knockout reply=punch"),
        ("", "attack Ash vs Bo as=tackle reply=cosh"),
        ("", "attack Ash vs Bo as=death_blow defend=disarm"),
        ("set Ash paired\nset Bo paired", "attack Ash vs Bo reply=cosh"),
        ("set Ash paired\nset Bo paired", "attack Ash vs Bo with=rod,pin reply=cosh,arc"),
        ("set Ash paired\nset Cy side=b", "attack Ash vs Bo with=rod,pin also=Cy"),
        ("set Bo attacks=1 armor=2 ar=12\noption borrow=none armor_wear=on", "attack Ash Cy vs Bo defend=dodge"),
        ("set Bo attacks=1\nweapon Bo cosh damage=2\nweapon Cy awl damage=1", "attack Ash Cy vs Bo reply=cosh"),
    ],
)
def test_odds_match_plain_enumeration(setup, line):
    engine = set_up(CAST + setup)
    odds = engine.do("odds " + line).result
    assert odds["exact"]
    for name, expected in summed(engine, line, paths).items():
        if "also" not in line or name not in ("drop", "dead"):
            assert odds.get(name, 0.0) == pytest.approx(expected, abs=1e-9), name


def test_a_large_group_matches_seeded_play():
    engine = set_up(
        "system palladium\nadd Bo hp=20 sdc=20 armor=12 ar=12 parry=3 strike=2\nweapon Bo axe damage=2D4\n"
        "add Rat x6 hp=6 strike=1\nweapon Rat knife damage=2D6\noption group_initiative=on\n"
        "start Rat1.initiative=9 Bo.initiative=1"
    )
    for line in ("attack Rat vs Bo", "attack Rat vs Bo defend=simultaneous"):
        table, odds = SeededTable(Random(1).random), engine.do("odds " + line).result
        seen = summed(engine, line, lambda play, table=table: ((play(table), 1 / 3000) for _ in range(3000)))
        assert odds["exact"]
        assert odds["drop"] == pytest.approx(seen["drop"], abs=0.03)
        for name in ("damage", "damage_back"):
            assert odds["means"][name] == pytest.approx(sum(key * share for key, share in seen[name].items()), abs=0.8)


def test_is_a_simultaneous_attack_worth_it():
    fight = played(
        "system palladium\nadd Ash hp=20 sdc=30 strike=2\nweapon Ash maul damage=6D6\n"
        "add Bo hp=12 sdc=10 strike=1\nweapon Bo club damage=2D4"
    )
    before, odds = fight.state, fight.do("odds attack Ash vs Bo defend=simultaneous").result
    # Bo drops at 22 points: 21,162 rolls of 6D6 reach that, and all but 210 do when doubled.
    drop = (0.05 * (6**6 - 210) + 0.9 * 21_162) / 6**6
    assert odds["means"] == pytest.approx({"damage": 21.0, "damage_back": (1 - drop) * 19 / 20 * 5})
    assert odds["reply"] == pytest.approx({"cancelled": drop, "hit": (1 - drop) * 0.9, "missed": (1 - drop) * 0.1})
    assert (odds["defence"], odds["needs"], fight.state) == (
        "simultaneous",
        [{"who": "Ash", "for": "hit", "target": 2, "chance": pytest.approx(0.95)}],
        before,
    )


def test_odds_name_the_defence_and_take_a_strike_already_rolled():
    fight = played(CAST)
    assert [fight.do(f"odds attack Ash vs Bo with={name}").result["defence"] for name in ("rod", "zip")] == [
        "parry",
        "dodge",
    ]
    assert fight.do("odds attack Ash vs Bo rolled=13").result["hit"] == pytest.approx(12 / 20)
    assert "Not now, though: Ash is up" in fight.do("odds attack Bo vs Ash").text
    with pytest.raises(Refused, match="gunfire"):
        fight.do("odds attack Ash vs Bo with=zip defend=parry")


def test_other_lines_have_odds_too():
    fight = played(CAST + "attack Ash vs Bo as=hold defend=none Ash.hit=10\nnext")
    assert fight.do("odds escape Bo").result["success"] == pytest.approx(190 / 400)


def test_absurd_dice_are_sampled_and_say_so():
    odds = played(CAST + "weapon Ash rod damage=500D100").do("odds attack Ash vs Bo defend=none").result
    assert (odds["exact"], odds["means"]["damage"]) == (False, pytest.approx(25_251, rel=0.03))
    assert odds["margin"] > 0


@pytest.mark.parametrize("line", ["Ash vs Bo", "Ash vs Bo defend=dodge mod=-2", "Ash Cy vs Bo", "Bo vs Ash rolled=12"])
def test_each_plan_is_a_line_that_odds_accepts_and_the_highest_comes_first(line):
    fight = played(CAST + 'set Ash paired\nweapon Ash "long pin" damage=1D4')
    plans = fight.do(f"plans {line}").result["plans"]
    means = [plan["mean"] for plan in plans]
    assert means == sorted(means, reverse=True)
    assert means == pytest.approx([fight.do(f"odds {plan['command']}").result["means"]["damage"] for plan in plans])
    assert all(word in plan["command"] for plan in plans for word in line.split() if "=" in word)


DUEL = """
system palladium
add Ash side=a hp=20 sdc=30 strike=2 parry=6
weapon Ash blade damage={}
add Bo side=b hp=20 sdc=30 strike=2 parry=6 dodge=2
weapon Bo axe damage={}
"""


@pytest.mark.parametrize(("blade", "axe", "best"), [("1D4", "6D6", "simultaneous"), ("6D6", "1D4", "parry")])
def test_the_defender_is_told_whether_to_parry_dodge_or_strike_back(blade, axe, best):
    fight = played(DUEL.format(blade, axe))
    answers = [
        plan["command"].split("defend=")[1].split()[0]
        for plan in fight.do("plans Ash vs Bo goal=answer").result["plans"]
    ]
    assert (answers[0], set(answers)) == (best, {"parry", "dodge", "simultaneous", "none"})
    plain = " ".join(plan["command"] for plan in fight.do("plans Ash vs Bo").result["plans"])
    assert all(f"defend={answer}" in plain for answer in ("parry", "dodge", "simultaneous"))


def test_another_goal_changes_the_best_plan():
    fight = played(DUEL.format("1D6", "1D6"))
    best = {
        goal: fight.do(f"plans Ash vs Bo defend=parry goal={goal}").result["plans"][0] for goal in ("damage", "stop")
    }
    assert (best["damage"]["mean"] > 0, best["stop"]["mean"], best["stop"]["score"] > 0) == (True, 0, True)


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


BRAWL = (
    DUEL.format("2D6", "2D6")
    + """set Ash paired boxing critical=19
weapon Ash dirk damage=1D6
weapon Bo rifle damage=6D6 gun holstered
add Rat x2 side=b hp=9 armor=10 ar=11 auto_dodge=1 quick_draw
weapon Rat zip damage=2D6 gun holstered
add Ox side=a hp=30 sdc=40 attacks=2 untrained
set Ox +held
"""
)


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


NAMES = st.sampled_from(["Ash", "Bo", "Ox", "Rat", "Rat1"])
KEYS = st.sampled_from(
    [
        "as=hold",
        "as=disarm",
        "as=knockdown",
        "as=knockout",
        "as=tackle",
        "as=flip",
        "as=power",
        "as=death_blow",
        "defend=dodge",
        "defend=entangle",
        "defend=disarm",
        "defend=simultaneous",
        "defend=simultaneous",
        "with=punch",
        "with=blade,dirk",
        "with=rifle",
        "reply=punch",
        "aimed",
        "burst",
        "at=head",
        "roll_with",
        "pull=half",
        "also=Ox",
        "surprise",
        "cancel_reply",
    ]
)
CHANGES = st.sampled_from(
    [
        "+held",
        "-held",
        "+prone",
        "+dazed",
        "+dead",
        "-dead",
        "+disarmed",
        "hp=1",
        "attacks=0",
        "up",
        "place=1",
        "armor=3",
    ]
)
LINES = st.one_of(
    st.builds(lambda a, b, keys: f"attack {a} vs {b} {' '.join(keys)} !", NAMES, NAMES, st.lists(KEYS, max_size=2)),
    st.builds("set {} {}".format, NAMES, CHANGES),
    st.builds("{} {} !".format, st.sampled_from(["escape", "release", "draw", "act", "remove"]), NAMES),
    st.sampled_from(["next", "next", "start !", "add Rat x1", "show", "option order=spread"]),
)


@given(st.lists(LINES, max_size=12))
def test_any_lines_leave_a_sound_fight_with_odds_that_add_up(lines):
    fight = played(BRAWL + "start")
    for line in lines:
        try:
            odds = do(fight, "odds " + line).result if line.startswith("attack") else {"damage": {0: 1}}
            assert sum(odds["damage"].values()) == pytest.approx(1)
            do(fight, line)
        except Refused:
            continue
        fighters, up = fight.state["fighters"], fight.state["up"]
        assert all(min(one["attacks"], one["sdc"], one["armor"]) >= 0 for one in fighters.values())
        assert up is None or fighters[up]["attacks"] > 0
