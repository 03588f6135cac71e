"""A facilitator's decisions on work."""

from django.db import models, transaction
from django.utils import timezone

from crystals import ledger, submissions
from crystals.models import Award, Status, Submission
from workshops.models import Membership
from workshops.refusals import Stale


class Verdict(models.TextChoices):
    APPROVE = "approve"
    RETURN = "return"
    REVOKE = "revoke"


_LEADS_TO = {Verdict.APPROVE: Status.DONE, Verdict.RETURN: Status.RETURNED, Verdict.REVOKE: Status.REVOKED}


def stamp(submission: Submission) -> str:
    """Changes whenever the work's words or its review do."""
    reviewed = submission.reviewed_at.timestamp() if submission.reviewed_at else ""
    return f"{submission.updated_at.timestamp()}/{reviewed}"


@transaction.atomic
def decide(
    submission: Submission, verdict: Verdict, feedback: str, reviewer: Membership, seen: str
) -> Submission:
    """Approving pays or restores, returning leaves any crystals alone, and revoking takes them back.

    `seen` is the `stamp` of the work as the reviewer read it.
    """
    submission = submissions.locked(submission)
    if seen != stamp(submission):
        if submission.reviewed_at is None:
            raise Stale("Its writer changed this while you were reading.")
        if (submission.status, submission.feedback) != (_LEADS_TO[verdict], feedback):
            raise Stale("This was reviewed while you were reading.")
        return submission
    if verdict == Verdict.APPROVE and not submission.membership.is_facilitator:
        submissions.pay_for(submission, reviewer)
    elif verdict == Verdict.REVOKE and submission.award:
        ledger.revoke(submission.award, feedback, reviewer)
    if feedback != submission.feedback:
        submission.feedback_unread = bool(feedback)
    submission.status = _LEADS_TO[verdict]
    submission.feedback = feedback
    submission.reviewed_by = reviewer
    submission.reviewed_at = timezone.now()
    submission.save()
    return submission


@transaction.atomic
def revoke_award(award: Award, reason: str, reviewer: Membership) -> None:
    """Revoke a line of the ledger, and mark the work that it paid for."""
    ledger.revoke(award, reason, reviewer)
    _paid_by(award).update(status=Status.REVOKED, reviewed_by=reviewer, reviewed_at=timezone.now())


@transaction.atomic
def restore_award(award: Award, reviewer: Membership) -> None:
    ledger.restore(award)
    _paid_by(award).update(status=Status.DONE, reviewed_by=reviewer, reviewed_at=timezone.now())


def _paid_by(award: Award) -> models.QuerySet[Submission]:
    return Submission.objects.written().filter(award=award)
