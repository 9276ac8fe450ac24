"""The map on the players' screens. It is drawn from their two views, and sees the fight in no other way."""

from typing import NamedTuple

from msgspec.json import encode
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from onmark.battlefield.state import State
from onmark.game.battlefield import view as map_view
from onmark.game.battlefield.traces import Trace
from onmark.game.battlefield.view import MapView
from onmark.web.forms.tags import calm_conditions
from onmark.web.http.bodies import as_json
from onmark.web.http.site import Site, for_anyone
from onmark.web.map.looks import BYSTANDERS_COLOUR, in_numbers, in_words
from onmark.web.map.pictures import picture_in
from onmark.web.map.reach import moves_of
from onmark.web.map.scene import Layer, Look, Scene, latest_traces, layers, map_in, scene
from onmark.web.players.seat import Seat
from onmark.web.render import render


class _Shown(NamedTuple):
    view: MapView
    layers: dict[str, Layer]
    scene: Scene
    event: str  # the scene in JSON


def map_event(site: Site, seat: str) -> str:
    """The data of the stream's `map` event."""
    shown = _shown(site, seat)
    return shown.event if shown else "null"


def _shown(site: Site, name: str) -> _Shown | None:
    seat = Seat(site, name)
    if map_in(seat.context) is None:
        return None
    whose = name if seat.viewer or seat.view.up == name else ""  # all others have the same map
    return seat.fight.cached(("players' map", whose), seat.version, lambda: _show(seat))


def _show(seat: Seat) -> _Shown:
    fight, context, audience = seat.fight, seat.context, seat.audience
    game, state = context.game, context.state
    assert isinstance(state, State)
    view, table = map_view.players_view(game, state, audience.hidden), seat.view
    conditions = {one.name: one.conditions for one in table.fighters}
    looks: dict[str, Look] = {}
    for fighter in state.named([token.name for token in view.tokens]):
        row, up = game.row(state, fighter), fighter.name == table.up
        calm = calm_conditions(game, fighter, known=fighter.name in audience.own)
        if fighter.name in audience.own:
            looks[fighter.name] = in_numbers(replace(row, conditions=conditions[fighter.name]), calm, 0, up)
        else:
            colour = BYSTANDERS_COLOUR if fighter.bystander else 1
            looks[fighter.name] = in_words(row.health, conditions.get(fighter.name, []), calm, colour, up)
    moves = moves_of(seat.known_context, view, seat.name) if seat.is_playing and seat.name == table.up else None
    drawn = layers(fight, "players", view)
    whole = scene(view, drawn, looks, moves, [one for one in latest_traces(context) if _is_in(view, one)])
    return _Shown(view, drawn, whole, encode(whole).decode())


def _is_in(view: MapView, trace: Trace) -> bool:
    in_sight = {token.name for token in view.tokens}.issuperset(trace.about)
    return in_sight and not trace.secret and (view.seen is None or {trace.start, trace.end} <= view.seen)


@for_anyone
async def page(site: Site, request: Request) -> Response:
    await run_in_threadpool(site.access.seat, request)
    return HTMLResponse(render("map/shared"))


@for_anyone
async def events(site: Site, request: Request) -> Response:
    await run_in_threadpool(site.access.seat, request)

    def poll() -> dict[str, str]:
        try:
            return {"map": map_event(site, site.access.seat(request))}
        except HTTPException:  # it has been revoked since the stream began
            return {"map": "null"}

    return await site.streams.answer(request, poll)


@for_anyone
async def layer(site: Site, request: Request) -> Response:
    shown = await run_in_threadpool(lambda: _shown(site, site.access.seat(request)))
    return as_json(shown.layers.get(request.path_params["name"]) if shown else None)


@for_anyone
async def picture(site: Site, request: Request) -> Response:
    """Only the present map's. In fog every key gets what has been seen by now, and that answer is not kept."""
    fight = site.fights.current
    shown = await run_in_threadpool(lambda: _shown(site, site.access.seat(request)))
    backdrop = shown.scene.picture if shown else None
    if not (shown and backdrop) or (shown.view.seen is None and backdrop.key != request.path_params["key"]):
        raise HTTPException(404, "That picture is not on the table.")
    return await run_in_threadpool(picture_in, fight, shown.view)


ROUTES = [
    Route("/players/map", page),
    Route("/players/map/events", events),
    Route("/players/map/layers/{name}", layer),
    Route("/players/map/pictures/{key}", picture),
]
