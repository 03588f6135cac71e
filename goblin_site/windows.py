"""The event loop that one server process uses on Windows.

asyncio's Proactor loop closes the listening socket after one failed accept (CPython issue 93821), which a
phone causes by dropping while it connects. The other loop there fails beyond 512 sockets, so it is no cure.
"""

import asyncio
import socket
import sys
from typing import Any


def keep_accepting(proactor: Any) -> None:
    accept_once = proactor.accept

    async def accept(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept_once(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                # A fault that lasts, such as having no sockets left, must not spin.
                await asyncio.sleep(0.01)

    proactor.accept = lambda listener: asyncio.create_task(accept(listener))


if sys.platform == "win32":

    def event_loop() -> asyncio.AbstractEventLoop:
        proactor = asyncio.IocpProactor()
        keep_accepting(proactor)
        return asyncio.ProactorEventLoop(proactor)
