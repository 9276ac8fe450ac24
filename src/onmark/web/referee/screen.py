"""The parts of the referee's screen, drawn from the fight as it stands."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from onmark.core.errors import Refused
from onmark.core.notes import Roll
from onmark.core.state import AnyState
from onmark.core.text import fold
from onmark.fight.amend.command import Amendment
from onmark.fight.play.context import Context
from onmark.fight.store.entry import Entry
from onmark.game.fighter_commands import shown
from onmark.game.game import AnyGame
from onmark.game.status import status_of, when
from onmark.language import kinds
from onmark.language.tokens import split
from onmark.web.fights.open_fight import OpenFight
from onmark.web.forms.composer import Field, composer, key_fields, verbs
from onmark.web.forms.dry_run import READY, lines_for
from onmark.web.forms.lines import Form, written
from onmark.web.render import render

LOG_LINES = 30


@dataclass
class Regions:
    stamp: str
    turn: str  # the composer starts afresh when this changes
    html: dict[str, str]  # by element id


def regions(fight: OpenFight, context: Context) -> Regions:
    moved = context.now.version, fight.last_change is not None and fight.last_change.now.version
    return fight.cached("regions", moved, lambda: _regions(fight, context))


def _regions(fight: OpenFight, context: Context) -> Regions:
    now = context.now
    if not now.moment.system:
        return Regions(fight.stamp(now), "", {})
    game, state = now.moment.game, now.moment.state
    status, up = status_of(game, state), game.up(state)
    ready = [one.name for line in status.lines for one in line.fighters if READY & {*line.row.conditions}]
    about: dict[str, Any] = {"state": state, "status": status, "up": up, "head": now.head, "ready": ready}
    about |= {"when": when(game, state), "commands": context.language.commands, "sides": sides_of(state)}
    upcoming = game.upcoming(state) if up else []
    html = {
        "clock": render("referee/clock", **about, upcoming=upcoming[:1]),
        "order": render("referee/order", **about, settings=_settings(game, state)),
        "question": render("referee/question", **about, **_question(fight, context), hesitate=_hesitation(context)),
        "log": log(fight, context, now.head.id, LOG_LINES),
        "composer": composed(context, {"verb": ["attack"]}, "composer"),
    }
    return Regions(fight.stamp(now), f"{about['when']} {up.name if up else ''}", html)


def sides_of(state: AnyState) -> dict[str, int]:
    """Each side's colour. The players' is always the first."""
    players = fold(state.options.players)
    sides = list(dict.fromkeys(one.side for one in state.fighters.values()))
    others = [side for side in sides if fold(side) != players]
    return {side: 1 + others.index(side) % 4 if side in others else 0 for side in sides}


def composed(context: Context, form: Form, slot: str) -> str:
    """`slot` is the id of the element that holds the form. Only the main one offers the other verbs."""
    state = context.now.moment.state
    tabs, others = verbs(context) if slot == "composer" else ([], {})
    if slot == "quick":  # a weapon is likeliest to be for the last to arrive
        tabs, newest = [context.language.commands[verb] for verb in ("add", "weapon")], [*state.fighters.values()][-1:]
        form = {**form, "actor": [one.group or one.name for one in newest]}
    made = composer(context, form, 5 if slot == "composer" else 11)
    lines = lines_for(context, made.form)
    return render(
        "referee/composer",
        made=made,
        lines=lines,
        slot=slot,
        tabs=tabs,
        others=others,
        sides=sides_of(state),
        state=state,
    )


def _settings(game: AnyGame, state: AnyState) -> list[str]:
    """The scene, and the house rules that are not at their defaults."""
    usual = game.new(state.system).options
    names = [name for name in usual.__struct_fields__ if getattr(usual, name) != getattr(state.options, name)]
    return [*state.scene, *(f"{name.replace('_', ' ')}: {shown(getattr(state.options, name))}" for name in names)]


def _hesitation(context: Context) -> str:
    """The line that rolls for all the group that is up, where that house rule holds for it."""
    moment = context.now.moment
    up, rule = moment.game.up(moment.state), fold(getattr(moment.state.options, "hesitation", "off"))
    return f"hesitate {written(up.group)}" if up and up.group and rule in ("on", fold(up.side)) else ""


def _question(fight: OpenFight, context: Context) -> dict[str, Any]:
    pending, last_change = context.now.head.pending, fight.last_change
    if pending is None:
        return {"latest": context.history.entry(context.now.head.id).text}
    if pending.rewrites:
        fresh = (
            last_change is not None
            and last_change.now.version == context.now.version
            and isinstance(last_change.view, Amendment)
        )
        return {"amendment": last_change.view if last_change and fresh else None}
    found = context.language.find(tokens := split(pending.invocation.line).tokens)
    if found is None or found[0].role != "action":
        return {}
    command, given = found[0], {fold(token.key or token.text) for token in tokens}
    keys = [key for key in command.keys if key.name not in given and key.name not in ("with", "reply")]
    form = _form_of(context, pending.invocation.line)
    late: list[Field] = [one for key in keys for one in key_fields(context, command, key, form)]
    return {"late": late, "late_verb": command.verb}


def _form_of(context: Context, text: str) -> Form:
    """Who is named in the waiting line, if they are all still here."""
    try:
        line = context.language.parse(split(text), context.now.moment.state)
    except Refused:
        return {}
    words = [word for word in line.command.words if word.kind in (kinds.FIGHTER, kinds.GROUP) and word.name in line]
    return {f"w.{word.name}": [one] if isinstance(one := line[word.name], str) else one for word in words}


def log(fight: OpenFight, context: Context, head: int, most: int) -> str:
    """Latest first. An entry never changes, so each is drawn once."""
    entries = context.history.entries(head, most)[::-1]
    drawn: dict[int, Markup] = fight.cached("entries", context.now.head.id // 500, dict)
    for entry in entries:
        if entry.id not in drawn:
            drawn[entry.id] = Markup(render("referee/entry", entry=entry, nth=_nth(entry)))
    return render("referee/log", entries=entries, drawn=drawn)


def _nth(entry: Entry) -> dict[int, int]:
    """For each step that is one of several rolls of a name, which of them it is, as `amend` counts."""
    rolls = {place: (step.who, step.what) for place, step in enumerate(entry.steps) if isinstance(step, Roll)}
    counts, so_far, found = Counter(rolls.values()), Counter[tuple[str, str]](), {}
    for place, name in rolls.items():
        so_far[name] += 1
        if counts[name] > 1:
            found[place] = so_far[name]
    return found
