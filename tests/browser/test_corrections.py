"""Mistakes, and putting them right, told as stories."""

import io
import re
import zipfile
from pathlib import Path

from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from crystals.activities import Activity
from crystals.amounts import Amounts
from crystals.ledger import pay, totals
from crystals.models import AwardKind, Draft, Submission
from crystals.review import revoke_award
from crystals.submissions import hand_in
from tests.accounts.factories import PASSWORD
from tests.battles import playing
from tests.browser.looks import inspect
from tests.browser.sizes import PHONE
from tests.characters.factories import CharacterFactory
from tests.workshops.factories import MembershipFactory
from workshops.members import add_place
from workshops.rosters.importing import import_people
from workshops.rosters.roster import Person


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


# One person, one place


def join_as(phone, name, address):
    phone.get_by_label("Your name").fill(name)
    phone.get_by_label("Email address").fill(address)
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    press(phone, "Join")


def on_the_roster_with_a_win(cast):
    [ada] = import_people(cast.workshop, [Person("Ada Okafor", "ada@example.edu")])
    CharacterFactory(membership=ada, name="Rowan")
    playing.finish(playing.start(cast, [ada]))
    return ada


def test_she_joins_by_code_and_one_tap_at_attendance_gives_her_her_hero(screen, cast):
    ada = on_the_roster_with_a_win(cast)
    desk, phone = screen(cast.facilitator.user), screen(size=PHONE)
    desk.goto(reverse("session_run", args=[cast.workshop.pk, cast.session.pk]))
    desk.get_by_label(cast.classmate.name).uncheck()
    phone.goto(cast.workshop.join_path)
    join_as(phone, "Ada", "ada@example.edu")
    expect(phone.get_by_role("heading", name="A place is waiting for you")).to_be_visible()

    let_in = desk.get_by_role("button", name="Yes, let them in")
    expect(let_in).to_be_visible()
    inspect(desk, "attendance-with-a-request")
    let_in.click()
    expect(desk.locator("main")).to_contain_text("Ada is in")
    expect(desk.get_by_label(cast.classmate.name)).not_to_be_checked()
    expect(phone.locator(".own-hero")).to_contain_text("Rowan Level 24")
    assert cast.workshop.memberships.get(user__email="ada@example.edu") == ada
    assert cast.workshop.memberships.count() == 4


def test_her_link_in_his_browser_then_two_places_become_one_and_go_with_her_account(screen, cast):
    listed = on_the_roster_with_a_win(cast)
    joined = MembershipFactory(workshop=cast.workshop, user__name="Ada Okafor")
    CharacterFactory(membership=joined, name="Thistle")
    hand_in(joined, cast.topic, Activity.VIDEO, {"text": "My private reflection"})

    page = screen(cast.classmate.user, PHONE)
    page.goto(listed.invitation.path)
    expect(page.locator("main")).to_contain_text("This invitation is for Ada Okafor, but this browser")
    inspect(page, "invitation-in-another-browser")
    press(page, "Sign out, and go on as Ada Okafor")
    join_as(page, "Ada Okafor", joined.user.email)
    follow(page, "See them as one place")
    page.get_by_label("Rowan, as a level 25").check()
    press(page, "Merge them")
    expect(page.locator(".own-hero")).to_contain_text("Rowan Level 25")

    page.goto(reverse("account_delete"))
    data = zipfile.ZipFile(io.BytesIO(page.request.get(reverse("my_data")).body())).read("data.json")
    assert b"My private reflection" in data and b"Rowan" in data
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Current password").fill(PASSWORD)
    press(page, "Delete my account")
    expect(page.locator("main")).to_contain_text("Your account is deleted")
    assert not cast.workshop.memberships.filter(name__contains="Ada").exists()
    assert not Submission.objects.exists()


def test_the_facilitator_is_shown_a_walk_in_who_is_on_the_roster_and_merges_them(screen, cast):
    listed = on_the_roster_with_a_win(cast)
    walk_in = add_place(cast.workshop, "Ada O.")
    for place in (listed, walk_in):
        hand_in(place, cast.topic, Activity.VIDEO, {"text": "On paper"}, entered_by=cast.facilitator)
    desk = screen(cast.facilitator.user)
    desk.goto(reverse("workshop_home", args=[cast.workshop.pk]))
    follow(desk, "1 person who may be listed twice")
    follow(desk, "Compare Ada Okafor and Ada O.")
    expect(desk.locator("main")).to_contain_text("Rowan is the hero, at level 25")
    press(desk, "Merge them")
    expect(desk.locator("main")).to_contain_text("Ada Okafor now has one place")
    expect(desk.get_by_role("link", name="Ada O")).to_have_count(1)


# Writing belongs to its writer

WORDS = "An hour of thought about my first week"


def open_activity(page, cast, activity):
    page.goto(reverse("activity", args=[cast.workshop.pk, cast.topic.pk, activity]))
    return page.locator("textarea[name=text]")


def sign_in_as(page, place):
    page.get_by_label("Email address").fill(place.user.email)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "/sign-in/" not in url)


def drafts_on_device(page):
    return page.evaluate("Object.keys(localStorage).filter(key => key.includes('draft'))")


def test_her_reflection_stays_hers_when_he_signs_in_beside_it(screen, cast):
    screen.expected.append("status of 403")
    hers = screen(cast.participant.user, PHONE)
    box = open_activity(hers, cast, "video")
    Session.objects.all().delete()
    his = hers.context.new_page()
    his.goto(reverse("account_login"))
    sign_in_as(his, cast.classmate)
    box.fill(WORDS)
    expect(hers.locator("[data-draft-state]")).to_contain_text("Someone else has signed in")
    press(hers, "Hand in")
    expect(hers.locator("[data-problems]")).to_contain_text("Your words are safe on this device")
    expect(open_activity(his, cast, "video")).to_have_value("")
    assert not Draft.objects.exists() and not Submission.objects.exists()

    follow(hers, "Sign in again")
    press(hers, "Sign out")
    sign_in_as(hers, cast.participant)
    expect(box).to_have_value(WORDS)
    press(hers, "Hand in")
    expect(hers.locator("h1")).to_contain_text("You won")
    assert cast.participant.submissions.get().text == WORDS


def test_signing_out_clears_the_device_once_her_drafts_are_safe(screen, cast):
    screen.expected.append("ERR_FAILED")
    page = screen(cast.participant.user, PHONE)
    page.route("**/draft/", lambda route: route.abort())
    open_activity(page, cast, "video").fill(WORDS)
    open_activity(page, cast, "evaluation")
    page.unroute("**/draft/")
    page.get_by_label("What would you change?").fill("The chairs")
    page.goto(reverse("account_settings"))
    press(page, "Sign out")
    expect(page.locator("#unsent-drafts li")).to_contain_text(["Evaluate the topic"])
    assert cast.participant.drafts.get().fields["text"] == WORDS and len(drafts_on_device(page)) == 1
    inspect(page, "corrections-sign-out", [PHONE])
    press(page, "Delete it and sign out")
    page.wait_for_url(lambda url: "/account/" not in url)
    assert drafts_on_device(page) == []


def test_paper_work_on_the_wrong_row_is_moved(screen, cast):
    desk = screen(cast.facilitator.user)
    desk.goto(reverse("member_work", args=[cast.workshop.pk, cast.classmate.pk, cast.topic.pk, "video"]))
    desk.get_by_label("What they wrote").fill(WORDS)
    press(desk, "Enter and pay")
    follow(desk, "Wrong person?")
    desk.get_by_label("Whose work is it?").select_option(label=cast.participant.name)
    press(desk, "Move and pay")
    expect(desk.locator("h1")).to_have_text(cast.participant.name)
    expect(desk.locator("article")).to_contain_text(WORDS)
    assert totals([cast.participant, cast.classmate]) == {
        cast.participant.pk: Amounts(attack=1),
        cast.classmate.pk: Amounts(),
    }


def test_an_evaluation_counts_after_a_paper_tick_and_leaves_no_draft_on_any_device(screen, cast):
    laptop, phone = screen(cast.participant.user), screen(cast.participant.user, PHONE)
    for page in (laptop, phone):
        open_activity(page, cast, "evaluation")
        page.get_by_label("What would you change?").fill("The chairs")
    agree = phone.get_by_label("Agree", exact=True)
    for tapped in (agree.nth(0), agree.nth(1), agree.nth(1)):
        tapped.click()
    hand_in(cast.participant, cast.topic, Activity.EVALUATION, {}, entered_by=cast.facilitator)
    press(phone, "Hand in")
    expect(phone.locator(".messages")).to_contain_text("Your answers are stored")
    tally = cast.topic.evaluation_tallies.get()
    assert (tally.scores, tally.comments) == ({"useful": [0, 0, 0, 1, 0]}, {"change": ["The chairs"]})
    laptop.goto(reverse("workshop_home", args=[cast.workshop.pk]))
    assert drafts_on_device(laptop) == drafts_on_device(phone) == []


def test_a_post_whose_answer_was_lost_is_corrected_and_not_doubled(screen, cast):
    screen.expected.append("ERR_FAILED")
    page = screen(cast.participant.user, PHONE)
    # As in Safari 15.
    page.add_init_script("delete AbortSignal.timeout")
    box = open_activity(page, cast, "blog")
    page.get_by_label("Title").fill("Small steps")
    box.fill(WORDS)
    expect(page.locator("[data-draft-state]")).to_have_text("Draft saved.")
    page.route(page.url, lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Share")
    expect(page.locator("[data-problems]")).to_contain_text("cannot be reached")
    box.fill(f"{WORDS}!")
    press(page, "Share")
    expect(page.locator("h1")).to_contain_text("You won")
    assert cast.participant.submissions.get().text == f"{WORDS}!" and not Draft.objects.exists()


def test_edit_says_that_a_draft_is_older_and_that_its_file_was_not_kept(screen, cast):
    page = screen(cast.participant.user, PHONE)
    box = open_activity(page, cast, "challenge")
    page.get_by_label("A file or picture").set_input_files(
        {"name": "map.png", "mimeType": "", "buffer": b"x"}
    )
    box.fill("A first try")
    expect(page.locator("[data-draft-state]")).to_have_text("Draft saved.")
    work = hand_in(cast.participant, cast.topic, Activity.CHALLENGE, {"text": WORDS})
    page.goto(work.get_absolute_url())
    follow(page, "Edit")
    expect(page.get_by_text("The form holds an older draft")).to_be_visible()
    expect(page.get_by_text("“map.png” was not kept")).to_be_visible()
    inspect(page, "corrections-older-draft", [PHONE])
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Discard changes")
    expect(page.locator("article")).to_contain_text(WORDS)
    assert not Draft.objects.exists()


# Work always has a true state and a next step


def test_a_post_is_returned_rewritten_approved_revoked_and_won_back(screen, cast):
    CharacterFactory(membership=cast.participant)
    post = hand_in(cast.participant, cast.topic, Activity.BLOG, {"title": "Steps", "text": WORDS})
    phone, desk = screen(cast.participant.user, PHONE), screen(cast.facilitator.user)

    def home():
        phone.goto(reverse("workshop_home", args=[cast.workshop.pk]))
        return phone.locator("main")

    def review(button, feedback=None):
        desk.goto(reverse("review_queue", args=[cast.workshop.pk]))
        if feedback:
            desk.get_by_label("Feedback").fill(feedback)
        else:
            expect(desk.locator("article")).to_contain_text("Resubmission")
        desk.get_by_role("button", name=button).click()
        expect(desk.locator("main")).to_contain_text("Nothing is waiting")

    def rewrite(reason, was, text):
        expect(home()).to_contain_text(reason)
        follow(phone, "Make the changes")
        expect(phone.get_by_label("Your post")).to_have_value(was)
        expect(phone.locator("main")).to_contain_text(reason)
        phone.get_by_label("Your post").fill(text)
        press(phone, "Hand in again")
        expect(phone.locator(".messages")).to_contain_text("Handed in")

    review("Return", "Give an example.")
    rewrite("Give an example.", WORDS, "With an example.")
    expect(home()).to_contain_text("Waiting to be read again")
    review("Approve")
    expect(home()).to_contain_text("Approved")
    expect(phone.locator("main")).not_to_contain_text("Give an example.")

    desk.goto(reverse("award_revoke", args=[cast.workshop.pk, post.award_id]))
    desk.get_by_label("Reason").fill("The example is not yours.")
    press(desk, "Revoke")
    expect(desk.locator(".messages")).to_contain_text("Revoked")
    rewrite("The example is not yours.", "With an example.", "With my own example.")
    expect(home()).to_contain_text("Waiting for approval")
    inspect(phone, "corrections-home", [PHONE])
    review("Approve")
    assert cast.participant.submissions.get().status == "done"
    assert totals([cast.participant])[cast.participant.pk] == Amounts(1, 1, 1, 1)


def test_catch_up_respects_a_revocation_and_shows_a_grant(screen, cast):
    for battle in (1, 2):
        pay(cast.classmate, Amounts(attack=1), "Won a battle", f"battle:{battle}", kind=AwardKind.BATTLE)
    award = pay(cast.participant, Amounts(attack=1), "Won a battle", "battle:1", kind=AwardKind.BATTLE)
    revoke_award(award, "You were not there.", cast.facilitator)
    pay(cast.participant, Amounts(magic=1), "For the second battle", "by hand", kind=AwardKind.GRANT)
    page = screen(cast.participant.user, PHONE)
    page.goto(reverse("workshop_home", args=[cast.workshop.pk]))
    expect(page.locator("main")).to_contain_text("You were not there.")
    press(page, "Dismiss")
    expect(page.locator("main")).not_to_contain_text("Taken back")
    desk = screen(cast.facilitator.user)
    desk.goto(reverse("crystal_catch_up", args=[cast.workshop.pk]))
    expect(desk.locator("main li")).to_contain_text(re.compile("1 behind.*For the second battle", re.DOTALL))


def test_a_double_click_on_import_says_that_it_is_imported(screen, cast):
    page = screen(cast.admin)
    page.goto(reverse("campaign_import"))
    page.get_by_label("Campaign file").set_input_files(
        Path(__file__).parents[1] / "campaigns/format-1.goblin"
    )
    # Both clicks fall before any answer can come.
    page.get_by_role("button", name="Import the campaign").evaluate("it => { it.click(); it.click() }")
    expect(page.locator("#outcome .featured")).to_be_visible()
    expect(page.locator("form.htmx-request")).to_have_count(0)
    expect(page.locator("#outcome")).to_contain_text("It is imported.")
