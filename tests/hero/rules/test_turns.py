"""The speed chart, phases, holding, aborting and recoveries."""

import pytest

from onmark import Refused
from onmark.hero.model.fighter import Fighter
from onmark.hero.rules.turn.speed_chart import segments

from helpers.hero import rest
from helpers.support import conditions, do, needs, played, state_of


def duel(more="", system="hero5"):
    return played(f"""
        system {system}
        option knockback=off
        add Ash side=a dex=20 con=20 spd=4 ocv=7 dcv=7 pd=10 rec=6 stun=40 end=40
        add Brick side=b dex=15 con=20 spd=3 ocv=5 dcv=5 pd=10 rec=8 stun=40 end=40
        weapon Ash fist damage=8d6
        weapon Brick fist damage=10d6
        start
        {more}""")


def now(fight):
    return fight.state["segment"], fight.state["up"]


def coming(fight, count):
    return [(do(fight, "next"), now(fight))[1] for _ in range(count)]


def test_the_speed_chart():
    printed = {
        1: (7,),
        2: (6, 12),
        3: (4, 8, 12),
        4: (3, 6, 9, 12),
        5: (3, 5, 8, 10, 12),
        6: (2, 4, 6, 8, 10, 12),
        7: (2, 4, 6, 7, 9, 11, 12),
        8: (2, 3, 5, 6, 8, 9, 11, 12),
        9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
        10: (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
        11: tuple(range(2, 13)),
        12: tuple(range(1, 13)),
    }
    assert {spd: segments(spd) for spd in printed} == printed
    assert "Ash · · ● · · ● · · ● · · ●" in " ".join(do(duel(), "show").text.split())


def test_a_fight_opens_on_segment_12_in_dex_order():
    fight = duel()
    assert (fight.state["round"], *now(fight)) == (1, 12, "Ash")
    assert coming(fight, 4) == [(12, "Brick"), (3, "Ash"), (4, "Brick"), (6, "Ash")]
    assert fight.state["round"] == 2


@pytest.mark.parametrize(
    ("start", "first"),
    [
        ("start A.initiative=12 B.initiative=5", "B"),
        ("option ties=int\nstart", "B"),
        ("option ties=order\nstart", "A"),
        ("set A reflexes=1\nstart", "A"),
        ("set B order=11\nstart", "B"),
    ],
)
def test_equal_dex(start, first):
    assert played(f"system hero6\nadd A side=a\nadd B side=b int=13\n{start}").state["up"] == first


def test_two_half_phases_make_one_and_an_attack_ends_it():
    fight = duel("move Ash")
    assert now(fight) == (12, "Ash")
    with pytest.raises(Refused, match="full phase"):
        fight.do("recover Ash")
    do(fight, "move Ash")
    do(fight, "attack Brick vs Ash Brick.hit=18")
    assert (now(fight), state_of(fight, "Ash")["end"]) == ((3, "Ash"), 40)


def test_acting_out_of_turn_is_refused_and_forced_it_spends_no_turn():
    fight = duel("next")
    with pytest.raises(Refused, match="no phase until segment 3"):
        fight.do("attack Ash vs Brick")
    do(fight, "attack Ash vs Brick Ash.hit=18 !")
    assert now(fight) == (12, "Brick")


def test_a_held_action_is_used_later_or_lost_at_the_next_phase():
    fight = duel("next\nnext\nhold Ash")
    do(fight, "attack Ash vs Brick Ash.hit=18")
    assert (now(fight), conditions(fight, "Ash")) == ((4, "Brick"), [])
    do(fight, "hold Brick")
    assert "lapses" in do(fight, "next").text
    assert conditions(fight, "Brick") == []


def test_holding_for_a_lower_count_comes_up_again():
    fight = duel("move Ash\nhold Ash dex=12")
    assert coming(fight, 1) == [(12, "Ash")]
    do(fight, "move Ash")
    assert now(fight) == (3, "Ash")


def test_never_two_phases_in_one_segment():
    fight = duel("next\nnext\nnext\nnext\nnext\nhold Brick\nnext")
    assert now(fight) == (12, "Ash")
    do(fight, "attack Brick vs Ash Brick.hit=18")
    assert coming(fight, 1) == [(3, "Ash")]


def test_an_abort_gives_up_this_segments_phase_if_unused():
    fight = duel()
    assert needs(do(fight, "attack Ash vs Brick defend=dodge Ash.hit=18"), "Ash.hit") == [10]
    assert now(fight) == (3, "Ash")
    assert needs(do(fight, "attack Ash vs Brick Ash.hit=18"), "Ash.hit") == [10]  # it lasts until the phase after
    assert (now(fight), conditions(fight, "Brick")) == ((4, "Brick"), [])


def test_an_abort_gives_up_the_next_phase_and_bars_another_until_then():
    fight = duel("next\nnext\nabort Brick dodge")
    with pytest.raises(Refused, match="aborted already"):
        fight.do("abort Brick block")
    assert "○" in do(fight, "show").text
    assert coming(fight, 2) == [(6, "Ash"), (8, "Brick")]


@pytest.mark.parametrize(
    ("before", "cause"), [("attack Ash vs Brick Ash.hit=18", "acted"), ("set Ash +stunned", "Stunned")]
)
def test_what_bars_an_abort(before, cause):
    with pytest.raises(Refused, match=cause):
        duel(before).do("abort Ash dodge")


def test_a_held_phase_is_spent_before_the_next():
    fight = duel("hold Ash\nabort Ash dodge")
    assert conditions(fight, "Ash") == ["dodging"]
    assert coming(fight, 1) == [(3, "Ash")]


def test_a_target_with_real_dice_is_asked_whether_to_abort():
    fight = duel("set Brick real_dice")
    assert fight.do("attack Ash vs Brick Ash.hit=18").pending["choices"][:2] == ["none", "dodge"]
    assert needs(fight.do("dodge"), "Ash.hit") == [10]


def test_aborting_to_levels_or_a_defence():
    fight = duel("levels Brick all_round count=2\npower Ash field rpd=8\nswitch Ash field off\nabort Brick levels")
    assert needs(do(fight, "attack Ash vs Brick Ash.hit=18"), "Ash.hit") == [11]
    do(fight, "abort Ash power with=field")
    assert do(fight, "show Ash").result["stats"]["pd"] == 18


def test_a_blocker_goes_first_when_both_next_act_in_one_segment():
    fight = duel("set Brick spd=4\nstart !\nattack Ash vs Brick defend=block Brick.block=9")
    assert now(fight) == (3, "Brick")
    assert coming(fight, 2) == [(3, "Ash"), (6, "Ash")]


def test_the_free_recovery_does_not_end_being_stunned():
    fight = duel("next\nattack Brick vs Ash Brick.hit=5 Brick.damage=35/10")
    assert (now(fight), state_of(fight, "Ash")["stun"], conditions(fight, "Ash")) == ((3, "Ash"), 21, ["stunned"])


@pytest.mark.parametrize("line", ["next", "recover Ash"])
def test_clearing_stunned_takes_the_whole_phase_and_gives_no_recovery(line):
    fight = duel("next\nnext\nset Ash +stunned stun=10")
    with pytest.raises(Refused, match="Stunned"):
        fight.do("attack Ash vs Brick")
    do(fight, line)
    assert (now(fight), conditions(fight, "Ash"), state_of(fight, "Ash")["stun"]) == ((4, "Brick"), [], 10)
    with pytest.raises(Refused):
        fight.do("attack Ash vs Brick")


def test_a_phase_spent_recovering_allows_no_attack():
    fight = duel("set Ash stun=10 end=10\nrecover Ash")
    with pytest.raises(Refused, match="holds no action"):
        fight.do("attack Ash vs Brick")
    assert needs(do(fight, "attack Brick vs Ash Brick.hit=18"), "Brick.hit") == [11 + 5 - 4]
    assert (state_of(fight, "Ash")["stun"], state_of(fight, "Ash")["end"]) == (22, 22)


def test_damage_spoils_a_recovery():
    fight = duel("set Ash stun=10\nrecover Ash\nattack Brick vs Ash Brick.hit=5 Brick.damage=12/2")
    assert state_of(fight, "Ash")["stun"] == 10 - 2 + 6


def test_stunned_loses_a_held_action_and_then_powers_that_cost_end():
    fight = duel("power Ash field pd=2 end=1\nnext\nnext\nhold Ash\nattack Brick vs Ash Brick.hit=5 Brick.damage=35/10")
    assert (conditions(fight, "Ash"), do(fight, "show Ash").result["stats"]["pd"]) == (["stunned"], 10)
    coming(fight, 2)
    assert (now(fight), do(fight, "show Ash").result["stats"]["pd"]) == ((9, "Ash"), 12)


@pytest.mark.parametrize(("stun", "after"), [(-10, [-8, -2]), (-11, [-11, -10]), (-21, [-21, -21]), (-31, [-31, -31])])
def test_the_knocked_out_recover_by_how_deeply(stun, after):
    fight = duel(f"set Brick rec=2\nnext\nnext\nset Brick stun={stun}")
    coming(fight, 1)
    seen = [state_of(fight, "Brick")["stun"]]
    coming(fight, 3)
    assert [*seen, state_of(fight, "Brick")["stun"]] == [after[0], after[1] + (stun == -11)]


@pytest.mark.parametrize(("stun", "after"), [(-21, -13), (-31, -31)])
def test_the_deeply_out_recover_once_a_minute_or_never(stun, after):
    fight = duel(f"next\nnext\nset Brick stun={stun}")
    coming(fight, 4 * 4)
    assert state_of(fight, "Brick")["stun"] == stun
    coming(fight, 4)
    assert state_of(fight, "Brick")["stun"] == after


def test_no_recovery_in_the_segment_of_the_knockout_and_he_wakes_with_end_equal_to_stun():
    fight = duel("set Brick spd=4 stun=5\nstart !\nnext\nnext\nattack Ash vs Brick Ash.hit=5 Ash.damage=25/8")
    assert (now(fight), state_of(fight, "Brick")["stun"]) == ((6, "Ash"), -2)
    assert coming(fight, 1) == [(9, "Ash")]
    assert (state_of(fight, "Brick")["stun"], state_of(fight, "Brick")["end"]) == (6, 6)


def test_the_dying_bleed_each_turn_until_tended_or_dead():
    fight = duel("set Brick body=-4\nset Ash paramedics=12\nnext\nnext")
    assert (state_of(fight, "Brick")["body"], conditions(fight, "Brick")) == (-5, ["dying"])
    assert needs(do(fight, "paramedics Ash vs Brick Ash.paramedics=10"), "Ash.paramedics") == [10]
    coming(fight, 8)
    assert state_of(fight, "Brick")["body"] == -5
    assert "dead" in conditions(duel("set Brick body=-9\nnext\nnext"), "Brick")


def test_a_haymaker_lands_at_the_end_of_the_next_segment():
    fight = duel("next\nnext\nattack Ash vs Brick maneuver=haymaker")
    assert now(fight) == (4, "Brick")
    outcome = do(fight, "attack Brick vs Ash Brick.hit=18 Ash.hit=10 Ash.damage=42/12")
    assert (needs(outcome, "Brick.hit"), outcome.result["stun"]) == ([11 + 5 - 2], 0)
    assert state_of(fight, "Brick")["stun"] == 8


@pytest.mark.parametrize("line", ["move Brick full away", "attack Brick vs Ash Brick.hit=5 Brick.damage=35/10"])
def test_a_haymaker_fails_if_the_target_leaves_or_the_attacker_is_stunned(line):
    fight = duel("next\nnext\nattack Ash vs Brick maneuver=haymaker")
    assert not needs(do(fight, line), "Ash.hit")
    assert now(fight) == (6, "Ash")


def test_a_haymaker_costs_a_phase_in_the_segment_where_it_lands():
    fight = duel("set Ash spd=12\nstart !\nattack Ash vs Brick maneuver=haymaker\nnext Ash.hit=18")
    assert now(fight) == (2, "Ash")


def test_after_a_change_of_spd_he_next_acts_in_a_shared_segment():
    fight = duel("next\nnext\nset Ash spd=6")
    assert coming(fight, 4) == [(4, "Brick"), (6, "Ash"), (8, "Ash"), (8, "Brick")]


def test_a_late_arrival_takes_his_place_without_changing_who_is_up():
    fight = duel("add Fast side=a dex=30 spd=4\nadd Slow side=a dex=17 spd=4")
    assert [now(fight), *coming(fight, 3)] == [(12, "Ash"), (12, "Slow"), (12, "Brick"), (3, "Fast")]
    do(fight, "remove Fast")
    assert now(fight) == (3, "Ash")


def test_one_line_makes_a_group_act_and_they_leave_a_fallen_target():
    fight = duel("add Imp x3 side=b dex=25 spd=3\nweapon Imp claw damage=6d6\nset Ash stun=5\nstart !")
    outcome = do(fight, "attack Imp vs Ash Imp1.hit=18 Imp2.hit=3 Imp2.damage=20/6")
    assert "No target is left for Imp3" in outcome.text
    assert now(fight) == (12, "Imp3")


def test_when_everyone_is_down_time_passes_only_on_next():
    fight = duel("set Ash stun=-15\nset Brick stun=-25\nset Ash stun=-15")
    before = fight.state["round"]
    do(fight, "note still")
    assert (fight.state["up"], fight.state["round"]) == (None, before)
    coming(fight, 2)
    assert fight.state["up"] == "Ash"


def test_end_is_not_charged_again_after_undo_and_redo():
    fight = duel("attack Ash vs Brick Ash.hit=18")
    assert state_of(fight, "Ash")["end"] == 36
    do(fight, "undo")
    assert state_of(fight, "Ash")["end"] == 40
    do(fight, "redo")
    assert state_of(fight, "Ash")["end"] == 36


def test_between_fights_stun_returns_at_once_and_body_by_rec_a_month():
    hero = Fighter(name="Ash", base_rec=6, stun=-15, end=0, body=-2)
    rest(hero, 36, training=False)
    assert (hero.stun, hero.end, hero.body) == (3, 3, -2)
    for _ in range(10):
        rest(hero, 86_400, training=False)
    assert (hero.stun, hero.end, hero.body) == (20, 20, 0)


def unstarted(condition):
    return played(f"""
        system hero5
        add Ash side=a stun=90
        add Birch side=a stun=90
        add Brick side=b stun=90
        set Ash +{condition}""")


@pytest.mark.parametrize(("condition", "said"), [("stunned", "Stunned"), ("unconscious", "knocked out")])
@pytest.mark.parametrize(
    "line",
    [
        "attack Ash vs Brick",
        "attack Brick vs Ash defend=dodge",
        "coord Ash Birch vs Brick",
        "hold Ash",
        "abort Ash dodge",
        "grabby Ash vs Birch",
        "toss Ash to Birch",
        "toss Birch to Ash",
    ],
)
def test_one_who_cannot_act_is_only_warned_about_before_start(condition, said, line):
    warnings = unstarted(condition).do(line).warnings
    assert len(warnings) == 1
    assert f"Ash is {said}" in warnings[0]
    fight = unstarted(condition)
    do(fight, "set Birch dex=30")
    do(fight, "set Brick dex=20")
    do(fight, "start")
    do(fight, "hold Birch")
    with pytest.raises(Refused, match=f"Ash is {said}"):
        fight.do(line)


def test_a_stunned_member_of_a_group_acts_before_start_and_is_named_as_left_out_after():
    fight = unstarted("stunned")
    assert needs(do(fight, "attack Ash Birch vs Brick"), "Ash.hit") == [11]
    do(fight, "set Birch dex=30")
    do(fight, "start")
    outcome = do(fight, "attack Birch Ash vs Brick")
    assert (needs(outcome, "Ash.hit"), outcome.warnings) == ([], ["Being Stunned, Ash cannot take part."])


def test_one_knocked_out_in_segment_12_has_only_the_recovery_that_follows_it():
    fight = duel("set Brick stun=10")
    do(fight, "attack Ash vs Brick Ash.hit=10 Ash.damage=29/8")
    assert (now(fight), state_of(fight, "Brick")["stun"]) == ((3, "Ash"), -1)


def test_a_haymaker_that_the_referee_allowed_lands_on_a_later_line():
    fight = duel("next\nnext\nattack Ash vs Brick maneuver=haymaker push=15 !")
    assert "Ash hits Brick" in do(fight, "next Ash.hit=3").text


@pytest.mark.parametrize(
    ("edition", "changed_in", "spd", "acts_in"), [(6, 1, 3, 8), (6, 1, 6, 6), (6, 6, 3, 8), (6, 7, 1, 7), (5, 1, 3, 12)]
)
def test_when_a_new_spd_starts(edition, changed_in, spd, acts_in):
    fight = played(f"system hero{edition}\nadd Ada side=a spd=2 dex=10\nadd Bo side=b spd=12 dex=20\nstart")
    while fight.state["segment"] != changed_in:
        do(fight, "next")
    do(fight, f"set Ada spd={spd}")
    for _ in range(24):
        if fight.state["up"] == "Ada":
            break
        do(fight, "next")
    assert (fight.state["up"], fight.state["segment"]) == ("Ada", acts_in)


def test_nobody_rolls_off_once_the_fight_is_over():
    fight = played("system hero6\nadd Ada side=a\nadd Bo side=b\nset Bo +dead")
    assert not do(fight, "start").rolls
