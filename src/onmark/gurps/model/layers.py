"""A struct is built in layers, by how long its fields last, so that clearing them needs no list of names."""

from collections.abc import Callable

from msgspec import NODEFAULT, Struct, structs


def resetter(layer: type[Struct]) -> Callable[[Struct], None]:
    """A function that puts the fields which this class adds to its parent back to their defaults."""
    inherited = getattr(layer.__base__, "__struct_fields__", ())
    own = [field for field in structs.fields(layer) if field.name not in inherited]
    plain = [(field.name, field.default) for field in own if field.default_factory is NODEFAULT]
    containers = [(field.name, field.default_factory) for field in own if field.default_factory is not NODEFAULT]

    def reset(thing: Struct) -> None:
        for name, default in plain:
            setattr(thing, name, default)
        for name, empty in containers:
            setattr(thing, name, empty())

    return reset
