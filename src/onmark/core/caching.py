"""Remembering what has been worked out."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["Lookup", "Memo", "cached_property"]

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """For answers whose key is not just the arguments, so that `lru_cache` will not do. Once full, it starts afresh."""

    def __init__(self, most: int) -> None:
        self._most, self._held = most, 0

    def keep(self, key: K, value: V, size: int = 1) -> V:
        """`size` is what it counts for towards the most."""
        if self._held >= self._most:
            self.clear()
            self._held = 0
        self[key] = value
        self._held += size
        return value


class Lookup(dict[K, V]):
    """Like `cache`, but read by subscript, which is quicker than a call."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property  # noqa: TID251
else:

    class cached_property:
        """With no lock.

        In Python 3.11, all instances of a class share one lock for each such property. Two threads that take it and
        another lock in opposite orders then wait for ever.
        """

        def __init__(self, work_out: Any) -> None:
            self._work_out, self.__doc__ = work_out, work_out.__doc__

        def __set_name__(self, owner: type, name: str) -> None:
            self._name = name

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            return self if instance is None else instance.__dict__.setdefault(self._name, self._work_out(instance))
