from django.template.loader import render_to_string

from battles.agenda import last_page
from battles.campaigns.starting import start_workshop
from battles.models import Scene
from battles.projector import projector_of
from battles.slides import slide_of
from tests.accounts.factories import UserFactory
from tests.browser.sizes import PROJECTOR

AWKWARD = ["WHY MUST WE SHOUT? " * 60, "鐘" * 600, "w" * 900, "Yes.\n\n" * 30, "Incomprehensibilities " * 80]


def test_every_slide_fits_the_projector(screen):
    workshop = start_workshop(UserFactory(), "Spring", "UTC", place="W" * 200)
    sessions = list(workshop.sessions.all())
    for text in AWKWARD:
        awkward = workshop.sessions.first()
        awkward.topic.story_opening, awkward.topic.questions = text, text[:160]
        sessions.append(awkward)
    slides = {
        render_to_string("battles/_slide.html", {"slide": slide})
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
            const spare = box.firstElementChild.getBoundingClientRect().top - box.getBoundingClientRect().top;
            const fits = spare >= 0 && box.scrollHeight <= box.clientHeight
                && box.scrollWidth <= box.clientWidth;
            return {fits, size: parseFloat(getComputedStyle(box).fontSize), text: box.innerText};
        })""",
        list(slides),
    )
    assert len(measured) > 100
    assert [slide["text"] for slide in measured if not slide["fits"] or slide["size"] < 46] == []
