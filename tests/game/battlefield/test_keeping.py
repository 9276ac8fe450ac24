"""A map in the fight file, and in what is exported."""

import shutil
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest

from onmark import Refused
from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field
from onmark.battlefield.paths import cheapest
from onmark.fight.engine import Engine
from onmark.fight.store import attachments
from onmark.game.battlefield.svg import as_svg
from onmark.game.battlefield.view import referees_view
from onmark.sheets.maps.read import read_map

from helpers.maps import engine_after, picture, points, universal_vtt
from helpers.support import ROOT


@pytest.fixture
def hall(tmp_path):
    path = tmp_path / "hall.dd2vtt"
    path.write_bytes(universal_vtt())
    return path


def stored_picture(engine):
    return attachments.picture(engine.history.file, engine.now().moment.state.map.picture.key)


def test_a_format_1_fight_gains_a_picture_and_keeps_it_once(tmp_path, hall):
    path = shutil.copyfile(ROOT / "tests" / "fixtures" / "format-1" / "hero.onmark", tmp_path / "old.onmark")
    engine = Engine(path)
    if engine.now().head.pending:
        engine.do("cancel")
    before = engine.now().moment.summary()
    with pytest.raises(Refused, match="1 to 400"):
        engine.do(f'map "{hall}" square=900')
    assert picture() not in path.read_bytes()
    engine.do(f'map "{hall}"'), engine.do(f'map "{hall}" square=10')
    engine.close(), hall.unlink()
    assert path.read_bytes().count(picture()) == 1
    engine = Engine(path)
    assert stored_picture(engine) == (picture(), "image/png")
    engine.do("undo"), engine.do("undo")
    assert engine.now().moment.summary() == before


def test_a_square_is_five_feet_unless_it_is_said(hall):
    engine = engine_after("system gurps")
    assert engine.do(f'map "{hall}"').result == {"columns": 19, "rows": 13}
    assert [engine.do(line).result["clear"] for line in ("measure H6 L6", "measure H6 J6")] == [False, True]
    engine.do("door J6 open")
    assert engine.do("measure H6 L6").result["clear"]
    assert engine.do("map scale square=10").result == {"columns": 38, "rows": 27}
    assert [engine.do(line).result["clear"] for line in ("measure H3 L3", "measure R3 V3")] == [True, False]
    engine.do("map scale x=-8")
    assert not engine.do("measure H3 L3").result["clear"]


def test_a_picture_is_scaled_afterwards_but_never_from_under_someone():
    engine = engine_after("system gurps\nadd Ada")
    assert "no scale" in engine.load_map(read_map(picture()), "off").warnings[0]
    engine.do("place Ada hex=Z20")
    with pytest.raises(Refused, match="leave Ada off the map"):
        engine.do("map scale across=10")
    assert engine.do("map scale across=15").result == {"columns": 29, "rows": 20}


def test_a_script_carries_the_walls_and_the_picture(hall):
    random = Random(1)
    scribble = points(*((random.uniform(2, 12), random.uniform(12, 20)) for _ in range(12_000)))
    hall.write_bytes(universal_vtt(line_of_sight=[scribble]))
    engine = engine_after(f'system gurps\nadd Ada\nmap "{hall}"\nplace Ada hex=C3')
    hall.unlink()
    for _ in range(2):
        script = engine.do("export script").text
        again = engine_after(script)
        assert "embedded=attached." in script and again.now().moment.data == engine.now().moment.data
        assert stored_picture(again) == (picture(), "image/png")
        engine = again


def test_parts_that_are_no_picture_are_never_handed_out():
    engine, key = engine_after("system gurps"), attachments.key_of(b"<svg/>")
    for line in (f"map part 2 of 2 key={key} embedded=AAAA", f"map part 1 of 1 key={key} embedded=AAAA"):
        with pytest.raises(Refused, match=r"out of order|damaged"):
            engine.do(line)
    engine.do(f"map part 1 of 1 key={key} embedded=PHN2Zy8-")
    assert attachments.attached(engine.history.file, key) and not attachments.picture(engine.history.file, key)


def test_the_page_carries_the_map_and_names_stay_text(hall):
    engine = engine_after(f'system gurps\nmap "{hall}"\nadd "<b>&"\nplace "<b>&" hex=C3\nobject "<i>" hex=D4 hp=3')
    page, moment = engine.do("export page").text, engine.now().moment
    assert "<svg" in page and "data:image/png;base64" in page and "<b>&" not in page and "<i>" not in page
    drawing = ElementTree.fromstring(as_svg(referees_view(moment.game, moment.state)))
    assert [one.get("data-name") for one in drawing if one.get("class") == "token"] == ["<b>&"]


def test_a_command_neither_stores_nor_indexes_the_walls_again(hall):
    engine = engine_after(f'system gurps\nmap "{hall}"\nadd Ada\nplace Ada hex=C3')
    index = Field(engine.now().moment.copy()).barriers["wall"]
    entry = engine.history.entry(engine.do("place Ada hex=C4").now.head.id)
    assert [change.path for change in entry.changes] == [["map", "figures", "Ada", "hex"]]
    assert Field(engine.now().moment.copy()).barriers["wall"] is index


def test_a_map_with_no_walls_imports_neither_library():
    lines = ["system gurps", "add Ada", "map 9x9", "place Ada hex=C3", "measure Ada A1", "show map"]
    program = (
        f"import onmark, sys; list(map(onmark.Fight().do, {lines})); print({{'PIL', 'shapely'}} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"


def test_show_map_still_finds_a_fighter_of_that_name():
    assert engine_after("system gurps\nadd Maple").do("show map").text.startswith("Maple")


def test_objects_are_in_the_json_state_with_no_map():
    engine = engine_after("system hero6\nobject Wall defense=5 body=6")
    assert engine.now().moment.summary()["objects"] == {"Wall": {"hp": 6, "broken": False}}


def test_no_path_leads_round_a_wall_that_runs_to_the_pictures_edge(hall):
    engine = engine_after("system gurps\nadd Ada")
    for square in (5.1, 5.5, 5.9, 6.3):
        for line in (f'map "{hall}" square={square}', "place Ada hex=C3"):
            engine.do(line)
        assert cheapest(Field(engine.now().moment.state), "Ada", "Q3", Gait(budget=99)) is None
    engine.do("door K7 open")
    assert cheapest(Field(engine.now().moment.state), "Ada", "Q3", Gait(budget=99))
