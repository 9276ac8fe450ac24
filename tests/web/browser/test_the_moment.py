"""The screen offers what the moment needs: a fighter's own actions, a defender's answers, and the table as a player."""

import re

import pytest
from playwright.sync_api import expect

AMBUSH = """system gurps
option players=heroes group_order=numbered
add Ash side=heroes speed=7 hp=600 dodge=9 real_dice
weapon Ash sword skill=16 damage="2d cut"
weapon Ash pistol skill=13 damage="2d pi" ranged holstered
add Thug x2 side=foes hp=12
weapon Thug club skill=14 damage="1d cr"
start"""


def written(referee):
    return expect(referee.composer.locator(".form-lines"))


def test_a_fighters_own_actions_are_buttons_with_only_the_options_that_apply(table):
    served, referee = table(f"{AMBUSH}\nspell Ash Glow skill=14 energy=2")
    composer = referee.composer
    expect(composer.locator(".action", has_text="Sword").first).to_contain_text("16, 2d cut")
    expect(composer.locator(".action.barred")).to_contain_text(re.compile("Pistol.*holstered"))
    expect(composer.get_by_label("Hit location").locator(":checked")).to_have_text("torso")
    expect(composer.get_by_label("Shots")).to_have_count(0)
    referee.tick("Target", "Thug1")
    referee.option("Deceptive Attack", 1)
    expect(composer.locator(".gist")).to_contain_text("needs 14")
    referee.option("Rapid Strike")
    written(referee).to_have_text("attack Ash vs Thug1 with=sword deceptive=1 rapid")
    referee.action("Glow", "Spells")
    written(referee).to_have_text("cast Ash Glow")
    referee.act("Draw pistol", heading="Gear")
    assert served.state["up"] == "Thug1"


def test_any_command_is_found_by_searching_and_long_lists_are_narrowed(table):
    _, referee = table(f"{AMBUSH}\nadd Rat x16 side=foes\nhurt Rat1,Rat3,Rat5 200")
    targets = referee.composer.get_by_role("group", name="Target").first
    expect(targets.get_by_text("Rat3", exact=True)).to_be_hidden()
    expect(referee.page.locator("#order summary")).to_have_text("3 fallen")
    targets.get_by_label("Find").fill("rat12")
    expect(targets.locator(".chip").filter(visible=True)).to_have_text(["Rat12"])
    referee.key("Enter")
    written(referee).to_have_text("attack Ash vs Rat12 with=sword")
    referee.key("Escape")
    referee.key(".")
    referee.page.keyboard.type("fright")
    referee.key("Enter")
    written(referee).to_have_text("fright Ash")


def test_in_a_crowd_the_attacker_stands_alone_and_a_side_is_one_click(table):
    _, referee = table(f"{AMBUSH}\nadd Rat x8 side=foes speed=1")
    attackers = referee.composer.get_by_role("group", name="Attackers")
    expect(attackers.locator("label").filter(visible=True)).to_have_text(["Ash"])
    referee.tick("Attackers", "Rat7", "Ash")
    written(referee).to_have_text(re.compile("^attack Rat7 with="))
    referee.command("Fright")
    referee.tick("Who", "All foes")
    written(referee).to_have_text(re.compile("^fright (foes|Thug Rat)$"))


def test_a_defender_retreats_in_one_click(table):
    _, referee = table(f"{AMBUSH}\nnext\nattack Thug1 vs Ash Thug1.hit=10")
    expect(referee.question.get_by_role("button", name=re.compile("^Dodge and retreat"))).to_contain_text("12")
    assert "drop" not in referee.question.inner_text() and referee.question.locator(".field, .switch").count() < 3
    referee.answer("Dodge and retreat")
    expect(referee.question).to_contain_text("needs 12")


def test_the_table_plays_the_foes_and_carries_on_after_a_players_dice_but_not_after_undo(table):
    served, referee = table(f"{AMBUSH}\nnext")
    expect(referee.page.locator("#intention")).to_contain_text("Thug1")
    referee.key("i")
    asked = 0
    while pending := served.post("").json()["pending"]:
        asked += 1
        referee.answer("Dodge") if pending["choices"] else referee.press("Roll it")
    assert asked and served.state["up"] == "Ash"
    referee.press("Undo")
    assert served.state["up"] == "Thug2" and served.post("").json()["pending"] is None


def test_the_cards_small_forms(table):
    served, referee = table("system gurps\nadd Ash side=heroes")
    referee.press("Ash")
    referee.on_card("Pool", Pool_name="chi", Points=6)
    referee.on_card("Spend", From="chi", Points_spent=2)
    expect(referee.panel.locator(".card")).to_contain_text(re.compile("chi.*4"))
    referee.on_card("Effect", Effect_name="dazzled", For_turns=2, To_all_rolls=-2)
    expect(referee.panel.locator(".tags")).to_contain_text("dazzled")
    referee.on_card("Effect", Effect_name="weak", By=-3)
    assert referee.refusals()[0].startswith("Say both which score it changes")
    referee.choose("Changes", "st", referee.panel)
    referee.press("Lay it on")
    expect(referee.page.locator("#log")).to_contain_text("effect Ash weak st=-3")
    referee.on_card("Roll", Against="dx")
    expect(referee.panel.get_by_role("status")).to_contain_text("DX")
    referee.on_card("Rest", For_how_long="10 minutes")
    expect(referee.panel.locator(".tags")).not_to_contain_text("dazzled")
    referee.on_card("Copy", How_many=2, Called="Twin")
    referee.on_card("Rename", New_name="Ash the Bold")
    expect(referee.panel.get_by_role("heading", name="Ash the Bold")).to_be_visible()
    assert [*served.state["fighters"]] == ["Ash the Bold", "Twin1", "Twin2"]


def test_balance_has_a_form_and_a_chart(table):
    _, referee = table(AMBUSH.replace("hp=600", "hp=6"))
    referee.press("Simulate")
    referee.fill(referee.panel, Fights_of_each_size=3)
    referee.press("Find the number")
    expect(referee.panel.locator(".balance .chosen")).to_contain_text(re.compile(r"Thug × \d+\s*\d+%"))


def test_with_three_sides_balance_asks_whose_chance_it_is_and_bystanders_have_no_tactic(table):
    _, referee = table(AMBUSH.replace("hp=600", "hp=6") + "\nadd Wolf side=beasts\nadd Clerk bystander")
    referee.press("Simulate")
    expect(referee.panel.get_by_label(re.compile("^Tactic of"))).to_have_count(3)
    referee.choose("Whose chance", "beasts", referee.panel)
    referee.choose("How foes play", "foes:spread", referee.panel)
    referee.fill(referee.panel, Fights_of_each_size=2)
    referee.press("Find the number")
    expect(referee.panel.locator(".balance h3")).to_contain_text("beasts win")


def test_the_result_of_a_players_roll_is_still_shown_when_the_table_carries_on(table):
    _, referee = table(AMBUSH.replace("skill=14", "skill=30").replace("dodge=9", "dodge=30") + "\nnext")
    referee.press(re.compile("^Let the table play"))
    while "Thug1" in referee.question.locator("code").first.inner_text():
        referee.key("Enter")
        referee.question.wait_for()
    expect(referee.reply).to_contain_text(re.compile("Before that: .*Thug1"))


def test_a_plan_of_two_turns_is_begun_and_its_next_step_stays_on_offer(table):
    archer = 'add Ash side=heroes speed=7\nweapon Ash bow skill=10 damage="1d imp" ranged acc=6'
    served, referee = table(f"system gurps\n{archer}\nadd Thug side=foes hp=60\nstart")
    referee.type("plans Ash vs Thug range=30")
    referee.click(referee.reply.locator("[data-by-turns]").first)
    assert referee.refusals() == [] and served.state["up"] == "Thug"
    referee.type("next")
    referee.click(referee.reply.get_by_role("button", name=re.compile("^attack Ash vs Thug")))
    expect(referee.page.locator("#log")).to_contain_text("attack Ash vs Thug")
    expect(referee.reply.locator(".later")).to_have_count(0)


APART = """system gurps
add Ash side=heroes speed=7
add Thug side=foes speed=6 hp=60
add Birch side=heroes speed=5
weapon Ash club skill=16 damage="2d cr"
weapon Birch club skill=16 damage="2d cr"
start"""


@pytest.mark.parametrize(
    ("plan", "step"), [("Do it: Overwhelm", "coord overwhelm"), ("Do it: Separately", "attack Birch")]
)
def test_a_plan_for_two_whose_turns_are_apart_keeps_its_next_step_on_offer(table, plan, step):
    served, referee = table(APART)
    referee.type("plans Ash Birch vs Thug")
    referee.click(referee.reply.get_by_role("button", name=plan).first)
    assert referee.refusals() == [] and served.state["up"] == "Thug"
    later = referee.reply.get_by_role("button", name=re.compile(f"^{step}"))
    referee.click(later)
    assert len(referee.refusals()) == 1
    referee.type("next")
    referee.click(later)
    assert referee.refusals() == []
    expect(referee.page.locator("#log")).to_contain_text(step)


def test_the_table_carries_on_behind_an_open_panel(table):
    served, referee = table(AMBUSH.replace("skill=14", "skill=30").replace("dodge=9", "dodge=30") + "\nnext")
    referee.press(re.compile("^Let the table play"))
    referee.press("Simulate")
    referee.press("Find the number")
    chart = referee.panel.locator(".balance")
    expect(chart).to_be_visible()
    served.post("auto")
    expect(referee.question.locator("code").first).to_contain_text("Thug2")
    expect(chart).to_be_visible()


def test_every_member_of_a_group_takes_in_the_one_who_was_copied(table):
    _, referee = table("system gurps\nadd Thug side=foes\ncopy Thug x2\nadd Ash side=heroes")
    referee.tab("Plans")
    group = referee.page.get_by_role("group", name="Attackers")
    referee.click(group.get_by_role("button", name="Every Thug"))
    assert {"Thug", "Thug1", "Thug2"} <= set(group.locator(":checked").evaluate_all("all => all.map(one => one.value)"))
