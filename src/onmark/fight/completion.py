"""What could be typed next, from the commands' declarations and the state of the fight."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from onmark.battlefield import state as mapped
from onmark.battlefield.field import Field
from onmark.battlefield.hexes import distance, within
from onmark.core.errors import Refused
from onmark.core.limits import LONGEST_LINE
from onmark.core.names import pick_group
from onmark.core.recorder import AUTO, ROLL, Question
from onmark.core.state import NO_SIDE, Fighter
from onmark.core.text import fold, listed, unprintable, without_accents
from onmark.fight.play.context import Context
from onmark.fight.rosters import folder
from onmark.fight.rosters.shelf import shelves
from onmark.game.battlefield import kinds as map_kinds
from onmark.language import kinds
from onmark.language.command import Command, Word
from onmark.language.kinds import Kind
from onmark.language.tokens import Token, quote, split

_MOST = 200
_NEAR = 3  # hexes
_RECENT = 12  # entries whose rolls `amend` offers
_CURSOR = "\ue000"  # stands in for the word being typed, since no one types a private-use character
_WORD = re.compile(r"""(?:["“][^"”]*(?:["”]|$)|[^\s"“])+""")
_UP_TO_EQUALS = re.compile(r"""(?:["“][^"”]*["”]|[^="“])+=""")
_UP_TO_LAST_COMMA = re.compile(r"""(?:(?:["“][^"”]*["”]|[^,"“])*,)*""")


class Completion(NamedTuple):
    text: str
    start: int  # it replaces the typed text from here on
    help: str


class Offer(NamedTuple):
    text: str  # as it is typed
    help: str = ""


class _Named(NamedTuple):
    """The fighters on the line so far."""

    actors: list[Fighter]
    targets: list[Fighter]  # after `vs`


class _Expected(NamedTuple):
    """What may come next among a command's words."""

    values: list[Word]  # those that the next token could fill
    lead_ins: list[Word]  # those whose fixed word, such as `vs`, could come
    complete: bool  # none is still needed


def complete(context: Context, text: str) -> list[Completion]:
    """Ways to finish the last word of a line, or to begin the next."""
    if len(text) > LONGEST_LINE:
        return []
    start = next((word.start() for word in _WORD.finditer(text) if word.end() == len(text)), len(text))
    try:
        *tokens, last = split(f"{text[:start]} {_CURSOR}").tokens or [Token("")]
    except Refused:
        return []
    if not last.text.endswith(_CURSOR):  # it is in a comment or a reason
        return []
    key_name = last.key
    if key_name is None and (pair := _UP_TO_EQUALS.match(text, start)):
        key_name, start = _unquoted(pair[0].removesuffix("=")), pair.end()
    if key_name is None:
        offers = _next_tokens(context, tokens, text[start:])
    else:
        command, rest = _command(context, tokens)
        key = command.key_named.get(fold(key_name).replace("-", "_")) if command else None
        if key is None:
            return []
        if key.kind.many and (items := _UP_TO_LAST_COMMA.match(text, start)):
            start = items.end()
        named = _named(context, rest)
        owners = named.targets if key.of_target and named.targets else named.actors
        offers = _values(context, key.kind, owners, text[start:])
    typed, found = _loose(text[start:]), dict[str, Completion]()
    for offer in offers:
        if _loose(offer.text).startswith(typed):
            found.setdefault(offer.text, Completion(offer.text, start, offer.help))
    return list(found.values())[:_MOST]


def _unquoted(text: str) -> str:
    return re.sub('["“”]', "", text)


def _loose(text: str) -> str:
    return without_accents(fold(_unquoted(text)))


def _next_tokens(context: Context, tokens: list[Token], typed: str) -> Iterator[Offer]:
    pending = context.now.head.pending
    if pending and not tokens:
        yield from _answers(pending.question)
        if not typed:
            return
    command, rest = _command(context, tokens)
    if command is None or command.verb in ("odds", "help"):
        yield from _verbs(context, after=command, begun=rest)
        return
    if not rest and len(tokens) == 1:
        yield from _verbs(context, after=None, begun=tokens)  # `bill`, which is also the start of `bill add`
    expected, named = _expected(command, rest), _named(context, rest)
    on_the_line = [*named.actors, *named.targets]
    for word in expected.values:
        taken = [quote(one.name) for one in on_the_line] if word.many else []
        yield from (offer for offer in _values(context, word.kind, named.actors, typed) if offer.text not in taken)
    yield from (Offer(word.after, f"then {word.name.upper()}") for word in expected.lead_ins)
    if expected.complete:
        yield from _keys(command, rest, typed)
        yield from _dice(context, command, on_the_line, typed)


def _answers(question: Question) -> Iterator[Offer]:
    yield from (Offer(_written(word), cost) for word, cost in question.choices.items())
    if not question.choices:
        yield Offer(ROLL, "let the table roll this one")
        yield Offer(AUTO, "let the table roll all that are left")
    yield Offer("cancel", "drop the line that is waiting")


def _command(context: Context, tokens: list[Token]) -> tuple[Command | None, list[Token]]:
    """The command being typed, which after `odds` is the action, and the tokens that follow its verb."""
    match = context.language.find(tokens)
    if match and match.command.verb == "odds":
        return context.language.find(match.rest) or match
    return match or (None, tokens)


def _verbs(context: Context, after: Command | None, begun: list[Token]) -> Iterator[Offer]:
    """`after` is `help` or `odds`, each of which takes a verb."""
    lead = "".join(f"{fold(token.text)} " for token in begun)
    for verb, command in context.language.commands.items():
        if after is None:
            wanted = verb != "system" or not context.now.moment.system
        else:
            wanted = after.verb == "help" or command.role == "action"
        if wanted and verb.startswith(lead):
            yield Offer(verb.removeprefix(lead), command.help)
    if after is not None and after.verb == "help" and not begun:
        yield Offer("dice", "The rolls that a line may supply.")


def _expected(command: Command, rest: list[Token]) -> _Expected:
    words = command.words
    # The word that has been reached, whether it has a value, and whether its fixed word has been given.
    at, filled, led = 0, False, False
    for token in (token for token in rest if token.key is None):
        text = fold(token.text)
        lead = next((n for n in range(at, len(words)) if words[n].after == text and not token.quoted), None)
        if lead is not None:
            at, filled, led = lead, False, True
            continue
        is_flag = text.lstrip("+-") in (*command.key_named, *command.conditions) and not token.quoted
        while at < len(words):
            word = words[at]
            fits = re.fullmatch(word.looks_like or ".*", text) and not (is_flag and (filled or word.optional))
            if fits and (led or not word.after) and (word.many or not filled):
                filled = True
                break
            at, filled, led = at + 1, False, False
    values: list[Word] = []
    lead_ins: list[Word] = []
    for word in words[at:]:
        if word.after and not led:
            lead_ins.append(word)
        elif word.many or not filled:
            values.append(word)
        if not filled and (led or not word.optional):
            return _Expected(values, lead_ins, complete=False)
        filled = led = False
    return _Expected(values, lead_ins, complete=True)


def _named(context: Context, rest: list[Token]) -> _Named:
    state, named = context.state, _Named([], [])
    fighters = named.actors
    for token in [token for token in rest if token.key is None][:_MOST]:
        if fold(token.text) == "vs":
            fighters = named.targets
            continue
        for name in [token.text] if token.quoted else token.text.split(",")[:_MOST]:
            with suppress(Refused):
                fighters.extend(state.named(pick_group(name, state.fighters)))
    return named


def _values(context: Context, kind: Kind, owners: list[Fighter], typed: str) -> Iterator[Offer]:
    yield from (Offer(_written(word)) for word in kind.choices)
    if kind.offers == "file":
        yield from _files(context, _unquoted(typed))
    elif kind.offers == "roster":
        with suppress(Refused):
            yield from (Offer(quote(name), "roster") for name in folder.names())
    elif kind.offers == "shelf":
        with suppress(Refused):
            yield from (Offer(quote(name), "shelf") for one in shelves(context.now.moment.system) for name in one.names)
    elif kind.offers == "side":
        yield from (Offer(quote(side), "side") for side in _sides(context))
    elif kind.offers == "hex":
        yield from _hexes(context, owners, typed)
    elif kind.offers == "object":
        yield from _objects(context)
    elif kind.names_fighters:
        yield from _fighters(context, groups_too=kind.offers == "group")
        if kind in (map_kinds.TARGET, map_kinds.PLACE):
            yield from _objects(context)
    elif kind.offers:
        for one in owners:
            yield from (Offer(quote(name), f"{one.name}'s") for name in context.game.offers(one, kind.offers))


def _objects(context: Context) -> Iterator[Offer]:
    if isinstance(context.state, mapped.State):
        yield from (Offer(quote(name), "object") for name in context.state.objects)


def _hexes(context: Context, owners: list[Fighter], typed: str) -> Iterator[Offer]:
    """Those round the first fighter on the line, nearest first; then the column that has been begun."""
    state = context.state
    if not isinstance(state, mapped.State) or state.map is None:
        return
    field, figure = Field(state), state.figure(owners[0]) if owners else None
    near = sorted(within(figure.hex, _NEAR), key=partial(distance, figure.hex)) if figure else []
    column = re.match("[A-Za-z]{1,2}", typed)
    in_column = [f"{column[0].upper()}{row + 1}" for row in range(field.map.rows)] if column else []
    for hex in (hex for hex in [*near, *in_column] if hex in field.map):
        yield Offer(hex, listed([one.name for one in field.in_hex(hex)]))


def _sides(context: Context) -> list[str]:
    return list(dict.fromkeys(one.side for one in context.state.fighters.values() if one.side != NO_SIDE))


def _fighters(context: Context, groups_too: bool) -> Iterator[Offer]:
    if context.now.moment.system and (up := context.game.up(context.state)):
        yield Offer(quote(up.name), "is up")
    for one in context.state.fighters.values():
        if one.group and groups_too and one.group not in context.state.fighters:  # a fighter's own name wins
            yield Offer(quote(one.group), "the whole group")
        yield Offer(quote(one.name), "" if one.side == NO_SIDE else one.side)
    if groups_too:
        yield from (Offer(quote(side), "the whole side") for side in _sides(context))


def _keys(command: Command, rest: list[Token], typed: str) -> Iterator[Offer]:
    given = {fold(token.key or token.text).lstrip("+-") for token in rest}
    turning_off = typed.startswith("-")
    for key in command.keys:
        if key.name in given or key.name == "embedded":
            continue
        if key.kind is kinds.SWITCH:
            yield Offer(f"-{key.name}" if turning_off else key.name, key.help)
        else:
            yield Offer(f"{key.name}=", key.help)
    for condition in command.conditions:
        if condition not in given:
            yield Offer(f"-{condition}", "no longer") if turning_off else Offer(f"+{condition}", "condition")


def _dice(context: Context, command: Command, named: list[Fighter], typed: str) -> Iterator[Offer]:
    if command.verb == "amend":
        for entry in reversed(context.history.entries(context.now.head.id, _RECENT)):
            for roll in reversed([] if entry.remark else entry.rolls):
                yield Offer(f"{quote(roll.who)}.{roll.what}=", f"was {roll.total}, in entry {entry.number}")
    elif command.role not in ("action", "setup"):
        return
    everyone = context.state.fighters
    name, dot, _ = _unquoted(typed).rpartition(".")
    try:
        meant = pick_group(name, everyone) if dot else []
    except Refused:
        meant = []
    if len(meant) == 1:
        yield from (Offer(f"{quote(name)}.{what}=", die.help) for what, die in context.language.dice.items())
    elif typed:
        names: Iterable[str] = [one.name for one in named] or everyone
        yield from (Offer(f"{quote(name)}.", "give a roll") for name in names)


def _files(context: Context, typed: str) -> Iterator[Offer]:
    if context.permissions.folder is None:
        return
    begun = os.path.basename(typed)
    directory = typed.removesuffix(begun)
    try:
        with os.scandir(context.permissions.path(directory)) as listing:
            matching = [one for one in listing if fold(one.name).startswith(fold(begun))]
            names = sorted(f"{one.name}/" if one.is_dir() else one.name for one in matching)
    except (OSError, ValueError):
        return
    for name in names[:_MOST]:
        if (begun or not name.startswith(".")) and unprintable(name) is None:
            yield Offer(_written(directory + name))


def _written(text: str) -> str:
    """In quotes only if it must be."""
    return text if re.fullmatch(r"[\w./\\:~+-]+", text) else quote(text)
