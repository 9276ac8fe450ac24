"""Who may see and do what."""

import hmac
import secrets
import socket
from base64 import urlsafe_b64encode
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request

_SIGNATURE_BYTES = 15  # short enough for a QR code that scans easily


class Access:
    """The secrets last as long as the server runs."""

    def __init__(self, port: int, address: str, lan: bool) -> None:
        self.lan = lan
        self.token = secrets.token_urlsafe(24)
        self.cookie = f"onmark-{port}"  # cookies ignore ports, and two servers may run at once
        self._players = f"http://{address}:{port}/players"
        self._secret = secrets.token_bytes(32)

    def sign(self, *parts: object) -> str:
        digest = hmac.digest(self._secret, ascii(parts).encode(), "sha256")
        return urlsafe_b64encode(digest[:_SIGNATURE_BYTES]).decode()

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
        elif "origin" in request.headers:  # which `RequestGuard` has checked: without one, a cookie proves nothing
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
