"""A facilitator's help for a locked-out participant.

The facilitator sees the link and could use it, so it must not open the account. Its holder is never signed
in: `WorkshopMiddleware` treats them as the participant on this one workshop's routes, and as a visitor on
every other. Whatever the account gains later is therefore out of reach too.
"""

from datetime import timedelta

from django.contrib.auth import logout
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.tokens import digest_of, new_token
from workshops.models import Membership, Pass, Role
from workshops.refusals import Refused

LINK_LIFETIME = timedelta(days=2)
LIFETIME = timedelta(days=60)
_SESSION_KEY = "pass"


def issue_pass(place: Membership, issuer: Membership) -> str:
    """The path of a new pass, which ends any earlier one."""
    if place.user is None:
        raise Refused(f"{place.name} has no account yet. Give them their invitation instead.")
    if place.is_facilitator or place.user.is_staff or not place.user.is_active:
        raise Refused(f"Only an admin can let {place.name} back in.")
    token, now = new_token(), timezone.now()
    fields = {"issued_by": issuer, "digest": digest_of(token), "used": False, "issued_at": now}
    Pass.objects.update_or_create(membership=place, defaults={**fields, "expires_at": now + LINK_LIFETIME})
    return reverse("use_pass", args=[token])


def valid_passes() -> QuerySet[Pass]:
    """Asked afresh on every request. The owner ends a pass just by signing in."""
    return Pass.objects.filter(
        Q(membership__user__last_login=None) | Q(membership__user__last_login__lte=F("issued_at")),
        expires_at__gt=timezone.now(),
        membership__role=Role.PARTICIPANT,
        membership__removed_at=None,
        membership__user__is_active=True,
        membership__user__is_staff=False,
        issued_by__role=Role.FACILITATOR,
        issued_by__removed_at=None,
    ).select_related("membership__user", "membership__workshop")


def unused_pass(token: str) -> Pass | None:
    return valid_passes().filter(digest=digest_of(token), used=False).first()


def take_pass(request: HttpRequest, offered: Pass) -> None:
    unspent = Pass.objects.filter(digest=offered.digest, used=False)
    if unspent.update(used=True, expires_at=timezone.now() + LIFETIME):
        logout(request)
        request.session[_SESSION_KEY] = offered.digest


def held_pass(request: HttpRequest) -> Pass | None:
    digest = request.session.get(_SESSION_KEY)
    if digest is None or request.user.is_authenticated:
        return None
    return valid_passes().filter(digest=digest).first()
