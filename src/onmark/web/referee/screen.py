"""The regions of the referee's screen, drawn from the fight as it stands."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from onmark.core.state import AnyState
from onmark.core.text import fold
from onmark.fight.play.context import Context
from onmark.game.status import house_rules, status_of, when
from onmark.language.writing import as_typed
from onmark.web.fights.open_fight import OpenFight
from onmark.web.forms.composer import all_commands, composer, tab_commands
from onmark.web.forms.form import Form, first
from onmark.web.forms.lines import lines_of
from onmark.web.forms.reading import form_of
from onmark.web.forms.tags import calm_conditions
from onmark.web.referee.auto import table_plays
from onmark.web.referee.log import log_html
from onmark.web.referee.order import sequence, to_check
from onmark.web.referee.question import answers_to, late_keys, waiting_amendment
from onmark.web.render import render

_ENTRIES_SHOWN = 30
_OTHER_SIDES_COLOURS = 4
_KEYS_ON_SCREEN, _KEYS_IN_A_PANEL = 5, 11


@dataclass
class Regions:
    stamp: str
    turn: str  # the composer starts afresh when this changes
    html: dict[str, str]  # by element id


def regions(fight: OpenFight, context: Context) -> Regions:
    last_change = fight.last_change.now.version if fight.last_change else None
    version = context.now.version, last_change, fight.last_simulation
    return fight.cached("regions", version, lambda: _regions(fight, context))


def _regions(fight: OpenFight, context: Context) -> Regions:
    now = context.now
    if not now.moment.system:
        return Regions(fight.stamp(now), turn="", html={})
    game, state = context.game, context.state
    status, up, time = status_of(game, state), game.up(state), when(game, state)
    ready = [line for line in status.lines if any(one in game.ready_conditions for one in line.row.conditions)]
    shared: dict[str, Any] = {
        "state": state,
        "head": now.head,
        "up": up,
        "ready": [fighter.name for line in ready for fighter in line.fighters],
        "commands": context.language.commands,
        "sides": side_colours(state),
    }
    html = {
        "clock": render(
            "referee/clock",
            **shared,
            when=time,
            upcoming=game.upcoming(state)[:1] if up else [],
            verdict=status.verdict,
        ),
        "order": render(
            "referee/order",
            **shared,
            status=status,
            lines=status.lines,
            sequence=sequence,
            to_check=to_check,
            calm_conditions=partial(calm_conditions, game),
            settings=_settings(context),
        ),
        "question": render(
            "referee/question",
            **shared,
            latest=context.history.entry(now.head.id),
            answers=answers_to(context),
            table_plays=table_plays(context),
            amendment=waiting_amendment(fight, context),
            late=late_keys(context),
            dice=game.dice,
            group_roll=game.group_roll(state),
        ),
        "log": log_html(fight, context, now.head.id, _ENTRIES_SHOWN),
        "simulated": render("referee/simulated", **shared, simulated=fight.last_simulation),
        "composer": composer_html(context, {"verb": ["attack"]}, "composer"),
    }
    return Regions(fight.stamp(now), turn=f"{time} {up.name if up else ''}", html=html)


def side_colours(state: AnyState) -> dict[str, int]:
    """The number of each side's colour in the style sheet. The players' is always 0, and bystanders come last."""
    sides = dict.fromkeys(one.side for one in sorted(state.fighters.values(), key=lambda one: one.bystander))
    others = [side for side in sides if fold(side) != fold(state.options.players)]
    return {side: 1 + others.index(side) % _OTHER_SIDES_COLOURS if side in others else 0 for side in sides}


def composer_html(context: Context, form: Form, slot: str) -> str:
    """`slot` is the id of the element that holds the form. Only the main one offers the other verbs."""
    state, is_main = context.state, slot == "composer"
    tabs = []
    if "line" in form:
        form = form_of(context, first(form, "line"))
    if slot == "quick":
        tabs = [context.language.commands["add"], context.language.commands["weapon"]]
        newest = [*state.fighters.values()][-1:]  # a weapon is likeliest to be for the last to arrive
        actor = [one.name if one.group in state.fighters else one.group or one.name for one in newest]
        form = {**form, "actor": actor}
    composed = composer(context, form, room=_KEYS_ON_SCREEN if is_main else _KEYS_IN_A_PANEL)
    if is_main:
        tabs = tab_commands(context, composed.headings)
    return render(
        "referee/composer",
        composer=composed,
        lines=lines_of(context, composed.form),
        slot=slot,
        tabs=tabs,
        others=all_commands(context) if is_main else {},
        sides=side_colours(state),
    )


def _settings(context: Context) -> list[str]:
    """The scene, and the house rules in force."""
    rules = house_rules(context.game, context.state)
    return [*context.state.scene, *(f"{name.replace('_', ' ')}: {as_typed(value)}" for name, value in rules.items())]
