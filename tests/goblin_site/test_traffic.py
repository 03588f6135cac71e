"""Lanes, compression and static files, mostly through the real server."""

import threading
import zlib
from random import Random
from types import SimpleNamespace

import httpx
import pytest
from django.templatetags.static import static
from django.urls import reverse

from goblin_site import traffic
from goblin_site.compression import MOST_PULSES, SECRET_LINKS, GzipStream
from tabletop.live.hub import PULSE
from tests.battles.playing import start
from tests.first_release.surface import routes

BATTLE = "/workshops/1/battles/2/"


@pytest.fixture
def browser_of(server, client):
    def browser_of(user):
        client.force_login(user)
        cookies = {"sessionid": client.cookies["sessionid"].value, "csrftoken": "0" * 32}
        headers = {"X-CSRFToken": cookies["csrftoken"]}
        return httpx.Client(
            base_url=server.url, cookies=cookies, headers=headers, timeout=60, trust_env=False
        )

    return browser_of


@pytest.mark.parametrize(
    ("method", "path", "size", "lane"),
    [
        ("POST", f"{BATTLE}move/", 50, "live"),
        ("GET", f"{BATTLE}hero/", 0, "live"),
        ("GET", BATTLE, 0, "pages"),
        ("POST", "/join/ABC/", 50, "passwords"),
        ("GET", "/join/ABC/", 0, "pages"),
        ("POST", "/sign-in/forgotten/", 50, "mail"),
        ("GET", "/sign-in/campus/", 0, "campus"),
        ("POST", "/workshops/1/topics/1/activities/challenge/", 3_000_000, "pictures"),
        ("POST", "/workshops/1/topics/1/activities/challenge/", 3000, "pages"),
        ("GET", "/no/such/page/", 0, "pages"),
    ],
)
def test_each_kind_of_work_has_its_lane(method, path, size, lane):
    scope = {"method": method, "path": path, "headers": [(b"content-type", b"multipart/form-data")]}
    assert traffic.lane_for(scope, size).name == lane


def test_the_routes_that_are_listed_exist():
    assert {*traffic.ROUTES, *traffic.POSTED_ROUTES, *SECRET_LINKS} <= {name for _, name in routes()}


def test_a_move_is_made_while_every_other_lane_is_full(browser_of, cast):
    battle, released = start(cast), threading.Event()
    for lane in (traffic.PAGES, traffic.PASSWORDS, traffic.PICTURES, traffic.MAIL, traffic.CAMPUS):
        for _ in range(lane.threads):
            lane.start(released.wait)
    try:
        move = reverse("battle_move", args=[cast.workshop.pk, battle.pk])
        assert browser_of(cast.participant.user).post(move, data={"step": 0, "choice": "end"}).is_success
    finally:
        released.set()


@pytest.mark.parametrize(("arrivals", "waits"), [(0, False), (7, False), (8, True), (300, True)])
def test_pages_wait_for_a_rush_to_be_read_and_for_nothing_less(monkeypatch, arrivals, waits):
    slept = []
    monkeypatch.setattr(traffic, "time", SimpleNamespace(monotonic=lambda: sum(slept), sleep=slept.append))
    right_of_way = traffic.RightOfWay()
    for _ in range(arrivals):
        right_of_way.note_arrival()
    right_of_way.let_a_rush_in()
    assert sum(slept) == pytest.approx(traffic.RUSH_SECONDS if waits else 0)


def test_a_stream_of_shared_frames_is_one_whole_gzip_file():
    stream, frames = GzipStream(), [b"data: one\n\n" * 40, b"data: two\n\n"]
    reader = zlib.decompressobj(zlib.MAX_WBITS | 16)
    assert [reader.decompress(stream.add(frame)) for frame in frames] == frames
    assert reader.decompress(stream.end()) == b"" and reader.eof


@pytest.mark.parametrize(("pulses", "is_small"), [(0, True), (3, True), (MOST_PULSES + 1, False)])
def test_a_board_is_sent_as_its_differences_from_the_last(pulses, is_small):
    board = Random(1).randbytes(3000)
    stream, frames = GzipStream(), [board, *[PULSE] * pulses, board + b"and one more line"]
    sent, reader = [stream.add(frame) for frame in frames], zlib.decompressobj(zlib.MAX_WBITS | 16)
    assert [reader.decompress(packed) for packed in sent] == frames
    assert (len(sent[-1]) < 100) == is_small


def test_screens_in_step_share_a_compression_and_one_that_skipped_a_board_gets_its_own():
    first, second, third = (b"data: a board, which is number %d\n\n" % number for number in range(3))
    lives = [[first, second, third], [second, third], [first, third]]
    last = []
    for frames in lives:
        stream, reader = GzipStream(), zlib.decompressobj(zlib.MAX_WBITS | 16)
        sent = [stream.add(frame) for frame in frames]
        assert [reader.decompress(packed) for packed in sent] == frames
        last.append(sent[-1])
    assert last[0] is last[1] and last[2] is not last[0]


def test_a_board_reaches_a_phone_compressed(browser_of, cast):
    url = reverse("battle_stream", args=[cast.workshop.pk, start(cast).pk])
    with browser_of(cast.participant.user).stream("GET", url) as stream:
        assert "Rat 1" in next(line for line in stream.iter_lines() if line.startswith("data:"))
        assert stream.headers["Content-Encoding"] == "gzip" and stream.num_bytes_downloaded <= 2048


@pytest.mark.parametrize(
    ("route", "asked_by", "encoding"),
    [
        ("workshop_home", "same-origin", "gzip"),
        ("workshop_home", "cross-site", None),
        ("projector_links", "same-origin", None),
    ],
)
def test_a_page_is_compressed_unless_that_could_give_away_a_secret(client, cast, route, asked_by, encoding):
    client.force_login(cast.facilitator.user)
    headers = {"Accept-Encoding": "gzip", "Sec-Fetch-Site": asked_by}
    assert (
        client.get(reverse(route, args=[cast.workshop.pk]), headers=headers).get("Content-Encoding")
        == encoding
    )


def test_static_files_are_kept_until_they_change_and_old_addresses_still_work(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        today = client.get(static("site/base.css"))
        assert "immutable" in today.headers["Cache-Control"] and today.headers["Content-Encoding"] == "gzip"
        for old in ("/static/site/base.css", "/static/v-00000000/site/base.css"):
            answer = client.get(old)
            assert answer.text == today.text and "immutable" not in answer.headers["Cache-Control"]
            assert client.get(old, headers={"If-None-Match": today.headers["ETag"]}).status_code == 304
        assert client.get("/static/site/%2e%2e/%2e%2e/settings.py").status_code == 404
