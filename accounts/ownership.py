"""Whether an account is really its address's owner's. Anyone can open one under any address."""

from allauth.socialaccount.models import SocialAccount
from django.core import signing
from django.db import transaction
from django.urls import reverse

from accounts.models import User

CONFIRMATION_DAYS = 3
_SALT = "confirm address"


@transaction.atomic
def shut_everyone_out(user: User) -> None:
    """End every session and every way in, so that the account can be handed to its rightful owner."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
    user.sign_in_links.all().delete()
    SocialAccount.objects.filter(user=user).delete()


def forget_old_address(user: User) -> None:
    """What was sent to the last address proves nothing about the new one."""
    user.email_confirmed = False
    user.save(update_fields=["email_confirmed"])
    user.sign_in_links.filter(mailed=True).delete()


def _signer(user: User) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"{_SALT} {user.email}", sep=".")


def confirmation_path(user: User) -> str:
    return reverse("confirm_address", args=[_signer(user).sign(str(user.pk))])


def confirm_address(user: User, token: str) -> bool:
    """Only the signed-in holder can confirm: a stray click must not vouch for a stranger's account."""
    try:
        if _signer(user).unsign(token, max_age=CONFIRMATION_DAYS * 24 * 3600) != str(user.pk):
            return False
    except signing.BadSignature:
        return False
    return bool(User.objects.filter(pk=user.pk, email=user.email).update(email_confirmed=True))
