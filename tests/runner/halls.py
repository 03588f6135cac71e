"""A workshop with several parties, and the requests that its facilitator makes."""

from django.test import Client
from django.urls import reverse

from battles.models import Battle
from battles.play.projectors import projector_of
from runner.likely_battle import as_sent, likely_setup
from runner.projector import drawn
from tests.battles.factories import EncounterFoeFactory
from tests.characters.factories import CharacterFactory, FoeFactory
from tests.workshops.factories import MembershipFactory

STORIES = {
    "story_middle": "The bridge creaks.",
    "story_win": "The rats bow low.",
    "story_loss": "The rats dance.",
    "story_time": "The bell rings.",
}


class Hall:
    """Its heroes all act before its foes, two slow rats."""

    def __init__(self, cast, people=8, twists=()):
        self.cast, self.workshop, self.client = cast, cast.workshop, Client()
        self.client.force_login(cast.facilitator.user)
        type(cast.topic).objects.filter(pk=cast.topic.pk).update(**STORIES)
        row = EncounterFoeFactory(
            wave__encounter__topic=cast.topic,
            wave__encounter__twists=list(twists),
            wave__encounter__fitted=False,
            foe=FoeFactory(name="Rat", speed=0),
            count=2,
            health=500,
        )
        self.encounter, self.people = row.wave.encounter, []
        self.kind = CharacterFactory().character_class
        for _ in range(people):
            self.join()

    def join(self):
        number = len(self.people) + 1
        person = MembershipFactory(workshop=self.workshop, name=f"Sample Person {number:02}")
        CharacterFactory(membership=person, name=f"Hero {number:02}", character_class=self.kind)
        self.people.append(person)
        return person

    def url(self, route, *args):
        return reverse(route, args=[self.workshop.pk, *args])

    def send(self, route, **changes):
        usual = dict(as_sent(likely_setup(self.workshop, self.cast.session)).lists())
        return self.client.post(self.url(route), usual | changes)

    def start(self, **changes):
        assert self.send("battle_setup", **changes).status_code == 302
        return self.battles

    @property
    def battles(self):
        return list(Battle.objects.running().filter(workshop=self.workshop).order_by("party_number"))

    def order(self, order="", **data):
        return self.client.post(self.url("hall_order"), {"order": order, **data})

    def place(self, person, **data):
        return self.client.post(self.url("hall_person", person.pk), data)

    def step(self, to, **data):
        return self.client.post(self.url("session_step", self.cast.session.pk), {"to": to, **data})

    def wall(self, party=1):
        return drawn(projector_of(self.workshop, party)).html


def people_of(battle):
    return [place.membership for place in battle.heroes.filter(withdrawn=False)]
