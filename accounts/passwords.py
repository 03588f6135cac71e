"""Every password that anyone types is checked here, within the limits on guessing."""

from contextlib import ExitStack
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import limits
from accounts.models import User


class LimitedBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> User | None:
        """Past a limit this raises ValidationError, which every form that asks for a password shows."""
        email = (username or more.get("email") or "").lower()
        network = limits.address_of(request) if request else ""
        try:
            with ExitStack() as stack:
                guesses = [
                    stack.enter_context(limit.guess(who))
                    for limit, who in (
                        (limits.PASSWORDS_BY_ACCOUNT_AND_NETWORK, f"{network} {email}"),
                        (limits.PASSWORDS_BY_NETWORK, network),
                        (limits.PASSWORDS_BY_ACCOUNT, email),
                    )
                ]
                user = super().authenticate(request, email, password)
                for guess in guesses:
                    guess.right = user is not None
                return user
        except limits.TooManyTries as refusal:
            raise ValidationError(str(refusal)) from None
