"""Playing from phones, in a browser."""

from playwright.sync_api import expect

from helpers.browsing import Referee
from helpers.map_browsing import Board
from helpers.seated import lines_played, party


def phones(served, visit, *names):
    return [visit(served.link(name), "phone") for name in names]


def counted(referee):
    """How many keys and clicks the referee's page has had since."""
    referee.page.evaluate("""() => {
        window.presses = 0;
        for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => window.presses++, true);
    }""")
    return lambda: referee.page.evaluate("window.presses")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, heading, action):
    page.locator("summary", has_text=heading).click()
    page.locator("#actions .action", has_text=action).click()
    return page.get_by_role("dialog")


def join(page, weapon=None):
    press(page, "Choose and join")
    if weapon:
        page.get_by_label("Your weapon").select_option(weapon)
    return page.get_by_role("dialog")


def roll(page, **totals):
    for name, total in totals.items():
        page.locator(f"#die-{name}").fill(total)
    press(page, "Send my dice")
    expect(page.locator(".dice")).to_have_count(0)


def test_three_phones_plan_and_roll_an_overwhelm_while_the_referee_presses_one_key(table, visit):
    served, referee = table(party("gurps", "propose", "set heroes real_dice", "set Ogre dodge=1"))
    presses, (ash, birch, cinder) = counted(referee), phones(served, visit, "Ash", "Birch", "Cinder")
    expect(ash).to_have_title("Your turn · Ash · Onmark")
    choose(ash, "Teamwork", "Overwhelm together")
    press(ash, "Invite them")
    expect(birch).to_have_title("Ash invites you: Overwhelm Ogre together · Birch · Onmark")
    expect(join(birch, "attack:flame").locator(".figures")).to_contain_text("19")
    press(birch, "Join")
    expect(cinder.locator(".plan")).to_contain_text("Ash and Birch are in")
    expect(join(cinder).locator(".figures")).to_contain_text("3 attackers-6")
    press(cinder, "Join")

    expect(referee.page.locator(".proposal.due")).to_contain_text("with=bolt,flame,axe")
    referee.key("v")
    for phone in (ash, birch, cinder):
        expect(phone.get_by_label("To hit (3d6)")).to_be_visible()
    birch.get_by_role("switch", name="Opt out").check()
    roll(cinder, hit="9", damage="4")
    roll(birch, hit="11", damage="6")
    expect(ash.locator(".plan")).to_contain_text("Yet to roll: Ash.")
    expect(ash.get_by_role("switch", name="Opt out")).not_to_be_checked()
    roll(ash, hit="10", damage="3")

    expect(referee.latest).to_contain_text("Ash and Cinder try to overwhelm Ogre")
    assert "out=Birch" in lines_played(served)[-1] and served.state["fighters"]["Ogre"]["hp"] == 90 - 6 - 6 - 3
    expect(birch.get_by_role("list", name="Your rolls")).to_contain_text("11 on 3d6")
    assert presses() == 1 and ash.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_three_phones_plan_and_roll_a_hero_coordinated_attack(table, visit):
    served, referee = table(party("hero6", "propose", "set heroes real_dice", "option knockback=off"))
    presses, (ash, birch, cinder) = counted(referee), phones(served, visit, "Ash", "Birch", "Cinder")
    choose(ash, "Teamwork", "oordinate")
    press(ash, "Invite them")
    for phone in (birch, cinder):
        expect(join(phone).locator(".figures")).not_to_contain_text("DCV")
        press(phone, "Join")
    expect(referee.page.locator(".proposal.due")).to_contain_text("coord Ash Birch Cinder vs Ogre")
    referee.key("v")
    roll(birch, teamwork="9", hit="8", damage="30/8")
    cinder.get_by_role("switch", name="Opt out").check()
    roll(cinder)
    expect(ash.locator(".plan")).to_contain_text("Ash, Birch and Cinder are in. Yet to roll: Ash.")
    roll(ash, teamwork="10", hit="7", damage="20/6")
    expect(referee.latest).to_contain_text("Ash and Birch strike together")
    assert lines_played(served)[:2] == ["hold Ash", "hold Birch"] and served.state["up"] == "Cinder"
    assert served.state["fighters"]["Ogre"]["stun"] == 190 - 28 - 18 and presses() == 1


def test_a_palladium_reply_from_a_phone(table, visit):
    script = party("palladium", "propose", "set Ogre initiative=200 strike=9", "weapon Ogre club damage=3")
    served, referee = table(script + "\nset Birch real_dice")
    presses, (ash, birch) = counted(referee), phones(served, visit, "Ash", "Birch")
    ash.locator("#actions .action", has_text="Bolt").first.click()  # before his turn
    expect(ash.get_by_role("dialog")).to_contain_text("The least that you must roll")
    press(ash, "Send to the referee")
    birch.locator("#actions .action", has_text="Sword").first.click()
    expect(birch.get_by_role("dialog")).to_be_visible()  # which must make way for the question
    referee.tick("Target", "Birch")
    referee.do_it()
    birch.get_by_role("button", name="Strike back with sword").click()
    for die, total in (("d20", "14"), ("d8", "6")):
        expect(birch.locator(".ask h2")).to_contain_text(die, ignore_case=True)
        birch.locator(".ask input").fill(total)
        press(birch, "Send")
    expect(birch.locator(".cost")).to_contain_text("That cost you 3")
    expect(birch.locator(".lately")).to_contain_text("Hit against Ogre 14")
    expect(birch.get_by_role("dialog")).to_contain_text("Sword")
    assert served.state["fighters"]["Ogre"]["sdc"] == 90 - 6
    expect(referee.page.locator(".proposal.due")).to_be_visible()
    referee.key("v")
    expect(ash.get_by_role("list", name="Your rolls")).to_contain_text("Hit against Ogre")
    assert presses() == 3


def on_the_map(page, hex):
    board = page.locator("svg.board")
    board.locator(".token").first.wait_for()
    board.scroll_into_view_if_needed()
    return Board(Referee(page)).at(hex)


def test_a_player_drags_his_token_and_another_plans_a_step_and_an_attack_by_tapping(serve, visit):
    places = ["map 7x6", "place Ash hex=B2", "place Birch hex=D2 facing=s", "place Ogre hex=D4"]
    served = serve(party("gurps", "direct", *places))
    ash, birch = phones(served, visit, "Ash", "Birch")
    birch.touchscreen.tap(*on_the_map(birch, "C3"))
    expect(birch.get_by_role("dialog").get_by_role("heading")).to_have_text("Step")
    press(birch, "To the hex: pick on the map")
    birch.touchscreen.tap(*on_the_map(birch, "D3"))
    press(birch, "Do it in my turn")
    expect(birch.locator(".plan")).to_contain_text("Step to D3")
    birch.touchscreen.tap(*on_the_map(birch, "D4"))
    expect(birch.get_by_role("dialog")).to_contain_text("It comes after Step to D3")
    press(birch, "Do it in my turn")
    expect(birch.locator(".plan")).to_have_count(2)

    expect(ash.locator("#map-reach path").last).to_be_visible()
    ash.mouse.move(*on_the_map(ash, "B2"))
    ash.mouse.down()
    ash.mouse.move(*on_the_map(ash, "B5"), steps=2)
    ash.mouse.up()
    expect(ash.locator(".turn")).to_contain_text("Cinder is up")
    assert lines_played(served) == ["move Ash to=B5", "step Birch to=D3", "attack Birch vs Ogre with=sword"]


def test_the_referee_changes_a_proposal_and_revokes_a_link(table, visit):
    served, referee = table(party("gurps"))
    (ash,) = phones(served, visit, "Ash")
    ash.locator("#actions .action", has_text="Bolt").first.click()
    ash.get_by_label("Hit location").select_option("skull")
    expect(ash.get_by_role("dialog").locator(".figures")).to_contain_text("-7")
    press(ash, "Send to the referee")
    referee.press("Change", referee.page.locator(".proposal"))
    expect(referee.composer.get_by_label("Hit location")).to_have_value("skull")
    expect(ash.locator("#plans")).to_contain_text("with a change")
    referee.page.on("dialog", lambda dialog: dialog.accept())
    referee.press("Players")
    referee.press("Revoke the link for Ash")
    expect(ash.locator("#offline")).to_contain_text("no longer good")
    ash.close()


def test_an_open_form_follows_a_foe_who_moves(serve, visit):
    served = serve(party("gurps", "propose", "map 12x14", "place Ash hex=C3", "place Ogre hex=C6"))
    (ash,) = phones(served, visit, "Ash")
    ash.locator("#actions .action", has_text="bolt").click()
    expect(ash.locator("#draft")).to_contain_text("3 yards")
    served.play("place Ogre hex=C13")
    expect(ash.locator("#draft")).to_contain_text("10 yards")
