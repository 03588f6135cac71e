"""What the printer is sent: the right pages, nothing cut off, and each back behind its front."""

import re
from pathlib import Path

import pytest
from django.urls import reverse

from battles.models import Foe
from characters.models.content import SKILL_FIELDS
from tests.browser.looks import SCREENSHOTS
from tests.characters.factories import CharacterFactory, FoeFactory, SkillFactory
from tests.characters.workshop import play_some_weeks
from tests.workshops.factories import MembershipFactory

POINTS = {"a4": (595, 842), "letter": (612, 792)}
LONGEST = ("Wordy and wide. " * 13)[:200]
OVERFLOWING = """[...document.querySelectorAll('.paper, .card, .certificate')]
    .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map(box => box.innerText.slice(0, 60))"""
# Each card's place on its paper, measured from the left on the front and from the right on the back.
PLACES = """side => Object.fromEntries([...document.querySelectorAll('.card.' + side)].map(card => {
    const box = card.getBoundingClientRect(), paper = card.closest('.paper');
    const page = paper.getBoundingClientRect();
    const sheet = Math.floor([...paper.parentNode.children].indexOf(paper) / 2);
    const across = side === 'front' ? box.left - page.left : page.right - box.right;
    const place = [sheet * page.height, across, box.top - page.top, box.width, box.height];
    return [card.querySelector('bdi').innerText, place];
}))"""


@pytest.mark.parametrize("paper", POINTS)
def test_everything_fits_the_paper(screen, cast, paper):
    play_some_weeks(cast)
    longest = {"name": LONGEST[:40], "text": LONGEST}
    hero = CharacterFactory(
        membership=MembershipFactory(workshop=cast.workshop, name=LONGEST[:100]),
        name=LONGEST[:40],
        character_class__active_skill=SkillFactory(effect="freeze", duration=2, **longest),
        character_class__passive_skill=SkillFactory(passive=True, **longest),
        character_class__bloodied_skill=SkillFactory(bloodied=True, **longest),
    )
    skills = hero.character_class
    FoeFactory(name=LONGEST[:40], blurb=LONGEST, **{field: getattr(skills, field) for field in SKILL_FIELDS})
    page = screen(cast.facilitator.user, theme="dark")
    page.emulate_media(media="print")
    foe_sheets = -(-Foe.objects.count() // 4)
    pages = {"heroes": 4, "classes": 6, "foes": 2 * foe_sheets, "rules": 1, "certificates": 7}

    for name, count in pages.items():
        page.goto(reverse(f"print_{name}", args=[cast.workshop.pk], query={"paper": paper}))
        pdf = page.pdf(
            prefer_css_page_size=True, path=SCREENSHOTS and Path(SCREENSHOTS) / f"{name}-{paper}.pdf"
        )

        sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
        assert [tuple(map(float, size)) for size in sizes] == [pytest.approx(POINTS[paper], abs=1)] * count
        assert page.evaluate(OVERFLOWING) == []
        fronts, backs = page.evaluate(PLACES, "front"), page.evaluate(PLACES, "back")
        assert bool(fronts) == (name not in ("rules", "certificates"))
        assert backs == {name: pytest.approx(place, abs=1) for name, place in fronts.items()}
