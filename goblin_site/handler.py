"""Serves Django from a fixed few threads, and hands streams to the hub.

Django's own ASGI handler starts a thread and a database connection for every request, and keeps
both for as long as a stream is open.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse

from goblin_site.middleware import HOLDS_STREAMS
from goblin_site.views import health
from goblin_site.views.errors import refusal, storage_refusal
from tabletop.live.feeds import Subscription
from tabletop.live.hub import HUB, MAX_STREAMS
from tabletop.live.lanes import Lane

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

PAGES = Lane("pages", threads=10)
# A room that reconnects all at once queues here, and not in front of someone's move.
ADMISSIONS = Lane("admissions", threads=2)
# A frozen database holds every thread that asks it anything, so the health check has its own.
HEALTH = Lane("health", threads=1)


class BodyRefused(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


class Handler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        lane = ADMISSIONS if headers.get(b"accept") == b"text/event-stream" else PAGES
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            try:
                if not await _read_body(receive, body, headers.get(b"content-length", b"0")):
                    return
                if scope["path"] == "/healthz":
                    response = await health.in_time(HEALTH.run(self.respond, scope, body))
                else:
                    response = await lane.run(self.respond, scope, body)
            except BodyRefused as refused:
                response = refused.response
        if isinstance(response, Subscription) and HUB.full:
            cause = f"The site is already updating {MAX_STREAMS:,} screens, which is its limit."
            response = HttpResponse(cause, status=503, content_type="text/plain")
        await _send_response(response, receive, send)

    def respond(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        try:
            request = ASGIRequest(scope, body)
        except (UnicodeDecodeError, ValueError):
            return refusal(400, "That request could not be read", "Check the address and try again.")
        request.META[HOLDS_STREAMS] = True
        response = self.get_response(request)
        if not response.streaming:
            response.close()
        return response


async def _read_body(receive: Receive, body: IO[bytes], promised: bytes) -> bool:
    """False if the sender hung up."""
    size = 0
    while max(size, int(promised)) <= settings.MAX_REQUEST_BYTES:
        message = await receive()
        if message["type"] == "http.disconnect":
            return False
        try:
            size += body.write(message.get("body", b""))
        except OSError as error:
            raise BodyRefused(storage_refusal(error)) from error
        if not message.get("more_body"):
            body.seek(0)
            return True
    cause = f"The site takes at most {settings.MAX_REQUEST_BYTES // 2**20} MB at once. Go back and send less."
    raise BodyRefused(refusal(413, "That is too large", cause))


async def _send_response(response: HttpResponseBase, receive: Receive, send: Send) -> None:
    async def write(chunk: bytes) -> None:
        await send({"type": "http.response.body", "body": chunk, "more_body": True})

    if isinstance(response, Subscription):
        del response["Content-Length"]
    headers = [(name.encode("ascii"), value.encode("latin-1")) for name, value in response.items()]
    headers += [(b"Set-Cookie", cookie.OutputString().encode()) for cookie in response.cookies.values()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    if isinstance(response, Subscription):
        # The body has been read, so the next thing to be received is the hang-up.
        await HUB.serve(response.feed, response.key, response.viewer, write, hung_up=receive())
    elif isinstance(response, StreamingHttpResponse):
        if isinstance(response, FileResponse):
            response.block_size = 2**18
        try:
            chunks = iter(response)
            while (chunk := await PAGES.run(next, chunks, None)) is not None:
                await write(chunk)
        finally:
            await asyncio.shield(PAGES.run(response.close))
    await send({"type": "http.response.body", "body": getattr(response, "content", b"")})
