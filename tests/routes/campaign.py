from battles.models import Foe
from battles.starter import install
from campaigns.content import starter_topics
from campaigns.copying import add_topic
from runner.agenda import ScenePage
from runner.models import Scene
from runner.running import go_to
from tests.routes import ADMIN, FACILITATOR, MEMBERS, Rule, workshop


def chapter(cast, number=1):
    install()
    return add_topic(cast.workshop, starter_topics()[number], {foe.key: foe for foe in Foe.objects.all()})


def with_chapters(cast):
    chapter(cast, 0), chapter(cast, 1)
    return workshop(cast)


def topic(cast):
    return [cast.workshop.pk, chapter(cast).pk]


def encounter(cast):
    return [cast.workshop.pk, chapter(cast).encounters.get().pk]


def session(cast):
    return [cast.workshop.pk, chapter(cast).session.pk]


def showing(scene):
    def arguments(cast):
        running = chapter(cast).session
        chapter(cast, 2)
        go_to(running, ScenePage(scene))
        return [cast.workshop.pk, running.pk]

    return arguments


RULES = [
    Rule("workshop_create", FACILITATOR | ADMIN, data={"name": "Spring", "time_zone": "Europe/London"}),
    Rule("campaign_import", ADMIN),
    Rule("campaign", FACILITATOR, with_chapters),
    Rule("campaign_schedule", FACILITATOR, with_chapters),
    Rule("campaign_export", FACILITATOR, with_chapters, kind="get"),
    Rule("topic_add", FACILITATOR, workshop, data={"title": "Flow"}),
    Rule("topic_edit", FACILITATOR, topic, data={"title": "Flow"}),
    Rule("topic_scene", FACILITATOR, topic, data={"backdrop": "fen"}),
    Rule("topic_scene_picture", MEMBERS, topic, kind="get"),
    Rule("topic_move", FACILITATOR, topic, kind="post", data={"number": "1"}),
    Rule("topic_set_open", FACILITATOR, topic, kind="post", data={"open": "yes"}),
    Rule("topic_delete", FACILITATOR, topic, kind="post"),
    Rule("encounter_add", FACILITATOR, topic),
    Rule("encounter_edit", FACILITATOR, encounter),
    Rule("encounter_delete", FACILITATOR, encounter, kind="post"),
    Rule("homework_sheet", FACILITATOR, topic),
    Rule("paper_pile", FACILITATOR, topic),
    Rule("run_sheet", FACILITATOR, session),
    Rule("session_run", FACILITATOR, session),
    *(
        Rule("session_run", FACILITATOR, showing(scene), label=scene.value)
        for scene in (Scene.OPENING, Scene.BATTLE, Scene.DISCUSSION, Scene.WRAP_UP)
    ),
    Rule("session_postpone", FACILITATOR, session, kind="post", data={"hour": "10:30"}),
    Rule("session_walk_in", FACILITATOR, session, kind="post", data={"name": "Wren"}),
    Rule("session_arrivals", FACILITATOR, session, kind="get", query="after=0"),
    Rule(
        "session_step",
        FACILITATOR,
        session,
        kind="post",
        data={"to": "opening/2", "newest_listed": "1", "present": "1"},
    ),
]
