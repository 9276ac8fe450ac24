import codecs
import json
import resource

import pytest

from onmark import AgainstRules, Fight, FileProblem, Refused
from onmark.fight.engine import Engine
from onmark.fight.play.context import Permissions
from onmark.fight.rosters import folder
from onmark.fight.store.file import FORMAT
from onmark.fight.store.home import home
from onmark.language.tokens import quote

from helpers.skirmishes import POOL, SKIRMISHES, each_game, onmark
from helpers.support import conditions, played, state_of

STAT_BLOCK = "Name: Slab\nST 30; DX 11; IQ 9; HT 12.\nHP {hp}; Will 10; FP 12.\nBasic Speed 6.00; Dodge 9.\n"


@pytest.fixture
def fight():
    return played(SKIRMISHES["palladium"] + "set Ash hp=9\nroster save heroes")


@pytest.fixture
def path(fight):
    return folder.folder() / "heroes.roster"


def kept(name="heroes"):
    return Fight().do(f"roster show {name}").result["fighters"]


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@each_game
def test_wounds_corrections_and_weapons_reach_the_next_fight(system):
    pool = POOL[system]
    old = played(SKIRMISHES[system] + f"start\nset Ash {pool}=4 real_dice +prone\nroster save heroes as Watch")
    new = played(f"system {system}\nroster load wat")
    assert list(new.state["fighters"]) == ["Ash", "Birch"]
    assert state_of(new, "Ash")[pool] == 4
    assert conditions(new, "Ash") == [] and conditions(old, "Ash") == ["prone"]
    for name in ("Ash", "Birch"):
        assert new.do(f"show {name}").result == old.do(f"show {name}").result
    assert new.do("attack Ash vs Birch").pending["who"] == "Ash"


@each_game
def test_a_roster_joins_a_fight_under_way_and_plays(system):
    fight = played(SKIRMISHES[system] + "start\nnext\nroster save Thug\nremove Thug")
    up = fight.state["up"]
    assert fight.do("roster load foes side=Heroes").state["up"] == up
    assert "Thug" in fight.do("set heroes +prone").text
    fight.do("set Thug side=foes")
    assert fight.do("sim 5").result["attacks"] > 0


@each_game
def test_history_never_needs_the_roster_again(system):
    played(SKIRMISHES[system] + "roster save heroes foes as all")
    fight = played(f"system {system}\nadd Wisp\nstart\nroster load all real_dice=off\nattack Ash vs Thug1 !")
    state = fight.state
    fight.do("roster delete all")
    fight.do("undo")
    hit = next(roll for roll in fight.do("redo").rolls if roll["for"] == "hit")
    fight.do(f"amend Ash.hit={hit['total']}")
    assert fight.state == state
    assert played(fight.do("export script").text, seed=2).state == state
    for _ in range(3):
        fight.do("undo")
    assert list(fight.state["fighters"]) == ["Wisp"]


def test_a_turn_of_rest_is_the_games_own():
    played("system hero6\nadd Ash side=heroes rec=4\nset Ash stun=2\nroster save heroes\nroster rest heroes 3 turns")
    assert kept()["Ash"]["stun"] == 14


@each_game
def test_time_heals_and_can_be_taken_back(system):
    pool = POOL[system]
    fight = played(SKIRMISHES[system])
    whole = state_of(fight, "Ash")[pool]
    for line in (f"set Ash {pool}=4", "roster save heroes", "roster rest heroes 1 second"):
        fight.do(line)
    assert kept()["Ash"][pool] == 4
    assert Fight().do('roster rest heroes "1 year"').result["fighters"] == kept()
    assert kept()["Ash"][pool] == whole
    fight.do("roster undo heroes")
    assert kept()["Ash"][pool] == state_of(fight, "Ash")[pool] == 4


def test_only_training_adds_time_together_and_levels_are_kept():
    fight = played(SKIRMISHES["hero6"] + "train Ash\nroster save heroes\nroster rest heroes 1 month")
    assert [one["teamwork"] for one in kept().values()] == [12, 11]
    fight.do("roster rest heroes 1 month training")
    new = played("system hero6\nroster load heroes")
    assert [one["teamwork"] for one in new.state["fighters"].values()] == [13, 12]


def test_a_newer_sheet_still_keeps_corrections_and_wounds():
    old = played("system gurps")
    old.paste(STAT_BLOCK.format(hp=40), "as Slab side=foes")
    for line in ("set Slab dx=14 hp=31", "roster save foes"):
        old.do(line)
    new = played("system gurps\nroster load foes")
    assert "read again" in new.paste(STAT_BLOCK.format(hp=50), "as Slab").text
    assert (state_of(new, "Slab")["hp"], new.do("show Slab").result["stats"]["dx"]) == (41, 14)


def test_a_sheet_does_not_heal_someone_who_never_had_one():
    played("system gurps\nadd Slab hp=40\nset Slab hp=3\nroster save Slab as brick")
    new = played("system gurps\nroster load brick")
    with pytest.raises(Refused, match="already here"):
        new.paste(STAT_BLOCK.format(hp=50), "as Slab")


def test_part_of_a_roster_can_come_and_nobody_comes_twice(fight):
    new = played("system palladium\nroster load heroes bir hidden")
    assert list(new.state["fighters"]) == ["Birch"]
    with pytest.raises(Refused, match="already here: Birch"):
        new.do("roster load heroes")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("roster load heroes", "system palladium"),
        ("system gurps\nroster load heroes", "palladium roster"),
        ("roster show heros", "did you mean heroes"),
        ("roster rest heroes soon", "not a length of time"),
        ("roster rest heroes 500 years", "at most 100 years"),
        ("roster undo heroes", "no earlier version"),
        ("roster show nothing.roster", "cannot be read"),
        (SKIRMISHES["palladium"] + "roster save Ash Thug1", "needs a name"),
        (SKIRMISHES["palladium"] + "roster save Ash as no/such/folder.roster", "cannot be saved"),
    ],
    ids=lambda text: text[-25:],
)
def test_what_cannot_be_done_says_why(fight, script, cause):
    before = files(home())
    with pytest.raises(Refused, match=cause):
        played(script)
    assert files(home()) == before


def test_an_earlier_roster_is_not_lost_by_accident(fight):
    with pytest.raises(AgainstRules, match="already a roster heroes"):
        fight.do("roster save foes as HEROES")
    assert list(kept()) == ["Ash", "Birch"]
    fight.do("!")
    assert list(kept()) == ["Thug1", "Thug2", "Thug3"]
    fight.do("roster undo heroes")
    assert list(kept()) == ["Ash", "Birch"]
    fight.do("roster delete heroes")
    assert fight.do("roster list").result == {"rosters": []}
    fight.do("roster undo heroes")
    assert kept()["Ash"]["hp"] == 9


@pytest.mark.parametrize("name", ["..", ".hidden", "C:evil", "NUL", "100%41", "Équipe 夜", "<b>&", "a.", "~"])
def test_any_name_stays_in_the_folder_and_works_from_the_web(name):
    engine, web = Engine(seed=1), Permissions(folder=None)
    for line in ["system palladium", "add Ash", f"roster save Ash as {quote(name)}", "remove Ash"]:
        engine.do(line, web)
    assert [file.parent for file in files(home())] == [folder.folder()]
    assert folder.saved_rosters() == [folder.Listing(name, "palladium", ["Ash"])]
    assert list(engine.do(f"roster load {quote(name)}", web).state["fighters"]) == ["Ash"]


@pytest.mark.parametrize(
    "line", ["save Ash as ../out", "save Ash as ..\\out", "save Ash as ../o.roster", "show o.roster"]
)
def test_the_web_reaches_no_file(line, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    engine = Engine(seed=1)
    for setup in ("system palladium", "add Ash"):
        engine.do(setup)
    with pytest.raises(Refused, match=r"no slash|files cannot be named"):
        engine.do(f"roster {line}", Permissions(folder=None))
    assert files(home()) == files(tmp_path) == {}


def test_a_roster_can_be_a_file_saved_in_any_encoding(fight, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in ("add Zoë side=heroes", "roster save heroes as team.roster"):
        fight.do(line)
    expected, text = kept("team.roster"), (tmp_path / "team.roster").read_text("utf-8").replace("\n", "\r\n")
    for data in (codecs.BOM_UTF8 + text.encode(), text.encode("utf-16"), text.encode("cp1252")):
        (tmp_path / "team.roster").write_bytes(data)
        assert played("system palladium\nroster load team.roster").state["fighters"] == expected
    assert "Zoë" in expected


def edited(data, **changes):
    return json.dumps(json.loads(data) | changes).encode()


SPOILT = {
    "newer": (lambda data: edited(data, format=FORMAT + 1, fighters="elsewhere"), "newer version"),
    "cut short": (lambda data: data[:-40], "is damaged"),
    "empty": (lambda data: b"", "is damaged"),
    "wrong type": (lambda data: data.replace(b'"hp": 9', b'"hp": "nine"'), "is damaged.*hp"),
    "mistyped key": (lambda data: data.replace(b'"hp": 9', b'"hq": 9'), "is damaged.*hq"),
    "twins": (lambda data: data.replace(b'"Birch"', b'"ash"'), "is damaged.*one name"),
    "unknown game": (lambda data: edited(data, system="chess"), "is damaged.*chess"),
    "too deep": (lambda data: data.replace(b'"hp": 9', b'"hp": ' + b"[" * 100_000), "is damaged"),
    "foreign": (lambda data: b'{"name": "Ash"}', "not an Onmark roster"),
    "binary": (lambda data: bytes(range(256)), "not an Onmark roster"),
}


@pytest.mark.parametrize(("spoil", "cause"), SPOILT.values(), ids=SPOILT)
def test_a_roster_that_cannot_be_read_is_named_and_left_untouched(fight, path, spoil, cause):
    for line in ("roster save foes", "roster rest heroes 1 second"):
        fight.do(line)
    path.write_bytes(spoil(path.read_bytes()))
    before = files(home())
    for line in ("show heroes", "load heroes", "rest heroes 1 day", "save heroes", "save heroes !", "delete heroes"):
        with pytest.raises(FileProblem, match=rf"heroes\.roster.*{cause}.*left untouched"):
            fight.do(f"roster {line}")
    assert files(home()) == before
    assert [(one.name, bool(one.problem)) for one in folder.saved_rosters()] == [("foes", False), ("heroes", True)]


def test_a_full_disk_or_a_read_only_roster_changes_nothing(fight, path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # the limit would cut it short, and spoil every later import
    before = files(home())
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))  # noqa: E731
    done = onmark("run", "-", input="roster rest heroes 1 week", preexec_fn=limit)
    assert done.returncode == 1 and "cannot be saved" in done.stderr
    path.chmod(0o444)
    with pytest.raises(FileProblem, match="read-only"):
        fight.do("roster save heroes !")
    assert files(home()) == before


def test_an_effect_that_a_roster_drops_is_named():
    fight = played("system palladium\nadd Kay\neffect Kay venom damage=1D6 turns=6\neffect Kay curse strike=-1")
    assert fight.do("roster save Kay as crew").warnings == ["What ends with this fight is left out: Kay's venom."]
