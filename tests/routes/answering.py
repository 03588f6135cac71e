from discussions import answering, leading
from discussions.flow import Move, Step
from discussions.models import Answer, Asking, Discussion, Question
from tests.discussions.room import CHOICE, NAMED, SCALE, SPARE, TALK, Sitting
from tests.routes import FACILITATOR, MEMBERS, PARTICIPANTS, Rule


def asking(*questions, revealed=False):
    def arguments(cast):
        sitting = Sitting(cast, *questions)
        if revealed:
            sent = {"choice": 1} if sitting.asking.is_poll else {"text": "Let people fail early. " * 12}
            answering.answer(sitting.asking, cast.participant, **sent)
            leading.lead(cast.session, Step(Move.REVEAL), sitting.discussion.step)
        return [cast.workshop.pk, cast.session.pk]

    return arguments


def on_a_phone(arguments):
    return lambda cast: arguments(cast)[:1]


def topic(cast):
    asking(NAMED, CHOICE, SPARE, revealed=True)(cast)
    return [cast.workshop.pk, cast.topic.pk]


def question(cast):
    return [topic(cast)[0], Question.objects.get(topic=cast.topic, position=2).pk]


def about_it(**fields):
    return lambda cast: {"asking": Asking.objects.get(session=cast.session).pk, **fields}


def its_answer(name):
    return lambda cast: about_it(**{name: Answer.objects.get(asking__session=cast.session).pk})(cast)


def next_move(cast):
    return {"move": "pair/2", "step": Discussion.objects.get(session=cast.session).step}


WALL = asking(NAMED, SPARE, revealed=True)
NEW_QUESTION = {"text": "Tea?", "form": "choice", "options": "Yes\nNo", "minutes": "3"}
ON_THE_SPOT = {f"spot-{name}": value for name, value in NEW_QUESTION.items()}

RULES = [
    Rule("discussion_answer", PARTICIPANTS, asking(NAMED), kind="post", data=about_it(text="Less talk")),
    Rule(
        "discussion_answer", PARTICIPANTS, asking(SCALE), kind="post", data=about_it(choice="1"), label="poll"
    ),
    Rule("discussion_upvote", PARTICIPANTS, WALL, kind="post", data=its_answer("up")),
    Rule("discussion_wall", PARTICIPANTS, WALL, kind="get", query="page=2"),
    Rule("battle_now", MEMBERS, on_a_phone(WALL), label="wall"),
    Rule("discussion_lead", FACILITATOR, asking(CHOICE), kind="post", data=next_move),
    Rule("discussion_moderate", FACILITATOR, WALL, kind="post", data=its_answer("hide")),
    Rule("discussion_point", FACILITATOR, asking(TALK), kind="post", data=about_it(text="A point")),
    Rule("discussion_hands", FACILITATOR, asking(CHOICE), kind="post", data=about_it(**{"hands-0": "3"})),
    Rule("discussion_ask", FACILITATOR, asking(TALK), kind="post", data=ON_THE_SPOT),
    Rule("session_run", FACILITATOR, WALL, label="wall"),
    Rule("session_stage", FACILITATOR, asking(CHOICE, revealed=True), kind="get"),
    Rule("session_stream", FACILITATOR, asking(TALK), kind="get"),
    Rule("question_list", FACILITATOR, topic),
    Rule("question_add", FACILITATOR, topic, data=NEW_QUESTION),
    Rule("question_edit", FACILITATOR, question, data=NEW_QUESTION),
    Rule("question_move", FACILITATOR, question, kind="post", data={"number": "1"}),
    Rule("question_delete", FACILITATOR, question, kind="post"),
    Rule("answers_clear", FACILITATOR, topic, kind="post"),
]
