from tests.crystals.factories import SubmissionFactory
from tests.discussions.held import hold
from tests.routes import FACILITATOR, MEMBERS, Rule


def held(cast):
    return [cast.workshop.pk, hold(cast).pk]


def not_held(cast):
    return [cast.workshop.pk, cast.session.pk]


def empty_portfolio(cast):
    return [cast.workshop.pk, cast.participant.pk]


def portfolio(cast):
    hold(cast)
    for activity in ("reading", "challenge"):
        SubmissionFactory(membership=cast.participant, topic=cast.topic, activity=activity)
    return empty_portfolio(cast)


RULES = [
    Rule("session_record", MEMBERS, held),
    Rule("session_record", MEMBERS, not_held, label="not-held"),
    Rule("session_record_notes", FACILITATOR, not_held, kind="post", data={"text": "Thank you."}),
    Rule("session_record_text", MEMBERS, held, kind="get"),
    Rule("session_answers", FACILITATOR, lambda cast: [*held(cast), "xlsx"], kind="get"),
    Rule("portfolio", FACILITATOR | {"participant"}, portfolio),
    Rule("portfolio", FACILITATOR | {"participant"}, empty_portfolio, label="empty"),
]
