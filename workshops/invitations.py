"""Personal invitations, and sending them by mail."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone

from accounts import outbox
from accounts.models import Letter
from accounts.tokens import new_token
from workshops.locks import lock_workshop
from workshops.models import Invitation, Membership, Workshop
from workshops.refusals import Refused


def invitation_with(token: str) -> Invitation | None:
    if not token.isalnum():
        return None
    matching = Invitation.objects.filter(Q(token=token) | Q(mail_token=token), membership__removed_at=None)
    return matching.select_related("membership__workshop").first()


def unused_invitations(workshop: Workshop) -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        membership__workshop=workshop, membership__user=None, membership__removed_at=None
    ).select_related("membership__workshop")


def unsent_invitations(workshop: Workshop) -> QuerySet[Invitation]:
    return unused_invitations(workshop).filter(mailed_at=None).exclude(email="")


def replace_links(invitation: Invitation) -> None:
    invitation.token, invitation.mail_token, invitation.mailed_at = new_token(), new_token(), None
    invitation.save(update_fields=["token", "mail_token", "mailed_at"])
    withdraw_letter(invitation)


@transaction.atomic
def correct_address(place: Membership, email: str) -> bool:
    """Whether it changed. The link that was mailed to the wrong address ends, and a slip goes on working."""
    lock_workshop(place.workshop_id)
    invitation = unused_invitations(place.workshop).filter(membership=place).first()
    if invitation is None or invitation.email == email:
        return False
    named = Q(user__email=email) | Q(invitation__email=email) | Q(other_addresses__email=email)
    if email and (holder := place.workshop.memberships.filter(named).exclude(pk=place.pk).first()):
        raise Refused(f"{holder.name} has this address already. If they are one person, merge their places.")
    place.requests.filter(user__email=invitation.email).update(declined=True)
    invitation.email, invitation.mail_token = email, new_token()
    invitation.mailed_at, invitation.mail_error = None, ""
    invitation.save(update_fields=["email", "mail_token", "mailed_at", "mail_error"])
    withdraw_letter(invitation)
    return True


def withdraw_letter(invitation: Invitation) -> None:
    """Its link has ended, so it must not go out."""
    Letter.objects.filter(invitation=invitation).delete()


@dataclass
class Delivery:
    sent: int = 0
    unsent: int = 0
    causes: list[str] = field(default_factory=list)
    # Those of the unsent that are in the queue, and so will go or be tried again by themselves.
    queued: int = 0

    def __str__(self) -> str:
        parts = [f"{self.sent:,} {'invitation' if self.sent == 1 else 'invitations'} sent."]
        if self.causes:
            parts += [f"{len(self.causes):,} not sent.", *dict.fromkeys(self.causes)]
        if self.queued:
            rate = settings.MAIL_PER_MINUTE
            parts.append(
                f"The site keeps {self.queued:,} in its queue, and sends up to {rate:,} a minute by itself."
            )
        return " ".join(parts)


def mail_invitations(
    invitations: QuerySet[Invitation], sender: Membership, url_of: Callable[[str], str], seconds: float = 15
) -> Delivery:
    """Queue those not yet sent, and send from them for about this long. The running site sends the rest."""
    follow_letters()
    wanted = list(invitations.filter(mailed_at=None).exclude(email="").values_list("pk", flat=True))
    rows = Invitation.objects.filter(pk__in=wanted)
    _queue_letters(rows, sender, url_of)
    letters, deadline = _letters_of(rows), time.monotonic() + seconds
    outbox.send_due(letters, lambda: time.monotonic() > deadline)
    # A shell has no server behind it that is sure to carry on, so it waits for the rate itself.
    while seconds == math.inf and outbox.due(letters).exists():
        time.sleep(1)
        outbox.send_due(letters)
    follow_letters()
    unsent = list(rows.filter(mailed_at=None).values_list("mail_error", "letter"))
    causes, queued = [cause for cause, _ in unsent if cause], sum(letter is not None for _, letter in unsent)
    return Delivery(len(wanted) - len(unsent), len(unsent), causes, queued)


def _letters_of(invitations: QuerySet[Invitation]) -> QuerySet[Letter]:
    """With a join, an update on PostgreSQL would not notice that a letter had been claimed meanwhile."""
    return Letter.objects.filter(pk__in=invitations.values("letter"))


@transaction.atomic
def _queue_letters(rows: QuerySet[Invitation], sender: Membership, url_of: Callable[[str], str]) -> None:
    lock_workshop(sender.workshop_id)
    _letters_of(rows).filter(state=Letter.State.WAITING).update(due_at=timezone.now())
    new = list(rows.filter(letter=None, mailed_at=None).select_related("membership__workshop").order_by("id"))
    for invitation in new:
        url = url_of(reverse("invitation", args=[invitation.mail_token]))
        context = {"place": invitation.membership, "sender": sender, "url": url}
        invitation.letter = outbox.queue(invitation.email, "workshops/mail/invitation.txt", context)
        invitation.mail_error = ""
    Invitation.objects.bulk_update(new, ["letter", "mail_error"], batch_size=200)


def follow_letters() -> None:
    """Bring invitations up to date with their letters, and drop the letters of those that have been used."""
    queued = Invitation.objects.exclude(letter=None)
    if not queued.exists():
        return
    letter = Letter.objects.filter(pk=OuterRef("letter"))
    cause, tried_at = (Subquery(letter.values(column)) for column in ("cause", "tried_at"))
    sent, failed = (Letter.objects.filter(state=state) for state in (Letter.State.SENT, Letter.State.FAILED))
    # No joins: after waiting for a rival's update, PostgreSQL checks only the row's own columns again.
    with transaction.atomic():
        queued.filter(letter__in=sent).update(mailed_at=tried_at, mail_error="", letter=None)
        queued.filter(letter__in=failed).update(mail_error=cause, letter=None)
        queued.exclude(mail_error=cause).update(mail_error=cause)
        needless = queued.exclude(membership__user=None, membership__removed_at=None)
        Letter.objects.filter(invitation__in=needless, state=Letter.State.WAITING).delete()


def invitation_for(place: Membership) -> Invitation:
    """A walk-in has none until a facilitator first looks for their link."""
    return Invitation.objects.get_or_create(membership=place)[0]


def mark_unsent(invitation: Invitation) -> None:
    Invitation.objects.filter(pk=invitation.pk).update(mailed_at=None)
