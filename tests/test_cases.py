"""The worked cases in cases/. A file is a set-up, then cases, each begun by `#== title` and played in a new fight."""

import pytest

from helpers.scripted import play, worked_cases


@pytest.mark.parametrize(("setup", "script"), list(worked_cases()))
def test_case(setup, script):
    play(setup, script)


@pytest.mark.parametrize(
    "check",
    ["Bo.hp 9", "Bo is prone", "needs Bo.hit 11", "rolls Bo.hit 0", "result.injury 1", "says wins", "refused"],
)
def test_a_wrong_check_fails(check):
    with pytest.raises(pytest.fail.Exception):
        play(
            "system gurps\nadd Ada\nadd Bo",
            'weapon Bo club skill=10 damage="1d cr"',
            f"attack Bo vs Ada Bo.hit=12 #? {check}",
        )
