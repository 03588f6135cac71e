"""Which reminders a person wants."""

from collections.abc import Collection

from django.core import signing

from accounts.models import Letter, User
from goblin_site.reminders.news import Kind


def token_of(user: User) -> str:
    """For the link in a reminder. It can change these choices and nothing else, and so it never expires."""
    return signing.Signer(salt="reminders").sign(str(user.pk))


def holder_of(token: str) -> User | None:
    try:
        return User.objects.filter(pk=signing.Signer(salt="reminders").unsign(token)).first()
    except signing.BadSignature:
        return None


def choose(user: User, wanted: Collection[str]) -> None:
    user.muted_mail = [kind for kind in Kind.values if kind not in wanted]
    user.save(update_fields=["muted_mail"])
    if not wanted:
        user.letters.filter(state=Letter.State.WAITING, headers__has_key="List-Unsubscribe").delete()
