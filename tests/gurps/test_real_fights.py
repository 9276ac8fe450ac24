"""Fights between real sheets."""

import pytest

from onmark import Refused

from helpers.scripted import play
from helpers.support import SHARED, needs_shared

pytestmark = needs_shared

HEROES = {"Sora": "sora", "Louis": "louis-d-antares", "Bot": "c31r07"}
FOES = {"Ogre": "ogre", "Golem": "stone-golem"}
SHEETS = "system gurps\n" + "\n".join(
    f'load "{SHARED}/sheets/gurps/gcs-v5_{file}.gcs" as {name} side={side}'
    for side, names in [("heroes", HEROES), ("foes", FOES)]
    for name, file in names.items()
)
TEAM = 'Sora Louis Bot vs Ogre with=punch,punch,"talons slash"'
SOLID = "result=hit defend=none"


def test_the_ogres_mail_is_flexible_and_weaker_against_crushing():
    play(
        SHEETS,
        f'attack Sora vs Ogre {SOLID} damage="2d cr" Sora.damage=6 #? result.injury 2',
        f'attack Sora vs Ogre {SOLID} damage="2d cut" Sora.damage=6 #? result.injury 0',
    )


def test_the_golem_is_homogenous_and_crumbles_at_minus_its_hp():
    play(SHEETS, f"attack Bot vs Golem {SOLID} Bot.damage=50 #? result.injury 16", "hurt Golem 44 #? Golem is dead")


def test_a_master_of_karate_retreats_and_parries_a_maul():
    play(SHEETS, "attack Ogre vs Sora result=hit defend=parry retreat #? needs Sora.parry 15")


def test_both_kinds_of_coordinated_attack_in_turn_order():
    play(
        SHEETS,
        "option critical_tables=off\nstart\nprepare heroes vs Ogre #? up Louis",
        f"coord overwhelm {TEAM} defend=dodge Sora.hit=9 Louis.hit=9 Bot.hit=9 Ogre.dodge=6,7 Bot.damage=10",
        "#? needs Sora.hit 10; needs Louis.hit 8; needs Bot.hit 9; needs Ogre.dodge 6,6; Ogre.hp 14; up Golem",
        "next\nnext\nprepare heroes vs Ogre",
        f"coord wound {TEAM} {SOLID} Sora.damage=5 Louis.damage=3 Bot.damage=13 Ogre.knockdown=16",
        "#? result.injury 11; needs Ogre.knockdown 16; Ogre not stunned",
    )


def standing(fight, names):
    fighters = fight.state["fighters"]
    return [name for name in names if not {"dead", "unconscious"} & set(fighters[name]["conditions"])]


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_with_rolled_dice_comes_to_an_end(seed):
    fight = play(SHEETS, "scene breakables\nstart", seed=seed)
    for _ in range(200):
        if not standing(fight, FOES):
            break
        up = fight.state["up"]
        try:
            fight.do(f"attack {up} vs {standing(fight, HEROES if up in FOES else FOES)[0]} at=random")
        except Refused:
            fight.do("next")
    assert not standing(fight, FOES)
