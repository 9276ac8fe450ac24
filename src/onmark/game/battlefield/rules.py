"""What a game says about the map. `Game.map_rules` holds one of these."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from onmark.battlefield.areas import Area
from onmark.battlefield.course import Gait
from onmark.battlefield.hexes import Hex
from onmark.battlefield.objects import Build, Object
from onmark.battlefield.state import MapState, Scale
from onmark.core.state import Fighter
from onmark.core.table import Table
from onmark.language.command import Key, Line

S = TypeVar("S", bound=MapState)
F = TypeVar("F", bound=Fighter)


class Preset(NamedTuple):
    """The figures for one hex of an everyday object."""

    defence: int
    hp: int
    build: Build = "slab"
    low: bool = False
    window: bool = False


class Stride(NamedTuple):
    """One way in which a dragged figure may go. Its line is `VERB NAME KEY=HEX`, and then `more`."""

    label: str  # "Step", "Half move"
    gait: Gait  # the very one that the line uses
    verb: str = "move"
    key: str = "to"
    more: str = ""  # other keys and flags


class MapRules(ABC, Generic[S, F]):
    defence_key: Key | None = None  # of `object`
    hp_keys: Sequence[Key]  # a line gives one of them; a preset's hit points are of the first
    other_object_keys: Sequence[Key] = ()
    presets: Mapping[str, Preset] = {}

    @abstractmethod
    def scale(self, state: S) -> Scale: ...

    @abstractmethod
    def hits(self, total: int, needed: int) -> bool:
        """Whether that total makes an attack roll."""

    def finish_object(self, state: S, thing: Object, line: Line) -> None:
        """`object` is about to keep this: read `other_object_keys` into it. `most` is 0 if no key has given it."""
        return

    def takes_part(self, fighter: F) -> bool:
        """False for a bystander, towards whom `place` turns nobody."""
        return True

    def placed(self, state: S, table: Table, fighter: F) -> None:
        """`place` has just put someone down, or lifted him off: end what cannot survive that, or refuse his size."""
        return

    def strides(self, state: S, fighter: F) -> Sequence[Stride]:
        """How he can move in his turn, the least committing first. A drag takes the first that reaches its hex."""
        return ()

    def approaches(self, state: S, attacker: F, target: str) -> Iterable[dict[str, str]]:
        """Keys that might let him attack that fighter or object, such as a step. A click tries each in turn."""
        return ()

    def watched(self, state: S) -> Iterable[Hex]:
        """Ground that someone is covering, as with a Wait or suppression fire."""
        return ()

    def area(self, state: S, line: Line) -> Area:
        """The hexes that an attack or a spell would cover if it landed as aimed: none, for one with no area."""
        return {}


AnyMapRules = MapRules[Any, Any]
