"""A weapon's Range as sheets write it: `180/2,000`, `x10/x15`, `1/3 mi`, `30/10-440`."""

import re
from dataclasses import dataclass

from onmark.core.limits import MOST_SCORE
from onmark.core.text import fold

# In yards. A metric table plays a metre as a yard, so that its ranges still count hexes.
_UNITS = {
    **dict.fromkeys(("y", "yd", "yds", "yard", "yards", "hex", "hexes"), 1.0),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), 1.0),
    **dict.fromkeys(("km", "kilometer", "kilometers", "kilometre", "kilometres"), 1000.0),
    **dict.fromkeys(("mi", "mile", "miles"), 1760.0),
    **dict.fromkeys(("ft", "foot", "feet"), 1 / 3),
}
UNIT = rf"(?:{'|'.join(sorted(_UNITS, key=len, reverse=True))})\b"
_DISTANCE = re.compile(
    rf"(?P<times>(?:st ?)?[x*] ?)?(?P<number>\d{{1,3}}(?:[, ]\d{{3}}){{1,2}}|\d{{0,9}}[.,]?\d{{1,9}})"
    rf" ?(?:(?P<unit>{UNIT})\.?|(?P<times_after>x ?st))?"
)


@dataclass(frozen=True)
class Ranges:
    """In yards; 0 for none."""

    half_damage: int = 0
    least: int = 0
    most: int = 0


def read_ranges(text: str, st: int) -> Ranges | None:
    """None unless the whole text is understood."""
    before, _, farthest = fold(text).strip(" *†‡").rpartition("/")
    least, _, most = farthest.rpartition("-") if farthest.strip(" -") else ("", "", "")
    pieces = [piece.strip(" -") or "0" for piece in (before, least, most)]
    found = [one for piece in pieces if (one := _DISTANCE.fullmatch(piece))]
    if len(found) < len(pieces):
        return None
    limit = _yards(found[-1], st)
    # A unit at the end serves for all three, unless that would put one past the maximum, as in `500/2 mi`.
    shared = [_yards(one, st, found[-1]["unit"]) for one in found]
    return Ranges(*(far if far <= limit else _yards(one, st) for one, far in zip(found, shared, strict=True)))


def _yards(distance: re.Match[str], st: int, unit: str | None = None) -> int:
    number = float(re.sub(r"[, ](?=\d{3}\b)", "", distance["number"]).replace(",", "."))
    multiple = st if distance["times"] or distance["times_after"] else 1
    return min(int(round(number * multiple * _UNITS[distance["unit"] or unit or "yd"], 6)), MOST_SCORE)
