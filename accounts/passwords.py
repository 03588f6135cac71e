"""Every password that anyone types is checked here, within the limits on guessing."""

from contextlib import ExitStack
from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import limits
from accounts.models import User
from queries.prepared import Prepared

SWITCHED_OFF = "An admin has switched this account off. Ask them to switch it on again."
_USER = Prepared(lambda pk: User.objects.filter(pk=pk))


class LimitedBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = _USER.first(user_id)
        return user if user and self.user_can_authenticate(user) else None

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> User | None:
        """Raises ValidationError, which every password form shows, past a limit or if switched off."""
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
                user = AllowAllUsersModelBackend().authenticate(request, email, password)
                for guess in guesses:
                    guess.right = user is not None
        except limits.TooManyTries as refusal:
            raise ValidationError(str(refusal)) from None
        # Only someone who knows the password learns this.
        if user and not user.is_active:
            raise ValidationError(SWITCHED_OFF)
        return user
