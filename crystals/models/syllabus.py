from django.db import models


class Syllabus(models.Model):
    """What a workshop expects of its participants, and asks them. `crystals.syllabus` reads and writes it."""

    workshop = models.OneToOneField(
        "workshops.Workshop", models.CASCADE, primary_key=True, related_name="syllabus"
    )
    least_length = models.PositiveSmallIntegerField(default=0)
    sessions_to_complete = models.PositiveSmallIntegerField(default=0)
    activities_to_complete = models.PositiveSmallIntegerField(default=0)
    evaluation_statements = models.TextField(help_text="One a line.")
    asks_confidence = models.BooleanField(default=False)
    confidence_statements = models.TextField(help_text="One a line.")
    # Tallies hold only keys, so a statement's wording is kept for as long as its answers are.
    former_statements = models.JSONField(default=list, editable=False)
    saved_comments = models.JSONField(default=list, editable=False)

    def __str__(self) -> str:
        return f"Syllabus of {self.workshop}"
