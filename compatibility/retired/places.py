from django.db import transaction

from accounts.models import User
from workshops.members import release_place


@transaction.atomic
def release_places(user: User) -> None:
    for place in user.memberships.all():
        release_place(place)
