"""A sample workshop with two of its five sessions behind it, made the way a real one would be."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.sign_in_links import sign_in_path
from battles.models import Battle, Encounter
from battles.play.closing import close
from battles.play.lineup import encounter_waves, hero_entrants
from battles.play.moves import play
from battles.rules import Lineup
from campaigns.starting import start_workshop
from characters.choosing import choose_class
from characters.heroes import heroes_of
from characters.models import CharacterClass
from crystals import ledger
from crystals.activities import Activity
from crystals.evaluations import STATEMENTS
from crystals.models import Award, Submission
from crystals.submissions import hand_in, hand_in_evaluation
from runner.models import SessionRun
from runner.starting import start_battles
from workshops.models import Membership, Session, Workshop
from workshops.topics import set_topic_open

SESSIONS_HELD = 2
# How many of a topic's activities each sample participant does. The demo is entered as the first.
DILIGENCE = (3, 6, 5, 4, 2, 0)
WRITING = {
    Activity.VIDEO: {"text": "Sample reflection. The game let me try a move before it named it."},
    Activity.READING: {"text": "Sample reflection. I explain first and let them *try* second. Why?"},
    Activity.LINK: {"url": "https://example.edu/", "title": "Sample link", "text": "A sample note on it."},
    Activity.BLOG: {
        "title": "Sample post: one change for next week",
        "text": "I am splitting the first essay into three small rounds, and **only the last** is marked.",
    },
    Activity.CHALLENGE: {
        "text": "Sample challenge.\n\n1. A worked example\n2. A half-done one\n3. Their own"
    },
}


@transaction.atomic
def demo_entrances() -> tuple[str, str]:
    """One-time paths into the sample workshop, as its facilitator and as a participant."""
    facilitator, participant = _account("facilitator"), _account("participant 1")
    if not Workshop.objects.filter(is_sample=True).exists():
        _make_workshop(facilitator)
    return sign_in_path(facilitator), sign_in_path(participant)


def _account(role: str) -> User:
    """Has no password, at an address that cannot exist."""
    email = f"{role.replace(' ', '-')}@sample.invalid"
    return User.objects.filter(email=email).first() or User.objects.create_user(email, f"Sample {role}")


def _make_workshop(facilitator: User) -> None:
    tomorrow = (timezone.now() + timedelta(days=1)).replace(hour=14, minute=0, second=0, microsecond=0)
    first = tomorrow - timedelta(weeks=SESSIONS_HELD)
    workshop = start_workshop(facilitator, "Sample workshop", "UTC", first_session=first, place="Sample room")
    workshop.is_sample = True
    workshop.save()
    party = []
    for number, character_class in enumerate(CharacterClass.objects.offered()[: len(DILIGENCE)], start=1):
        user = _account(f"participant {number}")
        party.append(Membership.objects.create(workshop=workshop, user=user, name=user.name, joined_at=first))
        choose_class(party[-1], character_class)
    if not party:
        return
    for week, session in enumerate(workshop.sessions.order_by("topic__position")[:SESSIONS_HELD]):
        day = first + timedelta(weeks=week)
        began = timezone.now()
        _hold(session, party, day)
        _backdate(workshop, began, day + timedelta(hours=1))
        _do_homework(session, party)
        _backdate(workshop, began, day + timedelta(days=3))
        # The last battle's crystal of choice is left for the visitor to assign.
        for member in party[0 if week < SESSIONS_HELD - 1 else 1 :]:
            if ledger.next_unchosen(member):
                ledger.assign(member, "attack")
        _backdate(workshop, began, day + timedelta(days=4))


def _hold(session: Session, party: list[Membership], day: datetime) -> None:
    set_topic_open(session.topic, True)
    encounter = Encounter.objects.filter(topic=session.topic).earliest("pk")
    lineup = Lineup(hero_entrants(heroes_of(party).values()), encounter_waves(encounter))
    (battle,) = start_battles(session.workshop, [lineup], session=session, encounter=encounter)
    while not battle.result:
        play(battle, None)
    close(battle, None)
    ended = day + timedelta(seconds=30 * battle.exchanges)
    Battle.objects.filter(pk=battle.pk).update(started_at=day, last_move_at=ended, closed_at=ended)
    times = {"started_at": day, "moved_at": ended, "finished_at": day + timedelta(minutes=90)}
    SessionRun.objects.update_or_create(session=session, defaults=times)


def _do_homework(session: Session, party: list[Membership]) -> None:
    for member, count in zip(party, DILIGENCE, strict=False):
        for activity in list(Activity)[:count]:
            if activity == Activity.EVALUATION:
                answers = {key: 3 + (count + index) % 3 for index, key in enumerate(STATEMENTS)}
                hand_in_evaluation(member, session.topic, answers | {"keep": "A sample comment."})
            else:
                hand_in(
                    member, session.topic, activity, WRITING[activity] | {"shared": activity.is_repeatable}
                )


def _backdate(workshop: Workshop, since: datetime, day: datetime) -> None:
    new = {"membership__workshop": workshop, "created_at__gte": since}
    Award.objects.filter(**new).update(created_at=day)
    Submission.objects.filter(**new).update(created_at=day, updated_at=day)
