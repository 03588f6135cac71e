import uuid

from crystals import ledger, review, submissions
from crystals.activities import Activity
from crystals.amounts import Amounts
from tests.crystals.factories import AwardFactory, CommentFactory, answers, picture
from tests.routes import FACILITATOR, MEMBERS, Rule, workshop
from tests.workshops.factories import MembershipFactory, TopicFactory

WRITER = {"participant"}
TEXT = (
    "## Small steps\n\nThe first level of a game **teaches one thing**, and my first week tries to teach "
    "nine. Next term I shall split the opening assignment in three.\n\n- 足場かけ\n- سقالات 🧗"
)
WORDS = {"title": "What a first level teaches", "text": TEXT, "url": "https://example.org/" + "long" * 30}


def work(cast, activity=Activity.VIDEO, upload=None):
    words = WORDS | {"shared": True} if activity.is_repeatable else {"text": TEXT, "shared": False}
    return submissions.hand_in(cast.participant, cast.topic, activity, words, upload)


def at(make):
    return lambda cast: [cast.workshop.pk, make(cast).pk]


def of_topic(*more):
    return lambda cast: [cast.workshop.pk, cast.topic.pk, *more]


def of_person(activity):
    return lambda cast: [cast.workshop.pk, cast.participant.pk, cast.topic.pk, activity]


def challenge(cast):
    return work(cast, Activity.CHALLENGE, picture())


def returned(cast):
    piece = work(cast)
    feedback = "Good start. Which of the nine would you keep?"
    return review.decide(piece, review.Verdict.RETURN, feedback, cast.facilitator, review.stamp(piece))


def rewritten(cast):
    return submissions.revise(returned(cast), 1, {"text": f"{TEXT}\n\nI would keep the first."})


def revoked(cast):
    piece = work(cast, Activity.BLOG)
    review.revoke_award(piece.award, "This is last term's post.", cast.facilitator)
    return piece


def on_paper(cast):
    piece = submissions.hand_in(
        cast.participant, cast.topic, Activity.CHALLENGE, {"text": TEXT}, picture(), cast.facilitator
    )
    return [cast.workshop.pk, cast.participant.pk, piece.pk]


def comment(cast):
    return CommentFactory(submission=work(cast, Activity.BLOG), membership=cast.participant)


def midway(cast):
    topic = cast.topic
    topic.summary = "How a game teaches you to play it, and what a course can borrow."
    topic.reading, topic.videos = TEXT, "- [A sample talk](https://example.org/talk)"
    topic.video_prompt = topic.reading_prompt = topic.blog_prompt = topic.challenge = "Where would you begin?"
    topic.save()
    TopicFactory(workshop=cast.workshop, opened=False)
    work(cast, Activity.LINK)
    work(cast, Activity.READING)
    comment(cast)
    challenge(cast)
    return [cast.workshop.pk]


def after(prepare, arguments):
    return lambda cast: (prepare(cast), arguments(cast))[1]


def evaluated(cast):
    for score in (2, 4, 5, 5):
        person = MembershipFactory(workshop=cast.workshop)
        submissions.hand_in_evaluation(person, cast.topic, answers(score, "More time to talk, please."))
    return [cast.workshop.pk]


def behind(cast):
    ledger.pay(cast.classmate, Amounts(1, 1, 1, 1, 1), "Won a battle", "battle:1")
    award(cast)
    return [cast.workshop.pk]


def award(cast):
    return AwardFactory(membership=cast.participant, attack=1, unassigned=1)


def pictured(cast):
    piece = challenge(cast)
    piece.picture_type = "image/png"
    piece.save()
    return piece


RULES = [
    Rule("topic_list", MEMBERS, midway),
    Rule("topic", MEMBERS, after(midway, of_topic())),
    Rule(
        "topic", MEMBERS, at(lambda cast: TopicFactory(workshop=cast.workshop, opened=False)), label="closed"
    ),
    Rule("activity", MEMBERS, after(midway, of_topic("video")), label="video"),
    *(
        Rule("activity", MEMBERS, of_topic(name), label=name)
        for name in ("link", "evaluation", "blog", "challenge")
    ),
    Rule("draft_save", MEMBERS, of_topic("blog"), "post", WORDS | {"revision": 0, "work": "", "version": ""}),
    Rule("markdown_preview", MEMBERS, workshop, "post", {"text": TEXT}),
    Rule("workshop_blog", MEMBERS, midway),
    Rule("workshop_links", MEMBERS, midway),
    Rule("workshop_links", MEMBERS, workshop, label="empty"),
    Rule("submission", WRITER | FACILITATOR, at(returned)),
    Rule("submission", MEMBERS, at(lambda cast: comment(cast).submission), label="shared"),
    Rule("submission_edit", WRITER, at(challenge)),
    Rule("submission_edit", WRITER, at(revoked), label="revoked"),
    Rule("submission_file", WRITER | FACILITATOR, at(challenge), "get"),
    Rule("submission_picture", WRITER | FACILITATOR, at(pictured), "get"),
    Rule("submission_delete", WRITER, at(lambda cast: work(cast, Activity.LINK)), "post"),
    Rule("submission_hide", FACILITATOR, at(lambda cast: work(cast, Activity.LINK)), "post", {"next": "/"}),
    Rule("comment_hide", FACILITATOR, at(comment), "post"),
    Rule("comment_delete", WRITER, at(comment), "post"),
    Rule("review_queue", FACILITATOR, workshop),
    Rule("submission_review", FACILITATOR, after(midway, at(challenge)), data={"verdict": "revoke"}),
    Rule("submission_review", FACILITATOR, at(rewritten), label="resubmission"),
    Rule("paper_correct", FACILITATOR, on_paper, data=lambda cast: {"owner": cast.classmate.pk}),
    Rule("member_work", FACILITATOR, after(challenge, of_person("challenge"))),
    Rule("member_work", FACILITATOR, of_person("blog"), label="paper"),
    Rule("evaluations", FACILITATOR, evaluated),
    Rule("crystal_catch_up", FACILITATOR, behind, data=lambda cast: {"member": cast.participant.pk}),
    Rule(
        "crystal_assign",
        WRITER | FACILITATOR,
        at(lambda cast: award(cast).membership),
        "post",
        {"rating": "magic", "crystal": "choice:1:1", "next": "/"},
    ),
    Rule(
        "crystal_grant",
        FACILITATOR,
        at(lambda cast: cast.participant),
        data={"attack": 1, "reason": "A good question", "key": uuid.UUID(int=1)},
    ),
    Rule("award_revoke", FACILITATOR, at(award)),
    Rule("award_restore", FACILITATOR, at(award), "post"),
    Rule("revocation_dismiss", WRITER, at(award), "post"),
]
