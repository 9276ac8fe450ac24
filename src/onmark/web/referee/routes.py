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
from onmark.web.fights.open_fight import OpenFight
from onmark.web.forms.lines import Form
from onmark.web.forms.preview import preview
from onmark.web.http.access import body_of, json_of
from onmark.web.http.site import Site, as_json, for_referee
from onmark.web.referee import screen
from onmark.web.referee.panels import Opened, panel
from onmark.web.referee.submit import Done, Submission, run
from onmark.web.render import render


class Draft(Struct, forbid_unknown_fields=True):
    form: Form
    slot: str = "composer"


@for_referee
async def page(site: Site, request: Request) -> Response:
    def draw() -> Response:
        fight = site.fights.current
        context = fight.context()
        if not context.now.moment.system:
            return RedirectResponse("/?" + request.url.query, 303)
        under_way = context.now.moment.state.round and fight.last_change is None
        shown = {"title": fight.title, "game": context.now.moment.game, "commands": context.language.commands}
        shown |= {"regions": screen.regions(fight, context), "recap": recap(context) if under_way else []}
        return HTMLResponse(render("referee/page", **shown))

    return await run_in_threadpool(draw)


@for_referee
async def events(site: Site, request: Request) -> Response:
    def look() -> dict[str, str]:
        fight, running = site.fights.current, [one for one in site.simulations if one.of]
        progress = f"{running[0].done}/{running[0].of}" if running else "none"
        return {"stamp": fight.stamp(fight.now()), "progress": progress}

    return site.streams.stream(look)


@for_referee
async def regions(site: Site, request: Request) -> Response:
    fight = site.fights.current
    return as_json(await run_in_threadpool(lambda: {"regions": screen.regions(fight, fight.context())}))


def _answer(fight: OpenFight, done: Done, **more: Any) -> Response:
    context = fight.context()
    return as_json(
        {
            "ok": done.refusal is None,
            "changed": done.changed,
            "forceable": done.forceable,
            "unfinished": bool(done.left and done.changed),
            "asks": context.now.head.pending is not None,
            "reply": render("referee/reply", done=done, sides=screen.sides_of(context.now.moment.state), **more),
            "regions": screen.regions(fight, context),
        }
    )


@for_referee
async def do(site: Site, request: Request) -> Response:
    fight, submission = site.fights.current, await json_of(request, Submission)
    done = await run_in_threadpool(run, site, fight, submission)
    site.streams.notify()  # the phones need not wait while this screen is drawn
    return await run_in_threadpool(_answer, fight, done)


@for_referee
async def sheets(site: Site, request: Request) -> Response:
    """The body is the sheet itself. `file` is only its label."""
    fight, query, data = site.fights.current, request.query_params, await body_of(request, LARGEST_FILE)
    file, side = query.get("file", "pasted"), query.get("side", "").strip()
    words = [f"side={quoted(side)}"] * bool(side) + [flag for flag in ("real_dice", "hidden") if flag in query]

    def load() -> Reply:
        seen = fight.version_in(query.get("seen", ""))
        try:
            found = read_sheets(data, file, fight.now().moment.system)
            return fight.engine.load(found, file, " ".join(words), seen)
        except Refused as error:
            raise Refused(f"{file[:100]}: {error}") from None

    def answer() -> Response:
        before, reply = fight.now().moment.state.fighters, guarded(load)
        if isinstance(reply, Refused):
            return _answer(fight, Done(refusal=reply), as_named=str(reply).startswith(file[:100]))
        moment = reply.now.moment
        fresh = [
            one for name, one in moment.state.fighters.items() if name not in before or before[name].sheet != one.sheet
        ]
        cards = [fighter_card(moment.game, moment.system, one) for one in fresh]
        return _answer(fight, Done([reply], changed=True), cards=cards)

    return await run_in_threadpool(answer)


@for_referee
async def compose(site: Site, request: Request) -> Response:
    fight, draft = site.fights.current, await json_of(request, Draft)
    return as_json({"html": await run_in_threadpool(lambda: screen.composed(fight.context(), draft.form, draft.slot))})


@for_referee
async def look_ahead(site: Site, request: Request) -> Response:
    fight, draft = site.fights.current, await json_of(request, Draft)
    async with site.preview_lock:  # one at a time, and none for a form that has since changed
        if await request.is_disconnected():
            return Response(status_code=204)
        found = await run_in_threadpool(lambda: preview(fight, fight.context(), draft.form))
    return as_json({"html": render("referee/preview", preview=found)})


@for_referee
async def completions(site: Site, request: Request) -> Response:
    fight, text = site.fights.current, request.query_params.get("text", "")
    found = await run_in_threadpool(lambda: complete(fight.context(), text))
    return as_json([{"line": text[: one.start] + one.text, "text": one.text, "help": one.help} for one in found[:40]])


@for_referee
async def open_panel(site: Site, request: Request) -> Response:
    fight, name, about = site.fights.current, request.path_params["name"], request.query_params.getlist("about")
    html = await run_in_threadpool(lambda: panel(name, Opened(fight, fight.context(), site.access, about)))
    return as_json({"html": html})


@for_referee
async def stop(site: Site, request: Request) -> Response:
    for simulation in site.simulations:
        simulation.stopped = True
    return as_json({})


@for_referee
async def download(site: Site, request: Request) -> Response:
    fight, players = site.fights.current, "players" in request.query_params
    found = await run_in_threadpool(lambda: export(fight.context(), request.path_params["what"], players))
    kind = " (state)" if request.path_params["what"] == "page" else " (players)" * players
    name = quote(f"{fight.title}{kind}{found.suffix}", safe="", errors="replace")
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
