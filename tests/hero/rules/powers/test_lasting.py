"""Powers that last: adjustments, holds on the mind, Entangles, walls, and whatever is kept up."""

import pytest

from onmark import Refused

from helpers.hero import duel, scores_of
from helpers.support import conditions, do, needs, state_of

WEB = "weapon Ada web does=entangle damage=4d6\nattack Ada vs Bo Ada.hit=9 Ada.effect=4"
FIELD = "multipower Bo kit reserve=40\npower Bo field pd=20 multipower=kit points=20"


def hit(fight, rest=""):
    return do(fight, f"attack Ada vs Bo Ada.hit=3 {rest}").result


def to_hit(fight, who, rest):
    return needs(do(fight, f"attack {who} vs {rest} {who}.hit=18"), f"{who}.hit")[0]


def test_others_attacks_meet_the_entangle_first():
    fight = duel(f"{WEB}\nweapon Ada ram damage=10d6")
    result = hit(fight, "with=ram Ada.damage=35/11")
    assert (result["stun"], result["body"]) == (35 - 8 - 2, 11 - 8 - 2)
    assert "entangled" not in conditions(fight, "Bo")


def test_a_second_entangle_adds_1_to_the_best_body():
    assert "4 PD, 4 ED and 5 BODY" in do(duel(WEB), "attack Ada vs Bo Ada.hit=9 Ada.effect=2").text


@pytest.mark.parametrize("line", ["attack Bo vs Ada", "move Bo", "dodge Bo"])
def test_the_entangled_can_only_struggle(line):
    fight = duel(f"{WEB}\nstart\nnext")
    with pytest.raises(Refused, match="entangled"):
        fight.do(line)


@pytest.mark.parametrize(("body", "up", "then"), [(7, "Ada", None), (12, "Bo", "move Bo full")])
def test_a_failed_struggle_ends_the_phase_and_double_keeps_it(body, up, then):
    fight = duel(f"{WEB}\nstart\nnext\nescape Bo Bo.strength={body}")
    assert fight.state["up"] == up
    if then:
        do(fight, then)


def test_a_deafening_flash_does_not_blind():
    fight = duel("weapon Ada bang does=flash damage=4d6 senses=hearing")
    hit(fight, "Ada.effect=4")
    assert conditions(fight, "Bo") == ["deaf"]


def test_a_4th_edition_flash_counts_phases():
    fight = duel("weapon Ada glare does=flash damage=2d6\nstart", "hero4")
    hit(fight, "Ada.effect=2")
    for blind in (True, True, False):
        do(fight, "next")
        assert ("blind" in conditions(fight, "Bo")) is blind


def test_a_per_roll_helps_against_an_invisible_foe():
    fight = duel("power Ada cloak invisible\nweapon Ada gun damage=1d6 ranged\nweapon Bo gun damage=1d6 ranged")
    assert (to_hit(fight, "Ada", "Bo"), to_hit(fight, "Bo", "Ada")) == (14, 4)
    do(fight, "perceive Bo vs Ada Bo.per=9")
    assert (to_hit(fight, "Ada", "Bo"), to_hit(fight, "Ada", "Bo with=strike"), to_hit(fight, "Bo", "Ada")) == (
        11,
        12,
        8,
    )
    do(fight, "power Ada cloak no_fringe")
    with pytest.raises(Refused, match="no fringe"):
        fight.do("perceive Bo vs Ada")


def test_darkness_blinds_both_ways_until_its_user_is_stunned():
    fight = duel("weapon Ada night does=darkness size=4")
    hit(fight)
    assert "blind" in conditions(fight, "Bo")
    assert to_hit(fight, "Ada", "Bo with=strike") == 11 + 4 - 4
    do(fight, "set Ada +stunned")
    assert "blind" not in conditions(fight, "Bo")


def test_a_wall_is_worn_down_and_keeps_out_what_cannot_break_it():
    fight = duel("weapon Bo wall does=barrier pd=6 body=5\nattack Bo vs Bo\nweapon Ada ram damage=10d6")
    assert hit(fight, "Ada.damage=35/9")["stun"] == 0
    with pytest.raises(Refused, match="stands between"):
        fight.do("attack Ada vs Bo maneuver=grab")
    assert do(fight, "breach Ada Ada.hit=9 Ada.damage=30/8").result["breached"]


def test_one_blast_meets_a_wall_once():
    fight = duel("add Cy side=b pd=0\nweapon Bo wall does=barrier pd=6 body=3\nattack Bo vs Bo Cy")
    do(fight, "weapon Ada bomb damage=10d6 area")
    assert do(fight, "attack Ada vs Bo Cy Ada.hit=9 Ada.damage=35/10").result["stun"] == 24 + 26


def test_a_force_wall_costs_end_each_phase_and_falls_to_any_body_past_it():
    fight = duel("weapon Ada wall does=barrier pd=8 end=3\nstart\nattack Ada vs Ada\nnext\nnext", "hero5")
    assert state_of(fight, "Ada")["end"] == 74
    assert do(fight, "attack Bo vs Ada Bo.hit=3 Bo.damage=25/9").result["breached"]


def test_in_5th_edition_cv_follows_a_drain_and_spd_does_not():
    fight = duel("set Bo dex=21\nweapon Ada slow does=drain of=dex damage=4d6", "hero5")
    hit(fight, "Ada.effect=19")
    assert [scores_of(fight, "Bo")[key] for key in ("dex", "ocv", "spd")] == [15, 5, 2]


def test_a_drain_of_all_his_body_leaves_him_dying_not_dead():
    fight = duel("weapon Ada rot does=drain of=body damage=8d6")
    hit(fight, "Ada.effect=40")
    assert conditions(fight, "Bo") == ["dying", "drained"]


def test_a_drained_slot_weakens_and_then_leaves_its_multipower():
    fight = duel(f"{FIELD}\nweapon Ada sap does=drain of=field damage=6d6")
    hit(fight, "Ada.effect=20")
    assert scores_of(fight, "Bo")["pd"] == 12
    hit(fight, "Ada.effect=20")
    assert "set to nothing" in fight.do("show Bo").text
    with pytest.raises(Refused, match="drained to nothing"):
        fight.do("switch Bo field")


def test_a_drained_attack_loses_dice():
    fight = duel("weapon Bo blast damage=10d6 kinds=fire\nweapon Ada sap does=drain of=fire damage=4d6")
    hit(fight, "Ada.effect=20")
    assert "blast: 6d6" in fight.do("show Bo").text


@pytest.mark.parametrize(("points", "pd"), [(19, 22), (20, 2)])
def test_a_dispel_is_all_or_nothing(points, pd):
    fight = duel(f"{FIELD}\nweapon Ada undo does=dispel of=field damage=6d6")
    hit(fight, f"Ada.effect={points}")
    assert scores_of(fight, "Bo")["pd"] == pd


def test_suppress_lasts_as_long_as_its_end():
    fight = duel("weapon Ada damp does=suppress of=str damage=4d6\nstart", "hero5")
    hit(fight, "Ada.effect=14")
    do(fight, "next")
    do(fight, "next")
    assert (scores_of(fight, "Bo")["str"], state_of(fight, "Ada")["end"]) == (26, 76)
    do(fight, "release Ada")
    assert scores_of(fight, "Bo")["str"] == 40


def test_healing_works_afresh_after_a_day():
    fight = duel("weapon Ada mend does=heal damage=3d6\nset Ada body=1 stun=1")
    for rest, body in (("", 4), ("", 4), ('rest Ada "1 day"', 7)):
        do(fight, rest or "show Ada")
        do(fight, "attack Ada vs Ada Ada.effect=10/3")
        assert state_of(fight, "Ada")["body"] == body


def test_a_healer_strikes_a_foe():
    assert "Strike" in do(duel("weapon Ada mend does=heal damage=3d6"), "attack Ada vs Bo Ada.hit=3").text


def test_absorption_has_a_limit_for_each_segment_and_stops_no_damage():
    fight = duel("power Bo sponge absorbs=pd into=str limit=6\nweapon Ada burst damage=4d6 autofire=2\nstart")
    assert hit(fight, "Ada.damage=14/4,14/4")["stun"] == 24
    assert scores_of(fight, "Bo")["str"] == 46


def test_regeneration_and_a_reserve_come_back_after_segment_12():
    fight = duel("""power Bo knit regenerates=2
        set Bo body=10
        pool Ada "END Reserve" 6 regains=1
        weapon Ada bolt damage=8d6 reserve=END
        start
        attack Ada vs Bo Ada.hit=18
        next""")
    assert (state_of(fight, "Bo")["body"], state_of(fight, "Ada")["end"]) == (12, 80)
    with pytest.raises(Refused, match="has 3 END Reserve left, and needs 4"):
        fight.do("attack Ada vs Bo")


def test_an_illusion_hurts_only_by_the_points_over():
    fight = duel("weapon Ada dream does=illusion damage=10d6")
    hit(fight, "level=10 Ada.effect=31")
    assert do(fight, "hurt Bo 10d6 illusion Bo.damage=35/10").result == {"stun": 6, "body": 0, "stunned": False}


def test_telekinesis_holds_with_its_own_str_for_end():
    fight = duel("weapon Ada grip does=telekinesis str=60\nstart")
    hit(fight, "with=grip maneuver=grab")
    assert not do(fight, "escape Bo Ada.strength=20 Bo.strength=8").result["success"]
    do(fight, "next")
    assert state_of(fight, "Ada")["end"] == 80 - 2 * 9


def test_constant_is_rolled_again_each_phase_until_its_user_is_stunned():
    fight = duel("weapon Ada beam damage=2d6 constant\nstart")
    hit(fight, "Ada.damage=7/2")
    do(fight, "next")
    do(fight, "next Ada.damage=8/2")
    assert (state_of(fight, "Bo")["stun"], state_of(fight, "Ada")["end"]) == (60 - 5 - 6, 78)
    assert "beam ends" in do(fight, "set Ada +stunned").text


def test_a_choke_repeats_until_he_escapes():
    fight = duel("start")
    assert hit(fight, "maneuver=choke Ada.damage=4")["stun"] == 4
    do(fight, "next")
    do(fight, "next Ada.damage=5")
    assert state_of(fight, "Bo")["stun"] == 51
    assert "Choke ends" in do(fight, "escape Bo Ada.strength=0 Bo.strength=8").text


def test_damage_over_time_goes_on_through_a_rest_and_without_its_user():
    fight = duel('weapon Ada acid damage=1d6 increments=3 interval="1 minute"')
    hit(fight, "Ada.damage=6/2")
    do(fight, "remove Ada")
    do(fight, 'rest Bo "10 minutes" Bo.damage=5/1,4/1')
    assert state_of(fight, "Bo")["stun"] == 60 - 4 - 3 - 2


@pytest.mark.parametrize(("time", "nexts"), [("delayed", 0), ("segment", 1), ("phase", 1), ("turn", 2)])
def test_extra_time_is_paid_for_first_and_lands_later(time, nexts):
    fight = duel(f"set Bo dex=8\nweapon Ada bolt damage=4d6 extra_time={time} ocv=30 standard_effect\nstart")
    do(fight, "attack Ada vs Bo")
    for _ in range(nexts):
        assert state_of(fight, "Bo")["stun"] == 60
        do(fight, "next")
    assert (state_of(fight, "Bo")["stun"], state_of(fight, "Ada")["end"]) == (50, 78)


def test_any_damage_spoils_concentration():
    fight = duel("weapon Ada bolt damage=4d6 extra_time=phase concentration=zero\nstart\nattack Ada vs Bo")
    outcome = do(fight, "attack Bo vs Ada dc=1 Bo.hit=9 Bo.damage=3/1")
    assert needs(outcome, "Bo.hit") == [18]
    assert "concentration is broken" in outcome.text


def test_a_power_that_fails_its_roll_stays_off():
    fight = duel("power Ada ward pd=10 requires=12\nswitch Ada ward off\nswitch Ada ward Ada.activation=12")
    assert scores_of(fight, "Ada")["pd"] == 2


def test_an_effect_ticks_after_segment_12_and_then_ends():
    fight = duel("start\neffect Bo fire turns=1 damage=1d6 rpd=3\nnext")
    assert scores_of(fight, "Bo")["pd"] == 5
    do(fight, "next Bo.damage=4/1")
    assert (state_of(fight, "Bo")["stun"], state_of(fight, "Bo")["body"], scores_of(fight, "Bo")["pd"]) == (56, 19, 2)


def test_what_lasts_follows_a_rename_and_stays_off_a_copy():
    fight = duel("weapon Ada damp does=suppress of=str damage=4d6\nstart")
    hit(fight, "Ada.effect=14")
    for line in ("rename Ada as Eve", "rename Bo as Rex", "copy Rex as Max"):
        do(fight, line)
    assert (scores_of(fight, "Rex")["str"], scores_of(fight, "Max")["str"]) == (26, 40)
    do(fight, "remove Eve")
    assert scores_of(fight, "Rex")["str"] == 40


def test_amending_an_effect_roll_undoes_the_control():
    fight = duel("weapon Ada sway does=mind_control damage=10d6")
    hit(fight, "level=20 Ada.effect=35")
    do(fight, "amend Ada.effect=34")
    assert conditions(fight, "Bo") == []


def test_a_drain_is_no_correction_and_goes_into_a_roster(tmp_path, monkeypatch):
    monkeypatch.setenv("ONMARK_HOME", str(tmp_path))
    fight = duel('weapon Ada sap does=drain of=str damage=3d6 fades="1 hour"')
    hit(fight, "Ada.effect=12")
    assert do(fight, "show Bo").result["stats"]["str"] == 40
    for line in ("roster save Bo as crew", "remove Bo", "roster load crew", 'rest Bo "1 hour"'):
        do(fight, line)
    assert scores_of(fight, "Bo")["str"] == 33


def test_hurt_takes_damage_that_was_rolled_already():
    assert do(duel(), "hurt Bo 20/6").result == {"stun": 18, "body": 4, "stunned": False}


@pytest.mark.parametrize("line", ["grabby Cy vs Bo Cy.hit=3", "move Bo away"])
def test_one_can_be_carried_or_can_move_out_of_a_blast_that_takes_time(line):
    fight = duel("add Cy side=b dex=15\nadd Di side=b dex=5\nweapon Ada bomb damage=4d6 area extra_time=segment\nstart")
    do(fight, "attack Ada vs Bo Di")
    for one in [line] if "grabby" in line else ["next", line]:
        do(fight, one)
    while state_of(fight, "Di")["stun"] == 20:
        fight.do("next Ada.hit=5 Ada.damage=20/5")
    assert state_of(fight, "Bo")["stun"] == 60


def test_an_effect_on_stun_or_body_moves_what_is_left_too():
    fight = duel("start")
    stun, body = (state_of(fight, "Bo")[pool] for pool in ("stun", "body"))
    fight.do("effect Bo tough stun=10 body=-3")
    assert (state_of(fight, "Bo")["stun"], state_of(fight, "Bo")["body"]) == (stun + 10, body - 3)
    fight.do("copy Bo as Twin")
    assert (state_of(fight, "Twin")["stun"], state_of(fight, "Twin")["body"]) == (stun, body)
    fight.do("effect Bo tough lift")
    assert (state_of(fight, "Bo")["stun"], state_of(fight, "Bo")["body"]) == (stun, body)
    fight.do("effect Bo frail body=-3 turns=1")
    fight.do('rest Bo "1 minute"')
    assert state_of(fight, "Bo")["body"] == body
