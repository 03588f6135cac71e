"""Changes that people make to their own accounts."""

from django.db import transaction

from accounts.models import User
from accounts.ownership import forget_old_address


@transaction.atomic
def change_name(user: User, name: str) -> None:
    user.name = name
    user.save(update_fields=["name"])
    user.memberships.update(name=name)


@transaction.atomic
def change_address(user: User, email: str) -> None:
    if email != user.email:
        user.email = email
        user.save(update_fields=["email"])
        forget_old_address(user)


def change_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    user.sign_in_links.all().delete()


def confirm_if_own_address(user: User, proven_address: str) -> None:
    User.objects.filter(pk=user.pk, email=proven_address).update(email_confirmed=True)
