"""What a game declares in order to go live."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import connection, transaction
from django.http import HttpResponse

from tabletop.live import hub, postgres
from tabletop.live.updates import Update

__all__ = ["Channel", "Feed", "Subscription", "Update"]


@dataclass(frozen=True)
class Channel:
    """Where changes are announced. Code that writes needs only this, and not what draws the screens."""

    name: str

    def publish(self, key: int) -> None:
        """Redraw this key's screens, on every worker, once the present transaction has committed."""
        address = hub.address(self.name, key)
        if connection.vendor == "postgresql":
            postgres.notify(address)
        transaction.on_commit(lambda: hub.HUB.changed(address))


@dataclass(frozen=True)
class Feed(Channel):
    # Draws what every screen of this key may see, with no request. None if it is gone.
    render: Callable[[int], Update | None]
    # Makes a bot's or foe's move from the given Update.version. It runs only while a screen is watching,
    # and on every worker that has one, so it must do nothing if the game has moved on.
    advance: Callable[[int, str], object] | None = None

    def stream(self, key: int, viewer: str = "") -> "Subscription":
        return Subscription(self, key, viewer)


class Subscription(HttpResponse):
    """A view's leave to listen. The server keeps the connection, and lets the view's thread go."""

    def __init__(self, feed: Feed, key: int, viewer: str) -> None:
        # X-Accel-Buffering stops nginx from holding updates back.
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        super().__init__(content_type="text/event-stream", headers=headers)
        self.feed, self.key, self.viewer = feed, key, viewer
