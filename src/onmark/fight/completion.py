"""What could be typed next, from the commands' declarations and the state of the fight."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from onmark.core.errors import Refused
from onmark.core.limits import LONGEST_LINE
from onmark.core.names import pick_group
from onmark.core.recorder import AUTO, ROLL
from onmark.core.state import NO_SIDE, Fighter
from onmark.core.text import fold, unprintable, without_accents
from onmark.fight.play.context import Context
from onmark.fight.rosters import folder
from onmark.language import kinds
from onmark.language.command import Command, Word
from onmark.language.kinds import Kind
from onmark.language.tokens import Token, quote, split

_MOST = 200
_RECENT = 12  # entries whose rolls `amend` offers
_WORD = re.compile(r"""(?:["“][^"”]*(?:["”]|$)|[^\s"“])+""")
_PAIR = re.compile(r"""(?:["“][^"”]*["”]|[^="“])+=""")
_ITEMS = re.compile(r"""(?:(?:["“][^"”]*["”]|[^,"“])*,)*""")


class Completion(NamedTuple):
    text: str
    start: int  # it replaces the typed text from here on
    help: str


Offer = tuple[str, str]  # as it is typed, and what it is


def complete(context: Context, text: str) -> list[Completion]:
    """Ways to finish the last word of a line, or to begin the next."""
    if len(text) > LONGEST_LINE:
        return []
    start = next((word.start() for word in _WORD.finditer(text) if word.end() == len(text)), len(text))
    try:
        # The stand-in for the last word goes missing in a comment or a reason, where nothing is offered.
        *tokens, last = split(f"{text[:start]} \ue000").tokens or [Token("")]
    except Refused:
        return []
    if not last.text.endswith("\ue000"):
        return []
    key = last.key
    if key is None and (pair := _PAIR.match(text, start)):
        key, start = _unquoted(pair[0][:-1]), pair.end()
    if key is None:
        offers = _next(context, tokens, text[start:])
    else:
        kind, owners = _value_of(context, tokens, fold(key).replace("-", "_"))
        if kind.many and (items := _ITEMS.match(text, start)):
            start = items.end()
        offers = _values(context, kind, owners, text[start:])
    typed, found = _loose(text[start:]), dict[str, Completion]()
    for offer, help in offers:
        if _loose(offer).startswith(typed):
            found.setdefault(offer, Completion(offer, start, help))
    return list(found.values())[:_MOST]


def _unquoted(text: str) -> str:
    return re.sub('["“”]', "", text)


def _loose(text: str) -> str:
    return without_accents(fold(_unquoted(text)))


def _next(context: Context, tokens: list[Token], typed: str) -> Iterator[Offer]:
    pending = context.now.head.pending
    if pending and not tokens:
        yield from ((_written(word), cost) for word, cost in pending.question.choices.items())
        if not pending.question.choices:
            yield from ((ROLL, "let the table roll this one"), (AUTO, "let the table roll all that are left"))
        yield "cancel", "drop the line that is waiting"
        if not typed:
            return
    command, rest = _command(context, tokens)
    if command is None or command.verb in ("odds", "help"):
        yield from _verbs(context, command, rest)
        return
    if not rest and len(tokens) == 1:
        yield from _verbs(context, None, tokens)  # `bill`, which is also the start of `bill add`
    places, leads, finished = _open_places(command, rest)
    named = _named(context, rest)
    for place in places:
        taken = [quote(one.name) for side in named for one in side] if place.many else []
        yield from (offer for offer in _values(context, place.kind, named[0], typed) if offer[0] not in taken)
    yield from ((lead.after, f"then {lead.name.upper()}") for lead in leads)
    if finished:
        yield from _keys(command, rest, typed)
        yield from _dice(context, command, [*named[0], *named[1]], typed)


def _command(context: Context, tokens: list[Token]) -> tuple[Command | None, list[Token]]:
    """The command being typed, which after `odds` is the action, and the tokens that follow its verb."""
    found = context.language.find(tokens)
    if found and found[0].verb == "odds":
        return context.language.find(found[1]) or found
    return found or (None, tokens)


def _verbs(context: Context, after: Command | None, begun: list[Token]) -> Iterator[Offer]:
    lead = "".join(f"{fold(token.text)} " for token in begun)
    for verb, command in context.language.commands.items():
        wanted = verb != "system" if context.now.moment.system else True
        if after is not None:
            wanted = after.verb == "help" or command.role == "action"
        if wanted and verb.startswith(lead):
            yield verb.removeprefix(lead), command.help
    if after is not None and after.verb == "help" and not begun:
        yield "dice", "The rolls that a line may supply."


def _open_places(command: Command, rest: list[Token]) -> tuple[list[Word], list[Word], bool]:
    """The places that the next word could fill, those that it could lead to, and whether none is still needed."""
    places, at, filled, led = command.words, 0, False, False
    for token in (token for token in rest if token.key is None):
        word = fold(token.text)
        lead = next((n for n in range(at, len(places)) if places[n].after == word and not token.quoted), None)
        if lead is not None:
            at, filled, led = lead, False, True
            continue
        is_flag = word.lstrip("+-") in (*command.key_named, *command.conditions) and not token.quoted
        while at < len(places):
            place = places[at]
            fits = re.fullmatch(place.looks_like or ".*", word) and not (is_flag and (filled or place.optional))
            if fits and (led or not place.after) and (place.many or not filled):
                filled = True
                break
            at, filled, led = at + 1, False, False
    found: list[Word] = []
    leads: list[Word] = []
    for place in places[at:]:
        if place.after and not led:
            leads.append(place)
        elif place.many or not filled:
            found.append(place)
        if not filled and (led or not place.optional):
            return found, leads, False
        filled = led = False
    return found, leads, True


def _named(context: Context, rest: list[Token]) -> tuple[list[Fighter], list[Fighter]]:
    """The fighters on the line before `vs`, and after it."""
    state, sides, side = context.now.moment.state, (list[Fighter](), list[Fighter]()), 0
    for token in [token for token in rest if token.key is None][:_MOST]:
        if fold(token.text) == "vs":
            side = 1
        else:
            for name in [token.text] if token.quoted else token.text.split(",")[:_MOST]:
                with suppress(Refused):
                    sides[side].extend(state.named(pick_group(name, state.fighters)))
    return sides


def _value_of(context: Context, tokens: list[Token], key: str) -> tuple[Kind, list[Fighter]]:
    """What a key takes, and whose it is: a weapon is the attacker's for `with`, and otherwise the target's."""
    command, rest = _command(context, tokens)
    if command is None or key not in command.key_named:
        return kinds.TEXT, []
    kind, (attackers, targets) = command.key_named[key].kind, _named(context, rest)
    if key == "with":
        return kind, attackers
    return kind, (targets or attackers) if kind.offers == "weapon" else targets + attackers


def _values(context: Context, kind: Kind, owners: list[Fighter], typed: str) -> Iterator[Offer]:
    yield from ((_written(word), "") for word in kind.choices)
    moment = context.now.moment
    fighters = moment.state.fighters.values()
    sides = dict.fromkeys(one.side for one in fighters if one.side != NO_SIDE)
    if kind.offers == "file":
        yield from _files(context, _unquoted(typed))
    elif kind.offers == "roster":
        with suppress(Refused):
            yield from ((quote(name), "roster") for name in folder.names())
    elif kind.offers == "side":
        yield from ((quote(side), "side") for side in sides)
    elif kind.offers in ("fighter", "group"):
        up = moment.game.up(moment.state) if moment.system else None
        if up is not None:
            yield quote(up.name), "is up"
        for one in fighters:
            if one.group and kind.offers == "group":
                yield quote(one.group), "the whole group"
            yield quote(one.name), "" if one.side == NO_SIDE else one.side
        yield from ((quote(side), "the whole side") for side in sides if kind.offers == "group")
    elif kind.offers:
        for one in owners:
            yield from ((quote(name), f"{one.name}'s") for name in moment.game.offers(one, kind.offers))


def _keys(command: Command, rest: list[Token], typed: str) -> Iterator[Offer]:
    given = {fold(token.key or token.text).lstrip("+-") for token in rest}
    for key in command.keys:
        if key.name in given or key.name == "embedded":
            continue
        if key.kind is not kinds.SWITCH:
            yield f"{key.name}=", key.help
        else:
            yield (f"-{key.name}" if typed.startswith("-") else key.name), key.help
    for condition in (one for one in command.conditions if one not in given):
        yield (f"-{condition}", "no longer") if typed.startswith("-") else (f"+{condition}", "condition")


def _dice(context: Context, command: Command, named: list[Fighter], typed: str) -> Iterator[Offer]:
    if command.verb == "amend":
        for entry in reversed(context.history.entries(context.now.head.id, _RECENT)):
            for roll in reversed([] if entry.remark else entry.rolls):
                yield f"{quote(roll.who)}.{roll.what}=", f"was {roll.total}, in entry {entry.number}"
    elif command.role not in ("action", "setup"):
        return
    everyone = context.now.moment.state.fighters
    name, dot, _ = _unquoted(typed).rpartition(".")
    try:
        meant = pick_group(name, everyone) if dot else []
    except Refused:
        meant = []
    if len(meant) == 1:
        yield from ((f"{quote(name)}.{what}=", die.help) for what, die in context.language.dice.items())
    elif typed:
        names: Iterable[str] = [one.name for one in named] or everyone
        yield from ((f"{quote(name)}.", "give a roll") for name in names)


def _files(context: Context, typed: str) -> Iterator[Offer]:
    if context.permissions.folder is None:
        return
    begun = os.path.basename(typed)
    folder = typed.removesuffix(begun)
    try:
        with os.scandir(context.permissions.path(folder)) as found:
            names = sorted(one.name + "/" * one.is_dir() for one in found if fold(one.name).startswith(fold(begun)))
    except (OSError, ValueError):
        return
    for name in names[:_MOST]:
        if (begun or not name.startswith(".")) and unprintable(name) is None:
            yield _written(folder + name), ""


def _written(text: str) -> str:
    """In quotes only if it must be."""
    return text if re.fullmatch(r"[\w./\\:~+-]+", text) else quote(text)
