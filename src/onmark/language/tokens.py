"""Cutting a line into words, `key=value` pairs and the referee's `!`."""

import re
from typing import NamedTuple

from onmark.core.errors import Refused
from onmark.core.limits import LONGEST_LINE
from onmark.core.text import excerpt, plain, unprintable


class Token(NamedTuple):
    text: str  # a word, or a pair's value
    key: str | None = None
    quoted: bool = False

    @property
    def is_die(self) -> bool:
        """Whether it supplies a roll, as `Ash.hit=10` does."""
        return self.key is not None and "." in self.key


class Tokens(NamedTuple):
    tokens: list[Token]
    forced: bool
    reason: str
    text: str  # the line without its `!`, reason and comment


class _Run(NamedTuple):
    """Pieces that touch, such as `"Old Tom".hit`; or an = alone."""

    text: str
    quoted: bool  # any of it
    end: int

    @property
    def is_equals(self) -> bool:
        return self.text == "=" and not self.quoted

    @property
    def is_bang(self) -> bool:
        return self.text == "!" and not self.quoted


_CURLY = "“”„‟«»"
_PIECE = re.compile(
    rf"""(?P<space>[\s\ufeff\u200b]+) | (?P<comment>\#) | (?P<equals>=)
      | "(?P<straight>(?:[^"]|"")*+)"
      | ["{_CURLY}](?P<curly>[^"{_CURLY}]*+)["{_CURLY}]
      | (?<![^\s=,])['‘’‚](?P<single>(?:[^'‘’‚]|(?<=\w)['’](?=\w))*+)['‘’](?!\w)
      | (?P<bare>[^\s\ufeff\u200b\#="{_CURLY}]+)""",
    re.VERBOSE,
)


def split(line: str) -> Tokens:
    if len(line) > LONGEST_LINE:
        raise Refused(f"a line has at most {LONGEST_LINE:,} characters")
    line = line.strip()
    if (odd := unprintable(line)) is not None:
        raise Refused("give one line at a time" if odd in "\r\n" else f"the line holds the control character {odd!r}")
    tokens, ends = _tokens(line)
    bang = next((index for index, token in enumerate(tokens) if token == Token("!")), len(tokens))
    after = tokens[bang + 1 :]
    if any(token.key is not None for token in after):
        raise Refused('! ends a line: only a reason may follow it, as in ! "catches the rail"')
    return Tokens(
        tokens[:bang],
        forced=bang < len(tokens),
        reason=" ".join(token.text for token in after),
        text=line[: ends[bang - 1]] if bang else "",
    )


def _tokens(line: str) -> tuple[list[Token], list[int]]:
    """The tokens, and where in the line each one ends."""
    tokens: list[Token] = []
    ends: list[int] = []
    runs = _runs(line)
    for index, run in enumerate(runs):
        # People put spaces after = and after the commas of a list.
        value_goes_on = bool(tokens) and tokens[-1].key is not None and line[ends[-1] - 1] in "=,"
        is_key = index + 1 < len(runs) and runs[index + 1].is_equals
        if run.is_equals:
            if not tokens or tokens[-1].key is not None:
                raise Refused("there is an = with no key before it; put a value that holds = in quotes")
            tokens[-1], ends[-1] = Token("", key=tokens[-1].text), run.end
        elif value_goes_on and not (run.is_bang or is_key):
            pair = tokens[-1]
            tokens[-1], ends[-1] = Token(pair.text + run.text, pair.key, pair.quoted or run.quoted), run.end
        else:
            if value_goes_on:
                tokens[-1] = _closed(tokens[-1])
                ends[-1] -= 1
            tokens.append(Token(run.text, quoted=run.quoted))
            ends.append(run.end)
    return tokens, ends


def _closed(token: Token) -> Token:
    """A pair that another follows, as in `hp=10, dx=12`."""
    if not token.text:
        raise Refused(f"{excerpt(token.key or '')}= lacks a value")
    return token._replace(text=token.text.removesuffix(","))


def _runs(line: str) -> list[_Run]:
    runs: list[_Run] = []
    position, touching = 0, False
    while position < len(line):
        piece = _PIECE.match(line, position)
        if piece is None:
            raise Refused(f"a quote is never closed: {excerpt(line[position:])}")
        position, kind = piece.end(), piece.lastgroup or ""
        if kind == "comment":
            break
        if kind == "equals":
            runs.append(_Run("=", quoted=False, end=position))
        elif kind != "space":
            text, quoted = piece[kind].replace('""', '"'), kind != "bare"
            if touching and not runs[-1].is_bang:
                before = runs.pop()
                text, quoted = before.text + text, before.quoted or quoted
            runs.append(_Run(text, quoted, end=position))
        touching = kind not in ("space", "equals")
    return runs


def quote(text: str) -> str:
    """A name or value as it must be written to be read back whole."""
    if re.fullmatch(r"\w[\w.+-]*", text) and text == plain(text):
        return text
    return in_quotes(text)


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
