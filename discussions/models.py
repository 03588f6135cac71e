import secrets

from django.db import models
from django.utils import timezone

from discussions.kinds import POLLS, AnswerForm, Evidence
from discussions.limits import SCALE_POINTS
from workshops.models import Membership, Session, Topic

SCALE_ENDS = ("Not at all", "Very much")


class Wording(models.Model):
    """What is put to the room. An asking keeps its own copy, so editing a question spoils no result."""

    # One line of Markdown.
    text = models.TextField()
    form = models.CharField(max_length=20, choices=AnswerForm.choices, default=AnswerForm.TALK)
    # A choice's options, or the words at the two ends of a scale.
    options = models.JSONField(default=list, blank=True)
    anonymous = models.BooleanField(default=False)
    evidence = models.CharField(max_length=20, choices=Evidence.choices, blank=True)
    # Its answer closes the writer's portfolio.
    commitment = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text

    @property
    def is_poll(self) -> bool:
        return self.form in POLLS

    @property
    def takes_answers(self) -> bool:
        return self.form != AnswerForm.TALK

    @property
    def labels(self) -> list[str]:
        """The words for each thing that a poll's answer can pick. A scale has them only at its ends."""
        if self.form == AnswerForm.SCALE:
            low, high = self.options or SCALE_ENDS
            return [low, *[""] * (SCALE_POINTS - 2), high]
        return list(self.options) if self.form == AnswerForm.CHOICE else []


class Question(Wording):
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="discussion_questions")
    position = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField(default=5)
    # The right arrow passes over it.
    spare = models.BooleanField(default=False)
    # Think, pair, share.
    in_pairs = models.BooleanField(default=False)
    # For a poll: vote, talk in pairs, and vote again.
    ask_twice = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]


class Asking(Wording):
    """One time that a question was put to the room. A poll that is asked again has two."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="askings")
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="askings")
    # The first asking of a poll, if this is its second.
    repeats = models.OneToOneField("self", models.CASCADE, null=True, related_name="repeat")
    asked_at = models.DateTimeField(default=timezone.now)
    is_open = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)
    # The ids of the memberships that have answered anonymously, sorted. Rows of their own would lie in
    # the database in the order of the answers, and on PostgreSQL would share their transactions' ids.
    answered_by = models.JSONField(default=list)
    # A show of hands: a count for each option, which is added to the phones' answers.
    hands = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]


def random_id() -> int:
    return secrets.randbits(52) + 1


class Answer(models.Model):
    """It has a random id and no time, so that nothing says when an anonymous one arrived."""

    class Status(models.TextChoices):
        SHOWN = "shown"
        WAITING = "waiting"
        HIDDEN = "hidden"

    id = models.BigAutoField(primary_key=True, default=random_id)
    asking = models.ForeignKey(Asking, models.CASCADE, related_name="answers")
    # None for an anonymous answer, and for a point from the room.
    membership = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="answers")
    text = models.TextField(blank=True)
    # A place in the asking's `labels`, from 0.
    choice = models.PositiveSmallIntegerField(null=True)
    # Said aloud, and typed by a facilitator.
    from_room = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.SHOWN)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["asking", "membership"], name="answered_once")]

    def __str__(self) -> str:
        if self.choice is None:
            return self.text
        label = self.asking.labels[self.choice]
        return label if self.asking.form == AnswerForm.CHOICE else f"{self.choice + 1} of {SCALE_POINTS}"


class Vote(models.Model):
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="votes")
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="votes")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["answer", "membership"], name="upvoted_once")]

    def __str__(self) -> str:
        return f"{self.membership} for {self.answer}"


class Discussion(models.Model):
    """Where a session's discussion has got to. Every write to a discussion locks this row first."""

    class Part(models.TextChoices):
        THINK = "think", "Think"
        PAIR = "pair", "Pair"
        SHARE = "share", "Share"

    session = models.OneToOneField(Session, models.CASCADE, related_name="discussion")
    # What is on the screens. None is the debrief, which comes before the questions.
    asking = models.ForeignKey(Asking, models.SET_NULL, null=True, related_name="+")
    shown_at = models.DateTimeField(default=timezone.now)
    # Rises with each of the facilitator's moves, so that a repeated or stale one does nothing.
    step = models.PositiveIntegerField(default=0)
    # Rises with every change, answers included.
    revision = models.PositiveIntegerField(default=0)
    part = models.CharField(max_length=10, choices=Part.choices, blank=True)
    timer_ends_at = models.DateTimeField(null=True)
    # Lists of memberships' ids. They are forgotten when the talk in groups is over.
    groups = models.JSONField(default=list)
    spotlight = models.ForeignKey(Answer, models.SET_NULL, null=True, related_name="+")
    wall_page = models.PositiveSmallIntegerField(default=1)
    # Written answers wait until a facilitator has read them.
    screened = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Discussion of {self.session}"


class GroupNote(models.Model):
    """What the facilitators have written for everyone, in a session's record. It is Markdown."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="group_note")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Notes on {self.session}"
