"""The whole fight at a glance: the status table, and the state in JSON answers."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from onmark.core.state import AnyState, Fighter
from onmark.game.game import AnyGame
from onmark.game.views import Chart, Row, dollars


class Place(Struct):
    """A line of the status table: one fighter, or members of a group who do not differ."""

    fighters: list[Fighter]
    row: Row
    up: bool
    out: bool

    @property
    def label(self) -> str:
        first = self.fighters[0]
        if len(self.fighters) == 1:
            return first.name
        numbers = sorted(int(one.name.removeprefix(first.group)) for one in self.fighters)
        if numbers[-1] - numbers[0] == len(numbers) - 1:
            return f"{first.group}{numbers[0]}-{numbers[-1]}"
        return first.group + ",".join(map(str, numbers))


class Board(Struct):
    heading: str
    places: list[Place]
    chart: Chart | None
    bill: int
    scene: list[str]

    def text(self) -> str:
        rows = [
            [
                ">" if place.up else " ",
                place.label,
                place.fighters[0].side,
                "  ".join(f"{meter.label} {meter.now}/{meter.most}" for meter in place.row.meters),
                "  ".join(f"{label} {value}" for label, value in place.row.glance.items()),
                "; ".join(remarks_on(place)),
            ]
            for place in self.places
        ]
        lines = [self.heading, *(aligned(rows) or ["Nobody is here yet."])]
        if chart := self.chart:
            heads = [f"[{head}]" if place == chart.now else head for place, head in enumerate(chart.columns)]
            lines += ["", *aligned([[chart.title, *heads], *([name, *cells] for name, cells in chart.cells.items())])]
        return "\n".join(lines + ([f"Bill: {dollars(self.bill)}"] if self.bill else []))


def remarks_on(place: Place) -> list[str]:
    """Conditions and remarks, without a condition that a remark already spells out."""
    row, fighter = place.row, place.fighters[0]
    conditions = [name for name in row.conditions if not any(remark.startswith(name) for remark in row.remarks)]
    return [*conditions, *row.remarks, *(["hidden"] if fighter.hidden else [])]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width).rstrip() for row in rows
    ]


def when(game: AnyGame, state: AnyState) -> str:
    if not state.round:
        return "Not started"
    return ", ".join(f"{unit} {count}" for unit, count in game.clock(state).items()).capitalize()


def board(game: AnyGame, state: AnyState) -> Board:
    up, order = game.up(state), game.order(state)
    places: list[Place] = []
    alike: dict[tuple[str, str, bool, bool], list[Place]] = {}
    for fighter in order:
        place = Place([fighter], game.row(state, fighter), fighter is up, game.is_out(fighter))
        group = alike.setdefault((fighter.group, fighter.side, fighter.hidden, fighter.real_dice), [])
        twin = next((other for other in group if other.row == place.row), None)
        if twin is not None and not place.up:
            twin.fighters.append(fighter)
            continue
        places.append(place)
        if fighter.group and not place.up:
            group.append(place)
    heading = when(game, state) + (f": {up.name} is up" if up else "")
    return Board(heading, places, game.chart(state, order), total_bill(game, state), state.scene)


def total_bill(game: AnyGame, state: AnyState) -> int:
    return sum(cost.dollars for cost in game.bill(state))


def summary(game: AnyGame, state: AnyState) -> dict[str, Any]:
    up = game.up(state)
    rows = {name: game.row(state, fighter) for name, fighter in state.fighters.items()}
    fighters = {name: {**row.vitals, "conditions": row.conditions} for name, row in rows.items()}
    return {**game.clock(state), "up": up.name if up else None, "bill": total_bill(game, state), "fighters": fighters}
