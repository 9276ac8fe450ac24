"""Powers and effects change a score wherever it is read, and never its base."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from onmark.core.copying import copier
from onmark.core.recorder import Recorder
from onmark.core.state import Effect
from onmark.core.table import QUIET, SeededTable
from onmark.fight.language import language_of
from onmark.hero.game import GAME
from onmark.hero.model.characteristics import POOLS, SCORES
from onmark.hero.rules.powers import traits
from onmark.language.tokens import split

from helpers.hero import state_in
from helpers.support import do, played

DUEL = """
system hero6
add Ash side=a str=30 ocv=6 stun=90 end=90 body=30 together="1 year" pd=6 ed=6
weapon Ash claw damage=3d6 killing armor_piercing
weapon Ash ray damage=3d6 killing vs=ed armor_piercing
weapon Ash pain damage=6d6 vs=mental
add Ogre side=b str=30 ocv=6 con=18 stun=90 end=90 body=30 together="1 year" pd=6 ed=6
weapon Ash sap does=drain of=running damage=3d6
weapon Ash glare does=flash damage=6d6
weapon Ogre club damage=8d6
"""
LINES = [
    *(
        f"attack Ash vs Ogre with={one} mod=5"
        for one in ("claw", "ray", "pain", "strike", "move_through", "sap", "glare")
    ),
    *(f"check Ash {one}" for one in ("str", "dex", "con", "int", "ego", "pre", "per")),
    *("attack Ash vs Ogre defend=block", "teamwork Ash", "dogfight Ash vs Ogre", "move Ash", "recover Ogre"),
]


def run(state, text):
    random = Random(1).random
    table, line = Recorder(lambda _: random, asks=False), language_of(state.system).parse(split(text), state)
    line.command.run(state, table, line)
    return table


def all_that_shows(state):
    """Rolls, odds, cards and a simulated fight. Sums' terms and remarks are left out, since they name the effect."""
    fresh, found = copier(state), []
    for text in LINES:
        table = run(fresh(), text)
        found.append((table.result, [(step.dice, step.target) for step in table.steps if hasattr(step, "dice")]))
    found.append(GAME.odds(fresh(), language_of("hero6").parse(split(LINES[3]), state)).distributions)
    found += [GAME.scores(fighter) for fighter in state.fighters.values()]
    fought, table = fresh(), SeededTable(Random(2).random)
    GAME.start(fought, table)
    GAME.settle(fought, table)
    pilot = GAME.autopilot(fought, {})
    for _ in range(8):
        pilot(fought, table)
    return found + [replace(GAME.row(fought, fighter), remarks=[]) for fighter in fought.fighters.values()]


@pytest.fixture(scope="module")
def unchanged():
    return all_that_shows(state_in(played(DUEL)))


@pytest.mark.parametrize("score", SCORES)
def test_an_effect_does_all_that_a_higher_base_score_does(score, unchanged):
    raised, affected = state_in(played(DUEL)), state_in(played(DUEL))
    for name in raised.fighters:
        raised.fighters[name].correct(score, raised.fighters[name].score(score) + 5)
        affected.fighters[name].effects.append(Effect("blessing", {score: 5}))
        traits.follow_effects(affected, QUIET, affected.fighters[name])
    assert all_that_shows(affected) == all_that_shows(raised) != unchanged


def test_why_names_each_power_and_effect():
    state = state_in(played(f"{DUEL}power Ash focus ocv=2\npower Ogre field pd=4"))
    state.fighters["Ogre"].effects.append(Effect("glue", {"dcv": -2, "dex": -5}))
    why = " ".join(step.text() for step in run(state, "attack Ash vs Ogre with=strike defend=dodge mod=9").steps)
    assert "OCV +6, focus +2, modifier +9, DCV -3, target's glue +2, target's Dodge -3" in why
    assert "Ogre's PD is 10 (base 6, field +4)." in why
    assert "needs 10 (DEX roll 11, glue -1)" in run(state, "check Ogre dex").steps[0].text()


def test_an_effect_imposes_a_condition_by_what_it_says_and_not_by_its_name():
    state = state_in(played(DUEL))
    ogre = state.fighters["Ogre"]
    ogre.effects = [Effect("prone")]
    assert GAME.row(state, ogre).conditions == []
    ogre.effects = [Effect("grease", imposes=["prone"])]
    assert (GAME.row(state, ogre).conditions, GAME.row(state, ogre).glance["DCV"]) == (["prone"], "2")


def test_a_power_leaves_the_base_alone_and_set_gives_the_score_as_shown():
    fight = played(f"{DUEL}power Ash field pd=10\nset Ash pd=20")
    ash = state_in(fight).fighters["Ash"]
    assert (ash.base("pd"), ash.score("pd")) == (10, 20)
    do(fight, "switch Ash field off")
    assert do(fight, "show Ash").result["stats"]["pd"] == 10


def test_leaving_a_fight_clears_all_but_the_character():
    fight = played(f"{DUEL}start\nset Ogre +prone order=3\nabort Ogre block\nattack Ash vs Ogre maneuver=haymaker !")
    before = state_in(played(DUEL))
    for name, fighter in state_in(fight).fighters.items():
        GAME.stand_down(fighter)
        for pool in POOLS:
            setattr(fighter, pool, getattr(before.fighters[name], pool))
        assert msgspec.to_builtins(fighter) == msgspec.to_builtins(before.fighters[name])
