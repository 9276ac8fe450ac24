"""What a game shows of itself, as data that the terminal, the web table and the exports each draw in their own way."""

from typing import Any

from msgspec import Struct


class Meter(Struct):
    key: str  # as `set` takes it
    label: str
    now: int
    most: int


class Row(Struct, kw_only=True):
    """One fighter at a glance."""

    meters: list[Meter]  # the pool that matters most comes first
    health: str  # in a word, for those who may not know the numbers
    conditions: list[str]
    vitals: dict[str, Any]  # the fighter's state in JSON answers, which is public surface
    glance: dict[str, str]  # a few figures for the status table, by label: {"Dodge": "9"}
    of_the_order: list[str] = []  # the labels of those figures that only count turns
    remarks: list[str] = []  # "waits: the door opens", "frozen 2 more turns"
    numbers: dict[str, Any] = {}  # the present value of each key of `set`


class Card(Struct, kw_only=True):
    """One fighter in full."""

    stats: dict[str, Any]  # by the keys of `add`, with pools at their maximum
    weapons: list[dict[str, Any]]  # each has `name` and `damage`
    sections: dict[str, list[str]]  # what a person reads, by heading
    extra: dict[str, Any] = {}  # more fields for `onmark sheet --json`


class Chart(Struct, kw_only=True):
    """A grid, such as a speed chart: one short cell for each fighter and column."""

    title: str
    columns: list[str]
    cells: dict[str, list[str]]
    now: int | None = None  # the present column


class Cost(Struct, omit_defaults=True):
    """An item on the bill."""

    dollars: int
    what: str
    who: str = ""
    attack: str = ""
    round: int = 0
    secret: bool = False  # `who` was hidden


def health_word(now: float, most: float) -> str:
    if now >= most:
        return "unhurt"
    if now <= 0:
        return "failing"
    return "scratched" if now * 4 >= most * 3 else "hurt" if now * 3 >= most else "badly hurt"


def dollars(amount: float) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,.0f}"
