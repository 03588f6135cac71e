"""Who is at a table, and what they may do there."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User
from accounts.tokens import digest_of, new_token
from tabletop.models import Seat, Table

GUEST_COOKIE = "goblin_guest"
GUEST_COOKIE_AGE = timedelta(days=90)
# A table outlives its host: after these waits, the other players may carry on without them.
PATIENCE_FOR_A_DEAL = timedelta(minutes=5)
PATIENCE_FOR_A_MOVE = timedelta(minutes=2)


@dataclass(frozen=True)
class Person:
    """An account, or a browser known only by its cookie. A guest who signs in is both."""

    user: User | None
    token: str = ""

    @classmethod
    def asking(cls, request: HttpRequest) -> "Person":
        user = request.user if isinstance(request.user, User) else None
        token = request.COOKIES.get(GUEST_COOKIE, "")
        return cls(user, token if token.isascii() and token.isalnum() else new_token())

    @property
    def guest(self) -> str:
        return digest_of(self.token)

    def holds(self, seat: Seat) -> bool:
        return seat.guest == self.guest or (self.user is not None and seat.user_id == self.user.pk)

    def remember(self, response: HttpResponse) -> HttpResponse:
        """A guest gets the cookie with the page, so that two quick clicks on "Sit down" are one person."""
        if self.user is None:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                GUEST_COOKIE, self.token, GUEST_COOKIE_AGE, secure=secure, httponly=True, samesite="Lax"
            )
        return response


def is_overdue(table: Table) -> bool:
    if table.is_waiting:
        return timezone.now() - table.created_at > PATIENCE_FOR_A_DEAL
    return table.is_playing and timezone.now() - table.changed_at > PATIENCE_FOR_A_MOVE


@dataclass
class Visit:
    table: Table
    person: Person

    @cached_property
    def seat(self) -> Seat | None:
        held = [seat for seat in self.table.players if self.person.holds(seat)]
        return max(held, key=lambda seat: seat.user_id is not None, default=None)

    @property
    def place(self) -> int | None:
        """This person's seat as the engine numbers it."""
        return self.table.players.index(self.seat) if self.seat else None

    @property
    def is_host(self) -> bool:
        return self.person.user is not None and self.person.user.pk == self.table.host_id

    @property
    def takes_part(self) -> bool:
        return self.is_host or self.seat is not None

    @property
    def may_host(self) -> bool:
        """The host may, and so may every player once the host is gone."""
        table = self.table
        host_is_gone = (
            table.host_id is None
            or any(seat.away and seat.user_id == table.host_id for seat in table.players)
            or (table.is_waiting and is_overdue(table))
        )
        return self.is_host or (self.seat is not None and host_is_gone)

    def may_unseat(self, seat: Seat) -> bool:
        return seat == self.seat or self.is_host or (self.may_host and not seat.is_person)

    def may_hand_over(self, seat: Seat) -> bool:
        """To a bot, or back."""
        keeps_us_waiting = seat == self.table.deciding_seat and is_overdue(self.table)
        return seat.is_person and (
            seat == self.seat or self.may_host or (self.seat is not None and keeps_us_waiting)
        )
