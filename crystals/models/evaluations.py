from django.db import models


class Tally(models.Model):
    """Answers, added together.

    No row stands for one person's answers, so there is no id, time or order to match with a name.
    Tallies come in pairs: the sealed one that new answers join, and the one that is shown.
    """

    sealed = models.BooleanField()
    count = models.PositiveIntegerField(default=0)
    scores = models.JSONField(default=dict, help_text="For each statement, how many chose each answer.")
    comments = models.JSONField(default=dict, help_text="For each question, its answers in sorted order.")

    class Meta:
        abstract = True


class EvaluationTally(Tally):
    """A topic's evaluations."""

    topic = models.ForeignKey("workshops.Topic", models.CASCADE, related_name="evaluation_tallies")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "sealed"], name="one_tally_of_each_kind")]

    def __str__(self) -> str:
        return f"{self.count} evaluations"


class Survey(models.TextChoices):
    BEFORE = "before", "Before"
    AFTER = "after", "After"


class SurveyTally(Tally):
    """The answers to one of a workshop's two confidence surveys."""

    workshop = models.ForeignKey("workshops.Workshop", models.CASCADE, related_name="survey_tallies")
    survey = models.CharField(max_length=10, choices=Survey.choices)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["workshop", "survey", "sealed"], name="one_survey_tally_of_a_kind"
            )
        ]

    def __str__(self) -> str:
        return f"{self.count} answers"


class SurveyTaken(models.Model):
    """Says only that someone has answered, so that they are asked and counted once."""

    membership = models.ForeignKey("workshops.Membership", models.CASCADE, related_name="surveys_taken")
    survey = models.CharField(max_length=10, choices=Survey.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["membership", "survey"], name="survey_taken_once")]

    def __str__(self) -> str:
        return f"{self.membership}: {self.get_survey_display()}"
