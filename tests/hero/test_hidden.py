"""A defence against a hidden attacker does not betray him."""

import pytest

from helpers.support import do, played


def told_to_players(fight):
    return do(fight, "export markdown players").text


@pytest.mark.parametrize(
    "keys",
    [
        "defend=dodge Lurker.hit=18",
        "defend=dive Ash.dive=3",
        "defend=dive Ash.dive=18 Lurker.hit=18",
        "defend=block Ash.block=18 Lurker.hit=18",
        "defend=roll_with Lurker.hit=3 Ash.roll_with=3 Lurker.damage=2/0",
    ],
)
def test_the_players_hear_nothing_of_it(keys):
    fight = played("system hero6\noption players=a\nadd Ash side=a\nadd Lurker side=b\nset Lurker hidden")
    before = told_to_players(fight)
    assert "Ash aborts" in do(fight, f"attack Lurker vs Ash {keys}").text
    assert told_to_players(fight) == before
