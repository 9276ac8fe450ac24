from onmark.fight.engine import Engine
from onmark.fight.export.recap import recap

from helpers.support import played

EVENING = """
system gurps
scene breakables indoors
add Anvil side=heroes speed=6.25 real_dice
weapon Anvil hammer skill=17 damage="8d cr"
add Slab side=foes hp=40 speed=6
add Mook x6 side=foes speed=5.25
start
set Slab hp=11 +stunned +prone
set Mook6 +dead
bill add 1000 "a crate"
note "Wisp catches the rail"
wait Anvil trigger="Slab stands up"
"""


def test_next_week_opens_where_last_week_stopped(tmp_path):
    played(EVENING, path=tmp_path / "f").close()
    engine = Engine(tmp_path / "f")
    lines = recap(engine.context())
    engine.close()
    assert lines[0].endswith("Round 1: Slab is up.")
    assert lines[1].startswith("Slab: HP 11 of 40; ")
    assert all(word in lines[1] for word in ("stunned", "prone"))
    assert any(line.startswith("Anvil: ") and "Slab stands up" in line for line in lines)
    assert {"The rest are unhurt: Mook1-5.", "Bill: $1,000.", "Last ruling (entry 11): Wisp catches the rail"} <= set(
        lines
    )
    assert any(line.startswith("Out of the fight: Mook6 (") for line in lines)
    assert lines[-1].startswith("Last line (entry 12): ")


def test_it_names_the_die_that_is_awaited():
    fight = played("system palladium\nadd Ash real_dice\nadd Bo\nattack Ash vs Bo")
    assert fight.do("recap").text.endswith("Waiting for Ash.hit: attack Ash vs Bo")


def test_a_forced_line_is_a_ruling_and_setting_up_is_not():
    fight = played("system palladium\nadd Ash\nset Ash hp=3\nstart")
    assert "ruling" not in fight.do("recap").text
    fight.do('start ! "from the top"')
    assert "Last ruling (entry 5): " in fight.do("recap").text


def test_an_empty_fight():
    assert recap(Engine().context()) == ["Nothing has happened yet."]


def test_it_reads_only_the_end_of_a_long_log(monkeypatch):
    engine, read = Engine(seed=1), []
    for line in ["system palladium", *["scene"] * 1500]:
        engine.do(line)
    chain = engine.history.file.chain
    monkeypatch.setattr(engine.history.file, "chain", lambda *where: read.extend(found := chain(*where)) or found)
    assert recap(engine.context())[-1].startswith("Last line (entry 1501)")
    assert 0 < len(read) < 600


def test_the_end_of_the_fight_is_told():
    engine = Engine()
    for line in ("system gurps", "add Ash side=heroes", "add Ogre side=foes", "start", "set Ogre +dead", "note loot"):
        engine.do(line)
    assert recap(engine.context())[1] == "The fight is over: only heroes left standing."
