"""Effects, pools and rest, in every game."""

import pytest

from onmark import Fight, Refused

from helpers.support import needs, played

# A score, the pool that effects harm and heal, and 3 points of harm.
GAMES = {
    "gurps": ("add Ash side=a st=12 hp=30\nadd Bo side=b", "st", "hp", '"3 tox"'),
    "hero6": ("add Ash side=a str=12 stun=30 rec=0\nadd Bo side=b", "str", "stun", "3"),
    "palladium": ("add Ash side=a strike=12 hp=30 sdc=0\nadd Bo side=b", "strike", "hp", "3"),
}
each_game = pytest.mark.parametrize("system", GAMES)


def begun(system, lines="", path=None):
    return played(f"system {system}\n{GAMES[system][0]}\n{lines}", path=path)


def ash(fight):
    return fight.state["fighters"]["Ash"]


def until_round(fight, round):
    while fight.state["round"] < round:
        fight.do("next")


@each_game
def test_an_effect_changes_a_score_until_it_is_lifted(system):
    score = GAMES[system][1]
    fight = begun(system, f"effect Ash weak {score}=-5")
    assert fight.do("show Ash").result["scores"][score] == 7
    fight.do("effect Ash weak lift")
    assert fight.do("show Ash").result["scores"][score] == 12


@each_game
@pytest.mark.parametrize(("keys", "ticks"), [("turns=3", 3), ("turns=4 every=2", 2), ("turns=1", 1)])
@pytest.mark.parametrize("before_start", [True, False])
def test_harm_comes_once_for_each_turn_that_it_lasts(system, keys, ticks, before_start):
    _, _, pool, harm = GAMES[system]
    lines = [f"effect Ash venom damage={harm} {keys}", "start"]
    fight = begun(system, "\n".join(lines if before_start else reversed(lines)))
    until_round(fight, 8)
    assert ash(fight)[pool] == 30 - 3 * ticks and "venom" not in fight.do("show").text


@each_game
def test_a_rest_plays_the_ticks_that_are_left(system):
    _, _, pool, harm = GAMES[system]
    fight = begun(system, f"effect Ash venom damage={harm} turns=4\neffect Ash balm heals=1 turns=2\nrest Ash 4 turns")
    assert ash(fight)[pool] == 30 - 12 + 2 and "venom" not in fight.do("show").text


@each_game
def test_a_pool_is_spent_refused_and_regained(system):
    fight = begun(system, 'pool Ash Chi 6 regains=2 per="10 minutes"\nspend Ash chi 5')
    with pytest.raises(Refused, match="has 1 Chi left, and needs 2"):
        fight.do("spend Ash chi 2")
    assert "Chi 1/6" in fight.do("show").text
    fight.do('rest Ash "15 minutes"')
    fight.do("rest Ash 5 min")
    assert ash(fight)["pools"] == {"chi": 5}
    assert fight.do("spend Ash chi -9").state["fighters"]["Ash"]["pools"] == {"chi": 6}


@each_game
def test_a_kept_effect_is_paid_for_by_its_keeper_and_comes_back_with_the_roster(system):
    score = GAMES[system][1]
    begun(system, f"pool Bo chi 6\neffect Ash might {score}=2 by=Bo spends=chi:2 keep\nroster save b")
    fight = Fight(seed=1)
    for line in [f"system {system}", "roster load b", f"add Cy side=b {score}=10", "effect Cy might"]:
        fight.do(line)
    assert fight.do("show Cy").result["scores"][score] == 12
    assert fight.state["fighters"]["Bo"]["pools"] == {"chi": 2}


@each_game
def test_a_new_name_keeps_the_turn_order(system):
    plain, renamed = begun(system, "start"), begun(system, "start\nrename Ash as Ashe\nrename Bo as Bob")
    for _ in range(3):
        assert renamed.do("next").state["up"].startswith(plain.do("next").state["up"])


def test_each_of_a_group_pays_for_the_effect_that_he_keeps():
    fight = begun("gurps", "add Monk x3\npool Monk chi 6\neffect Monk might st=2 spends=chi:2 keep")
    assert [fight.state["fighters"][f"Monk{number}"]["pools"] for number in (1, 2, 3)] == [{"chi": 4}] * 3


def test_before_sixth_edition_combat_values_follow_an_effect_on_dex():
    lines = "add Ash dex=18\nadd Bo\neffect Ash quick dex=12"
    gained = {}
    for system in ("hero5", "hero6"):
        fight = played(f"system {system}\n{lines}")
        with_it = needs(fight.do("attack Ash vs Bo Ash.hit=18"), "Ash.hit")
        fight.do("effect Ash quick lift")
        gained[system] = with_it[0] - needs(fight.do("attack Ash vs Bo Ash.hit=18"), "Ash.hit")[0]
    assert gained == {"hero5": 4, "hero6": 0}


def test_the_margin_of_a_hero_contest_is_that_by_which_it_is_won():
    fight = played("system hero6\nadd Ash\nadd Bo")
    results = [fight.do(f"check Ash per vs Bo Ash.check=9 Bo.check={roll}").result for roll in (4, 12)]
    assert [(one["success"], one["margin"]) for one in results] == [(False, -5), (True, 3)]
