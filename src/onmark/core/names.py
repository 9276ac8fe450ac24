"""Finding what someone meant by a name, and suggesting it when they mistype."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache

from onmark.core.errors import Refused
from onmark.core.limits import LONGEST_NAME
from onmark.core.state import NO_SIDE, F, Fighter
from onmark.core.text import excerpt, fold, one_line, some, without_accents


def candidates(typed: str, names: Iterable[str]) -> list[str]:
    """The best kind of match that there is: exact, then by prefix, then without accents, then by a later word."""
    known, wanted = tuple(names), fold(typed)
    if not wanted:
        return []
    if found := _starting(wanted, _index(known, fold)):
        return found
    if not (wanted := _bare(typed)):
        return []
    bare, later = _index(known, _bare), f" {wanted}"
    return _starting(wanted, bare) or [
        name for form in bare if len(wanted) > 2 and later in form for name in bare[form]
    ]


def _starting(wanted: str, index: dict[str, list[str]]) -> list[str]:
    return list(index.get(wanted) or (name for form in index if form.startswith(wanted) for name in index[form]))


@lru_cache(maxsize=64)
def _index(names: tuple[str, ...], form: Callable[[str], str]) -> dict[str, list[str]]:
    """Kept, since one line may look up thousands of names among thousands."""
    index: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        index.setdefault(form(name), []).append(name)
    return index


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", " ", without_accents(fold(name))).strip()


def pick(typed: str, names: Collection[str], what: str) -> str:
    """The one name that `typed` stands for."""
    found = candidates(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refused(f"{excerpt(typed)!r} could be {some(found, last='or')}")
    raise Refused(unknown(typed, names, what))


def unknown(typed: str, names: Collection[str], what: str, *, slips_only: bool = False) -> str:
    """With `slips_only`, a word that may well be meant as it stands is not taken for another: check is not wreck."""
    from difflib import get_close_matches

    folded, wanted = {fold(name): name for name in names}, fold(typed[:LONGEST_NAME])
    begun = [form for form in folded if wanted and form.startswith(wanted)]
    likely = [form for form in folded if not slips_only or _is_slip(wanted, form)]
    close = get_close_matches(wanted, likely, 2, 0.6) or begun
    start = f"there is no {what} {excerpt(typed)!r}"
    if close:
        return f"{start}; did you mean {some([folded[form] for form in close], last='or')}?"
    return f"{start}; there is {some(list(names), last='or')}" if 0 < len(names) <= 12 else start


def _is_slip(typed: str, meant: str) -> bool:
    """One letter is added, missing or wrong, or two are swapped."""
    start = next((place for place, letter in enumerate(typed) if letter != meant[place : place + 1]), len(typed))
    ours, theirs = typed[start:], meant[start:]
    swapped = ours[1::-1] + ours[2:] == theirs
    return swapped or ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]


def last_number(group: str, taken: Iterable[str]) -> int:
    """The highest that follows a group's name among these folded names, or 0."""
    numbered = re.compile(re.escape(fold(group)) + r"(\d{1,9})")
    return max((int(found[1]) for name in taken if (found := numbered.fullmatch(name))), default=0)


def pick_group(typed: str, fighters: Mapping[str, Fighter]) -> list[str]:
    """One fighter, or all of a group (`Mook` for Mook1 to Mook6), or all of a side."""
    if typed in fighters:
        return [typed]
    wanted = fold(typed)
    if found := _index(tuple(fighters), fold).get(wanted):
        return list(found)
    for field in ("group", "side"):
        bands = [getattr(one, field) for one in fighters.values()]
        if wanted and (meant := _index(tuple(bands), fold).get(wanted)):
            return [name for name, band in zip(fighters, bands, strict=True) if band in meant]
    found = candidates(typed, fighters)
    groups = {fold(fighters[name].group) for name in found}
    if len(found) > 1 and len(groups) == 1 and candidates(typed, groups):
        return found
    if not found:
        bands = [band for one in fighters.values() for band in (one.group, one.side) if band not in ("", NO_SIDE)]
        raise Refused(unknown(typed, dict.fromkeys([*bands, *fighters]), "fighter"))
    return [pick(typed, found, "fighter")]


def of_his_kind(fighter: F, fighters: Iterable[F]) -> list[F]:
    """His group on his own side, with the one whose name it bears: Ogre, and his copies Ogre1 and Ogre2."""
    kind = fold(fighter.group or fighter.name)
    return [one for one in fighters if one.side == fighter.side and fold(one.group or one.name) == kind]


def new_name(typed: str) -> str:
    name = one_line(typed)
    if not fold(name).strip():
        raise Refused("a name cannot be empty")
    if len(name) > LONGEST_NAME and not re.fullmatch(r"\d{1,10}", name[LONGEST_NAME:]):  # a copy's number is extra
        raise Refused(f"a name has at most {LONGEST_NAME} characters")
    return name
