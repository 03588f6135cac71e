"""A session at its discussion, and what its people send."""

from django.test import Client
from django.urls import reverse

from battles.play.projectors import projector_of
from discussions.changes import discussion_of
from discussions.desk import Desk
from discussions.kinds import AnswerForm
from discussions.outline import QuestionOutline
from discussions.questions import fill_topic
from discussions.screens import Room
from runner.agenda import ScenePage
from runner.models import Scene
from runner.projector import drawn
from runner.running import go_to

TALK = QuestionOutline("What did you notice?")
NAMED = QuestionOutline("What will you change?", AnswerForm.WRITTEN)
ANONYMOUS = QuestionOutline("When did you feel lost?", AnswerForm.WRITTEN, anonymous=True)
CHOICE = QuestionOutline(
    "When did the help go?", AnswerForm.CHOICE, options=("Too soon", "On time", "Too late")
)
SCALE = QuestionOutline("How fair was it?", AnswerForm.SCALE, anonymous=True)
SPARE = QuestionOutline("Anything else?", spare=True)


class Sitting:
    def __init__(self, cast, *questions):
        self.cast, self.session, self.clients = cast, cast.session, {}
        fill_topic(cast.topic, questions)
        go_to(self.session, ScenePage(Scene.DISCUSSION), resuming=True)

    @property
    def discussion(self):
        return discussion_of(self.session)

    @property
    def asking(self):
        return self.discussion.asking

    @property
    def projector(self):
        return drawn(projector_of(self.cast.workshop)).html

    def client(self, person):
        if person not in self.clients:
            self.clients[person] = Client(headers={"HX-Request": "true", "HX-Target": "runner"})
            self.clients[person].force_login(person.user)
        return self.clients[person]

    def send(self, person, route, **fields):
        url = reverse(f"discussion_{route}", args=[self.cast.workshop.pk, self.session.pk])
        return self.client(person).post(url, {"asking": self.discussion.asking_id or "", **fields})

    def answer(self, person, **fields):
        return self.send(person, "answer", **fields)

    def desk(self, route, **fields):
        return self.send(self.cast.facilitator, route, **fields)

    def ask(self, **fields):
        return self.desk("ask", **{f"spot-{name}": value for name, value in fields.items()})

    def move(self, move):
        return self.desk("lead", move=str(move), step=self.discussion.step)

    def right_arrow(self):
        desk = Desk(Room(self.session))
        self.move(desk.onward or "wrap_up")
        return desk.onward_label

    def phone(self, person):
        return self.client(person).get(reverse("battle_now", args=[self.cast.workshop.pk])).text
