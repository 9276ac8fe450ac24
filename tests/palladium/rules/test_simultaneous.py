"""The simultaneous attack, a sentence of the rule at a time."""

import pytest

from onmark import Refused

from helpers.support import conditions, do, needs, played, state_of

CAST = """
system palladium
add Ash side=a hp=20 sdc=30 pe=12 strike=2 parry=3
weapon Ash sword damage=2D6
weapon Ash dirk damage=1D6
weapon Ash revolver damage=6D6 gun
add Bo side=b hp=12 sdc=10 pe=10 strike=1 parry=2 dodge=1
weapon Bo club damage=2D4
weapon Bo knife damage="1D6 MD"
weapon Bo pistol damage=4D6 gun
start Ash.initiative=15 Bo.initiative=5
"""
TRADE = "attack Ash vs Bo defend=simultaneous "


def duel(*lines):
    return played(CAST + "\n".join(lines))


def rolled(outcome):
    return [f"{roll['who']}.{roll['for']}" for roll in outcome.rolls]


def explained(outcome, words):
    return any(words in line for line in outcome.why)


def test_the_boxers_both_land_and_the_first_is_up_again():
    fight = duel()
    outcome = do(fight, TRADE + "with=punch reply=punch Ash.hit=12 Ash.damage=3 Bo.hit=9 Bo.damage=4")
    assert outcome.result == {"damage": 3, "damage_back": 4, "hit": True, "reply": "hit"}
    assert (state_of(fight, "Ash")["attacks"], state_of(fight, "Bo")["attacks"], fight.state["up"]) == (3, 3, "Ash")
    do(fight, "attack Ash vs Bo Ash.hit=1")
    assert fight.state["up"] == "Bo"


def test_neither_side_defends_and_both_roll_to_strike():
    outcome = do(duel(), TRADE + "Ash.hit=12 Ash.damage=3 Bo.hit=9 Bo.damage=4")
    assert rolled(outcome) == ["Ash.hit", "Ash.damage", "Bo.hit", "Bo.damage"]


@pytest.mark.parametrize(("dice", "reply"), [("Ash.hit=1 Bo.hit=1", "missed"), ("as=hold Ash.hit=15", "cancelled")])
def test_the_attack_is_spent_even_if_the_reply_never_lands(dice, reply):
    fight = duel()
    assert do(fight, TRADE + dice).result["reply"] == reply
    assert (state_of(fight, "Bo")["attacks"], fight.state["up"]) == (3, "Ash")


def test_a_reply_needs_an_attack_in_hand_and_cannot_borrow():
    fight = duel("set Bo attacks=0")
    with pytest.raises(Refused, match="needs an attack in hand, and Bo has none until the next round"):
        fight.do(TRADE)
    assert do(fight, TRADE + "Ash.hit=1 Bo.hit=10 Bo.damage=2 !").result["reply"] == "hit"


def test_a_reply_cannot_be_answered_in_kind():
    fight = duel("set Ash real_dice")
    outcome = do(fight, TRADE + "Ash.hit=1 Bo.hit=10 Bo.damage=2")
    assert (outcome.pending, state_of(fight, "Ash")["sdc"], state_of(fight, "Ash")["attacks"]) == (None, 28, 3)


def test_drawing_costs_an_attack_unless_a_special_ability_says_otherwise():
    fight = duel("weapon Ash revolver holstered", "weapon Bo pistol holstered", "set Bo quick_draw")
    with pytest.raises(Refused, match="not in hand; draw readies it"):
        fight.do("attack Ash vs Bo with=revolver")
    do(fight, "draw Ash revolver")
    do(fight, "draw Bo pistol")
    assert (state_of(fight, "Ash")["attacks"], state_of(fight, "Bo")["attacks"], fight.state["up"]) == (3, 4, "Bo")


def test_a_reply_needs_a_weapon_in_hand_or_is_a_punch():
    fight = duel(*(f"weapon Bo {name} holstered" for name in ("club", "knife", "pistol")))
    with pytest.raises(Refused, match="Bo's club is not in hand"):
        fight.do(TRADE + "reply=club")
    outcome = do(fight, TRADE + "Ash.hit=1 Bo.hit=10 Bo.damage=1")
    assert "Bo hits Ash with a punch" in outcome.text
    assert explained(outcome, "Ruling: A reply needs a weapon in hand")


def test_a_quick_draw_serves_a_reply():
    fight = duel("weapon Bo pistol holstered", "set Bo quick_draw")
    assert "Bo draws the pistol." in do(fight, TRADE + "reply=pistol Ash.hit=1 Bo.hit=10 Bo.damage=9").text
    assert (state_of(fight, "Ash")["sdc"], state_of(fight, "Bo")["attacks"]) == (21, 3)


@pytest.mark.parametrize(
    ("setup", "dice", "reply"),
    [
        ("set Bo strike=9", "Bo.hit=1", "missed"),
        ("", "Bo.hit=2", "missed"),
        ("", "Bo.hit=3 Bo.damage=2", "hit"),
        ("option min_strike=5", "Bo.hit=3", "missed"),
        ("", "reply=pistol Bo.hit=7", "missed"),
        ("", "reply=pistol Bo.hit=8 Bo.damage=4", "hit"),
        ("option min_gun_strike=5", "reply=pistol Bo.hit=5 Bo.damage=4", "hit"),
    ],
)
def test_a_natural_1_misses_and_so_does_a_total_below_the_least(setup, dice, reply):
    assert do(duel(setup), TRADE + "Ash.hit=1 " + dice).result["reply"] == reply


def test_that_holds_for_every_strike():
    fight = duel("set Ash strike=9", "set Bo strike=0")
    assert rolled(do(fight, "attack Ash vs Bo Ash.hit=1")) == ["Ash.hit"]
    assert rolled(do(fight, "attack Bo vs Ash Bo.hit=3")) == ["Bo.hit"]


@pytest.mark.parametrize(("move", "condition", "dice"), [("disarm", "disarmed", "Bo.hit=1"), ("hold", "held", "")])
def test_a_disarm_or_hold_that_is_answered_needs_only_to_hit(move, condition, dice):
    fight = duel()
    outcome = do(fight, TRADE + f"as={move} Ash.hit=2 {dice}")
    assert conditions(fight, "Bo") == [condition]
    assert explained(outcome, "needs only to hit")


def test_nobody_rolls_with_the_impact():
    fight = duel("option ask_roll=on", "set Ash real_dice", "set Bo real_dice")
    with pytest.raises(Refused, match="nobody rolls with the impact"):
        fight.do(TRADE + "with=punch roll_with")
    assert do(fight, TRADE + "with=punch reply=punch Ash.hit=9 Ash.damage=4 Bo.hit=9 Bo.damage=4").pending is None


def test_a_paired_first_attacker_parries_with_the_other_weapon():
    outcome = do(duel("set Ash paired"), TRADE + "Ash.hit=12 Ash.damage=6 Bo.hit=12 Ash.parry=10")
    assert (outcome.result["reply"], outcome.result["damage"], needs(outcome, "Ash.parry")) == ("parried", 6, [10])


def test_a_paired_defender_parries_and_replies_for_one_attack():
    fight = duel("set Bo paired")
    outcome = do(fight, TRADE + "Ash.hit=12 Bo.parry=12 Bo.hit=12 Bo.damage=5")
    assert (outcome.result["damage"], outcome.result["damage_back"], state_of(fight, "Bo")["attacks"]) == (0, 5, 3)


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("", "with=revolver Ash.hit=1"),
        ("", "reply=pistol Ash.hit=1"),
        ("weapon Ash dirk holstered", "Ash.hit=1"),
    ],
)
def test_the_paired_parry_needs_two_melee_weapons_and_does_not_stop_a_bullet(setup, line):
    outcome = do(duel("set Ash paired", setup), TRADE + line + " Bo.hit=12 Bo.damage=5")
    assert (needs(outcome, "Ash.parry"), outcome.result["reply"]) == ([], "hit")


def test_both_weapons_do_both_damages_on_one_roll_and_leave_no_defence():
    fight = duel("set Ash paired", "set Bo paired")
    outcome = do(fight, TRADE + "with=sword,dirk reply=club,punch Ash.hit=12 Ash.damage=8,4 Bo.hit=12 Bo.damage=5,1")
    assert rolled(outcome) == ["Ash.hit", "Ash.damage", "Ash.damage", "Bo.hit", "Bo.damage", "Bo.damage"]
    assert (outcome.result["damage"], outcome.result["damage_back"]) == (12, 6)


@pytest.mark.parametrize("line", ["with=sword,dirk", "reply=club,knife"])
def test_two_weapons_need_the_skill(line):
    with pytest.raises(Refused, match="needs Paired Weapons"):
        duel().do(TRADE + line)


ENDINGS = {
    "dead": ("with=revolver Ash.hit=15 Ash.damage=33", "left Bo dead"),
    "held": ("as=hold Ash.hit=15", "left Bo in a hold"),
    "coma": (
        "with=revolver Ash.hit=15 Ash.damage=22",
        "Ruling: First to attack, first to hit: the first blow left Bo in a coma",
    ),
    "unconscious": (
        "as=knockout Ash.hit=15",
        "Ruling: First to attack, first to hit: the first blow left Bo knocked out",
    ),
    "prone": ("as=knockdown Ash.hit=15", "Ruling: First to attack, first to hit: the first blow left Bo knocked down"),
}


@pytest.mark.parametrize("condition", ENDINGS)
def test_the_reply_is_cancelled_and_the_explanation_says_why(condition):
    fight, (line, why) = duel(), ENDINGS[condition]
    outcome = do(fight, TRADE + line)
    assert (conditions(fight, "Bo"), outcome.result["reply"], needs(outcome, "Bo.hit")) == (
        [condition],
        "cancelled",
        [],
    )
    assert explained(outcome, why)


@pytest.mark.parametrize("line", [*(line for line, _ in ENDINGS.values()), "as=disarm Ash.hit=15"])
def test_with_first_hit_both_the_reply_is_rolled_as_declared(line):
    outcome = do(duel("option first_hit=both"), TRADE + line + " Bo.hit=10 Bo.damage=8")
    assert (outcome.result["reply"], outcome.result["damage_back"]) == ("hit", 8)


@pytest.mark.parametrize("first", ["Ash.hit=1", "with=revolver Ash.hit=15 Ash.damage=21"])
def test_someone_untouched_or_only_hurt_goes_ahead(first):
    assert do(duel(), TRADE + first + " Bo.hit=10 Bo.damage=8").result["reply"] == "hit"


def test_the_boy_is_disarmed_and_can_only_punch_and_next_time_is_held():
    fight = duel()
    outcome = do(fight, TRADE + "as=disarm reply=knife Ash.hit=15 Bo.hit=10 Bo.damage=1")
    assert "Bo drops the knife. Bo's reply becomes a punch." in outcome.text
    assert explained(outcome, "Bo was disarmed before replying")
    assert do(fight, TRADE + "as=hold reply=punch Ash.hit=15").result["reply"] == "cancelled"
    assert (state_of(fight, "Ash")["sdc"], state_of(fight, "Bo")["attacks"]) == (29, 2)


def test_someone_disarmed_who_replied_with_two_weapons_strikes_with_the_second():
    outcome = do(duel("set Bo paired"), TRADE + "as=disarm reply=knife,club Ash.hit=15 Bo.hit=10 Bo.damage=7")
    assert outcome.result["damage_back"] == 7
    assert explained(outcome, "Ruling: Bo replied with two weapons")


@pytest.mark.parametrize("option", ["", "option first_hit=both"])
def test_the_referee_decides_any_other_change(option):
    fight = duel(option)
    assert do(fight, TRADE + "cancel_reply Ash.hit=15 Ash.damage=3").result["reply"] == "cancelled"
    assert state_of(fight, "Bo")["attacks"] == 3


def test_the_referee_can_cancel_once_the_first_blow_is_known():
    fight = duel("set Bo real_dice")
    assert do(fight, TRADE + "Ash.hit=15 Ash.damage=12").pending["for"] == "hit"
    assert do(fight, "cancel_reply").result["reply"] == "cancelled"


def test_real_dice_see_the_strike_and_then_each_answer_with_its_cost():
    fight = duel("set Bo real_dice")
    asked = do(fight, "attack Ash vs Bo Ash.hit=12 Ash.damage=3")
    assert asked.pending["choices"][:3] == ["parry", "dodge", "simultaneous"]
    for words in (
        "14 to strike.",
        "parry (needs 12; free)",
        "dodge (needs 13; costs the next attack)",
        "strike back with club",
    ):
        assert words in asked.text
    assert do(fight, "simultaneous reply=pistol").pending["target"] == 8
    assert do(fight, "10 20").result["damage_back"] == 20


def test_no_reply_to_an_unseen_attack_or_with_a_slow_weapon():
    fight = duel("weapon Bo leap damage=3D8 cost=2")
    with pytest.raises(Refused, match="from behind or by surprise"):
        fight.do(TRADE + "from=back")
    with pytest.raises(Refused, match="a reply is one attack"):
        fight.do(TRADE + "reply=leap")


def test_a_table_may_cap_replies_or_let_the_first_attacker_dodge():
    fight = duel("option replies=1 dodge_reply=on", "set Ash auto_dodge=4")
    assert do(fight, TRADE + "Ash.hit=1 Bo.hit=12 Ash.dodge=9").result["reply"] == "dodged"
    with pytest.raises(Refused, match="all the simultaneous attacks that this table allows"):
        fight.do(TRADE)


def test_amending_the_first_blow_brings_the_reply_back():
    fight = duel(TRADE + "with=revolver Ash.hit=15 Ash.damage=33")
    do(fight, "amend Ash.damage=13 Bo.hit=10 Bo.damage=6")
    assert (conditions(fight, "Bo"), state_of(fight, "Ash")["sdc"]) == ([], 24)


def test_a_reply_whose_weapon_is_lost_to_one_of_a_group_is_made_with_another_after_that():
    fight = played("system palladium\nadd Rat x2\nadd Bo\nweapon Bo club damage=2\nweapon Bo pin damage=3")
    outcome = do(fight, "attack Rat vs Bo as=disarm reply=club Rat1.hit=15 Rat2.hit=1 Bo.hit=1,15")
    assert outcome.text.endswith("Bo hits Rat2 with the pin for 3. Rat2 has 7 Hit Points left.")


def test_with_ask_first_the_answer_comes_before_the_strike_and_a_reply_survives_a_miss():
    fight = duel("option ask_first=on", "set Bo real_dice")
    asked = do(fight, "attack Ash vs Bo Ash.hit=1")
    assert (asked.pending["for"], asked.rolls) == ("defend", [])
    do(fight, "simultaneous reply=pistol")
    assert do(fight, "15 9").result == {"damage": 0, "damage_back": 9, "hit": False, "reply": "hit"}


def test_with_ask_first_a_defence_is_asked_for_once_and_costs_nothing_against_a_miss():
    fight = duel("option ask_first=on", "set Bo real_dice")
    do(fight, "attack Ash vs Bo Ash.hit=1")
    assert (do(fight, "dodge").pending, state_of(fight, "Bo")["attacks"]) == (None, 4)
    assert do(fight, "amend Ash.hit=12").pending["for"] == "dodge"


def test_a_real_dice_reply_on_the_line_survives_a_miss_and_its_correction():
    fight = duel("set Bo real_dice")
    assert do(fight, "attack Ash vs Bo reply=club Ash.hit=1 Bo.hit=15 Bo.damage=4").result["reply"] == "hit"
    assert do(fight, "amend Ash.hit=15 Ash.damage=3").pending is None
    assert (state_of(fight, "Ash")["sdc"], state_of(fight, "Bo")["sdc"]) == (26, 7)
    do(fight, "amend Ash.hit=1")
    assert (state_of(fight, "Ash")["sdc"], state_of(fight, "Bo")["sdc"]) == (26, 10)


def test_a_reply_chosen_at_the_question_survives_the_strike_being_amended_to_a_miss():
    fight = played("system palladium\nadd Ann hp=20\nadd Ben side=b hp=20 real_dice")
    for line in ("attack Ann vs Ben Ann.hit=15 Ann.damage=2", "simultaneous", "15", "3"):
        fight.do(line)
    assert [one["hp"] + one["sdc"] for one in fight.state["fighters"].values()] == [17, 18]
    fight.do("amend Ann.hit=2")
    assert [one["hp"] + one["sdc"] for one in fight.state["fighters"].values()] == [17, 20]


def test_a_range_that_is_given_holds_for_the_reply_too():
    guns = "add Cy x2 hp=30\nweapon Cy gun damage=1D6 gun range=300\nweapon Cy club damage=1D6"
    fight = played(f"system palladium\n{guns}")
    line = "attack Cy1 vs Cy2 defend=simultaneous range="
    assert [needs(do(fight, f"{line}{feet}"), "Cy2.hit") for feet in (100, 1000)] == [[8], [13]]
    assert "reaches 5 feet" in fight.do(f"{line}1000 reply=club").warnings[0]
