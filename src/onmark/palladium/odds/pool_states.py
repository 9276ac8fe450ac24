"""A fighter's pools, kept apart from the rest of the fighter, so that one run of a rule can serve many wounds."""

from collections.abc import Hashable
from operator import attrgetter, itemgetter
from typing import Any, TypeVar

from msgspec.structs import astuple, replace

from onmark.palladium.model.fighter import POOLS, Fighter
from onmark.palladium.odds.snapshots import pack

K = TypeVar("K", bound=Hashable)
Spread = dict[int, float]  # the chance of each numbered state of the pools; never changed once it is made

FIELDS = (*POOLS, "parts")
_read = attrgetter(*FIELDS)
_others = itemgetter(*(place for place, name in enumerate(Fighter.__struct_fields__) if name not in FIELDS))


def all_but_pools(fighter: Fighter) -> tuple[Any, ...]:
    fields: tuple[Any, ...] = _others(astuple(fighter))
    return fields


def points(fighter: Fighter) -> list[int]:
    """Those in each pool, and then those lost by each location."""
    return [*(getattr(fighter, pool) for pool in POOLS), *(part.lost for part in fighter.parts)]


def with_points(fighter: Fighter, values: list[Any]) -> Fighter:
    parts = tuple(replace(part, lost=lost) for part, lost in zip(fighter.parts, values[len(POOLS) :], strict=True))
    return replace(fighter, parts=parts, **dict(zip(POOLS, values, strict=False)))


def without_pools(fighter: Fighter) -> bytes:
    return pack(with_points(fighter, [0] * len(points(fighter))))


class PoolStates:
    """Gives a number to each state of the pools that comes up."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._fields: list[list[tuple[str, Any]]] = []
        self.points: list[list[int]] = []

    def number(self, fighter: Fighter) -> int:
        fields = _read(fighter)
        number = self._numbers.setdefault(fields, len(self.points))
        if number == len(self.points):
            self._fields.append(list(zip(FIELDS, fields, strict=True)))
            self.points.append(points(fighter))
        return number

    def put(self, fighter: Fighter, number: int) -> None:
        for name, value in self._fields[number]:
            setattr(fighter, name, value)


def merge(found: dict[K, Spread], key: K, spread: Spread, share: float = 1.0) -> None:
    """Add a share of a spread to the one under this key."""
    if share != 1:
        spread = {number: chance * share for number, chance in spread.items()}
    if earlier := found.get(key):
        spread = earlier | {number: earlier.get(number, 0.0) + chance for number, chance in spread.items()}
    found[key] = spread
