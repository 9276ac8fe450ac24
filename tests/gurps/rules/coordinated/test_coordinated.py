"""Coordinated Attacks: getting ready, the roll to hit, Overwhelm, Wound and Launch."""

import pytest

from helpers.scripted import play
from helpers.support import do

TEAM = """
system gurps
option critical_tables=off
add A side=heroes speed=9 leadership=12
add B side=heroes speed=8
add C side=heroes speed=7
add D side=heroes speed=6
add Pal side=heroes st=12 hp=40 dr=30 speed=4 move=6 jumping=16
weapon heroes ram skill=20 damage="4d cr"
weapon heroes axe skill=20 damage="4d cut"
weapon heroes ray skill=20 damage="4d burn" ranged rof=3 rcl=1 acc=2
weapon heroes daze skill=20 damage="HT aff" ranged
add Foe side=foes st=12 ht=12 hp=40 speed=5 dodge=12
weapon Foe bar skill=14 damage="2d cr" parry=14
"""

HIT = "result=hit defend=none"


def team(*scripts):
    __tracebackhide__ = True
    return play(TEAM, *scripts)


def misses(names):
    return " ".join(f"{name}.hit=17" for name in names.split())


@pytest.mark.parametrize(("names", "plain", "quick"), [("A B", 17, 18), ("A B C", 14, 16), ("A B C D", 11, 14)])
def test_penalty_grows_with_the_group(names, plain, quick):
    team("set B ets", f"coord wound {names} vs Foe {misses(names)} #? needs A.hit {plain}; needs B.hit {quick}")


@pytest.mark.parametrize(
    ("first", "second", "needed"),
    [
        ("source=chi", "source=chi", 18),
        ("focus=fire source=chi", "focus=Fire source=magic", 18),
        ("focus=fire source=chi", "focus=fire source=chi", 18),
        ("power=sun source=chi focus=fire", "power=sun source=chi focus=fire", 19),
        ("source=chi", "focus=chi", 17),
        ("power=sun", "power=moon", 17),
        ("source=chi", "talent=0", 17),
        ("source=chi talent=2", "source=chi", 20),
    ],
)
def test_bonus_for_like_powers(first, second, needed):
    team(
        f"weapon A ram {first}\nweapon B ram {second}",
        f"coord overwhelm A B vs Foe {misses('A B')} #? needs A.hit {needed}",
    )


def test_ordinary_modifiers_apply_to_each():
    team(
        "set A shock=-2\naim B vs Foe\nset C +kneeling",
        f"coord overwhelm A B C vs Foe with=ram,ray,ram range=1,10,1 at=arm,torso,torso mod=0,0,1 {misses('A B C')}",
        "#? needs A.hit 10; needs B.hit 12; needs C.hit 13",
    )


@pytest.mark.parametrize(
    "line", ["A vs Foe", "A A vs Foe", "A B vs A", "A B vs Foe Pal", "A B C vs Foe with=ram,axe", "A B vs Foe out=C"]
)
def test_lines_that_make_no_sense(line):
    team(f"coord overwhelm {line} #? refused")


def test_one_who_opts_out_attacks_alone_and_last():
    fight = team("weapon heroes ram source=chi")
    outcome = do(fight, "coord overwhelm A B C vs Foe out=A defend=dodge A.hit=9 B.hit=9 C.hit=9 Foe.dodge=9,9,9")
    assert [(roll["who"], roll["target"]) for roll in outcome.rolls] == [
        ("B", 15),
        ("C", 15),
        ("Foe", 10),
        ("Foe", 10),
        ("A", 20),
        ("Foe", 12),
    ]


def test_one_who_opts_out_adds_nothing_to_the_wound():
    team(
        "set Foe st=99",
        f"coord wound A B C vs Foe out=C {HIT} A.damage=10 B.damage=10 C.damage=10",
        "#? result.injury 30; rolls Foe.knockdown 0",
    )


def test_the_bonus_is_judged_on_the_group_as_declared():
    team(
        "weapon A ram source=chi\nweapon B ram source=chi",
        f"coord wound A B C vs Foe out=C {misses('A B C')} #? needs A.hit 14",
    )


def test_all_attack_rolls_then_defences_then_damage_then_effects():
    outcome = do(
        team("set Foe hp=1"),
        "coord wound B A vs Foe defend=dodge B.hit=9 A.hit=9 Foe.dodge=15,15 "
        "B.damage=21 A.damage=21 Foe.footing=5 Foe.knockdown=5 Foe.death=5",
    )
    assert [f"{roll['who']}.{roll['for']}" for roll in outcome.rolls] == [
        *["B.hit", "A.hit", "Foe.dodge", "Foe.dodge", "B.damage", "A.damage"],
        *["Foe.footing", "Foe.knockdown", "Foe.death"],
    ]


def test_a_fall_in_the_middle_worsens_no_later_defence():
    team(
        "option critical_tables=on",
        "coord wound A B vs Foe defend=dodge A.hit=9 B.hit=9 Foe.dodge=18,12 A.damage=4",
        "#? needs Foe.dodge 12,12; Foe is prone",
    )


def test_further_parries_still_get_harder():
    team("coord overwhelm A B C vs Foe defend=parry result=hit #? needs Foe.parry 10,6,2")


@pytest.mark.parametrize(
    ("names", "trait", "dodge", "resist"),
    [
        ("A B", "-ets", 10, 11),
        ("A B C", "-ets", 8, 10),
        ("A B C D", "-ets", 6, 9),
        ("A B", "ets", 11, 12),
        ("A B C D", "ets", 9, 11),
    ],
)
def test_overwhelm_lowers_defence_and_resistance(names, trait, dodge, resist):
    others = len(names.split()) - 1
    team(
        f"set Foe {trait}\nset Foe dodge=12",
        f"coord overwhelm {names} vs Foe with=daze{',ray' * others} result=hit Foe.dodge=15{',5' * others}",
        f"#? needs Foe.dodge {','.join([str(dodge)] * (others + 1))}; needs Foe.resist {resist}",
    )


def test_one_hit_overwhelms_nobody():
    team("coord overwhelm A B vs Foe defend=dodge A.hit=9 B.hit=17 #? needs Foe.dodge 12")


def test_a_burst_counts_once():
    team("coord overwhelm A B vs Foe with=ray shots=3 A.hit=9 B.hit=9 #? needs Foe.dodge 10,10; explains Ruling")


def test_overwhelm_keeps_knockback_and_blunt_trauma_apart():
    team(
        "set Foe dr=30 flexible",
        f"coord overwhelm A B vs Foe {HIT} A.damage=19 B.damage=19 #? result.knockback 2; result.injury 6",
    )
    team(
        "set Foe dr=30 flexible",
        f"coord wound A B vs Foe {HIT} A.damage=19 B.damage=19 #? result.knockback 3; result.injury 7",
    )


def test_overwhelm_caps_each_hit_on_a_limb_and_wound_caps_the_sum():
    hits = f"vs Foe with=ray at=arm {HIT} A.damage=15 B.damage=15"
    team(f"coord overwhelm A B {hits} #? result.injury 30; Foe not crippled")
    team(f"coord wound A B {hits} #? result.injury 21; Foe is crippled")


@pytest.mark.parametrize("keys", ["at=arm,leg", "from=front,side", "at=random"])
def test_wound_needs_one_location_and_one_side(keys):
    team(f"coord wound A B vs Foe {keys} #? refused", f"coord overwhelm A B vs Foe {keys}")


def test_wound_applies_dr_divisor_and_multiplier_to_each_hit():
    team(
        "set Foe dr=6",
        'weapon B ray damage="4d(2) imp"',
        f"coord wound A B vs Foe with=axe,ray {HIT} A.damage=9 B.damage=8 #? result.injury 14",
    )


def test_a_defended_hit_adds_nothing():
    team(
        "coord wound A B vs Foe defend=dodge result=hit Foe.dodge=12,13 B.damage=9",
        "#? result.injury 9; result.knockback 0",
    )


@pytest.mark.parametrize(
    ("kind", "dr", "pool", "yards"),
    [
        ("cr", 0, "physical", 3),
        ("cut", 20, "physical", 3),
        ("cut", 0, "physical", 1),
        ("burn", 20, "physical", 1),
        ("burn", 20, "all", 3),
        ("cut", 0, "all", 3),
        ("cr dkb", 20, "physical", 4),
        ("cr nkb", 20, "physical", 1),
        ("cr nkb", 20, "all", 1),
    ],
)
def test_what_is_pooled_for_knockback(kind, dr, pool, yards):
    team(
        f'option knockback_pool={pool}\nset Foe dr={dr}\nweapon B ram damage="4d {kind}"',
        f"coord wound A B vs Foe {HIT} A.damage=15 B.damage=15 #? result.knockback {yards}; rolls Foe.footing 1",
    )


@pytest.mark.parametrize(("weapons", "injury"), [("ram,ram", 3), ("ram,axe", 2), ("axe,axe", 1), ("ram,ray", 1)])
def test_pooled_blunt_trauma(weapons, injury):
    team(
        "set Foe dr=10 flexible",
        f"coord wound A B vs Foe with={weapons} {HIT} A.damage=8 B.damage=8 #? result.injury {injury}",
    )


def test_one_wound_for_shock_and_severing():
    team(f"coord wound A B vs Foe with=ray {HIT} A.damage=6 B.damage=6 #? Foe.shock -3")
    team(f"coord wound A B vs Foe with=axe at=arm {HIT} A.damage=14 B.damage=14 #? result.injury 21; says destroyed")


def test_the_others_must_wait_and_one_line_sees_to_it():
    team(
        "start\ncoord wound A B C vs Foe #? refused Wait",
        "prepare C A B vs Foe #? A is waiting; B is waiting; up C",
        "coord wound A B C vs Foe result=miss #? A not waiting; B not waiting; up D",
        "turn Pal\nnext #? up A; round 2",
    )


def test_a_group_all_on_wait_can_strike_in_a_foes_turn():
    team(
        "start\nwait A B C D #? up Foe", "coord overwhelm A B vs Foe result=miss #? up Foe; A not waiting; C is waiting"
    )


def test_prepare_never_spends_another_fighters_turn():
    team("start", "prepare A C vs Foe #? A is waiting; up B; B not waiting")


def test_a_stunned_fighter_cannot_take_part():
    team("start\nwait A\nset A +stunned", "coord wound A B vs Foe #? refused stunned")


def test_only_a_realistic_campaign_minds_the_mute():
    team(
        "set B mute\ncoord wound A B vs Foe result=miss",
        "option campaign=realistic\ninstruct A A.leadership=9",
        "coord wound A B vs Foe #? refused communicate",
        "coord wound A C vs Foe result=miss",
    )


def test_instructions_take_a_turn_and_serve_one_side():
    team(
        'option campaign=realistic\nadd Imp side=foes speed=1\nweapon Imp claw skill=12 damage="1d cut"',
        "instruct A A.leadership=12",
        "coord wound Foe Imp vs A #? refused",
        "start\ninstruct A A.leadership=12 #? needs A.leadership 12; up B",
        "prepare B C",
        "coord wound B C vs Foe result=miss",
    )


@pytest.mark.parametrize("turns", [2, 3])
def test_hand_signals_roll_on_their_last_turn(turns):
    team(
        f"option campaign=realistic signal_turns={turns}\nstart",
        "instruct A signals #? rolls A.leadership 0; up B\nturn Pal\nnext\n" * (turns - 1),
        "instruct A signals A.leadership=12\nwait B",
        "coord wound B C vs Foe result=miss",
    )


def test_hand_signals_broken_off_begin_again():
    round_over = "turn Pal\nnext"
    team(
        "option campaign=realistic signal_turns=2\nstart\ninstruct A signals",
        round_over,
        "move A",
        round_over,
        "instruct A signals #? rolls A.leadership 0",
    )


LAUNCH = "coord launch A B vs Pal A.hit=9 B.hit=9 A.damage=15 B.damage=15"


def test_a_launched_friend_neither_defends_nor_falls():
    team(f"{LAUNCH} #? needs A.hit 17; result.distance 3; rolls Pal.dodge 0; rolls Pal.footing 0; Pal not prone")
    team(f"{LAUNCH} vertical #? result.distance 1.5; result.knockback 3")


def test_a_launched_friend_is_hurt_as_usual_but_jumps_without_that_shock():
    team(
        "set Pal dr=4",
        f"{LAUNCH} jump Pal.jump=10 Pal.knockdown=9 #? result.injury 22; Pal.shock -4; needs Pal.jump 10",
    )


@pytest.mark.parametrize(
    ("keys", "flags", "distance"),
    [
        ("jumping=12", "", "6.000"),
        ("jumping=17", "", "7.333"),
        ("jumping=12", "vertical", "2.222"),
        ("jumping=12 super_jump=2", "", "15.000"),
        ("jumping=12 encumbrance=1", "", "5.400"),
    ],
)
def test_the_jump_adds_its_standing_distance(keys, flags, distance):
    team(f"set Pal {keys}", f"{LAUNCH} jump {flags} Pal.jump=6 #? needs A.hit 14; result.distance {distance}")


def test_a_failed_jump_loses_only_the_jump():
    team(f"{LAUNCH} jump Pal.jump=11 #? result.distance 3")


def test_the_jumper_has_his_own_time_sense_and_none_of_the_bonus():
    team("set Pal ets\nweapon heroes ram power=sun", f"{LAUNCH} jump #? needs A.hit 16; needs Pal.jump 12")


def test_one_launcher_and_a_jumper_are_a_team():
    team(
        "coord launch A vs Pal jump A.hit=9 A.damage=10 Pal.jump=13",
        "#? needs A.hit 17; result.distance 5.333; says A launches",
    )


def test_no_knockback_no_launch():
    team("coord launch A B vs Pal jump A.hit=9 B.hit=9 A.damage=4 B.damage=5 #? result.distance 0")


def test_a_jumper_must_be_on_wait_or_up():
    team("start\nwait A", f"{LAUNCH} jump #? refused", f"{LAUNCH} #? up C")


def test_the_referee_rules_on_the_distance():
    team(f"{LAUNCH} distance=9 #? result.distance 9")
