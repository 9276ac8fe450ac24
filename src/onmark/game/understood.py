"""How a quick method for odds says what it understands. Whatever it has not listed goes to the general method."""

from collections.abc import Mapping, Set
from functools import cache
from typing import Any, NoReturn

from msgspec import NODEFAULT, Struct, structs

Understood = Mapping[type, Set[str]]  # for each kind of struct, the fields that may be off their defaults


class NotUnderstood(Exception):
    """A quick method cannot answer for this line, or would take too long."""


class _Unknown:
    """Stands in for a field that a quick method does not track. A rule that uses it makes the method stand aside."""

    def _used(self, *_: object) -> NoReturn:
        raise NotUnderstood("a rule reads a field that is not tracked")

    __bool__ = __eq__ = __lt__ = __gt__ = __le__ = __ge__ = __iter__ = __len__ = __contains__ = _used
    __neg__ = __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __floordiv__ = _used


UNKNOWN = _Unknown()


def require_understood(understood: Understood, *things: Struct) -> None:
    for thing in things:
        if type(thing) not in understood:
            raise NotUnderstood(type(thing).__name__)
        for name, default in _unlisted(type(thing), frozenset(understood[type(thing)])):
            if getattr(thing, name) != default:
                raise NotUnderstood(f"{type(thing).__name__}.{name}")


@cache
def _unlisted(kind: type[Struct], listed: frozenset[str]) -> list[tuple[str, Any]]:
    """A field with no default is never at it, so it must be listed."""
    if unknown := listed - set(kind.__struct_fields__):
        raise LookupError(f"{kind.__name__} has no field {min(unknown)}")
    return [
        (field.name, field.default if field.default_factory is NODEFAULT else field.default_factory())
        for field in structs.fields(kind)
        if field.name not in listed
    ]
