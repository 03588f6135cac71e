"""One-time links into a whole account. They come from an admin, the server's console or the owner's mail."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import SignInLink, User
from accounts.ownership import shut_everyone_out
from accounts.tokens import digest_of, new_token

LIFETIME = timedelta(days=7)
MAILED_LIFETIME = timedelta(hours=2)


def issue_token(user: User | None, *, mailed: bool = False) -> str:
    token, now = new_token(), timezone.now()
    SignInLink.objects.filter(expires_at__lte=now).delete()
    expires_at = now + (MAILED_LIFETIME if mailed else LIFETIME)
    SignInLink.objects.create(user=user, digest=digest_of(token), mailed=mailed, expires_at=expires_at)
    return token


def links_with(token: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now())


def sign_in_path(user: User, *, mailed: bool = False) -> str:
    """A new link for this person. One handed over takes the place of the last, which may be astray."""
    if not mailed:
        user.sign_in_links.filter(mailed=False).delete()
    return reverse("sign_in_link", args=[issue_token(user, mailed=mailed)])


def use_link(link: SignInLink, new_password: str) -> User | None:
    """Spend the link. Of two racing requests, only the one that deletes it gets the user."""
    hashed = make_password(new_password) if new_password else None
    with transaction.atomic():
        user = link.user
        if user is None or not link.delete()[0]:
            return None
        if link.mailed and not user.email_confirmed:
            shut_everyone_out(user)
            user.email_confirmed = True
        user.password = hashed or user.password
        user.save(update_fields=["password", "email_confirmed"])
        user.sign_in_links.all().delete()
    return user
