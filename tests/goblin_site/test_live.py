"""Streams, through the real server."""

import json

import httpx
import pytest
from django.db import transaction
from django.urls import path

from goblin_site import urls
from tabletop.live import Feed, Update, hub


class Board:
    def __init__(self):
        self.number, self.viewers, self.drawings, self.moves_until = 0, {"ann", "bo"}, 0, 0

    def draw(self, key):
        self.drawings += 1
        wait = 0 if self.number < self.moves_until else None
        return Update(
            self.number, f"<p id=n>{self.number}</p>", viewers=set(self.viewers), advance_after=wait
        )

    def move(self, key, version):
        if version == str(self.number):
            self.number += 1


FEED = Feed("test", lambda key: BOARD.draw(key), lambda key, version: BOARD.move(key, version))
BOARD = Board()
urlpatterns = [path("stream/<viewer>", lambda request, viewer: FEED.stream(1, viewer)), *urls.urlpatterns]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def listen(server):
    BOARD.__init__()
    with httpx.Client(base_url=server.url, timeout=30, trust_env=False) as client:

        def listen(viewer):
            response = client.send(client.build_request("GET", f"/stream/{viewer}"), stream=True)
            return (line for line in response.iter_lines() if line and not line.startswith("id:"))

        yield listen


def shown(lines):
    return json.loads(next(lines).removeprefix("data: "))["html"]


def test_a_change_is_drawn_once_for_all_screens(listen):
    screens = [listen("ann")]
    assert shown(screens[0]) == "<p id=n>0</p>"
    screens += [listen("bo") for _ in range(5)]
    assert {shown(screen) for screen in screens[1:]} == {"<p id=n>0</p>"}
    BOARD.number = 1
    FEED.publish(1)
    assert {shown(screen) for screen in screens} == {"<p id=n>1</p>"}
    assert BOARD.drawings == 2


def test_a_page_of_the_first_release_is_told_to_reload_and_gets_no_board(server):
    page = {"Referer": f"{server.url}/page"}
    stream = httpx.get(f"{server.url}/stream/ann", headers=page, timeout=30, trust_env=False)
    assert stream.headers["Content-Type"] == "text/event-stream"
    assert stream.text.endswith("event: gone\ndata:\n\n") and "html" not in stream.text


def test_nothing_is_announced_before_the_commit(db, django_capture_on_commit_callbacks, monkeypatch):
    announced = []
    monkeypatch.setattr(hub.HUB, "changed", announced.append)
    with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
        FEED.publish(1)
        assert announced == []
    assert announced == ["test:1"]


def test_a_removed_viewer_gets_no_further_update(listen):
    ann, bo = listen("ann"), listen("bo")
    assert shown(ann) == shown(bo)
    BOARD.number, BOARD.viewers = 1, {"ann"}
    FEED.publish(1)
    assert shown(ann) == "<p id=n>1</p>"
    assert list(bo) == ["event: gone", "data:"]


def test_a_viewer_newer_than_the_last_drawing_is_let_in(listen):
    ann = listen("ann")
    shown(ann)
    BOARD.viewers.add("cy")
    assert shown(listen("cy")) == "<p id=n>0</p>"


def test_bots_move_while_someone_watches(listen):
    BOARD.moves_until = 3
    ann = listen("ann")
    while shown(ann) != "<p id=n>3</p>":
        pass
    assert BOARD.number == 3


def test_stopping_the_server_ends_open_streams(listen, server):
    ann = listen("ann")
    shown(ann)
    server.stop()
    assert list(ann) == []


def test_a_stream_beyond_the_limit_is_refused_with_the_reason(listen, monkeypatch):
    monkeypatch.setattr(hub, "MAX_STREAMS", 1)
    ann = listen("ann")
    shown(ann)
    assert "its limit" in next(listen("bo"))
