"""What facilitators say to a workshop between its sessions."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from workshops.locks import lock_workshop
from workshops.models import Addressee, Announcement, Membership

SAME_CLICK = timedelta(minutes=5)


@transaction.atomic
def announce(author: Membership, text: str, addressees: Collection[Membership] | None = None) -> Announcement:
    """With no `addressees` it is for everyone. A second click finds what the first one posted."""
    lock_workshop(author.workshop_id)
    fields = {"workshop": author.workshop, "author": author, "text": text, "for_everyone": addressees is None}
    posted = Announcement.objects.filter(posted_at__gt=timezone.now() - SAME_CLICK, **fields).first()
    posted = posted or Announcement.objects.create(**fields)
    rows = [Addressee(announcement=posted, membership=each) for each in addressees or ()]
    Addressee.objects.bulk_create(rows, ignore_conflicts=True)
    return posted


def take_down(announcement: Announcement) -> None:
    announcement.delete()


def announcements_for(reader: Membership) -> QuerySet[Announcement]:
    addressed = Addressee.objects.filter(membership=reader).values("announcement")
    theirs = Announcement.objects.filter(
        Q(for_everyone=True) | Q(pk__in=addressed), workshop=reader.workshop_id
    )
    return theirs.select_related("author")
