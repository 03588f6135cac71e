"""Who is signed in, and becoming so."""

from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts import limits
from accounts.models import User


def signed_in_user(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def find_or_create_account(request: HttpRequest, email: str, name: str, password: str) -> User:
    """One form serves newcomers and people who have an account."""
    if not User.objects.filter(email=email).exists():
        try:
            validate_password(password)
            limits.NEW_ACCOUNTS.spend(limits.address_of(request))
        except ValidationError as error:
            raise ValidationError({"password": error.messages}) from None
        except limits.TooManyTries as refusal:
            raise ValidationError(str(refusal)) from None
        newcomer = User(email=email, name=name)
        # Hashing is slow, so it comes before the database's write lock.
        newcomer.set_password(password)
        try:
            with transaction.atomic():
                newcomer.save()
            return newcomer
        except IntegrityError:
            pass  # A double click: the first request made the account.
    user = authenticate(request, email=email, password=password)
    if user is None:
        raise ValidationError({"password": "This address has an account, and that is not its password."})
    return user
