import uuid

from django.utils import timezone

from crystals import confidence, replies, review, syllabus
from crystals.activity_changes import ActivityChange, Reward
from crystals.assignments import set_activities
from crystals.models import Survey
from tests.routes import FACILITATOR, MEMBERS, PARTICIPANTS, Rule, workshop
from tests.routes.crystals import WRITER, after, at, evaluated, midway, of_topic, returned
from tests.workshops.factories import MembershipFactory, WorkshopFactory

COMMENT = "Thank you. Which part of this will you try first, and with which class?"


def reshaped(cast):
    set_activities(
        cast.topic,
        [
            ActivityChange("link", on=False),
            ActivityChange("blog", name="Write to a colleague about the session", reward=Reward(4, 4, 4, 4)),
            ActivityChange("extra-1", name="Interview a student", prompt="What did they find hardest?"),
        ],
    )


def surveyed(cast):
    syllabus.add_syllabus(cast.workshop.pk, syllabus.FOR_NEW_WORKSHOPS)
    return [cast.workshop.pk, "before"]


def completed(cast):
    surveyed(cast)
    for person in (cast.participant, cast.classmate):
        cast.session.attendances.create(membership=person)
    return workshop(cast)


def queue(cast):
    syllabus.save_comment(cast.workshop.pk, COMMENT)
    return midway(cast)


def replied(cast):
    syllabus.save_comment(cast.workshop.pk, COMMENT)
    piece = returned(cast)
    replies.add_reply(piece, "Do you mean in the first week, or over the whole term?")
    return piece


def achieved(cast):
    completed(cast), midway(cast), evaluated(cast)
    cast.workshop.sessions.update(starts_at=timezone.now())
    keys = confidence.statements_of(cast.workshop.pk)
    for person, score in zip(cast.workshop.memberships.participants(), (1, 2, 3, 4, 5), strict=False):
        confidence.answer(person, Survey.BEFORE, dict.fromkeys(keys, score))
        confidence.answer(person, Survey.AFTER, dict.fromkeys(keys, min(5, score + 2)))
    MembershipFactory(workshop=WorkshopFactory(), user=cast.facilitator.user, facilitator=True)
    return workshop(cast)


def ticked(cast):
    return {"work": [f"{each.pk}:{review.stamp(each)}" for each in cast.participant.submissions.all()]}


RULES = [
    Rule("topic_activities", FACILITATOR, after(reshaped, of_topic())),
    Rule("topic", MEMBERS, after(reshaped, of_topic()), label="reshaped"),
    Rule("activity", MEMBERS, after(reshaped, of_topic("extra-1")), label="added"),
    Rule("workshop_syllabus", FACILITATOR, workshop),
    Rule("one_day", FACILITATOR, workshop),
    Rule("session_length", FACILITATOR, of_topic()),
    Rule("workshop_run_again", FACILITATOR, workshop, data={"name": "Next term", "time_zone": "UTC"}),
    Rule(
        "crystal_grant_everyone",
        FACILITATOR,
        workshop,
        data={"attack": 1, "reason": "A retreat", "key": uuid.UUID(int=1)},
    ),
    Rule("review_many", FACILITATOR, queue, data=ticked),
    Rule("saved_comment_forget", FACILITATOR, queue, "post", {"comment": COMMENT, "next": "/"}),
    Rule("submission_reply", WRITER, at(replied)),
    Rule("submission_review", FACILITATOR, at(replied), label="reply"),
    Rule("reply_dismiss", FACILITATOR, at(replied), "post", {"seen": ""}),
    Rule("my_certificate", PARTICIPANTS, completed),
    Rule("confidence_survey", PARTICIPANTS, surveyed),
    Rule("workshop_report", FACILITATOR, achieved),
    Rule("report_export", FACILITATOR, lambda cast: [*achieved(cast), "xlsx"], "get"),
]
