from django.db import transaction

from accounts.models import User
from accounts.tokens import unused_code
from workshops.models import Membership, Role, Workshop


@transaction.atomic
def create_workshop(user: User, name: str, time_zone: str) -> Workshop:
    """An empty workshop with this person as its facilitator."""
    workshop = Workshop.objects.create(
        name=name, time_zone=time_zone, code=unused_code(Workshop.objects.all())
    )
    Membership.objects.create(workshop=workshop, user=user, name=user.name, role=Role.FACILITATOR)
    return workshop
