"""`POST /api/commands`: the table language, for other programs."""

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from onmark.core.errors import Refused, Stale
from onmark.fight.engine import guarded
from onmark.fight.play.outcome import refusal_json
from onmark.web.access import json_of
from onmark.web.running import watched
from onmark.web.site import Site, as_json, for_referee


class Order(Struct, forbid_unknown_fields=True):
    line: str
    seen: str | None = None


@for_referee
async def commands(site: Site, request: Request) -> Response:
    return await run_in_threadpool(_carry_out, site, await json_of(request, Order))


def _carry_out(site: Site, order: Order) -> Response:
    sitting = site.shelf.in_play()
    with watched(site) as permissions:
        reply = guarded(
            lambda: sitting.do(order.line, None if order.seen is None else sitting.version_in(order.seen), permissions)
        )
    now = sitting.now() if isinstance(reply, Refused) else reply.now
    found = refusal_json(reply, now) if isinstance(reply, Refused) else reply.json()
    return as_json({"line": 1, **found, "version": sitting.stamp(now)}, 409 if isinstance(reply, Stale) else 200)


ROUTES = [Route("/api/commands", commands, methods=["POST"])]
