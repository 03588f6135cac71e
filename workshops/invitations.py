"""Personal invitations, and sending them by mail."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import mail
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
    return True


@dataclass
class Delivery:
    sent: int = 0
    unsent: int = 0
    causes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        text = f"{self.sent:,} {'invitation' if self.sent == 1 else 'invitations'} sent."
        if self.unsent:
            causes = " ".join(dict.fromkeys(self.causes)) or "A long list goes in several batches."
            text += (
                f" {self.unsent:,} not sent. {causes} Send again from the People page, or hand out the links."
            )
        return text


def mail_invitations(
    invitations: QuerySet[Invitation], sender: Membership, url_of: Callable[[str], str], seconds: float = 15
) -> Delivery:
    """Send those not yet sent, for about this long. One that fails stays unsent, with its cause."""
    waiting = invitations.filter(mailed_at=None).exclude(email="")
    delivery, deadline = Delivery(), time.monotonic() + seconds
    try:
        with mail.mail_server() as server:
            for invitation in waiting.order_by("mail_error", "id"):
                row = Invitation.objects.filter(pk=invitation.pk)
                # Marked first, so that of two racing requests only one sends it.
                if not row.filter(mailed_at=None).update(mailed_at=timezone.now(), mail_error=""):
                    continue
                url = url_of(reverse("invitation", args=[invitation.mail_token]))
                context = {"place": invitation.membership, "sender": sender, "url": url}
                try:
                    mail.send(server, invitation.email, "workshops/mail/invitation.txt", context)
                    delivery.sent += 1
                except mail.MailError as error:
                    row.update(mailed_at=None, mail_error=str(error))
                    if not isinstance(error, mail.AddressRefused):
                        raise
                    delivery.causes.append(str(error))
                if time.monotonic() > deadline:
                    break
    except mail.MailError as error:
        waiting.update(mail_error=str(error))
        delivery.causes.append(str(error))
    delivery.unsent = waiting.count()
    return delivery


def invitation_for(place: Membership) -> Invitation:
    """A walk-in has none until a facilitator first looks for their link."""
    return Invitation.objects.get_or_create(membership=place)[0]


def mark_unsent(invitation: Invitation) -> None:
    Invitation.objects.filter(pk=invitation.pk).update(mailed_at=None)
