import pytest
from django.test import Client
from django.urls import reverse

from crystals import ledger, review


class Visitor:
    """One member of the cast's workshop, signed in."""

    def __init__(self, membership, topic):
        self.membership, self.topic = membership, topic
        self.client = Client()
        self.client.force_login(membership.user)

    def url(self, route, *arguments):
        return reverse(route, args=[self.membership.workshop_id, *(getattr(a, "pk", a) for a in arguments)])

    def get(self, route, *arguments, **query):
        return self.client.get(self.url(route, *arguments), query)

    def post(self, route, *arguments, **form):
        return self.client.post(self.url(route, *arguments), form)

    def hand_in(self, activity, **form):
        usual = {"text": "Small steps help.", "title": "Steps", "url": "example.org/steps", "useful": 4}
        return self.post("activity", self.topic, activity, **usual | form)

    def decide(self, work, verdict, feedback=""):
        work.refresh_from_db()
        return self.post(
            "submission_review", work, verdict=verdict, feedback=feedback, seen=review.stamp(work)
        )

    @property
    def work(self):
        return self.membership.submissions.last()

    @property
    def crystals(self):
        return ledger.totals([self.membership])[self.membership.pk]


@pytest.fixture
def writer(cast):
    return Visitor(cast.participant, cast.topic)


@pytest.fixture
def classmate(cast):
    return Visitor(cast.classmate, cast.topic)


@pytest.fixture
def guide(cast):
    return Visitor(cast.facilitator, cast.topic)


@pytest.fixture
def approval(cast):
    cast.workshop.needs_approval = True
    cast.workshop.save()
