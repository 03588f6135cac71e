"""The page's side of live updates, on a board that exists only here."""

import pytest
from django.http import HttpResponse
from django.template import engines
from django.urls import path
from playwright.sync_api import expect

from goblin_site import middleware, static_files, urls
from tabletop.live import Feed, Update

board = {}
PAGE = """{% extends "base.html" %}{% block content %}
<div data-live="/stream" hx-swap="morph"><div id="board"></div>
<div id="hand" data-private="/hand" data-private-key="1"></div></div>
<script type="module" src="{% static 'tabletop/live.js' %}"></script>{% endblock %}"""


def draw(key=1):
    step = board["step"]
    html = f"""<div id="board" data-version="{step}"> {"<b>odd</b>" * (step % 2)}
        <p id="said" data-announce="Step {step}">Step {step}</p>
        <form id="form" hx-post="/act"><input name="note" aria-label="Note">
        <input type="checkbox" name="pick" value="7" aria-label="Pick"><button>Act</button></form></div>"""
    return Update(step, html, private_versions={"1": str(step // 2 + 1)})


def act(request):
    board["step"] += 1
    return HttpResponse(draw().html)


def hand(request):
    version = draw().private_versions["1"]
    return HttpResponse(
        f'<div id="hand" data-private="/hand" data-private-key="1" data-private-version="{version}">'
        f"Hand {version}"
    )


FEED = Feed("page-test", draw)
urlpatterns = [
    path("page", lambda request: HttpResponse(engines["django"].from_string(PAGE).render({}, request))),
    path("stream", lambda request: FEED.stream(1)),
    path("act", act),
    path("hand", hand),
    *urls.urlpatterns,
]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def page(screen):
    board["step"] = 0
    page = screen()
    # Safari 15 lacks it.
    page.add_init_script("delete AbortSignal.timeout")
    page.goto("/page")
    expect(page.locator("#said")).to_have_text("Step 0")
    return page


def step_to(number):
    board["step"] = number
    FEED.publish(1)


def test_an_update_keeps_a_half_made_choice_and_is_announced(page):
    page.get_by_label("Pick").check()
    page.get_by_label("Note").fill("half a thou")
    for number in (1, 2):
        step_to(number)
        expect(page.locator("#announcer")).to_contain_text(f"Step {number}")
        expect(page.get_by_label("Note")).to_have_value("half a thou")
        expect(page.get_by_label("Note")).to_be_focused()
        expect(page.get_by_label("Pick")).to_be_checked()


def test_the_private_part_follows_its_version(page):
    expect(page.locator("#hand")).to_have_text("Hand 1")
    step_to(2)
    expect(page.locator("#hand")).to_have_text("Hand 2")


def test_a_screen_never_goes_back_to_an_older_step(page):
    step_to(10)
    expect(page.locator("#hand")).to_have_text("Hand 6")
    step_to(9)
    expect(page.locator("#hand")).to_have_text("Hand 5")
    expect(page.locator("#said")).to_have_text("Step 10")


def test_the_answer_to_an_action_is_drawn(page):
    page.get_by_role("button", name="Act").click()
    expect(page.locator("#said")).to_have_text("Step 1")


def test_a_screen_says_when_it_is_offline_and_catches_up_after_a_restart(page, screen, server):
    screen.expected += ["ERR_CONNECTION"]
    server.stop()
    expect(page.locator("#connection")).to_contain_text("Offline")
    board["step"] = 5
    server.start()
    expect(page.locator("#said")).to_have_text("Step 5")
    expect(page.locator("#connection")).to_be_empty()


def test_a_page_left_open_over_an_upgrade_reloads_itself(page, screen, server, monkeypatch):
    screen.expected += ["ERR_CONNECTION"]
    # The page is outdated, and its game is not gone.
    page.evaluate("document.querySelector('[data-live]').dataset.gone = '/elsewhere'")
    server.stop()
    for module in (static_files, middleware):
        monkeypatch.setattr(module, "edition", lambda: "later")
    server.start()
    expect(page.locator("script[src*='/v-later/tabletop/live.js']")).to_be_attached()
    step_to(3)
    expect(page.locator("#said")).to_have_text("Step 3")
