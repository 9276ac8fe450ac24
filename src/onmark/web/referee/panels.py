"""What opens over the referee's screen: a fighter, the house rules, the players' codes and the like."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import segno
from markupsafe import Markup

from onmark.core.errors import Refused
from onmark.core.state import Fighter
from onmark.fight.export.recap import recap
from onmark.fight.play.audience import Audience
from onmark.fight.play.context import Context
from onmark.fight.rosters.folder import saved_rosters
from onmark.fight.rosters.shelf import shelves
from onmark.game.cards import fighter_card
from onmark.game.fighter_commands import EVERYONES_KEYS
from onmark.language.command import Command
from onmark.language.writing import as_typed
from onmark.web.fights.open_fight import OpenFight
from onmark.web.forms.fields import Field, key_fields
from onmark.web.forms.form import control_name
from onmark.web.forms.lines import with_whole_groups
from onmark.web.http.access import Access
from onmark.web.referee.auto import meant
from onmark.web.referee.card import SMALL_FORMS, small_forms
from onmark.web.referee.log import log_html
from onmark.web.referee.screen import composer_html, side_colours
from onmark.web.render import render

_EARLIER_ENTRIES = 200
_MOST_DIGITS = 9

TemplateValues = dict[str, Any]


@dataclass
class PanelRequest:
    fight: OpenFight
    context: Context
    access: Access
    about: list[str]  # the fighters, or the entry, that it was opened for


@dataclass
class Seat:
    fighter: Fighter | None  # none for the screen that only watches
    link: str

    @property
    def qr_code(self) -> Markup:
        code = segno.make(self.link, error="l", micro=False)
        svg = code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff", svgclass="qr", lineclass=None)
        return Markup(svg)


def panel_html(name: str, request: PanelRequest) -> str:
    if name not in _PANELS:
        raise Refused("there is no such panel")
    context = request.context
    return render(
        f"referee/panels/{name}",
        state=context.state,
        game=context.game,
        sides=side_colours(context.state),
        commands=context.language.commands,
        **_PANELS[name](request),
    )


def _fields_showing(context: Context, command: Command, values: dict[str, Any]) -> list[Field]:
    """A control for each of a command's keys, showing the value that it has now."""
    form = {control_name(key): [as_typed(values[key.name])] for key in command.keys if values.get(key.name) is not None}
    fields = [one for key in command.keys for one in key_fields(context, command, key, form)]
    for one in fields:
        if one.control == "select" and one.values:
            one.choices = [choice for choice in one.choices if choice.value]
    return fields


def _fighter(request: PanelRequest) -> TemplateValues:
    context, state = request.context, request.context.state
    fighters = [one for one in state.fighters.values() if one.name in request.about]
    if not fighters:
        return {"fighters": []}
    first = fighters[0]
    row = context.game.row(state, first)
    values = {**row.numbers, **{key.name: getattr(first, key.name) for key in EVERYONES_KEYS}}
    fields = _fields_showing(context, context.language.commands["set"], values)
    pools, everyones = [f"k.{meter.key}" for meter in row.meters], [control_name(key) for key in EVERYONES_KEYS]
    return {
        "fighters": fighters,
        "group": [one.name for one in state.fighters.values() if one.group and one.group == first.group],
        "actors": with_whole_groups([one.name for one in fighters], state) if fighters[1:] else [first.name],
        "row": row,
        "card": fighter_card(context.game, state.system, first),
        "outcome": _latest_outcome(context),
        "small_forms": small_forms(context, fighters),
        "everyones": [field for field in fields if field.name in everyones],
        "fields": [field for field in fields if field.name not in pools + everyones],
    }


def _latest_outcome(context: Context) -> str:
    """What one of the card's own forms came to, since the card hides the log."""
    entry = context.history.entry(context.now.head.id)
    command = context.language.command_in(entry.invocation.line)
    return entry.text if command and command.verb in ("hurt", "heal", *SMALL_FORMS) else ""


def _card(request: PanelRequest) -> TemplateValues:
    game, state = request.context.game, request.context.state
    return {
        "cards": [fighter_card(game, state.system, one) for one in state.fighters.values() if one.name in request.about]
    }


def _add(request: PanelRequest) -> TemplateValues:
    context = request.context
    return {
        "quick": Markup(composer_html(context, {"verb": ["add"], "k.side": ["foes"]}, "quick")),
        "rosters": [one for one in saved_rosters() if one.system in context.game.systems and not one.problem],
    }


def _rules(request: PanelRequest) -> TemplateValues:
    context, state = request.context, request.context.state
    option, scene = context.language.commands["option"], context.language.commands["scene"]
    options = {key.name: getattr(state.options, key.name) for key in option.keys}
    return {
        "options": _fields_showing(context, option, options),
        "scene": _fields_showing(context, scene, dict.fromkeys(state.scene, True)),
    }


def _players(request: PanelRequest) -> TemplateValues:
    state, access = request.context.state, request.access
    own = Audience(state).side
    seats = [Seat(one, access.players_link(one.name)) for one in state.fighters.values() if one.name in own]
    return {"lan": access.lan, "seats": [Seat(None, access.players_link()), *seats]}


def _earlier(request: PanelRequest) -> TemplateValues:
    context = request.context
    wanted = next((int(one) for one in request.about if one.isdecimal() and len(one) <= _MOST_DIGITS), 1)
    entry = context.history.entry_numbered(context.now, max(1, min(wanted, context.now.head.number)))
    return {"log": log_html(request.fight, context, entry.id, _EARLIER_ENTRIES)}


_PANELS: dict[str, Callable[[PanelRequest], TemplateValues]] = {
    "fighter": _fighter,
    "card": _card,
    "add": _add,
    "rules": _rules,
    "players": _players,
    "earlier": _earlier,
    "simulate": lambda request: {"simulated": request.fight.last_simulation, "head": request.context.now.head},
    "intention": lambda request: {"intention": meant(request.context)},
    "shelf": lambda request: {"shelves": shelves(request.context.state.system)},
    "keys": lambda request: {},
    "price": lambda request: {"price": Markup(composer_html(request.context, {"verb": ["price"]}, "price"))},
    "bill": lambda request: {"costs": request.context.game.bill(request.context.state)},
    "keep": lambda request: {"path": request.fight.path, "recap": recap(request.context)},
}
