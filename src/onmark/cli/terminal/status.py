"""The status table, drawn to fit the terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from onmark.core.state import NO_SIDE
from onmark.game.status import Status, StatusLine, remarks_on
from onmark.game.views import Chart, Meter, dollars

# Widths, in characters.
_BAR = 10
_NAME = 20
_SIDE = 9
_GAP = 2
_KEPT_END = 4  # of a name that is cut

_FIGURES_KEPT_LONGEST = 2
_SIDE_COLOURS = ("cyan", "magenta", "blue", "yellow", "green")


class Column(NamedTuple):
    head: str
    cells: list[Text]
    right_aligned: bool = False

    @property
    def width(self) -> int:
        return max(Text(self.head).cell_len, *(cell.cell_len for cell in self.cells))

    def fitted(self, cell: Text, width: int) -> Text:
        padding = Text(" " * (width - cell.cell_len))
        return padding + cell if self.right_aligned else cell + padding


class _Layout(NamedTuple):
    columns: list[Column]
    optional: list[Column]  # those that give way on a narrow screen, the least needed last


def whole(status: Status, width: int) -> list[Text]:
    facts = [*status.scene, f"bill {dollars(status.bill)}"] if status.bill else status.scene
    heading = Text.assemble((status.heading, "bold"), (f"   {', '.join(facts)}" if facts else "", "dim"))
    drawn = [heading, *(rows(status, status.lines, width, headed=True) or [Text("Nobody is here yet.")])]
    if status.chart and status.chart.cells:
        drawn += [Text(), *_chart(status.chart, status, width)]
    if status.verdict:
        drawn.append(Text(status.verdict, "bold"))
    return drawn


def rows(status: Status, lines: Sequence[StatusLine], width: int, headed: bool = False) -> list[Text]:
    """Without headings each figure carries its own label, and only the pools are given."""
    if not lines:
        return []
    columns, optional = _layout(status, lines, headed)
    while optional and sum(column.width + _GAP for column in columns) - _GAP > width:
        columns.remove(optional.pop())
    headings, *body = _grid(columns)
    drawn = [headings] if headed else []
    for line, row in zip(lines, body, strict=True):
        remarks = Text("; ".join(remarks_on(line)), "red" if line.out else "yellow")
        remarks_fit = row.cell_len + _GAP + remarks.cell_len <= width
        if remarks_fit:
            row = Text.assemble(row, " " * _GAP, remarks)
        row.rstrip()
        if line.out:
            row.stylize("dim")
        drawn.append(row)
        if remarks and not remarks_fit:
            drawn.append(Text.assemble("    ", ("└ ", "dim"), remarks))
    return drawn


def _layout(status: Status, lines: Sequence[StatusLine], headed: bool) -> _Layout:
    sides = sorted({line.fighters[0].side for line in status.lines})
    names = Column("", [_name(line, sides, marked=headed and line.up) for line in lines])
    bars = Column("", [_bar(line.row.meters[0]) if line.row.meters else Text() for line in lines])
    pools = [
        Column(label if headed else "", [_pool(line, label, headed) for line in lines], right_aligned=headed)
        for label in dict.fromkeys(meter.label for line in lines for meter in line.row.meters)
    ]
    if not headed:
        return _Layout([names, bars, *pools], optional=[bars])
    side = [Column("", [_cut(line.fighters[0].side, _SIDE, "dim") for line in lines])] if sides != [NO_SIDE] else []
    figures = [
        Column(label, [Text(line.row.glance.get(label, "")) for line in lines], right_aligned=True)
        for label in dict.fromkeys(label for line in lines for label in line.row.glance)
    ]
    optional = [bars, *figures[:_FIGURES_KEPT_LONGEST], *side, *figures[_FIGURES_KEPT_LONGEST:]]
    return _Layout([names, *side, bars, *pools, *figures], optional)


def _name(line: StatusLine, sides: list[str], marked: bool) -> Text:
    colour = _SIDE_COLOURS[sides.index(line.fighters[0].side) % len(_SIDE_COLOURS)]
    name = Text.assemble("▶ " if marked else "  ", _cut(line.label, _NAME, colour))
    if marked:
        name.stylize("bold")
    return name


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
        cell = Text(text[:-_KEPT_END], style)
        cell.truncate(most - Text(text[-_KEPT_END:]).cell_len, overflow="ellipsis")
        cell.append(text[-_KEPT_END:])
    return cell


def _colour(meter: Meter) -> str:
    """By thirds."""
    if meter.now * 3 >= meter.most * 2:
        return "green"
    return "yellow" if meter.now * 3 >= meter.most else "red"


def _bar(meter: Meter) -> Text:
    """Full only if unhurt, and empty only if nothing is left."""
    if meter.now <= 0:
        full = 0
    elif meter.now >= meter.most:
        full = _BAR
    else:
        full = min(max(round(_BAR * meter.now / meter.most), 1), _BAR - 1)
    return Text.assemble(("■" * full, _colour(meter)), ("·" * (_BAR - full), "dim"))


def _pool(line: StatusLine, label: str, headed: bool) -> Text:
    meter = next((meter for meter in line.row.meters if meter.label == label), None)
    if meter is None:
        return Text()
    style = "" if meter.now >= meter.most else _colour(meter)
    return Text.assemble(("" if headed else f"{label} ", "dim"), (str(meter.now), style), (f"/{meter.most}", "dim"))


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
    for index, head in enumerate(chart.columns):
        now = index == chart.now
        marks = [_mark(row[index], now) for row in cells.values()]
        columns.append(Column(f"[{head}]" if now else head, marks, right_aligned=True))
    grid = _grid(columns)
    return grid if grid[0].cell_len <= width else _grid(columns, gap=1)


def _mark(cell: str, now: bool) -> Text:
    if now:
        return Text(cell or "·", "bold")
    return Text(cell) if cell else Text("·", "dim")
