"""The odds beside a form are those of the line as it would be played."""

import re

import pytest

from onmark.web.forms.fields import key_fields
from onmark.web.forms.form import control_name
from onmark.web.forms.preview import preview
from onmark.web.forms.reading import form_of
from onmark.web.forms.tags import calm_conditions
from onmark.web.render import _environment, render


def test_a_stunned_member_whom_play_passes_over_adds_nothing(played):
    fight = played(
        [
            "system gurps",
            "add A side=a speed=7",
            "add B side=a speed=6",
            'weapon a club skill=14 damage="2d cr"',
            "add T side=b hp=90",
            "start",
            "set B +stunned",
        ]
    )
    context = fight.context()
    attackers, target = map(control_name, context.language.commands["attack"].words)
    form = {"verb": ["attack"], "was": ["attack"], attackers: ["A", "B"], target: ["T"]}
    (shown,) = preview(fight, context, form).alternatives
    unforced, forced = (fight.do(f"odds attack A B vs T{end}").result["means"]["injury"] for end in ("", " !"))
    assert shown.mean == pytest.approx(unforced) and unforced < forced


DUEL = """system gurps
option gear=strict
add A side=a speed=7
weapon A club skill=14 damage="1d cr"
weapon A gun skill=14 damage="3d pi" ranged ammo=4 reload=1
add T side=b hp=90
add Tank side=b dr=500
attack A vs Tank with=gun"""


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("attack A vs T", "injury on average"),
        ("attack A vs Tank with=gun", "to hit, with no injury"),
        ("grapple A vs T", "to succeed"),
        ("reload A gun", None),
    ],
)
def test_the_odds_lead_with_what_the_action_is_for(played, line, words):
    fight = played(DUEL)
    context = fight.context()
    html = render("referee/preview", preview=preview(fight, context, form_of(context, line)))
    lead = re.search(r'class="headline"><b>.*?</b> (.*?)</p>', html)
    assert (lead and lead[1]) == words and ("Defence assumed" in html) == bool(words)


@pytest.mark.parametrize(
    ("system", "verb", "key", "first", "usual"),
    [
        ("gurps", "spell", "kind", "–", "regular"),
        ("gurps", "attack", "at", "torso", "torso"),
        ("hero6", "attack", "defend", "–", "none"),
    ],
)
def test_a_list_has_its_usual_value_once(played, system, verb, key, first, usual):
    context = played([f"system {system}", "add A side=a"]).context()
    command = context.language.commands[verb]
    (field,) = key_fields(context, command, command.key_named[key], {control_name(command.words[0]): ["A"]})
    html = _environment().get_template("parts.html").module.field(field, "form")
    shown = re.findall("<option.*?>(.*?)</option>", html)
    assert shown[0] == first and shown.count(usual) == 1


def test_only_harmful_effects_are_alarming_and_a_foes_all_look_alike(played):
    context = played([*DUEL.splitlines(), "effect A blessed st=2", "effect A cursed dx=-1"]).context()
    fighter = context.state.fighters["A"]
    assert {"blessed", "cursed", "stunned"} & {*calm_conditions(context.game, fighter)} == {"blessed"}
    assert {"blessed", "cursed"} <= {*calm_conditions(context.game, fighter, known=False)}
