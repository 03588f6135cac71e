"""Campus sign-in: which account an OpenID Connect identity belongs to."""

from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from accounts.models import NAME_LENGTH, User
from accounts.text import tidy


def provider_name() -> str | None:
    apps = settings.SOCIALACCOUNT_PROVIDERS.get("openid_connect", {}).get("APPS")
    return apps[0]["name"] if apps else None


def claimed_address(login: SocialLogin) -> tuple[str, bool]:
    """The address that the provider gave, and whether the provider has verified it."""
    if not login.email_addresses:
        return "", False
    return str(login.email_addresses[0].email).lower(), login.email_addresses[0].verified


@transaction.atomic
def attach_account(login: SocialLogin) -> None:
    """Give an identity seen for the first time a new account, or one that is provably the same person's."""
    email, verified = claimed_address(login)
    try:
        validate_email(email if len(email) <= 254 else "")
    except ValidationError:
        raise ValidationError("Your campus did not give this site your email address.") from None
    claims = login.account.get_provider_account().get_user_data()
    name = claims.get("name") or f"{claims.get('given_name') or ''} {claims.get('family_name') or ''}"
    name = (tidy(str(name)) or email.partition("@")[0])[:NAME_LENGTH]
    user, created = User.objects.get_or_create(
        email=email,
        defaults={"name": name, "password": make_password(None), "email_confirmed": verified},
    )
    if not created and not (verified and user.email_confirmed):
        raise ValidationError(
            f"An account here already uses {email}, and this site cannot be sure that it is yours. "
            "Sign in with its password, then connect your campus account from the Account page."
        )
    login.user = login.account.user = user
    login.account.save()
