"""Odds and plans in words, with a histogram."""

from math import ceil, inf
from textwrap import wrap
from typing import Any, NamedTuple

from onmark.core.notes import summed
from onmark.core.text import figure
from onmark.game.odds import Distribution, Odds, Plan, Plans
from onmark.game.status import aligned
from onmark.game.views import dollars

_NARROWEST_TITLE = 20
_MONEY = ("collateral", "bill")  # the figures that are dollars
_ROUNDING_ERROR = 1e-12
_LEAST_SHOWN = 0.0005  # a smaller chance would be written as 0.0%
_THIN_TAIL = 0.005
_BARS_IN_A_SENTENCE = 7


class Bar(NamedTuple):
    """The chance of the values from `low` to `high`."""

    label: str
    chance: float
    low: Any
    high: Any

    def measuring(self, distribution: Distribution) -> "Bar":
        """The same band of another distribution."""
        within = (chance for value, chance in distribution.items() if self.low <= value <= self.high)
        return self._replace(chance=sum(within))


def percent(chance: float) -> str:
    """What may happen is never written as impossible, nor what may fail as certain."""
    if _ROUNDING_ERROR < chance < _LEAST_SHOWN:
        return "<0.1%"
    if 1 - _LEAST_SHOWN <= chance < 1 - _ROUNDING_ERROR:
        return ">99.9%"
    return f"{chance:.1%}"


def label(name: str) -> str:
    return name.replace("_", " ")


def amount(name: str, value: float) -> str:
    """A mean."""
    return dollars(value) if name in _MONEY else f"{value:z.1f}"


def plan_figure(name: str, value: float) -> str:
    """One of a plan's `chances`, among which may be its expected bill or knockback."""
    if name == "knockback":
        return f"{value:.1f}"
    return dollars(value) if name in _MONEY else percent(value)


def bands(distribution: Distribution, most: int = 12) -> list[Bar]:
    """At most about `most` bars. Zero keeps its own, and the thin far tail is one."""
    values = sorted(distribution)
    if len(values) <= most:
        return [_single(value, distribution[value]) for value in values]
    if isinstance(values[0], str):  # such as the hex in which a grenade lands
        values.sort(key=distribution.__getitem__, reverse=True)
        rest = Bar("any other", sum(distribution[value] for value in values[most - 1 :]), low="", high="")
        return [*(_single(value, distribution[value]) for value in values[: most - 1]), rest]
    bars = [_single(0, distribution[values.pop(0)])] if values[0] == 0 else []
    tail = 0.0
    while len(values) > most and tail + distribution[values[-1]] < _THIN_TAIL:
        tail += distribution[values.pop()]
    low, high = int(values[0]), int(values[-1])
    width = ceil((high - low + 1) / (most - 2))
    chances = dict.fromkeys(range(low, high + 1, width), 0.0)  # by the first value of each band
    for value in values:
        chances[int(value) - (int(value) - low) % width] += distribution[value]
    bars += [_band(first, min(high, first + width - 1), chance) for first, chance in chances.items()]
    if tail:
        bars.append(Bar(f"{high + 1}+", tail, low=high + 1, high=inf))
    return bars


def _single(value: Any, chance: float) -> Bar:
    return Bar(value if isinstance(value, str) else figure(value), chance, low=value, high=value)


def _band(low: int, high: int, chance: float) -> Bar:
    dash = " to " if low < 0 else "-"
    return Bar(str(low) if low == high else f"{low}{dash}{high}", chance, low, high)


def histogram(distribution: Distribution, width: int = 30) -> list[str]:
    bars = bands(distribution)
    tallest, longest = max(bar.chance for bar in bars), max(len(bar.label) for bar in bars)
    return [
        f"  {bar.label:>{longest}} {percent(bar.chance):>6} {'█' * round(width * bar.chance / tallest)}".rstrip()
        for bar in bars
    ]


def odds_text(odds: Odds) -> str:
    how = f"Sampled {odds.samples:,} times: chances are within {odds.margin:.1%}" if odds.samples else "Exact"
    lines = [f"{how}. Defence assumed: {odds.defence}."]
    for need in odds.needs:
        lines.append(f"  {need.who}.{need.what} needs {need.target}{summed(need.terms)}: {percent(need.chance)}")
    if means := odds.all_means():
        lines.append(_sentence("On average", [f"{label(name)} {amount(name, mean)}" for name, mean in means.items()]))
    if odds.chances:
        lines.append(_sentence("Chances", [f"{label(name)} {percent(one)}" for name, one in odds.chances.items()]))
    varied = [name for name, distribution in odds.distributions.items() if len(distribution) > 1]
    for name in varied:
        title, distribution = label(name).capitalize(), odds.distributions[name]
        if name == varied[0]:
            lines += [f"{title}:", *histogram(distribution)]
        else:
            bars = bands(distribution, _BARS_IN_A_SENTENCE)
            lines.append(_sentence(title, [f"{bar.label} ({percent(bar.chance)})" for bar in bars]))
    if not (odds.distributions or odds.chances or odds.means or odds.needs):
        lines.append("Nothing in this line is left to chance.")
    return "\n".join(lines + odds.remarks)


def _sentence(title: str, items: list[str]) -> str:
    return f"{title}: {', '.join(items)}."


def small_print(plan: Plan) -> str:
    """What a plan takes, beside what it gains."""
    takes = [f"{plan.turns} turns"] * (plan.turns > 1) + [plan.price] * bool(plan.price)
    return " ".join(
        [f"From {plan.stand}."] * bool(plan.stand) + [f"Price: {', '.join(takes).removesuffix('.')}."] * bool(takes)
    )


def plans_text(plans: Plans, most: int = 8, width: int | None = None) -> str:
    """With a `width`, a long name goes on below its figures."""
    shown = plans.plans[:most]
    names = list(dict.fromkeys(name for plan in shown for name in plan.chances))
    rows = [["", "Plan", plans.harm, *map(label, names)]]
    for rank, plan in enumerate(shown, 1):
        title = plan.label if plan.exact else f"{plan.label} (approximate)"
        figures = [plan_figure(name, plan.chances.get(name, 0)) for name in names]
        rows.append([f"{rank}.", title, f"{plan.mean:.1f}", *figures])
    room = width - len(aligned([[row[0], "", *row[2:]] for row in rows])[0]) if width else None
    titles = [wrap(row[1], max(room, _NARROWEST_TITLE)) if room is not None else row[1:2] for row in rows]
    head, *body = aligned([[row[0], title[0], *row[2:]] for row, title in zip(rows, titles, strict=True)])
    lines = [f"Best first, by {plans.goal}. Defence assumed: {plans.defence}.", head]
    for plan, text, parts in zip(shown, body, titles[1:], strict=True):
        lines += [text, *(f"    {rest}" for rest in parts[1:])]
        lines += [f"      {line}" for line in filter(None, [small_print(plan), *plan.lines])]
    if len(plans.plans) > most:
        lines.append(f"… and {len(plans.plans) - most} more.")
    return "\n".join([*lines, plans.why])
