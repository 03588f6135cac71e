"""A workshop on a scratch site, and the requests that its people make. Import it once the site is set up."""

import uuid
from dataclasses import dataclass
from typing import Any

import httpx
from django.urls import reverse

from accounts.models import User
from battles.models import Battle
from battles.models.battles import Nudging
from battles.pacing import Plan, Terms
from battles.pacing.fitting import usual_margin
from battles.play.lineup import hero_entrants
from battles.rules import Entrant, Group, Lineup, Wave
from benchmarks.scratch_site import Site
from campaigns.starting import start_workshop
from characters.choosing import choose_class
from characters.heroes import heroes_of
from characters.models import CharacterClass
from characters.rules.ratings import Ratings
from crystals.amounts import Amounts
from crystals.ledger import pay
from discussions.changes import changing
from discussions.kinds import AnswerForm
from discussions.models import Asking
from runner.starting import start_battles
from workshops.models import Membership, Topic


@dataclass
class Post:
    """A request that can be sent again, as a browser would after losing the answer."""

    client: httpx.Client
    path: str
    form: dict[str, Any]

    def send(self) -> httpx.Response:
        return self.client.post(self.path, data=self.form)


class Room:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.facilitator = _account()
        self.workshop = start_workshop(self.facilitator, "Sample workshop", "UTC")
        self.workshop.topics.update(opened=True)
        self.topics = list(self.workshop.topics.all())
        self.console = site.client(self.facilitator)
        self.classes = list(CharacterClass.objects.all())

    def path(self, route: str, *arguments: object) -> str:
        return reverse(route, args=[self.workshop.pk, *arguments])

    def join(self, count: int) -> list[Membership]:
        members = []
        for index in range(count):
            user = _account()
            members.append(Membership.objects.create(workshop=self.workshop, user=user, name=user.name))
            choose_class(members[-1], self.classes[index % len(self.classes)])
        return members

    def start_battle(self, party: list[Membership], foes: int, health: int, paced: bool = False) -> Battle:
        """The foes hardly hurt, so their `health` alone decides how long it lasts."""
        foe = Entrant("Sample foe", Ratings(0, 0, 0, 4), (), health)
        lineup = Lineup(hero_entrants(heroes_of(party).values()), (Wave((Group(foe, foes),)),))
        if not paced:
            return start_battles(self.workshop, [lineup])[0]
        plan = Plan(Terms(), usual_margin(lineup, Terms()))
        return start_battles(self.workshop, [lineup], plans=[plan], nudging=Nudging.OFFERED)[0]

    def start_endless_battle(self) -> tuple[Battle, list[Membership]]:
        """Four heroes and ten foes, none of whom falls while moves are being timed."""
        party = self.join(4)
        for member in party:
            pay(member, Amounts(defense=500), "So that nobody falls before the last move", "sample")
        return self.start_battle(party, foes=10, health=9999), party

    def ask(self, anonymous: bool) -> Asking:
        """Put a written question to the room. Those that were asked before it stay open."""
        with changing(self.topics[0].session) as discussion:
            wording = {"text": "A sample question?", "form": AnswerForm.WRITTEN, "anonymous": anonymous}
            discussion.asking = Asking.objects.create(session=discussion.session, is_open=True, **wording)
            return discussion.asking

    def move(self, battle: Battle, step: int) -> Post:
        return Post(self.console, self.path("battle_move", battle.pk), {"step": step, "choice": "suggested"})

    def close(self, battle: Battle, step: int, party: list[Membership]) -> Post:
        form = {"step": step, "attack": 0, "defense": 1, "magic": 0, "speed": 0, "unassigned": 0}
        paid = {"paid": [member.pk for member in party]}
        return Post(self.console, self.path("battle_close", battle.pk), form | paid)

    def grant(self, member: Membership) -> Post:
        key = str(uuid.uuid4())
        form = {"key": key, "reason": key, "magic": 1}
        return Post(self.console, self.path("crystal_grant", member.pk), form)

    def reflection(self, client: httpx.Client, topic: Topic, activity: str = "video") -> Post:
        form = {"text": f"A sample reflection, {uuid.uuid4()}.", "version": 0}
        return Post(client, self.path("activity", topic.pk, activity), form)

    def answer(self, client: httpx.Client, asking: Asking) -> Post:
        form = {"asking": asking.pk, "text": f"A sample answer, {uuid.uuid4()}."}
        return Post(client, self.path("discussion_answer", asking.session_id), form)


def _account() -> User:
    return User.objects.create_user(f"{uuid.uuid4().hex}@sample.invalid", "Sample person")
