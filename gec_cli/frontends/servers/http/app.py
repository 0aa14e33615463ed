"""The routes."""

from collections.abc import Iterable
from importlib.resources import files

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from gec_cli.frontends.servers.http.check import CheckEndpoint, Limits
from gec_cli.frontends.servers.http.guard import Guard
from gec_cli.frontends.servers.http.refusals import Refusal, error_response
from gec_cli.frontends.servers.http.rules_page import rules_page
from gec_cli.frontends.servers.http.vocabulary import LANGUAGES
from gec_cli.frontends.servers.scheduler import Scheduler
from gec_cli.options import Options

_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def create_app(
    scheduler: Scheduler, options: Options, limits: Limits, hosts: Iterable[str], origins: Iterable[str]
) -> Starlette:
    languages = [{"name": language.name, "code": "en", "longCode": language.code} for language in LANGUAGES]
    routes = [
        Route("/v2/check", CheckEndpoint(scheduler, options, limits).respond, methods=["GET", "POST"]),
        _fixed("/v2/languages", JSONResponse(languages)),
        _fixed("/v2/healthcheck", PlainTextResponse("OK")),
        _fixed("/v2/maxtextlength", PlainTextResponse(str(limits.max_length))),
        _fixed("/rules", HTMLResponse(rules_page(), headers=_PAGE_HEADERS)),
        *_page(),
    ]
    middleware = [
        Middleware(Guard, hosts, origins),
        # Whoever has passed the guard may read the answer.
        Middleware(
            CORSMiddleware,
            allow_origins=["*"],
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            allow_private_network=True,
        ),
    ]
    return Starlette(routes=routes, middleware=middleware, exception_handlers={Refusal: _refuse})


def _page() -> Iterable[Route]:
    for file in (files(__package__) / "page").iterdir():
        if media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]):
            path = "/" + file.name.removesuffix("index.html")
            yield _fixed(path, Response(file.read_bytes(), headers=_PAGE_HEADERS, media_type=media_type))


def _fixed(path: str, model: Response) -> Route:
    async def respond(request: Request) -> Response:
        # A copy, as middleware adds to the headers in place.
        return Response(model.body, headers=model.headers)

    return Route(path, respond, methods=["GET", "POST"])


async def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, Refusal)
    return error_response(error)
