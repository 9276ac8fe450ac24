"""What the game tells a table about teamwork and hesitation, so that the table needs no rules of its own."""

from onmark.gurps.game import GAME

from helpers.support import played

CAST = """
system gurps
add "Old Tom" side=a speed=7
add Bo side=a speed=6
add Thug x2 side=b speed=5
"""


def state_in(fight):
    return fight._engine.now().moment.state


def test_the_preparation_is_a_line_that_readies_the_team():
    fight = played(CAST + "start")
    state = state_in(fight)
    (line,) = GAME.preparation(state, state.named(["Old Tom", "Bo"]), state.named(["Thug1"]))
    after = fight.do(line).state
    assert after["up"] == "Bo" and set(GAME.ready_conditions) & set(after["fighters"]["Old Tom"]["conditions"])


def test_nobody_prepares_before_start():
    state = state_in(played(CAST))
    assert GAME.preparation(state, state.named(["Old Tom", "Bo"]), state.named(["Thug1"])) == []


def test_a_friend_is_launched_and_a_foe_attacked():
    tom, bo, thug, _ = state_in(played(CAST)).fighters.values()
    assert [(mode, GAME.is_attack(mode)) for mode in GAME.coordinated_modes([tom], [bo])] == [("launch", False)]
    assert [mode for mode in GAME.coordinated_modes([tom, bo], [thug]) if GAME.is_attack(mode)] == [
        "overwhelm",
        "wound",
    ]


def test_a_group_rolls_together_only_where_hesitation_holds_for_it():
    scripts = ["", "option hesitation=a", "option hesitation=B", "option hesitation=on\nturn Bo"]
    lines = [GAME.group_roll(state_in(played(f"{CAST}start\nturn Thug1\n{script}"))) for script in scripts]
    assert lines == ["", "", "hesitate Thug", ""]


def test_a_card_says_what_wounds_leave_of_dodge():
    fight = played("system gurps\nadd Ada dodge=10")
    assert "As things stand" not in fight.do("show Ada").text
    fight.do("set Ada hp=2")
    assert "As things stand, Dodge is 5" in fight.do("show Ada").text
