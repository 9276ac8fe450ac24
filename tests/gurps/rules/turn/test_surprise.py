import pytest

from onmark import Refused

from helpers.support import conditions, do, needs, played, state_of

CAST = """
system gurps
option critical_tables=off
add Ash side=a speed=7 iq=11
add Birch side=a speed=4
add Thug side=b speed=6
add Lout side=b speed=3
"""
ROUND = ("next",) * 3  # from Thug's turn to just before it


def fight_of(script=""):
    return played(CAST + script)


def recovery(fight, total):
    """End Ash's turn, so that Thug's begins."""
    return needs(do(fight, f"next Thug.recover={total}"), "Thug.recover")


def play_round(fight):
    for line in ROUND:
        do(fight, line)


def dodge(fight, mod=""):
    return needs(do(fight, f"attack Ash vs Thug Ash.hit=9 Thug.dodge=5 {mod}"), "Thug.dodge")


@pytest.mark.parametrize(
    ("keys", "score"), [("", 9), ("combat_reflexes", 10), ("ets", 10), ("ets combat_reflexes", 10)]
)
def test_combat_reflexes_adds_one_to_dodge_and_does_not_stack_with_ets(keys, score):
    assert dodge(fight_of(f"set Thug iq=10 {keys}")) == [score]


def test_a_dodge_that_is_given_is_final():
    assert dodge(fight_of("set Thug dodge=8 combat_reflexes")) == [8]


@pytest.mark.parametrize(("keys", "first"), [("combat_reflexes", "Ash"), ("ets", "Lout")])
def test_only_enhanced_time_sense_changes_the_order(keys, first):
    fight = fight_of(f"set Lout {keys}\nstart")
    assert fight.state["up"] == first
    do(fight, f"talk {first}")
    assert fight.state["up"] != first


def test_partial_surprise_rolls_iq_as_each_turn_starts_with_one_more_for_each_failure():
    fight = fight_of("surprise Thug\nstart")
    for score in (10, 11, 12):
        assert recovery(fight, 13) == [score]
        with pytest.raises(Refused, match="stunned until a roll"):
            fight.do("talk Thug")
        play_round(fight)
    assert recovery(fight, 13) == [13]
    assert conditions(fight, "Thug") == []
    assert do(fight, "talk Thug").result["acted"]


@pytest.mark.parametrize("how", ["partial", "total"])
def test_the_surprised_defend_at_minus_four(how):
    assert dodge(fight_of(f"surprise Thug {how}")) == [5]


def test_total_surprise_freezes_for_a_die_of_turns_and_then_rolls_with_no_bonus():
    fight = fight_of("surprise Thug total Thug.freeze=2\nstart")
    for left in (2, 1):
        assert do(fight, "next").rolls == []
        assert f"frozen: {left} turn" in " ".join(do(fight, "show").text.split())
        with pytest.raises(Refused, match=f"frozen by surprise for {left} more turn"):
            fight.do("talk Thug")
        play_round(fight)
    assert recovery(fight, 11) == [10]
    play_round(fight)
    assert recovery(fight, 10) == [10]
    assert do(fight, "talk Thug").result["acted"]


def test_one_die_freezes_a_whole_side():
    fight = fight_of("surprise b total Thug.freeze=4")
    assert [state_of(fight, name).get("lost_turns") for name in ("Thug", "Lout", "Ash")] == [4, 4, None]


@pytest.mark.parametrize("keys", ["combat_reflexes", "ets speed=1", "reflexes=15"])
def test_combat_reflexes_never_freezes_and_has_six_more_to_recover(keys):
    fight = fight_of(f"set Ash ets\nset Thug {keys}\nsurprise Thug total\nstart")
    assert recovery(fight, 17) == [16]
    play_round(fight)
    assert recovery(fight, 16) == [17]


def test_a_lesser_tier_of_reflexes_freezes():
    assert state_of(fight_of("set Thug reflexes=10\nsurprise Thug total Thug.freeze=3"), "Thug")["lost_turns"] == 3


@pytest.mark.parametrize(("condition", "score"), [("mentally_stunned", 16), ("stunned", 10)])
def test_combat_reflexes_helps_against_mental_stun_only(condition, score):
    assert recovery(fight_of(f"set Thug combat_reflexes +{condition}\nstart\nnext"), 9) == [score]


def test_surprise_does_not_cure_physical_stun():
    assert recovery(fight_of("set Thug ht=7 +stunned\nsurprise Thug\nstart\nnext"), 9) == [7]


def test_surprise_spoils_a_wait():
    assert conditions(fight_of("start\nwait Ash\nsurprise Ash"), "Ash") == ["stunned"]


def test_a_rally_does_not_shorten_total_surprise():
    fight = fight_of("surprise Birch total Birch.freeze=3\nstart\nrally Ash Ash.leadership=4")
    assert state_of(fight, "Birch")["lost_turns"] == 3


def test_the_referee_can_lift_surprise():
    fight = fight_of("surprise Ash total Ash.freeze=6\nstart\nset Ash -stunned")
    assert do(fight, "talk Ash").result["acted"]


def test_the_fallen_cannot_be_surprised():
    with pytest.raises(Refused, match="still in the fight"):
        fight_of("set Thug +dead\nsurprise Thug")


@pytest.mark.parametrize(
    ("setup", "sides", "edge"),
    [
        ("set Ash iq=10", "Ash vs Thug", 0),
        ("", "Ash vs Thug", 1),  # the smarter leader
        ("set Thug iq=12", "Ash vs Thug", -1),
        ("set Ash tactics=10", "Ash vs Thug", 2),
        ("set Birch combat_reflexes", "Ash vs Thug", 2),
        ("set Ash combat_reflexes", "Ash vs Thug", 3),
        ("set a combat_reflexes", "Ash vs Thug", 3),
        ("", "Ash vs b", 2),  # no leader, and so nobody to be smarter than
        ("", "a vs b", 0),
        ("set Ash combat_reflexes tactics=10", "a vs b", 1),
    ],
)
def test_the_side_that_loses_initiative_is_surprised(setup, sides, edge):
    def stunned(lead):
        ours = 1 if lead >= 0 else 6
        fight = fight_of(f"{setup}\ninitiative {sides} Ash.initiative={ours} Thug.initiative={ours + lead}")
        return [name for name in ("Ash", "Birch", "Thug", "Lout") if "stunned" in conditions(fight, name)]

    assert [stunned(edge - 1), stunned(edge), stunned(edge + 1)] == [["Thug", "Lout"], [], ["Ash", "Birch"]]


def test_initiative_is_between_two_sides():
    with pytest.raises(Refused, match="same one"):
        fight_of("initiative Ash vs Birch")
