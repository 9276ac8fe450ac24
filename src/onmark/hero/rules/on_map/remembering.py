"""The map's geometry is slow, and one attack asks the same question several times, as do odds that play it again."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from onmark.battlefield.field import Field
from onmark.core.caching import Memo

T = TypeVar("T")

_encode = msgspec.msgpack.Encoder().encode
_answers = Memo[object, Any](512)


def asked(question: Callable[..., T], field: Field, *values: object) -> T:
    """The key is all that a field is made of, so an answer cannot be out of date. It must not be changed."""
    walls, rest = tuple(field.map.walls), replace(field.map, walls=[])
    key = question, walls, _encode((rest, field.state.objects, sorted(field.without), values))
    answer: T | None = _answers.get(key)
    if answer is None:
        _answers.keep(key, answer := question(field, *values))
    return answer


def without_figures(field: Field) -> Field:
    """For a question on which they have no bearing, so that its answer outlasts their moves."""
    return Field(replace(field.state, map=replace(field.map, figures={})))
