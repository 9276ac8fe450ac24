"""All that a player's screen may know. Each field is listed here; nothing is passed on and then pruned."""

from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NoReturn

from msgspec import Struct

from onmark.core.notes import Note
from onmark.core.state import AnyState
from onmark.core.table import SeededTable, Table
from onmark.core.text import fold
from onmark.fight.play.audience import Audience
from onmark.fight.play.context import Context
from onmark.fight.store.entry import Pending
from onmark.fight.store.history import Moment
from onmark.game.game import AnyGame
from onmark.game.status import when
from onmark.game.views import Chart, Meter

_LOG_LINES = 20


class Numbers(Struct):
    meters: list[Meter]
    figures: dict[str, str]
    remarks: list[str]


class VisibleFighter(Struct):
    name: str
    health: str
    conditions: list[str]
    out: bool
    numbers: Numbers | None  # only for the players' side


class BillItem(Struct):
    what: str
    who: str
    dollars: int


class Asked(Struct):
    """Without the number needed or the choices' costs, which can be worked back to a foe's scores."""

    who: str
    what: str
    dice: str
    choices: list[str]
    versus: str


class PlayersView(Struct, kw_only=True):
    system: str = ""
    when: str = ""
    round: int = 0
    up: str | None = None
    next: str | None = None
    fighters: list[VisibleFighter] = []
    chart: Chart | None = None
    scene: list[str] = []
    bill: int = 0
    costs: list[BillItem] = []
    log: list[str] = []
    asked: Asked | None = None


def players_view(context: Context, seat: str = "") -> PlayersView:
    moment = context.now.moment
    if not moment.system:
        return PlayersView()
    game, audience = moment.game, Audience(moment.state, seat)
    state = moment.state
    turns = _without(audience.hidden, moment, _NoDice())  # only the order of play is shown from this
    if game.up(turns) is None and game.up(state) is not None:
        # Who is up hangs on a roll, such as initiative. A gap would betray the hidden, so the screen shows a guess.
        turns = _without(audience.hidden, moment, SeededTable(Random(0).random))
    order, up = game.order(turns), game.up(turns)
    own = [fighter for fighter in order if fighter.name in audience.own]
    costs = [cost for cost in game.bill(moment.state) if not cost.secret and cost.who not in audience.hidden]
    heard = filter(None, map(audience.told, context.history.backwards(context.now.head.id)))
    return PlayersView(
        system=moment.system,
        when=when(game, turns),
        round=turns.round,
        up=up.name if up else None,
        next=next((fighter.name for fighter in game.upcoming(turns)), None) if up else None,
        fighters=[_visible(game, state, turns, fighter.name, audience) for fighter in order],
        chart=game.chart(turns, own) if own else None,
        scene=state.scene,
        bill=sum(cost.dollars for cost in costs),
        costs=[BillItem(cost.what, cost.who, cost.dollars) for cost in costs],
        log=list(islice(heard, _LOG_LINES))[::-1],
        asked=_asked(context.now.head.pending, audience),
    )


class _RollIsDue(Exception):
    pass


class _NoDice(Table):
    """Stops the rules at their first roll."""

    def roll(self, *_: Any, **__: Any) -> NoReturn:
        raise _RollIsDue


def _without(hidden: set[str], moment: Moment, table: Table) -> AnyState:
    """The fight as it would stand if the hidden were not in it: their turns are passed, and nothing points at them."""
    if hidden.isdisjoint(moment.state.fighters):
        return moment.state
    game, state = moment.game, moment.copy()
    for name in [name for name in state.fighters if name in hidden]:
        with suppress(_RollIsDue):
            game.dismiss(state, table, state.fighters[name])
        del state.fighters[name]
    with suppress(_RollIsDue):  # the order stands as it is until that roll is made
        game.settle(state, table)
    return state


def _visible(game: AnyGame, state: AnyState, turns: AnyState, name: str, audience: Audience) -> VisibleFighter:
    """As he is now, but for the count of his turns, which goes with the order that the players are shown."""
    fighter = state.fighters[name]
    row = game.row(state, fighter)
    if turns is not state and row.of_the_order:
        shown = game.row(turns, turns.fighters[name]).glance
        row.glance |= {label: shown[label] for label in row.of_the_order}
    visible = VisibleFighter(fighter.name, row.health, row.conditions, out=game.is_out(fighter), numbers=None)
    if fighter.name in audience.own:
        remarks = [one for one in row.remarks if not any(fold(secret) in fold(one) for secret in audience.hidden)]
        visible.numbers = Numbers(row.meters, row.glance, remarks)
    return visible


def _asked(pending: Pending | None, audience: Audience) -> Asked | None:
    if pending is None or pending.rewrites or pending.question.who not in audience.own:
        return None
    question = pending.question
    notes = [step for step in pending.steps if isinstance(step, Note) and step.kind == "told"]
    if question.versus in audience.hidden or any(note.is_kept_from(audience.seat) for note in notes):
        return None  # the referee asks for it aloud, in whatever words keep the secret
    return Asked(question.who, question.what, question.dice, choices=list(question.choices), versus=question.versus)
