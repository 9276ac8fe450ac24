import pytest

from onmark import Refused

from helpers.support import conditions, do, needs, played, state_of

CAST = """
system gurps
option critical_tables=off hesitation=on
add Rook side=a speed=7 dx=11 will=11
weapon Rook pistol skill=14 damage="2d pi" ranged acc=2
weapon Rook club skill=12 damage="1d cr"
weapon Rook knife skill=12 damage="1d imp" holstered fast_draw=13
add Sarge side=a speed=6 combat_reflexes leadership=14
weapon Sarge rifle skill=14 damage="2d pi" ranged
add Post side=b speed=1 hp=100 dr=50 combat_reflexes
weapon Post fist skill=12 damage="1d cr"
"""
SHOOT = "attack Rook vs Post"
MISS = f"{SHOOT} Rook.hit=15"
ROUND = "next\nnext\n"  # Sarge's turn and the Post's
MOB = "add Mook x4 side=c speed=3\noption group_order=numbered\n"


def fight_of(script=""):
    return played(CAST + script)


def rolls(fight, line, who="Rook"):
    """The numbers needed not to hesitate."""
    return needs(do(fight, line), f"{who}.hesitate")


def refusal(fight, line):
    with pytest.raises(Refused) as caught:
        fight.do(line)
    return str(caught.value)


def lost(fight, who="Rook"):
    return state_of(fight, who).get("lost_turns", 0)


def ruled(outcome, words):
    return any(line.startswith("Ruling:") and words in line for line in outcome.why)


def test_it_is_off_by_default():
    assert rolls(played("system gurps\nadd Rook\nstart"), "move Rook away") == []


@pytest.mark.parametrize(("option", "needed"), [("on", [8]), ("off", []), ("A", [8]), ("b", [])])
def test_it_is_on_for_everyone_or_for_one_side(option, needed):
    assert rolls(fight_of(f"option hesitation={option}\nstart"), "move Rook toward") == needed


def test_nobody_hesitates_before_start():
    assert rolls(fight_of(), MISS) == []


@pytest.mark.parametrize(
    ("keys", "needed"),
    [
        *((f"reflexes={points}", [score]) for points, score in ((0, 8), (4, 8), (5, 10), (9, 10), (10, 12), (14, 12))),
        *((keys, []) for keys in ("reflexes=15", "reflexes=45", "combat_reflexes", "ets")),
    ],
)
def test_the_tiers(keys, needed):
    assert rolls(fight_of(f"set Rook {keys}\nstart"), "move Rook toward") == needed


def test_points_between_tiers_are_a_named_ruling():
    assert ruled(do(fight_of("set Rook reflexes=7\nstart"), "talk Rook"), "between two tiers")


@pytest.mark.parametrize(("points", "dodge"), [(5, 10), (10, 10), (15, 11)])
def test_only_the_top_tier_has_the_printed_bonuses(points, dodge):
    fight = fight_of(f"set Rook reflexes={points}")
    assert needs(do(fight, "attack Post vs Rook Post.hit=9 Rook.dodge=8"), "Rook.dodge") == [dodge]


@pytest.mark.parametrize(
    ("first", "second", "change"),
    [
        (MISS, MISS, False),
        (MISS, "attack Rook vs Sarge Rook.hit=15", False),  # another target
        (MISS, f"{MISS} with=club", False),
        (MISS, f"{SHOOT} all_out=determined Rook.hit=16", True),
        (MISS, "aim Rook vs Post", True),
        (MISS, "move Rook away", True),
        ("aim Rook vs Post", "aim Rook vs Post", False),
        ("aim Rook vs Post", f"{SHOOT} defend=none Rook.hit=10", False),
        ("aim Rook vs Post", f"{SHOOT} all_out=determined defend=none Rook.hit=10", False),
        ("aim Rook vs Post", "move Rook toward", True),
        ("move Rook toward", "move Rook toward", False),
        ("move Rook toward", "move Rook away", True),
        ("wait Rook", "wait Rook", False),
        ("wait Rook", MISS, True),
    ],
)
def test_what_counts_as_a_change(first, second, change):
    fight = fight_of(f"start\n{first} Rook.hesitate=8\n{ROUND}")
    assert len(rolls(fight, second)) == change


def test_the_first_action_is_a_change_for_a_late_arrival_too():
    fight = fight_of("start\nnext\nadd Tardy side=a speed=5.5\nnext")
    outcome = do(fight, "move Tardy toward Tardy.hesitate=8")
    assert needs(outcome, "Tardy.hesitate") == [8]
    assert ruled(outcome, "starting to act is a change")


def test_extra_attacks_need_no_further_roll_and_hesitating_loses_them_all():
    fight = fight_of(f"set Rook attacks=2\nstart\n{MISS} Rook.hesitate=8")
    assert rolls(fight, MISS) == []
    assert fight_of(f"set Rook attacks=2\nstart\n{SHOOT} Rook.hesitate=9").state["up"] == "Sarge"


@pytest.mark.parametrize("total", [9, 14])
def test_a_lost_turn_does_not_reset_what_he_was_doing(total):
    fight = fight_of(f"start\n{MISS} Rook.hesitate=8\n{ROUND}move Rook toward Rook.hesitate={total}\n{ROUND}")
    assert rolls(fight, MISS) == []


@pytest.mark.parametrize("spend", ["next", "nothing Rook"])
def test_nor_does_one_that_is_spent_by_hand(spend):
    fight = fight_of(f"start\n{MISS} Rook.hesitate=8\nhesitate Rook Rook.hesitate=14\n{ROUND}{spend}\n{ROUND}")
    assert rolls(fight, MISS) == []


@pytest.mark.parametrize("line", ["next", "nothing Rook"])
def test_do_nothing_needs_no_roll_but_acting_again_does(line):
    fight = fight_of(f"start\n{MISS} Rook.hesitate=8\n{ROUND}")
    assert rolls(fight, line) == []
    do(fight, "next")
    do(fight, "next")
    assert rolls(fight, SHOOT) == [8]


@pytest.mark.parametrize(
    ("option", "total", "again"),
    [
        *(("reroll", total, []) for total in (9, 12)),
        *(("reroll", total, [8]) for total in (13, 14, 16)),
        ("delay", 13, []),
        ("delay", 14, [8]),
    ],
)
def test_a_failure_loses_the_turn_and_a_bad_one_rolls_again(option, total, again):
    fight = fight_of(f"option miss_by_five={option}\nstart")
    outcome = do(fight, f"{SHOOT} Rook.hesitate={total}")
    assert (outcome.result["acted"], needs(outcome, "Rook.hit"), fight.state["up"]) == (False, [], "Sarge")
    assert conditions(fight, "Rook") == ["hesitating"]
    assert ruled(outcome, f"miss_by_five={option}") == (total == 13)
    do(fight, "next")
    do(fight, "next")
    assert conditions(fight, "Rook") == []
    assert rolls(fight, SHOOT) == again


def test_a_near_miss_buys_only_that_action_and_only_next_turn():
    delayed = f"start\n{SHOOT} Rook.hesitate=9\n{ROUND}"
    assert "no roll for attack" in " ".join(do(fight_of(delayed), "show").text.split())
    assert rolls(fight_of(delayed), "move Rook away") == [10]
    assert rolls(fight_of(f"{delayed}next\n{ROUND}"), SHOOT) == [8]


@pytest.mark.parametrize("turns", [1, 3, 6])
def test_a_critical_failure_loses_a_die_of_turns_and_then_anything_goes(turns):
    fight = fight_of(f"start\n{SHOOT} Rook.hesitate=17 Rook.freeze={turns}\n{ROUND}")
    for left in range(turns - 1, 0, -1):
        assert f"hesitating for {left} more turn" in refusal(fight, "move Rook away")
        assert f"hesitating: {left} turn" in " ".join(do(fight, "show").text.split())
        for _ in range(3):
            do(fight, "next")
    assert fight.state["round"] == turns + 1
    assert rolls(fight, "defend Rook") == []
    do(fight, "next")
    do(fight, "next")
    assert rolls(fight, SHOOT) == [8]


def test_a_17_is_only_a_near_miss_for_someone_who_needs_16():
    fight = fight_of(f"set Rook reflexes=10 +cover\nstart\ntalk Rook Rook.hesitate=17\n{ROUND}")
    assert rolls(fight, "talk Rook") == []


def test_a_hesitating_fighter_defends_normally():
    fight = fight_of(f"start\n{SHOOT} all_out=determined Rook.hesitate=18 Rook.freeze=4\nnext")
    assert needs(do(fight, "attack Post vs Rook Post.hit=9 Rook.dodge=8"), "Rook.dodge") == [10]


OFFENSIVE = ["wait Rook", "wait Rook covering=2", "move Rook toward", SHOOT, f"{SHOOT} all_out=determined"]
OFFENSIVE += ["slam Rook vs Post"]
UNLISTED = ["aim Rook vs Post", "evaluate Rook vs Post", "feint Rook vs Post with=club", "concentrate Rook"]
UNLISTED += [f"{SHOOT} moving", "posture Rook kneeling", "rally Rook"]
DEFENSIVE = ["move Rook away", f"{SHOOT} wild", "talk Rook", "drop Rook", "posture Rook prone", "duck Rook"]
DEFENSIVE += ["duck Rook partial", "defend Rook"]


@pytest.mark.parametrize(
    ("line", "in_the_open", "under_cover"),
    [
        *((line, 8, 8) for line in OFFENSIVE + UNLISTED),
        *((line, 10, 12) for line in DEFENSIVE),
        ("ready Rook knife", 8, 12),
    ],
)
def test_defensive_moves_are_easier_and_easier_still_under_cover(line, in_the_open, under_cover):
    outcome = do(fight_of("start"), f"{line} Rook.hesitate=16")
    assert (needs(outcome, "Rook.hesitate"), outcome.result["acted"]) == ([in_the_open], False)
    assert ruled(outcome, "counts as offensive") == (line in UNLISTED)
    assert rolls(fight_of("set Rook +cover\nstart"), f"{line} Rook.hesitate=16") == [under_cover]


def test_a_wild_attack_is_at_minus_ten():
    assert needs(do(fight_of("start"), f"{SHOOT} wild Rook.hesitate=10 Rook.hit=9"), "Rook.hit") == [4]


def test_ducking_gives_cover_only_if_he_does_it():
    assert "cover" not in conditions(fight_of("start\nduck Rook Rook.hesitate=11"), "Rook")
    assert rolls(fight_of(f"start\nduck Rook Rook.hesitate=10\n{ROUND}"), "talk Rook") == [12]


def test_a_switch_that_takes_a_ready_needs_the_roll_and_a_free_one_does_not():
    fight = fight_of("weapon Rook pistol set=kit\nweapon Rook club set=kit\nability Rook field set=kit dr=5\nstart")
    assert rolls(fight, "switch Rook club") == []
    assert rolls(fight, "switch Rook field Rook.hesitate=9") == [8]
    assert state_of(fight, "Rook")["active"] == ["club"]


@pytest.mark.parametrize(("total", "drawn"), [(11, "ready"), (12, "holstered"), (16, "holstered"), (17, "dropped")])
def test_drawing_takes_a_dx_roll(total, drawn):
    fight = fight_of("start")
    outcome = do(fight, f"ready Rook knife Rook.hesitate=8 Rook.draw={total}")
    assert (needs(outcome, "Rook.draw"), outcome.result["drawn"], fight.state["up"]) == ([11], drawn, "Sarge")
    do(fight, "next")
    do(fight, "next")
    if drawn != "ready":
        assert drawn in refusal(fight, f"{SHOOT} with=knife")
        again = do(fight, "ready Rook knife")
        assert (needs(again, "Rook.hesitate"), needs(again, "Rook.draw")) == ([], [11] * (drawn == "holstered"))


def test_someone_who_hesitates_does_not_try_to_draw():
    outcome = do(fight_of("start"), "ready Rook knife Rook.hesitate=9")
    assert (outcome.result["drawn"], needs(outcome, "Rook.draw")) == ("holstered", [])


def test_there_is_no_fast_draw():
    assert "no Fast-Draw" in refusal(fight_of("start"), "ready Rook knife fast")


@pytest.mark.parametrize("exempt", ["set Rook combat_reflexes", "set Rook reflexes=15", "option hesitation=off"])
def test_the_top_tier_draws_as_printed(exempt):
    outcome = do(fight_of(f"{exempt}\nstart"), "ready Rook knife")
    assert (outcome.rolls, outcome.result["drawn"]) == ([], "ready")
    for total, up in ((13, "Rook"), (14, "Sarge")):
        outcome = do(fight_of(f"{exempt}\nstart"), f"ready Rook knife fast Rook.draw={total}")
        assert (needs(outcome, "Rook.draw"), outcome.result["drawn"], outcome.state["up"]) == ([13], "ready", up)


@pytest.mark.parametrize(("total", "bonus"), [(14, 0), (13, 0), (12, 1), (9, 2), (4, 5), (15, 0), (18, 0)])
def test_a_briefing_adds_half_the_margin(total, bonus):
    assert rolls(fight_of(f"brief Sarge Sarge.leadership={total}\nstart"), "talk Rook") == [10 + bonus]


def test_a_briefing_is_for_allies_and_comes_before_the_fight():
    fight = fight_of("add Thug side=b speed=9\nbrief Sarge Sarge.leadership=8\nstart")
    assert rolls(fight, "talk Thug", "Thug") == [10]
    assert "before the fight" in refusal(fight, "brief Sarge")


@pytest.mark.parametrize(("option", "offensive"), [("defensive", 8), ("all", 14)])
def test_briefing_and_preparation_count_on_defensive_moves_and_will_or_on_everything(option, offensive):
    ready = f"option briefing={option}\nset Rook prepared=4\nbrief Sarge Sarge.leadership=10\nstart\n"
    assert rolls(fight_of(ready), SHOOT) == [offensive]
    assert rolls(fight_of(ready), "move Rook away") == [16]
    assert needs(do(fight_of(ready + "perceive Rook"), "will Rook"), "Rook.will") == [17]


def test_preparation_is_at_most_five():
    assert "5" in refusal(fight_of(), "set Rook prepared=6")


@pytest.mark.parametrize(("total", "left"), [(15, 5), (14, 4), (13, 4), (10, 3), (7, 2), (3, 0)])
def test_a_rally_takes_half_the_margin_and_at_least_one_off_lost_turns(total, left):
    fight = fight_of(f"start\n{SHOOT} Rook.hesitate=18 Rook.freeze=6\nrally Sarge Sarge.leadership={total}")
    assert (lost(fight), fight.state["up"]) == (left, "Post")
    assert ("hesitating" in conditions(fight, "Rook")) == bool(left)


def test_a_rally_is_a_whole_turn_and_helps_only_allies():
    fight = fight_of(MOB + "set Sarge maneuvers=2 attacks=2\nstart\nnext\nperceive Rook Mook turns=3")
    do(fight, "rally Sarge Sarge.leadership=10")
    assert (lost(fight), lost(fight, "Mook2"), fight.state["up"]) == (1, 3, "Mook1")


def test_perceiving_loses_turns_even_with_hesitation_off():
    fight = fight_of("option hesitation=off\nperceive Rook turns=2\nstart")
    for left in (2, 1):
        assert f"taking in the scene for {left} more turn" in refusal(fight, SHOOT)
        for _ in range(3):
            do(fight, "next")
    assert do(fight, MISS).result["acted"]


@pytest.mark.parametrize(("total", "left"), [(11, 0), (12, 3)])
def test_a_will_roll_ends_the_perceiving(total, left):
    fight = fight_of("option hesitation=off\nstart\nperceive Rook turns=3")
    assert needs(do(fight, f"will Rook Rook.will={total}"), "Rook.will") == [11]
    assert (lost(fight), fight.state["up"]) == (left, "Rook")


def test_combat_reflexes_loses_no_turns_perceiving():
    fight = fight_of("perceive a turns=2")
    assert (lost(fight), lost(fight, "Sarge")) == (2, 0)
    assert "Combat Reflexes" in refusal(fight, "perceive Sarge")


def test_will_does_not_end_a_freeze():
    fight = fight_of(f"start\n{SHOOT} Rook.hesitate=18 Rook.freeze=6\nperceive Rook")
    assert "not losing turns to perceiving" in refusal(fight, "will Rook")


def test_a_wait_needs_its_roll_and_its_response_does_not():
    fight = fight_of("start\nwait Rook Rook.hesitate=8")
    outcome = do(fight, "coord overwhelm Rook Sarge vs Post Rook.hit=13 Sarge.hit=13")
    assert (needs(outcome, "Rook.hesitate"), needs(outcome, "Rook.hit")) == ([], [11])


def test_someone_who_hesitates_over_his_wait_cannot_coordinate():
    fight = fight_of("start\nprepare Rook Sarge vs Post Rook.hesitate=9")
    assert "must be on Wait" in refusal(fight, "coord overwhelm Rook Sarge vs Post")


def test_if_the_last_attacker_hesitates_the_rest_go_on_waiting():
    fight = fight_of("set Sarge speed=8\nstart\nwait Sarge")
    line = "coord wound Rook Sarge vs Post"
    outcome = do(fight, f"{line} Rook.hesitate=9")
    assert (outcome.result["acted"], len(outcome.rolls), conditions(fight, "Sarge")) == (False, 1, ["waiting"])
    do(fight, "next")
    do(fight, "wait Sarge")
    assert [roll["for"] for roll in do(fight, f"{line} Rook.hit=13 Sarge.hit=13").rolls] == ["hit", "hit"]


GROUP_ROLL = "hesitate Mook Mook1.hesitate=8 Mook2.hesitate=10 Mook3.hesitate=15 Mook4.hesitate=18 Mook4.freeze=2\n"


def test_one_line_rolls_for_a_group_and_nobody_rolls_twice():
    fight = fight_of(f"{MOB}start\n{GROUP_ROLL}{ROUND}")
    assert [lost(fight, f"Mook{number}") for number in (1, 2, 3, 4)] == [0, 1, 1, 2]
    outcome = do(fight, "attack Mook vs Post Mook1.hit=15")
    assert ([roll["who"] for roll in outcome.rolls], fight.state["up"]) == (["Mook1"], "Post")
    for _ in range(3):
        do(fight, "next")
    outcome = do(fight, "attack Mook vs Post Mook1.hit=15 Mook2.hit=15 Mook3.hesitate=9")
    assert len(outcome.rolls) == 3


def test_a_group_roll_spares_those_who_are_owed_an_action_or_cannot_act():
    fight = fight_of(f"{MOB}start\n{GROUP_ROLL}" + "next\n" * 7)
    assert [roll["who"] for roll in do(fight, "hesitate Mook Mook1.hesitate=8 Mook3.hesitate=8").rolls] == [
        "Mook1",
        "Mook3",
    ]


def test_a_group_roll_does_not_spoil_a_wait():
    fight = fight_of("start\nwait Rook Rook.hesitate=8")
    assert do(fight, "hesitate a").rolls == []
    assert do(fight, MISS).result["acted"]


def test_a_defensive_group_roll_covers_only_defensive_moves():
    script = "start\nhesitate a defensive Rook.hesitate=10"
    assert rolls(fight_of(script), "drop Rook") == []
    assert rolls(fight_of(script), SHOOT) == [8]


def test_a_group_roll_needs_the_rule():
    assert "hesitation is off" in refusal(fight_of("option hesitation=b\nstart"), "hesitate a")


def test_a_group_that_acts_on_one_line_hesitates_one_by_one():
    fight = fight_of(f"{MOB}start\n{ROUND}")
    do(fight, "drop Mook Mook1.hesitate=10 Mook2.hesitate=11 Mook3.hesitate=16 Mook4.hesitate=3")
    assert [conditions(fight, f"Mook{n}") for n in (1, 2, 3, 4)] == [["prone"], *[["hesitating"]] * 2, ["prone"]]


def test_real_dice_are_asked_for_one_at_a_time():
    fight = fight_of("set Rook real_dice\nstart")
    asked = do(fight, SHOOT).pending
    assert (asked["for"], asked["target"]) == ("hesitate", 8)
    assert do(fight, "18").pending["for"] == "freeze"
    assert (do(fight, "4").pending, lost(fight), fight.state["up"]) == (None, 3, "Sarge")


def test_amending_the_roll_lets_him_act_after_all():
    fight = fight_of("start\ndrop Rook Rook.hesitate=15\namend Rook.hesitate=5")
    assert conditions(fight, "Rook") == ["prone"]


def test_the_referee_can_force_an_action_or_lift_the_freeze():
    frozen = f"start\n{SHOOT} Rook.hesitate=18 Rook.freeze=6\n{ROUND}"
    assert do(fight_of(frozen), f"{MISS} !").result["acted"]
    assert do(fight_of(frozen + "set Rook -hesitating"), MISS).result["acted"]
