"""Plans and simulated players on a map."""

from random import Random

import pytest

from onmark.core.copying import copier
from onmark.core.table import SeededTable
from onmark.gurps.actions.rehearsal import refusal_of
from onmark.gurps.advice.players.choices import Strike
from onmark.gurps.advice.tactics import Tactician
from onmark.gurps.game import GAME

from helpers.support import do, played

PAIR = """
system gurps
option critical_tables=off
map 20x14
add Ash side=a speed=7 move=6
weapon Ash sword skill=12 damage="2d cut" parry=9 reach=1 fp=1
add Bo side=b hp=20
weapon Bo gun skill=13 damage="2d pi" ranged acc=2
place Bo hex=H7 facing=n
"""
MELEE = """
system gurps
map 20x14
wall 8/2 8/9
object Crate hex=M11,M4,F11 low dr=4 hp=30
add Red x2 side=red st=13 speed=6 dr=2
weapon Red spear skill=14 damage="1d+2 imp" parry=10 reach=2
add Bow side=red
weapon Bow bow skill=14 damage="1d+1 imp" ranged acc=2 ammo=1
add Blue x2 side=blue speed=6
weapon Blue axe skill=17 damage="2d cut" parry=9 reach=1
add Gun side=blue
weapon Gun pistol skill=13 damage="2d pi" ranged rof=3 ammo=6 reload=2
place Red1 hex=B3
place Red2 hex=B5
place Bow hex=D12
place Blue1 hex=P3
place Blue2 hex=P5
place Gun hex=P12
"""


def best(script):
    return do(played(PAIR + script), "plans Ash vs Bo at=torso").result["plans"]


def test_a_plan_says_where_to_stand_and_can_be_played():
    for start, key in [("H5 facing=s", "step=H6"), ("H3 facing=s", "to=H6"), ("H1 facing=s", "moving")]:
        plans = best(f"place Ash hex={start}\nstart")
        assert key in plans[0]["command"]
        assert all(plan["stand"] for plan in plans)
        for plan in plans:
            do(played(f"{PAIR}place Ash hex={start}\nstart"), plan["command"])


def test_a_plan_steps_round_to_the_side():
    plans = best("place Ash hex=I6 facing=sw\nstart")
    assert "I7" in [plan["stand"] for plan in plans[:3]] or plans[0]["stand"] == "I8"


def test_one_who_shoots_takes_cover_from_another():
    script = 'weapon Ash rifle skill=14 damage="2d pi" ranged first\n'
    script += "object Car hex=H3 low dr=9 hp=50\nplace Ash hex=E2\nstart"
    assert "to=H2" in do(played(PAIR + script), "auto preview").result["lines"][0]


@pytest.mark.parametrize("tactic", ["teamwork", "focus", "overwhelm"])
def test_players_go_round_a_wall_and_fight_it_out_with_legal_lines(tactic):
    first = played(MELEE)._engine.now().moment.copy()
    players, ended = Tactician(first, {"red": tactic, "blue": tactic}), 0
    for number in range(2):
        state, table = copier(first)(), SeededTable(Random(number).random)
        GAME.start(state, table)
        GAME.settle(state, table)
        while state.round < 40 and (choice := players.choose(state)):
            decision = choice.decision() if isinstance(choice, Strike) else choice
            assert decision.verb == "next" or not refusal_of(copier(state)(), decision.verb, decision.values), decision
            players.play_turn(state, table)
        ended += state.round < 40
    assert ended == 2


def test_the_list_has_a_step_until_it_is_taken():
    def step(script):
        state = played(f"{PAIR}place Ash hex=H3\nstart\n{script}")._engine.now().moment.copy()
        return next(one for one in GAME.actions(state, state.fighters["Ash"]) if one.verb == "step")

    assert (step("").aim, step("").why_not) == ("hex", "")
    assert "taken this turn's step" in step("step Ash to=H4").why_not


def test_a_large_group_that_must_be_sampled_is_counted_whole():
    hexes = {"H7": "s", "H9": "n", "G8": "se", "I8": "sw", "G9": "ne"}
    script = 'system gurps\nadd A x5 side=a\nweapon A club skill=15 damage="2d cr"\nadd Foe side=b dodge=12 hp=40\n'
    script += "map 20x20\nplace Foe hex=H8 facing=n\n"
    script += "\n".join(f"place A{place} hex={hex} facing={way}" for place, (hex, way) in enumerate(hexes.items(), 1))
    plans = do(played(script), "plans A vs Foe").result["plans"]
    assert [plan["exact"] for plan in plans] == [False, False]
    assert all(f"A{place}" in plan["command"] for plan in plans for place in range(1, 6))


def test_a_shot_past_a_bystander_shows_its_risk_and_its_exact_injury():
    script = """system gurps
        option collateral=map
        add Ash side=a
        weapon Ash rifle skill=9 damage="2d pi" ranged
        add Bo side=b
        add Clerk bystander sm=6
        map 9x12
        place Ash hex=C2 facing=s
        place Bo hex=C5 facing=n
        place Clerk hex=C7"""
    plans = do(played(script), "plans Ash vs Bo").result["plans"]
    assert all(plan["chances"]["hit_bystander"] > 0.05 and not plan["exact"] for plan in plans)
    apart = played(script + "\noption collateral=off")
    assert plans[0]["mean"] == pytest.approx(do(apart, f"odds {plans[0]['command']}").result["means"]["injury"])


def _with_an_archer(hex):
    friend = 'add Cy side=a speed=4\nweapon Cy bow skill=14 damage="1d imp" ranged\nplace Cy hex=K2\n'
    fight = played(f"{PAIR}{friend}place Ash hex={hex} facing=s\nstart")
    return fight, do(fight, "plans a vs Bo at=torso")


def test_a_sides_plans_have_a_way_in_for_the_one_who_is_up():
    fight, answer = _with_an_archer("H4")
    assert "Left out" not in answer.text
    do(fight, next(one["command"] for one in answer.result["plans"] if one["stand"] == "H6"))


def test_plans_say_who_is_left_out_and_whose_turn_they_wait_for():
    why = _with_an_archer("T14")[1].text
    assert "no attack to make on Bo as things stand: Ash." in why
    assert "Ash is up: the first plan is for when Cy's turn comes." in why


def test_in_a_simulation_one_who_explodes_takes_his_neighbours_with_him():
    fight = played("""
        system gurps
        map 12x12
        add Ada side=a speed=9
        weapon Ada gun skill=30 damage="6dx2 pi" ranged
        add Bomb side=b ht=3 dodge=3 explosive
        add Bo side=b dr=1
        place Ada hex=C1
        place Bomb hex=C10
        place Bo hex=C11
    """)
    by_blast = do(fight, "sim 40 jobs=1").result["dealt"]["Bomb"]
    assert by_blast > 5


OPEN = "system gurps\nmap 20x20\nadd Ash side=a speed=7\nadd Bo side=b\nplace Ash hex=C2\n"


def test_a_weapon_with_only_close_reach_is_taken_into_the_foes_hex():
    fight = played(f'{OPEN}weapon Ash knife skill=16 damage="2d imp" reach=C\nplace Bo hex=C3\nstart')
    assert "step=C3" in fight.do("plans Ash vs Bo").result["plans"][0]["command"]
    step, attack = fight.do("auto").result["lines"]
    assert "to=C3" in step and "with=knife" in attack


def test_a_foe_inside_the_reach_of_a_pike_is_punched_unless_he_cannot_follow():
    fight = played(f'{OPEN}weapon Ash pike skill=16 damage="2d imp" reach=4,5\nplace Bo hex=C3\nstart')
    assert fight.do("sim 10").result["dealt"]["Ash"] > 0
    fight.do("set Bo stunned")
    assert "with=pike moving" in fight.do("auto").result["lines"][0]
    assert fight.do("measure Ash Bo").result["hexes"] in (4, 5)


@pytest.mark.parametrize(("hex", "verb"), [("C5", "cast"), ("C9", "move")])
def test_a_jet_is_cast_only_where_it_reaches(hex, verb):
    jet = 'spell Ash flame kind=jet skill=16 throw=16 energy=1-3 damage="1d burn/point"'
    fight = played(f"{OPEN}{jet}\nplace Bo hex={hex}\nstart")
    assert fight.do("auto preview").result["lines"][0].startswith(verb)


@pytest.mark.parametrize(
    ("weapon", "friend", "is_used"),
    [
        ('damage="4d burn" cone max_range=12', "C5", False),
        ('damage="4d burn" cone max_range=12', "L2", True),
        ('damage="4d burn" area radius=6', "G9", False),
        ('damage="4d burn" area radius=2', "G9", True),
        ('damage="3d cr ex"', "H9", True),  # the edge of the blast does no harm
        ('damage="3d cr ex [1d]"', "H9", False),
        ('damage="3d cr ex [2d]"', "T20", False),  # he is within its fragments himself
    ],
)
def test_nothing_is_used_that_would_hurt_a_friend(weapon, friend, is_used):
    setup = f"weapon Ash bomb skill=16 ranged {weapon}\nadd Pal side=a speed=1\nplace Pal hex={friend}"
    lines = played(f"{OPEN}{setup}\nplace Bo hex=C9\nstart").do("auto").result["lines"]
    assert any("with=bomb" in line for line in lines) == is_used


SWORDS = f'{OPEN}weapon Ash sword skill=14 damage="2d cut"\nweapon Bo sword skill=14 damage="2d cut" parry=10\n'


@pytest.mark.parametrize("resisted", ["malediction", "resist=Will"])
@pytest.mark.parametrize(("will", "chosen"), [(3, "curse"), (18, "sword")])
def test_an_attack_that_can_be_resisted_is_weighed_by_the_foes_roll(resisted, will, chosen):
    curse = f'weapon Ash curse skill=14 damage="4d tox" ranged {resisted}\nset Bo will={will}'
    assert f"with={chosen}" in played(f"{SWORDS}{curse}\nplace Bo hex=C3 facing=n\nstart").do("auto").text


@pytest.mark.parametrize(("will", "verb"), [(10, "attack"), (18, "cast")])
def test_a_long_spell_is_not_begun_beside_a_foe_who_would_break_it(will, verb):
    sleep = f"spell Ash sleep skill=16 energy=1 time=2 lasts=60 resist=HT helpless\nset Ash will={will}"
    lines = played(f"{SWORDS}{sleep}\nplace Bo hex=C3 facing=n\nstart").do("auto").result["lines"]
    assert lines[-1].startswith(verb)
