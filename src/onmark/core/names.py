"""Finding what someone meant by a name, and suggesting it when they mistype."""

import re
from collections.abc import Collection, Iterable, Mapping

from onmark.core.errors import Refused
from onmark.core.limits import LONGEST_NAME
from onmark.core.state import NO_SIDE, Fighter
from onmark.core.text import excerpt, fold, listed, one_line, without_accents


def candidates(typed: str, names: Iterable[str]) -> list[str]:
    """The best kind of match that there is: exact, then by prefix, then without accents, then by a later word."""
    folded = {name: fold(name) for name in names}
    wanted = fold(typed)
    if not wanted:
        return []
    found = [name for name, form in folded.items() if form == wanted]
    found = found or [name for name, form in folded.items() if form.startswith(wanted)]
    if found:
        return found
    wanted = _bare(typed)
    bare = {name: _bare(name) for name in folded} if wanted else {}
    return (
        [name for name, form in bare.items() if form == wanted]
        or [name for name, form in bare.items() if form.startswith(wanted)]
        or [name for name, form in bare.items() if f" {wanted}" in form and len(wanted) > 2]
    )


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", " ", without_accents(fold(name))).strip()


def pick(typed: str, names: Collection[str], what: str) -> str:
    """The one name that `typed` stands for."""
    found = candidates(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"{excerpt(typed)!r} could be {_some(found)}")
    raise Refused(unknown(typed, names, what))


def unknown(typed: str, names: Collection[str], what: str) -> str:
    from difflib import get_close_matches

    folded = {fold(name): name for name in names}
    close = get_close_matches(fold(typed[:LONGEST_NAME]), folded, 2, 0.6) or [
        form for form in folded if typed and form.startswith(fold(typed))
    ]
    start = f"there is no {what} {excerpt(typed)!r}"
    if close:
        return f"{start}; did you mean {_some([folded[form] for form in close])}?"
    return f"{start}; there is {_some(list(names))}" if 0 < len(names) <= 12 else start


def _some(names: list[str]) -> str:
    return listed(names if len(names) <= 12 else [*names[:11], f"{len(names) - 11} more"], "or")


def pick_group(typed: str, fighters: Mapping[str, Fighter]) -> list[str]:
    """One fighter, or all of a group (`Mook` for Mook1 to Mook6), or all of a side."""
    if typed in fighters:
        return [typed]
    wanted = fold(typed)
    for field in ("name", "group", "side"):
        if wanted and (found := [name for name, one in fighters.items() if fold(getattr(one, field)) == wanted]):
            return found
    found = candidates(typed, fighters)
    groups = {fighters[name].group for name in found}
    if len(found) > 1 and len(groups) == 1 and candidates(typed, groups):
        return found
    if not found:
        bands = [band for one in fighters.values() for band in (one.group, one.side) if band not in ("", NO_SIDE)]
        raise Refused(unknown(typed, dict.fromkeys([*bands, *fighters]), "fighter"))
    return [pick(typed, found, "fighter")]


def new_name(typed: str) -> str:
    name = one_line(typed)
    if not fold(name).strip():
        raise Refused("a name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise Refused(f"a name has at most {LONGEST_NAME} characters")
    return name
