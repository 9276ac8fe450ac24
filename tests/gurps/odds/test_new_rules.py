"""A rule that the odds have never heard of is either counted, or makes the quick method stand aside."""

import pytest

from onmark.core.state import Effect
from onmark.game.understood import NotUnderstood
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.odds import entry, understood
from onmark.gurps.rules.attack import apply, defence, path

from helpers.against_play import check_odds
from helpers.gurps_play import play, scene_of

CAST = """
system gurps
option critical_tables=off
add A side=a fp=4
weapon A club skill=20 damage="5 cr"
add B side=a
weapon B flail skill=20 damage="4 cr" flail
add T side=b st=20 hp=8 dodge=10
"""


def after(module, name, more):
    """The rule, and then some more."""
    rule = getattr(module, name)

    def both(*given):
        rule(*given)
        more(*given)

    return module, name, both


def to_defend(modifier):
    rule = defence._to_any_defence
    return (
        defence,
        "_to_any_defence",
        lambda table, attack: rule(table, attack) + table.mod("new", modifier(attack)),
    )


def rattle(target):
    target.effects.append(Effect("rattled", {"defence": -4}))


def bleed(state, table, target, landed):
    target.hp -= 1


def wound_more_with_a_flail(table, target, outcome, landed):
    outcome.wounds[-1].injury += landed.attack.weapon.flail


def tire(state, table, attacker, weapon, shots):
    attacker.fp -= 1
    attacker.effects.append(Effect("winded", {"mod": -5}))


COUNTED = {
    "a cost to the attacker": (after(path, "use_up", tire), "attack A vs T rapid"),
    "shock lowers defences": (to_defend(lambda attack: attack.target.shock), "attack A B vs T"),
    "a weapon lowers defences": (to_defend(lambda attack: -3 * attack.weapon.flail), "coord overwhelm A B vs T"),
    "damage lowers defences": (to_defend(lambda attack: -attack.damage.dice.high), "coord wound A B vs T"),
    "a weapon wounds more": (after(apply, "add", wound_more_with_a_flail), "coord overwhelm A B vs T damage='1d cr'"),
    "an attacker lowers defences": (to_defend(lambda attack: -attack.attacker.fp // 3), "attack A B vs T"),
    "the last hit leaves an effect": (
        after(apply, "leave_lasting_effects", lambda _, __, target, one: one.attack.weapon.flail and rattle(target)),
        "attack A B vs T",
    ),
}
LEFT_TO_THE_GENERAL_METHOD = {
    "a hit leaves an effect": (
        after(apply, "leave_lasting_effects", lambda _, __, target, ___: rattle(target)),
        "attack A B vs T",
    ),
    "only one weapon's hit does": (
        after(apply, "leave_lasting_effects", lambda _, __, target, one: one.attack.weapon.flail and rattle(target)),
        "coord overwhelm A B vs T out=A",
    ),
    "it is laid on afterwards": (
        after(path, "wrap_up", lambda _, __, attack: attack.hits and rattle(attack.target)),
        "attack A B vs T",
    ),
    "it is laid on the attack's own target": (
        after(apply, "leave_lasting_effects", lambda _, __, ___, landed: rattle(landed.attack.target)),
        "attack A B vs T",
    ),
    "a hit costs one more HP": (after(apply, "leave_lasting_effects", bleed), "attack A vs T"),
    "a crippled leg lowers defences": (
        to_defend(lambda attack: -3 * len(attack.target.crippled)),
        "attack A B vs T at=leg",
    ),
}


def by_the_quick_method(action):
    scene = scene_of(CAST, action)
    return entry.odds_of(scene.state, scene.line, plays=0)


@pytest.mark.parametrize(("rule", "action"), COUNTED.values(), ids=COUNTED)
def test_the_quick_method_counts_it(rule, action, monkeypatch):
    monkeypatch.setattr(*rule)
    by_the_quick_method(action)
    check_odds(scene_of(CAST, action), play)


@pytest.mark.parametrize(("rule", "action"), LEFT_TO_THE_GENERAL_METHOD.values(), ids=LEFT_TO_THE_GENERAL_METHOD)
def test_the_quick_method_stands_aside(rule, action, monkeypatch):
    before = by_the_quick_method(action)
    monkeypatch.setattr(*rule)
    with pytest.raises(NotUnderstood):
        by_the_quick_method(action)
    scene = scene_of(CAST, action)
    check_odds(scene, play)
    assert entry.odds_of(scene.state, scene.line).mean("injury") > before.mean("injury") + 0.01


def test_a_field_that_is_not_listed_goes_to_the_general_method(monkeypatch):
    monkeypatch.setitem(understood.UNDERSTOOD, Weapon, understood.UNDERSTOOD[Weapon] - {"flail"})
    by_the_quick_method("attack A vs T")
    with pytest.raises(NotUnderstood, match=r"Weapon\.flail"):
        by_the_quick_method("attack B vs T")
