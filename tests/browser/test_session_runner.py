from datetime import UTC, datetime

from django.template.loader import render_to_string
from django.urls import reverse
from playwright.sync_api import expect

from battles.models import Battle
from battles.play.projectors import projector_of
from campaigns.starting import start_workshop
from runner.agenda import last_page
from runner.models import Scene
from runner.slides import slide_of
from tests.accounts.factories import UserFactory
from tests.battles.playing import declare
from tests.browser.looks import inspect
from tests.browser.sizes import LAPTOP, PROJECTOR
from tests.characters.factories import CharacterFactory
from workshops.models import Topic

AWKWARD = ["WHY MUST WE SHOUT? " * 60, "鐘" * 600, "w" * 900, "Yes.\n\n" * 30, "Incomprehensibilities " * 80]


def test_every_slide_fits_the_projector(screen):
    workshop = start_workshop(UserFactory(), "Spring", "UTC", place="W" * 200)
    sessions = list(workshop.sessions.all())
    for text in AWKWARD:
        awkward = workshop.sessions.first()
        awkward.topic.story_opening, awkward.topic.questions = text, text[:160]
        sessions.append(awkward)
    slides = {
        render_to_string("runner/_slide.html", {"slide": slide})
        for session in sessions
        for scene in Scene
        for number in range(1, last_page(session.topic, scene) + 1)
        if (slide := slide_of(session, scene, number))
    }
    page = screen(size=PROJECTOR)
    page.goto(projector_of(workshop).get_absolute_url())
    measured = page.evaluate(
        """slides => slides.map(html => {
            document.body.innerHTML = html;
            const box = document.querySelector(".slide-text, .slide-homework");
            const panel = (box.closest(".slide-page") ?? box).getBoundingClientRect();
            const {top, bottom} = box.getBoundingClientRect();
            const fits = top >= Math.max(0, panel.top) && bottom <= panel.bottom
                && box.scrollHeight <= box.clientHeight
                && box.scrollWidth <= box.clientWidth;
            return {fits, size: parseFloat(getComputedStyle(box).fontSize), text: box.innerText};
        })""",
        list(slides),
    )
    assert len(measured) > 100
    assert [slide["text"] for slide in measured if not slide["fits"] or slide["size"] < 46] == []


def read_through(laptop, projector, pages, first=1):
    for page in range(first, pages + 1):
        for screen in (laptop, projector):
            expect(screen.locator(".slide-foot")).to_contain_text(f"{page} of {pages}")
        laptop.keyboard.press("ArrowRight")


def test_a_whole_session_is_run_from_the_keyboard_and_the_projector_follows(screen):
    facilitator = UserFactory()
    workshop = start_workshop(facilitator, "Spring", "UTC")
    session = workshop.sessions.first()
    here, away = (CharacterFactory(membership__workshop=workshop).membership for _ in range(2))
    projector = screen(size=PROJECTOR)
    projector.goto(projector_of(workshop).get_absolute_url())
    laptop = screen(facilitator)
    laptop.goto(reverse("session_run", args=[workshop.pk, session.pk]))

    laptop.get_by_label(away.name, exact=True).uncheck()
    late = CharacterFactory(membership__workshop=workshop).membership
    expect(laptop.get_by_label(late.name, exact=True)).to_be_checked()
    laptop.keyboard.press("ArrowRight")
    expect(projector.get_by_text("Chapter 1")).to_be_visible()
    expect(laptop.get_by_text("Chapter 1", exact=True)).to_be_visible()
    laptop.keyboard.press("ArrowRight")
    expect(projector.get_by_text("Much Pondering")).to_be_visible()
    inspect(projector, "slide-story", [PROJECTOR])
    read_through(laptop, projector, last_page(session.topic, Scene.OPENING), first=2)

    laptop.get_by_role("button", name="Start the battle").press("Enter")
    expect(projector.get_by_text("Straw Dummy").first).to_be_visible()
    battle = Battle.objects.get()
    assert {hero.membership for hero in battle.heroes.all()} == {here, late}
    laptop.wait_for_url(f"**{battle.get_absolute_url()}")
    inspect(laptop, "console-in-session", [LAPTOP])
    laptop.keyboard.press("n")
    expect(laptop.get_by_role("dialog")).to_contain_text("You are Mrs Thrupp")
    laptop.keyboard.press("n")
    laptop.keyboard.press("m")
    read_through(laptop, projector, last_page(session.topic, Scene.MIDDLE))

    laptop.wait_for_url(f"**{battle.get_absolute_url()}")
    declare(battle)
    laptop.reload()
    laptop.get_by_role("button", name="Close the battle").press("Enter")
    laptop.locator(".session-bar .primary").wait_for()
    laptop.wait_for_load_state()
    laptop.keyboard.press("ArrowRight")
    expect(projector.get_by_text("affect his mark")).to_be_visible()
    read_through(laptop, projector, last_page(session.topic, Scene.WIN))

    expect(laptop.locator(".question-list")).to_be_visible()
    questions = list(session.topic.discussion_questions.all())
    laptop.keyboard.press(str(len(questions)))
    expect(projector.get_by_text(questions[-1].text)).to_be_visible()
    inspect(projector, "slide-question", [PROJECTOR])
    laptop.get_by_role("form", name="Session").get_by_role("button", name="Wrap-up").press("Enter")
    expect(projector.get_by_text("Before next time")).to_be_visible()
    inspect(projector, "slide-wrap-up", [PROJECTOR])
    laptop.get_by_role("button", name="Open the homework").press("Enter")
    expect(laptop.get_by_text("Homework is open")).to_be_visible()
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_text("is finished")).to_be_visible()
    expect(projector.locator(".slide")).to_have_count(0)


def test_enter_begins_the_story_after_the_link_to_join_is_copied(screen, cast, monkeypatch):
    monkeypatch.setattr("runner.views.sessions.is_this_computer_only", lambda request: False)
    laptop = screen(cast.facilitator.user)
    laptop.context.grant_permissions(["clipboard-read", "clipboard-write"])
    laptop.goto(reverse("session_run", args=[cast.workshop.pk, cast.session.pk]))
    copy = laptop.get_by_role("button", name="Copy the link to join")
    copy.click()
    expect(copy).not_to_be_focused()
    assert laptop.evaluate("navigator.clipboard.readText()").endswith(cast.workshop.join_path)
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_text("Who is here?")).to_have_count(0)


def test_a_walk_in_is_added_without_losing_the_way_back(screen, cast, starter_content):
    laptop = screen(cast.facilitator.user)
    laptop.goto(reverse("session_run", args=[cast.workshop.pk, cast.session.pk]))
    laptop.get_by_label("Someone without a phone?").fill("Wren")
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_label("Wren", exact=True)).to_be_checked()
    expect(laptop.get_by_label("Someone without a phone?")).to_be_focused()


def test_a_double_click_adds_a_walk_in_quietly_and_a_refusal_leaves_a_page_that_reloads(
    screen, cast, starter_content
):
    laptop = screen(cast.facilitator.user)
    laptop.goto(reverse("session_run", args=[cast.workshop.pk, cast.session.pk]))
    name, add = laptop.get_by_label("Someone without a phone?"), laptop.get_by_role("button", name="Add")
    name.fill("Sample Wren")
    is_dropped = add.evaluate("""it => [1, 2].map(() =>
        !it.form.dispatchEvent(new SubmitEvent("submit", {bubbles: true, cancelable: true})))""")
    assert is_dropped == [False, True]
    for answer in ("Sample Wren plays", "Add an initial"):
        name.fill("Sample Wren")
        add.click()
        expect(laptop.get_by_text(answer)).to_be_visible()
    laptop.wait_for_load_state()
    expect(name).to_be_focused()
    assert laptop.reload().request.method == "GET"


def test_a_dated_wrap_up_keeps_one_row_of_buttons_and_enter_works_after_a_click_on_the_bar(screen, cast):
    Topic.objects.update(opened=False, opens_at=datetime(2037, 12, 28, 20, tzinfo=UTC))
    laptop = screen(cast.facilitator.user)
    laptop.goto(reverse("session_run", args=[cast.workshop.pk, cast.session.pk]))
    laptop.get_by_role("button", name="Wrap-up").click()
    onward = laptop.get_by_role("button", name="Open the homework")
    top, back = onward.bounding_box()["y"], laptop.locator("#back").bounding_box()
    assert top < back["y"] + back["height"]
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_text("Homework is open")).to_be_visible()
