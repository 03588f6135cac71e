from django.db.models import QuerySet

from crystals.models import Submission
from workshops.models import Membership


def unread_feedback(membership: Membership) -> QuerySet[Submission]:
    return membership.submissions.filter(feedback_unread=True).select_related("topic", "reviewed_by")
