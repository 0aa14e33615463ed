"""Keeps out the web sites that the user's browser visits, which can send requests to loopback too."""

from collections.abc import Iterable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from gec_cli.frontends.servers.http.refusals import Refusal, error_response

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")
_APPS = ("app://obsidian.md",)
_PAGES = ("/", "/rules")
_ANY = "*"


class Guard:
    def __init__(self, app: ASGIApp, hosts: Iterable[str], origins: Iterable[str]) -> None:
        self._app = app
        self._hosts = {*_LOOPBACK, *map(_without_port, hosts)}
        self._origins = {*_APPS, *(origin.lower().rstrip("/") for origin in origins)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = self._objection(scope)
        await (error_response(Refusal(403, objection)) if objection else self._app)(scope, receive, send)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        # A site can point its own name at this machine, and would then count as the same origin.
        own_address = scope["server"][0]
        if host and _ANY not in self._hosts and _without_port(host) not in {*self._hosts, own_address}:
            return "this host name is not allowed; see --allow-host"
        if _ANY in self._origins:
            return None
        if origin:
            is_own = origin.partition("://")[2] == host
            allowed = is_own or origin in self._origins or origin.startswith(_EXTENSIONS)
        else:
            # An image or a link on another site sends no origin. A link to a page does no harm.
            allowed = scope["path"] in _PAGES or headers.get("sec-fetch-site") not in (
                "cross-site",
                "same-site",
            )
        return None if allowed else "this origin is not allowed; see --allow-origin"


def _without_port(host: str) -> str:
    if host.startswith("["):
        return host[1:].partition("]")[0].lower()
    return (host.partition(":")[0] if host.count(":") == 1 else host).lower()
