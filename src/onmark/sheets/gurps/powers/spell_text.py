"""The free text in which a sheet gives a spell: `2-2xMagery#`, `Half`, `10 Sec.`, `1d burn ex/2 points`."""

import re
from fractions import Fraction
from typing import NamedTuple

from onmark.core.limits import MOST_SCORE
from onmark.core.text import fold
from onmark.dice.notation import Dice, leading_dice
from onmark.gurps.model.spell import Energy
from onmark.gurps.model.spell_notation import Upkeep

_N = r"\d{1,6}"
_UNITS = {
    r"s|secs?|seconds?|sek\w*|seg\w*|turns?": 1,
    r"m|mins?|minut\w*": 60,
    r"h|hrs?|hours?|std|stunden?": 3600,
    r"d|days?|tage?": 86_400,
    r"wks?|weeks?": 604_800,
    r"months?": 2_592_000,
    r"yrs?|years?": 31_536_000,
}
_SPAN = re.compile(rf"\b({_N})(?: ?(?:-|to) ?{_N})?[ -]?(?:{'|'.join(f'({unit})' for unit in _UNITS)})\b")
_NO_TIME = re.compile(r"|-+|none|n/a|0|inst\w*|perm\w*|sofort|dauerhaft")
_BY_SIZE = re.compile(r"([a-z]+) ?= ?(?:radius|cost|energy)\b.*")
_CHOICES = re.compile(rf"^({_N})(?:(?:/{_N}){{2,}}|(?:, ?{_N})*,? or {_N})(?= ?[a-z])")
_PER_ENERGY = re.compile(
    r" ?(?:/|\bper )\s*(?:(\d{1,3}) ?)?(?:energy points?|points?(?: of energy)?|pts?|energy|fp|level)\b"
)


def tidy(text: str) -> str:
    """Case, dots and the marks of footnotes mean nothing."""
    words = re.sub(r"[#*†‡]|\.(?!\d)|(?<=\d),(?=\d{3}\b)", "", fold(text)).replace("1⁄2", "1/2").replace("×", "x")
    return " ".join(words.split())


def energy(text: str, area: bool) -> Energy | None:
    """None if it does not start with a number. A cost that grows by a measure of the spell's own has no top."""
    words, minimum = tidy(text), 0
    if re.fullmatch(r"none|free|-+", words):
        return Energy(0)
    if found := re.search(rf"[ ,;(]+min(?:imum)? ?(?:of )?({_N})\)?$", words):
        words, minimum = words[: found.start()], int(found[1])
    if area and (found := re.match(rf"({_N}/[1-9]\d{{0,3}}|\d?[.,]\d{{1,3}})$", words)):
        part = Fraction(found[1].replace(",", "."))
        return Energy(part.numerator, over=part.denominator, minimum=minimum)
    if found := re.fullmatch(rf"({_N}) ?(?:-|to) ?(?:\(?{_N} ?x ?)?magery\)?(?: ?x ?{_N})?", words):
        return Energy(int(found[1]), int(found[1]))
    if re.fullmatch(rf"{_N}(?: ?(?:-|to|or|/|,|, or) ?{_N})+", words):
        amounts = [int(one) for one in re.findall(_N, words)]
        return Energy(min(amounts), max(amounts) if max(amounts) > min(amounts) else None, minimum=minimum)
    if found := re.match(rf"({_N})(?![\d%]|d\b|[.,]\d)", words):
        fixed = found[0] == words and "#" not in text
        return Energy(int(found[1]), None if fixed else 0, minimum=minimum)
    return Energy(minimum, 0) if minimum and not area else None


def upkeep(text: str, cost: str, area: bool) -> Upkeep | None:
    """None if it cannot be read."""
    words = tidy(text)
    if re.fullmatch(r"|[-\ufffd]+|none|no|n/a", words):
        return ""
    if re.fullmatch(r"h|half\b.*|halb\w*", words) or (words == "1/2" and not area):
        return "half"
    if re.fullmatch(r"s|same\b.*|gleich", words) or (words == tidy(cost) and not words.isdecimal()):
        return "same"
    found = energy(re.sub(r" ?(?:/|per) ?(?:sec|min|hr|hour|day)\w*$", "", words), area)
    return found if found and found.most is None else None


def cost_and_upkeep(text: str, kind: str, duration: str) -> tuple[str, str]:
    """In GCA the upkeep follows the last slash: `4/2`, `1 to 3/S`. But an Area may cost `1/10`."""
    found = re.fullmatch(r"(.+)/\s*(\d+|[HS]|half|same)\W*", text, re.IGNORECASE)
    if found is None or (found[2].isdecimal() and not seconds(duration)):
        return text, ""
    fraction = "area" in fold(kind) and found[1] == "1" and found[2].isdecimal() and found[2] != "1"
    return (text, "") if fraction else (found[1], found[2])


def is_by_energy(time: str) -> bool:
    """Whether a casting time is for each point of the cost: `1 sec/pt`, `sec=cost`."""
    return bool(re.search(r"(?:[/=]|\bper) ?(?:cost|energy|points?|pts?)$", tidy(time)))


def seconds(text: str) -> int | None:
    """The least of `1-3 sec`, `2/4/6 sec` or `min=cost`. 0 for what is instant or permanent; None if it is unread."""
    words = tidy(text)
    if _NO_TIME.fullmatch(words):
        return 0
    words = f"1 {unit[1]}" if (unit := _BY_SIZE.fullmatch(words)) else _CHOICES.sub(r"\1", words)
    if bare := re.match(rf"{_N}(?: ?(?:-|to) ?{_N})?(?=$| ?/ ?[a-z])", words):
        words = f"{bare[0]} sec"
    return _in_seconds(_SPAN.match(words))


def seconds_within(text: str) -> int | None:
    """The first length of time in a note, such as `5 seconds between uses`."""
    return _in_seconds(next((one for one in _SPAN.finditer(tidy(text)) if not re.fullmatch(r"\d+d", one[0])), None))


def _in_seconds(span: re.Match[str] | None) -> int | None:
    if span is None or re.fullmatch(r"\d+d", span[0]):  # those are dice
        return None
    each = next(size for size, given in zip(_UNITS.values(), span.groups()[1:], strict=True) if given)
    return min(int(span[1]) * each, 100 * MOST_SCORE)


def is_exact(text: str) -> bool:
    """Whether a time is one length, and no more than that."""
    words = tidy(text)
    return bool(_NO_TIME.fullmatch(words) or re.fullmatch(rf"{_N} ?[a-z]*", words))


class Scaled(NamedTuple):
    first: str  # the damage of the least energy
    per: int = 0  # the energy for each helping; 0 if it does not grow
    further: Dice | None = None


def damage(text: str, helping: int = 1) -> Scaled:
    """In `1d cr +1d/point` only what follows the + grows. GCA marks what grows with `~`, for each `helping`."""
    words = fold(text).strip()
    found = _PER_ENERGY.search(words)
    if not (found or words.startswith("~")):
        return Scaled(text)
    per = max(1, int(found[1] or 1)) if found else helping
    words = _PER_ENERGY.sub("", words).lstrip("~+ ")
    parts = re.fullmatch(r"(\d+d(?:[+-]\d+(?!\d*d))?) ?([a-z]+)? ?\+ ?(\d+d(?:[+-]\d+)?) ?(.*)", words)
    if parts is None:
        return Scaled(words, per)
    try:
        base, further = leading_dice(parts[1])[0], leading_dice(parts[3])[0]
        both = Dice(base.count + further.count, add=base.add + further.add)
    except ValueError:
        return Scaled(text)
    return Scaled(f"{both} {parts[4] or parts[2] or ''}".strip(), per, further)
