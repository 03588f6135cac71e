"""Who has done what, in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from crystals.activities import Activity
from crystals.amounts import RATINGS, Amounts
from crystals.assignments import AnyActivity, offered_in
from crystals.models import Award, Status, Submission
from workshops.models import Membership, Topic, Workshop

_ORIGINALS = {activity.value: activity for activity in Activity}


def statuses(memberships: Iterable[Membership]) -> dict[tuple[int, int, str], Status]:
    """By (membership id, topic id, activity), in one query. Work not handed in has no entry."""
    return _statuses(Submission.objects.filter(membership__in=[membership.pk for membership in memberships]))


def _statuses(work: QuerySet[Submission]) -> dict[tuple[int, int, str], Status]:
    """Of several links or posts the paid one counts, or else the one that stands best.

    Once the activity's crystals are revoked, an extra piece that never had any does not make it done.
    """
    pieces = defaultdict(list)
    paid, revoked = {}, set()
    columns = ("membership", "topic", "activity", "status", "award", "award__revoked_at")
    for membership_id, topic_id, activity, status, award_id, revoked_at in work.order_by().values_list(
        *columns
    ):
        cell = (membership_id, topic_id, _ORIGINALS.get(activity, activity))
        pieces[cell].append(Status(status))
        if revoked_at:
            revoked.add(cell)
        elif award_id:
            paid[cell] = Status(status)
    for cell in revoked:
        pieces[cell] = [Status.REVOKED if status == Status.DONE else status for status in pieces[cell]]
    rank = list(Status).index
    return {cell: min(found, key=rank) for cell, found in pieces.items()} | paid


@dataclass(frozen=True)
class Task:
    """One activity of one topic, as it stands for one person."""

    topic: Topic
    activity: AnyActivity
    status: Status | None
    has_draft: bool
    # The piece that was returned or revoked, if handing it in again is the next step.
    to_change: Submission | None = None
    # What it has paid, which a later change of its value leaves alone.
    won: Amounts | None = None

    @property
    def reward(self) -> Amounts:
        return self.won or self.activity.reward

    @property
    def is_to_do(self) -> bool:
        return self.status in (None, Status.RETURNED) or self.to_change is not None

    @property
    def url(self) -> str:
        return self.to_change.form_url if self.to_change else self.new_work_url

    @property
    def new_work_url(self) -> str:
        return reverse("activity", args=[self.topic.workshop_id, self.topic.pk, self.activity.value])


@dataclass(frozen=True)
class TopicProgress:
    topic: Topic
    tasks: list[Task]

    @property
    def to_do(self) -> list[Task]:
        """Returned or revoked work first, then what is begun, then the rest in order."""
        tasks = [task for task in self.tasks if task.is_to_do]
        return sorted(tasks, key=lambda task: (task.status is None, not task.has_draft))

    @property
    def done(self) -> int:
        return sum(task.status == Status.DONE for task in self.tasks)


def topic_progress(membership: Membership, topics: Iterable[Topic]) -> list[TopicProgress]:
    found = statuses([membership])
    drafts = set(membership.drafts.filter(submission=None).values_list("topic", "activity"))
    sent_back = membership.submissions.filter(status__in=[Status.RETURNED, Status.REVOKED])
    # The paid piece comes last, so that it is the one kept.
    to_change = {
        (work.topic_id, work.kind, Status(work.status)): work
        for work in sent_back.select_related("topic", "award").order_by(
            F("award").asc(nulls_first=True), "pk"
        )
        if work.needs_changes
    }

    paid = membership.submissions.exclude(award=None)
    columns = paid.values_list("topic", "activity", *(f"award__{rating}" for rating in RATINGS))
    won = {(topic_id, activity): Amounts(*counts) for topic_id, activity, *counts in columns}

    def task(topic: Topic, activity: AnyActivity) -> Task:
        status = found.get((membership.pk, topic.pk, activity))
        work = to_change.get((topic.pk, activity, status)) if status else None
        place = (topic.pk, activity)
        return Task(topic, activity, status, place in drafts, work, won.get(place))

    def tasks(topic: Topic) -> list[Task]:
        begun = [activity for _, topic_id, activity in found if topic_id == topic.pk]
        return [task(topic, each) for each in offered_in(topic, also=begun)]

    return [TopicProgress(topic, tasks(topic)) for topic in topics]


def still_open(membership: Membership) -> list[TopicProgress]:
    """The open topics in which this person has something to do, latest topic first."""
    topics = Topic.objects.filter(workshop=membership.workshop_id).order_by("-position")
    return [each for each in topic_progress(membership, topics) if each.topic.is_open and each.to_do]


def work_to_follow(membership: Membership) -> list[Submission]:
    """For Home: work with a decision not yet read, work that came back, and then work that is waiting."""
    is_open = Q(status__in=[Status.WAITING, Status.RETURNED]) | Q(reviewed_at=None, rounds__isnull=False)
    # This stays in view when its topic has closed, and so is no longer among what is open.
    can_be_won_back = Q(status=Status.REVOKED, award__isnull=False) & ~Q(activity=Activity.EVALUATION)
    is_news = Q(feedback_unread=True) | Q(decision_unread=True)
    work = membership.submissions.filter(is_open | can_be_won_back | is_news)
    return sorted(work.distinct().select_related("topic", "award"), key=lambda each: each.reviewed_at is None)


def unread_revocations(membership: Membership) -> QuerySet[Award]:
    """Crystals taken back that belong to no piece of work."""
    return membership.awards.filter(revocation_unread=True)


def to_review(workshop: Workshop) -> QuerySet[Submission]:
    """The review queue, oldest first."""
    return Submission.objects.unreviewed().filter(topic__workshop=workshop).order_by("updated_at", "pk")


def done_counts(topic: Topic) -> dict[str, int]:
    """How many participants have done each activity."""
    found = _statuses(topic.submissions.filter(membership__in=Membership.objects.participants()))
    return dict(Counter(str(activity) for (*_, activity), status in found.items() if status == Status.DONE))
