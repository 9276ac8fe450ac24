"""How a quick method for odds says what it understands. Whatever it has not listed goes to the general method."""

from collections.abc import Mapping, Set
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct, structs

Understood = Mapping[type, Set[str]]  # for each kind of struct, the fields that may be off their defaults


class NotUnderstood(Exception):
    """A quick method cannot answer for this line, or would take too long."""


def require_understood(understood: Understood, *things: Struct) -> None:
    for thing in things:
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
