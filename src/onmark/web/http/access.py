"""Who may see and do what, and the checks that every request passes first."""

import hmac
import secrets
import socket
from base64 import urlsafe_b64encode
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import urlencode, urlsplit

import msgspec
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

T = TypeVar("T")

LARGEST_REQUEST = 2**20  # other than an upload
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
}


class Access:
    """The secrets last as long as the server runs."""

    def __init__(self, port: int, address: str, lan: bool) -> None:
        self.lan = lan
        self.token = secrets.token_urlsafe(24)
        self.cookie = f"onmark-{port}"  # cookies ignore ports, and two tables may run at once
        self._players = f"http://{address}:{port}/players"
        self._secret = secrets.token_bytes(32)

    def sign(self, *parts: object) -> str:
        return urlsafe_b64encode(hmac.digest(self._secret, ascii(parts).encode(), "sha256")[:15]).decode()

    def players_link(self, name: str = "") -> str:
        """With a name, it may also answer that fighter's rolls."""
        if not name and not self.lan:
            return self._players
        query = {"as": name} if name else {}
        return f"{self._players}?{urlencode({**query, 'key': self.sign('seat', name)})}"

    def is_referee(self, request: Request) -> bool:
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        offered = [bearer.strip()] if scheme.lower() == "bearer" else []
        if request.method in ("GET", "HEAD"):
            offered += [request.query_params.get("token", ""), request.cookies.get(self.cookie, "")]
        elif "origin" in request.headers:  # which `Gate` has checked: without one, a cookie proves nothing
            offered += [request.cookies.get(self.cookie, "")]
        return any(_same(one, self.token) for one in offered)

    def require_referee(self, request: Request) -> None:
        if not self.is_referee(request):
            raise HTTPException(401, "This is the referee's. Open the link that Onmark printed when it started.")

    def seat(self, request: Request) -> str:
        """The fighter whose link this is, or nothing for one who only watches."""
        name, key = request.query_params.get("as", ""), request.query_params.get("key", "")
        if _same(key, self.sign("seat", name)):
            return name
        local = request.client is not None and _is_loopback(request.client.host)
        if not name and (local or self.is_referee(request)):
            return ""
        raise HTTPException(401, "This link is not for this table. Scan the code on the referee's screen again.")

    def knows_host(self, host: str) -> bool:
        """A name that someone else's DNS answers for could be pointed here, so only our own names pass."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if "@" in host or "/" in host:
            return False
        if name == "localhost" or _is_loopback(name):
            return True
        ours = socket.gethostname().lower()
        return self.lan and (_is_address(name) or name in (ours, f"{ours}.local"))


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode())


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _is_loopback(name: str) -> bool:
    return _is_address(name) and ip_address(name).is_loopback


class RequestGuard:
    """Turns away other sites' requests, and puts the security headers on every answer."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["cache-control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        headers, app = Headers(scope=scope), self.app
        host = headers.get("host", "")
        if not self.access.knows_host(host):
            app = PlainTextResponse("This table does not answer to that host name.", 403)
        elif headers.get("origin", f"http://{host}") != f"http://{host}":
            app = PlainTextResponse("This table takes no requests from other sites.", 403)
        await app(scope, receive, with_headers)


async def body_of(request: Request, most: int = LARGEST_REQUEST) -> bytes:
    too_large = HTTPException(413, f"This is larger than the limit of {most // 2**20} MB.")
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    return bytes(body)


async def json_of(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await body_of(request), type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"The request is not the JSON that was expected: {error}") from None
