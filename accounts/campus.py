"""Campus sign-in: which account an OpenID Connect identity belongs to."""

from typing import Any

from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from accounts.campus_failures import log_failure
from accounts.models import NAME_LENGTH, User
from accounts.text import tidy

# The standard's claim, and Microsoft Entra ID's "email domain owner verified".
VOUCHING_CLAIMS = ("email_verified", "xms_edov")


def _provider() -> dict[str, Any]:
    apps = settings.SOCIALACCOUNT_PROVIDERS.get("openid_connect", {}).get("APPS")
    return apps[0] if apps else {}


def provider_name() -> str | None:
    return _provider().get("name")


def trusted_domains() -> list[str]:
    return _provider().get("settings", {}).get("trusted_domains", [])


def _statements(login: SocialLogin) -> list[dict[str, Any]]:
    """What the provider said, in its ID token and its userinfo. allauth reads only one of the two."""
    said = login.account.extra_data
    return [said[source] for source in ("userinfo", "id_token") if said.get(source)] or [said]


def _claim(statements: list[dict[str, Any]], name: str) -> str:
    return next((claims[name].strip() for claims in statements if _is_text(claims.get(name))), "")


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def claimed_address(login: SocialLogin) -> tuple[str, bool]:
    """The address that the provider gave, and whether the provider has verified it."""
    email = _claim(_statements(login), "email").lower()
    if not email:
        return "", False
    # A statement vouches only for the address in it. Some providers write true as text, or as 1.
    verdicts = [
        str(claims[name]).lower() in ("true", "1")
        for claims in _statements(login)
        for name in VOUCHING_CLAIMS
        if claims.get(name) is not None and _claim([claims], "email").lower() == email
    ]
    # A trusted domain speaks only where the provider is silent.
    denied = any(
        str(claims.get(name)).lower() in ("false", "0")
        for claims in _statements(login)
        for name in VOUCHING_CLAIMS
    )
    if verdicts:
        return email, all(verdicts)
    return email, not denied and email.rpartition("@")[2] in trusted_domains()


@transaction.atomic
def attach_account(login: SocialLogin) -> None:
    """Give an identity seen for the first time a new account, or one that is provably the same person's."""
    statements = _statements(login)
    email, verified = claimed_address(login)
    try:
        validate_email(email if len(email) <= 254 else "")
    except ValidationError:
        names = sorted({name for claims in statements for name in claims})
        log_failure(f"The provider gave no usable email claim. Have it release one. It gave {names}.")
        raise ValidationError("Your campus did not give this site your email address.") from None
    halves = (_claim(statements, "given_name"), _claim(statements, "family_name"))
    name = (tidy(_claim(statements, "name") or " ".join(halves)) or email.partition("@")[0])[:NAME_LENGTH]
    user, created = User.objects.get_or_create(
        email=email,
        defaults={"name": name, "password": make_password(None), "email_confirmed": verified},
    )
    if not created and not (verified and user.email_confirmed):
        log_failure(
            f"Account {user.pk} has the same address, but has not confirmed it."
            if verified
            else f"Account {user.pk} has the same address, but the provider did not vouch for it. "
            "See GOBLIN_OIDC_TRUSTED_DOMAINS."
        )
        raise ValidationError(
            f"An account here already uses {email}, and this site cannot be sure that it is yours. "
            "Sign in with its password, then connect your campus account from the Account page."
        )
    login.user = login.account.user = user
    login.account.save()


def disconnect(user: User) -> None:
    if not user.has_usable_password():
        raise ValidationError("Set a password first, or you would have no way to sign in.")
    SocialAccount.objects.filter(user=user).delete()
