"""What the projector shows of a session. A slide holds nothing that is for the facilitator alone."""

import re
from dataclasses import dataclass

from django.utils.safestring import SafeString

from characters.walk_ins import are_most_walk_ins
from crystals.assignments import AnyActivity, offered_in
from discussions.outline import lines_of
from runner.models import Scene
from runner.paging import pages_of
from workshops.backdrops import story_picture
from workshops.models import Session, Topic
from workshops.timetable import later_that_day, session_after

STORIES = {
    Scene.OPENING: "story_opening",
    Scene.MIDDLE: "story_middle",
    Scene.WIN: "story_win",
    Scene.LOSS: "story_loss",
    Scene.TIME: "story_time",
}
TILE_CRYSTALS = 8
TITLE_CARD = SafeString("")
# A question of up to this many letters is set larger than the story.
SHORT_QUESTION = 170


@dataclass(frozen=True)
class Slide:
    scene: Scene
    title: str
    page: int
    pages: int
    body: str = ""
    large: bool = False
    # Only on the last slide, which says what to do before next time.
    activities: tuple[AnyActivity, ...] = ()
    following: Session | None = None
    is_before_a_break: bool = False
    is_on_paper: bool = False
    picture: str = ""
    # Only on the title card, which is the opening story's first page.
    chapter: int | None = None

    @property
    def is_title_card(self) -> bool:
        return self.chapter is not None

    @property
    def is_crowded(self) -> bool:
        """More homework, or longer names for it, than the tiles of the original six have room for."""
        return any(each.is_renamed or each.reward.total > TILE_CRYSTALS for each in self.activities)

    @property
    def follows_the_battle(self) -> bool:
        return self.scene in (Scene.WIN, Scene.LOSS, Scene.TIME, Scene.DISCUSSION, Scene.WRAP_UP)

    @property
    def homework_heading(self) -> str:
        if not self.activities:
            return "Time for a break" if self.is_before_a_break else "Thank you for playing"
        if self.is_before_a_break:
            return "In the break"
        return "Before next time" if self.following else "To finish"

    @property
    def caption(self) -> str:
        return "Discussion" if self.scene == Scene.DISCUSSION else "The story"


def questions_of(topic: Topic) -> list[str]:
    return lines_of(topic.questions)


def bodies_of(topic: Topic, scene: Scene) -> list[SafeString]:
    """The pages of a scene that is read out. Other scenes have none."""
    if scene == Scene.DISCUSSION:
        return [page for question in questions_of(topic) for page in pages_of(question)]
    pages = list(pages_of(getattr(topic, STORIES[scene]))) if scene in STORIES else []
    return [TITLE_CARD, *pages] if scene == Scene.OPENING else pages


def slide_of(session: Session, scene: Scene, page: int) -> Slide | None:
    topic = session.topic
    if scene == Scene.WRAP_UP:
        following = session_after(session)
        return Slide(
            scene,
            topic.title,
            page=1,
            pages=1,
            activities=tuple(offered_in(topic)),
            following=following,
            is_before_a_break=following in later_that_day(session),
            is_on_paper=are_most_walk_ins(session.workshop),
        )
    if not (bodies := bodies_of(topic, scene)):
        return None
    # The text may have been shortened since the page was turned.
    page = min(page, len(bodies))
    if scene == Scene.OPENING and page == 1:
        chapter = Topic.objects.filter(workshop=topic.workshop_id, position__lte=topic.position).count()
        return Slide(scene, topic.title, page, len(bodies), chapter=chapter)
    body = bodies[page - 1]
    words = re.sub("<[^>]+>", "", body)
    large = scene == Scene.DISCUSSION and len(words.encode()) <= SHORT_QUESTION
    picture = _picture(topic, scene, page, len(bodies))
    return Slide(scene, topic.title, page, len(bodies), body, large, picture=picture)


def _picture(topic: Topic, scene: Scene, page: int, pages: int) -> str:
    if not topic.story_pictures or scene not in STORIES:
        return ""
    title_cards = int(scene == Scene.OPENING)
    return story_picture(topic.backdrop, STORIES[scene], page - title_cards, pages - title_cards)
