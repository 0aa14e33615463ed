"""Runs the application on a socket."""

import os
import socket
import sys

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from gec_cli.errors import GecError
from gec_cli.frontends.servers.http.refusals import error_text


class _Protocol(H11Protocol):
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
