from datetime import timedelta

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from battles.limits import PARTY_NAME_LENGTH
from queries.prepared import Prepared
from workshops.models import Attendance, Membership, Session, Workshop

# A session left alone this long was a rehearsal, or was never finished: it leaves the projector.
IDLE = timedelta(hours=3)


class Scene(models.TextChoices):
    ATTENDANCE = "attendance", "Attendance"
    OPENING = "opening", "The story"
    BATTLE = "battle", "The battle"
    MIDDLE = "middle", "Mid-battle story"
    WIN = "win", "Ending for a win"
    LOSS = "loss", "Ending for a loss"
    TIME = "time", "Ending for called time"
    DISCUSSION = "discussion", "Discussion"
    WRAP_UP = "wrap_up", "Before next time"


class SessionRunQuerySet(models.QuerySet["SessionRun"]):
    def under_way(self) -> "SessionRunQuerySet":
        return self.filter(finished_at=None, moved_at__gt=timezone.now() - IDLE)

    def held(self) -> "SessionRunQuerySet":
        """Reaching the discussion counts, since the last click is easy to forget. A rehearsal does not."""
        reached = Q(finished_at__isnull=False) | Q(scene__in=(Scene.DISCUSSION, Scene.WRAP_UP))
        attended = Exists(Attendance.objects.filter(session=OuterRef("session")))
        # One that people came to may have been held early, until the hour for it comes after all.
        is_due = Q(session__starts_at__lt=timezone.now() + IDLE)
        rehearsed = Q(moved_at__lt=F("session__starts_at") - IDLE) & (~attended | is_due)
        return self.filter(reached).exclude(Q(session__starts_at__isnull=False) & rehearsed)

    def current(self, workshop: Workshop) -> "SessionRun | None":
        """The one that the projector follows: the last to move, if it is still under way."""
        run = _LAST_MOVED.first(workshop.pk)
        return run if run and run.is_under_way else None


class SessionRun(models.Model):
    """How far the facilitator has got with a session, which is what the projector follows."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="run")
    scene = models.CharField(max_length=20, choices=Scene.choices, default=Scene.ATTENDANCE)
    page = models.PositiveSmallIntegerField(default=1)
    started_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now)
    attendance_taken_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = SessionRunQuerySet.as_manager()

    class Meta:
        # The table was made while this model was part of `battles`.
        db_table = "battles_sessionrun"

    def __str__(self) -> str:
        return f"{self.session}: {self.get_scene_display()}"

    @property
    def is_under_way(self) -> bool:
        return self.finished_at is None and self.moved_at > timezone.now() - IDLE


_RUNS = SessionRun.objects.select_related("session__topic").order_by("-moved_at")
_LAST_MOVED = Prepared(lambda workshop: _RUNS.filter(session__workshop=workshop)[:1])


class Party(models.Model):
    """One of a workshop's several parties, as it last fought. Its number gives it its colour."""

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="parties")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=PARTY_NAME_LENGTH)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["workshop", "number"], name="one_party_a_number")]

    def __str__(self) -> str:
        return self.name


class Seat(models.Model):
    """The party that someone was last in, and that set-up puts them in next time."""

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="seats")
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="seats")
    party = models.ForeignKey(Party, models.CASCADE, related_name="seats")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workshop", "membership"], name="one_seat_a_person")]

    def __str__(self) -> str:
        return f"{self.membership} in {self.party}"


class PreparedFit(models.Model):
    """A fit that was worked out ahead of Start, where every worker can find it. It names nobody."""

    # A fingerprint of the party's numbers, the foes and the terms.
    key = models.CharField(max_length=16, unique=True)
    fit = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key
