"""What every route has to hand."""

from asyncio import Lock
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import wraps

from starlette.requests import Request
from starlette.responses import Response

from onmark.core.errors import Refused
from onmark.fight.play.context import Permissions
from onmark.web.fights.open_fight import NO_FILES
from onmark.web.fights.saved import SavedFights
from onmark.web.http.access import Access
from onmark.web.http.events import EventStreams


@dataclass(eq=False)
class RunningSimulation:
    done: int = 0
    total: int = 0
    stopped: bool = False


@dataclass
class Site:
    fights: SavedFights
    access: Access
    streams: EventStreams
    simulations: list[RunningSimulation] = field(default_factory=list)
    preview_lock: Lock = field(default_factory=Lock)

    @contextmanager
    def permissions(self) -> Iterator[Permissions]:
        """For the referee's lines: they name no file, and a simulation shows its progress and can be stopped."""
        simulation = RunningSimulation()

        def progress(done: int, total: int) -> None:
            if simulation.stopped or self.fights.closing:
                raise Refused("the simulation was stopped")
            simulation.done, simulation.total = done, total

        self.simulations.append(simulation)
        try:
            yield replace(NO_FILES, progress=progress)
        finally:
            self.simulations.remove(simulation)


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
