"""What every test may lean on."""

from pathlib import Path

import pytest

from onmark import Fight

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="other people's sheets and the shared cases are not beside this checkout"
)


def played(script, seed=1, path=None):
    """A fight in which every line of the script has been accepted, with no die supplied in vain."""
    fight = Fight(path, seed=seed)
    for line in script.strip().splitlines():
        do(fight, line)
    return fight


def do(fight, line):
    outcome = fight.do(line)
    assert not [warning for warning in outcome.warnings if "not needed" in warning], (line, outcome.why)
    return outcome


def needs(outcome, die):
    """The number needed for each roll called `Name.die`, in order."""
    return [roll["target"] for roll in outcome.rolls if f"{roll['who']}.{roll['for']}" == die]


def state_of(fight, name):
    return fight.state["fighters"][name]


def conditions(fight, name):
    return state_of(fight, name)["conditions"]
