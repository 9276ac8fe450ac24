"""What the lists, the odds and the advice say where spells and monsters' traits meet the other rules."""

import pytest

import onmark

BLIGHT = 'spell Mage blight kind=melee skill=15 energy=3 damage="3d tox" throw=14 resist=HT'
BALL = 'spell Mage ball kind=missile skill=15 energy=1-3 damage="1d burn" throw=14'


def fight_with(*lines: str) -> onmark.Fight:
    fight = onmark.Fight(seed=1)
    start = (
        "system gurps",
        "option critical_tables=off",
        "add Mage side=a fp=30 magery=3 speed=7",
        "add Orc side=b hp=20",
    )
    for line in (*start, *lines):
        fight.do(line)
    return fight


@pytest.mark.parametrize(("orc", "choice"), [("ht=8", "cast Mage blight"), ("ht=14 magic_resistance=5", "knife")])
def test_the_default_tactic_counts_the_chance_of_resisting(orc: str, choice: str) -> None:
    fight = fight_with(BLIGHT, 'weapon Mage knife skill=12 damage="1d cr"', f"set Orc {orc}", "start")
    assert choice in fight.do("auto preview").text


def test_the_odds_of_casting_a_melee_spell_say_how_often_it_is_resisted() -> None:
    found = fight_with(BLIGHT.replace("3d", "1"), "set Orc ht=14").do("odds cast Mage blight vs Orc defend=none").result
    assert 0 < found["resisted"] < found["hit"]


def test_a_missile_stops_growing_once_a_turn_is_spent_otherwise() -> None:
    fight = fight_with(BALL, "start", "cast Mage ball Mage.cast=9")
    assert "2 more turns to build" in fight.do("status").text
    fight.do("next")
    fight.do("defend Mage")
    assert "to build" not in fight.do("status").text


def test_a_spell_shows_the_same_turns_on_caster_and_subject() -> None:
    fight = fight_with(
        "spell Mage armor skill=14 energy=2 lasts=60 dr=2", "start", "cast Mage armor vs Orc Mage.cast=9"
    )
    for turns in (59, 59, 58, 58):
        fight.do("next")
        assert fight.do("status").text.count(f"{turns} turns") == 2


@pytest.mark.parametrize("verb", ["attack", "grapple"])
def test_odds_list_the_roll_to_hear(verb: str) -> None:
    needs = fight_with("set Orc invisible").do(f"odds {verb} Mage vs Orc defend=none").result["needs"]
    assert [(one["for"], one["target"]) for one in needs] == [("hearing", 8), ("hit", 4)]


def test_odds_of_dousing_say_that_more_readies_are_needed() -> None:
    fight = fight_with("option catching_fire", 'hurt Orc damage="10 burn"')
    assert "2 more after this one" in fight.do("odds douse Orc").text


@pytest.mark.parametrize(("setting", "stopped"), [("set Orc dark_vision", True), ("set Mage invisible", False)])
def test_a_wait_is_set_off_only_by_one_who_is_seen(setting: str, stopped: bool) -> None:
    fight = fight_with("map 10x10", "place Mage hex=C2", "place Orc hex=F8", setting, "wait Orc hex=C4")
    assert fight.do("move Mage to=C6").result.get("stopped", False) is stopped


def test_one_whom_wounds_cannot_stop_is_left_for_last_and_then_crippled() -> None:
    fight = fight_with(
        'weapon Mage sword skill=16 damage="2d cut"',
        "set Orc supernatural_durability weakness=silver",
        'weapon Orc axe skill=14 damage="2d cut"',
        "hurt Orc 30",
        "add Imp side=b",
        'weapon Imp knife skill=10 damage="1d cut"',
        "start",
    )
    assert "vs Imp" in fight.do("auto preview").text
    fight.do("remove Imp")
    assert any(limb in fight.do("auto preview").text for limb in ("arm", "hand", "leg", "foot"))
    assert "his weakness (silver)" in fight.do("sim 1 jobs=1 rounds=1").text


def test_an_object_has_no_torso() -> None:
    fight = fight_with("map 10x10", "place Mage hex=C2 facing=s", "object Crate hex=C3 like=glass")
    fight.do("attack Mage vs Crate Mage.hit=8")
    told = fight.do("why").text
    assert "to Crate" in told and "torso" not in told


def test_a_limb_is_said_to_be_crippled_only_once() -> None:
    fight = fight_with('weapon Mage gun skill=20 damage="3d pi" ranged rof=6 rcl=1')
    told = fight.do('attack Mage vs Orc at="right arm" shots=2 defend=none Mage.hit=7 Mage.damage=12,12').text
    assert told.count("is crippled") == 1


@pytest.mark.parametrize("damage", ["1d burn", "1d burn/point", "1d burn per point"])
def test_a_spells_damage_may_be_typed_as_the_books_give_it(damage: str) -> None:
    fight = fight_with(f'spell Mage scorch skill=14 energy=1-3 damage="{damage}"')
    assert fight.do("cast Mage scorch vs Orc energy=2 Mage.cast=9 Mage.damage=8").state["fighters"]["Orc"]["hp"] == 12
