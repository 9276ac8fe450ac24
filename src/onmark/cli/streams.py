"""Writing to a console that may lack some characters."""

import codecs
import io
import json
import sys
from typing import Any

from onmark.core.text import plain, without_accents

INTERRUPTED = 130  # the exit status after Ctrl-C

_STAND_INS = {
    "→": "->",
    "…": "...",
    "█": "#",
    "░": ".",
    "■": "#",
    "·": ".",
    "½": " 1/2",
    "±": "+/-",
    "▶": ">",
    "●": "o",
    "└": " ",
}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    near = (_STAND_INS.get(char) or without_accents(plain(char)) for char in error.object[error.start : error.end])
    return "".join(text if text.isascii() else "?" for text in near), error.end


def make_forgiving() -> None:
    """From here on, a character that the console lacks is written as the nearest that it has."""
    codecs.register_error("onmark", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="onmark")


def say(text: str) -> None:
    print(text, flush=True)


def say_json(value: Any) -> None:
    """On one line, and in ASCII, so that it reads the same whatever the console's encoding."""
    say(json.dumps(value))


def complain(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
