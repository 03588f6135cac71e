"""A screen for a benchmark: a bare socket that notes the last update that it was sent."""

import asyncio
import re
import ssl
from collections.abc import Callable

# An update opens with its version, and has arrived only at the blank line that ends it.
MARKS = re.compile(rb"\n(?:id: ([\d.]+)\n|\n)")


class Watcher(asyncio.Protocol):
    def __init__(self, request: bytes) -> None:
        self.request, self.tail = request, b""
        self.version, self.arriving, self.dropped = "", "", False
        self.on_update: Callable[[Watcher], None] = lambda watcher: None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport
        transport.write(self.request)  # type: ignore[attr-defined]

    def data_received(self, data: bytes) -> None:
        data = self.tail + data
        read = 0
        for found in MARKS.finditer(data):
            read = found.end() - 1
            if found[1]:
                self.arriving = found[1].decode()
            elif self.arriving:
                self.version, self.arriving = self.arriving, ""
                self.on_update(self)
        self.tail = data[max(read, len(data) - 30) :]

    def connection_lost(self, error: Exception | None) -> None:
        self.dropped = True


async def watch(port: int, path: str, session: str, tls: ssl.SSLContext | None = None) -> Watcher:
    request = (
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
        f"Accept: text/event-stream\r\nCookie: sessionid={session}\r\n\r\n"
    )
    loop = asyncio.get_running_loop()
    return (await loop.create_connection(lambda: Watcher(request.encode()), "127.0.0.1", port, ssl=tls))[1]
