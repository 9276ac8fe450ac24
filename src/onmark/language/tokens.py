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


class Tokens(NamedTuple):
    tokens: list[Token]
    forced: bool
    reason: str
    text: str  # the line without its `!`, reason and comment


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
    tokens: list[Token] = []
    ends: list[int] = []
    words = _words(line)
    for place, (text, quoted, end) in enumerate(words):
        open_ended = bool(tokens) and tokens[-1].key is not None and line[ends[-1] - 1] in "=,"
        if quoted is None:
            if not tokens or tokens[-1].key is not None:
                raise Refused("there is an = with no key before it; put a value that holds = in quotes")
            tokens[-1], ends[-1] = Token("", tokens[-1].text), end
        elif open_ended and (text, quoted) != ("!", False) and not _is_key(words, place):
            # People put spaces after = and after the commas of a list.
            tokens[-1], ends[-1] = Token(tokens[-1].text + text, tokens[-1].key, quoted or tokens[-1].quoted), end
        else:
            if open_ended:
                tokens[-1] = _closed(tokens[-1])
                ends[-1] -= 1
            tokens.append(Token(text, None, quoted))
            ends.append(end)
    bang = next((place for place, token in enumerate(tokens) if token == Token("!")), len(tokens))
    after = tokens[bang + 1 :]
    if any(token.key is not None for token in after):
        raise Refused('! ends a line: only a reason may follow it, as in ! "catches the rail"')
    reason = " ".join(token.text for token in after)
    return Tokens(tokens[:bang], bang < len(tokens), reason, line[: ends[bang - 1]] if bang else "")


def _is_key(words: list[tuple[str, bool | None, int]], place: int) -> bool:
    return place + 1 < len(words) and words[place + 1][1] is None


def _closed(token: Token) -> Token:
    """A pair that another follows, as in `hp=10, dx=12`."""
    if not token.text:
        raise Refused(f"{excerpt(token.key or '')}= lacks a value")
    return token._replace(text=token.text.removesuffix(","))


def _words(line: str) -> list[tuple[str, bool | None, int]]:
    """Each run of touching pieces: its text, whether any of it was quoted (None for a bare =), and where it ends."""
    words: list[tuple[str, bool | None, int]] = []
    position, touching = 0, False
    while position < len(line):
        piece = _PIECE.match(line, position)
        if piece is None:
            raise Refused(f"a quote is never closed: {excerpt(line[position:])}")
        position, kind = piece.end(), piece.lastgroup or ""
        if kind == "comment":
            break
        if kind == "equals":
            words.append(("=", None, position))
        elif kind != "space":
            text, quoted = piece[kind].replace('""', '"'), kind != "bare"
            if touching and words[-1][:2] != ("!", False):
                before, was_quoted, _ = words.pop()
                text, quoted = before + text, quoted or bool(was_quoted)
            words.append((text, quoted, position))
        touching = kind not in ("space", "equals")
    return words


def quote(text: str) -> str:
    """A name or value as it must be written to be read back whole."""
    if re.fullmatch(r"\w[\w.+-]*", text) and text == plain(text):
        return text
    return '"' + text.replace('"', '""') + '"'
