"""Nothing that happens to a browser or the site takes a participant's words."""

import errno

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.backends.utils import CursorWrapper
from django.urls import reverse
from playwright.sync_api import expect

from crystals.activities import Activity
from crystals.models import Draft
from crystals.submissions import hand_in
from tests.accounts.factories import PASSWORD
from tests.browser.looks import inspect
from tests.browser.sizes import PHONE
from tests.crystals.factories import picture

WORDS = "An hour of thought: 足場 سقالات 🧗"


@pytest.fixture
def form(screen, cast):
    def open_form(activity="video"):
        page = screen(cast.participant.user, PHONE)
        page.goto(reverse("activity", args=[cast.workshop.pk, cast.topic.pk, activity]))
        return page

    return open_form


def box(page):
    return page.locator("textarea[name=text]")


def state(page):
    return page.locator("[data-draft-state]")


def send(page):
    page.locator("form[data-draft] button.primary").click()


def send_and_win(page, cast, words=WORDS):
    send(page)
    page.wait_for_url(lambda url: "/activities/" not in url)
    assert cast.participant.submissions.get().text == words
    won = reverse("crystal_won", args=[cast.workshop.pk, cast.participant.awards.get().pk])
    assert page.url.endswith(won) and not Draft.objects.exists()
    assert not page.evaluate("Object.keys(localStorage).filter(key => key.includes('draft'))")


def test_a_draft_survives_a_reload_and_follows_its_writer_to_another_device(form, cast):
    phone = form()
    box(phone).fill(WORDS)
    phone.reload()
    expect(box(phone)).to_have_value(WORDS)
    expect(state(phone)).to_have_text("Draft saved.")
    laptop = form()
    expect(box(laptop)).to_have_value(WORDS)
    send_and_win(laptop, cast)


def test_handing_in_on_one_device_keeps_the_draft_written_on_another(form, cast):
    laptop, phone = form(), form()
    for page, words in ((laptop, WORDS), (phone, "A quick line")):
        box(page).fill(words)
        expect(state(page)).to_have_text("Draft saved.")
    send(phone)
    phone.wait_for_url(lambda url: "/activities/" not in url)
    laptop.reload()
    expect(box(laptop)).to_have_value(WORDS)
    assert cast.participant.submissions.get().text == "A quick line"


def test_nothing_can_be_typed_while_work_is_on_its_way(form, screen):
    screen.expected.append("ERR_FAILED")
    page, held = form(), []
    page.route(page.url, lambda route: held.append(route))
    box(page).fill(WORDS)
    with page.expect_request(page.url):
        send(page)
    expect(box(page)).not_to_be_editable()
    while not held:
        page.wait_for_timeout(20)
    held[0].abort()
    expect(box(page)).to_be_editable()


def test_words_survive_a_dead_connection_and_a_closed_tab(form, screen, cast):
    screen.expected.append("ERR_INTERNET_DISCONNECTED")
    page = form()
    context, url = page.context, page.url
    context.set_offline(True)
    box(page).fill(WORDS)
    expect(state(page)).to_contain_text("safe on this device")
    send(page)
    expect(page.locator("[data-problems]")).to_contain_text("Not sent. The site cannot be reached.")
    inspect(page, "writing-offline", [PHONE])
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(url)
    expect(box(page)).to_have_value(WORDS)
    send_and_win(page, cast)


def test_words_survive_an_expired_login(form, cast):
    page = form()
    Session.objects.all().delete()
    box(page).fill(WORDS)
    send(page)
    page.locator("[data-problems]").get_by_role("link", name="Sign in again").click()
    page.get_by_label("Email address").fill(cast.participant.user.email)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(box(page)).to_have_value(WORDS)
    send_and_win(page, cast)


def test_a_form_whose_token_has_expired_still_goes_through(form, screen, cast):
    screen.expected.append("status of 403")
    page = form()
    page.context.clear_cookies(name="csrftoken")
    box(page).fill(WORDS)
    send_and_win(page, cast)


def test_a_stale_form_shows_both_texts_before_it_replaces_one(form, cast):
    page = form()
    hand_in(cast.participant, cast.topic, Activity.VIDEO, {"text": "From the other tab"})
    box(page).fill(WORDS)
    send(page)
    expect(page.locator("[data-problems]")).to_contain_text("From the other tab")
    inspect(page, "writing-stale", [PHONE])
    send(page)
    expect(page.locator("article")).to_contain_text(WORDS)
    assert cast.participant.awards.count() == 1


def test_a_validation_error_keeps_the_words_and_the_chosen_file(form, cast):
    page = form("challenge")
    box(page).fill(WORDS)
    page.get_by_label("A link").fill("ftp://example.org")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": picture().read()}
    page.get_by_label("A file or picture").set_input_files(file)
    send(page)
    expect(page.locator(".errorlist")).to_contain_text("Only web links")
    expect(page.get_by_label("A link")).to_be_focused()
    page.get_by_label("A link").fill("example.org")
    send_and_win(page, cast)
    assert cast.participant.submissions.get().attachment_name == "map.png"


@pytest.mark.parametrize(
    ("failing", "error", "cause"),
    [
        (("INSERT", "UPDATE"), OSError(errno.ENOSPC, "No space left on device"), "disk is full"),
        ("", OperationalError("the connection is closed"), "cannot reach its database"),
    ],
    ids=["full disk", "lost database"],
)
def test_a_failed_save_says_why_and_does_not_stop_the_next(
    form, screen, cast, monkeypatch, failing, error, cause
):
    screen.expected.append("status of 503")
    page = form()
    execute = CursorWrapper.execute

    def fail(cursor, sql, params=None):
        if sql.startswith(failing):
            raise error
        return execute(cursor, sql, params)

    with monkeypatch.context() as patch:
        patch.setattr(CursorWrapper, "execute", fail)
        box(page).fill(WORDS)
        expect(state(page)).to_contain_text(cause)
        send(page)
        expect(page.locator("[data-problems]")).to_contain_text(cause)
    expect(state(page)).to_have_text("Draft saved.")
    assert Draft.objects.get().fields["text"] == WORDS
    send_and_win(page, cast)


def test_the_preview_follows_the_text(form):
    page = form("blog")
    box(page).fill("A **bold** idea")
    page.get_by_text("Preview", exact=True).click()
    expect(page.locator("[data-preview-text] strong")).to_have_text("bold")
    box(page).fill("A **better** idea")
    expect(page.locator("[data-preview-text] strong")).to_have_text("better")
    inspect(page, "writing-preview", [PHONE])


def test_an_evaluations_draft_stays_on_the_device(form):
    page = form("evaluation")
    page.get_by_label("Agree", exact=True).first.check()
    page.get_by_label("What would you change?").fill(WORDS)
    page.reload()
    expect(page.get_by_label("Agree", exact=True).first).to_be_checked()
    expect(page.get_by_label("What would you change?")).to_have_value(WORDS)
    assert not Draft.objects.exists()


def test_a_comment_survives_a_reload_and_leaves_the_box_empty_once_sent(screen, cast):
    post = hand_in(cast.classmate, cast.topic, Activity.BLOG, {"text": "A post", "shared": True})
    page = screen(cast.participant.user, PHONE)
    page.goto(post.get_absolute_url())
    box(page).fill(WORDS)
    page.reload()
    send(page)
    expect(page.locator(".comment")).to_contain_text(WORDS)
    expect(box(page)).to_have_value("")


def test_the_review_queue_works_by_keyboard(screen, cast):
    for activity in (Activity.VIDEO, Activity.READING, Activity.CHALLENGE):
        hand_in(cast.participant, cast.topic, activity, {"text": f"My {activity}"})
    page = screen(cast.facilitator.user)
    page.goto(reverse("review_queue", args=[cast.workshop.pk]))

    def press(key, leads_to):
        page.keyboard.press(key)
        expect(page.locator("main")).to_contain_text(leads_to)
        page.wait_for_load_state()

    def write(feedback):
        page.keyboard.press("f")
        page.keyboard.type(feedback)

    press("j", "My reading")
    press("k", "My video")
    write("A fair point")
    press("Control+Enter", "My reading")
    press("r", "Say what to change")
    page.keyboard.type("Say more")
    page.keyboard.press("Escape")
    press("r", "My challenge")
    write("Not yours")
    page.keyboard.press("Escape")
    press("x", "Nothing is waiting")
    assert list(cast.participant.submissions.values_list("status", "feedback")) == [
        ("done", "A fair point"),
        ("returned", "Say more"),
        ("revoked", "Not yours"),
    ]
