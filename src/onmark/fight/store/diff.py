"""What a command changed in the state, small and reversible, so that undo never has to run a rule."""

from typing import Any

from msgspec import Struct
from msgspec.json import encode

Path = list[str | int]


class Replace(Struct, tag="=", array_like=True):
    path: Path
    old: Any
    new: Any


class Insert(Struct, tag="+", array_like=True):
    """A new key, the last step of the path. Its index is kept, since the order of fighters and weapons matters."""

    path: Path
    index: int
    value: Any


class Delete(Insert, tag="-"):
    pass


class Splice(Struct, tag="~", array_like=True):
    path: Path
    start: int
    old: list[Any]
    new: list[Any]


Change = Replace | Insert | Delete | Splice


def between(old: Any, new: Any, path: Path) -> list[Change]:
    if _same(old, new):
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        kept = [key for key in old if key in new]
        if kept == [key for key in new if key in old]:
            deleted = [Delete([*path, key], index, old[key]) for index, key in enumerate(old) if key not in new]
            inserted = [Insert([*path, key], index, new[key]) for index, key in enumerate(new) if key not in old]
            inner = [change for key in kept for change in between(old[key], new[key], [*path, key])]
            return [*reversed(deleted), *inserted, *inner]
    if isinstance(old, list) and isinstance(new, list):
        if len(old) == len(new):
            return [change for index, item in enumerate(old) for change in between(item, new[index], [*path, index])]
        start = _common_start(old, new)
        end = _common_start(old[start:][::-1], new[start:][::-1])
        return [Splice(path, start, old[start : len(old) - end], new[start : len(new) - end])]
    return [Replace(path, old, new)]


def _same(old: Any, new: Any) -> bool:
    """To the byte: `==` alone takes 1 for True, and overlooks the order of keys."""
    return old is new or (old == new and encode(old) == encode(new))


def _common_start(one: list[Any], other: list[Any]) -> int:
    """How many items the two lists start with in common."""
    shorter = min(len(one), len(other))
    return next((index for index in range(shorter) if not _same(one[index], other[index])), shorter)


def applied(document: Any, changes: list[Change], *, backwards: bool = False) -> Any:
    """The document with the changes made, or unmade. It is changed in place, and takes over the changes' values."""
    root = [document]  # so that the document itself can be replaced
    for change in reversed(changes) if backwards else changes:
        *steps, last = [0, *change.path]
        node: Any = root
        for step in steps:
            node = node[step]
        if isinstance(change, Replace):
            node[last] = change.old if backwards else change.new
        elif isinstance(change, Splice):
            out, into = (change.new, change.old) if backwards else (change.old, change.new)
            node[last][change.start : change.start + len(out)] = into
        elif isinstance(change, Delete) != backwards:  # a deletion, or an insertion undone
            del node[last]
        else:
            items = list(node.items())
            node.clear()
            node.update([*items[: change.index], (last, change.value), *items[change.index :]])
    return root[0]
