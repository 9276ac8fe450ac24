"""The public surface."""

import json
import subprocess
import sys

import pytest

import onmark
from onmark import AgainstRules, Fight, FileProblem, Outcome, Refused

from helpers.support import played, state_of


def public(thing):
    return sorted(name for name in {*dir(thing), *getattr(thing, "__annotations__", ())} if name[0] != "_")


def test_the_public_names_stay():
    assert onmark.__all__ == ["AgainstRules", "Fight", "FileProblem", "Outcome", "Refused"]
    assert public(Fight) == ["close", "do", "paste", "state"]
    assert public(Outcome) == ["entry", "pending", "result", "rolls", "state", "text", "warnings", "why"]
    assert issubclass(AgainstRules, Refused) and issubclass(FileProblem, Refused)


def test_an_outcome_is_plain_data_that_later_lines_leave_alone():
    fight = played("system gurps\nadd Ash\nweapon Ash club skill=12 damage='2d cr'\nadd Bo hp=20 st=20")
    outcome = fight.do("attack Ash vs Bo defend=none Ash.hit=9 Ash.damage=6")
    fight.do("set Bo hp=1")
    fight.state["fighters"].clear()
    assert isinstance(outcome, Outcome) and (outcome.entry, outcome.state["fighters"]["Bo"]["hp"]) == (5, 14)
    assert outcome.rolls[0] == {"who": "Ash", "for": "hit", "target": 12, "total": 9}
    assert json.loads(json.dumps(outcome.result))["injury"] == 6
    assert state_of(fight, "Bo")["hp"] == 1


def test_the_seed_fixes_the_dice_and_a_saved_fight_keeps_its_own(tmp_path):
    script = "system palladium\nadd Mook x9"
    played(script, seed=5, path=tmp_path / "fight").close()
    with Fight(str(tmp_path / "fight"), seed=6) as fight:
        assert fight.do("start").rolls == played(script, 5).do("start").rolls != played(script, 6).do("start").rolls
    with pytest.raises(FileProblem, match="closed"):
        fight.do("show")


def test_blank_lines_and_comments_do_nothing():
    assert [Fight().do(line).entry for line in ("", "  ", "# a remark")] == [0, 0, 0]


def test_a_fight_imports_neither_numpy_nor_a_screen():
    code = "import onmark, sys; onmark.Fight().do('system gurps'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "rich", "prompt_toolkit", "jinja2", "starlette"} & set(loaded) == set()
