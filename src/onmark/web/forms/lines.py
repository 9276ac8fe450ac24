"""From a filled-in form to the lines that it stands for. What is typed in a box is quoted, so it stays one value."""

import re

from onmark.core.errors import Refused
from onmark.core.state import AnyState
from onmark.core.text import fold, one_line
from onmark.fight.play.context import Context
from onmark.fight.play.dry_run import with_preparation
from onmark.language import kinds
from onmark.language.command import Command, Key, Word
from onmark.language.tokens import quote
from onmark.web.forms.fields import has_one_value_each
from onmark.web.forms.form import (
    COPIES,
    LEADERS,
    SCORE,
    SCORE_BY,
    Form,
    actors,
    command_of,
    control_name,
    filled,
    first,
    missing,
    targets,
)


def lines_of(context: Context, form: Form) -> list[str]:
    """Usually one line. A coordinated attack may need others first, and names in quotes need a line each."""
    command, state = command_of(context, form), context.state
    for word in command.words:
        if _takes_comma_list(word) and len(_written_word(command, word, form, state)) > 1:
            names = with_whole_groups(filled(form, control_name(word)), state)
            return [line_of(context, {**form, control_name(word): [name]}) for name in names]
    line = line_of(context, form)
    if command.verb == "coord" and not missing(command, form):
        return with_preparation(context, line, actors(command, form, state), targets(command, form, state))
    return [line]


def preparation_for(context: Context, form: Form) -> list[str]:
    """The lines by which attackers wait for the rest, if a coordinated attack has any who are not ready."""
    command, game, state = command_of(context, form), context.game, context.state
    if command.verb != "coord" or not state.round:
        return []
    attackers = state.named(actors(command, form, state))
    others = [one for one in attackers if one is not game.up(state)]
    if all(any(name in game.ready_conditions for name in game.row(state, one).conditions) for one in others):
        return []
    return game.preparation(state, attackers, state.named(targets(command, form, state)))


def line_of(context: Context, form: Form) -> str:
    command = command_of(context, form)
    parts = [command.verb]
    if command.raw:
        parts += filled(form, "rest")
    for word in command.words:
        if values := _written_word(command, word, form, context.state):
            parts += [word.after, *values] if word.after else values
    parts += written_keys(context, command, form)
    for condition in command.conditions:
        if setting := first(form, f"c.{condition}"):
            parts.append(f"-{condition}" if setting == "off" else f"+{condition}")
    if die := filled(form, "die"):
        parts.append(_written_die(die))
    if reasons := filled(form, "reason"):
        parts.append(f"! {quote(reasons[0])}")
    return " ".join(parts)


def written_keys(context: Context, command: Command, form: Form) -> list[str]:
    if bool(filled(form, SCORE)) != bool(filled(form, SCORE_BY)):
        raise Refused("say both which score it changes, and by how much")
    if score := first(form, SCORE):
        form = {**form, f"k.{score}": form[SCORE_BY]}
    return [text for key in command.keys if (text := _written_key(context, command, key, form))]


def _written(text: str) -> str:
    """Like `quote`, but numbers and dice such as -2 and 38/10 are left bare."""
    return text if re.fullmatch(r"[+-]?[\w./%+-]+", text) and text.isascii() else quote(text)


def _written_die(boxes: list[str]) -> str:
    try:
        who, what, total = boxes
    except ValueError:
        raise Refused("type the new total first") from None
    return f"{quote(who)}.{quote(what)}={_written(total)}"


def _written_word(command: Command, word: Word, form: Form, state: AnyState) -> list[str]:
    values = filled(form, control_name(word))
    if word.name == COPIES:
        return [_written(f"x{value.lstrip('xX')}") for value in values if value != "1"]
    if word.name in LEADERS and (leader := first(form, "leader")) in values:
        values = [leader, *(name for name in values if name != leader)]
    elif word.kind is kinds.GROUP:
        values = with_whole_groups(values, state)
    elif word.many and not (word.after or word.kind.offers):
        values = " ".join(values).split()
    written = [f'"{value}"' if _is_reserved(command, word, value) else _written(value) for value in values]
    if _takes_comma_list(word) and values and written == values:
        return [",".join(values)]
    return written


def _takes_comma_list(word: Word) -> bool:
    """Whether several fighters must be given as A,B. A name in quotes cannot be."""
    return word.kind is kinds.GROUP and not word.many


def _is_reserved(command: Command, word: Word, value: str) -> bool:
    """Whether the parser would take a bare value for a flag, a condition or a word such as `vs`."""
    reserved = {*command.key_named, *command.conditions, *(other.after for other in command.words if other.after)}
    return fold(value).strip("+-.").replace("-", "_") in reserved - {*word.kind.choices}


def with_whole_groups(names: list[str], state: AnyState) -> list[str]:
    """`Mook`, in place of all six, unless a fighter has that name too."""
    fighters = state.fighters.values()
    partly_named = {one.group for one in fighters if one.name not in names}
    whole = {one.group for one in fighters if one.group and one.group not in state.fighters} - partly_named
    group_of = {one.name: one.group for one in fighters if one.group in whole}
    return list(dict.fromkeys(group_of.get(name, name) for name in names))


def _written_key(context: Context, command: Command, key: Key, form: Form) -> str:
    name = control_name(key)
    values = filled(form, name)
    if not values:
        return f'{key.name}=""' if name in form and "blank" in form else ""
    if key.kind is kinds.SWITCH:
        return key.name if values == ["on"] else f"{key.name}=off"
    boxes, owners = form[name], context.state.named(actors(command, form, context.state))
    one_box_each = has_one_value_each(key) and len(boxes) == len(owners)
    if one_box_each and len(values) < len(boxes):  # a list can have no gaps, so the usual ones are named
        usual = [next(iter(context.game.offers(owner, key.kind.offers)), "") for owner in owners]
        values = [one_line(box) or fallback for box, fallback in zip(boxes, usual, strict=True)]
    return f"{key.name}={','.join(map(_written, values))}"
