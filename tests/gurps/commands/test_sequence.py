"""A line of several attacks is refused only for what was wrong with it from the start, and never for its own dice."""

import pytest

from onmark import Fight

from helpers.scripted import play

CAST = """
system gurps
option critical_tables=off
add A side=us speed=8
add B side=us speed=7
add C side=us speed=6
weapon us sword skill=14 damage="2d cut"
weapon us gun skill=14 damage="2d pi" ranged acc=3
add T side=them speed=5 hp=20
weapon T shield block=11
"""
BOTH = "attack A B vs T A.hit=9 B.hit=9"
FLOORED = "A.hit=5 A.damage=12 T.knockdown=12"


@pytest.mark.parametrize("start", ["", "start"])
def test_a_block_or_retreat_is_used_against_the_first_who_hits(start):
    play(CAST, start, f"{BOTH} defend=block T.block=9 T.dodge=5 #? needs T.block 11; needs T.dodge 8; result.injury 0")
    play(CAST, start, f"{BOTH} retreat defend=dodge T.dodge=5,5 #? needs T.dodge 11,8")
    play(CAST, start, "attack A B vs T retreat defend=block A.hit=16 B.hit=9 T.block=9 #? needs T.block 12")


def test_forcing_a_line_that_is_legal_allows_no_second_block():
    play(CAST, f"{BOTH} defend=block T.block=9 T.dodge=5 ! #? needs T.block 11; needs T.dodge 8")


def test_a_retreat_that_the_referee_allows_holds_for_the_whole_line():
    play(CAST, "set T +kneeling", f"{BOTH} retreat defend=dodge T.dodge=5,5 ! #? needs T.dodge 9,9")


def test_the_same_goes_for_extra_attacks_and_for_those_who_follow_a_team():
    play(CAST, "set A attacks=2\nstart", "attack A vs T all_attacks defend=block A.hit=9,9 T.block=9 T.dodge=5")
    play(CAST, "coord wound A B vs T then=C defend=block A.hit=9 B.hit=16 C.hit=9 T.block=9 T.dodge=5")


def test_one_who_is_stunned_by_the_first_attack_just_does_not_retreat_from_the_second():
    play(CAST, f"attack A B vs T retreat defend=dodge {FLOORED} T.dodge=16,4 B.hit=9 #? needs T.dodge 11,-3")


@pytest.mark.parametrize(
    ("setup", "line", "words"),
    [
        ("weapon T shield remove", "attack A B vs T defend=block", "cannot block"),
        ("set T +kneeling", "attack A B vs T retreat", "cannot retreat"),
        ("", "attack A B vs T with=sword,gun defend=block", "ranged attack"),
        ("", "attack A B vs T mod=0,-12", "below 3"),
        ("weapon B sword holstered", "attack A B vs T with=sword", "holstered"),
        ("", "coord wound A B vs T then=C mod=0,0,-12", "below 3"),
    ],
)
def test_what_was_wrong_from_the_start_is_still_refused(setup, line, words):
    play(CAST, setup, f"{line} #? refused {words}")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f"attack A B vs T with=gun mod=0,-11 {FLOORED}", "B would need 1"),
        (f"coord overwhelm A B C vs T out=C with=gun mod=6,6,-11 B.hit=16 {FLOORED}", "C would need 1"),
        ('attack A B vs T at="right arm" A.hit=9 A.damage=12 T.knockdown=5 bonus=9', "no right arm"),
    ],
)
def test_an_attack_that_the_dice_have_made_impossible_is_lost(line, why):
    outcome = play(CAST).do(f"{line} defend=none")
    (warning,) = outcome.warnings
    assert "attack is lost" in warning and why in warning


def test_a_second_shot_that_needed_the_aim_is_lost():
    pistol = 'weapon A pistol skill=8 damage="1d pi" ranged acc=3\naim A vs T'
    play(CAST, pistol, "attack A vs T with=gun,pistol A.hit=15 #? says second attack is lost; rolls A.hit 1")


def test_one_who_is_to_follow_a_team_waits_for_his_turn():
    fight = play(CAST, "set C speed=1\nstart\nprepare A B")
    outcome = fight.do("coord wound A B vs T then=C A.hit=16 B.hit=16")
    assert outcome.warnings == ["It is not yet the turn of C, who did not act."] and outcome.state["up"] == "T"


@pytest.mark.parametrize("keys", ["retreat", "defend=block", "defend=parry retreat", 'at="left leg" all_attacks'])
def test_no_seed_is_refused_midway(keys):
    setup = CAST.replace("=off", "=on") + 'weapon T staff damage="1d cr" parry=9\nset us attacks=2\nstart'
    with Fight(seed=0) as fight:
        for line in setup.strip().splitlines():
            fight.do(line)
        for _ in range(40):
            fight.do('note "each place in the history has dice of its own"')
            assert fight.do(f"attack A B C vs T {keys}").result["acted"]
            fight.do("undo")


def test_an_extra_attack_after_two_weapons_is_an_ordinary_one():
    knife = 'set A attacks=2\nweapon A knife skill=14 damage="1d imp"\nstart'
    line = "attack A vs T with=sword,knife all_attacks defend=dodge A.hit=6,6,7 T.dodge=5,5,5"
    play(CAST, knife, f"{line} #? needs A.hit 10,6,14; needs T.dodge 7,7,8")
