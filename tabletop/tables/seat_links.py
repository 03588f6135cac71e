"""A link that moves a guest's seat to another phone. It names the old phone, so it works once."""

from datetime import timedelta

from django.core import signing

from tabletop.engine import IllegalMove
from tabletop.models import Seat, Table
from tabletop.tables import deeds
from tabletop.tables.deeds import Deed
from tabletop.tables.people import Visit

LIFETIME = timedelta(hours=1)
SPENT = "That link has been used, or is over an hour old. Ask the host for a new one."


def token_for(giver: Visit, seat: Seat) -> str:
    return signing.dumps([seat.pk, seat.guest[:8], deeds.doer(giver)], salt=_salt(giver.table))


def seat_offered(visit: Visit, token: str) -> Seat:
    """Raises IllegalMove, with the reason, unless this person may take it."""
    return _read(visit, token)[0]


def take_seat(visit: Visit, token: str) -> None:
    seat, giver = _read(visit, token)
    if seat == visit.seat:
        return
    deeds.note(visit.table, Deed.SEAT_MOVED, giver, seat)
    if visit.person.user:
        seat.user, seat.guest, seat.nickname = visit.person.user, "", ""
    else:
        seat.guest = visit.person.guest
    seat.away = False
    seat.save()


def _read(visit: Visit, token: str) -> tuple[Seat, int | None]:
    try:
        seat_id, holder, giver = signing.loads(token, salt=_salt(visit.table), max_age=LIFETIME)
    except signing.BadSignature:
        raise IllegalMove(SPENT) from None
    seat = next((seat for seat in visit.table.players if seat.pk == seat_id), None)
    if seat is None or (seat != visit.seat and seat.guest[:8] != holder):
        raise IllegalMove(SPENT)
    if seat != visit.seat and visit.takes_part:
        raise IllegalMove(f"You are at this table already. That link is for {seat.name}’s new phone.")
    return seat, giver


def _salt(table: Table) -> str:
    return f"seat at {table.key}"
