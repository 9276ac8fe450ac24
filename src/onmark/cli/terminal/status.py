"""The status table, drawn to fit the terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from onmark.core.state import NO_SIDE
from onmark.game.status import Status, StatusLine, remarks_on
from onmark.game.views import Chart, Meter, dollars

_BAR, _NAME, _SIDE, _GAP = 10, 20, 9, 2
_SIDE_COLOURS = ("cyan", "magenta", "blue", "yellow", "green")


class Column(NamedTuple):
    head: str
    cells: list[Text]
    right: bool = False

    @property
    def width(self) -> int:
        return max(Text(self.head).cell_len, *(cell.cell_len for cell in self.cells))

    def fitted(self, cell: Text, width: int) -> Text:
        padding = Text(" " * (width - cell.cell_len))
        return padding + cell if self.right else cell + padding


def whole(status: Status, width: int) -> list[Text]:
    facts = [*status.scene, *([f"bill {dollars(status.bill)}"] if status.bill else [])]
    heading = Text.assemble((status.heading, "bold"), (f"   {', '.join(facts)}" if facts else "", "dim"))
    grid = [heading, *(rows(status, status.lines, width, headed=True) or [Text("Nobody is here yet.")])]
    return grid + ([Text(), *_chart(status.chart, status, width)] if status.chart and status.chart.cells else [])


def rows(status: Status, lines: Sequence[StatusLine], width: int, headed: bool = False) -> list[Text]:
    """Without headings each figure carries its own label, and only the pools are given."""
    if not lines:
        return []
    columns, spare = _columns(status, lines, headed)
    while spare and sum(column.width + _GAP for column in columns) - _GAP > width:
        columns.remove(spare.pop())
    grid = _grid(columns)
    found = grid[:1] if headed else []
    for line, drawn in zip(lines, grid[1:], strict=True):
        remarks = Text("; ".join(remarks_on(line)), "red" if line.out else "yellow")
        if drawn.cell_len + _GAP + remarks.cell_len <= width:
            drawn, remarks = Text.assemble(drawn, " " * _GAP, remarks), Text()
        drawn.rstrip()
        if line.out:
            drawn.stylize("dim")
        found += [drawn, *([Text.assemble("    ", ("└ ", "dim"), remarks)] if remarks else [])]
    return found


def _columns(status: Status, lines: Sequence[StatusLine], headed: bool) -> tuple[list[Column], list[Column]]:
    """The columns, and those that give way on a narrow screen, the least needed last."""
    sides = sorted({line.fighters[0].side for line in status.lines})
    colours = [_SIDE_COLOURS[sides.index(line.fighters[0].side) % len(_SIDE_COLOURS)] for line in lines]
    names = [
        Text.assemble("▶ " if line.up and headed else "  ", _cut(line.label, _NAME, colour))
        for line, colour in zip(lines, colours, strict=True)
    ]
    for line, name in zip(lines, names, strict=True):
        name.stylize("bold" if line.up and headed else "")
    bars = Column("", [_bar(line.row.meters[0]) if line.row.meters else Text() for line in lines])
    labels = dict.fromkeys(meter.label for line in lines for meter in line.row.meters)
    pools = [Column(label * headed, [_pool(line, label, headed) for line in lines], headed) for label in labels]
    if not headed:
        return [Column("", names), bars, *pools], [bars]
    side = [Column("", [_cut(line.fighters[0].side, _SIDE, "dim") for line in lines])] if sides != [NO_SIDE] else []
    figures = [
        Column(label, [Text(line.row.glance.get(label, "")) for line in lines], right=True)
        for label in dict.fromkeys(label for line in lines for label in line.row.glance)
    ]
    return [Column("", names), *side, bars, *pools, *figures], [bars, *figures[:2], *side, *figures[2:]]


def _grid(columns: list[Column], gap: int = _GAP) -> list[Text]:
    """The headings, and then a line for each row."""
    widths = [column.width for column in columns]
    cells = [
        [column.fitted(cell, width) for cell in (Text(column.head, "dim"), *column.cells)]
        for column, width in zip(columns, widths, strict=True)
    ]
    return [Text(" " * gap).join(row) for row in zip(*cells, strict=True)]


def _cut(text: str, most: int, style: str) -> Text:
    """The end is kept too, since that is where Mook1 and Mook2 differ."""
    cell = Text(text, style)
    if cell.cell_len > most:
        cell = Text(text[:-4], style)
        cell.truncate(most - Text(text[-4:]).cell_len, overflow="ellipsis")
        cell.append(text[-4:])
    return cell


def _colour(meter: Meter) -> str:
    return "green" if meter.now * 3 >= meter.most * 2 else "yellow" if meter.now * 3 >= meter.most else "red"


def _bar(meter: Meter) -> Text:
    """Full only if unhurt, and empty only if nothing is left."""
    share = round(_BAR * meter.now / max(meter.most, 1))
    full = 0 if meter.now <= 0 else _BAR if meter.now >= meter.most else min(max(share, 1), _BAR - 1)
    return Text.assemble(("■" * full, _colour(meter)), ("·" * (_BAR - full), "dim"))


def _pool(line: StatusLine, label: str, headed: bool) -> Text:
    meter = next((meter for meter in line.row.meters if meter.label == label), None)
    if meter is None:
        return Text()
    now = str(meter.now), "" if meter.now >= meter.most else _colour(meter)
    return Text.assemble(("" if headed else f"{label} ", "dim"), now, (f"/{meter.most}", "dim"))


def _chart(chart: Chart, status: Status, width: int) -> list[Text]:
    """Members of a group who share a row of the table share one here, if their cells agree."""
    cells = dict(chart.cells)
    labels = {name: name for name in cells}
    for line in status.lines:
        first, *rest = (one.name for one in line.fighters)
        if first in cells and all(cells.get(name) == cells[first] for name in rest):
            labels[first] = line.label
            for name in rest:
                del cells[name]
    columns = [Column(f"  {chart.title}", [Text("  ") + _cut(labels[name], _NAME, "") for name in cells])]
    for column, head in enumerate(chart.columns):
        now = column == chart.now
        marks = [Text(row[column] or "·", "bold" if now else "" if row[column] else "dim") for row in cells.values()]
        columns.append(Column(f"[{head}]" if now else head, marks, right=True))
    grid = _grid(columns)
    return grid if grid[0].cell_len <= width else _grid(columns, gap=1)
