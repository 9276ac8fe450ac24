"""The quick exact method is held to playing every path, and for large groups to seeded play."""

from collections import defaultdict
from random import Random

import pytest

from onmark import AgainstRules, Refused
from onmark.core.enumeration import paths
from onmark.core.table import SeededTable
from onmark.game.forecast import copier
from onmark.language.tokens import split

from helpers.support import do, played

CAST = """
system gurps
scene breakables
add A side=a speed=7
weapon A club skill=14 damage="1d+2 cr" source=chi
add B side=a speed=6 ets
weapon B knife skill=16 damage="1d imp" source=chi
add C side=a speed=5
weapon C axe skill=15 damage="1d+1 cut"
add T side=b st=6 hp=8 ht=11 dodge=9 dr=3 flexible speed=4
"""
NO_TABLES = "option critical_tables=off\n"
SWORD = 'weapon T sword skill=12 damage="3 cut" parry=12\n'
SHIELD = "weapon T shield block=11\n"
FLAT = 'weapon A club damage="7 cr"\nweapon B knife damage="5 imp"\nweapon C axe damage="3 cut"\n'


def playing(fight, action):
    """Plays the line on a copy of the fight, and gives what came of it."""
    context = fight._engine.context()
    state = context.now.moment.copy()
    state.supposing = True
    line, copy = context.language.parse(split(action), state), copier(state)

    def play(table):
        after, table.result = copy(), {}
        line.command.run(after, table, line)
        return {**table.result, "drop": after.fighters["T"].out}

    return play


def gathered(findings):
    spread = defaultdict(lambda: defaultdict(float))
    for found, chance in findings:
        for name in (
            "injury",
            "knockback",
            "collateral",
            "distance",
            "fatigue",
            "hit",
            "major_wound",
            "stunned",
            "drop",
        ):
            spread[name][found.get(name, 0)] += chance
    return spread


def mean(distribution):
    return sum(value * chance for value, chance in distribution.items())


SMALL = {
    "one attack": ("", "attack A vs T"),
    "a random location": (NO_TABLES, "attack B vs T at=random no_collateral"),
    "the head table": ("", "attack B vs T at=skull no_collateral"),
    "a limb": ("", "attack C vs T at=leg no_collateral"),
    "a parry that can be botched": (SWORD + FLAT, "attack A vs T defend=parry no_collateral"),
    "two defences": (NO_TABLES + SWORD + "defend T double", "attack A vs T retreat acrobatic"),
    "a burst": (NO_TABLES + 'weapon A gun skill=14 damage="1d+2 pi" ranged rof=3 rcl=3 first', "attack A vs T shots=2"),
    "a critical burst": ('weapon A gun skill=16 damage="6 pi" ranged rof=3 rcl=4 first', "attack A vs T shots=3"),
    "a follow-up": (NO_TABLES + 'weapon B knife follow_up="1d tox"', "attack B vs T"),
    "an affliction": (NO_TABLES + 'weapon A club damage="HT-4 aff"', "attack A vs T"),
    "a resistible attack": (NO_TABLES + "weapon A club resist=HT-1", "attack A vs T"),
    "fatigue past zero": (NO_TABLES + 'weapon A club damage="3d fat"\nset T fp=3', "attack A vs T no_collateral"),
    "an explosion": (NO_TABLES + 'weapon A club damage="3d cr ex" ranged', "attack A vs T yards=1"),
    "near death": ("set T hp=-5", "attack B vs T no_collateral"),
    "hesitating": (NO_TABLES + "option hesitation=on\nstart", "attack A vs T no_collateral"),
    "overwhelm": (NO_TABLES + "scene", "coord overwhelm A B vs T"),
    "overwhelm's bill": (NO_TABLES + FLAT + "set T hp=99 max_hp=99 st=99", "coord overwhelm A B vs T"),
    "overwhelming parries": (NO_TABLES + SWORD + SHIELD + FLAT + "scene\nset T st=20", "coord overwhelm A B C vs T"),
    "overwhelm with tables": (FLAT + "scene\nset T st=30", "coord overwhelm A B vs T defend=dodge"),
    "overwhelming afflictions": (
        NO_TABLES + 'scene\nweapon A club damage="HT aff"\nweapon B knife damage="HT-2 aff"',
        "coord overwhelm A B vs T",
    ),
    "wound": (NO_TABLES + "scene", "coord wound A C vs T"),
    "wound to an arm": (NO_TABLES + "scene", "coord wound A B vs T at=arm defend=none"),
    "wound with near misses": (NO_TABLES + FLAT + "scene", "coord wound A B vs T at=neck"),
    "wound, where only one can miss by 1": (
        NO_TABLES + FLAT + "scene\nweapon B knife skill=24\nset T st=30",
        "coord wound A B vs T at=groin",
    ),
    "wound with tables": (FLAT + "scene\nset T st=30 hp=20 max_hp=20", "coord wound A B vs T defend=none"),
    "wound with fatigue": (NO_TABLES + 'scene\nweapon B knife damage="1d+6 fat"\nset T fp=5', "coord wound A B vs T"),
    "wound on the durable": (
        NO_TABLES + "scene\nset T max_hp=1 hp=1 dr=0 supernatural_durability",
        "coord wound A B vs T",
    ),
    "launch": (NO_TABLES + "scene\nset T side=a jumping=16", "coord launch A C vs T jump"),
    "one after another": (NO_TABLES + "scene", "attack A B vs T"),
    "three in turn": (NO_TABLES + FLAT + SWORD + "scene", "attack A B C vs T"),
    "in turn, to the death": (NO_TABLES + FLAT + "scene\nset T hp=-3", "attack A B C vs T"),
    "in turn, shooting the fallen": (NO_TABLES + FLAT + "weapon B knife ranged", "attack A B vs T"),
    "in turn, hesitating": (NO_TABLES + FLAT + "scene\noption hesitation=on\nstart", "attack A C vs T"),
    "a Rapid Strike": (NO_TABLES + FLAT + SWORD + "scene", "attack A vs T rapid"),
    "opting out of overwhelm": (NO_TABLES + FLAT + "scene", "coord overwhelm A B C vs T out=C"),
    "wound, and then another": (NO_TABLES + FLAT + "scene", "coord wound A C vs T then=B"),
}


@pytest.mark.parametrize(("setup", "action"), SMALL.values(), ids=SMALL)
def test_exact_odds_equal_plain_enumeration(setup, action):
    fight = played(CAST + setup)
    odds, wanted = do(fight, f"odds {action}").result, gathered(paths(playing(fight, action)))
    assert odds["exact"]
    for name in ("injury", "knockback", "distance", "fatigue"):
        if name in odds:
            assert odds[name] == pytest.approx(dict(wanted[name]), abs=1e-12), name
    for name in ("hit", "major_wound", "stunned", "drop"):
        assert odds[name] == pytest.approx(wanted[name][True], abs=1e-12), name
    for name, found in odds["means"].items():
        assert name == "hits" or found == pytest.approx(mean(wanted[name]), rel=1e-9), name


CROWD = """
system gurps
scene breakables indoors
add A x5 side=a ets
weapon A maul skill=32 damage="3d+1 cr"
add B x5 side=a
weapon B gun skill=39 damage="2d+2 pi" ranged rof=3 rcl=2
add T side=b st=25 hp=45 ht=12 dodge=13 dr=7 flexible
weapon T sword skill=14 damage="2d cut" parry=16
"""


@pytest.mark.parametrize(
    "action",
    [
        "coord overwhelm A B vs T shots=3",
        "coord wound A B vs T",
        "coord overwhelm A vs T then=B1,B2 at=random mod=-12",
        "attack A B vs T mod=-20",
    ],
)
def test_exact_odds_of_large_groups_match_seeded_play(action):
    fight, samples = played(CROWD), 2500
    odds, play, table = do(fight, f"odds {action}").result, playing(fight, action), SeededTable(Random(7).random)
    seen = gathered((play(table), 1 / samples) for _ in range(samples))
    assert odds["exact"]
    assert sum(odds["injury"].values()) == pytest.approx(1, abs=1e-9)
    for name in ("injury", "knockback", "collateral"):
        deviation = (sum(value**2 * chance for value, chance in seen[name].items()) - mean(seen[name]) ** 2) ** 0.5
        assert odds["means"][name] == pytest.approx(mean(seen[name]), abs=4 * deviation / samples**0.5 + 0.01), name
    for name in ("major_wound", "stunned", "drop"):
        assert odds[name] == pytest.approx(seen[name][True], abs=2 / samples**0.5), name


WAREHOUSE = """
system gurps
option critical_tables=off
add Dart side=heroes ets speed=8
weapon Dart bolt skill=15 damage="5d cr" ranged source=super power=storm
add Ember side=heroes speed=7
weapon Ember blast skill=16 damage="5d cr" ranged source=super power=fire
add Anvil side=heroes speed=6.25
weapon Anvil hammer skill=17 damage="8d cr" source=super power=iron
add Slab side=foes st=30 dx=11 ht=12 hp=40 speed=6 dodge=9 dr=15 flexible
"""


def test_the_three_ways_for_three_heroes():
    fight = played(WAREHOUSE)
    actions = ("coord wound", "coord overwhelm", "attack")
    found = [do(fight, f"odds {action} Dart Ember Anvil vs Slab defend=dodge").result for action in actions]
    assert [round(odds["means"]["injury"], 1) for odds in found] == [9.4, 13.0, 13.3]
    # Each on a fresh Slab, they come to a little less: in turn, a blow can floor him for the next.
    alone = [do(fight, f"odds attack {name} vs Slab defend=dodge").result for name in ("Dart", "Ember", "Anvil")]
    assert round(sum(odds["means"]["injury"] for odds in alone), 1) == 13.2
    assert [need["target"] for need in found[1]["needs"]] == [12, 11, 12]
    assert [round(chance, 3) for chance in found[1]["hits"].values()] == [0.025, 0.186, 0.446, 0.343]


def test_looking_changes_nothing_and_uses_no_dice():
    looked, plain = played(WAREHOUSE + "start"), played(WAREHOUSE + "start")
    answer = do(looked, "odds coord wound Dart Ember Anvil vs Slab")
    do(looked, "plans Dart Ember Anvil vs Slab")
    assert "supposes a Wait by Dart and Ember" in answer.text
    assert "█" in answer.text
    assert answer.result["defence"] == "dodge"
    assert looked.state == plain.state
    assert do(looked, "attack Dart vs Slab").rolls == do(plain, "attack Dart vs Slab").rolls


def test_a_launch_gives_the_chance_of_reaching_a_distance():
    fight = played(WAREHOUSE + "add Wisp side=heroes st=12 dr=20 move=6 jumping=16")
    odds = do(fight, "odds coord launch Dart Ember vs Wisp jump goal=7").result
    assert 0 < odds["reached"] == pytest.approx(sum(p for yards, p in odds["distance"].items() if yards >= 7))
    assert odds["hurt"] == pytest.approx(1 - odds["injury"][0])


def test_other_actions_have_odds_too():
    fight = played(WAREHOUSE + "option hesitation=on\nset Ember leadership=12\nscene breakables\nstart")
    assert do(fight, "odds move Ember toward").result["hesitating"] == pytest.approx(160 / 216)
    assert do(fight, "odds rally Dart").result["success"] == pytest.approx(10 / 216)
    assert do(fight, "odds wreck Dart").result["collateral"][0] == pytest.approx(20 / 216)


def test_what_is_sampled_says_so_with_its_margin():
    fight = played(WAREHOUSE + "add Gnat x25 side=heroes\nweapon Gnat sting damage='1d imp'")
    answer = do(fight, "odds attack Gnat vs Slab")
    assert not answer.result["exact"]
    assert 0 < answer.result["margin"] < 0.03
    assert "Sampled" in answer.text


def test_odds_refuse_what_play_would_and_what_is_too_large():
    fight = played(WAREHOUSE + "add Gnat x900 side=heroes")
    with pytest.raises(AgainstRules, match="cannot parry"):
        fight.do("odds attack Dart vs Slab defend=parry")
    with pytest.raises(Refused, match="too many"):
        fight.do("odds attack Gnat vs Slab")
    with pytest.raises(Refused, match="no action"):
        fight.do("odds add Bo")


def test_plans_are_ranked_and_each_is_what_its_command_gives():
    fight = played(WAREHOUSE + "start")
    plans = do(fight, "plans Dart Ember Anvil vs Slab defend=dodge").result["plans"]
    assert [plan["mean"] for plan in plans] == sorted((plan["mean"] for plan in plans), reverse=True)
    assert {plan["label"].split(",")[0] for plan in plans} == {"Separately", "Overwhelm", "Wound"}
    for plan in plans:
        assert "defend=dodge" in plan["command"]
        assert do(fight, f"odds {plan['command']}").result["means"]["injury"] == pytest.approx(plan["mean"])
        for line in plan["lines"]:
            do(fight, line)
        assert fight.state["up"] == "Slab" or "unconscious" in fight.state["fighters"]["Slab"]["conditions"]
        for _ in plan["lines"]:
            do(fight, "undo")


def test_plans_overwhelm_a_foe_who_dodges_everything_and_leave_out_the_clumsy():
    fight = played(WAREHOUSE + "set Slab dodge=16\nadd Oaf side=heroes\nweapon Oaf stick skill=9 damage='1d cr'")
    answer = do(fight, "plans Dart Ember Anvil Oaf vs Slab at=torso")
    assert answer.result["plans"][0]["label"].startswith("Overwhelm, then")
    assert "Oaf" in answer.result["plans"][0]["command"].partition("then=")[2]
    assert "lowering Slab's defences" in answer.result["why"]


def test_plans_choose_weapons_and_locations_and_follow_the_goal():
    fight = played(WAREHOUSE + "scene breakables\nweapon Anvil pick skill=20 damage='7d(2) imp'")
    best = {
        goal: do(fight, f"plans Anvil Ember vs Slab goal={goal}").result["plans"]
        for goal in ("harm", "knockback", "collateral", "stun")
    }
    assert "pick" in best["harm"][0]["command"]
    assert "at=" in best["harm"][0]["command"]
    assert "pick" not in best["knockback"][0]["command"]
    assert "careful=2" in best["collateral"][0]["command"]
    assert best["stun"][0]["score"] == max(plan["chances"]["stunned"] for plan in best["stun"])
