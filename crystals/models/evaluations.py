from django.db import models


class EvaluationTally(models.Model):
    """A topic's evaluations, added together.

    No row stands for one person's answers, so there is no id, time or order to match with a name.
    A topic has up to two tallies: the sealed one that new answers join, and the one that is shown.
    """

    topic = models.ForeignKey("workshops.Topic", models.CASCADE, related_name="evaluation_tallies")
    sealed = models.BooleanField()
    count = models.PositiveIntegerField(default=0)
    scores = models.JSONField(default=dict, help_text="For each statement, how many chose each answer.")
    comments = models.JSONField(default=dict, help_text="For each question, its answers in sorted order.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "sealed"], name="one_tally_of_each_kind")]

    def __str__(self) -> str:
        return f"{self.count} evaluations"
