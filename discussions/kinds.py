"""The closed lists that a question is made from. Their values are stored, and are in campaign files."""

from django.db import models


class AnswerForm(models.TextChoices):
    TALK = "talk", "Talking"
    WRITTEN = "written", "A short written answer"
    CHOICE = "choice", "A choice"
    SCALE = "scale", "A scale from 1 to 5"


POLLS = (AnswerForm.CHOICE, AnswerForm.SCALE)


class Evidence(models.TextChoices):
    """What a question can show of the battle that has just been fought."""

    TARGETS = "targets", "Foes attacked in each round"
    BOUNCES = "bounces", "Blows that bounced off"
    RETHINKS = "rethinks", "What the fallen would do differently"
    PREDICTIONS = "predictions", "Predictions against results"
    LEADERBOARD = "leaderboard", "Targets with and without the leaderboard"
    NUDGES = "nudges", "The nudges that the site made"
