"""What opens over the referee's screen: a fighter, the house rules, the players' codes and the like."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import segno
from markupsafe import Markup

from onmark.core.errors import Refused
from onmark.core.names import pick_group
from onmark.fight.export.recap import recap
from onmark.fight.play.audience import Audience
from onmark.fight.play.context import Context
from onmark.fight.rosters.folder import saved_rosters
from onmark.game.cards import fighter_card
from onmark.game.fighter_commands import EVERYONES_KEYS, shown
from onmark.language.command import Command
from onmark.web.fights.open_fight import OpenFight
from onmark.web.forms.composer import Field, key_fields
from onmark.web.http.access import Access
from onmark.web.referee.screen import composed, log, sides_of
from onmark.web.render import render

_EARLIER = 200


@dataclass
class Opened:
    fight: OpenFight
    context: Context
    access: Access
    about: list[str]  # the fighters, or the entry, that it was opened for


def panel(name: str, opened: Opened) -> str:
    if name not in _PANELS:
        raise Refused("there is no such panel")
    moment = opened.context.now.moment
    common = {"state": moment.state, "game": moment.game, "sides": sides_of(moment.state)}
    return render(
        f"referee/panels/{name}", **common, commands=opened.context.language.commands, **_PANELS[name](opened)
    )


def _present(context: Context, command: Command, values: dict[str, Any]) -> list[Field]:
    """A control for each of a command's keys, showing the value that it has now."""
    form = {f"k.{key}": [shown(value)] for key, value in values.items() if value is not None}
    fields = [one for key in command.keys for one in key_fields(context, command, key, form)]
    for one in fields:
        if one.control == "select" and one.values:
            one.choices = one.choices[1:]
    return fields


def _fighter(opened: Opened) -> dict[str, Any]:
    context, moment = opened.context, opened.context.now.moment
    fighters = [one for one in moment.state.fighters.values() if one.name in opened.about]
    if not fighters:
        return {"fighters": []}
    one, row = fighters[0], moment.game.row(moment.state, fighters[0])
    values = {**row.numbers, "side": one.side, "hidden": one.hidden, "real_dice": one.real_dice}
    fields = _present(context, context.language.commands["set"], values)
    pools, everyones = [f"k.{meter.key}" for meter in row.meters], [f"k.{key.name}" for key in EVERYONES_KEYS]
    return {
        "fighters": fighters,
        "group": pick_group(one.group, moment.state.fighters) if one.group else [],
        "row": row,
        "card": fighter_card(moment.game, moment.system, one),
        "everyones": [field for field in fields if field.name in everyones],
        "fields": [field for field in fields if field.name not in pools + everyones],
    }


def _add(opened: Opened) -> dict[str, Any]:
    context, moment = opened.context, opened.context.now.moment
    rosters = [one for one in saved_rosters() if one.system in moment.game.systems and not one.problem]
    return {"quick": Markup(composed(context, {"verb": ["add"], "k.side": ["foes"]}, "quick")), "rosters": rosters}


def _rules(opened: Opened) -> dict[str, Any]:
    context, state = opened.context, opened.context.now.moment.state
    option, scene = context.language.commands["option"], context.language.commands["scene"]
    return {
        "options": _present(context, option, {key.name: getattr(state.options, key.name) for key in option.keys}),
        "scene": _present(context, scene, dict.fromkeys(state.scene, True)),
    }


def _players(opened: Opened) -> dict[str, Any]:
    state, access = opened.context.now.moment.state, opened.access
    own = Audience(state).own
    links = [(one, access.players_link(one.name)) for one in state.fighters.values() if one.name in own]
    return {
        "lan": access.lan,
        "links": [(one, link, _code(link)) for one, link in [(None, access.players_link()), *links]],
    }


def _code(link: str) -> Markup:
    code = segno.make(link, error="l", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff", svgclass="qr", lineclass=None))


def _earlier(opened: Opened) -> dict[str, Any]:
    context, before = opened.context, next((int(one) for one in opened.about if one.isdecimal() and len(one) < 10), 1)
    entry = context.history.entry_numbered(context.now, max(1, min(before, context.now.head.number)))
    return {"log": Markup(log(opened.fight, context, entry.id, _EARLIER))}


_PANELS: dict[str, Callable[[Opened], dict[str, Any]]] = {
    "fighter": _fighter,
    "add": _add,
    "rules": _rules,
    "players": _players,
    "earlier": _earlier,
    "simulate": lambda opened: {},
    "keys": lambda opened: {},
    "price": lambda opened: {"price": Markup(composed(opened.context, {"verb": ["price"]}, "price"))},
    "bill": lambda opened: {"costs": opened.context.now.moment.game.bill(opened.context.now.moment.state)},
    "keep": lambda opened: {"path": opened.fight.path, "recap": recap(opened.context)},
}
