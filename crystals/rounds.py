"""The history of a piece of work: each decision that a later one, or a rewrite, has replaced."""

from crystals.models import Submission

_WORDS = ("title", "text", "url", "attachment_name")


def close_round(submission: Submission) -> None:
    """Keep the present decision and words as a round, and clear the feedback. The caller saves the work."""
    if submission.reviewed_at is None:
        return
    submission.rounds.create(
        status=submission.status,
        feedback=submission.feedback or submission.reason_given,
        reviewed_by=submission.reviewed_by,
        reviewed_at=submission.reviewed_at,
        # Its holder reads the rounds, and paper work may turn out to be somebody else's.
        **{name: getattr(submission, name) for name in _WORDS if _is_own(submission)},
    )
    submission.feedback = ""
    submission.feedback_unread = submission.decision_unread = False


def _is_own(submission: Submission) -> bool:
    return submission.edited or not submission.is_from_paper
