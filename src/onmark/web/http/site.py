"""What every route has to hand."""

from asyncio import Lock
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from onmark.web.fights.saved import SavedFights
from onmark.web.http.access import Access
from onmark.web.http.events import EventStreams


@dataclass(eq=False)
class Simulation:
    """One that is under way."""

    done: int = 0
    of: int = 0
    stopped: bool = False


@dataclass
class Site:
    fights: SavedFights
    access: Access
    streams: EventStreams
    simulations: list[Simulation] = field(default_factory=list)
    preview_lock: Lock = field(default_factory=Lock)


Endpoint = Callable[[Request], Awaitable[Response]]
Handler = Callable[[Site, Request], Awaitable[Response]]


def for_anyone(handler: Handler) -> Endpoint:
    @wraps(handler)
    async def endpoint(request: Request) -> Response:
        site: Site = request.app.state.site
        try:
            return await handler(site, request)
        finally:
            if request.method == "POST":
                site.streams.notify()

    return endpoint


def for_referee(handler: Handler) -> Endpoint:
    @wraps(handler)
    async def checked(site: Site, request: Request) -> Response:
        site.access.require_referee(request)
        response = await handler(site, request)
        if "token" in request.query_params:
            response.set_cookie(site.access.cookie, site.access.token, httponly=True, samesite="strict")
        return response

    return for_anyone(checked)


def as_json(content: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content, enc_hook=str), status, media_type="application/json")
