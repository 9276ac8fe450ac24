"""Two ways to run a rule less often without knowing what is in it: bisection, and a cache keyed by what it reads."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar, cast

T = TypeVar("T")


def steps_of(function: Callable[[int], T], stop: int) -> list[tuple[range, T]]:
    """The ranges from 0 to `stop` on which a step function is constant, with its value. No value may come twice."""

    def changes(low: int, at_low: T, high: int, at_high: T) -> list[tuple[int, T]]:
        if at_low == at_high or high == low + 1:
            return [] if at_low == at_high else [(high, at_high)]
        at_middle = function(middle := (low + high) // 2)
        return changes(low, at_low, middle, at_middle) + changes(middle, at_middle, high, at_high)

    first = function(0)
    starts = [(0, first), *changes(0, first, stop - 1, function(stop - 1) if stop > 1 else first)]
    stops = [*(start for start, _ in starts[1:]), stop]
    return [(range(start, end), value) for (start, value), end in zip(starts, stops, strict=True)]


class _Proxy:
    """Stands in for a thing, and notes what is read of it. What is written to it does not reach the thing."""

    __slots__ = ("__dict__", "_reads", "_thing")

    def __init__(self, thing: object, reads: dict[str, Any]) -> None:
        self._thing, self._reads = thing, reads

    def __getattr__(self, name: str) -> Any:
        value = self._reads[name] = self.__dict__[name] = getattr(self._thing, name)
        return value


def with_changes(thing: T, **changes: object) -> T:
    """Like a copy, but it also serves where the thing is a proxy, which must still see what is read."""
    proxy = _Proxy(thing, {})
    vars(proxy).update(changes)
    return cast(T, proxy)


def written_to(proxy: Any) -> set[str]:
    """The names of the attributes that have been changed."""
    return {name for name, value in vars(proxy).items() if name not in proxy._reads or value is not proxy._reads[name]}


class _Entry(NamedTuple, Generic[T]):
    readers: list[tuple[Callable[[object], object], object]]  # for each thing: how to read it again, and what was read
    result: T


class ReadCache(Generic[T]):
    """Keeps each result of a rule with the attributes that the rule read, to serve whenever those are the same."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, list[_Entry[T]]] = defaultdict(list)

    def get(self, key: Hashable, things: Sequence[object], rule: Callable[..., T]) -> T:
        """The rule is given a proxy for each of the things. All else that it depends on must be in the key."""
        for readers, result in self._entries[key]:
            for thing, (read, seen) in zip(things, readers):  # noqa: B905
                if read(thing) != seen:
                    break
            else:
                return result
        reads: list[dict[str, Any]] = [{} for _ in things]
        result = rule(*map(_Proxy, things, reads))
        getters = [attrgetter("__class__", *names) for names in reads]
        self._entries[key].append(
            _Entry([(read, read(thing)) for read, thing in zip(getters, things, strict=True)], result)
        )
        return result
