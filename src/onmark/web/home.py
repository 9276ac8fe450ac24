"""The home page: saved fights, a new one, the demos, rosters, and a look at some sheets."""

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from onmark.core.errors import Refused
from onmark.core.limits import LARGEST_FILE
from onmark.core.names import pick
from onmark.fight.demos import DEMOS
from onmark.fight.rosters.folder import shelved
from onmark.game.cards import sheet_card
from onmark.games import SYSTEMS, game_for
from onmark.language.tokens import quote
from onmark.sheets.read import read_sheets
from onmark.web.access import body_of, json_of
from onmark.web.pages import render
from onmark.web.shelf import Shelf, demo_title
from onmark.web.site import Site, as_json, for_referee

_PLAYERS = "heroes"


class Wish(Struct, forbid_unknown_fields=True):
    """Which fight to put on the table: a saved one, a demo, or a new one."""

    saved: str = ""
    demo: str = ""
    system: str = ""
    title: str = ""
    roster: str = ""


@for_referee
async def page(site: Site, request: Request) -> Response:
    def draw() -> str:
        shelf, demos = site.shelf, {name: demo_title(name) for name in DEMOS}
        blank = shelf.sitting.path if not shelf.sitting.now().moment.system else None
        return render("home", saved=shelf.saved(), demos=demos, rosters=shelved(), folder=shelf.folder, blank=blank)

    return HTMLResponse(await run_in_threadpool(draw))


@for_referee
async def choose(site: Site, request: Request) -> Response:
    try:
        await run_in_threadpool(_grant, site.shelf, await json_of(request, Wish))
    except Refused as error:
        return as_json({"ok": False, "error": str(error)})
    sitting = site.shelf.sitting
    return as_json({"ok": True, "stamp": sitting.stamp(await run_in_threadpool(sitting.now))})


def _grant(shelf: Shelf, wish: Wish) -> None:
    if wish.saved:
        shelf.open(wish.saved)
    elif wish.demo:
        shelf.begin_demo(pick(wish.demo, DEMOS, "demo"))
    else:
        lines = [f"system {pick(wish.system, SYSTEMS, 'game')}", f"option players={_PLAYERS}"]
        shelf.begin(wish.title, lines + [f"roster load {quote(wish.roster)}"] * bool(wish.roster))


@for_referee
async def read(site: Site, request: Request) -> Response:
    """The body is the sheet itself. `file` is only its label."""
    file, data = request.query_params.get("file", "pasted"), await body_of(request, LARGEST_FILE)

    def draw() -> Response:
        try:
            cards = [sheet_card(game_for(sheet.system), sheet) for sheet in read_sheets(data, file)]
        except Refused as error:
            return as_json({"html": render("sheets", file=file, problem=str(error), cards=[]), "system": None})
        return as_json({"html": render("sheets", file=file, problem="", cards=cards), "system": cards[0].system})

    return await run_in_threadpool(draw)


ROUTES = [Route("/", page), Route("/fights", choose, methods=["POST"]), Route("/sheets", read, methods=["POST"])]
