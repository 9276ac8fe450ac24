"""Many copies of one state, for odds and simulation, which play from the same moment again and again."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar, get_origin

import msgspec
from msgspec import Struct, structs

S = TypeVar("S", bound=Struct)
_Maker = Callable[[], Any]
_FEW = 8  # so many copies are not worth preparing for, and are decoded one by one


def copier(state: S) -> Callable[[], S]:
    """A source of copies of the state as it is now.

    They share their frozen structs, and the fields that are declared a Sequence or a Mapping. Those must not change.
    """
    data, kind = msgspec.json.encode(state), type(state)
    make: _Maker | None = None
    decodings = 0

    def copy() -> S:
        nonlocal make, decodings
        if make is None:
            decoded, decodings = msgspec.json.decode(data, type=kind), decodings + 1
            if decodings <= _FEW:
                return decoded
            make = _maker(decoded) or (lambda: decoded)
        made: S = make()
        return made

    return copy


def _maker(value: Any) -> _Maker | None:
    """What makes a copy of the value, or None if it cannot change and so needs none."""
    if isinstance(value, Struct):
        if value.__struct_config__.frozen:
            return None
        fields = {name: make for name in _changeable(type(value)) if (make := _maker(getattr(value, name)))}
        return _with_fields(tuple(fields))(value.__copy__, *fields.values())  # type: ignore[attr-defined]
    if isinstance(value, list | tuple | dict):
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        items = [(key, make) for key, one in pairs if (make := _maker(one))]
        if not isinstance(value, tuple):
            return _with_items(value.copy, items, type(value).__setitem__)
        if items:
            as_list = _with_items(list(value).copy, items, list.__setitem__)
            return lambda: tuple.__new__(type(value), as_list())
    return value.copy if isinstance(value, set) else None


@cache
def _changeable(kind: type[Struct]) -> list[str]:
    """The type checker allows no change inside a Sequence or a Mapping."""
    return [field.name for field in structs.fields(kind) if get_origin(field.type) not in (Sequence, Mapping)]


@cache
def _with_fields(names: tuple[str, ...]) -> Callable[..., _Maker]:
    """Takes what makes a shallow copy, and what makes each of these fields. Written out, it is quicker than a loop."""
    makers = "".join(f", new_{name}" for name in names)
    lines = [f"def maker(shallow{makers}):", "  def make():", "    made = shallow()"]
    lines += [*(f"    made.{name} = new_{name}()" for name in names), "    return made", "  return make"]
    found: dict[str, Callable[..., _Maker]] = {}
    exec("\n".join(lines), found)
    return found["maker"]


def _with_items(shallow: _Maker, parts: list[tuple[Any, _Maker]], put: Callable[..., None]) -> _Maker:
    def make() -> Any:
        made = shallow()
        for key, make_part in parts:
            put(made, key, make_part())
        return made

    return make if parts else shallow
