from django.db.models import Q, QuerySet

from accounts.models import User
from tabletop.models import Seat, Table
from tabletop.tables.people import Person, Visit


def tables_of(person: Person) -> QuerySet[Table]:
    """Those that this person hosts or sits at, the latest first."""
    seats, hosted = Q(guest=person.guest), Q(pk__in=[])
    if person.user:
        seats, hosted = seats | Q(user=person.user), Q(host=person.user)
    tables = Table.objects.filter(hosted | Q(pk__in=Seat.objects.filter(seats).values("table")))
    return tables.order_by("-changed_at").prefetch_related("seats")


def games_of(user: User) -> list[dict[str, str]]:
    """An account's card games, for the download of its own data. Other players are not named."""
    visits = (Visit(table, Person(user)) for table in tables_of(Person(user)))
    return [
        {
            "game": visit.table.rules.title,
            "table": visit.table.code,
            "opened": visit.table.created_at.isoformat(),
            "result": _result(visit),
        }
        for visit in visits
    ]


def _result(visit: Visit) -> str:
    if visit.seat is None:
        return "hosted"
    if not visit.table.is_over:
        return "unfinished"
    return "drawn" if visit.table.winner is None else "won" if visit.table.winner == visit.place else "lost"
