"""What every write to a discussion shares: its lock, and telling the screens."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from battles.models import Projector
from battles.play.channels import PROJECTOR, WAITING_ROOM
from discussions.models import Discussion
from tabletop.live import Channel
from workshops.models import Session

# By session: the page from which its facilitators run it.
RUNNER = Channel("runner")
# Drawing a screen again for each of a hall's answers would leave little time for taking them.
REST_SECONDS = 0.5


@contextmanager
def changing(session: Session, *, phones_too: bool = True) -> Iterator[Discussion]:
    """The session's discussion, locked. It is saved and announced unless the block raises."""
    with transaction.atomic():
        discussion = Discussion.objects.select_for_update(no_key=True).get_or_create(session=session)[0]
        discussion.session = session
        yield discussion
        discussion.revision += 1
        discussion.save()
        RUNNER.publish(session.pk)
        for pk in Projector.objects.filter(workshop=session.workshop_id).values_list("pk", flat=True):
            PROJECTOR.publish(pk)
        if phones_too:
            WAITING_ROOM.publish(session.workshop_id)


def hold_discussions(workshop_id: int) -> None:
    """No answer is taken in this workshop until the transaction ends."""
    sessions = Session.objects.filter(workshop=workshop_id)
    list(Discussion.objects.select_for_update(no_key=True).filter(session__in=sessions).order_by("pk"))


def discussion_of(session: Session) -> Discussion:
    """For reading. It is unsaved if the session has never reached its discussion."""
    stored = Discussion.objects.filter(session=session).select_related("asking__question", "asking__repeats")
    discussion = stored.first() or Discussion()
    discussion.session = session
    return discussion
