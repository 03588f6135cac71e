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
# A table outlives its host: after this long with no sign of them, the players may carry on by themselves.
PATIENCE_FOR_A_DEAL = timedelta(minutes=5)
PATIENCE_FOR_THE_HOST = timedelta(minutes=3)
# A sign that follows another this closely is not worth a write.
SIGNS_APART = timedelta(seconds=20)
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


def host_unseen_for(table: Table) -> timedelta:
    return timezone.now() - (table.host_seen_at or table.created_at)


def host_is_gone(table: Table) -> bool:
    patience = PATIENCE_FOR_A_DEAL if table.is_waiting else PATIENCE_FOR_THE_HOST
    return table.host_id is None or host_unseen_for(table) > patience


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
        """The host may, and so may every player while the host is gone."""
        return self.is_host or (self.seat is not None and host_is_gone(self.table))

    def may_unseat(self, seat: Seat) -> bool:
        return seat == self.seat or self.is_host or (self.may_host and not seat.is_person)

    def may_hand_over(self, seat: Seat) -> bool:
        """To a bot, or back. A player who stands in for the host cannot push aside someone who is playing."""
        keeps_us_waiting = seat == self.table.deciding_seat and is_overdue(self.table)
        is_absent = seat.away or keeps_us_waiting or self.table.is_hosts(seat)
        return seat.is_person and (seat == self.seat or self.is_host or (self.may_host and is_absent))

    def may_move(self, seat: Seat) -> bool:
        """A guest's seat, to another phone. An account's follows it anywhere."""
        return bool(seat.guest) and self.may_hand_over(seat)
