"""A struct is built in layers, by how long its fields last, so that clearing them needs no list of names."""

from collections.abc import Callable
from typing import Any

from msgspec import NODEFAULT, Struct, structs


def resetter(kind: type[Struct], kept: type[Struct] | None = None) -> Callable[[Struct], None]:
    """A function that puts back to their defaults the fields that `kind` adds to `kept`, or else to its parent.

    It is written out, as dataclasses does: it runs every turn, and a loop is several times as slow.
    """
    inherited = getattr(kept or kind.__base__, "__struct_fields__", ())
    names: dict[str, Any] = {}
    lines = ["def reset(thing):"]
    for field in (one for one in structs.fields(kind) if one.name not in inherited):
        own, new = f"thing.{field.name}", f"new_{field.name}"
        if field.default_factory is NODEFAULT:
            names[new] = field.default
            lines.append(f"    if {own} is not {new}: {own} = {new}")
        else:
            names[new] = field.default_factory
            lines.append(f"    {own} = {new}()" if field.default_factory() else f"    if {own}: {own} = {new}()")
    exec("\n".join(lines), names)
    reset: Callable[[Struct], None] = names["reset"]
    return reset
