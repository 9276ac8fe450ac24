"""Each maneuver, and the options of a melee attack."""

import pytest

from helpers.duel import MISS, REPLY, SHOT, SWING, blow, duel

STRUCK = "attack Bo vs Ada Bo.hit=9"
TOUGH = "set Bo max_hp=100 hp=100"


@pytest.mark.parametrize(
    "line",
    [
        "nothing Ada",
        "move Ada toward",
        "posture Ada kneeling",
        "aim Ada vs Bo",
        "evaluate Ada vs Bo",
        "concentrate Ada",
        "wait Ada",
        "feint Ada vs Bo",
        "talk Ada",
    ],
)
def test_a_maneuver_spends_the_turn_and_leaves_every_defence(line):
    duel("start", f"{line} #? up Bo", f"{STRUCK} defend=parry Ada.parry=7 #? result.injury 0")


def test_getting_up_takes_two_turns():
    duel(
        "set Ada +prone\nstart",
        "stand Ada #? Ada is kneeling; Ada not prone; up Bo",
        "next",
        "stand Ada #? Ada not kneeling",
    )


def test_posture_does_not_go_from_lying_to_standing_at_once():
    fight = duel("set Ada +prone\nstart")
    assert "kneeling" in fight.do("posture Ada standing").state["fighters"]["Ada"]["conditions"]


def test_rising_from_the_knees_can_replace_the_step():
    duel("set Ada +kneeling\nstart", f"{MISS} stand #? needs Ada.hit 14; Ada not kneeling")
    duel("set Ada +prone\nstart", f"{MISS} stand #? refused")


@pytest.mark.parametrize(("turns", "needed"), [(1, 17), (2, 18), (3, 19), (4, 19)])
def test_aim_adds_accuracy_then_up_to_two_more(turns, needed):
    duel(
        "start",
        "aim Ada vs Bo\nnext\n" * turns,
        f"{MISS} with=gun #? needs Ada.hit {needed}",
        "next",
        f"{MISS} with=gun #? needs Ada.hit 14",
    )


def test_bracing_adds_one():
    duel("aim Ada vs Bo braced", f"{MISS} with=gun #? needs Ada.hit 18")


@pytest.mark.parametrize(
    ("between", "needed"),
    [
        (f"{STRUCK} defend=dodge Ada.dodge=8", 14),
        (f"{STRUCK} defend=none Bo.damage=1 Ada.will=10", 16),
        (f"{STRUCK} defend=none Bo.damage=1 Ada.will=11", 13),
        (REPLY, 17),
        ("next\nmove Ada\nnext", 14),
    ],
)
def test_what_spoils_an_aim(between, needed):
    duel("start\naim Ada vs Bo", between, f"{MISS} with=gun #? needs Ada.hit {needed}")


def test_aim_serves_one_target_and_no_melee_attack():
    duel("add Cy side=b\naim Ada vs Cy", f"{MISS} with=gun #? needs Ada.hit 14")
    duel("aim Ada vs Bo", f"{MISS} with=sword #? needs Ada.hit 14")


@pytest.mark.parametrize(("turns", "needed"), [(1, 15), (2, 16), (3, 17), (4, 17)])
def test_evaluate(turns, needed):
    duel(
        "start",
        "evaluate Ada vs Bo\nnext\n" * turns,
        f"{MISS} #? needs Ada.hit {needed}",
        "next",
        f"{MISS} #? needs Ada.hit 14",
    )


def test_evaluate_serves_a_feint_but_no_shot_nor_a_later_turn():
    duel("start\nevaluate Ada vs Bo\nnext", "feint Ada vs Bo #? needs Ada.feint 15")
    duel("start\nevaluate Ada vs Bo\nnext", f"{MISS} with=gun #? needs Ada.hit 14")
    duel("start\nevaluate Ada vs Bo\nnext\nnext\nnext", f"{MISS} #? needs Ada.hit 14")


@pytest.mark.parametrize(("weapon", "needed"), [("sword", 18), ("gun", 15)])
def test_all_out_determined_leaves_no_defence_until_the_next_turn(weapon, needed):
    duel(
        "start",
        f"{MISS} with={weapon} all_out=determined #? needs Ada.hit {needed}",
        f"{STRUCK} Bo.damage=1 #? rolls Ada.dodge 0; rolls Ada.parry 0; result.injury 1",
        "next",
        f"{STRUCK} defend=dodge #? needs Ada.dodge 9",
    )


@pytest.mark.parametrize(("dice", "injury"), [("1d", 8), ("2d", 8), ("3d", 9), ("5d", 11)])
def test_all_out_strong_adds_two_or_one_a_die(dice, injury):
    duel(TOUGH, f'{SWING} defend=none all_out=strong damage="{dice} cr" Ada.damage=6 #? result.injury {injury}')


@pytest.mark.parametrize("option", ["all_out=strong", "all_out=double", "all_out=feint", "rapid", "deceptive=1"])
def test_melee_options_are_refused_to_a_gun(option):
    duel(f"attack Ada vs Bo with=gun {option} #? refused")


def test_all_out_double():
    duel("start", "attack Ada vs Bo all_out=double Ada.hit=15,15 #? needs Ada.hit 14,14; up Bo")


def test_all_out_feint_and_attack():
    duel("start", f"{SWING} all_out=feint defend=parry Ada.feint=10 Bo.feint=11 #? needs Bo.parry 8; up Bo")


def test_suppression_needs_five_shots_a_second():
    duel("weapon Ada gun rof=4", "attack Ada vs Bo with=gun all_out=suppress #? refused")


@pytest.mark.parametrize(
    ("setup", "weapon", "needed"),
    [
        ("", "sword", 9),
        ("weapon Ada sword skill=12", "sword", 8),
        ("", "gun", 12),
        ("weapon Ada gun bulk=-5", "gun", 9),
        ("weapon Ada gun bulk=-1", "gun", 12),
        ("aim Ada vs Bo", "gun", 12),
    ],
)
def test_move_and_attack(setup, weapon, needed):
    duel(setup, f"{MISS} moving with={weapon} #? needs Ada.hit {needed}")


def test_move_and_attack_allows_no_parry_or_retreat():
    duel(
        f"start\n{MISS} moving",
        f"{STRUCK} defend=parry #? refused",
        f"{STRUCK} defend=dodge retreat #? refused",
        f"{STRUCK} #? needs Ada.dodge 9",
    )


def test_one_attack_is_one_maneuver():
    duel(f"{MISS} moving all_out=determined #? refused")


@pytest.mark.parametrize(
    ("raised", "used", "needed"),
    [("dodge", "dodge", 11), ("parry", "parry", 12), ("dodge", "parry", 10), ("", "parry", 12)],
)
def test_all_out_defense_raises_one_defence(raised, used, needed):
    duel(
        f"start\ndefend Ada {raised}",
        f"{STRUCK} defend={used} Ada.{used}=8 #? needs Ada.{used} {needed}",
        "next",
        f"{STRUCK} defend=dodge #? needs Ada.dodge 9",
    )


def test_double_defense_tries_a_second_different_defence():
    duel(
        "start\ndefend Ada double",
        f"{STRUCK} Ada.parry=11 Ada.dodge=9 #? needs Ada.parry 10; needs Ada.dodge 9; result.injury 0",
    )


@pytest.mark.parametrize("disturbance", ["defend=dodge Ada.dodge=8", "defend=none Bo.damage=1"])
def test_concentration_is_kept_at_will_less_three(disturbance):
    duel("start\nconcentrate Ada", f"{STRUCK} {disturbance} Ada.will=8 #? needs Ada.will 7")


def test_a_holstered_weapon_must_be_readied():
    duel(
        'weapon Ada knife skill=12 damage="1d imp" holstered\nstart',
        f"{MISS} with=knife #? refused",
        "ready Ada knife #? up Bo",
        "next",
        f"{MISS} with=knife #? needs Ada.hit 12",
    )


@pytest.mark.parametrize(("level", "hit", "parry"), [(1, 12, 10), (2, 10, 9)])
def test_deceptive_attack(level, hit, parry):
    duel(f"{SWING} deceptive={level} defend=parry #? needs Ada.hit {hit}; needs Bo.parry {parry}")


def test_deceptive_attack_must_leave_ten():
    duel(f"{SWING} deceptive=3 #? refused 10", f"{SWING} deceptive=2 at=arm #? refused 10")


@pytest.mark.parametrize(("trait", "needed"), [("-master", "8,8"), ("master", "11,11")])
def test_rapid_strike(trait, needed):
    duel(f"set Ada {trait}\nstart", f"attack Ada vs Bo rapid Ada.hit=13,13 #? needs Ada.hit {needed}; up Bo")


def test_one_rapid_strike_in_a_turn():
    duel(
        "set Ada attacks=2\nstart\nattack Ada vs Bo rapid Ada.hit=13,13 #? up Ada",
        "attack Ada vs Bo rapid #? refused",
        f"{MISS} #? needs Ada.hit 14; up Bo",
    )


def test_extra_attack_holds_the_turn_for_attacks_only():
    duel(
        "set Ada attacks=2\nstart", f"{MISS} #? up Ada; says 1 attack left", "defend Ada #? refused", f"{MISS} #? up Bo"
    )
    duel("set Ada attacks=2\nstart", "move Ada #? up Bo")
    duel("set Ada attacks=3\nstart", "attack Ada vs Bo all_attacks Ada.hit=15,15,15 #? up Bo")


def test_all_out_attack_covers_every_extra_attack():
    duel("set Ada attacks=2\nstart", f"{MISS} all_out=determined", f"{MISS} #? needs Ada.hit 18; up Bo")


@pytest.mark.parametrize(
    ("ada", "bo", "parry"), [(15, 16, 11), (10, 16, 7), (10, 11, 8), (10, 8, 11), (12, 6, 11), (14, 13, 11)]
)
def test_feint(ada, bo, parry):
    duel(
        "start",
        f"feint Ada vs Bo Ada.feint={ada} Bo.feint={bo} #? needs Ada.feint 14; needs Bo.feint 12",
        "next",
        f"{SWING} defend=parry #? needs Bo.parry {parry}",
    )


def test_a_feint_is_resisted_with_dx_if_that_is_better_but_no_gun_skill():
    duel("set Bo dx=13", 'weapon Bo rifle skill=18 damage="5d pi" ranged', "feint Ada vs Bo #? needs Bo.feint 13")


def test_a_feint_serves_only_the_feinter_and_only_next_turn():
    duel(
        'add Cy side=a speed=4\nweapon Cy axe skill=12 damage="1d cut"\nstart',
        "feint Ada vs Bo Ada.feint=10 Bo.feint=16\nnext",
        "attack Cy vs Bo defend=dodge Cy.hit=9 Bo.dodge=7 #? needs Bo.dodge 8",
        "next\nnext\nnext",
        f"{SWING} defend=dodge #? needs Bo.dodge 8",
    )


def test_a_feint_serves_both_halves_of_a_double_attack():
    duel(
        "start\nfeint Ada vs Bo Ada.feint=12 Bo.feint=16\nnext",
        "attack Ada vs Bo all_out=double defend=dodge Ada.hit=9,9 Bo.dodge=6,6 #? needs Bo.dodge 6,6",
    )


@pytest.mark.parametrize(("trait", "needed"), [("-ambidextrous", "10,6"), ("ambidextrous", "10,10")])
def test_two_weapons_at_once(trait, needed):
    duel(
        f'set Ada {trait}\nweapon Ada knife skill=14 damage="1d imp"\nstart',
        "attack Ada vs Bo with=sword,knife defend=dodge Ada.hit=6,6 Bo.dodge=7,7",
        f"#? needs Ada.hit {needed}; needs Bo.dodge 7,7; up Bo",
    )


def test_a_stunned_fighter_does_nothing():
    duel(
        "set Ada +stunned\nstart",
        "move Ada #? refused stunned",
        "defend Ada #? refused stunned",
        "nothing Ada Ada.recover=10 #? up Bo",
    )


@pytest.mark.parametrize(
    ("hp", "speed", "most"), [(10, 2, 3), (10, 5, 4), (10, 9, 5), (10, 10, 6), (30, 5, 12), (28, 5, 6)]
)
def test_slam_dice_come_from_hp_and_speed(hp, speed, most):
    slam = f"slam Ada vs Bo speed={speed} defend=none Ada.hit=9"
    duel(
        f"set Ada max_hp={hp} hp={hp}",
        f"{slam} Ada.damage={most + 1} #? refused",
        f"{slam} Ada.damage={most} #? Bo.hp {10 - most}",
    )


def test_shock_hinders_a_feint_but_not_a_shot_after_it_has_passed():
    duel(
        "start",
        blow(2),
        "feint Bo vs Ada #? needs Bo.feint 10",
        f"{SHOT} defend=dodge Bo.dodge=5",
        f"{REPLY} #? needs Bo.hit 12",
    )
