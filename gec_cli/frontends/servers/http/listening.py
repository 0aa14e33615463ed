"""Runs the application on a socket."""

import asyncio
import os
import socket
import sys

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from gec_cli.errors import GecError
from gec_cli.frontends.servers.http.refusals import error_text

HEADER_SECONDS = 30.0


class _Protocol(H11Protocol):
    """Uvicorn's own timer stops at a request's first byte, so unfinished headers would wait for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._header_timer = self.loop.call_later(HEADER_SECONDS, self._close_unless_answering)

    def on_response_complete(self) -> None:
        self._header_timer.cancel()
        if not self.transport.is_closing():
            self._header_timer = self.loop.call_later(HEADER_SECONDS, self._close_unless_answering)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._header_timer.cancel()
        super().connection_lost(exc)

    def _close_unless_answering(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()

    def send_400_response(self, msg: str) -> None:
        super().send_400_response(error_text("the request is not valid HTTP, or its address is too long"))


def listen(app: ASGIApp, host: str, port: int, max_bytes: int) -> None:
    """Until interrupted."""
    config = uvicorn.Config(
        app,
        http=_Protocol,
        ws="none",
        lifespan="off",
        # A GET request has the text in its address, which must have room and must not be logged.
        h11_max_incomplete_event_size=max_bytes,
        access_log=False,
        log_level="critical",
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    with _bound(host, port) as listener:
        name = f"[{host}]" if listener.family == socket.AF_INET6 else host
        print(f"Listening on http://{name}:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
        uvicorn.Server(config).run([listener])


def _bound(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except OSError as error:
        reason = error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        raise GecError(f"cannot listen on {host}, port {port}: {reason}") from None
    # Headers and body are written apart; without this, the body waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
