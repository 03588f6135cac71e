from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.tokens import new_code, new_token
from tabletop.games import GAMES, CardGame
from tabletop.models.log import Game

NICKNAME_LENGTH = 24


class Pace(models.TextChoices):
    SLOW = "slow"
    STEADY = "steady"
    QUICK = "quick"


class Table(models.Model):
    kind = models.CharField(max_length=30)
    # The code is short enough to type, so guesses at it are counted. It leads to the key, which is not.
    code = models.CharField(max_length=12, unique=True, default=new_code)
    key = models.CharField(max_length=32, unique=True, default=new_token)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tables")
    # From the form that opened the table, so that a repeated click opens no second one.
    opening = models.CharField(max_length=80, blank=True)
    options = models.JSONField(default=list)
    pace = models.CharField(max_length=10, choices=Pace.choices, default=Pace.STEADY)
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="table")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # Copied from the last step, so that lists and streams need not read a state.
    decider = models.PositiveSmallIntegerField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)
    # Only bots are left, and someone has asked for the result.
    skipping = models.BooleanField(default=False)
    # What people did besides playing. See tables/deeds.py.
    deeds = models.JSONField(default=list)
    # The host's last sign of life since the table was opened.
    host_seen_at = models.DateTimeField(null=True)
    # Rises with every change, to the seats as well as the game.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Table {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])

    @property
    def rules(self) -> CardGame[Any, Any, Any]:
        return GAMES[self.kind]

    @cached_property
    def players(self) -> list["Seat"]:
        """The seats in order. The engine knows each by its place in this list."""
        return list(self.seats.all())

    def is_hosts(self, seat: "Seat") -> bool:
        return seat.user_id is not None and seat.user_id == self.host_id

    @property
    def is_waiting(self) -> bool:
        return self.game_id is None

    @property
    def is_playing(self) -> bool:
        return self.decider is not None

    @property
    def is_over(self) -> bool:
        return not self.is_waiting and not self.is_playing

    @property
    def is_full(self) -> bool:
        return len(self.players) >= self.rules.most_seats(self.options)

    @property
    def deciding_seat(self) -> "Seat | None":
        return None if self.decider is None else self.players[self.decider]

    @property
    def status(self) -> str:
        if self.is_waiting:
            return "Waiting for players"
        if self.deciding_seat:
            return f"Waiting for {self.deciding_seat.name}"
        return "A draw" if self.winner is None else f"{self.players[self.winner].name} won"


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        return super().get_queryset().select_related("user")


class Seat(models.Model):
    """Held by an account, a guest or a bot. With none of the three, its account has been deleted."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    # The digest of a guest's cookie.
    guest = models.CharField(max_length=64, blank=True, db_index=True)
    bot = models.CharField(max_length=20, blank=True)
    # Of a guest or a bot. An account's name is not copied, so deleting the account leaves none behind.
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True)
    # A bot is playing for this person.
    away = models.BooleanField(default=False)

    objects = SeatManager()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["table", "position"], name="one_seat_in_each_position"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_for_each_account"),
            models.UniqueConstraint(
                fields=["table", "guest"], condition=~models.Q(guest=""), name="one_seat_for_each_guest"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.bot:
            return f"{self.nickname} (bot)"
        return self.user.name if self.user else self.nickname or "A former player"

    @property
    def is_person(self) -> bool:
        return bool(self.user_id or self.guest)

    @property
    def is_automatic(self) -> bool:
        return self.away or not self.is_person
