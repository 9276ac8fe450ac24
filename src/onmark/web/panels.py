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
from onmark.fight.play.context import Call
from onmark.fight.rosters.folder import shelved
from onmark.game.cards import fighter_card
from onmark.game.fighter_commands import EVERYONES_KEYS, shown
from onmark.language.command import Command
from onmark.web.access import Access
from onmark.web.composer import Field, key_fields
from onmark.web.pages import render
from onmark.web.screen import composed, log, sides_of
from onmark.web.sitting import Sitting

_EARLIER = 200


@dataclass
class Opened:
    sitting: Sitting
    call: Call
    access: Access
    about: list[str]  # the fighters, or the entry, that it was opened for


def panel(name: str, opened: Opened) -> str:
    if name not in _PANELS:
        raise Refused("there is no such panel")
    moment = opened.call.now.moment
    common = {"state": moment.state, "game": moment.game, "sides": sides_of(moment.state)}
    return render(f"panels/{name}", **common, commands=opened.call.language.commands, **_PANELS[name](opened))


def _present(call: Call, command: Command, values: dict[str, Any]) -> list[Field]:
    """A control for each of a command's keys, showing the value that it has now."""
    form = {f"k.{key}": [shown(value)] for key, value in values.items() if value is not None}
    fields = [one for key in command.keys for one in key_fields(call, command, key, form)]
    for one in fields:
        if one.control == "select" and one.values:
            one.choices = one.choices[1:]
    return fields


def _fighter(opened: Opened) -> dict[str, Any]:
    call, moment = opened.call, opened.call.now.moment
    fighters = [one for one in moment.state.fighters.values() if one.name in opened.about]
    if not fighters:
        return {"fighters": []}
    one, row = fighters[0], moment.game.row(moment.state, fighters[0])
    values = {**row.numbers, "side": one.side, "hidden": one.hidden, "real_dice": one.real_dice}
    fields = _present(call, call.language.commands["set"], values)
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
    call, moment = opened.call, opened.call.now.moment
    rosters = [one for one in shelved() if one.system in moment.game.systems and not one.problem]
    return {"quick": Markup(composed(call, {"verb": ["add"], "k.side": ["foes"]}, "quick")), "rosters": rosters}


def _rules(opened: Opened) -> dict[str, Any]:
    call, state = opened.call, opened.call.now.moment.state
    option, scene = call.language.commands["option"], call.language.commands["scene"]
    return {
        "options": _present(call, option, {key.name: getattr(state.options, key.name) for key in option.keys}),
        "scene": _present(call, scene, dict.fromkeys(state.scene, True)),
    }


def _players(opened: Opened) -> dict[str, Any]:
    state, access = opened.call.now.moment.state, opened.access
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
    call, before = opened.call, next((int(one) for one in opened.about if one.isdecimal() and len(one) < 10), 1)
    entry = call.history.at_place(call.now, max(1, min(before, call.now.head.place)))
    return {"log": Markup(log(opened.sitting, call, entry.id, _EARLIER))}


_PANELS: dict[str, Callable[[Opened], dict[str, Any]]] = {
    "fighter": _fighter,
    "add": _add,
    "rules": _rules,
    "players": _players,
    "earlier": _earlier,
    "simulate": lambda opened: {},
    "keys": lambda opened: {},
    "price": lambda opened: {"price": Markup(composed(opened.call, {"verb": ["price"]}, "price"))},
    "bill": lambda opened: {"costs": opened.call.now.moment.game.bill(opened.call.now.moment.state)},
    "keep": lambda opened: {"path": opened.sitting.path, "recap": recap(opened.call)},
}
