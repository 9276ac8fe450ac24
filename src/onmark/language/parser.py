"""From tokens to a `Line`, by the command's own declaration."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from onmark.core.errors import Refused
from onmark.core.limits import LONGEST_NAME
from onmark.core.names import pick, unknown
from onmark.core.recorder import Answer
from onmark.core.state import AnyState
from onmark.core.text import excerpt, fold, listed, plain
from onmark.dice.notation import Rollable
from onmark.language import kinds
from onmark.language.command import Command, Line, Word
from onmark.language.help import usage
from onmark.language.kinds import Kind
from onmark.language.tokens import Token, Tokens, split

_STAND_INS = {"check": "a roll or a contest", "hurt": "harm", "effect": "what lasts", "spend": "a cost"}


class Die(NamedTuple):
    """A roll or choice that a line may supply as `Name.die=`. Fixed `dice` are checked even if it is never needed."""

    help: str
    dice: Rollable[Any] | None = None
    rule: str = ""


class Match(NamedTuple):
    command: Command
    rest: list[Token]  # those after its verb


class Language:
    """The commands and dice of one game."""

    def __init__(self, commands: Iterable[Command], dice: Mapping[str, Die]) -> None:
        self.commands = {command.verb: command for command in commands}
        self.dice = dice
        self._verbs = {alias: one for one in self.commands.values() for alias in (*one.aliases, one.verb)}

    def find(self, tokens: list[Token]) -> Match | None:
        """The command that the tokens start with. A verb is two words, or one."""
        for length in (2, 1):
            start = tokens[:length]
            verb = " ".join(_canonical(token.text) for token in start)
            if len(start) == length and verb in self._verbs and all(token.key is None for token in start):
                return Match(self._verbs[verb], tokens[length:])
        return None

    def command_in(self, text: str) -> Command | None:
        match = self.find(split(text).tokens)
        return match.command if match else None

    def parse(self, tokens: Tokens, state: AnyState) -> Line:
        found = self.find(tokens.tokens)
        if found is None:
            raise Refused(self._no_such(tokens.tokens))
        command, rest = found
        line = Line(command, forced=tokens.forced, reason=tokens.reason, text=tokens.text)
        if command.raw:
            line.values["rest"] = tokens._replace(tokens=rest, text="".join(tokens.text.split(None, 1)[1:]))
            return line
        bare = [token for token in rest if token.key is None]
        try:
            _read_bare(line, bare, state)
        except Refused:
            _refuse_early_flags(command, bare, state)
            raise
        for token in rest:
            if token.is_die:
                line.dice += self.supplied(token, None if command.dice_for_absent else state.fighters)
            elif token.key is not None:
                _read_key(line, token.key, token.text, state)
        for key in command.keys:
            if key.required and key.name not in line:
                raise Refused(f"{command.verb} needs {key.name}= ({key.help})")
        return line

    def supplied(self, token: Token, fighters: Collection[str] | None) -> list[Answer]:
        """The answers in `Name.die=6,12`. With no `fighters`, the name is of someone who has yet to arrive."""
        name, _, what = (token.key or "").rpartition(".")
        if _canonical(what) not in self.dice:
            raise Refused(unknown(what, self.dice, "roll"))
        who = name if fighters is None else pick(name, fighters, "fighter")
        what = _canonical(what)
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
        family = [verb for verb in self.commands if verb.startswith(f"{_canonical(first)} ")]
        typed = " ".join(token.text for token in tokens[:2]) if family else first
        if family:
            return unknown(typed, family, "command")
        attack = self.commands.get("attack")
        for key in attack.keys if attack else ():
            if key.kind.offers == "maneuver" and _canonical(first) in key.help.split(", "):
                return f"{_canonical(first)} is a kind of attack: attack WHO vs TARGET {key.name}={_canonical(first)}"
        problem = unknown(typed, self.commands, "command", slips_only=True)
        stand_ins = [f"{verb} for {what}" for verb, what in _STAND_INS.items() if verb in self.commands]
        if not stand_ins:
            return problem
        stop = "" if problem.endswith("?") else "."
        return f"{problem}{stop} To play something that has no command, use {listed(stand_ins, 'or')}; help lists all"


def _canonical(text: str) -> str:
    return fold(text).replace("-", "_")


def _read(label: str, read: Callable[..., Any], *arguments: object) -> Any:
    """A value, or a refusal that says whose it was."""
    try:
        return read(*arguments)
    except (ValueError, Refused) as error:
        raise Refused(f"{label}: {error}" if label else str(error)) from None


def _read_bare(line: Line, tokens: list[Token], state: AnyState) -> None:
    left = deque(tokens)
    for word in line.command.words:
        _read_word(line, word, left, state)
    for token in left:
        _read_flag(line, token)


def _refuse_early_flags(command: Command, tokens: list[Token], state: AnyState) -> None:
    """If the words would have been read with the flags behind them, that is what to say."""
    flags = [token for token in tokens if _is_flag(command, token)]
    try:
        _read_bare(Line(command), [token for token in tokens if token not in flags] + flags, state)
    except Refused:
        return
    raise Refused(f"put {listed([token.text for token in flags])} last, after the words of {usage(command)}")


def _read_word(line: Line, word: Word, tokens: deque[Token], state: AnyState) -> None:
    """Take one declared word's tokens from the front of `tokens`."""
    if word.after:
        if tokens and not tokens[0].quoted and fold(tokens[0].text).rstrip(".") == word.after:
            tokens.popleft()
        elif word.optional:
            return
        else:
            raise _missing(line.command, word)
    required = not word.optional or bool(word.after)
    values: list[Any] = []
    named: set[str] = set()
    while tokens and (word.many or not values):
        if word.looks_like and not re.fullmatch(word.looks_like, fold(tokens[0].text)):
            break
        if _belongs_further_on(line.command, tokens[0], word.kind, state, needed=required and not values):
            break
        values += _values_in(tokens.popleft(), word, state, named)
    if values:
        line.values[word.name] = values if word.many or word.kind.offers == "group" else values[0]
    elif required:
        raise _missing(line.command, word)


def _missing(command: Command, word: Word) -> Refused:
    wanted = f"{word.after} {word.name.upper()}".strip()
    return Refused(f"{wanted} is missing: {usage(command)}")


def _values_in(token: Token, word: Word, state: AnyState, named: set[str]) -> list[Any]:
    """One value, or several fighters: a group, or a list such as A,B. Those fighters are added to `named`."""
    kind, is_group = word.kind, word.kind.offers == "group"
    if not (is_group or kind is kinds.FIGHTER):
        return [_read("", kind.read, token.text, state)]
    is_list = not token.quoted and (is_group or word.many)
    names = []
    for text in filter(None, token.text.split(",")) if is_list else [token.text]:
        meant = _read("", kind.read, text, state)
        for name in meant if is_group else [meant]:
            if name in named:
                raise Refused(f"{name} is named twice")
            named.add(name)
            names.append(name)
    return names


def _belongs_further_on(command: Command, token: Token, kind: Kind, state: AnyState, needed: bool) -> bool:
    """Whether a token is a fixed word such as `vs`, a flag or a condition. `needed` is whether a value must come."""
    if token.quoted:
        return False
    text = fold(token.text)
    if text.rstrip(".") in (word.after for word in command.words if word.after):
        return not (needed and text in map(fold, state.fighters))
    if token.text != text and token.text in state.fighters and kind.offers in ("fighter", "group"):
        return False  # a name with its own capitals wins over a flag
    return not (needed or text in kind.choices) and _is_flag(command, token)


def _is_flag(command: Command, token: Token) -> bool:
    """Or a condition."""
    if token.quoted:
        return False
    text = fold(token.text)
    name = _canonical(text.lstrip("+-"))
    key = command.key_named.get(name)
    return (key is not None and key.kind is kinds.SWITCH) or (text[:1] in "+-" and name in command.conditions)


def _read_flag(line: Line, token: Token) -> None:
    command, text = line.command, fold(token.text)
    name = _canonical(text[1:] if text.startswith(("+", "-")) else text)
    on = not text.startswith("-")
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
    name, keys = _canonical(typed), line.command.key_named
    if name not in keys:
        in_full = name.replace("_", " ") + " ("
        if meant := next((key.name for key in keys.values() if fold(key.help).startswith(in_full)), None):
            raise Refused(f"the key of {line.command.verb} for {excerpt(typed)!r} is {meant}=")
        raise Refused(unknown(typed, keys, f"key of {line.command.verb} called"))
    if name in line:
        raise Refused(f"{name} is given twice")
    line.values[name] = _read(name, keys[name].kind.read, text, state)
