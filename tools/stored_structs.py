"""Write the snapshot of every stored struct, in tests/fixtures/structs/format-N.

A test fails when a struct differs from its snapshot. A released format's snapshot is never written again, so changing
a struct after a release means raising FORMAT first.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from onmark.fight.store.entry import Entry, Head
from onmark.fight.store.file import FORMAT
from onmark.game.sheet import Sheet
from onmark.games import game_for

RELEASED = 1  # the highest format that people's files are in
SNAPSHOTS = Path(__file__).parent.parent / "tests" / "fixtures" / "structs"


def described(kind: inspect.Type, path: str, within: tuple[type, ...] = ()) -> Iterator[str]:
    """A line for each thing that a stored value can be. It goes by stored names, so that classes can be renamed."""
    match kind:
        case inspect.Metadata():
            yield from described(kind.type, path, within)
        case inspect.UnionType():
            for member in kind.types:
                yield from described(member, path, within)
        case inspect.LiteralType():
            yield from (f"{path}: {value!r}" for value in kind.values)
        case inspect.EnumType():
            yield from (f"{path}: {member.value!r}" for member in kind.cls)
        case inspect.CollectionType():
            yield from described(kind.item_type, f"{path}[]", within)
        case inspect.TupleType():
            for place, item in enumerate(kind.item_types):
                yield from described(item, f"{path}[{place}]", within)
        case inspect.DictType():
            yield from described(kind.key_type, f"{path}{{key}}", within)
            yield from described(kind.value_type, f"{path}{{}}", within)
        case inspect.StructType() | inspect.NamedTupleType() if kind.cls in within:
            yield f"{path}: like the one that holds it"
        case inspect.StructType() | inspect.NamedTupleType():
            tag = getattr(kind, "tag", None)
            for place, field in enumerate(kind.fields):
                step = f"[{place}]" if getattr(kind, "array_like", True) else f".{field.encode_name}"
                own = f"{path}<{tag}>{step}" if tag else path + step
                yield f"{own} {_default(field)}"
                yield from described(field.type, own, (*within, kind.cls))
        case _:
            yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}"


def _default(field: inspect.Field) -> str:
    if field.required:
        return "is required"
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return f"= {msgspec.json.encode(value).decode()}"


def snapshots() -> dict[str, list[str]]:
    roots: dict[str, dict[str, Any]] = {"history": {"entry": Entry, "head": Head, "sheet": Sheet}}
    for name, system in {"gurps": "gurps", "hero": "hero6", "palladium": "palladium"}.items():
        roots[name] = {"state": game_for(system).state_type}
    return {
        name: sorted({line for path, kind in kinds.items() for line in described(inspect.type_info(kind), path)})
        for name, kinds in roots.items()
    }


def main() -> None:
    folder = SNAPSHOTS / f"format-{FORMAT}"
    if FORMAT <= RELEASED and folder.exists():
        sys.exit(f"Format {FORMAT} is released. Raise FORMAT, as docs/fight-file.md says, and run this again.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in snapshots().items():
        (folder / f"{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
