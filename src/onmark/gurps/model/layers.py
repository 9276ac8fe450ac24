"""A struct is built in layers, by how long its fields last, so that clearing them needs no list of names."""

from collections.abc import Callable
from typing import Any

from msgspec import NODEFAULT, Struct, structs


def resetter(layer: type[Struct]) -> Callable[[Struct], None]:
    """A function that puts the fields which this class adds to its parent back to their defaults.

    It is written out, as dataclasses does: it runs every turn, and a loop is several times as slow.
    """
    inherited = getattr(layer.__base__, "__struct_fields__", ())
    names: dict[str, Any] = {}
    lines = ["def reset(thing):"]
    for field in structs.fields(layer):
        if field.name not in inherited:
            own, new = f"thing.{field.name}", f"new_{field.name}"
            if field.default_factory is NODEFAULT:
                names[new] = field.default
                lines.append(f"    if {own} is not {new}: {own} = {new}")
            else:
                names[new] = field.default_factory
                lines.append(f"    if {own} or {bool(field.default_factory())}: {own} = {new}()")
    exec("\n".join(lines), names)
    reset: Callable[[Struct], None] = names["reset"]
    return reset
