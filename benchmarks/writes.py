"""Every kind of write that the kills, races, outages and soak try. Import it once the site is set up.

Each function sets a scene in the database, and gives the requests that can then be sent, in their order.
"""

import re
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import msgspec
from django.db.models import Count
from django.test import Client
from django.utils import timezone

from accounts.models import User
from battles.models import Battle
from battles.pacing import Offer, OfferKind
from battles.pacing.advice import Reason
from battles.play.moves import play
from battles.play.nudging import Offered
from battles.rules import ENGINE
from battles.rules.nudges import Nudge
from battles.rules.state import NudgeKind
from benchmarks.audit import Write
from benchmarks.room import Post, Room
from characters.models import Character
from crystals.models import Award, AwardKind, Submission
from discussions.answering import answer
from discussions.models import Asking
from tabletop import steps
from workshops.models import Addressee, Invitation, Membership

PARTY = 6


def moves(room: Room) -> Iterator[Write]:
    battle, sent = room.start_battle(room.join(3), foes=1, health=100), 0

    def traces(number: int) -> list[int]:
        made = battle.game.steps
        unasked = made.filter(number__gt=sent).count()
        counted = Battle.objects.filter(pk=battle.pk, last_step__gte=number).count()
        return [made.filter(number=number).count() + unasked, counted]

    while not Battle.objects.get(pk=battle.pk).result:
        sent += 1
        yield Write(room.move(battle, sent - 1), partial(traces, sent))


def closes(room: Room) -> Iterator[Write]:
    party = room.join(3)
    battle = room.start_battle(party, foes=1, health=1)
    while not battle.result:
        play(battle, None)
    closed = Battle.objects.filter(pk=battle.pk).exclude(closed_at=None)
    post = room.close(battle, battle.last_step, party)
    yield Write(post, lambda: [closed.count(), *(member.awards.count() for member in party)])


def texts(room: Room) -> Iterator[Write]:
    (member,) = room.join(1)
    phone = room.site.client(member.user)

    def traces(text: str) -> list[int]:
        others = member.submissions.exclude(text=text).values("award")
        return [member.submissions.filter(text=text).count(), member.awards.exclude(pk__in=others).count()]

    for topic, activity in product(room.topics, ("video", "reading", "challenge")):
        post = room.reflection(phone, topic, activity)
        yield Write(post, partial(traces, post.form["text"]))


def grants(room: Room) -> Iterator[Write]:
    (member,) = room.join(1)

    def traces(reason: str) -> list[int]:
        return [member.awards.filter(reason=reason).count()]

    for _ in range(10):
        post = room.grant(member)
        yield Write(post, partial(traces, post.form["reason"]))


def plans(room: Room) -> Iterator[Write]:
    party = room.join(PARTY)
    battle = room.start_battle(party, foes=1, health=999)

    def traces(hero: int) -> list[int]:
        stored = Battle.objects.get(pk=battle.pk)
        others = stored.planned_moves.keys() - {str(hero)}
        return [len(stored.planned_moves) - len(others), stored.planning_revision - len(others)]

    for hero in ENGINE.load_state(steps.latest(battle.game_id).state).side(hero=True):
        phone = room.site.client(next(member.user for member in party if member.pk == hero.ref))
        post = Post(phone, room.path("battle_plan", battle.pk), {"choice": f"attack:{PARTY}:1"})
        yield Write(post, partial(traces, hero.id))


def nudges(room: Room) -> Iterator[Write]:
    """The offer is put on the console by hand, since the site makes one only when a battle strays."""
    battle = room.start_battle(room.join(1), foes=1, health=999, paced=True)
    offer = Offer(OfferKind.NUDGE, Reason.WALKOVER, 1, 30, nudge=Nudge(NudgeKind.ENRAGED, (1,), attack=2))
    row = Battle.objects.filter(pk=battle.pk)
    row.update(offer=msgspec.json.encode(Offered(offer, battle.revision, 0)).decode())

    def traces() -> list[int]:
        state = ENGINE.load_state(steps.latest(battle.game_id).state)
        return [len(state.nudges), row.get().last_step, row.filter(offer="").count()]

    form = {"offer": battle.revision, "answer": "accept"}
    yield Write(Post(room.console, room.path("battle_nudge", battle.pk), form), traces)


def answers(room: Room, anonymous: bool) -> Iterator[Write]:
    asking = room.ask(anonymous)

    def traces(member: Membership, text: str) -> list[int]:
        said = asking.answers.filter(text=text, membership=None if anonymous else member).count()
        return [said, Asking.objects.get(pk=asking.pk).answered_by.count(member.pk)] if anonymous else [said]

    for member in room.join(PARTY):
        post = room.answer(room.site.client(member.user), asking)
        yield Write(post, partial(traces, member, post.form["text"]))


def merges(room: Room) -> Iterator[Write]:
    yield merge_of(room, *room.join(2))


def merge_of(room: Room, first: Membership, second: Membership) -> Write:
    """Each place has an account, a hero, the same homework paid for, a grant and an anonymous answer."""
    pair, asking, written = [first.pk, second.pk], room.ask(anonymous=True), []
    for place in (first, second):
        reflection, grant = room.reflection(room.console, room.topics[0]), room.grant(place)
        _in_process(place.user).post(reflection.path, reflection.form)
        _in_process(room.facilitator).post(grant.path, grant.form)
        answer(asking, place, "A sample answer.")
        written.append(reflection.form["text"])
    work = Submission.objects.filter(text__contains=written[0]).filter(text__contains=written[1])
    awards = Award.objects.filter(membership__in=pair)
    granted = awards.exclude(kind=AwardKind.WORK).values("membership").annotate(count=Count("pk"))

    def traces() -> list[int]:
        return [
            2 - Membership.objects.filter(pk__in=pair).count(),
            2 - Character.objects.filter(membership__in=pair).count(),
            2 - awards.filter(kind=AwardKind.WORK, submission__topic=room.topics[0]).count(),
            2 - len(Asking.objects.get(pk=asking.pk).answered_by),
            work.count(),
            granted.filter(count=2).count(),
        ]

    path = f"{room.path('merge_places', first.pk)}?with={second.pk}"
    preview = _in_process(room.facilitator).get(path).content.decode()
    (seen,) = re.findall('name="seen" value="([^"]*)"', preview)
    return Write(Post(room.console, path, {"seen": seen}), traces)


def invitations(room: Room) -> Iterator[Write]:
    key = uuid.uuid4().hex
    name, address = f"Sample guest {key}", f"{key}@sample.invalid"
    place, invitation = room.workshop.memberships.filter(name=name), Invitation.objects.filter(email=address)
    form = {"name": name, "email": address, "role": "participant"}
    post = Post(room.console, room.path("invite_person"), form)
    yield Write(post, lambda: [place.count(), invitation.count()], [address])


def announcements(room: Room) -> Iterator[Write]:
    """They reach their readers as reminders, which are sent only in the workshop's daytime."""
    # Where it is now noon. The signs of these zones run backwards.
    room.workshop.time_zone, room.workshop.sends_reminders = f"Etc/GMT{timezone.now().hour - 12:+}", False
    room.workshop.save()
    readers, text = room.join(2), f"A sample announcement, {uuid.uuid4()}."
    accounts = User.objects.filter(memberships__in=readers)
    accounts.update(email_confirmed=True)
    posted = room.workshop.announcements.filter(text=text)
    addressed = [Addressee.objects.filter(membership=reader) for reader in readers]
    form = {"text": text, "to": [reader.pk for reader in readers]}
    yield Write(
        Post(room.console, f"{room.path('announce')}?to=behind", form),
        lambda: [rows.count() for rows in (posted, *addressed)],
        [account.email for account in accounts],
    )


def _in_process(user: User | None) -> Client:
    """For setting a scene, which must go on while the server is down."""
    assert user
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(user)
    return client


KINDS: dict[str, Callable[[Room], Iterator[Write]]] = {
    "moves": moves,
    "closes": closes,
    "texts": texts,
    "grants": grants,
    "plans": plans,
    "nudges": nudges,
    "named_answers": partial(answers, anonymous=False),
    "anonymous_answers": partial(answers, anonymous=True),
    "merges": merges,
    "invitations": invitations,
    "announcements": announcements,
}


def one_of_each(room: Room) -> dict[str, Write]:
    return {kind: next(scene(room)) for kind, scene in KINDS.items()}
