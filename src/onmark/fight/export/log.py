"""The log, round by round: the referee's with every sum, or the players' with only what they heard."""

import re
from typing import NamedTuple

from onmark.core.notes import arithmetic
from onmark.core.text import one_line
from onmark.fight.export.templates import render
from onmark.fight.play.audience import Audience
from onmark.fight.play.context import Context
from onmark.game.status import total_bill
from onmark.game.views import Cost, dollars


class Item(NamedTuple):
    number: int | None  # the players get no numbers, since a gap would tell them something
    text: str
    why: list[str]


class Log(NamedTuple):
    title: str
    parts: list[tuple[str, list[Item]]]  # a heading, and what happened under it
    bill: list[str]


def gathered(context: Context, players: bool) -> Log:
    moment = context.now.moment
    audience = Audience(moment.state)
    parts: list[tuple[str, list[Item]]] = []
    heading = "Setting up"
    for entry in context.history.entries(context.now.head.id):
        heading = entry.when if entry.when not in ("", "Not started") else heading
        if players:
            item = Item(None, audience.told(entry), [])
        else:
            item = Item(entry.number, entry.text, arithmetic(entry.steps))
        if item.text:
            if not parts or parts[-1][0] != heading:
                parts.append((heading, []))
            parts[-1][1].append(item)
    whose = "players'" if players else "referee's"
    return Log(f"A fight in {moment.game.title}: the {whose} log", parts, [] if players else itemised(context))


def itemised(context: Context) -> list[str]:
    """The bill, with its total last."""
    moment = context.now.moment
    costs = [_cost(cost) for cost in moment.game.bill(moment.state)]
    return [*costs, f"Total: {dollars(total_bill(moment.game, moment.state))}"] if costs else []


def _cost(cost: Cost) -> str:
    cause = ", ".join(filter(None, [cost.who, cost.attack, f"round {cost.round}" if cost.round else ""]))
    return f"{dollars(cost.dollars)}: {cost.what}" + (f" ({cause})" if cause else "")


def as_html(context: Context, players: bool) -> str:
    return render("log.html", **gathered(context, players)._asdict())


def as_markdown(context: Context, players: bool) -> str:
    log = gathered(context, players)
    lines = [f"# {_text(log.title)}"]
    for heading, items in log.parts:
        lines += ["", f"## {_text(heading)}", ""]
        for item in items:
            lines.append(f"- **{item.number}.** {_text(item.text)}" if item.number else f"- {_text(item.text)}")
            lines += [f"  - {_text(reason)}" for reason in item.why]
    if log.bill:
        lines += ["", "## The bill", "", *(f"- {_text(cost)}" for cost in log.bill)]
    return "\n".join(lines) + "\n"


_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# Emphasis, code, links, tables and maths anywhere; addresses that would be linked; and what would open a block.
_MARKUP = re.compile(r"[\\`*_\[\]|~$@]|:(?=//)|(?<=www)\.|^[#+=-]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _text(text: str) -> str:
    """Markdown that shows exactly this text."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text).translate(_ENTITIES)))
