"""A workshop some weeks in, for pages that need something to show."""

from datetime import timedelta

from django.utils import timezone

from characters.choosing import choose_class
from characters.models import CharacterClass
from crystals.activities import Activity
from crystals.amounts import Amounts
from crystals.ledger import pay
from crystals.models import Award, Submission
from goblin_site.preparation import install_starter_content
from tests.workshops.factories import MembershipFactory, SessionFactory
from workshops.models import Attendance


def win(membership, days_ago=0, **amounts):
    key = f"test:{membership.awards.count()}"
    award = pay(membership, Amounts(**amounts), "Won the battle of the lower library", key)
    Award.objects.filter(pk=award.pk).update(created_at=timezone.now() - timedelta(days=days_ago))
    award.refresh_from_db()
    return award


def work(membership, topic, activity=Activity.VIDEO, **fields):
    return Submission.objects.create(membership=membership, topic=topic, activity=activity, **fields)


def play_some_weeks(cast):
    install_starter_content()
    titles = ["Team learning", "Overcoming failure", "Game-based learning", "Gamification"]
    later = [SessionFactory(workshop=cast.workshop) for _ in titles]
    for number, (session, title) in enumerate(zip(later, titles, strict=True)):
        session.topic.title, session.topic.opened = title, number < 2
        session.topic.save()
    cast.session.starts_at, cast.session.place = timezone.now() + timedelta(days=2), "Library, room 2.14"
    cast.session.save()
    people = [cast.participant, cast.classmate, *MembershipFactory.create_batch(4, workshop=cast.workshop)]
    for person, character_class in zip(people[:5], CharacterClass.objects.order_by("-name"), strict=False):
        choose_class(person, character_class)
    for person in people[:4]:
        for session in (cast.session, later[0]):
            Attendance.objects.create(session=session, membership=person)
        win(person, days_ago=14, attack=1, magic=1)
        win(person, days_ago=7, attack=1, defense=1, magic=1, speed=1, unassigned=1)
        for activity, status in zip(
            Activity, ["done", "waiting", "returned", "done", "revoked"], strict=False
        ):
            work(person, cast.topic, activity, status=status)
    feedback = "A sharp example. What would you take away first?"
    work(cast.participant, later[0].topic, text="Words", feedback=feedback, feedback_unread=True)
