from uuid import UUID

from django.db import transaction

from crystals import limits, resending, submissions
from crystals.models import Comment, Submission
from workshops.models import Membership
from workshops.refusals import Refused


@transaction.atomic
def add_comment(
    submission: Submission, membership: Membership, text: str, form_key: UUID | None = None
) -> Comment:
    """The same comment sent twice in a row is kept once, and so is one form sent again with small changes."""
    submission = submissions.locked(submission)
    if not submission.shared or submission.hidden:
        raise Refused("This is not shared with the workshop, so it takes no comments.")
    last = submission.comments.filter(membership=membership).last()
    if last and last.text == text:
        return last
    sent = submission.comments.filter(membership=membership, form_key=form_key).last() if form_key else None
    if sent and resending.is_touched_up(sent.text, text):
        sent.text = text
        sent.save(update_fields=["text"])
        return sent
    if submission.comments.count() >= limits.COMMENTS_PER_POST:
        raise Refused(f"This has {limits.COMMENTS_PER_POST} comments, which is all it can hold.")
    return submission.comments.create(membership=membership, text=text, form_key=form_key)


def set_comment_hidden(comment: Comment, hidden: bool) -> None:
    Comment.objects.filter(pk=comment.pk).update(hidden=hidden)


def delete_comment(comment: Comment) -> None:
    comment.delete()
