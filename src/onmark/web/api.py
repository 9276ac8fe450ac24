"""`POST /api/commands`: the table language, for other programs."""

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from onmark.core.errors import Refused, Stale
from onmark.fight.engine import guarded
from onmark.fight.play.outcome import refusal_json
from onmark.web.http.access import json_of
from onmark.web.http.site import Site, as_json, for_referee
from onmark.web.referee.submit import watched


class CommandBody(Struct, forbid_unknown_fields=True):
    line: str
    seen: str | None = None


@for_referee
async def commands(site: Site, request: Request) -> Response:
    return await run_in_threadpool(_carry_out, site, await json_of(request, CommandBody))


def _carry_out(site: Site, body: CommandBody) -> Response:
    fight = site.fights.in_play()
    with watched(site) as permissions:
        reply = guarded(
            lambda: fight.do(body.line, None if body.seen is None else fight.version_in(body.seen), permissions)
        )
    now = fight.now() if isinstance(reply, Refused) else reply.now
    found = refusal_json(reply, now) if isinstance(reply, Refused) else reply.json()
    return as_json({"line": 1, **found, "version": fight.stamp(now)}, 409 if isinstance(reply, Stale) else 200)


ROUTES = [Route("/api/commands", commands, methods=["POST"])]
