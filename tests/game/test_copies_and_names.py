"""`copy` and `rename`, in every game."""

import pytest

from onmark import Refused

from helpers.skirmishes import SKIRMISHES, each_game
from helpers.support import played


@each_game
def test_a_copy_is_fresh_and_carries_on_the_numbering(system):
    fight = played(f"{SKIRMISHES[system]}pool Thug chi 4\nspend Thug1 chi 3\nset Thug1 +prone")
    fighters = fight.do("copy Thug1 x2").state["fighters"]
    assert fighters["Thug4"] == fighters["Thug5"] == fighters["Thug2"] != fighters["Thug1"]
    assert fight.do("show Thug4").result["weapons"] == fight.do("show Thug1").result["weapons"]


@each_game
def test_a_copy_can_be_named_and_change_sides(system):
    fight = played(f"{SKIRMISHES[system]}copy Thug2 as Mole side=heroes")
    assert "Mole" in fight.do("set heroes hidden").text
    with pytest.raises(Refused, match="Mole is already here"):
        fight.do("copy Thug1 as Mole")


@each_game
def test_a_new_name_keeps_the_fighter_and_his_place(system):
    fight = played(SKIRMISHES[system])
    before = fight.state["fighters"]
    after = fight.do("rename Thug2 as Scarface").state["fighters"]
    assert list(after) == [name.replace("Thug2", "Scarface") for name in before]
    assert after["Scarface"] == before["Thug2"] and "Thug1,3" in fight.do("show").text
    assert list(fight.do("undo").state["fighters"]) == list(before)
    with pytest.raises(Refused, match="already here"):
        fight.do("rename Thug2 as thug3")


@pytest.mark.parametrize("line", ["add crate1", "add Crate x2", "rename Ash as Crate1", "copy Ash as Crate1"])
def test_a_fighter_cannot_take_the_name_of_an_object(line):
    with pytest.raises(Refused, match="an object's name"):
        played("system gurps\nadd Ash\nobject Crate1 hp=5").do(line)


OGRES = "system gurps\nadd Ash side=heroes\nadd Ogre side=foes\ncopy Ogre x2\ncopy Ogre side=heroes\n"


@pytest.mark.parametrize(("size", "foes"), [(1, ["Ogre"]), (4, ["Ogre", "Ogre1", "Ogre2", "Ogre4"])])
def test_a_variant_counts_the_original_with_his_copies_on_his_side(size, foes):
    (variant,) = played(OGRES).do(f'sim 1 vs "Ogre x{size}" rounds=1 jobs=1').result["variants"]
    assert set(variant["drops"]) == {"Ash", "Ogre3", *foes}


@pytest.mark.parametrize("foe", ["Ogre", "Ogre2", "foes"])
def test_balance_counts_the_original_with_his_copies(foe):
    alone = played("system gurps\nadd Ash side=heroes\nadd Ogre side=foes")
    copied = played("system gurps\nadd Ash side=heroes\nadd Ogre side=foes\ncopy Ogre x2")
    line = "balance {} fights=6 most=1 jobs=1"
    assert copied.do(line.format(foe)).result["chances"] == alone.do(line.format("Ogre")).result["chances"]


def test_a_horror_and_its_copies_are_faced_with_one_roll():
    fight = played("system palladium\nadd Al side=a\nadd Demon side=b horror=12\ncopy Demon x2\nstart\nset Demon up")
    assert fight.do("auto preview").result["lines"] == ["horror Demon,Demon1,Demon2 vs Al"]
