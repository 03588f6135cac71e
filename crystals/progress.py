"""Who has done what, in a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet
from django.urls import reverse

from crystals.activities import Activity
from crystals.models import Status, Submission
from workshops.models import Membership, Topic, Workshop


def statuses(memberships: Iterable[Membership]) -> dict[tuple[int, int, Activity], Status]:
    """By (membership id, topic id, activity), in one query. Work not handed in has no entry.

    Of several links or posts, the one that stands best counts.
    """
    rank = list(Status).index
    found: dict[tuple[int, int, Activity], Status] = {}
    rows = Submission.objects.filter(membership__in=[membership.pk for membership in memberships]).order_by()
    for membership_id, topic_id, activity, status in rows.values_list(
        "membership", "topic", "activity", "status"
    ):
        cell = (membership_id, topic_id, Activity(activity))
        found[cell] = min(Status(status), found.get(cell, Status(status)), key=rank)
    return found


@dataclass(frozen=True)
class Task:
    """One activity of one topic, as it stands for one person."""

    topic: Topic
    activity: Activity
    status: Status | None
    has_draft: bool

    @property
    def is_to_do(self) -> bool:
        return self.status in (None, Status.RETURNED)

    @property
    def url(self) -> str:
        return reverse("activity", args=[self.topic.workshop_id, self.topic.pk, self.activity.value])


@dataclass(frozen=True)
class TopicProgress:
    topic: Topic
    tasks: list[Task]

    @property
    def to_do(self) -> list[Task]:
        """Returned work first, then what is begun, then the rest in order."""
        tasks = [task for task in self.tasks if task.is_to_do]
        return sorted(tasks, key=lambda task: (task.status is None, not task.has_draft))

    @property
    def done(self) -> int:
        return sum(task.status == Status.DONE for task in self.tasks)


def topic_progress(membership: Membership, topics: Iterable[Topic]) -> list[TopicProgress]:
    found = statuses([membership])
    drafts = set(membership.drafts.filter(submission=None).values_list("topic", "activity"))
    return [
        TopicProgress(
            topic,
            [
                Task(topic, each, found.get((membership.pk, topic.pk, each)), (topic.pk, each) in drafts)
                for each in Activity
            ],
        )
        for topic in topics
    ]


def still_open(membership: Membership) -> list[TopicProgress]:
    """The open topics in which this person has something to do, latest topic first."""
    topics = Topic.objects.filter(workshop=membership.workshop_id).order_by("-position")
    return [each for each in topic_progress(membership, topics) if each.topic.is_open and each.to_do]


def unread_feedback(membership: Membership) -> QuerySet[Submission]:
    return membership.submissions.filter(feedback_unread=True).select_related("topic", "reviewed_by")


def to_review(workshop: Workshop) -> QuerySet[Submission]:
    """The review queue, oldest first."""
    return Submission.objects.unreviewed().filter(topic__workshop=workshop).order_by("updated_at", "pk")


def done_counts(topic: Topic) -> dict[str, int]:
    """How many participants have done each activity."""
    done = topic.submissions.filter(
        status=Status.DONE, membership__in=Membership.objects.participants()
    ).order_by()
    return dict(done.values_list("activity").annotate(Count("membership", distinct=True)))
