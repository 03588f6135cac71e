from django.db import transaction

from crystals import limits, submissions
from crystals.models import Comment, Submission
from workshops.models import Membership
from workshops.refusals import Refused


@transaction.atomic
def add_comment(submission: Submission, membership: Membership, text: str) -> Comment:
    """The same comment sent twice in a row is kept once."""
    submission = submissions.locked(submission)
    if not submission.shared or submission.hidden:
        raise Refused("This is not shared with the workshop, so it takes no comments.")
    last = submission.comments.filter(membership=membership).last()
    if last and last.text == text:
        return last
    if submission.comments.count() >= limits.COMMENTS_PER_POST:
        raise Refused(f"This has {limits.COMMENTS_PER_POST} comments, which is all it can hold.")
    return submission.comments.create(membership=membership, text=text)


def set_comment_hidden(comment: Comment, hidden: bool) -> None:
    Comment.objects.filter(pk=comment.pk).update(hidden=hidden)


def delete_comment(comment: Comment) -> None:
    comment.delete()
