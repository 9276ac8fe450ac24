"""Odds and plans in words, with a histogram."""

from onmark.core.notes import summed
from onmark.core.text import figure
from onmark.game.odds import Distribution, Odds, Plans
from onmark.game.status import aligned
from onmark.game.views import dollars

_MONEY = ("collateral", "bill")


def percent(chance: float) -> str:
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def label(name: str) -> str:
    return name.replace("_", " ")


def amount(name: str, value: float) -> str:
    return dollars(value) if name in _MONEY else f"{value:.1f}"


def bands(distribution: Distribution, most: int = 12) -> list[tuple[str, float]]:
    """At most about `most` bars. Zero keeps its own, and the thin far tail is one."""
    values = sorted(distribution)
    if len(values) <= most:
        return [(value if isinstance(value, str) else figure(value), distribution[value]) for value in values]
    found = [("0", distribution[values.pop(0)])] if values[0] == 0 else []
    tail = 0.0
    while len(values) > most and tail + distribution[values[-1]] < 0.005:
        tail += distribution[values.pop()]
    low, high = int(values[0]), int(values[-1])
    width = -(-(high - low + 1) // (most - 2))
    bars = [0.0] * ((high - low) // width + 1)
    for value in values:
        bars[(int(value) - low) // width] += distribution[value]
    for place, chance in enumerate(bars):
        first, last = low + place * width, min(high, low + (place + 1) * width - 1)
        found.append((str(first) if last == first else f"{first}{' to ' if first < 0 else '-'}{last}", chance))
    return found + ([(f"{high + 1}+", tail)] if tail else [])


def histogram(distribution: Distribution, width: int = 30) -> list[str]:
    bars = bands(distribution)
    tallest, longest = max(chance for _, chance in bars), max(len(name) for name, _ in bars)
    return [
        f"  {name:>{longest}} {percent(chance):>6} {'█' * round(width * chance / tallest)}".rstrip()
        for name, chance in bars
    ]


def odds_text(odds: Odds) -> str:
    how = f"Sampled {odds.samples:,} times: chances are within {odds.margin:.1%}" if odds.samples else "Exact"
    lines = [f"{how}. Defence assumed: {odds.defence}."]
    lines += [
        f"  {one.who}.{one.what} needs {one.target}{summed(one.terms)}: {percent(one.chance)}" for one in odds.needs
    ]
    if means := odds.all_means():
        lines.append(
            "On average: " + ", ".join(f"{label(name)} {amount(name, mean)}" for name, mean in means.items()) + "."
        )
    if odds.chances:
        lines.append(
            "Chances: " + ", ".join(f"{label(name)} {percent(one)}" for name, one in odds.chances.items()) + "."
        )
    varied = [(name, found) for name, found in odds.distributions.items() if len(found) > 1]
    for name, found in varied[:1]:
        lines += [f"{label(name).capitalize()}:", *histogram(found)]
    for name, found in varied[1:]:
        lines.append(
            f"{label(name).capitalize()}: " + ", ".join(f"{bar} ({percent(one)})" for bar, one in bands(found, 7)) + "."
        )
    if not (odds.distributions or odds.chances or odds.means or odds.needs):
        lines.append("Nothing in this line is left to chance.")
    return "\n".join(lines + odds.remarks)


def plans_text(plans: Plans, most: int = 8) -> str:
    shown = plans.plans[:most]
    names = list(dict.fromkeys(name for plan in shown for name in plan.chances))
    rows = [["", "Plan", plans.harm, *map(label, names)]]
    for rank, plan in enumerate(shown, 1):
        chances = [plan.chances.get(name, 0) for name in names]
        cells = [dollars(one) if name in _MONEY else percent(one) for name, one in zip(names, chances, strict=True)]
        rows.append([f"{rank}.", plan.label + ("" if plan.exact else " (sampled)"), f"{plan.mean:.1f}", *cells])
    head, *body = aligned(rows)
    lines = [f"Best first, by {plans.goal}. Defence assumed: {plans.defence}.", head]
    for plan, text in zip(shown, body, strict=True):
        lines += [text, *(f"      {line}" for line in plan.lines)]
    if len(plans.plans) > most:
        lines.append(f"… and {len(plans.plans) - most} more.")
    return "\n".join([*lines, plans.why])
