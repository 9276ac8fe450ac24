"""From tokens to a `Line`, by the command's own declaration."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from onmark.core.errors import Refused
from onmark.core.limits import LONGEST_NAME
from onmark.core.names import pick, unknown
from onmark.core.recorder import Answer
from onmark.core.state import AnyState
from onmark.core.text import excerpt, fold, plain
from onmark.dice.notation import Rollable
from onmark.language import kinds
from onmark.language.command import Command, Line, Word
from onmark.language.help import usage
from onmark.language.kinds import Kind
from onmark.language.tokens import Token, Tokens


class Die(NamedTuple):
    """A roll or choice that a line may supply as `Name.die=`. Fixed `dice` are checked even if it is never needed."""

    help: str
    dice: Rollable[Any] | None = None
    rule: str = ""


class Language:
    """The commands and dice of one game."""

    def __init__(self, commands: Iterable[Command], dice: Mapping[str, Die]) -> None:
        self.commands = {command.verb: command for command in commands}
        self.dice = dice
        self._verbs = {alias: one for one in self.commands.values() for alias in (*one.aliases, one.verb)}

    def find(self, tokens: list[Token]) -> tuple[Command, list[Token]] | None:
        """The command that the tokens start with, and the tokens after its verb."""
        for length in (2, 1):
            start = tokens[:length]
            verb = " ".join(_word(token.text) for token in start)
            if len(start) == length and verb in self._verbs and all(token.key is None for token in start):
                return self._verbs[verb], tokens[length:]
        return None

    def parse(self, tokens: Tokens, state: AnyState) -> Line:
        found = self.find(tokens.tokens)
        if found is None:
            raise Refused(self._no_such(tokens.tokens))
        command, rest = found
        line = Line(command, forced=tokens.forced, reason=tokens.reason, text=tokens.text)
        if command.raw:
            line.values["rest"] = tokens._replace(tokens=rest, text="".join(tokens.text.split(None, 1)[1:]))
            return line
        words = deque(token for token in rest if token.key is None)
        for place in command.words:
            _read_words(line, place, words, state)
        for token in words:
            _read_flag(line, token)
        for token in rest:
            if token.key is not None and "." in token.key:
                line.dice += self.supplied(token, None if command.enlists else state.fighters)
            elif token.key is not None:
                _read_key(line, token.key, token.text, state)
        for key in command.keys:
            if key.required and key.name not in line:
                raise Refused(f"{command.verb} needs {key.name}= ({key.help})")
        return line

    def supplied(self, token: Token, fighters: Collection[str] | None) -> list[Answer]:
        """The answers in `Name.die=6,12`. With no `fighters`, the name is of someone who has yet to arrive."""
        name, _, what = (token.key or "").rpartition(".")
        if _word(what) not in self.dice:
            raise Refused(unknown(what, self.dice, "roll"))
        who, what = name if fighters is None else pick(name, fighters, "fighter"), _word(what)
        label = f"{excerpt(who, LONGEST_NAME)}.{what}"
        totals = plain(token.text).split(",")
        answers = [Answer(who, what, total.strip(), called=True, loose=fighters is None) for total in totals]
        dice = self.dice[what].dice
        for answer in answers:
            if not answer.value:
                raise Refused(f"{label} lacks a total")
            if dice is not None:
                _read(label, dice.read, answer.value)
        return answers

    def _no_such(self, tokens: list[Token]) -> str:
        if not tokens:
            return "the line has no command"
        first = tokens[0].key or tokens[0].text
        family = [verb for verb in self.commands if verb.startswith(f"{_word(first)} ")]
        typed = " ".join(token.text for token in tokens[:2]) if family else first
        return unknown(typed, family or self.commands, "command")


def _word(text: str) -> str:
    return fold(text).replace("-", "_")


def _read(label: str, read: Any, *arguments: object) -> Any:
    try:
        return read(*arguments)
    except (ValueError, Refused) as error:
        raise Refused(f"{label}: {error}" if label else str(error)) from None


def _read_words(line: Line, place: Word, words: deque[Token], state: AnyState) -> None:
    command = line.command
    led = bool(words) and not words[0].quoted and fold(words[0].text).rstrip(".") == place.after
    if place.after and led:
        words.popleft()
    elif place.after and place.optional:
        return
    values: list[Any] = []
    named: set[str] = set()
    while words and (led or not place.after) and (place.many or not values):
        token = words[0]
        if place.looks_like and not re.fullmatch(place.looks_like, fold(token.text)):
            break
        if _ends_place(command, token, place.kind, state, needed=not (values or (place.optional and not led))):
            break
        words.popleft()
        listing = not token.quoted and (place.kind is kinds.GROUP or (place.many and place.kind is kinds.FIGHTER))
        for text in filter(None, token.text.split(",")) if listing else [token.text]:
            value = _read("", place.kind.read, text, state)
            if place.kind in (kinds.FIGHTER, kinds.GROUP):
                values += _once(value if place.kind is kinds.GROUP else [value], named)
            else:
                values.append(value)
    if not values:
        if place.optional and not (place.after and led):
            return
        missing = f"{place.after} {place.name.upper()}".strip()
        raise Refused(f"{missing} is missing: {usage(command)}")
    line.values[place.name] = values if place.many or place.kind is kinds.GROUP else values[0]


def _once(names: list[str], named: set[str]) -> list[str]:
    for name in names:
        if name in named:
            raise Refused(f"{name} is named twice")
        named.add(name)
    return names


def _ends_place(command: Command, token: Token, kind: Kind, state: AnyState, needed: bool) -> bool:
    """Whether a word belongs to what follows: a fixed word, a flag or a condition."""
    if token.quoted:
        return False
    word = fold(token.text)
    if word.rstrip(".") in (place.after for place in command.words if place.after):
        return not (needed and word in map(fold, state.fighters))
    if needed or word in kind.choices:
        return False
    name = _word(word.lstrip("+-"))
    key = command.key_named.get(name)
    return (key is not None and key.kind is kinds.SWITCH) or (word[:1] in "+-" and name in command.conditions)


def _read_flag(line: Line, token: Token) -> None:
    command, word = line.command, fold(token.text)
    name, on = _word(word[1:] if word[:1] in ("+", "-") else word), not word.startswith("-")
    key = command.key_named.get(name)
    if key is not None and key.kind is kinds.SWITCH:
        line.values[name] = on
    elif name in command.conditions:
        line.conditions[name] = on
    elif key is not None:
        raise Refused(f"{name} needs a value: {name}={key.kind.shape}")
    else:
        flags = [key.name for key in command.keys if key.kind is kinds.SWITCH] + list(command.conditions)
        problem = unknown(name, flags, "flag or condition" if command.conditions else "flag")
        if "did you mean" not in problem:
            problem = f"{excerpt(token.text)!r} does not fit {usage(command)} (quotes hold a value with spaces)"
        raise Refused(problem)


def _read_key(line: Line, typed: str, text: str, state: AnyState) -> None:
    name, keys = _word(typed), line.command.key_named
    if name not in keys:
        raise Refused(unknown(typed, keys, f"key of {line.command.verb} called"))
    if name in line:
        raise Refused(f"{name} is given twice")
    line.values[name] = _read(name, keys[name].kind.read, text, state)
