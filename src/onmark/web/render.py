"""The templates. Everything that goes into one is escaped, unless it is itself drawn from one."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from onmark.core.notes import Roll, read_aloud, summed
from onmark.core.text import counted, listed
from onmark.game import odds_text
from onmark.game.status import remarks_on
from onmark.game.views import Meter, dollars
from onmark.language.tokens import quote
from onmark.web.forms.composer import TABS, title
from onmark.web.forms.dry_run import READY

GAMES = {
    "gurps": "GURPS 4e",
    "hero6": "HERO 6th",
    "hero5": "HERO 5th",
    "hero4": "HERO 4th",
    "palladium": "Palladium",
}


def render(template: str, **context: Any) -> str:
    return _environment().get_template(f"{template}.html").render(context)


def _fullness(meter: Meter) -> int:
    return max(0, min(100, round(100 * meter.now / meter.most))) if meter.most > 0 else 0


def _lettered(words: Iterable[str]) -> dict[str, str]:
    """A key for each choice: its first letter that is free. Digits are for dice, and `u` is always undo."""
    letters: dict[str, str] = {}
    for word in words:
        free = (one for one in word.lower() if one.isalpha() and one not in ("u", *letters.values()))
        letters[word] = next(free, "")
    return letters


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("onmark.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "percent": odds_text.percent,
        "words": odds_text.label,
        "bands": odds_text.bands,
        "dollars": dollars,
        "listed": listed,
        "counted": counted,
        "summed": summed,
        "read_aloud": read_aloud,
        "troubles": lambda row: tuple(condition for condition in row.conditions if condition not in READY),
        "remarks": remarks_on,
        "quoted": quote,
        "named": title,
        "numbered": lambda shares: {int(value): share for value, share in shares.items()},
        "lettered": _lettered,
        "fullness": _fullness,
        "sentence": lambda text: str(text)[:1].upper() + str(text)[1:],
        "json": lambda value: msgspec.json.encode(value).decode(),  # plain text, so an attribute escapes it
        "kind": lambda view: type(view).__name__,
    }
    environment.tests["roll"] = lambda step: isinstance(step, Roll)
    environment.globals |= {"GAMES": GAMES, "TABS": TABS, "READY": READY, "amount": odds_text.amount}
    return environment
