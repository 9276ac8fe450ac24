"""The public surface, and sheets in a fight."""

import json
import subprocess
import sys

import pytest

import onmark
from onmark import AgainstRules, Fight, FileProblem, Outcome, Refused
from onmark.game.sheet import Sheet, pack

from helpers.support import conditions, do, played, state_of

OGRE = "Ogre\nST 20; DX 10; IQ 7; HT 12.\nHP {hp}; Will 10; Per 10; FP 12.\nSpeed 5.5; Move 5; Dodge 8; DR {dr}.\n"
CLUB, AXE = "Club (13): 3d+2 crushing.\n", "Axe (12): 3d cutting.\n"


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


def test_a_sheet_read_again_keeps_wounds_and_corrections_and_can_be_undone():
    fight = played("system gurps")
    fight.paste(OGRE.format(hp=20, dr=2) + CLUB, "side=foes")
    do(fight, "set Ogre hp=14 dr=5 +prone")
    fight.paste((OGRE.format(hp=30, dr=3) + AXE).encode("utf-16"))
    card = fight.do("show Ogre").result
    assert (state_of(fight, "Ogre")["hp"], conditions(fight, "Ogre")) == (24, ["prone"])
    assert (card["stats"]["hp"], card["stats"]["dr"]) == (30, 5)
    assert [weapon["name"] for weapon in card["weapons"]] == ["Axe"]
    assert fight.do("undo").state["fighters"]["Ogre"]["hp"] == 14


def test_a_group_is_read_again_as_one():
    fight = played("system gurps")
    fight.paste(OGRE.format(hp=20, dr=2) + CLUB, "as Guard x2")
    do(fight, "set Guard2 hp=15")
    fight.paste(OGRE.format(hp=25, dr=2) + CLUB, "as guard")
    assert {name: one["hp"] for name, one in fight.state["fighters"].items()} == {"Guard1": 25, "Guard2": 20}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("load missing.gcs", "missing.gcs cannot be read"),
        ("load .", "is not a file"),
        ("load x embedded=abc", "damaged"),
        ("load ogre.txt as Ash", "Ash is already here"),
    ],
)
def test_a_load_that_cannot_be(line, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ogre.txt").write_text(OGRE.format(hp=20, dr=2))
    with pytest.raises(Refused, match=cause):
        played("system gurps\nadd Ash").do(line)


def test_a_sheet_of_another_game_is_refused():
    with pytest.raises(Refused, match="gurps sheet, and the fight is hero5"):
        played("system hero5").paste(OGRE.format(hp=20, dr=2) + CLUB)


def test_a_default_that_a_sheet_spells_out_is_not_taken_for_a_correction():
    fight = played("system gurps")
    for data in ({"st": 10}, {"st": 14}):
        do(fight, f"load x embedded={pack([Sheet('gurps', {'name': 'Ogre', **data})])}")
    assert fight.do("show Ogre").result["stats"]["st"] == 14
