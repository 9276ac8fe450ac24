"""A score that a sheet should have, and may have left null, blank or in words."""

import re

from onmark.core.text import excerpt, figure, fold
from onmark.game.notices import Fix, Notice
from onmark.sheets.gurps.common.parts import Warnings
from onmark.sheets.gurps.common.rows import number

_NUMBER = re.compile(r"[+-]?(?:\d[\d.,]*|\.\d+)")


def label(key: str) -> str:
    """What a sheet calls the score that `set` calls `key`."""
    return key.upper() if len(key) == 2 else key.title()


def says_none(written: str) -> bool:
    return bool(re.fullmatch(r"-+|n/?a|none|no", fold(written)))


def unread(key: str, written: str, used: float) -> Notice:
    said = f"gives {label(key)} as {excerpt(written, 30)!r}" if written else f"has no {label(key)}"
    return Notice(f"The sheet {said}, so {figure(used)} is used.", Fix("set", key))


def read_score(key: str, written: str, default: float, warnings: Warnings, least: float = 0) -> float:
    """The number, or else the default and a warning. A number past the limits is refused."""
    if _NUMBER.fullmatch(fold(written)):
        return number(written, label(key), least)
    warnings.append(unread(key, written, default))
    return default
