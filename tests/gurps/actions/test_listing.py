"""The list of what a fighter can do, and a defender's answers."""

import pytest

from onmark.core.copying import copier
from onmark.core.enumeration import PathTable
from onmark.gurps.actions.answers import answers_to
from onmark.gurps.actions.listing import actions_of
from onmark.gurps.actions.rehearsal import VERBS
from onmark.gurps.rules.turn import maneuvers
from onmark.language.kinds import SWITCH
from onmark.language.tokens import split
from onmark.language.writing import written

from helpers.support import SHARED, do, needs, needs_shared, played

CAST = """
system gurps
add Ash side=a st=13 speed=7 attacks=2 luck acrobatics=14 magery=2
weapon Ash sword skill=16 damage="2d cut" parry=11 hands=1
weapon Ash gun skill=14 damage="2d pi" ranged rof=6 ammo=8 loaded=4 holstered fast_draw=13
ability Ash shield dr=3 fp=1
spell Ash fireball skill=15 kind=missile energy=1 damage="1d burn"
spell Ash mend skill=14 energy=1-3 heals=1
add Brute side=b st=15 hp=30
weapon Brute club skill=12 damage="2d cr" parry=9
weapon Brute bow skill=12 damage="1d imp" ranged
"""
SCENES = {
    "before the start": "",
    "in his turn": "start",
    "before his turn": "start\nnext",
    "with an attack left": "start\nattack Ash vs Brute result=miss",
    "held": "grapple Brute vs Ash result=hit defend=none\nstart",
    "holding": "grapple Ash vs Brute at=neck result=hit defend=none\nstart",
    "kneeling and spent": "option hesitation=on campaign=realistic\nset Ash fp=0 +kneeling\nstart",
    "with a spell in hand": "start\ncast Ash fireball Ash.cast=10\nnext",
    "waiting": "start\nwait Ash",
}


def listed(script, name="Ash"):
    state = played(script)._engine.now().moment.copy()
    return {action.label: action for action in actions_of(state, state.fighters[name])}


def play_everything(script, name, foe):
    """Each line that the list offers, with each option in turn. Gives how many there were."""
    context = played(script)._engine.context()
    state, lines = context.now.moment.copy(), []
    for action in actions_of(state, state.fighters[name]):
        if action.why_not or action.heading == "teamwork":
            continue
        values = action.values | ({action.target: foe} if action.aim else {})
        lines.append(written(VERBS[action.verb], values))
        for option in action.options:
            bare = [True] if VERBS[action.verb].key_named[option.key].kind is SWITCH else ["1"]
            for value in [one.value for one in option.values] or bare:
                lines.append(written(VERBS[action.verb], values | {option.key: value}))
    if state.round and state.up != name and not state.fighters[name].waiting:
        maneuvers.suppose_turn(state.fighters[name])
        state.up = name
    fresh = copier(state)
    for text in lines:
        line = context.language.parse(split(text), state)
        line.command.run(fresh(), PathTable(), line)
    return len(lines)


@pytest.mark.parametrize("scene", SCENES)
def test_all_that_is_offered_is_accepted(scene):
    assert play_everything(CAST + SCENES[scene], "Ash", "Brute") > 15


@needs_shared
@pytest.mark.parametrize("sheet", ["mage-wizard-scholar", "dai-blackthorn", "gryphon"])
def test_all_that_is_offered_to_a_real_sheet_is_accepted(sheet):
    script = f'{CAST}load "{SHARED}/sheets/gurps/gcs-v5_{sheet}.gcs" as Real side=a\noption gear=strict\nstart'
    assert play_everything(script, "Real", "Brute") > 40


def test_a_weapon_has_its_numbers_and_only_its_own_options():
    found = listed(CAST + "weapon Ash gun -holstered\nstart")
    assert found["sword"].numbers == "16, 2d cut"
    sword, gun = (
        {one.key: [value.value for value in one.values] for one in found[name].options} for name in ("sword", "gun")
    )
    assert sword["deceptive"] == ["1", "2", "3"]
    assert "vitals" not in sword["at"]
    assert "vitals" in gun["at"]
    assert gun["shots"] == ["1", "2", "3", "4"]
    assert not {"rapid", "deceptive"} & set(gun)


def test_what_he_cannot_do_stays_with_the_rules_reason():
    assert "holstered" in listed(CAST + "start")["gun"].why_not
    assert "grappled" in listed(CAST + SCENES["held"])["Aim"].why_not
    stunned = listed(CAST + "start\nset Ash +stunned")
    assert "stunned" in stunned["sword"].why_not
    assert not stunned["Do nothing"].why_not
    assert "Brute" not in repr(stunned)


@pytest.mark.parametrize(
    ("scene", "heading", "label"),
    [
        (SCENES["held"], "attack", "Break free of Brute"),
        ("weapon Ash gun -holstered loaded=0", "attack", "Reload gun"),
        ("spell Ash ward lasts=60\ncast Ash ward Ash.cast=6", "spell", "Say what ward does"),
    ],
)
def test_what_is_most_pressing_comes_first(scene, heading, label):
    state = played(CAST + scene)._engine.now().moment.copy()
    assert next(one.label for one in actions_of(state, state.fighters["Ash"]) if one.heading == heading) == label


@pytest.mark.parametrize(("weapon", "move"), [("club", "retreat"), ("bow", "drop")])
def test_each_answer_needs_what_it_says(weapon, move):
    fight = played(CAST + "set Ash real_dice")
    text = f"attack Brute vs Ash with={weapon} result=hit Ash.acrobatics=10"
    context = fight._engine.context()
    state = context.now.moment.copy()
    fight.do(text)
    question = fight._engine.now().head.pending.question
    answers = answers_to(state, context.language.parse(split(text), state), question)
    assert {flag for one in answers for flag in one.flags} == {move, "feverish", "acrobatic"}
    for one in answers:
        if one.choice != "none" and "acrobatic" not in one.flags:
            line = f"attack Brute vs Ash with={weapon} result=hit defend={one.choice} {' '.join(one.flags)}"
            assert needs(do(played(CAST), line), f"Ash.{one.choice}") == [one.needs]


def test_a_spell_that_is_half_cast_on_another_can_be_gone_on_with():
    spell = 'spell Mage bolt skill=15 energy=2 time=3 damage="1d burn"'
    lines = f"system gurps\nadd Mage side=a speed=9\nadd Orc side=b\n{spell}\nstart\ncast Mage bolt vs Orc\nnext"
    state = played(lines)._engine.now().moment.copy()
    (begun,) = [one for one in actions_of(state, state.fighters["Mage"]) if one.begun]
    assert (begun.label, begun.why_not) == ("Go on with bolt", "")


def test_a_dimmed_spell_keeps_its_energy_option():
    mend = listed(CAST + "option mana=none")["mend"]
    assert mend.why_not and [value.value for value in mend.options[0].values] == ["1", "2", "3"]


def test_building_up_a_missile_is_priced_without_a_second_discount():
    spell = 'spell Mage ball skill=18 kind=missile energy=1-2 damage="1d burn"'
    lines = f"system gurps\nadd Mage side=a speed=9\nadd Orc side=b\n{spell}\nstart\ncast Mage ball Mage.cast=9\nnext"
    state = played(lines)._engine.now().moment.copy()
    (build,) = [one for one in actions_of(state, state.fighters["Mage"]) if one.label == "Build up ball"]
    assert [value.price for value in build.options[0].values] == ["1 FP", "2 FP"]
