"""The controls for a command's words and keys. They follow from what is declared, and never from help text."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from onmark.battlefield.state import State as MappedState
from onmark.core.state import NO_SIDE, Fighter
from onmark.fight.play.context import Context
from onmark.fight.rosters.folder import saved_rosters
from onmark.game.actions import Action
from onmark.game.battlefield.kinds import FACING, TARGET, TARGETS
from onmark.language import kinds
from onmark.language.command import Command, Key, Word
from onmark.web.forms.form import COPIES, LEADERS, Form, actors, control_name, filled, targets
from onmark.web.forms.labels import key_label, label

Control = Literal["checkboxes", "radios", "select", "text", "switch", "hidden"]

_NARROW, _SHORT_CAPTION = 8, 15  # the characters that a list of the usual width shows, and has room for above it
_ONE_ROW, _SHORT_LIST = 6, 8  # fighters
_STRIKING = ("attack", "coord")  # with no weapon named, these use the first that the game offers
_NEVER_A_SIDE = (*_STRIKING, "plans", "wait", "hold", "abort")  # a whole side would seldom do these at once


@dataclass
class Choice:
    value: str
    label: str
    side: str = ""
    group: str = ""
    out: bool = False


@dataclass
class Field:
    name: str
    label: str
    control: Control
    values: list[str]
    choices: list[Choice] = field(default_factory=list)  # for text, they are only suggestions
    help: str = ""
    hint: str = ""
    nth: int = 0  # among those of one name
    wide: bool = False
    required: bool = False  # the browser points at the box if it is left empty
    ordered: bool = False  # those who are ticked act in the order of the list
    folds: str = ""  # a long list shows only who is ticked, and a button of this name for the rest
    sides: list[str] = field(default_factory=list)  # those that can be ticked whole
    blank_differs: bool = False  # leaving the list alone is not the same as choosing its usual value


def word_field(context: Context, command: Command, word: Word, form: Form) -> Field:
    if word.kind.names_fighters:
        return _fighter_field(context, command, word, form)
    name = control_name(word)
    values = form.get(name, [])
    if word.kind.choices and not word.many:
        none = [Choice("", "None")] if word.optional else []
        choices = none + [Choice(one, label(one)) for one in word.kind.choices]
        return Field(name, label(word.name), "radios", values, choices)
    owners = context.state.named(actors(command, form, context.state))
    offered = _as_choices(_offers(context, word.kind, owners))
    takes_only_those = word.kind.offers != "roster" and not word.kind.examples
    if offered and takes_only_those and command.role == "action" and not word.many:
        usual = [Choice("", "Not named")] if word.optional else []
        return Field(name, label(word.name), "radios", values, usual + offered)
    caption = "Name" if word.name == command.verb else label(word.name)
    return Field(name, caption, "text", values, offered, hint=_word_hint(command, word), wide=word.many)


def _word_hint(command: Command, word: Word) -> str:
    if word.name == COPIES:
        return "1"
    return example_arguments(command) if command.role == "look" else ""


def example_arguments(command: Command) -> str:
    _verb, _, arguments = command.example.partition(" ")
    return arguments


def _fighter_field(context: Context, command: Command, word: Word, form: Form) -> Field:
    name, choices = control_name(word), fighter_choices(context, command, word, form)
    caption = "Who" if len(word.name) == 1 else label(word.name)
    if word.optional and not word.many:
        return Field(name, caption, "select", form.get(name, []), [Choice("", "nobody"), *choices])
    made = Field(name, caption, "checkboxes" if word.many else "radios", form.get(name, []), choices)
    made.ordered = word.many and not word.after and command.verb in (*_STRIKING, "plans")
    made.sides = _whole_sides(choices) if word.many and command.verb not in _NEVER_A_SIDE else []
    return made


def _whole_sides(choices: list[Choice]) -> list[str]:
    """Those that are more than one fighter or one group."""
    parts = dict.fromkeys((one.side, one.group or one.value) for one in choices if one.side and not one.out)
    return [side for side, count in Counter(side for side, _ in parts).items() if count > 1 and side != NO_SIDE]


def bunches(choices: list[Choice]) -> list[list[Choice]]:
    """In a long list a large group stands together, by number. Anyone else is a bunch of one."""
    found: dict[tuple[str, ...], list[Choice]] = {}
    for one in choices:
        is_numbered = one.group and one.value.removeprefix(one.group).isdecimal()
        found.setdefault((one.side, one.group) if is_numbered else (one.value,), []).append(one)
    bunched = []
    for some in found.values():
        some.sort(key=lambda one: (len(one.value), one.value))
        bunched += [some] if len(choices) > _ONE_ROW and len(some) > 2 else [[one] for one in some]
    return bunched


def target_field(context: Context, command: Command, part: Word | Key, action: Action, form: Form) -> Field:
    """At whom or what an action is pointed."""
    name = control_name(part)
    if not part.kind.names_fighters:
        caption = "Hex" if action.aim == "hex" else "Target"
        return Field(name, caption, "text", form.get(name, []), hint="such as C5" if action.aim == "hex" else "")
    word = part if isinstance(part, Word) else Word(part.name, part.kind, part.kind.many, optional=True, after="vs")
    choices = fighter_choices(context, command, word, form)
    acting = actors(command, form, context.state)
    own_sides = {one.side for one in context.state.named(acting)}
    if action.aim == "foe":
        choices = [choice for choice in choices if choice.value not in acting]
    elif not any(choice.value in acting for choice in choices):  # he may heal himself, or wall himself in
        choices += [Choice(one.name, one.name, side=one.side) for one in context.state.named(acting)]
    if action.aim in ("foe", "friend"):
        choices.sort(key=lambda choice: (choice.side in own_sides) == (action.aim == "foe"))
    if word.optional and not word.many and action.aim != "foe":
        choices.insert(0, Choice("", "Nobody else"))
    made = Field(name, "Target", "checkboxes" if word.many else "radios", form.get(name, []), choices)
    made.sides = _whole_sides(choices) if word.many and command.verb not in _STRIKING else []
    if command.verb == "attack" and len(choices) > _SHORT_LIST and _has_a_map(context):
        made.folds = "On the map, or from a list"
    return made


def wants_a_map(context: Context, key: Key) -> bool:
    return (key.kind.offers == "hex" or key.kind is FACING) and not _has_a_map(context)


def _has_a_map(context: Context) -> bool:
    return isinstance(context.state, MappedState) and context.state.map is not None


def fighter_choices(context: Context, command: Command, word: Word, form: Form) -> list[Choice]:
    """In the order of play, except that foes come first after `vs`, and allies after any other such word."""
    game, state = context.game, context.state
    acting = actors(command, form, state) if word.after else []
    may_be_himself = word.after != "vs" or (word.optional and not word.many)
    fighters = [one for one in game.order(state) if may_be_himself or one.name not in acting]
    if acting_sides := {one.side for one in state.named(acting)}:
        allies = [one for one in fighters if one.side in acting_sides]
        foes = [one for one in fighters if one.side not in acting_sides]
        fighters = foes + allies if word.after == "vs" else allies + foes
    choices = [Choice(one.name, one.name, side=one.side, group=one.group, out=game.is_out(one)) for one in fighters]
    if word.kind is kinds.GROUP and not word.many:
        groups = {one.group: one.side for one in fighters if one.group and one.group not in state.fighters}
        choices += [Choice(group, f"Every {group}", side=side) for group, side in groups.items()]
        if not word.after and command.verb not in _NEVER_A_SIDE:
            sides = _whole_sides(choices[: len(fighters)])
            choices += [Choice(side, f"All {side}", side=side) for side in sides if side not in state.fighters]
    if word.kind is TARGET and isinstance(state, MappedState):
        choices += [Choice(name, name) for name in state.objects]
    if word.kind is TARGETS and isinstance(state, MappedState):  # those on the map are clicked there
        choices += [Choice(one.name, one.name) for one in state.objects.values() if not (one.hexes or one.broken)]
    return choices


def key_fields(context: Context, command: Command, key: Key, form: Form) -> list[Field]:
    """One control; or one for each attacker or each hand, where each has a value of its own."""
    kind, state, values = key.kind, context.state, form.get(control_name(key), [])
    if kind is kinds.SWITCH:
        return [Field(control_name(key), key_label(key), "switch", values, help=key.help)]
    if kind.only_choices:
        select = _select(key, kind.choices, values)
        # Left alone, a correction changes nothing, and a defender may be asked.
        select.blank_differs = command.role == "setup" or (key.name, command.role) == ("defend", "action")
        return [select]
    attackers = state.named(actors(command, form, state))
    if kind.names_fighters:
        among = attackers if len(attackers) > 1 else state.fighters.values()
        return [_select(key, [one.name for one in among], values)]
    if kind.offers in ("", "side", "roster") or kind.examples or command.role == "setup":
        return [_text_box(command, key, [*kind.choices, *_offers(context, kind, attackers)], values)]
    owners = state.named(targets(command, form, state)) if key.of_target else attackers
    if not owners and kind.offers != "weapon":  # until there is a target, his body is taken to be like theirs
        owners = attackers
    names_usual = key.name == "with" and command.verb in _STRIKING and not filled(form, "k.maneuver")
    selects = _owned_selects(context, key, owners, values, names_usual)
    if command.verb == "plans" and not key.pair:  # it searches whatever is left open
        for select in selects:
            select.choices[0].label = "any"
    return selects


def usable_fields(context: Context, command: Command, key: Key, form: Form) -> list[Field]:
    """Without a list that has nothing in it, or a hex where there is no map."""
    if wants_a_map(context, key):
        return []
    return [one for one in key_fields(context, command, key, form) if one.control != "select" or len(one.choices) > 1]


def has_one_value_each(key: Key) -> bool:
    """Whether it names something of a fighter's own, in a list with a place for each attacker."""
    kind = key.kind
    return bool(kind.offers) and kind.many and not (kind.names_fighters or key.pair or key.of_target)


def _owned_selects(
    context: Context, key: Key, owners: list[Fighter], values: list[str], names_usual: bool
) -> list[Field]:
    """For a key that names something of a fighter's own, such as a weapon or a hit location."""

    def usual(*offers: list[str]) -> str:
        firsts = {own[0] for own in offers if own}
        return firsts.pop() if names_usual and len(firsts) == 1 else ""

    offers = [_offers(context, key.kind, [owner]) for owner in owners] or [[]]
    in_common = [name for name in offers[0] if all(name in own for own in offers)]
    if key.pair and len(owners) == 1 and len(in_common) > 1:
        caption = f"Second {key_label(key).lower()}"
        second = _select(key, in_common, values[1:2], caption=caption, empty="none", nth=1)
        return [_select(key, in_common, values[:1], empty=usual(*offers)), second]
    of_a_kind = len({one.group or one.name for one in owners}) < 2 or len(in_common) < 2
    if not has_one_value_each(key) or (of_a_kind and all(own == offers[0] for own in offers)):
        return [_select(key, in_common, [*filter(None, values)][:1], empty=usual(*offers))]
    fields = []
    for nth, (owner, own) in enumerate(zip(owners, offers, strict=True)):
        caption = f"{owner.name}'s {key_label(key).lower()}"
        select = _select(key, own, values[nth : nth + 1], caption=caption, empty=usual(own), nth=nth)
        if len(own) < 2:
            select.control = "hidden"  # there is nothing to choose, but the list must keep its order
        fields.append(select)
    return fields


def leader_fields(command: Command, form: Form) -> list[Field]:
    """A choice of who is named first, among those who are ticked."""
    return [
        Field("leader", LEADERS[word.name], "select", form.get("leader", []), _as_choices(ticked))
        for word in command.words
        if word.name in LEADERS and len(ticked := filled(form, control_name(word))) > 1
    ]


def _select(
    key: Key, offered: Iterable[str], values: list[str], *, caption: str = "", empty: str = "", nth: int = 0
) -> Field:
    choices = [Choice("", empty), *(Choice(one, one.replace("_", " ")) for one in offered)]
    name, wide = control_name(key), len(empty) > _NARROW or len(caption) > _SHORT_CAPTION
    return Field(name, caption or key_label(key), "select", values, choices, help=key.help, nth=nth, wide=wide)


def _text_box(command: Command, key: Key, suggestions: list[str], values: list[str]) -> Field:
    return Field(
        control_name(key),
        key_label(key),
        "text",
        values,
        _as_choices(suggestions),
        help=key.help,
        hint="" if key.kind.plain or not key.kind.examples else f"e.g. {key.kind.examples[0]}",
        wide=key.kind is kinds.TEXT and command.role == "action",
    )


def _as_choices(names: list[str]) -> list[Choice]:
    return [Choice(name, name) for name in names]


def _offers(context: Context, kind: kinds.Kind, owners: list[Fighter]) -> list[str]:
    state = context.state
    if not kind.offers:
        return []
    if kind.offers == "side":
        sides = [state.options.players, *(one.side for one in state.fighters.values()), "foes"]
        return [side for side in dict.fromkeys(sides) if side not in ("", NO_SIDE)]
    if kind.offers == "object":
        return list(state.objects) if isinstance(state, MappedState) else []
    if kind.offers == "roster":
        return [roster.name for roster in saved_rosters()]
    return list(dict.fromkeys(name for owner in owners for name in context.game.offers(owner, kind.offers)))
