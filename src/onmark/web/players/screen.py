"""The parts of a player's screen. Each is drawn afresh only when something that it shows may have changed."""

from msgspec.json import encode
from msgspec.structs import replace

from onmark.battlefield.state import State as MapState
from onmark.fight.seats.known import as_he_knows_himself
from onmark.game.cards import fighter_card
from onmark.web.forms.tags import calm_conditions
from onmark.web.players.chooser import actions_of
from onmark.web.players.deeds import awaits_the_referee
from onmark.web.players.seat import Seat
from onmark.web.players.view import names_the_hidden
from onmark.web.render import render

_REFEREES_SECTIONS = ("Corrected", "Left at the default")


def parts(seat: Seat) -> dict[str, str]:
    """By the id of the element that holds each."""
    cached, own, plans = seat.fight.cached, _what_he_depends_on(seat), seat.plans()
    return {
        "screen": cached(("screen", seat.name), seat.version, lambda: _screen(seat)),
        "everyone": cached(("everyone", seat.viewer), seat.version, lambda: _everyone(seat)),
        "plans": cached(
            ("plans", seat.name), encode(plans), lambda: render("players/plans", plans=plans, seat=seat.name)
        ),
        "actions": cached(("actions", seat.name), own, lambda: _actions(seat)),
        "card": cached(("card", seat.name), own, lambda: _card(seat)),
    }


def _what_he_depends_on(seat: Seat) -> bytes:
    """The list of actions is too costly to make for every phone at every line."""

    def make() -> bytes:
        state, view = seat.context.state, seat.view
        if not seat.is_playing:
            return b""
        fighter = state.fighters[seat.name]
        placed = isinstance(state, MapState) and state.figure(fighter)
        return encode(
            [fighter, placed, state.options, state.scene, view.round, view.up == seat.name, len(view.fighters)]
        )

    return seat.fight.cached(("depends", seat.name), seat.version, make)


def _calm(seat: Seat) -> dict[str, list[str]]:
    context = seat.context
    return {
        one.name: calm_conditions(context.game, context.state.fighters[one.name], known=bool(one.numbers))
        for one in seat.view.fighters
    }


def _screen(seat: Seat) -> str:
    values = {"ticket": seat.ticket, "lately": seat.lately(), "calm": _calm(seat)}
    held_up = awaits_the_referee(seat.context, seat.name)
    return render("players/screen", view=seat.view, seat=seat.name, held_up=held_up, **values)


def _everyone(seat: Seat) -> str:
    return render("players/everyone", view=seat.view, calm=_calm(seat))


def _actions(seat: Seat) -> str:
    if not seat.is_playing or seat.context.state.options.player_actions == "off":
        return ""
    out = any(one.out for one in seat.view.fighters if one.name == seat.name)
    return render("players/actions", actions=actions_of(seat.known, seat.name), up=seat.view.up == seat.name, out=out)


def card_sections(seat: Seat) -> dict[str, list[str]]:
    if not seat.is_playing:
        return {}
    moment, typed = seat.context.now.moment, frozenset(seat.desk.proposals.typed)
    card = fighter_card(moment.game, moment.system, replace(as_he_knows_himself(moment, seat.name), sheet="")).card
    return {
        heading: shown
        for heading, items in card.sections.items()
        if heading not in _REFEREES_SECTIONS
        and (shown := [one for one in items if not names_the_hidden(one, seat.audience, typed)])
    }


def _card(seat: Seat) -> str:
    return render("players/card", sections=card_sections(seat))
