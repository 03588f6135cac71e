from django.db import models


class Game(models.Model):
    """One playing of any of the three games. A battle or a table points at it."""

    kind = models.CharField(max_length=30)
    started_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Step(models.Model):
    """One action and the state after it. Nothing is replayed, so a rule fix never rewrites the past."""

    # The unique constraint below already indexes the game.
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    # JSON, held as text because msgspec reads it straight into typed structs.
    action = models.TextField()
    events = models.TextField()
    state = models.TextField()
    rolls = models.JSONField(default=list)
    # The step whose state an undo from here restores. None at the start of the game.
    undo_to = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_step_for_each_number")]

    def __str__(self) -> str:
        return f"Step {self.number} of game {self.game_id}"
