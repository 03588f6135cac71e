"""There is no default password: the first admin is made through a link that works while there is none."""

from django.db import transaction
from django.urls import reverse

from accounts.models import SignInLink, User
from accounts.sign_in_links import issue_token, links_with


def has_admin() -> bool:
    return User.objects.filter(is_staff=True, is_active=True).exists()


def setup_path() -> str | None:
    return None if has_admin() else reverse("first_admin", args=[issue_token(None)])


def is_setup_token(token: str) -> bool:
    return links_with(token).filter(user=None).exists() and not has_admin()


@transaction.atomic
def create_first_admin(email: str, name: str, password: str) -> User | None:
    """Spend every set-up link. Gives None to a request that lost a race for them."""
    spent, _ = SignInLink.objects.filter(user=None).delete()
    return User.objects.create_superuser(email, name, password) if spent else None
