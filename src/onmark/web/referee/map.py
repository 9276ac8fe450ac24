"""The routes of the map on the referee's screen."""

from functools import partial
from typing import Any

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from onmark.battlefield.hexes import centre
from onmark.battlefield.state import State
from onmark.core.errors import Refused
from onmark.core.text import excerpt
from onmark.fight.engine import guarded
from onmark.fight.play.context import Context
from onmark.fight.play.outcome import Reply
from onmark.game.battlefield.objects import described
from onmark.game.battlefield.svg import outline
from onmark.game.battlefield.view import MapView, referees_view
from onmark.web.fights.open_fight import OpenFight
from onmark.web.forms.form import Form
from onmark.web.forms.tags import calm_conditions
from onmark.web.http.bodies import as_json, body_of, json_of
from onmark.web.http.site import Site, for_referee
from onmark.web.map.aim import aim
from onmark.web.map.looks import BYSTANDERS_COLOUR, in_numbers
from onmark.web.map.pictures import whole_picture
from onmark.web.map.reach import moves_of
from onmark.web.map.scene import latest_traces, layers, map_in, scene
from onmark.web.referee.screen import side_colours
from onmark.web.render import render


class Pointing(Struct, forbid_unknown_fields=True):
    form: Form  # the composer's
    target: str = ""
    hex: str = ""


def _view(context: Context) -> MapView | None:
    state = context.now.moment.state
    return referees_view(context.game, state) if isinstance(state, State) and state.map else None


def _drawn(fight: OpenFight, context: Context) -> dict[str, Any]:
    view, state = _view(context), context.now.moment.state
    if view is None or not isinstance(state, State) or (rules := context.game.map_rules) is None:
        return {"scene": None}
    game, colours, placed = context.game, side_colours(state), {token.name for token in view.tokens}
    up = game.up(state) if state.round else None
    looks = {}
    for one in state.named(list(placed)):
        colour = BYSTANDERS_COLOUR if one.bystander else colours[one.side]
        foe = up is not None and one.side != up.side and not (one.bystander or game.is_out(one))
        look = in_numbers(game.row(state, one), calm_conditions(game, one), colour, up=one is up)
        looks[one.name] = look._replace(foe=foe)
    moves = moves_of(context, view, up.name) if up and not context.now.head.pending else None
    waiting = [one for name, one in state.fighters.items() if name not in placed]
    return {
        "scene": scene(
            view, layers(fight, "referee", view), looks, moves, latest_traces(context), rules.watched(state)
        ),
        "tray": render("map/tray", waiting=waiting, everyone=state.fighters.values(), colours=colours),
        "brushes": render("map/brushes", rules=rules, unit=view.scale.plural),
        "objects": {name: described(rules, thing) for name, thing in state.objects.items()},
        "names": list(state.fighters),
    }


@for_referee
async def present(site: Site, request: Request) -> Response:
    def draw() -> Response:
        fight = site.fights.current
        context = fight.context()
        return as_json(fight.cached("map", context.now.version, partial(_drawn, fight, context)))

    return await run_in_threadpool(draw)


@for_referee
async def layer(site: Site, request: Request) -> Response:
    def draw() -> Response:
        fight = site.fights.current
        view = _view(fight.context())
        return as_json(layers(fight, "referee", view).get(request.path_params["name"]) if view else None)

    return await run_in_threadpool(draw)


@for_referee
async def picture(site: Site, request: Request) -> Response:
    return await run_in_threadpool(whole_picture, site.fights.current, request.path_params["key"])


@for_referee
async def aiming(site: Site, request: Request) -> Response:
    fight, pointing = site.fights.current, await json_of(request, Pointing)
    if bool(pointing.target) == bool(pointing.hex):
        raise HTTPException(400, "Give either a target or a hex.")

    def draw() -> Response:
        context = fight.context()
        found, map = aim(context, pointing.form, pointing.target, pointing.hex), map_in(context)
        card = render("map/aim", aim=found, at=pointing.target or pointing.hex, scale=map.scale if map else None)
        marks = render("map/sights", aim=found, centre=centre, outline=outline)
        return as_json({"lines": found.lines, "card": card, "marks": marks})

    return await run_in_threadpool(draw)


@for_referee
async def upload(site: Site, request: Request) -> Response:
    """The body is the file itself. `file` is only its label."""
    from onmark.sheets.maps.read import LARGEST_MAP, read_map  # Pillow is imported only with a map

    fight, query, data = site.fights.current, request.query_params, await body_of(request, LARGEST_MAP)
    file, guessed = query.get("file", "map"), False

    def load() -> Reply:
        nonlocal guessed
        seen, read = fight.version_in(query.get("seen", "")), read_map(data, file)
        guessed = read.plan.guessed
        return fight.engine.load_map(read, file, seen=seen)

    reply = await run_in_threadpool(guarded, load)
    if isinstance(reply, Refused):
        return as_json({"ok": False, "error": f"{excerpt(file)}: {reply}."})
    return as_json({"ok": True, "guessed": guessed, "warnings": reply.warnings})


ROUTES = [
    Route("/table/map", present),
    Route("/table/map/layers/{name}", layer),
    Route("/table/map/pictures/{key}", picture),
    Route("/table/map/aim", aiming, methods=["POST"]),
    Route("/table/map/file", upload, methods=["POST"]),
]
