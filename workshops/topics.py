from django.utils import timezone

from workshops.models import Topic


def set_topic_open(topic: Topic, is_open: bool) -> None:
    """Open or close a topic by hand. Closing drops a date that has passed, which would open it again."""
    if is_open and not topic.is_open:
        topic.opened_at = timezone.now()
    topic.opened = is_open
    if not is_open:
        topic.opened_at = None
    if not is_open and topic.opens_at and topic.opens_at <= timezone.now():
        topic.opens_at = None
    topic.save(update_fields=["opened", "opens_at", "opened_at"])
