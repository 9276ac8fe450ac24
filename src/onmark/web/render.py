"""The templates. Everything that goes into one is escaped, unless it is itself drawn from one."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup

from onmark.core.caching import Memo
from onmark.core.notes import Roll, Step, read_aloud, summed
from onmark.core.text import counted, fold, listed
from onmark.game import odds_text
from onmark.game.status import remarks_on
from onmark.game.views import Meter, dollars
from onmark.language.tokens import quote
from onmark.web.forms.composer import TABS
from onmark.web.forms.fields import bunches
from onmark.web.forms.headline import charted, headline, says_anything
from onmark.web.forms.labels import die_in_words, explanation, label, left_alone, sentence, words

GAME_TITLES = {
    "gurps": "GURPS 4e",
    "hero6": "HERO 6th",
    "hero5": "HERO 5th",
    "hero4": "HERO 4th",
    "palladium": "Palladium",
}
_UNDO_KEY = "u"
_RULING = "Referee's ruling"
_OPENING_ROLLS = ("hit", "hesitate")
_drawn = Memo[tuple[Macro, bytes], Markup](2_000)


def render(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.html").render(values)


def _remembered(macro: Macro, *values: Any) -> Markup:
    """For what is drawn fifty times a page and seldom changes. An imported macro can see nothing but its arguments."""
    key = macro, msgspec.msgpack.encode(values, enc_hook=str)  # what it cannot encode is shown as text
    if (html := _drawn.get(key)) is None:
        html = _drawn.keep(key, Markup(macro(*values)))
    return html


def _percent_full(meter: Meter) -> int:
    return max(0, min(100, round(100 * meter.now / meter.most))) if meter.most > 0 else 0


def _by_attack(steps: list[Step]) -> list[str]:
    """What is read aloud, with a line for each attack, or for each victim of one that strikes several."""
    attackers = {step.who for step in steps if isinstance(step, Roll) and step.what in _OPENING_ROLLS}
    lines: list[list[str]] = [[]]
    named: set[str] = set()  # the attackers whom the present line tells of
    victims: set[str] = set()  # the others whom it tells of
    rolled = False  # whether another attack has been rolled since the last sentence
    for step in steps:
        if isinstance(step, Roll):
            rolled |= step.what in _OPENING_ROLLS
        elif text := read_aloud([step]):
            about = attackers.intersection(step.about)
            others = set(step.about) - attackers
            next_attack = about and named and (rolled or about != named)
            if next_attack or (others and victims and victims.isdisjoint(others)) or text.startswith(_RULING):
                lines.append([])
                victims = set()
            victims |= others
            lines[-1].append(die_in_words(text))
            if about:
                named, rolled = about, False
    return [" ".join(line) for line in lines if line]


def _what_to_call(dice: str) -> str:
    """A d20 is called as it lies, since the rules need to know of a natural 20."""
    return "Natural d20" if dice.lower() in ("d20", "1d20") else "Total"


def _hotkeys(choices: Iterable[str]) -> dict[str, str]:
    """A key for each choice: its first letter that is free. Digits are for dice."""
    letters: dict[str, str] = {}
    for word in choices:
        free = (one for one in word.lower() if one.isalpha() and one not in (_UNDO_KEY, *letters.values()))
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
        "bands": odds_text.bands,
        "bunches": bunches,
        "counted": counted,
        "by_attack": _by_attack,
        "die_in_words": die_in_words,
        "dollars": dollars,
        "explanation": explanation,
        "hotkeys": _hotkeys,
        "json": lambda value: msgspec.json.encode(value).decode(),  # plain text, so an attribute escapes it
        "label": label,
        "left_alone": left_alone,
        "listed": listed,
        "percent": odds_text.percent,
        "percent_full": _percent_full,
        "quoted": quote,
        "read_aloud": read_aloud,
        "remarks": remarks_on,
        "sentence": sentence,
        "summed": summed,
        "type_name": lambda view: type(view).__name__,
        "what_to_call": _what_to_call,
        "words": words,
    }
    environment.tests |= {
        "on_side": lambda fighter, side: fold(fighter.side) == fold(side),
        "prefix_of": lambda start, text: text.startswith(start),
        "roll": lambda step: isinstance(step, Roll),
    }
    environment.globals |= {
        "GAME_TITLES": GAME_TITLES,
        "TABS": TABS,
        "amount": odds_text.amount,
        "charted": charted,
        "headline": headline,
        "plan_figure": odds_text.plan_figure,
        "remembered": _remembered,
        "says_anything": says_anything,
        "small_print": odds_text.small_print,
    }
    return environment
