"""A participant joins, takes a turn and hands in, in browsers unlike the one that the other tests use."""

import re

from django.urls import reverse
from playwright.sync_api import expect
from selenium.webdriver import Keys

from tests.accounts.factories import PASSWORD
from tests.battles.playing import Hand, start
from tests.browser.sizes import PHONE
from tests.browser.webkit import webkit
from tests.characters.factories import CharacterFactory, FoeFactory

__all__ = ["webkit"]

WORDS = "A first level teaches."


def battle_for(member, cast):
    """The Troll goes first, so that the hero's turn has to arrive on a page that is already open."""
    CharacterFactory(membership=member, name="Ash")
    if member != cast.participant:
        CharacterFactory(membership=cast.participant)
    return start(cast, [member], [(FoeFactory(name="Troll", speed=50, health=500), 1)])


def homework(cast):
    return reverse("activity", args=[cast.workshop.pk, cast.topic.pk, "video"])


def test_in_webkit(server, cast, webkit):
    webkit.driver.get(server.url + cast.workshop.join_path)
    webkit.fill("Your name", "Sample Ada")
    webkit.fill("mail", "ada@example.org")
    webkit.fill("assword", PASSWORD + Keys.ENTER)
    webkit.until(lambda driver: cast.workshop.join_path not in driver.current_url)
    ada = cast.workshop.memberships.get(name="Sample Ada")

    battle = battle_for(ada, cast)
    webkit.driver.get(server.url + reverse("battle_now", args=[cast.workshop.pk]))
    webkit.see("Troll")
    Hand(cast.facilitator, battle).move("end")
    webkit.see("Your turn")
    webkit.press("Troll")
    webkit.see("Ash attacks Troll")

    webkit.driver.get(server.url + homework(cast))
    webkit.fill("Your reflection", WORDS)
    webkit.press("Hand in")
    webkit.until(lambda driver: homework(cast) not in driver.current_url)
    assert ada.submissions.get().text == WORDS


def test_without_the_functions_that_safari_15_lacks(screen, cast):
    phone = screen(cast.participant.user, PHONE)
    phone.add_init_script("""
        delete AbortSignal.timeout; delete AbortSignal.any; delete HTMLFormElement.prototype.requestSubmit;
        delete Array.prototype.toSorted; delete Array.prototype.toReversed; delete Object.groupBy;
        delete Promise.withResolvers; delete URL.canParse; delete Navigator.prototype.userActivation;
    """)
    battle = battle_for(cast.participant, cast)
    phone.goto(reverse("battle_now", args=[cast.workshop.pk]))
    Hand(cast.facilitator, battle).move("end")
    # A tap before this would only make a plan.
    expect(phone.get_by_role("heading", name="Your turn!")).to_be_visible()
    phone.get_by_role("button", name=re.compile("Troll")).first.click()
    expect(phone.get_by_text("Ash attacks Troll").first).to_be_attached()

    phone.goto(homework(cast))
    phone.get_by_label("Your reflection").fill(WORDS)
    # As a field that submits its form does.
    phone.get_by_role("button", name="Hand in").evaluate("button => button.form.requestSubmit()")
    expect(phone).not_to_have_url(re.compile(homework(cast)))
    assert cast.participant.submissions.get().text == WORDS
