"""Holds every open stream of this process on the event loop: no thread or connection for each."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from tabletop.live.lanes import Lane
from tabletop.live.updates import Update

logger = logging.getLogger(__name__)

MAX_STREAMS = 5000
# A quiet board is drawn again this often. That is the pulse by which a screen knows that it is
# connected, and it mends any change whose announcement was lost.
PULSE_SECONDS = 15
RETRY_SECONDS = 1
PULSE = b"event: pulse\ndata:\n\n"
GONE = b"event: gone\ndata:\n\n"

DRAWING = Lane("drawing", threads=2)


class Source(Protocol):
    """What the hub needs of a `Feed`."""

    @property
    def name(self) -> str: ...
    @property
    def render(self) -> Callable[[int], Update | None]: ...
    @property
    def advance(self) -> Callable[[int, str], object] | None: ...


def address(feed_name: str, key: int) -> str:
    return f"{feed_name}:{key}"


class Screen:
    """One open stream. It holds only the next frame, so a slow phone skips to the latest."""

    __slots__ = ("ended", "next_frame", "shown", "viewer", "wake")

    def __init__(self, viewer: str) -> None:
        self.viewer = viewer
        self.wake = asyncio.Event()
        self.next_frame = self.shown = b""
        self.ended = False

    def show(self, frame: bytes) -> None:
        if frame is not self.shown:
            self.next_frame = self.shown = frame
            self.wake.set()

    def pulse(self) -> None:
        self.next_frame = self.next_frame or PULSE
        self.wake.set()

    def end(self, last_frame: bytes = b"") -> None:
        self.next_frame, self.ended = last_frame, True
        self.wake.set()


class Channel:
    """The screens of one board, and the task that draws it for them."""

    def __init__(self, feed: Source, key: int, movers: Lane) -> None:
        self.feed, self.key, self.movers = feed, key, movers
        self.screens: set[Screen] = set()
        self.update: Update | None = None
        self.frame = b""
        self.stale = asyncio.Event()
        self.drawing = asyncio.create_task(self.keep_drawing())
        self.moving: asyncio.Task[None] | None = None
        self.moving_from = ""

    def join(self, screen: Screen) -> None:
        self.screens.add(screen)
        if self.update and self.update.admits(screen.viewer):
            screen.show(self.frame)
        else:
            self.stale.set()

    def close(self) -> None:
        self.drawing.cancel()
        if self.moving:
            self.moving.cancel()

    async def keep_drawing(self) -> None:
        while True:
            try:
                async with asyncio.timeout(PULSE_SECONDS):
                    await self.stale.wait()
            except TimeoutError:
                for screen in self.screens:
                    screen.pulse()
            self.stale.clear()
            try:
                await self.draw()
                if self.update and self.update.rest:
                    await asyncio.sleep(self.update.rest)
            except Exception:
                logger.exception("Could not draw %s; trying again", address(self.feed.name, self.key))
                await asyncio.sleep(RETRY_SECONDS)
                self.stale.set()

    async def draw(self) -> None:
        # Someone who joins during the drawing may be newer than its list of viewers.
        present = set(self.screens)
        self.update = update = await DRAWING.run(self.feed.render, self.key)
        frame = update.frame() if update else b""
        if frame != self.frame:
            self.frame = frame
        for screen in self.screens:
            if screen.ended:
                continue
            if update and update.admits(screen.viewer):
                screen.show(self.frame)
            elif screen in present:
                screen.end(GONE)
            else:
                self.stale.set()
        self.plan_move()

    def plan_move(self) -> None:
        update = self.update
        due = str(update.version) if update and update.advance_after is not None else ""
        if self.moving and due != self.moving_from:
            self.moving.cancel()
            self.moving = None
        if update and update.advance_after is not None and not self.moving:
            self.moving_from = due
            self.moving = asyncio.create_task(self.move(due, update.advance_after))

    async def move(self, version: str, delay: float) -> None:
        assert self.feed.advance is not None
        await asyncio.sleep(delay)
        try:
            await self.movers.run(self.feed.advance, self.key, version)
        except Exception:
            logger.exception("Could not move in %s; trying again", address(self.feed.name, self.key))
            await asyncio.sleep(RETRY_SECONDS)
        self.moving = None
        self.stale.set()


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.channels: dict[str, Channel] = {}
        # A lane for each feed, so that a thinking bot never holds up a battle's foes.
        self.movers: dict[str, Lane] = {}
        self.streams = 0
        self.closing = False

    @property
    def full(self) -> bool:
        return self.streams >= MAX_STREAMS

    def open(self) -> None:
        self.loop, self.closing = asyncio.get_running_loop(), False

    def close(self) -> None:
        """End every stream, from any thread, so that the server can stop. Screens reconnect by themselves."""
        self._on_loop(self._end_all)

    def changed(self, changed_address: str | None = None) -> None:
        """Have one board drawn again, or all of them. Safe from any thread."""
        self._on_loop(lambda: self._mark_stale(changed_address))

    async def serve(
        self,
        feed: Source,
        key: int,
        viewer: str,
        write: Callable[[bytes], Awaitable[None]],
        hung_up: Awaitable[object],
    ) -> None:
        """Write a board's frames until the screen hangs up, loses its right to them, or the server stops."""
        name = address(feed.name, key)
        if feed.name not in self.movers:
            self.movers[feed.name] = Lane(feed.name, threads=2)
        if name not in self.channels:
            self.channels[name] = Channel(feed, key, self.movers[feed.name])
        channel, screen = self.channels[name], Screen(viewer)
        watcher = asyncio.ensure_future(hung_up)
        watcher.add_done_callback(lambda _: screen.end())
        self.streams += 1
        try:
            channel.join(screen)
            while not self.closing:
                await screen.wake.wait()
                screen.wake.clear()
                frame, screen.next_frame, last = screen.next_frame, b"", screen.ended
                if frame:
                    await write(frame)
                if last:
                    break
        finally:
            self.streams -= 1
            watcher.cancel()
            channel.screens.discard(screen)
            if not channel.screens:
                self.channels.pop(name).close()

    def _on_loop(self, callback: Callable[[], None]) -> None:
        # A shell command has no loop, and a stopped server's is closed. Neither has screens to tell.
        if self.loop:
            with suppress(RuntimeError):
                self.loop.call_soon_threadsafe(callback)

    def _mark_stale(self, changed_address: str | None) -> None:
        for name in [changed_address] if changed_address else self.channels:
            if channel := self.channels.get(name):
                channel.stale.set()

    def _end_all(self) -> None:
        self.closing = True
        for channel in self.channels.values():
            for screen in channel.screens:
                screen.end()


HUB = Hub()
