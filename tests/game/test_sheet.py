"""Sheets in a fight: loading one, and reading it again."""

import pytest

from onmark import Refused
from onmark.game.sheet import Sheet, pack

from helpers.support import conditions, do, played, state_of

OGRE = "Ogre\nST 20; DX 10; IQ 7; HT 12.\nHP {hp}; Will 10; Per 10; FP 12.\nSpeed 5.5; Move 5; Dodge 8; DR {dr}.\n"
CLUB, AXE = "Club (13): 3d+2 crushing.\n", "Axe (12): 3d cutting.\n"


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
