"""The debrief on a projector that cannot scroll, and the record on paper."""

from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.play.projectors import projector_of
from discussions.kinds import Evidence
from discussions.outline import QuestionOutline
from tests.battles.playing import finish, start
from tests.browser.looks import SCREENSHOTS, inspect
from tests.characters.factories import CharacterFactory, FoeFactory
from tests.discussions.fighting import hit
from tests.discussions.held import hold
from tests.discussions.room import Sitting

SMALL = {"width": 1280, "height": 720}
# Whatever matches, and reaches outside its panel or has been squeezed to a sliver.
MISFITS = """selector => [...document.querySelectorAll(selector)].filter(each => {
    const box = each.getBoundingClientRect(), panel = each.closest(".room-panel").getBoundingClientRect();
    return box.left < panel.left || box.right > panel.right || box.bottom > panel.bottom || box.height < 20;
}).length"""


@pytest.mark.parametrize("parties", [1, 3, 10])
def test_every_party_fits_the_projector(screen, cast, parties):
    foes, battles = [(FoeFactory(speed=0), 1)], []
    for _ in range(parties):
        player = CharacterFactory(membership__workshop=cast.workshop).membership
        battles.append(battle := start(cast, [player], foes, session=cast.session))
        for target, damage in ((1, 0), (0, 15), (1, 15), (0, 3), (1, 15)):
            hit(battle, target, damage)
    for battle in battles:
        finish(battle)
    sitting = Sitting(cast, QuestionOutline("What do you notice?", evidence=Evidence.TARGETS))

    wall = screen(size=SMALL)
    wall.goto(projector_of(cast.workshop).get_absolute_url())
    expect(wall.locator(".chart-drawing")).to_have_count(parties)
    assert wall.evaluate(MISFITS, ".chart-drawing") == 0
    inspect(wall, f"debrief-{parties}", [SMALL])
    sitting.right_arrow()
    expect(wall.locator(".finding")).to_have_count(parties)
    assert wall.evaluate(MISFITS, ".finding") == 0


def test_the_record_and_the_portfolio_print_without_their_buttons(screen, cast):
    session, page = hold(cast), screen(cast.facilitator.user, theme="dark")
    page.emulate_media(media="print")
    for route, key, words in (
        ("session_record", session.pk, "Said aloud"),
        ("portfolio", cast.participant.pk, "A retry in week six"),
    ):
        page.goto(reverse(route, args=[cast.workshop.pk, key]))
        expect(page.get_by_text(words)).to_be_visible()
        expect(page.locator(":is(button, .button, textarea, nav):visible")).to_have_count(0)
        if SCREENSHOTS:
            page.pdf(path=Path(SCREENSHOTS) / f"{route}.pdf")


def test_two_tabs_write_notes_for_the_group_and_neither_loses_its_words(screen, cast):
    url = reverse("session_record", args=[cast.workshop.pk, cast.session.pk])
    tabs = [screen(cast.facilitator.user) for _ in range(2)]
    for tab, words in zip(tabs, ("Bring dice.", "Bring tea."), strict=True):
        tab.goto(url)
        tab.get_by_label("Notes for the group").fill(words)
    first, second = tabs
    first.get_by_role("button", name="Save the notes").click()
    expect(first.locator(".kept-feature")).to_contain_text("Bring dice.")
    second.get_by_role("button", name="Save the notes").click()
    expect(second.get_by_text("was changed to “Bring dice.”")).to_be_visible()
    second.get_by_role("button", name="Save the notes").click()
    expect(second.locator(".kept-feature")).to_contain_text("Bring tea.")
