"""An evening of GURPS fantasy by mouse, on a real map and without it, with a real wizard's sheet."""

import os
import re

import pytest
from playwright.sync_api import expect

from onmark import Fight

from helpers.evenings import Evening, Phone
from helpers.map_browsing import Board
from helpers.support import SHARED, needs_shared

CAST = """system gurps
option players=heroes gear=strict group_order=numbered
add Knight side=heroes speed=7 st=14 dx=12 ht=12 dr=4 real_dice
weapon Knight sword skill=15 damage="2d+1 cut" parry=10 hands=1 reach=1
weapon Knight shield block=10 hands=1
weapon Knight mace skill=14 damage="2d+3 cr" parry=10 hands=1 reach=1
add Archer side=heroes speed=6.75 hp=12 ht=11 dr=1 real_dice
weapon Archer bow skill=17 damage="1d+2 imp" ranged blockable hands=2 ammo=1 reload=2 fast_reload=14
add Healer side=heroes speed=5.75 iq=14 fp=5 magery=2 real_dice
weapon Healer staff skill=12 damage="1d+2 cr" reach=1,2
spell Healer mend skill=15 energy=1-4 heals=1
add Troll side=foes speed=5.5 st=18 dx=12 hp=20 dr=1 regeneration=2 bane=fire real_dice
weapon Troll claws skill=13 damage="1d+3 cut" unarmed
add Spider side=foes speed=5.25 hp=4 real_dice
weapon Spider fangs skill=14 damage="1d imp" follow_up="1d tox" follow_up_resist=HT-2 cycles=3 unarmed
add Skeleton x2 side=foes speed=5 hp=9 dr=2 tolerance=unliving vulnerable=cr:2 real_dice
weapon Skeleton blade skill=12 damage="1d cut"
"""
PLACES = """place Troll hex=AP20 facing=n
place Spider hex=AM19 facing=n
place Skeleton1 hex=AQ20 facing=nw
place Skeleton2 hex=AQ19 facing=sw
place Knight hex=AN18 facing=se
place Archer hex=AM18 facing=se
place Rod hex=AO18 facing=se
place Healer hex=AL18 facing=se"""


@needs_shared
@pytest.mark.parametrize("on_its_map", [True, False] if os.environ.get("ONMARK_EVENINGS") else [True])
def test_the_tomb(table, visit, on_its_map):
    served, referee = table(CAST)
    evening = Evening(served, referee)
    evening.add_sheets(Rod="mage-wizard-scholar")
    if on_its_map:
        referee.press("Map")
        referee.page.get_by_label("Choose a map file").set_input_files(SHARED / "maps" / "tomb.dd2vtt")
        evening.board = Board(referee)
        evening.type(PLACES)
    phone = Phone(visit(served.link("Archer"), "phone"))
    for part in (at_the_door, first_round, second_round, third_round, the_end):
        part(evening, referee, phone)
    with Fight() as replayed:
        for line in served.referee.get("/table/export/script").text.splitlines():
            replayed.do(line)
        assert replayed.state == served.state


def at_the_door(evening, referee, phone):
    referee.command("Fright")
    referee.press("All heroes", referee.composer)
    expect(referee.preview).to_contain_text(re.compile(r"Rod fright.*13", re.DOTALL))
    referee.do_it()
    referee.call("Knight: fright", "9")
    phone.roll("fright", 8)
    referee.call("Rod: fright", "10 14 4")
    expect(referee.row("Healer")).to_contain_text("frightened")
    referee.press("Start the fight")


def first_round(evening, referee, phone):
    if evening.board:
        evening.move("Knight", "AP19")
    else:
        referee.act("Close in", heading="Maneuvers")

    phone.choose("Bow", "Skeleton1")
    if evening.board:
        expect(phone.draft.locator(".figures")).to_contain_text(re.compile(r"in the way-4.*range-2", re.I | re.DOTALL))
    phone.send()
    evening.accept()
    phone.roll("hit", 10)
    referee.answer("No defence")
    phone.roll("damage", 4)
    expect(referee.pool("Skeleton1")).to_have_value("7")
    expect(phone.you).to_contain_text("bow 0/1")

    referee.act("Flaming Armor", "Knight", heading="Spells")
    referee.call("Rod: cast", "9")
    expect(referee.row("Rod")).to_contain_text("running Flaming Armor on Knight")
    referee.tab("Spells")
    referee.tick("Who", "Rod")
    referee.act("Say what Flaming Armor does", options={"To DR": 2})
    expect(referee.row("Knight")).to_contain_text("Flaming Armor")

    evening.passes("Healer")
    evening.attack("Troll", "Knight", "Grapple")
    referee.call("Troll: hit", "9")
    referee.answer("Parry")
    referee.call("Knight: parry", "14")
    expect(phone.page.locator("#everyone")).to_contain_text("held by Troll")
    evening.attack("Spider", "Archer")
    evening.hits(9, "2 14 1")
    expect(phone.you).to_contain_text("2 cycles left")
    evening.passes("Skeleton1", "Skeleton2")


def second_round(evening, referee, phone):
    expect(referee.composer.locator(".form-lines")).to_contain_text("escape Knight")
    expect(referee.preview).to_contain_text("to succeed")
    referee.do_it()
    referee.call("Knight: escape", "3 17")
    phone.roll("resist", 14)
    phone.roll("damage", 1)
    phone.choose("Reload bow")
    phone.draft.get_by_role("switch", name="Fast-Draw").check()
    phone.send()
    evening.accept()
    phone.roll("draw", 9)
    expect(referee.row("Archer")).to_contain_text("bow 1/1")

    referee.act("Fireball", heading="Spells", options={"Energy": 3})
    referee.call("Rod: cast", "9")
    referee.act("Mend", "Archer", heading="Spells", options={"Energy": 4})
    referee.call("Healer: cast", "9")
    expect(referee.pool("Archer")).to_have_value("12")
    evening.attack("Troll", "Knight")
    evening.hits(9, 8)
    expect(referee.pool("Knight")).to_have_value("11")  # 8 cutting, against his own DR and the spell's
    evening.passes("Spider", "Skeleton1", "Skeleton2")

    evening.correct("attack Archer vs Skeleton1", "Archer damage", 5)
    evening.apply()
    expect(referee.pool("Skeleton1")).to_have_value("6")


def third_round(evening, referee, phone):
    referee.act("Draw mace", heading="Gear")
    referee.call("Archer: resist", "14 1")
    expect(referee.row("Archer")).not_to_contain_text("poison")
    evening.attack("Archer", "Troll")
    evening.hits(8, 5)
    referee.act("Build up Fireball", heading="Spells", options={"Energy": 3})
    expect(referee.row("Rod")).to_contain_text("holding Fireball (6d burn")

    referee.act("Mend", "Knight", heading="Spells", options={"Energy": 3})
    referee.call("Healer: cast", "8")
    expect(referee.pool("Healer", "FP")).to_have_value("0")
    expect(referee.pool("Troll")).to_have_value("14")  # 8 from the arrow, and 2 grown back
    evening.passes("Troll", "Spider", "Skeleton1", "Skeleton2")


def the_end(evening, referee, phone):
    evening.attack("Knight", "Skeleton1")
    evening.hits(9, "7 16")
    expect(referee.latest).to_contain_text("for 10")  # twice what got past DR, where an arrow did only that
    evening.passes("Archer")
    evening.attack("Rod", "Troll")
    evening.hits(8, "26 16")
    evening.attack("Healer", "Spider")
    evening.hits(8, "6 16")
    evening.let_the_table_play(until="Knight")
    evening.attack("Knight", "Skeleton2")
    evening.hits(9, "7 16")
    evening.won()

    referee.command("Rest")
    referee.tick("Who", "Archer", "Rod", "Healer")
    referee.option("Time", "10 minutes")
    referee.do_it()
    expect(referee.pool("Healer", "FP")).to_have_value("1")
    expect(referee.row("Knight")).not_to_contain_text("Flaming Armor")
    if evening.board:
        evening.board.click((43.333, 18.333))
        expect(evening.board.svg.locator(".door.open")).to_have_count(1)
        expect(evening.page.get_by_text("Click to open the door")).to_be_hidden()
