"""One-time links into a whole account. Only an admin or the server's console hands them out."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import SignInLink, User
from accounts.tokens import digest_of, new_token

LIFETIME = timedelta(days=7)


def issue_token(user: User | None) -> str:
    token = new_token()
    SignInLink.objects.filter(expires_at__lte=timezone.now()).delete()
    SignInLink.objects.create(user=user, digest=digest_of(token), expires_at=timezone.now() + LIFETIME)
    return token


def links_with(token: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now())


def sign_in_path(user: User) -> str:
    """A new link for this person, in place of any earlier one."""
    user.sign_in_links.all().delete()
    return reverse("sign_in_link", args=[issue_token(user)])


def use_link(token: str) -> User | None:
    """Spend the link. Of two racing requests, only the one that deletes it gets the user."""
    link = links_with(token).filter(user__is_active=True).select_related("user").first()
    return link.user if link and link.delete()[0] else None
