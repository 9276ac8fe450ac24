"""The odds beside a form are those of the line as it would be played."""

import pytest

from onmark.web.forms.form import control_name
from onmark.web.forms.preview import preview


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
