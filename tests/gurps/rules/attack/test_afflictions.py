import pytest

from onmark import Refused

from helpers.support import conditions, do, needs, played, state_of

CAST = """
system gurps
option critical_tables=off
add Ash side=a speed=7
weapon Ash ray skill=14 damage="HT-2 aff" ranged half_range=10
weapon Ash web skill=14 damage="ST 13 bind" ranged
weapon Ash chill skill=14 damage="3d fat" ranged
add Ogre side=b speed=6 st=15 ht=12 hp=30 will=9
weapon Ogre fist skill=14 damage="1d cr"
"""
RAY = "attack Ash vs Ogre with=ray defend=none Ash.hit=7"
WEB = "attack Ash vs Ogre with=web defend=none Ash.hit=9"
CHILL = "attack Ash vs Ogre with=chill defend=none Ash.hit=9"


def fight_of(script=""):
    return played(CAST + script)


def status(fight):
    return " ".join(do(fight, "show").text.split())


def swing(fight):
    return needs(do(fight, "attack Ogre vs Ash defend=none Ogre.hit=16"), "Ogre.hit")


def dodge(fight):
    return needs(do(fight, 'attack Ash vs Ogre damage="1d cr" Ash.hit=9 Ogre.dodge=4'), "Ogre.dodge")


@pytest.mark.parametrize(
    ("setup", "more", "score"),
    [
        ("", "", 10),
        ('weapon Ash ray damage="HT aff"', "", 12),
        ('weapon Ash ray damage="Will-1 aff"', "", 8),
        ("set Ogre dr=5", "", 15),
        ('set Ogre dr=5\nweapon Ash ray damage="HT-2(2) aff"', "", 12),
        ('set Ogre dr=5 hardened=1\nweapon Ash ray damage="HT-2(2) aff"', "", 15),
        ("set Ogre dr=5 dr_at=arm:1", "at=arm", 11),
        ("", "range=7", 10),
        ("", "range=15", 13),
    ],
)
def test_the_resistance_roll(setup, more, score):
    assert needs(do(fight_of(setup), f"{RAY} {more}"), "Ogre.resist") == [score]


@pytest.mark.parametrize(("total", "after"), [(10, []), (11, ["stunned"])])
def test_failing_to_resist_stuns_and_does_no_injury(total, after):
    fight = fight_of()
    result = do(fight, f"{RAY} Ogre.resist={total}").result
    assert (conditions(fight, "Ogre"), result["injury"], result["knockback"]) == (after, 0, 0)


@pytest.mark.parametrize("dice", ["Ash.hit=15", "Ash.hit=9 Ogre.dodge=8"])
def test_a_miss_or_a_dodge_needs_no_resistance(dice):
    assert needs(do(fight_of(), f"attack Ash vs Ogre {dice}"), "Ogre.resist") == []


def test_the_stunned_roll_to_recover_each_turn():
    fight = fight_of(f"start\n{RAY} Ogre.resist=15")
    assert needs(do(fight, "next Ogre.recover=13"), "Ogre.recover") == [10]
    for line in ("next", "next Ogre.recover=10", "next"):
        do(fight, line)
    assert (conditions(fight, "Ogre"), fight.state["up"]) == ([], "Ogre")


@pytest.mark.parametrize(
    ("inflicts", "trait", "skill", "defence"),
    [
        ("moderate_pain", "", 12, 9),
        ("severe_pain", "", 10, 9),
        ("terrible_pain", "", 8, 9),
        ("terrible_pain", "high_pain_threshold", 11, 9),
        ("moderate_pain", "low_pain_threshold", 10, 9),
        ("nausea", "", 12, 8),
        ("blind", "", 4, 5),
    ],
)
def test_conditions_that_hinder(inflicts, trait, skill, defence):
    fight = fight_of(f"set Ogre iq=10 {trait}\nweapon Ash ray inflicts={inflicts}\n{RAY} Ogre.resist=11")
    assert (dodge(fight), swing(fight)) == ([defence], [skill])


@pytest.mark.parametrize("inflicts", ["sleep", "paralysis", "daze", "agony", "unconscious"])
def test_conditions_that_leave_him_helpless(inflicts):
    fight = fight_of(f"weapon Ash ray inflicts={inflicts}\nstart\nnext\nwait Ogre")
    assert "3 minutes" in do(fight, f"{RAY} Ogre.resist=13").text
    assert inflicts in conditions(fight, "Ogre")
    assert "waiting" not in conditions(fight, "Ogre")
    with pytest.raises(Refused):
        fight.do("talk Ogre")
    do(fight, "turn Ash")
    assert needs(do(fight, "attack Ash vs Ogre with=web Ash.hit=9"), "Ogre.dodge") == []


def test_a_condition_lasts_a_minute_for_each_point_of_failure():
    fight = fight_of(f"weapon Ash ray inflicts=nausea\nstart\n{RAY} Ogre.resist=11\n" + "next\n" * 118)
    assert "nausea: 1 turn" in status(fight)
    do(fight, "next")
    assert conditions(fight, "Ogre") == []


def test_the_same_condition_twice_keeps_the_longer_time_and_can_be_lifted():
    fight = fight_of(f"weapon Ash ray inflicts=severe_pain\n{RAY} Ogre.resist=15\n{RAY} Ogre.resist=12")
    assert "severe pain: 5 minutes" in status(fight)
    assert swing(fight) == [10]
    do(fight, "effect Ogre severe lift")
    assert swing(fight) == [14]


def test_supernatural_durability_ignores_physical_stun():
    fight = fight_of("set Ogre supernatural_durability")
    assert (needs(do(fight, RAY), "Ogre.resist"), conditions(fight, "Ogre")) == ([], [])


@pytest.mark.parametrize(
    ("hit", "resist", "after"), [(12, 8, []), (12, 10, ["stunned"]), (12, 9, []), (9, 8, ["stunned"])]
)
def test_a_malediction_is_a_quick_contest_that_ignores_dr_and_defences(hit, resist, after):
    fight = fight_of('set Ogre dr=9 will=11\nweapon Ash ray damage="Will aff" malediction')
    outcome = do(fight, f"attack Ash vs Ogre Ash.hit={hit} Ogre.resist={resist}")
    assert [(roll["for"], roll["target"]) for roll in outcome.rolls] == [("hit", 14), ("resist", 11)]
    assert conditions(fight, "Ogre") == after


@pytest.mark.parametrize(("will", "skill"), [(9, 16), (18, 18), (25, 20)])
def test_the_rule_of_16(will, skill):
    fight = fight_of(f'set Ogre will={will}\nweapon Ash ray damage="Will aff" malediction skill=20')
    assert needs(do(fight, "attack Ash vs Ogre Ash.hit=10"), "Ash.hit") == [skill]


@pytest.mark.parametrize(("damage", "score"), [(4, 12), (3, 15)])
def test_a_follow_up_affliction_skips_dr_only_if_its_carrier_got_through(damage, score):
    fight = fight_of('set Ogre dr=3\nweapon Ash dart skill=14 damage="1d pi" follow_up="HT aff"')
    outcome = do(fight, f"attack Ash vs Ogre with=dart defend=none Ash.hit=9 Ash.damage={damage}")
    assert needs(outcome, "Ogre.resist") == [score]


@pytest.mark.parametrize(("total", "injury"), [(9, 0), (10, 5)])
def test_a_resistible_attack_is_shrugged_off_whole(total, injury):
    fight = fight_of('weapon Ash gas skill=14 damage="1d tox" resist=HT-3')
    line = f"attack Ash vs Ogre with=gas defend=none Ash.hit=9 Ogre.resist={total}" + " Ash.damage=5" * bool(injury)
    assert do(fight, line).result["injury"] == injury


IMPS = 'add Imp x4 side=a\nweapon Imp ray skill=20 damage="HT aff" ranged\n'


@pytest.mark.parametrize(
    ("mode", "keys", "hits", "defence", "resistance"),
    [
        ("overwhelm", "", 1, 12, 12),
        ("overwhelm", "", 2, 10, 11),
        ("overwhelm", "", 4, 6, 9),
        ("overwhelm", "ets", 2, 11, 12),
        ("overwhelm", "ets", 4, 9, 11),
        ("wound", "", 4, 12, 12),
    ],
)
def test_overwhelm_lowers_both_the_defence_and_the_resistance(mode, keys, hits, defence, resistance):
    fight = fight_of(f"{IMPS}set Ogre dodge=12 {keys}")
    dice = " ".join(f"Imp{number}.hit={9 if number <= hits else 14}" for number in (1, 2, 3, 4))
    outcome = do(fight, f"coord {mode} Imp vs Ogre defend=dodge {dice} Ogre.dodge={','.join(['13'] * hits)}")
    assert (needs(outcome, "Ogre.dodge"), needs(outcome, "Ogre.resist")) == ([defence] * hits, [resistance] * hits)


def test_a_dodged_blow_still_lowers_the_resistance_to_a_friends_ray():
    fight = fight_of('add Birch side=a\nweapon Birch club skill=14 damage="1d cr"')
    line = "coord overwhelm Birch Ash vs Ogre Birch.hit=9 Ash.hit=9 Ogre.dodge=6,12 Ogre.resist=10"
    assert (needs(do(fight, line), "Ogre.resist"), conditions(fight, "Ogre")) == ([9], ["stunned"])


@pytest.mark.parametrize("weapon", ["ray", "web", "chill"])
def test_a_nonlethal_miss_rolls_for_collateral_at_minus_eight(weapon):
    fight = fight_of(f"scene bystanders indoors\nweapon Ash {weapon} cone")
    line = f"attack Ash vs Ogre with={weapon} Ash.hit=15 Ash.collateral="
    assert [do(fight, f"{line}{total}").result["collateral"] for total in (14, 15, 17)] == [0, 100, 1000]


def test_a_hit_that_is_resisted_breaks_nothing():
    outcome = do(fight_of("scene breakables"), f"{RAY} Ogre.resist=5")
    assert [roll["for"] for roll in outcome.rolls] == ["hit", "resist"]


def test_everyone_in_an_area_resists_for_himself():
    fight = fight_of("weapon Ash ray area\nadd Rat side=b ht=8")
    outcome = do(fight, "attack Ash vs Ogre Rat defend=none Ash.hit=9 Ogre.resist=9 Rat.resist=9")
    assert (needs(outcome, "Rat.resist"), conditions(fight, "Ogre"), conditions(fight, "Rat")) == ([6], [], ["stunned"])


def test_the_odds_of_a_stun_are_those_of_hitting_and_then_failing_to_resist():
    assert do(fight_of(), "odds attack Ash vs Ogre defend=none").result["stunned"] == pytest.approx(196 / 216 / 2)


def test_a_binding_holds_and_hinders():
    fight = fight_of(f"set Ogre dr=9\n{WEB}")
    assert (conditions(fight, "Ogre"), swing(fight), state_of(fight, "Ogre")["hp"]) == (["bound"], [10], 30)
    for line in ("move Ogre away", "posture Ogre kneeling"):
        with pytest.raises(Refused, match="must escape first"):
            fight.do(line)


def test_each_further_layer_adds_one():
    assert "bound at ST 15" in status(fight_of(f"{WEB}\n{WEB}\n{WEB}"))


@pytest.mark.parametrize(("total", "after", "fp"), [(11, [], 12), (12, ["bound"], 11), (16, ["bound"], 11)])
def test_escape_is_a_quick_contest_of_st_and_failing_is_tiring(total, after, fp):
    fight = fight_of(f"start\n{WEB}")
    outcome = do(fight, f"escape Ogre Ogre.escape={total} Ogre.binding=10")
    assert [roll["target"] for roll in outcome.rolls] == [15, 13]
    assert (conditions(fight, "Ogre"), state_of(fight, "Ogre")["fp"], fight.state["up"]) == (after, fp, "Ash")


@pytest.mark.parametrize(("setup", "damage", "fp", "hp"), [("", 7, 5, 30), ("dr=4", 7, 9, 30), ("", 15, -3, 27)])
def test_a_fatigue_attack_drains_fp_past_dr_and_then_hp_too(setup, damage, fp, hp):
    fight = fight_of(f"set Ogre iq=10 {setup}")
    result = do(fight, f"{CHILL} Ash.damage={damage}").result
    ogre = state_of(fight, "Ogre")
    assert (ogre["fp"], ogre["hp"], result["injury"], result["knockback"]) == (fp, hp, 30 - hp, 0)
    assert ogre["shock"] == (0 if hp == 30 else -1)


@pytest.mark.parametrize(("damage", "score"), [(8, 9), (9, 5)])
def test_below_a_third_of_fp_dodge_is_halved(damage, score):
    assert dodge(fight_of(f"{CHILL} Ash.damage={damage}")) == [score]


def test_at_minus_fp_he_is_out_cold():
    fight = fight_of(f"{CHILL} Ash.damage=12\n{CHILL} Ash.damage=12")
    assert "unconscious" in conditions(fight, "Ogre")


def test_a_machine_has_no_fp_to_lose():
    fight = fight_of("add Robot fp=0")
    assert do(fight, "attack Ash vs Robot with=chill defend=none Ash.hit=9 Ash.damage=15").result["injury"] == 0
