"""What the referee and the players are shown."""

import pytest

from onmark.dice.notation import D20
from onmark.fight.play.audience import Audience
from onmark.palladium.game import GAME

from helpers.palladium_fights import set_up, state_after
from helpers.support import do, played

PAIRED = """
system palladium
option players=a
add Ash side=a mdc=90
add Bo side=b mdc=90 paired
weapon Bo club damage=8
weapon Bo kris damage="5 MD"
"""


@pytest.mark.parametrize(("weapons", "told"), [("club,kris", "8 SDC and 5 MD"), ("kris,club", "5 MD and 8 SDC")])
def test_damage_on_two_scales_is_told_in_the_order_of_the_weapons(weapons, told):
    assert f"for {told}." in do(played(PAIRED), f"attack Bo vs Ash with={weapons} defend=none Bo.hit=15").text


@pytest.mark.parametrize(
    "line",
    [
        "attack Ash vs Bo as=disarm reply=club,kris Ash.hit=15 Bo.hit=1",
        "attack Bo vs Ash defend=simultaneous Bo.hit=1 Ash.hit=1",
        "attack Bo vs Ash with=punch defend=parry roll_with Bo.hit=15 Ash.parry=1 Ash.roll=1",
    ],
)
def test_the_players_hear_nothing_of_an_exchange_with_a_hidden_fighter(line):
    engine = set_up(f"{PAIRED}set Bo hidden\n{line}")
    now = engine.now()
    entry = next(iter(engine.history.backwards(now.head.id)))
    assert entry.invocation.line.startswith("attack")
    assert Audience(now.moment.state).told(entry) == ""


def test_spread_attacks_stand_under_their_passes_and_the_present_one_is_marked():
    state = state_after(
        "system palladium\noption order=spread\nadd Ash attacks=4\nadd Bo attacks=2\n"
        "start Ash.initiative=15 Bo.initiative=5\nnext\nnext"
    )
    chart = GAME.chart(state, GAME.order(state))
    assert chart.cells == {"Ash": ["pass", "●", "●", "●"], "Bo": ["pass", "", "●", ""]}
    assert chart.columns[chart.now] == "2"


def test_a_long_round_keeps_the_present_pass_in_the_grid():
    state = state_after("system palladium\nadd Ash attacks=30\nstart" + "\nnext" * 19)
    chart = GAME.chart(state, GAME.order(state))
    assert (chart.columns[chart.now], chart.cells["Ash"][chart.now - 1 : chart.now + 1]) == ("20", ["pass", "●"])


def test_every_d20_asks_for_the_natural_roll():
    assert {die.help[:15] for die in GAME.dice.values() if die.dice == D20} == {"the natural d20"}


def test_a_card_lists_only_the_defaults_that_it_shows():
    card = played("system palladium\nadd Ogre hp=30 attacks=3 spd=8").do("show Ogre").text
    assert card.endswith("Left at the default\n    P.E., P.P., P.S., I.Q., M.E., M.A., P.B.")


def test_a_pilot_who_comes_late_has_the_attacks_of_his_training():
    fight = played("system palladium\nadd Kay side=a main_body=90 training=attacks:2\nadd Hulk side=b")
    assert fight.state["fighters"]["Kay"]["attacks"] == 6
    fight.do("start")
    assert fight.do("copy Kay").state["fighters"]["Kay1"]["attacks"] == 6
