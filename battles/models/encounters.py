from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Prefetch, QuerySet

from battles.forecast.fitting import Difficulty
from battles.limits import MAX_COUNT, MAX_ROUND, NAME_LENGTH, WAVE_STORY_LENGTH
from battles.models.foes import Foe
from battles.rules.tactics import DEFAULT_TACTIC
from battles.wording.labels import TACTIC_LABELS
from characters.models.content import SKILL_FIELDS
from characters.rules.ratings import MAX_HEALTH, MAX_RATING, Rating, Ratings
from workshops.models import Topic, Workshop


class Encounter(models.Model):
    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="encounters")
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=NAME_LENGTH)
    tactic = models.CharField(
        max_length=20,
        choices=[(str(key), label) for key, label in TACTIC_LABELS.items()],
        default=DEFAULT_TACTIC.value,
    )
    difficulty = models.CharField(
        max_length=20,
        choices=[(str(level), level.title()) for level in Difficulty],
        default=Difficulty.STANDARD.value,
    )
    # Otherwise its foes are fought with the numbers that are written here.
    fitted = models.BooleanField(default=True)
    allows_help = models.BooleanField(default=False)
    # Its own line of story for any kind of nudge.
    nudge_lines = models.JSONField(default=dict, blank=True)
    # Each is a `twists.Twist`.
    twists = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["topic__position", "id"]

    def __str__(self) -> str:
        return self.name


class Wave(models.Model):
    """Foes that enter together. The first wave's round is 1, and a wave with no round waits to be called."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="waves")
    position = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MAX_ROUND)]
    )
    story = models.TextField(blank=True, max_length=WAVE_STORY_LENGTH)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return f"Wave {self.position}"

    @property
    def cue(self) -> str:
        if self.round is None:
            return "When called, or when the field is clear"
        return "At the start" if self.round == 1 else f"In round {self.round}"


def _adjusted(least: int, most: int) -> "models.PositiveSmallIntegerField[int | None, int | None]":
    return models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(least), MaxValueValidator(most)]
    )


class EncounterFoe(models.Model):
    """Some foes of one kind in a wave. A number that is left empty is the one on the foe's card."""

    wave = models.ForeignKey(Wave, models.CASCADE, related_name="foes")
    foe = models.ForeignKey(Foe, models.PROTECT, related_name="appearances")
    count = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_COUNT)]
    )
    attack = _adjusted(0, MAX_RATING)
    defense = _adjusted(0, MAX_RATING)
    magic = _adjusted(0, MAX_RATING)
    speed = _adjusted(0, MAX_RATING)
    health = _adjusted(1, MAX_HEALTH)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.count} × {self.foe}"

    @property
    def ratings(self) -> Ratings:
        return Ratings(*(getattr(self.foe if getattr(self, name) is None else self, name) for name in Rating))

    @property
    def full_health(self) -> int:
        # A foe that is adjusted down to level 0 still has to be beaten.
        return self.health or self.foe.health or max(1, self.ratings.health)


def with_foes(encounters: QuerySet[Encounter]) -> QuerySet[Encounter]:
    groups = EncounterFoe.objects.select_related(*(f"foe__{field}" for field in SKILL_FIELDS))
    return encounters.prefetch_related(Prefetch("waves", Wave.objects.all()), Prefetch("waves__foes", groups))
