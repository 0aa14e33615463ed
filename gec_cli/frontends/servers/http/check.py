"""`/v2/check`, and the limits that keep one client from harming the others."""

import asyncio
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from gec_cli.frontends.servers.http.parameters import parse_query
from gec_cli.frontends.servers.http.refusals import Refusal, too_long
from gec_cli.frontends.servers.http.reply import reply
from gec_cli.frontends.servers.http.sessions import Sessions
from gec_cli.frontends.servers.scheduler import Edits, Scheduler
from gec_cli.frontends.system.terminal import complain
from gec_cli.options import Options
from gec_cli.text.sentences import sentences_of

_UPLOAD_SECONDS = 30
# A sentence is checked in one turn, however long, and everyone else waits for it.
_LONGEST_SENTENCE = 10_000
# In bytes. Reading and answering this much costs less than handing it to a thread.
_SMALL_REQUEST = 4000


@dataclass(frozen=True)
class Limits:
    max_length: int
    max_requests: int

    @property
    def max_bytes(self) -> int:
        """A character takes up to 12 bytes in a form, and the other parameters need room too."""
        return 12 * self.max_length + 2**16


class CheckEndpoint:
    def __init__(self, scheduler: Scheduler, options: Options, limits: Limits) -> None:
        self._scheduler, self._options, self._limits = scheduler, options, limits
        self._admitted, self._sessions = 0, Sessions()

    async def respond(self, request: Request) -> Response:
        if self._admitted >= self._limits.max_requests:
            raise Refusal(503, "the server is busy; try again shortly", {"Retry-After": "1"})
        self._admitted += 1
        try:
            return await self._unless_abandoned(request, await self._form(request))
        except ClientDisconnect:
            raise Refusal(400, "the request was abandoned") from None
        except asyncio.CancelledError:
            raise Refusal(503, "the server is shutting down") from None
        except Refusal:
            raise
        except Exception as error:
            # An exception's own message may quote the text, which is never logged.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            complain(f"a check failed: {type(error).__name__} at {frame.filename}:{frame.lineno}")
            raise Refusal(500, "the text could not be checked") from None
        finally:
            self._admitted -= 1

    async def _form(self, request: Request) -> bytes:
        form = bytearray(request.scope["query_string"] + b"&")
        if len(form) + int(request.headers.get("content-length", 0)) > self._limits.max_bytes:
            raise too_long(self._limits.max_length)
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                async for chunk in request.stream():
                    form += chunk
                    if len(form) > self._limits.max_bytes:
                        raise too_long(self._limits.max_length)
        except TimeoutError:
            raise Refusal(408, "the request took too long to arrive", {"Connection": "close"}) from None
        return bytes(form)

    async def _unless_abandoned(self, request: Request, form: bytes) -> Response:
        # Once the body is read, all that is left to receive is the news that the client has gone.
        answer, hang_up = (
            asyncio.create_task(self._answer(form, f"{request.base_url}rules")),
            asyncio.ensure_future(request.receive()),
        )
        try:
            await asyncio.wait([answer, hang_up], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise ClientDisconnect
            return answer.result()
        finally:
            answer.cancel()
            hang_up.cancel()

    async def _answer(self, form: bytes, rules_url: str) -> Response:
        run = asyncio.to_thread if len(form) > _SMALL_REQUEST else _at_once
        query = await run(parse_query, form, self._options, self._limits.max_length)
        sentences = await run(set, sentences_of(query.document))
        edits: Edits = {sentence: [] for sentence in sentences if len(sentence.text) > _LONGEST_SENTENCE}
        why_incomplete = f"a sentence of over {_LONGEST_SENTENCE} characters was left out" if edits else None
        if query.options.rules:
            self._sessions.resume(query, sentences, edits)
            await self._scheduler.fill(edits, sentences, query.options)
        else:
            edits = {sentence: [] for sentence in sentences}
        content = await run(reply, query, edits, why_incomplete, rules_url)
        return JSONResponse(content, headers={"Cache-Control": "no-store"})


async def _at_once[Result](function: Callable[..., Result], *arguments: Any) -> Result:
    return function(*arguments)
