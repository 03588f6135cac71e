"""A facilitator's decisions on work."""

from collections.abc import Mapping

from django.db import models, transaction
from django.utils import timezone

from crystals import ledger, rounds, submissions
from crystals.activities import Activity
from crystals.models import Award, Status, Submission
from workshops.models import Membership
from workshops.refusals import Refused, Stale


class Verdict(models.TextChoices):
    APPROVE = "approve"
    RETURN = "return"
    REVOKE = "revoke"


_LEADS_TO = {Verdict.APPROVE: Status.DONE, Verdict.RETURN: Status.RETURNED, Verdict.REVOKE: Status.REVOKED}


def stamp(submission: Submission) -> str:
    """Changes whenever the work's words, its review or its replies do."""
    reviewed = submission.reviewed_at.timestamp() if submission.reviewed_at else ""
    replied = f"/{submission.unread_reply_at.timestamp()}" if submission.unread_reply_at else ""
    return f"{submission.updated_at.timestamp()}/{reviewed}{replied}"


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
        if submission.unread_reply_at:
            raise Stale("Its writer replied while you were reading.")
        if (submission.status, submission.feedback) != (_LEADS_TO[verdict], feedback):
            raise Stale("This was reviewed while you were reading.")
        return submission
    _record(submission, _LEADS_TO[verdict], feedback, reviewer)
    if verdict == Verdict.APPROVE and not submission.membership.is_facilitator:
        submissions.pay_for(submission, reviewer)
    elif verdict == Verdict.REVOKE and submission.award:
        ledger.revoke(submission.award, feedback, reviewer)
    submission.save()
    return submission


def approve_many(seen: Mapping[Submission, str], feedback: str, reviewer: Membership) -> list[Submission]:
    """Approve each piece that is as its stamp says, and return those that have changed."""
    changed = []
    for submission, stamped in seen.items():
        try:
            decide(submission, Verdict.APPROVE, feedback, reviewer, stamped)
        except Refused:
            changed.append(submission)
    return changed


@transaction.atomic
def mark_reply_read(submission: Submission, seen: str) -> None:
    """Take a reply out of the queue without deciding anything. One that came meanwhile stays."""
    submission = submissions.locked(submission)
    if seen == stamp(submission):
        submission.unread_reply_at = None
        submission.save(update_fields=["unread_reply_at"])


@transaction.atomic
def revoke_award(award: Award, reason: str, reviewer: Membership) -> None:
    """Revoke a line of the ledger, mark the work that it paid for, and tell its owner on Home."""
    ledger.lock(award.membership)
    award.refresh_from_db()
    if award.is_revoked:
        return
    if work := _paid_by(award):
        _record(work, Status.REVOKED, reason, reviewer)
        work.save()
    else:
        Award.objects.filter(pk=award.pk).update(revocation_unread=True)
    ledger.revoke(award, reason, reviewer)


@transaction.atomic
def restore_award(award: Award, reviewer: Membership) -> None:
    ledger.lock(award.membership)
    award.refresh_from_db()
    if not award.is_revoked:
        return
    if not award.can_be_restored:
        raise Refused("Those crystals were for work entered by mistake. Enter the work again instead.")
    if work := _paid_by(award):
        _record(work, Status.DONE, "", reviewer)
        work.save()
    ledger.restore(award)


def _record(submission: Submission, status: Status, feedback: str, reviewer: Membership) -> None:
    """Put a decision in place of the last. The caller saves the work."""
    only_rewords = submission.status == status == Status.DONE
    is_awaited = submission.reviewed_at is None and submission.rounds.exists()
    if not only_rewords and submission.kind != Activity.EVALUATION:
        rounds.close_round(submission)
    submission.decision_unread |= not only_rewords or is_awaited
    if feedback != submission.feedback:
        submission.feedback_unread = bool(feedback)
    submission.status, submission.feedback, submission.unread_reply_at = status, feedback, None
    submission.reviewed_by, submission.reviewed_at = reviewer, timezone.now()


def _paid_by(award: Award) -> Submission | None:
    return Submission.objects.filter(award=award).first()
