"""A form for any command, made from its declaration."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from onmark.core.state import NO_SIDE, Fighter
from onmark.fight.play.context import Context
from onmark.fight.rosters.folder import saved_rosters
from onmark.language import kinds
from onmark.language.command import Command, Key, Role, Word
from onmark.language.help import by_topic
from onmark.web.forms.lines import Form, actors, command_of, filled, first, missing, names_fighters

# The verbs that get a tab and a single key, in a game that has them. All the others are in the list beside them.
TABS = {"attack": "a", "coord": "c", "wait": "w", "hold": "w", "aim": "", "move": "m", "abort": "", "draw": ""}
TABS |= {"defend": "", "hesitate": "", "plans": "p"}
_TITLES = {"coord": "Coordinate", "xN": "How many", "vs": "Against", "with": "Weapon", "mod": "Modifier"}
_TITLES |= {"defend": "Defend", "k.defend": "Defence", "k.at": "Aimed at", "k.as": "Manner", "k.out": "Opts out"}
_SHORT_WORDS = {"act", "add", "aim", "all", "foe", "for", "gun", "of", "off", "out", "set", "to", "up", "use", "who"}
_SHORT_WORDS |= {"aid", "as", "at", "by", "cap", "fit", "hit", "low", "max", "min", "mod", "no", "on", "one", "vs"}
_SHORT_WORDS |= {"ask", "how", "tie", "way"}
# These have controls of their own on the screen, or are of use only when typed.
_ELSEWHERE = {"system", "load", "option", "scene", "next", "undo", "redo", "cancel", "amend"}
_ELSEWHERE |= {"show", "why", "log", "help", "odds", "sim", "export", "recap"}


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
    control: Literal["ticks", "pick", "select", "text", "switch", "fixed"]
    values: list[str]
    choices: list[Choice] = field(default_factory=list)  # for text, they are only suggestions
    help: str = ""
    hint: str = ""
    nth: int = 0  # among those of one name
    wide: bool = False


@dataclass
class Composer:
    command: Command
    form: Form
    words: list[Field]
    front: list[Field]
    folded: list[Field]
    missing: list[str]


def title(name: str) -> str:
    bare = name.removeprefix("k.")
    words = " ".join(word if len(word) > 3 or word in _SHORT_WORDS else word.upper() for word in re.split("[_ ]", bare))
    return _TITLES.get(name) or _TITLES.get(bare) or words[:1].upper() + words[1:]


def verbs(context: Context) -> tuple[list[Command], dict[str, list[Command]]]:
    """The tabs, and the other commands by topic."""
    commands = context.language.commands
    rest = [one for verb, one in commands.items() if verb not in (*TABS, *_ELSEWHERE)]
    return [commands[verb] for verb in TABS if verb in commands], by_topic(
        sorted(rest, key=lambda one: get_args(Role).index(one.role))
    )


def composer(context: Context, form: Form, up_front: int) -> Composer:
    command = command_of(context, form)
    form = _sound(context, command, _begun(context, command, form) if first(form, "was") != command.verb else form)
    words = [_word(context, command, word, form) for word in command.words]
    if command.raw:
        words = [Field("rest", "What", "text", form.get("rest", []), hint=command.example.partition(" ")[2])]
    keys = [key for key in command.keys if key.kind is not kinds.FILE and key.name != "embedded"]
    mode = next((first(form, f"w.{word.name}") for word in command.words if word.kind.choices), "")
    common = [key for key in keys if key.required or (mode and re.search(rf"\b{re.escape(mode)}", key.help))]
    others = [key for key in keys if key not in common]
    each = sum(one.control == "select" for key in others[:1] for one in key_fields(context, command, key, form))
    common += others[: max(3, up_front - max(0, each - 1))]  # a weapon for each attacker takes up the room
    front = [one for key in common for one in key_fields(context, command, key, form)]
    folded = [one for key in keys if key not in common for one in key_fields(context, command, key, form)]
    marks = [Choice("", "as it is"), Choice("on", "on"), Choice("off", "off")]
    folded += [Field(f"c.{one}", title(one), "select", form.get(f"c.{one}", []), marks) for one in command.conditions]
    if command.role in ("action", "setup"):
        help = "with a reason, it is done even against the rules, and logged as your ruling"
        folded.append(Field("reason", "Ruling", "text", form.get("reason", []), help=help, hint="reason"))
    return Composer(command, form, words, front, folded, missing(command, form))


def _begun(context: Context, command: Command, form: Form) -> Form:
    """A fresh form, with whoever was named in the last one, or else whoever is up."""
    moment, old = context.now.moment, context.language.commands.get(first(form, "was"))
    up = moment.game.up(moment.state)
    named = filled(form, "actor") or (actors(old, form, moment.state) if old else []) or ([up.name] if up else [])
    targets = actors(old, form, moment.state, "vs") if old else []
    begun: Form = {"verb": [command.verb]} if old else dict(form)
    for place, word in enumerate(word for word in command.words if names_fighters(word) and not word.optional):
        chosen = targets if word.after == "vs" else [] if place else named
        begun.setdefault(f"w.{word.name}", chosen if word.many else chosen[:1])
    for word in command.words:
        if word.kind.choices and not word.optional:
            begun.setdefault(f"w.{word.name}", [word.kind.choices[0]])
    return begun


def _sound(context: Context, command: Command, form: Form) -> Form:
    """Without anyone who has left, and without a weapon that was picked for someone else."""
    form = dict(form)
    for word in filter(names_fighters, command.words):
        offered = {choice.value for choice in _fighters(context, command, word, form)}
        form[f"w.{word.name}"] = [name for name in form.get(f"w.{word.name}", []) if name in offered]
    for key in command.keys:
        if key.kind.offers and f"k.{key.name}" in form:
            fields = key_fields(context, command, key, form)
            if fields and fields[0].control in ("select", "fixed"):
                form[f"k.{key.name}"] = [
                    next((choice.value for choice in one.choices if choice.value in one.values), "") for one in fields
                ]
    return form


def _fighters(context: Context, command: Command, word: Word, form: Form) -> list[Choice]:
    game, state = context.now.moment.game, context.now.moment.state
    taken = actors(command, form, state) if word.after else []
    order = [one for one in game.order(state) if one.name not in taken]
    sides = {state.fighters[name].side for name in taken}
    order.sort(key=lambda one: (one.side in sides) == (word.after == "vs") and bool(sides))  # the likelier ones first
    choices = [Choice(one.name, one.name, one.side, one.group, game.is_out(one)) for one in order]
    if word.kind is kinds.GROUP and not word.many:
        groups = {one.group: one.side for one in order if one.group and one.group not in state.fighters}
        choices += [Choice(group, f"Every {group}", side) for group, side in groups.items()]
    return choices


def _word(context: Context, command: Command, word: Word, form: Form) -> Field:
    name, values = f"w.{word.name}", form.get(f"w.{word.name}", [])
    if names_fighters(word):
        label = "Who" if len(word.name) == 1 else title(word.name)
        choices = _fighters(context, command, word, form)
        if word.optional and not word.many:
            return Field(name, label, "select", values, [Choice("", "nobody"), *choices])
        return Field(name, label, "ticks" if word.many else "pick", values, choices)
    if word.kind.choices and not word.many:
        choices = [Choice(one, title(one)) for one in word.kind.choices]
        return Field(name, title(word.name), "pick", values, [Choice("", "None")] * word.optional + choices)
    owners = context.now.moment.state.named(actors(command, form, context.now.moment.state))
    offered = [Choice(one, one) for one in _offers(context, word.kind, owners)]
    if offered and word.kind.offers != "roster" and command.role == "action" and not word.many:
        return Field(name, title(word.name), "pick", values, [Choice("", "Usual")] * word.optional + offered)
    label = "Name" if word.name == command.verb else title(word.name)
    hint = "1" if word.name == "xN" else command.example.partition(" ")[2] if command.role == "look" else ""
    return Field(name, label, "text", values, offered, hint=hint, wide=word.many)


def key_fields(context: Context, command: Command, key: Key, form: Form) -> list[Field]:
    """One control; or one for each attacker, where each has their own."""
    name, kind, state = f"k.{key.name}", key.kind, context.now.moment.state
    values, label = form.get(name, []), title(name)
    if kind is kinds.SWITCH:
        return [Field(name, label, "switch", values, help=key.help)]

    def select(label: str, offered: list[str], values: list[str], nth: int = 0) -> Field:
        choices = [Choice("", "usual"), *(Choice(one, one.replace("_", " ")) for one in offered)]
        return Field(name, label, "select", values, choices, key.help, nth=nth)

    if kind.choices and kind.shape.removesuffix(",…") == "|".join(kind.choices):
        return [select(label, list(kind.choices), values)]
    attackers, targets = (state.named(actors(command, form, state, after)) for after in ("", "vs"))
    if kind.offers in ("fighter", "group"):
        return [
            select(label, [one.name for one in (len(attackers) > 1 and attackers) or state.fighters.values()], values)
        ]
    if kind.offers in ("", "side", "roster") or command.role == "setup":
        offered = [*kind.choices, *_offers(context, kind, attackers)]
        wide = kind is kinds.TEXT and command.role == "action"
        hint = "" if kind.shape in ("N", "N,…", "TEXT") else kind.shape.lower()
        return [Field(name, label, "text", values, [Choice(one, one) for one in offered], key.help, hint, wide=wide)]
    theirs = kind.offers == "location" or (kind.offers == "weapon" and key.name != "with")  # where to hit; a reply
    owners = (targets or attackers) if theirs else attackers
    each = [_offers(context, kind, [one]) for one in owners]
    pair = key.help.endswith(", two")  # its list is one fighter's two hands, not one each for several fighters
    if kind.many and not (pair or theirs) and len(owners) > 1 and any(one != each[0] for one in each):
        pairs = enumerate(zip(owners, each, strict=True))
        fields = [select(f"{one.name}'s {label.lower()}", own, values[n : n + 1], n) for n, (one, own) in pairs]
        return [one if len(own) > 1 else replace(one, control="fixed") for one, own in zip(fields, each, strict=True)]
    fields = [select(label, _offers(context, kind, owners), values[:1])]
    if pair and len(owners) == 1 and len(each[0]) > 1:
        fields.append(select(f"Second {label.lower()}", each[0], values[1:2], 1))
        fields[1].choices[0].label = "none"
    return fields


def _offers(context: Context, kind: kinds.Kind, owners: list[Fighter]) -> list[str]:
    moment = context.now.moment
    if kind.offers == "side":
        sides = [moment.state.options.players, *(one.side for one in moment.state.fighters.values()), "foes"]
        return [side for side in dict.fromkeys(sides) if side not in ("", NO_SIDE)]
    if kind.offers == "roster":
        return [one.name for one in saved_rosters()]
    return list(dict.fromkeys(name for one in owners if kind.offers for name in moment.game.offers(one, kind.offers)))
