from django.db.models import Q, QuerySet

from tabletop.models import Seat, Table
from tabletop.tables.people import Person


def tables_of(person: Person) -> QuerySet[Table]:
    """Those that this person hosts or sits at, the latest first."""
    seats, hosted = Q(guest=person.guest), Q(pk__in=[])
    if person.user:
        seats, hosted = seats | Q(user=person.user), Q(host=person.user)
    tables = Table.objects.filter(hosted | Q(pk__in=Seat.objects.filter(seats).values("table")))
    return tables.order_by("-changed_at").prefetch_related("seats")
