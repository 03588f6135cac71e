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
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import ResolverMatch, get_resolver

from goblin_site.compression import GzipStream
from goblin_site.middleware import HOLDS_STREAMS
from goblin_site.static_files import static_response
from goblin_site.traffic import HEALTH, LIVE, PAGES, RIGHT_OF_WAY, lane_for, route_of
from goblin_site.views import health
from goblin_site.views.errors import refusal, storage_refusal
from tabletop.live.feeds import Subscription
from tabletop.live.hub import HUB, MAX_STREAMS

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]


class BodyRefused(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


class Handler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        if (
            scope["method"] in ("GET", "HEAD")
            and (file := static_response(scope["path"], headers)) is not None
        ):
            await _send_response(file, receive, send)
            return
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            try:
                if not await _read_body(receive, body, headers.get(b"content-length", b"0")):
                    return
                response = await self.respond_in_lane(scope, body)
            except BodyRefused as refused:
                response = refused.response
            except asyncio.CancelledError:
                # uvicorn has stopped waiting for this request, and would print a traceback for it.
                response = HttpResponse("The site is stopping.", status=503, content_type="text/plain")
        if isinstance(response, Subscription) and HUB.full:
            cause = f"The site is already updating {MAX_STREAMS:,} screens, which is its limit."
            response = HttpResponse(cause, status=503, content_type="text/plain")
        await _send_response(response, receive, send)

    async def respond_in_lane(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        lane = lane_for(scope, body.tell())
        body.seek(0)
        RIGHT_OF_WAY.note_arrival()
        if lane is HEALTH:
            return await health.in_time(lane.run(self.respond, scope, body))
        if lane is LIVE:
            with RIGHT_OF_WAY.taken():
                return await lane.run(self.respond, scope, body)
        return await lane.run(self.respond_giving_way, scope, body)

    def respond_giving_way(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        with connection.execute_wrapper(RIGHT_OF_WAY.give_way):
            return self.respond(scope, body)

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

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = match = route_of(request.path_info, get_resolver())
        return match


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
            return True
    cause = f"The site takes at most {settings.MAX_REQUEST_BYTES // 2**20} MB at once. Go back and send less."
    raise BodyRefused(refusal(413, "That is too large", cause))


async def _send_response(response: HttpResponseBase, receive: Receive, send: Send) -> None:
    def write(chunk: bytes) -> Awaitable[None]:
        return send({"type": "http.response.body", "body": chunk, "more_body": True})

    if isinstance(response, Subscription):
        del response["Content-Length"]
    headers = [(name.encode("ascii"), value.encode("latin-1")) for name, value in response.items()]
    headers += [(b"Set-Cookie", cookie.OutputString().encode()) for cookie in response.cookies.values()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    if isinstance(response, Subscription):
        packed = GzipStream() if response.get("Content-Encoding") == "gzip" else None
        write_frame = (lambda frame: write(packed.add(frame))) if packed else write
        # The body has been read, so the next thing to be received is the hang-up.
        await HUB.serve(response.feed, response.key, response.viewer, write_frame, hung_up=receive())
        if packed:
            await write(packed.end())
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
