"""A whole discussion: two facilitators, a projector and two phones."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace
from playwright.sync_api import expect

from battles.play.projectors import projector_of
from discussions.kinds import Evidence
from discussions.models import Answer, Discussion
from discussions.questions import fill_topic
from discussions.results import results_of
from runner.agenda import ScenePage
from runner.models import Scene
from runner.running import go_to
from tests.battles.playing import finish, start
from tests.browser.looks import inspect
from tests.browser.sizes import PHONE, PROJECTOR
from tests.discussions.fighting import RAT, hit
from tests.discussions.room import ANONYMOUS, CHOICE, NAMED, SPARE, TALK, Sitting
from tests.workshops.factories import MembershipFactory


def press(laptop, label):
    """The right arrow, once its button says what is expected of it."""
    expect(laptop.locator("#onward")).to_contain_text(label)
    laptop.keyboard.press("ArrowRight")


def pick(phone, option):
    phone.get_by_label(option).check()
    phone.get_by_role("button", name="Send").click()
    expect(phone.locator("#answering")).to_contain_text("Your answer is in.")


def write(phone, words):
    phone.get_by_label("Your answer").fill(words)
    phone.get_by_role("button", name="Send").click()


def open_screen(screen, person, url, **options):
    page = screen(person and person.user, **options)
    page.goto(url)
    return page


def test_a_whole_discussion_is_run_with_the_right_arrow(screen, cast):
    workshop, session = cast.workshop, cast.session
    poll = replace(CHOICE, ask_twice=True, evidence=Evidence.TARGETS)
    fill_topic(cast.topic, [poll, SPARE, ANONYMOUS, TALK])
    battle = start(cast, session=session)
    hit(battle, RAT, 3)
    finish(battle)
    go_to(session, ScenePage(Scene.WIN))

    runner = reverse("session_run", args=[workshop.pk, session.pk])
    laptop = open_screen(screen, cast.facilitator, runner)
    helper = open_screen(screen, MembershipFactory(workshop=workshop, facilitator=True), runner)
    projector = open_screen(screen, None, projector_of(workshop).get_absolute_url(), size=PROJECTOR)
    maria, sam = (
        open_screen(screen, person, reverse("battle_now", args=[workshop.pk]), size=PHONE)
        for person in (cast.participant, cast.classmate)
    )

    # The debrief.
    press(laptop, "To the discussion")
    expect(projector.get_by_text("How the battle went")).to_be_visible()
    expect(maria.get_by_text("What Ash did")).to_be_visible()

    # A poll, then pairs, then the poll again.
    press(laptop, "First question")
    expect(maria.get_by_label("Too soon")).to_be_visible()
    inspect(maria, "discussion-poll", [PHONE])
    pick(maria, "Too soon")
    for page in (projector, helper):
        expect(page.get_by_text("1 of 2 answered").first).to_be_visible()
    pick(sam, "Too late")
    expect(projector.locator(".bars")).to_have_count(0)
    press(laptop, "Show the answers")
    expect(projector.locator(".bar b")).to_have_text(["1", "0", "1"])
    press(laptop, "Talk in pairs")
    expect(maria.locator(".partners")).to_contain_text(cast.classmate.name)
    for page in (projector, maria, helper):
        expect(page.locator("[data-ends]")).to_contain_text(":")
    press(laptop, "Ask it again")
    pick(maria, "Too late")
    helper.get_by_text("Count a show of hands").click()
    helper.get_by_label("On time").fill("4")
    helper.get_by_role("button", name="Save the count").click()
    expect(laptop.get_by_text("5 of 5 answered").first).to_be_visible()
    press(laptop, "Show the answers")
    expect(projector.locator(".bar b")).to_have_text(["1", "0", "0", "4", "1", "1"])
    inspect(projector, "discussion-poll-twice", [PROJECTOR])

    # Anonymous words, which outlast a reload and a lost connection.
    press(laptop, "Next question")
    expect(maria.get_by_text("Your name is not stored")).to_be_visible()
    maria.get_by_label("Your answer").fill("At the <b>troll</b>")
    maria.reload()
    expect(maria.get_by_label("Your answer")).to_have_value("At the <b>troll</b>")
    maria.get_by_role("button", name="Send").dblclick()
    screen.expected += ["ERR_INTERNET_DISCONNECTED", "htmx:afterRequest", "htmx:sendError"]
    expect(sam.get_by_label("Your answer")).to_be_visible()
    sam.context.set_offline(True)
    write(sam, "Something rude")
    expect(sam.get_by_text("Not sent yet")).to_be_visible()
    sam.context.set_offline(False)
    helper.locator(".desk-notes li", has_text="Something rude").get_by_role("button", name="Hide").click()
    expect(laptop.locator(".desk-notes .hidden")).to_have_count(1)
    press(laptop, "Show the answers")
    expect(projector.locator(".room-wall p")).to_have_text(["At the <b>troll</b>"])
    sam.get_by_role("button", name="Upvote").click()
    expect(projector.locator(".room-wall")).to_contain_text("▲ 1")
    helper.get_by_role("button", name="Spotlight").click()
    expect(projector.locator(".room-spotlight")).to_contain_text("troll")
    expect(maria.locator(".spotlit")).to_contain_text("troll")
    assert maria.evaluate("JSON.stringify([sessionStorage, localStorage])").count("troll") == 0

    # Talk, with the room's points typed, and a question that nobody planned.
    press(laptop, "Next question")
    expect(laptop.get_by_role("heading", name="The room’s points")).to_be_visible()
    laptop.get_by_label("A point from the room").fill("Nobody read the rules")
    laptop.keyboard.press("Enter")
    expect(projector.locator(".room-wall")).to_contain_text("Nobody read the rules")
    expect(laptop.get_by_label("A point from the room")).to_be_empty()
    laptop.get_by_text("Ask a question on the spot").click()
    laptop.get_by_label("The question", exact=True).fill("Shall we play again?")
    laptop.get_by_label("A scale").check()
    laptop.get_by_role("button", name="Ask it now").click()
    pick(sam, "Very much")
    press(laptop, "Show the answers")
    expect(projector.get_by_text("average 5.0")).to_be_visible()
    press(laptop, "Wrap up")
    for page in (projector, helper, maria):
        expect(page.get_by_role("heading", name="To finish")).to_be_visible()

    asked = [result.asking.text for result in results_of(session)]
    assert asked == [poll.text, ANONYMOUS.text, TALK.text, "Shall we play again?"]
    assert list(Answer.objects.filter(asking__anonymous=True).values_list("membership")) == [(None,)] * 2


def test_a_wall_can_be_read_with_3_answers_and_with_300(screen, cast):
    sitting = Sitting(cast, replace(NAMED, text="What would you change in your own course, and why? " * 3))
    sitting.move("reveal")
    projector = screen(size=PROJECTOR)
    sentence = "Let students try the hard thing early, where a mistake is cheap. "
    for count, length, smallest in ((3, 60, 44), (3, 280, 28), (300, 20, 26), (300, 110, 26), (300, 280, 26)):
        Answer.objects.all().delete()
        words = (sentence * 5)[:length]
        Answer.objects.bulk_create(Answer(asking=sitting.asking, text=words) for _ in range(count))
        projector.goto(projector_of(cast.workshop).get_absolute_url())
        size, fits = projector.locator(".room-wall").evaluate(
            "ul => [parseFloat(getComputedStyle(ul).fontSize), ul.offsetHeight <= ul.parentNode.clientHeight]"
        )
        assert fits and size >= smallest, (count, length, size)


def test_a_timer_that_has_run_out_says_so_on_a_screen_that_also_shows_battles(screen, cast):
    Sitting(cast, replace(TALK, in_pairs=True))
    Discussion.objects.update(timer_ends_at=timezone.now() - timedelta(minutes=1))
    projector = open_screen(screen, None, projector_of(cast.workshop).get_absolute_url(), size=PROJECTOR)
    timer = projector.get_by_role("timer")
    expect(timer).not_to_be_empty()
    after_a_redraw = "timer => (document.dispatchEvent(new Event('live:drawn')), timer.textContent)"
    assert timer.evaluate(after_a_redraw) == "Time is up"
