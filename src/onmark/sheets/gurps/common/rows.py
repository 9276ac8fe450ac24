"""Values out of a sheet in which anything may be missing, or of the wrong type."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from onmark.core.errors import Refused
from onmark.core.limits import MOST_SCORE
from onmark.core.text import excerpt, one_line, plain
from onmark.language.kinds import read_number

MOST_ROWS = 5_000  # in one list, containers' contents included
LONGEST_NOTE = 1_000  # what follows is prose that no rule reads


def tidy(text: str) -> str:
    return one_line(text[:LONGEST_NOTE])


def number(text: str, place: str, least: float = -MOST_SCORE) -> float:
    try:
        return read_number(text, least)
    except ValueError as error:
        raise Refused(f"{place}: {error}") from None


def first_whole(text: str) -> int | None:
    """The first whole number in a cell such as `10U` or `-4*`; None if it holds none that is of any use."""
    found = re.search(r"[+-]?\d+(?:,\d{3})*", plain(text))
    digits = found[0].replace(",", "") if found else ""
    return int(digits) if 0 < len(digits) < 10 and abs(int(digits)) <= MOST_SCORE else None


def within_limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refused(f"the sheet has more than the limit of {most:,} {what}")


class Row:
    """A JSON object. What is absent, null or empty reads as its default; a wrong type is refused, with its place."""

    def __init__(self, data: Any, place: str = "", asked: dict[int, set[str]] | None = None) -> None:
        if not isinstance(data, dict):
            raise Refused(f"{place} should be an object, not {excerpt(repr(data), 30)}")
        self.data: dict[str, Any] = data
        self.place = place
        self._asked = {} if asked is None else asked  # the keys looked for in each object of the whole sheet

    def __contains__(self, key: str) -> bool:
        value = self.data.get(key)
        if value is None or (isinstance(value, str) and not value.strip()):
            return False
        self._asked.setdefault(id(self.data), set()).add(key)
        return True

    def unasked(self) -> list[str]:
        """The keys that hold something, and that nothing has looked at."""
        asked = self._asked.get(id(self.data), ())
        return [key for key, value in self.data.items() if value and key not in asked]

    def at(self, key: str) -> str:
        return f"{self.place}.{excerpt(key)}" if self.place else key

    def _wrong(self, key: str, wanted: str) -> Refused:
        return Refused(f"{self.at(key)} should be {wanted}, not {excerpt(repr(self.data[key]), 30)}")

    def row(self, *keys: str) -> "Row":
        """The first of these that is there."""
        key = next((key for key in keys if key in self), keys[0])
        return Row(self.data[key] if key in self else {}, self.at(key), self._asked)

    def rows(self, key: str) -> "list[Row]":
        """A list, or an object that stands for one, as Foundry's do."""
        value = self.data[key] if key in self else []
        if not isinstance(value, list | dict):
            raise self._wrong(key, "a list")
        within_limit(len(value), MOST_ROWS, f"rows in {self.at(key)}")
        items = sorted(value.items()) if isinstance(value, dict) else enumerate(value)
        place = self.at(key)
        return [Row(one, f"{place}[{excerpt(str(index))}]", self._asked) for index, one in items if one is not None]

    def tree(self, key: str, *inner: str) -> "list[Row]":
        """The rows of a list, and all that they contain."""
        found: list[Row] = []
        for row in self._tree((key,), inner or ("children",)):
            found.append(row)
            within_limit(len(found), MOST_ROWS, f"rows in {self.at(key)}")
        return found

    def _tree(self, keys: tuple[str, ...], inner: tuple[str, ...]) -> "Iterator[Row]":
        for row in (row for key in keys for row in self.rows(key)):
            yield row
            yield from row._tree(inner, inner)

    def text(self, *keys: str) -> str:
        """The first of these that is there."""
        key = next((key for key in keys if key in self), None)
        if key is not None and isinstance(self.data[key], list | dict | bool):
            raise self._wrong(key, "text")
        value = "" if key is None else self.data[key]
        return tidy(str(value).removesuffix(".0") if isinstance(value, float) else str(value))

    def texts(self, key: str) -> list[str]:
        value = self.data[key] if key in self else []
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(one, str) for one in values):
            raise self._wrong(key, "a list of words")
        within_limit(len(values), MOST_ROWS, f"words in {self.at(key)}")
        return [tidy(one) for one in values]

    def number(self, key: str, default: float = 0, least: float = -MOST_SCORE) -> float:
        if key not in self:
            return default
        value = self.data[key]
        if isinstance(value, str):
            return number(value, self.at(key), least)
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= MOST_SCORE:
            raise self._wrong(key, f"a number from {least:,} to {MOST_SCORE:,}")
        return value

    def whole(self, key: str, default: int = 0, least: int = -MOST_SCORE) -> int:
        return int(self.number(key, default, least))

    def exact(self, key: str) -> Fraction:
        return Fraction(f"{self.number(key):.6f}")

    def flag(self, key: str) -> bool:
        value = self.data[key] if key in self else False
        if value not in (True, False, "true", "false"):
            raise self._wrong(key, "true or false")
        return value in (True, "true")
