"""From a line of text to a form that stands for it, so that it can be changed by mouse, or told in words."""

from onmark.core.text import listed
from onmark.fight.play.context import Context
from onmark.game.actions import Action, Option
from onmark.language.command import Command, Key
from onmark.language.tokens import split
from onmark.web.forms.form import Form, actors, control_name, filled
from onmark.web.forms.labels import key_label, label, sentence
from onmark.web.forms.offered import actions_for, actor_word, form_for, name_of, settled_controls, typed


def form_of(context: Context, text: str) -> Form:
    """With one of the fighter's own actions picked, if that says all that the line says. Its dice are left out."""
    line = context.parse(text)
    command = line.command
    form: Form = {control_name(word): typed(line[word.name]) for word in command.words if word.name in line}
    as_typed = {token.key: token.text for token in split(text).tokens if token.key}
    for key in command.keys:
        if key.name in line:
            value = line[key.name]
            is_plain = isinstance(value, bool | list) or key.name not in as_typed
            form[control_name(key)] = typed(value) if is_plain else [as_typed[key.name]]
    whole = {**form, "verb": [command.verb], "was": [command.verb], "heading": [""]}
    action = _action_in(context, command, form)
    return {**whole, "heading": [action.heading], "picked": [name_of(action)]} if action else whole


def in_words(context: Context, text: str) -> str:
    """With the names that the composer gives things: "Sword against Ogre, Hit location face, Rapid Strike"."""
    command, form = context.parse(text).command, form_of(context, text)
    if command.verb == "next":
        return "Nothing"
    action = _action_in(context, command, {name: form[name] for name in form if name[:2] in ("w.", "k.")})
    said = {*action.values} if action else set()
    parts = [sentence(action.label) if action else label(command.verb)]
    for word in command.words:
        if word is not actor_word(command) and word.name not in said and (values := filled(form, control_name(word))):
            lead = "on" if action and action.aim in ("friend", "anyone") else "against"
            parts += [lead if word.after == "vs" else word.after, listed(values)]
    where = action.target if action and action.aim == "hex" else "to" * (command.verb == "move")
    if hexes := filled(form, f"k.{where}"):
        parts += ["to" if where == "to" else "at", *hexes]
        said.add(where)
    options = {one.key: one for one in action.options} if action else {}
    keys = [key for key in command.keys if key.name not in said and filled(form, control_name(key))]
    settings = [_setting(key, options.get(key.name), filled(form, control_name(key))) for key in keys]
    return ", ".join([" ".join(filter(None, parts)), *settings])


def _setting(key: Key, option: Option | None, values: list[str]) -> str:
    name = option.label if option else key_label(key)
    labels = {one.value: one.label for one in option.values} if option else {}
    return name if values == ["on"] else f"{name} ({', '.join(labels.get(one, one) for one in values)})"


def _action_in(context: Context, command: Command, form: Form) -> Action | None:
    for action in actions_for(context, context.state.named(actors(command, form, context.state))):
        is_it = action.verb == command.verb and _says(form, settled_controls(command, action))
        if is_it and _says(form_for(command, action, form), form):
            return action
    return None


def _says(form: Form, part: Form) -> bool:
    return all(filled(form, name) == values for name, values in part.items())
