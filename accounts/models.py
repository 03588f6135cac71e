from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

NAME_LENGTH = 100


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, name: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email, name=name, **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, email: str, name: str, password: str | None = None) -> "User":
        return self.create_user(email, name, password, is_staff=True, is_superuser=True)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").lower())


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField("email address", unique=True, help_text="What this person signs in with.")
    email_confirmed = models.BooleanField(
        "address confirmed",
        default=False,
        help_text="Shown to be theirs, by a mailed link or by campus sign-in. Anyone can type any address.",
    )
    name = models.CharField(max_length=NAME_LENGTH, help_text="As other people see it.")
    is_active = models.BooleanField(
        "may sign in", default=True, help_text="Untick to shut this person out and keep their work."
    )
    is_staff = models.BooleanField(
        "admin", default=False, help_text="Admins edit classes, skills, foes and everyone's accounts."
    )
    may_create_workshops = models.BooleanField(
        default=False, help_text="Whoever creates a workshop is its facilitator. Admins always may."
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # The kinds of reminder that they have turned off, and when they were last sent any.
    muted_mail = models.JSONField(default=list, blank=True, editable=False)
    reminded_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        verbose_name = "account"
        constraints = [models.UniqueConstraint(Lower("email"), name="one_account_for_each_address")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.lower()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        self.email = self.email.lower()

    def get_short_name(self) -> str:
        return self.name

    @property
    def can_create_workshops(self) -> bool:
        return self.is_staff or self.may_create_workshops


class Tally(models.Model):
    """How often something limited has been tried. It is in the database so that workers share it."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.expires_at}"


class SignInLink(models.Model):
    """A link that works once. With no user, it creates the first admin. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="sign_in_links")
    digest = models.CharField(max_length=64, unique=True)
    mailed = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Link for {self.user or 'the first admin'}"


class Letter(models.Model):
    """A message in the queue. Once it is sent or given up, only how that went is kept."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        SENT = "sent"
        FAILED = "failed"

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="letters")
    to = models.EmailField()
    # The subject is its first line.
    text = models.TextField()
    headers = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    tried_at = models.DateTimeField(null=True, blank=True, db_index=True)
    due_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    # Why the last try failed, in words for a facilitator.
    cause = models.CharField(max_length=200, blank=True)
    # The while that a reminder tells of, so that it can be written afresh as it goes out.
    news_since = models.DateTimeField(null=True, blank=True)
    news_until = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"])]

    def __str__(self) -> str:
        return f"Letter {self.pk}"
