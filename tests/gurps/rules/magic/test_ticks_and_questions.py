import pytest

from onmark import Refused

from helpers.support import do, needs, played, state_of

PAIR = 'system gurps\nadd A side=a speed=6\nweapon A club skill=14 damage="3 cr"\nadd B side=b hp=20\n'


@pytest.mark.parametrize(("keys", "hp"), [('damage="2 burn"', 6), ("heals=2", 18)])  # healing is doubled at 20 HP
def test_a_spell_can_harm_or_heal_turn_by_turn(keys, hp):
    fight = played(
        PAIR + f"set B hp=10\nspell A glow skill=14 {keys} every=1 turns=2\nstart\ncast A glow vs B A.cast=9"
    )
    for _ in range(6):
        do(fight, "next")
    assert state_of(fight, "B")["hp"] == hp


def test_such_a_spell_needs_an_end():
    with pytest.raises(Refused, match="lasts= or turns="):
        played(PAIR + 'spell A glow skill=14 damage="2 burn" every=1')


def test_bare_damage_on_an_effect_is_plain_injury():
    fight = played(PAIR + "set B dr=5 vulnerable=cr:2 immune=tox\neffect B bleeding damage=2\nstart\nnext")
    assert state_of(fight, "B")["hp"] == 18


def test_the_defence_question_offers_a_blocking_spell():
    fight = played(PAIR + 'spell B "iron arm" skill=13 energy=1 kind=blocking\nset B real_dice')
    assert "iron_arm" in do(fight, "attack A vs B A.hit=10").text
    do(fight, "iron_arm")
    assert needs(do(fight, "9"), "B.cast") == [13]
    assert state_of(fight, "B")["hp"] == 20


def test_a_stowed_shield_adds_nothing_to_a_dodge():
    fight = played(PAIR + "set B db=2\nweapon B shield block=9 hands=1")
    assert needs(do(fight, "attack A vs B defend=dodge A.hit=10 B.dodge=5"), "B.dodge") == [10]
    do(fight, "stow B shield")
    assert needs(do(fight, "attack A vs B defend=dodge A.hit=10 B.dodge=5"), "B.dodge") == [8]
