"""A writer's replies to feedback. Each puts the work back in the review queue, and changes no crystals."""

from django.db import transaction

from crystals import limits, submissions
from crystals.models import Submission
from workshops.refusals import Refused


@transaction.atomic
def add_reply(submission: Submission, text: str) -> None:
    """`submission` is the work as its writer read it. The same reply sent twice in a row is kept once."""
    feedback = submission.feedback or submission.reason_given
    submission = submissions.locked(submission)
    if not submission.takes_replies:
        raise Refused("There is no feedback on this to reply to.")
    if (last := submission.replies.last()) and (last.feedback, last.text) == (feedback, text):
        return
    if submission.replies.count() >= limits.REPLIES_PER_PIECE:
        raise Refused(f"This has {limits.REPLIES_PER_PIECE} replies, which is all it can hold.")
    submission.unread_reply_at = submission.replies.create(feedback=feedback, text=text).created_at
    submission.save(update_fields=["unread_reply_at"])
