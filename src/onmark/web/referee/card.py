"""The small forms on a fighter's card."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import NamedTuple

from onmark.core.state import Fighter
from onmark.fight.play.context import Context
from onmark.language import kinds
from onmark.web.forms.fields import Choice, Field, key_fields, word_field
from onmark.web.forms.form import SCORE, SCORE_BY, control_name
from onmark.web.forms.labels import label


class _Wording(NamedTuple):
    title: str
    button: str
    labels: dict[str, str]  # of the words and keys that are shown, where the game has them


SMALL_FORMS = {
    "check": _Wording(
        "Roll",
        "Roll it",
        {
            "what": "Against",
            "roll": "Against",
            "other": "Contest with",
            "mod": "Roll modifier",
            "against": "Who rolls against",
        },
    ),
    "effect": _Wording(
        "Effect",
        "Lay it on",
        {
            "name": "Effect name",
            "turns": "For turns",
            "mod": "To all rolls",
            "damage": "Harm each turn",
            "heals": "Heals each turn",
            "keep": "Remember it",
            "lift": "Lift",
        },
    ),
    "spend": _Wording("Spend", "Spend it", {"name": "From", "points": "Points spent"}),
    "pool": _Wording("Pool", "Set the pool", {"name": "Pool name", "points": "Points", "left": "Left now"}),
    "rest": _Wording("Rest", "Let it pass", {"time": "For how long"}),
    "copy": _Wording("Copy", "Make copies", {"xN": "How many", "name": "Called"}),
    "rename": _Wording("Rename", "Rename", {"name": "New name"}),
}


@dataclass
class SmallForm:
    verb: str
    title: str
    button: str
    fields: list[Field]
    has_more: bool  # the command has keys that are not shown
    identity: str  # what is half typed is kept until this changes


def small_forms(context: Context, fighters: list[Fighter]) -> list[SmallForm]:
    names, forms = [one.name for one in fighters], []
    for verb, (title, button, labels) in SMALL_FORMS.items():
        command = context.language.commands.get(verb)
        if command is None or (len(names) > 1 and command.words[0].kind is not kinds.GROUP):
            continue
        form = {control_name(command.words[0]): names}
        fields = [word_field(context, command, word, form) for word in command.words if word.name in labels]
        fields += [one for key in command.keys if key.name in labels for one in key_fields(context, command, key, form)]
        fields = [replace(one, label=labels[one.name[2:]]) for one in fields]
        needed = [control_name(word) for word in command.words if not word.optional]
        for one in fields:
            one.required = one.name in needed  # a refusal would call it by a name that its label does not have
            if one.name == "w.time":
                one.hint = kinds.TIME.examples[0]
            elif one.control == "radios":
                one.control = "text"
        if verb == "effect":
            fields += _score_fields(context, labels)
        has_more = any(key.name not in labels for key in command.keys)
        identity = " ".join([*names, *(choice.value for one in fields for choice in one.choices)])
        forms.append(SmallForm(verb, title, button, fields, has_more, identity))
    return forms


def _score_fields(context: Context, shown: Container[str]) -> list[Field]:
    """Any one of the scores that an effect can change, and by how much."""
    keys = context.game.effect_keys
    scores = [Choice(key.name, label(key.name)) for key in (keys.scores if keys else ()) if key.name not in shown]
    choices = [Choice("", "no score"), *sorted(scores, key=lambda one: one.label.lower())]
    return [Field(SCORE, "Changes", "select", [], choices), Field(SCORE_BY, "By", "text", [], hint="e.g. -2")]
