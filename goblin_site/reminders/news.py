"""What has happened in a workshop that one of its members should hear of."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta

from django.db import models
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from characters.heroes import hero_of
from crystals.assignments import offered_in
from crystals.models import Comment, Submission
from crystals.progress import still_open, to_review
from goblin_site.reminders import commitments
from runner.story_so_far import story_so_far
from workshops.announcements import announcements_for
from workshops.models import Membership, Session, Topic, Workshop


class Kind(models.TextChoices):
    """A person's choices store these values."""

    ANNOUNCEMENTS = "announcements", "Announcements and messages from a facilitator"
    TOPICS = "topics", "A topic’s homework has opened"
    SESSIONS = "sessions", "A session is tomorrow"
    FEEDBACK = "feedback", "Feedback or a comment on my work"
    COMMITMENT = "commitment", "My own commitment, a month after the end"
    REVIEW = "review", "Work is waiting for me, as a facilitator"


@dataclass
class News:
    member: Membership
    # By kind, what the message's template needs to tell it.
    items: dict[str, object] = field(default_factory=dict)


def news_for(member: Membership, since: datetime, now: datetime, muted: Collection[str]) -> News:
    """Announcements and commitments are mailed even while the workshop's reminders are off."""
    workshop, since = member.workshop, max(since, member.joined_at)
    said = announcements_for(member).filter(posted_at__gt=since, posted_at__lte=now).exclude(author=member)
    found: dict[Kind, object] = {Kind.ANNOUNCEMENTS: list(said.reverse())}
    found[Kind.COMMITMENT] = commitments.returned_to(member, since, now)
    if workshop.sends_reminders and not workshop.archived:
        since = max(since, workshop.reminders_since)
        found |= (
            _for_facilitator(workshop, since, now)
            if member.is_facilitator
            else _for_participant(member, since, now)
        )
        found[Kind.SESSIONS] = _next_day(member, since, now)
    return News(member, {kind.value: item for kind, item in found.items() if item and kind not in muted})


def comments_for(writer: Membership, since: datetime) -> QuerySet[Comment]:
    comments = Comment.objects.filter(submission__membership=writer, hidden=False, created_at__gt=since)
    return comments.exclude(membership=writer).select_related("membership", "submission__topic")


def is_eventful(workshop: Workshop, since: datetime, now: datetime) -> bool:
    """Whether anyone could have news. It saves asking for each person when nothing has happened."""
    work = Submission.objects.filter(topic__workshop=workshop)
    return (
        workshop.announcements.filter(posted_at__gt=since).exists()
        or commitments.is_due(workshop, since, now)
        or bool(_opened(workshop, since, now) or _sessions_to_announce(workshop, since, now))
        or work.filter(models.Q(reviewed_at__gt=since) | models.Q(updated_at__gt=since)).exists()
        or work.filter(unread_reply_at__gt=since).exists()
        or Comment.objects.filter(submission__in=work, created_at__gt=since).exists()
    )


def _for_facilitator(workshop: Workshop, since: datetime, now: datetime) -> dict[Kind, object]:
    waiting = to_review(workshop)
    is_new = models.Q(updated_at__gt=since, updated_at__lte=now)
    is_new |= models.Q(unread_reply_at__gt=since, unread_reply_at__lte=now)
    return {Kind.REVIEW: waiting.filter(is_new).exists() and waiting.count()}


def _for_participant(member: Membership, since: datetime, now: datetime) -> dict[Kind, object]:
    topics = _opened(member.workshop, since, now)
    unread = member.submissions.filter(feedback_unread=True, reviewed_at__gt=since, reviewed_at__lte=now)
    reviewed = list(unread.select_related("topic"))
    comments = list(comments_for(member, since).filter(created_at__lte=now))
    return {
        Kind.TOPICS: topics and {"opened": topics, "story": story_so_far(member.workshop)},
        Kind.FEEDBACK: (reviewed or comments) and {"reviewed": reviewed, "comments": comments},
    }


def _opened(workshop: Workshop, since: datetime, now: datetime) -> list[Topic]:
    topics = workshop.topics.annotate(moment=Coalesce(F("opened_at"), F("opens_at")))
    return [topic for topic in topics.filter(moment__gt=since, moment__lte=now) if offered_in(topic)]


def _next_day(member: Membership, since: datetime, now: datetime) -> dict[str, object] | None:
    if not (sessions := _sessions_to_announce(member.workshop, since, now)):
        return None
    hero = None if member.is_facilitator else hero_of(member)
    return {"coming": sessions, "open": [] if member.is_facilitator else still_open(member), "hero": hero}


def _sessions_to_announce(workshop: Workshop, since: datetime, now: datetime) -> list[Session]:
    """A session becomes news as the day before it begins."""

    def is_news(starts_at: datetime) -> bool:
        eve = starts_at.astimezone(workshop.zone).date() - timedelta(days=1)
        return since < datetime.combine(eve, time(), workshop.zone) <= now

    coming = workshop.sessions.filter(starts_at__gt=max(now, timezone.now()))
    coming = coming.select_related("topic").order_by("starts_at")
    return [session for session in coming if session.starts_at and is_news(session.starts_at)]
