"""The routes of the referee's screen. They serve the page's own scripts, and are not a public interface."""

from typing import Any
from urllib.parse import quote

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from onmark.core.errors import Refused
from onmark.core.limits import LARGEST_FILE
from onmark.fight.completion import complete
from onmark.fight.engine import guarded
from onmark.fight.export import export
from onmark.fight.export.recap import recap
from onmark.fight.play.outcome import Reply
from onmark.game.cards import fighter_card
from onmark.language.tokens import quote as quoted
from onmark.sheets.read import read_sheets
from onmark.web import screen
from onmark.web.access import body_of, json_of
from onmark.web.pages import render
from onmark.web.panels import Opened, panel
from onmark.web.preview import preview
from onmark.web.running import Done, Errand, run
from onmark.web.site import Site, as_json, for_referee
from onmark.web.sitting import Sitting
from onmark.web.spelling import Form


class Draft(Struct, forbid_unknown_fields=True):
    form: Form
    slot: str = "composer"


@for_referee
async def page(site: Site, request: Request) -> Response:
    def draw() -> Response:
        sitting = site.shelf.sitting
        context = sitting.context()
        if not context.now.moment.system:
            return RedirectResponse("/?" + request.url.query, 303)
        under_way = context.now.moment.state.round and sitting.last is None
        shown = {"title": sitting.title, "game": context.now.moment.game, "commands": context.language.commands}
        shown |= {"regions": screen.regions(sitting, context), "recap": recap(context) if under_way else []}
        return HTMLResponse(render("table", **shown))

    return await run_in_threadpool(draw)


@for_referee
async def events(site: Site, request: Request) -> Response:
    def look() -> dict[str, str]:
        sitting, running = site.shelf.sitting, [one for one in site.simulations if one.of]
        progress = f"{running[0].done}/{running[0].of}" if running else "none"
        return {"stamp": sitting.stamp(sitting.now()), "progress": progress}

    return site.live.stream(look)


@for_referee
async def regions(site: Site, request: Request) -> Response:
    sitting = site.shelf.sitting
    return as_json(await run_in_threadpool(lambda: {"regions": screen.regions(sitting, sitting.context())}))


def _answer(sitting: Sitting, done: Done, **more: Any) -> Response:
    context = sitting.context()
    return as_json(
        {
            "ok": done.refusal is None,
            "changed": done.changed,
            "forceable": done.forceable,
            "unfinished": bool(done.left and done.changed),
            "asks": context.now.head.pending is not None,
            "reply": render("reply", done=done, sides=screen.sides_of(context.now.moment.state), **more),
            "regions": screen.regions(sitting, context),
        }
    )


@for_referee
async def do(site: Site, request: Request) -> Response:
    sitting, errand = site.shelf.sitting, await json_of(request, Errand)
    done = await run_in_threadpool(run, site, sitting, errand)
    site.live.stir()  # the phones need not wait while this screen is drawn
    return await run_in_threadpool(_answer, sitting, done)


@for_referee
async def sheets(site: Site, request: Request) -> Response:
    """The body is the sheet itself. `file` is only its label."""
    sitting, query, data = site.shelf.sitting, request.query_params, await body_of(request, LARGEST_FILE)
    file, side = query.get("file", "pasted"), query.get("side", "").strip()
    words = [f"side={quoted(side)}"] * bool(side) + [flag for flag in ("real_dice", "hidden") if flag in query]

    def load() -> Reply:
        seen = sitting.version_in(query.get("seen", ""))
        try:
            found = read_sheets(data, file, sitting.now().moment.system)
            return sitting.engine.load(found, file, " ".join(words), seen)
        except Refused as error:
            raise Refused(f"{file[:100]}: {error}") from None

    def answer() -> Response:
        before, reply = sitting.now().moment.state.fighters, guarded(load)
        if isinstance(reply, Refused):
            return _answer(sitting, Done(refusal=reply), as_named=str(reply).startswith(file[:100]))
        moment = reply.now.moment
        fresh = [
            one for name, one in moment.state.fighters.items() if name not in before or before[name].sheet != one.sheet
        ]
        cards = [fighter_card(moment.game, moment.system, one) for one in fresh]
        return _answer(sitting, Done([reply], changed=True), cards=cards)

    return await run_in_threadpool(answer)


@for_referee
async def compose(site: Site, request: Request) -> Response:
    sitting, draft = site.shelf.sitting, await json_of(request, Draft)
    return as_json(
        {"html": await run_in_threadpool(lambda: screen.composed(sitting.context(), draft.form, draft.slot))}
    )


@for_referee
async def look_ahead(site: Site, request: Request) -> Response:
    sitting, draft = site.shelf.sitting, await json_of(request, Draft)
    async with site.weighing:  # one at a time, and none for a form that has since changed
        if await request.is_disconnected():
            return Response(status_code=204)
        found = await run_in_threadpool(lambda: preview(sitting, sitting.context(), draft.form))
    return as_json({"html": render("preview", preview=found)})


@for_referee
async def completions(site: Site, request: Request) -> Response:
    sitting, text = site.shelf.sitting, request.query_params.get("text", "")
    found = await run_in_threadpool(lambda: complete(sitting.context(), text))
    return as_json([{"line": text[: one.start] + one.text, "text": one.text, "help": one.help} for one in found[:40]])


@for_referee
async def open_panel(site: Site, request: Request) -> Response:
    sitting, name, about = site.shelf.sitting, request.path_params["name"], request.query_params.getlist("about")
    html = await run_in_threadpool(lambda: panel(name, Opened(sitting, sitting.context(), site.access, about)))
    return as_json({"html": html})


@for_referee
async def stop(site: Site, request: Request) -> Response:
    for simulation in site.simulations:
        simulation.stopped = True
    return as_json({})


@for_referee
async def download(site: Site, request: Request) -> Response:
    sitting, players = site.shelf.sitting, "players" in request.query_params
    found = await run_in_threadpool(lambda: export(sitting.context(), request.path_params["what"], players))
    kind = " (state)" if request.path_params["what"] == "page" else " (players)" * players
    name = quote(f"{sitting.title}{kind}{found.suffix}", safe="", errors="replace")
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(found.text, media_type=found.media_type, headers=headers)


ROUTES = [
    Route("/table", page),
    Route("/table/events", events),
    Route("/table/regions", regions),
    Route("/table/completions", completions),
    Route("/table/panels/{name}", open_panel),
    Route("/table/export/{what}", download),
    Route("/table/do", do, methods=["POST"]),
    Route("/table/sheets", sheets, methods=["POST"]),
    Route("/table/compose", compose, methods=["POST"]),
    Route("/table/preview", look_ahead, methods=["POST"]),
    Route("/table/stop", stop, methods=["POST"]),
]
