from functools import lru_cache
from typing import Any

from django.db import models

from tabletop import packing


class Game(models.Model):
    """One playing of any of the three games. A battle or a table points at it."""

    kind = models.CharField(max_length=30)
    started_at = models.DateTimeField(auto_now_add=True)
    # What its steps' states are packed against, so it must never change. Release 1.0's games have none.
    first_state = models.TextField(blank=True, editable=False)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


@lru_cache(maxsize=256)
def _first_state(game_id: str, checksum: str) -> bytes:
    """The checksum is part of the cache's key, since an id can be used again after a rollback."""
    found = Game.objects.filter(pk=game_id).values_list("first_state", flat=True).first()
    if found is None:
        raise Step.DoesNotExist("The game was deleted while this step was being read.")
    return found.encode()


class StateField(models.TextField):
    """Always reads as JSON, whether it is stored packed or plain."""

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        if not value or not value.startswith(packing.PREFIX):
            return value
        game_id, checksum, packed = value.removeprefix(packing.PREFIX).split(":")
        return packing.unpack(packed, _first_state(game_id, checksum))

    def deconstruct(self) -> Any:
        """Migrations and backups see an ordinary text column, and so copy it as it is stored."""
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.TextField", args, options

    def clone(self) -> Any:
        _, _, args, options = self.deconstruct()
        return models.TextField(*args, **options)


class Step(models.Model):
    """One action and the state after it. Nothing is replayed, so a rule fix never rewrites the past."""

    # The unique constraint below already indexes the game.
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    # JSON, held as text because msgspec reads it straight into typed structs.
    action = models.TextField()
    events = models.TextField()
    state = StateField()
    rolls = models.JSONField(default=list)
    # The step whose state an undo from here restores. None at the start of the game.
    undo_to = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_step_for_each_number")]

    def __str__(self) -> str:
        return f"Step {self.number} of game {self.game_id}"
