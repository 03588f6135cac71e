from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from accounts import mail
from goblin_site.achievement.standing import standing_of
from goblin_site.reminders import commitments
from goblin_site.reminders.news import comments_for
from runner.story_so_far import story_so_far
from workshops.announcements import announcements_for
from workshops.models import Membership

register = template.Library()
register.simple_tag(mail.can_remind)
register.simple_tag(standing_of)
register.simple_tag(story_so_far)

SHOWN_FOR = timedelta(weeks=2)
MOST_COMMENTS = 5


@register.inclusion_tag("site/_news.html")
def news(reader: Membership) -> dict[str, Any]:
    """What a reminder would tell, and Home does not show elsewhere."""
    since = timezone.now() - SHOWN_FOR
    return {
        "announcements": announcements_for(reader).filter(posted_at__gt=since),
        "promises": commitments.returned_to(reader, since, timezone.now()),
        "comments": comments_for(reader, since).order_by("-created_at")[:MOST_COMMENTS],
    }
