from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.tokens import new_token
from battles.limits import NAME_LENGTH, PARTY_NAME_LENGTH
from battles.models.encounters import Encounter
from battles.rules.tactics import Tactic
from battles.wording.labels import RESULT_LABELS, TACTIC_LABELS
from battles.wording.parties import colour_of, usual_name
from crystals.models import Award
from tabletop.models.log import Game
from workshops.models import Membership, Session, Topic, Workshop


class Projector(models.Model):
    """One party's big screen. Its link stays the same from battle to battle until it is replaced."""

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="projectors")
    party = models.PositiveSmallIntegerField(default=1)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # The workshop's, when the token was made.
    link_edition = models.PositiveIntegerField(default=0)
    # Rises whenever it turns to something else, so that no screen goes back.
    revision = models.PositiveIntegerField(default=0)
    # While several parties fight, it shows them all in place of its own party's battle.
    shows_hall = models.BooleanField(default=False)

    class Meta:
        ordering = ["party"]
        constraints = [models.UniqueConstraint(fields=["workshop", "party"], name="one_projector_a_party")]

    def __str__(self) -> str:
        return f"Party {self.party}"

    def get_absolute_url(self) -> str:
        return reverse(settings.PROJECTOR_URL, args=[self.token])

    @property
    def is_void(self) -> bool:
        """True once a facilitator who has seen the link has gone."""
        return self.link_edition < self.workshop.link_edition


class Nudging(models.TextChoices):
    OFFERED = "offered"
    AUTOMATIC = "automatic"
    OFF = "off"


class BattleQuerySet(models.QuerySet["Battle"]):
    def real(self) -> "BattleQuerySet":
        return self.filter(practice_of=None)

    def running(self) -> "BattleQuerySet":
        """Real battles that have not been closed, even if the fighting is over."""
        return self.real().filter(closed_at=None)

    def fought_by(self, membership: Membership) -> "BattleQuerySet":
        return self.filter(heroes__membership=membership, heroes__withdrawn=False)


class Battle(models.Model):
    """A battle's place in its workshop, and how it is being run. What happened is in its game's steps."""

    workshop = models.ForeignKey(Workshop, models.CASCADE, related_name="battles")
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH + PARTY_NAME_LENGTH + 2)
    session = models.ForeignKey(Session, models.SET_NULL, null=True, blank=True, related_name="battles")
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, blank=True, related_name="battles")
    # A real battle has a projector, which stands for its party. A practice has its one player instead.
    projector = models.ForeignKey(Projector, models.CASCADE, null=True, blank=True, related_name="battles")
    practice_of = models.OneToOneField(
        Membership, models.CASCADE, null=True, blank=True, related_name="practice"
    )
    # Which of several parties it is. A party that fights on its own is 0, and has no name.
    party_number = models.PositiveSmallIntegerField(default=0)
    party_name = models.CharField(max_length=PARTY_NAME_LENGTH, blank=True)

    typed_dice = models.BooleanField(default=False)
    foes_play_themselves = models.BooleanField(default=False)
    tactic = models.CharField(
        max_length=20, choices=[(str(key), label) for key, label in TACTIC_LABELS.items()], default="spread"
    )
    # Its `pacing.Plan`, as JSON. A battle with none is never nudged.
    plan = models.TextField(blank=True)
    nudging = models.CharField(max_length=20, choices=Nudging.choices, default=Nudging.OFF)
    # What the console is offering now, as JSON, and the exchange at which each kind was last turned down.
    offer = models.TextField(blank=True)
    declined = models.JSONField(default=dict, blank=True)
    # Its `twists.record.Record`, as JSON. Empty for a battle with no twists.
    twists = models.TextField(blank=True)
    # Its `play.timing.Timing`, as JSON. Empty for a battle that has never had a pause or a timer.
    timing = models.TextField(blank=True)
    # The move that is waiting for real dice, as JSON. It becomes a step only when its last die is in.
    pending = models.TextField(blank=True)
    # The story of a wave that has just entered, until it has been told.
    story = models.TextField(blank=True)
    # What waiting heroes mean to do next, by fighter id. They have their own count of changes, since a new
    # `revision` would make a foe that plays itself begin its wait again.
    planned_moves = models.JSONField(default=dict, blank=True)
    planning_revision = models.PositiveIntegerField(default=0)
    # Rises with every change, whether or not it is a step, so that no screen goes back.
    revision = models.PositiveIntegerField(default=0)

    # These follow the last step, so that a list of battles reads no states.
    last_step = models.PositiveIntegerField(default=0)
    result = models.CharField(
        max_length=10, blank=True, choices=[(str(key), label) for key, label in RESULT_LABELS.items()]
    )
    exchanges = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    last_move_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    # The room has moved on, so the projector no longer shows its result.
    result_put_away = models.BooleanField(default=False)

    objects = BattleQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["projector"], condition=models.Q(closed_at=None), name="one_running_battle_a_party"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """The console for a facilitator, the live page for a participant, and once closed the recap."""
        return reverse("battle", args=[self.workshop_id, self.pk])

    @property
    def is_practice(self) -> bool:
        return self.practice_of_id is not None

    @property
    def party(self) -> str:
        return self.party_name or usual_name(self.party_number)

    @property
    def party_colour(self) -> str:
        return colour_of(self.party_number)

    @property
    def topic(self) -> Topic | None:
        """The one whose scene it is fought in."""
        source = self.session or self.encounter
        return source.topic if source else None

    @property
    def minutes(self) -> int:
        return max(1, round((self.last_move_at - self.started_at).total_seconds() / 60))

    @property
    def foe_tactic(self) -> Tactic:
        return Tactic(self.tactic)


class BattleHeroQuerySet(models.QuerySet["BattleHero"]):
    def fighting(self) -> "BattleHeroQuerySet":
        return self.filter(withdrawn=False, battle__closed_at=None)


class BattleHero(models.Model):
    """Someone who fought in a real battle, and what closing it did for them."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="heroes")
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="battle_places")
    withdrawn = models.BooleanField(default=False)
    # Only this battle says that they were at its session, so taking it back takes that back too.
    marked_present = models.BooleanField(default=False)
    award = models.OneToOneField(Award, models.SET_NULL, null=True, blank=True, related_name="+")
    # Kept as they were on the day, since later crystals would change them.
    level_before = models.PositiveSmallIntegerField(null=True, blank=True)
    unlocks = models.JSONField(default=list, blank=True)

    objects = BattleHeroQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["battle", "membership"], name="in_a_battle_once")]

    def __str__(self) -> str:
        return f"{self.membership} in {self.battle}"
