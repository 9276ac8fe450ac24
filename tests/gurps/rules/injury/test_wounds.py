"""What a wound does: shock, knockdown, crippling, consciousness and death; fatigue, healing and timed effects."""

import pytest

from helpers.duel import MISS, REPLY, SHOT, SWING, blow, duel


@pytest.mark.parametrize(
    ("keys", "injury", "shock"),
    [
        ("", 1, -1),
        ("", 5, -4),
        ("hp=19", 3, -3),
        ("hp=20", 3, -1),
        ("hp=39", 8, -2),
        ("hp=40", 3, 0),
        ("high_pain_threshold", 4, 0),
        ("low_pain_threshold", 2, -4),
        ("low_pain_threshold", 5, -8),
    ],
)
def test_shock(keys, injury, shock):
    duel(f"add Cy {keys}", f"hurt Cy {injury} #? Cy.shock {shock}")


def test_shock_adds_up_and_lasts_through_the_next_turn_only():
    duel("start\nhurt Bo 1", f"{blow(2)} #? Bo.shock -3", f"{REPLY} #? needs Bo.hit 9; Bo.shock 0")


def test_small_wounds_add_up_to_shock_in_a_big_fighter():
    duel("add Cy hp=30\nstart\nhurt Cy 2", "hurt Cy 2 #? Cy.shock -1")


def test_shock_taken_in_ones_own_turn_is_felt_in_the_next():
    duel("start\nhurt Ada 2\nnext\nnext", f"{MISS} #? needs Ada.hit 12")


@pytest.mark.parametrize(("flag", "kind", "shock"), [("male", "cr", -4), ("male", "burn", -2), ("-male", "cr", -2)])
def test_a_crushing_blow_to_a_mans_groin_doubles_shock(flag, kind, shock):
    duel(f"set Bo {flag}", f"{blow(2, kind)} at=groin #? Bo.shock {shock}; rolls Bo.knockdown 0")


@pytest.mark.parametrize(("hp", "injury", "rolls"), [(10, 5, 0), (10, 6, 1), (11, 5, 0), (11, 6, 1)])
def test_a_major_wound_is_above_half_hp(hp, injury, rolls):
    duel(f"add Cy hp={hp}", f"hurt Cy {injury} #? rolls Cy.knockdown {rolls}")


@pytest.mark.parametrize(
    ("location", "small", "major"),
    [
        ("torso", 0, 10),
        ("neck", 0, 10),
        ("groin", 0, 5),
        ("face", 1, 5),
        ("vitals", 1, 5),
        ("skull", 1, 0),
        ("eye", 1, 0),
    ],
)
def test_knockdown_by_location(location, small, major):
    duel(f"hurt Bo 1 at={location} #? " + ("needs Bo.knockdown 10" if small else "rolls Bo.knockdown 0"))
    duel(f"hurt Bo 6 at={location} #? needs Bo.knockdown {major}")


def test_a_head_wound_too_small_for_shock_needs_no_roll():
    duel("add Cy hp=40", "hurt Cy 3 at=face #? rolls Cy.knockdown 0")


@pytest.mark.parametrize(("trait", "needed"), [("high_pain_threshold", 13), ("low_pain_threshold", 6)])
def test_pain_threshold_and_knockdown(trait, needed):
    duel(f"set Bo {trait}", f"hurt Bo 6 #? needs Bo.knockdown {needed}")


def test_knockdown_stuns_fells_and_disarms():
    duel("hurt Bo 6 Bo.knockdown=10 #? Bo not stunned; Bo not prone", REPLY)
    duel(
        "hurt Bo 6 Bo.knockdown=14 #? Bo is stunned; Bo is prone; Bo not unconscious",
        "set Bo -stunned\nstart\nnext",
        f"{REPLY} with=staff #? refused",
    )


@pytest.mark.parametrize(("ht", "roll"), [(10, 15), (15, 17), (16, 18)])
def test_a_bad_or_critical_failure_knocks_out(ht, roll):
    duel(f"set Bo ht={ht}", f"hurt Bo 6 Bo.knockdown={roll} #? Bo is unconscious")


def test_stun_hinders_defence_until_the_turn_after_recovery():
    duel(
        "set Bo +stunned ht=12\nstart\nnext",
        "next Bo.recover=12 #? needs Bo.recover 12",
        f"{SWING} defend=parry Bo.parry=7 #? needs Bo.parry 7; up Bo; Bo not stunned",
        REPLY,
        f"{SWING} defend=parry #? needs Bo.parry 11",
    )


@pytest.mark.parametrize(
    ("location", "damage", "injury", "crippled"),
    [
        ("arm", 5, 5, "not"),
        ("arm", 6, 6, "is"),
        ("leg", 11, 6, "is"),
        ("hand", 3, 3, "not"),
        ("hand", 4, 4, "is"),
        ("foot", 7, 4, "is"),
    ],
)
def test_crippling_and_its_cap(location, damage, injury, crippled):
    duel(
        f"{blow(damage)} at={location}",
        f"#? result.injury {injury}; Bo {crippled} crippled; rolls Bo.knockdown {int(crippled == 'is')}",
    )


def test_an_eye_is_blinded_above_a_tenth_of_hp_with_no_cap():
    duel("add Cy hp=40", "hurt Cy 4 at=eye #? Cy not crippled")
    duel("add Cy hp=40", "hurt Cy 5 at=eye #? Cy is crippled; needs Cy.knockdown 0")
    duel("add Cy hp=40", "hurt Cy 30 at=eye #? Cy.hp 10")


@pytest.mark.parametrize(("damage", "severed"), [(11, False), (12, True)])
def test_twice_the_crippling_injury_severs(damage, severed):
    text = duel().do(f"{blow(damage)} at=arm Bo.knockdown=9").text
    assert any(word in text for word in ["severed", "destroyed"]) == severed


@pytest.mark.parametrize("location", ["leg", "foot"])
def test_a_crippled_leg_drops_the_fighter(location):
    duel(f"{blow(6)} at={location} Bo.knockdown=9 #? Bo is prone; Bo not stunned")


@pytest.mark.parametrize("location", ["arm", "hand"])
def test_a_crippled_arm_drops_the_weapon(location):
    duel(f"{blow(6)} at={location} Bo.knockdown=9 #? Bo not prone", "start\nnext", f"{REPLY} with=staff #? refused")


def test_with_the_weapon_arm_crippled_the_off_hand_serves():
    duel('set Bo crippled="right arm"', f"{REPLY} #? needs Bo.hit 8")


def test_with_both_arms_crippled_nothing_is_held():
    duel('set Ada crippled="right arm,left arm"\nstart', f"{MISS} with=sword #? refused")


def test_nobody_stands_on_a_crippled_leg():
    duel(f"{blow(6)} at=leg Bo.knockdown=9\nstart\nnext", "stand Bo #? refused crippled")


@pytest.mark.parametrize(
    ("keys", "dodge"), [("hp=4", 9), ("hp=3", 5), ("fp=4", 9), ("fp=3", 5), ("hp=3 fp=3", 3), ("hp=3 db=2", 6)]
)
def test_dodge_halves_below_a_third_of_hp_or_fp(keys, dodge):
    duel("add Cy hp=12 fp=12 dodge=9", f"set Cy {keys}", f"attack Ada vs Cy Ada.hit=9 #? needs Cy.dodge {dodge}")


def test_encumbrance_comes_off_after_halving():
    duel("add Cy speed=7 encumbrance=2\nset Cy hp=1", "attack Ada vs Cy Ada.hit=9 #? needs Cy.dodge 3")


@pytest.mark.parametrize(
    ("keys", "needed"),
    [
        ("hp=0", 10),
        ("hp=-9", 10),
        ("hp=-10", 9),
        ("hp=-35", 7),
        ("hp=0 hard_to_subdue=2", 12),
        ("hp=0 fit=2", 12),
        ("hp=0 hard_to_kill=2", 10),
    ],
)
def test_staying_conscious_is_rolled_as_each_turn_starts(keys, needed):
    duel(
        f"start\nset Bo {keys}",
        f"next Bo.conscious={needed} #? needs Bo.conscious {needed}; up Bo",
        "move Bo",
        f"next Bo.conscious={needed + 1} #? Bo is unconscious; up Ada",
    )


def test_no_roll_to_stay_conscious_above_zero_or_when_keeping_still():
    duel("start\nset Bo hp=1", "next #? rolls Bo.conscious 0")
    duel(
        "start\nset Bo hp=0\nnext Bo.conscious=9\nnothing Bo",
        "next #? rolls Bo.conscious 0; up Bo",
        "move Bo Bo.conscious=11 #? Bo is unconscious",
    )


@pytest.mark.parametrize(("injury", "rolls"), [(19, 0), (20, 1), (29, 1), (30, 2), (59, 4)])
def test_one_death_roll_for_each_line_crossed(injury, rolls):
    dice = f"Bo.death={','.join(['9'] * rolls)}" if rolls else ""
    duel(f"hurt Bo {injury} {dice} #? rolls Bo.death {rolls}; Bo not dead")


def test_a_line_is_rolled_for_once():
    duel("hurt Bo 20 Bo.death=9", "hurt Bo 9 #? rolls Bo.death 0", "hurt Bo 1 #? rolls Bo.death 1")


@pytest.mark.parametrize(("roll", "fate"), [(10, "not dying"), (11, "is dying"), (12, "is dying"), (13, "is dead")])
def test_a_death_roll_missed_by_one_or_two_is_a_mortal_wound(roll, fate):
    duel(f"hurt Bo 20 Bo.death={roll} #? Bo {fate}")


@pytest.mark.parametrize(("keys", "needed"), [("hard_to_kill=3", 13), ("fit=1", 11), ("hard_to_subdue=3", 10)])
def test_death_roll_bonuses(keys, needed):
    duel(f"set Bo {keys}", f"hurt Bo 20 #? needs Bo.death {needed}")


def test_certain_death():
    duel("hurt Bo 60 #? Bo is dead; rolls Bo.death 0; result.injury 60")
    duel("hurt Bo 110 #? says destroyed")
    duel("set Bo unnatural", "hurt Bo 19 #? Bo not dead", "hurt Bo 1 #? Bo is dead; rolls Bo.death 0")
    duel("set Bo unkillable", "hurt Bo 109 #? Bo not dead; rolls Bo.death 0", "hurt Bo 1 #? Bo is dead")


DURABLE = "set Bo supernatural_durability weakness=silver"


def test_supernatural_durability_knows_no_shock_stun_or_knockout():
    duel(
        DURABLE,
        "start",
        "hurt Bo 99 at=skull #? Bo.shock 0; Bo not stunned; Bo not dead; rolls Bo.death 0",
        "next #? up Bo; rolls Bo.conscious 0",
    )


def test_supernatural_durability_is_crippled_only_below_zero():
    duel(DURABLE, f"{blow(6)} at=arm #? Bo not crippled", "set Bo hp=-1", f"{blow(6)} at=leg #? Bo is crippled")


def test_supernatural_durability_dies_of_one_huge_wound():
    duel(DURABLE, "hurt Bo 99\nhurt Bo 99 #? Bo not dead", "hurt Bo 100 #? Bo is dead")


def test_supernatural_durability_dies_of_its_weakness():
    duel(DURABLE, "hurt Bo 19 weakness #? rolls Bo.death 0", f"{blow(1)} weakness Bo.death=13 #? Bo is dead")
    duel(DURABLE, "hurt Bo 70", "hurt Bo 1 weakness #? Bo is dead")


def test_fatigue_below_zero_costs_hp_and_then_consciousness():
    duel(
        "tire Bo 10 #? Bo.fp 0; Bo.hp 10",
        "tire Bo 3 #? Bo.fp -3; Bo.hp 7; Bo not unconscious",
        "tire Bo 7 #? Bo.fp -10; Bo.hp 0; Bo is unconscious",
    )
    duel("tire Bo 12 #? Bo.fp -2; Bo.hp 8")


def test_one_with_no_fp_never_tires():
    duel("add Cy fp=0", f"{blow(5, 'fat', 'Cy')} #? Cy.hp 10; Cy.fp 0")


def test_healing_stops_at_the_maximum():
    duel(
        "hurt Bo 5\ntire Bo 5",
        "heal Bo 2 #? Bo.hp 7",
        "heal Bo 1d+1 Bo.healing=7 #? Bo.hp 10; Bo.fp 5",
        "heal Bo 9 fp #? Bo.fp 10",
    )


def test_healing_wakes_only_when_asked_and_never_the_dead():
    duel("hurt Bo 6 Bo.knockdown=15", "heal Bo 1 #? Bo is unconscious", "heal Bo 1 wake #? Bo not unconscious")
    duel("hurt Bo 60", "heal Bo 60 #? refused")


def test_healing_ends_reeling():
    duel("set Bo hp=3\nheal Bo 1", f"{SHOT} #? needs Bo.dodge 8")


def test_first_aid():
    duel(
        "set Bo hp=5\nstart",
        "first_aid Ada on Bo Ada.first_aid=7 #? needs Ada.first_aid 6; Bo.hp 5; up Bo",
        "next\nset Ada first_aid=12",
        "first_aid Ada on Bo Ada.first_aid=12 Ada.healing=3 #? Bo.hp 8",
    )


def test_an_effect_lasts_its_bearers_turns():
    duel(
        "start\neffect Bo dazzled turns=2 mod=-3",
        f"next\n{REPLY} #? needs Bo.hit 9",
        f"next\n{REPLY} #? needs Bo.hit 9; says dazzled",
        f"next\n{REPLY} #? needs Bo.hit 12",
    )


def test_an_effect_laid_in_the_bearers_turn_is_not_cut_short():
    duel(
        "start\neffect Ada blessed turns=1 mod=2",
        f"{MISS} #? needs Ada.hit 16",
        "next\nnext\nnext",
        f"{MISS} #? needs Ada.hit 14",
    )


def test_an_effect_with_no_length_lasts_until_lifted():
    duel(
        "effect Bo slowed defence=-2\nstart",
        "next\n" * 6,
        f"{SHOT} Bo.dodge=6 #? needs Bo.dodge 6",
        "effect Bo slowed lift\nnext",
        f"{SHOT} #? needs Bo.dodge 8",
    )


def test_a_helpless_fighter_neither_acts_nor_defends():
    duel("effect Bo asleep helpless", f"{SWING} Ada.damage=2 #? result.injury 3", "start", f"{REPLY} #? refused")
