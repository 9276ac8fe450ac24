import codecs

import pytest

from onmark import AgainstRules, Fight, Refused
from onmark.fight.rosters import shelf_import
from onmark.fight.store.home import home
from onmark.language.tokens import quote

from helpers.skirmishes import POOL, SKIRMISHES, each_game
from helpers.support import conditions, played, state_of

BLOCK = "Name: {name}\nST 30; DX 11; IQ 9; HT 12.\nHP {hp}; Will 10; FP 12.\nBasic Speed 6.00; Dodge 9.\n"
CAMP = """system gurps
add Goblin x3 side=foes st=9
weapon Goblin spear skill=12 damage="1d imp"
add Ogre side=foes st=20
shelf save Goblin
shelf save Ogre
shelf save foes as "Goblin camp"
"""
BOON = {"gurps": "st=+2", "hero6": "str=+5", "palladium": "strike=+2"}


def listed(words="", system="gurps"):
    return played(f"system {system}").do(f"shelf list {words}").result["shelf"]


@each_game
def test_a_monster_is_kept_unhurt_with_its_effects_and_pools(system):
    old = played(
        SKIRMISHES[system]
        + f"""pool Ash fury 5
        effect Ash rage {BOON[system]}
        effect Ash blessed {BOON[system]} turns=9
        effect Ash frenzy {BOON[system]} turns=2 spends=fury:2 later"""
    )
    card = old.do("show Ash").text.partition("Left at the default")[0]
    for line in (f"set Ash {POOL[system]}=2 +prone", "spend Ash fury 3", "shelf save Ash"):
        old.do(line)
    new = played(f"system {system}\nshelf add Ash")
    assert new.do("show Ash").text.startswith(card) and "prone" not in conditions(new, "Ash")
    new.do("effect Ash frenzy")
    assert "fury 3/5" in new.do("show Ash").text


def test_what_is_left_out_is_named():
    fight = played(CAMP + "start\neffect Ogre rage st=+2\neffect Ogre dazzled turns=2\nset Ogre hp=40")
    saved = fight.do("shelf save Ogre as Chief")
    assert "Kept with rage." in saved.text
    assert "left out: dazzled" in saved.warnings[0] and "set max_hp" in saved.warnings[1]


def test_several_join_in_one_line_which_one_undo_takes_back_and_a_script_replays():
    played(CAMP)
    fight = played("system gurps\nadd Goblin x2")
    joined = fight.do('shelf add goblin x2 Ogre "Goblin camp" side=raiders hidden')
    goblins = [f"Goblin{number}" for number in range(1, 8)]
    assert sorted(fight.state["fighters"]) == [*goblins, "Ogre1", "Ogre2"]
    assert "Goblin5 to Goblin7 join the fight." in joined.text
    assert state_of(fight, "Goblin7")["hp"] == 9 and "raiders" in fight.do("show").text
    fight.do("shelf delete Ogre")
    assert played(fight.do("export script").text).state == fight.state
    fight.do("undo")
    assert list(fight.state["fighters"]) == goblins[:2]
    fight.do("shelf add Goblin")
    assert "Goblin3" in fight.state["fighters"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shelf add Ogre Trol", "no monster or group on the shelf called 'Trol'"),
        ("shelf add Ogre x0", "not between 1 and 1,000"),
        ('shelf add "Goblin camp" x1000', "at most 2,500 fighters"),
        ("shelf save foes", "needs a name"),
        ("shelf undo Ogre", "no earlier version"),
    ],
)
def test_a_refusal_changes_nothing(line, cause):
    fight = played(CAMP)
    before = fight.state
    with pytest.raises(Refused, match=cause):
        fight.do(line)
    assert fight.state == before and listed() == ["Goblin", "Goblin camp", "Ogre"]


def test_a_search_looks_at_members_and_weapons_and_each_game_has_its_own_shelf():
    played(CAMP)
    played("system hero5\nadd Ogre\nshelf save Ogre as Ögre")
    assert listed("SPEAR") == ["Goblin", "Goblin camp"] and listed("ogre spear") == ["Goblin camp"]
    assert listed("ogre", "hero6") == ["Ögre"] and listed(system="palladium") == []
    assert Fight().do("shelf list ogre").result["shelf"] == ["Goblin camp", "Ogre", "Ögre"]


def test_replacing_and_deleting_have_a_way_back():
    fight = played(CAMP + "set Ogre max_hp=50")
    with pytest.raises(AgainstRules, match="on the shelf already"):
        fight.do("shelf save Ogre")
    fight.do("shelf save Ogre !")
    assert "HP 50/50" in fight.do("shelf show Ogre").text
    for line in ("shelf undo Ogre", "shelf delete Ogre"):
        fight.do(line)
    assert "Ogre" not in listed()
    fight.do("shelf undo Ogre")
    assert "HP 20/20" in fight.do("shelf show Ogre").text


@pytest.mark.parametrize("name", ["../up", "a/b\\c", "CON", "x2", "old.roster", "50% <b>", "."])
def test_any_name_stays_within_the_shelf(name):
    fight = played(f"system gurps\nadd Ogre\nshelf save Ogre as {quote(name)}")
    assert [file.parent for file in home().rglob("*.roster")] == [home() / "shelf" / "gurps"]
    fight.do(f"shelf add {quote(name)}")
    assert list(fight.state["fighters"]) == ["Ogre", name]


def test_a_damaged_file_is_named_and_left_alone():
    fight = played(CAMP)
    (path := home() / "shelf" / "gurps" / "Ogre.roster").write_text("{")
    assert "Ogre.roster is not an Onmark roster" in fight.do("shelf list").text
    with pytest.raises(Refused, match="left untouched"):
        fight.do("shelf save Ogre !")
    assert path.read_text() == "{" and "Goblin" in listed()


@pytest.fixture
def sheets(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "slab.txt").write_bytes(codecs.BOM_UTF16_LE + BLOCK.format(name="Slab", hp=30).encode("utf-16-le"))
    (tmp_path / "more" / "slab.txt").write_text(BLOCK.format(name="Slab", hp=44))
    (tmp_path / "more" / "notes.txt").write_text("Buy crisps.")
    (tmp_path / "ogre.txt").write_text(BLOCK.format(name="Ogre", hp=33))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    return tmp_path


def test_a_folder_is_kept_but_for_what_cannot_be_read_and_writes_over_nothing(sheets):
    fight = played(CAMP)
    taken = fight.do(f"shelf import {quote(str(sheets))}")
    assert taken.result["shelf"] == ["Slab", "Ogre (2)", "Slab (2)"]
    assert [warning.partition(" was")[0] for warning in taken.warnings] == ["more/notes.txt: no GURPS stat block"]
    for name, hp in {"Slab": 44, "Slab (2)": 30, "Ogre": 20, "Ogre (2)": 33}.items():
        assert f"HP {hp}/{hp}" in fight.do(f"shelf show {quote(name)}").text


def test_reading_a_folder_again_keeps_corrections(sheets):
    line = f"shelf import {quote(str(sheets))}"
    fight = played("system gurps")
    for one in (line, "shelf add Ogre", "set Ogre iq=15", "pool Ogre fury 5", "shelf save Ogre !"):
        fight.do(one)
    (sheets / "ogre.txt").write_text(BLOCK.format(name="Ogre", hp=36))
    assert "1 read again, with your corrections kept; 2 there already" in fight.do(line).text
    card = fight.do("shelf show Ogre").text
    assert "HP 36/36" in card and "IQ 15" in card and "fury 5/5" in card


def test_too_many_files_are_refused_before_any_is_kept(sheets, monkeypatch):
    monkeypatch.setattr(shelf_import, "MOST_FILES", 3)
    with pytest.raises(Refused, match="at most 3 files"):
        Fight().do(f"shelf import {quote(str(sheets))}")
    assert listed() == []


def test_the_attacks_of_a_pilots_training_are_not_said_to_be_lost():
    fight = played("system palladium\nadd Kay side=a main_body=90 training=attacks:2\nadd Hulk side=b\nstart")
    assert not fight.do("shelf save Kay").warnings
