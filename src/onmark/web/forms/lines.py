"""From a filled-in form to the line that it stands for.

A form's controls are named `verb`, `w.WORD`, `k.KEY`, `c.CONDITION` and `reason`. Whatever is typed in one is quoted,
so it stays one value.
"""

import re

from onmark.core.errors import Refused
from onmark.core.state import AnyState
from onmark.core.text import fold, one_line
from onmark.fight.play.context import Context
from onmark.language import kinds
from onmark.language.command import Command, Key, Word
from onmark.language.tokens import quote

Form = dict[str, list[str]]


def first(form: Form, name: str) -> str:
    return next(iter(form.get(name, [])), "")


def filled(form: Form, name: str) -> list[str]:
    return [text for text in map(one_line, form.get(name, [])) if text]


def command_of(context: Context, form: Form) -> Command:
    command = context.language.commands.get(first(form, "verb"))
    if command is None:
        raise Refused("this fight has no such command")
    return command


def names_fighters(word: Word) -> bool:
    return word.kind.offers in ("fighter", "group")


def actors(command: Command, form: Form, state: AnyState, after: str = "") -> list[str]:
    """Those who are named first, or else after a word such as `vs`."""
    word = next((word for word in command.words if names_fighters(word) and word.after == after), None)
    chosen = filled(form, f"w.{word.name}") if word else []
    return [
        one.name
        for name in chosen
        for one in ([state.fighters[name]] if name in state.fighters else state.fighters.values())
        if name in (one.name, one.group)
    ]


def missing(command: Command, form: Form) -> list[str]:
    """What the form still needs."""
    words = [word for word in command.words if not word.optional and not filled(form, f"w.{word.name}")]
    names = ["fighter" if word.name == "who" else word.name.removesuffix("s" * word.many) for word in words]
    return names + [key.name for key in command.keys if key.required and not filled(form, f"k.{key.name}")]


def line_of(context: Context, form: Form) -> str:
    command, state = command_of(context, form), context.now.moment.state
    parts = [command.verb, *(filled(form, "rest") if command.raw else [])]
    for word in command.words:
        if values := words_of(command, word, form, state):
            parts += [word.after, *values] if word.after else values
    parts += keys_of(context, command, form)
    parts += [f"{'-' if to == 'off' else '+'}{name}" for name in command.conditions if (to := first(form, f"c.{name}"))]
    if die := filled(form, "die"):  # who rolled, what for, and the total
        if len(die) != 3:
            raise Refused("type the new total first")
        parts.append(f"{quote(die[0])}.{quote(die[1])}={written(die[2])}")
    return " ".join(parts + [f"! {quote(reason)}" for reason in filled(form, "reason")[:1]])


def keys_of(context: Context, command: Command, form: Form) -> list[str]:
    return [spelled for key in command.keys if (spelled := _key(context, command, key, form))]


def written(text: str) -> str:
    return text if re.fullmatch(r"[+-]?[\w./%+-]+", text) and text.isascii() else quote(text)


def words_of(command: Command, word: Word, form: Form, state: AnyState) -> list[str]:
    values = filled(form, f"w.{word.name}")
    if word.name == "xN":
        return [written(f"x{value.lstrip('xX')}") for value in values if value != "1"]
    if word.kind is kinds.GROUP:
        values = by_group(values, state)
    elif word.many and not (word.after or word.kind.offers):
        values = " ".join(values).split()
    reserved = {*command.key_named, *command.conditions, *(other.after for other in command.words)}
    spelled = [
        f'"{value}"'
        if fold(value).strip("+-.").replace("-", "_") in reserved - {"", *word.kind.choices}
        else written(value)
        for value in values
    ]
    listed = word.kind is kinds.GROUP and not word.many and len(values) > 1 and spelled == values
    return [",".join(values)] if listed else spelled


def by_group(names: list[str], state: AnyState) -> list[str]:
    """`Mook`, in place of all six."""
    left_out = {one.group for one in state.fighters.values() if one.name not in names} | {"", *state.fighters}
    groups = {one.name: one.group for one in state.fighters.values() if one.group not in left_out}
    return list(dict.fromkeys(groups.get(name, name) for name in names))


def _key(context: Context, command: Command, key: Key, form: Form) -> str:
    name, moment = f"k.{key.name}", context.now.moment
    values = filled(form, name)
    if not values:
        return f'{key.name}=""' if name in form and "blank" in form else ""
    if key.kind is kinds.SWITCH:
        return key.name if values == ["on"] else f"{key.name}=off"
    owners = actors(command, form, moment.state)
    if key.kind.offers and len(values) < len(form[name]) == len(owners) > 1:  # one each, and some left as usual
        usual = [next(iter(moment.game.offers(one, key.kind.offers)), "") for one in moment.state.named(owners)]
        values = [one_line(value) or fallback for value, fallback in zip(form[name], usual, strict=True)]
    return f"{key.name}={','.join(map(written, values))}"
