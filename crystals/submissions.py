"""Handing in work, and changing it afterwards."""

from typing import Any
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from crystals import attachments, evaluations, ledger, limits, resending, rounds
from crystals.activities import Activity
from crystals.assignments import AnyActivity, assignment_in
from crystals.models import Award, AwardKind, Status, Submission
from workshops.models import Membership, Topic
from workshops.refusals import Refused, Stale

# Values for a submission's title, text, url and shared.
Words = dict[str, Any]


def hand_in(
    membership: Membership,
    topic: Topic,
    activity: AnyActivity,
    words: Words,
    upload: UploadedFile | None = None,
    entered_by: Membership | None = None,
    form_key: UUID | None = None,
) -> Submission:
    """Store work and pay for it, unless it must wait. The same work sent twice is stored once.

    `entered_by` is a facilitator who is entering work from paper, and so has approved it.
    """
    if not topic.is_open and not membership.is_facilitator:
        raise Refused(f"“{topic.title}” is not open, so it takes no work yet.")
    if (assignment := assignment_in(topic, activity)).is_switched_off:
        raise Refused(f"“{assignment.label}” is switched off in this topic, so it takes no new work.")
    if membership.is_facilitator and not activity.is_repeatable:
        raise Refused("Facilitators can share links and posts. This activity is for participants.")
    with attachments.stored(upload) as attachment, transaction.atomic():
        ledger.lock(membership)
        earlier = membership.submissions.filter(topic=topic, activity=activity)
        for same in earlier.filter(**words):
            if attachments.is_held_by(same, attachment):
                return same
        if resending.sent_before(earlier, form_key, words):
            raise Stale("This had already arrived, with other words or another file.")
        if not activity.is_repeatable and earlier.exists():
            raise Stale("This was handed in from another tab or device while you were writing.")
        if earlier.count() >= limits.POSTS_PER_TOPIC:
            raise Refused(f"One person can share {limits.POSTS_PER_TOPIC} of these for a topic, and no more.")
        submission = Submission(
            membership=membership, topic=topic, activity=activity.value, **words, **attachment
        )
        submission.form_key = form_key
        if entered_by or membership.is_facilitator:
            submission.entered_by = submission.reviewed_by = entered_by
            submission.reviewed_at = timezone.now()
        _settle(submission, approved=entered_by is not None)
        submission.save()
        if not activity.is_repeatable:
            membership.drafts.filter(topic=topic, activity=activity).update(submission=submission)
        return submission


@transaction.atomic
def hand_in_evaluation(membership: Membership, topic: Topic, answers: dict[str, Any]) -> Submission:
    """Record that this person is done, and add their answers to the topic's nameless tally, once.

    A facilitator's tick for a paper evaluation added no answers, so these take its place.
    """
    ledger.lock(membership)
    submission = membership.submissions.filter(topic=topic, activity=Activity.EVALUATION).first()
    if submission is None:
        submission = hand_in(membership, topic, Activity.EVALUATION, {})
    elif submission.is_from_paper:
        submission.entered_by = submission.reviewed_by = submission.reviewed_at = None
        submission.feedback, submission.feedback_unread, submission.decision_unread = "", False, False
        pay_for(submission)
        submission.save()
    else:
        return submission
    evaluations.add(topic, answers)
    return submission


def revise(
    submission: Submission,
    version: int,
    words: Words,
    upload: UploadedFile | None = None,
    drop_attachment: bool = False,
    form_key: UUID | None = None,
) -> Submission:
    """Replace the work that was read at `version`. Changed words go back to the review queue.

    The form that handed the work in knows no version, and may still touch it up by its `form_key`.
    """
    with attachments.stored(upload) as attachment, transaction.atomic():
        submission = locked(submission)
        if submission.is_withheld:
            words, drop_attachment = {"title": "", "text": "", "url": ""} | words, True
        if submission.version == 1 and resending.is_same_sending(submission, form_key, words):
            version = 1
        if drop_attachment and submission.attachment and not attachment:
            attachment = attachments.NO_ATTACHMENT
        changed = {name for name, value in words.items() if getattr(submission, name) != value}
        if version != submission.version:
            if changed or (attachment and not attachments.is_held_by(submission, attachment)):
                raise Stale("This was changed in another tab or on another device while you were writing.")
            return submission
        is_rewritten = bool(changed - {"shared"} or attachment)
        if is_rewritten or submission.needs_changes:
            _reopen(submission)
        if attachment:
            attachments.delete_on_commit(submission)
        for name, value in (words | attachment).items():
            setattr(submission, name, value)
        submission.edited |= is_rewritten
        submission.version += 1
        submission.save()
        return submission


def mark_read(submission: Submission) -> None:
    """Its writer has seen this decision. One that was made meanwhile stays unread."""
    if submission.feedback_unread or submission.decision_unread:
        seen = Submission.objects.filter(pk=submission.pk, reviewed_at=submission.reviewed_at)
        seen.update(feedback_unread=False, decision_unread=False)


@transaction.atomic
def withdraw(submission: Submission) -> None:
    submission = locked(submission)
    if not submission.can_be_withdrawn:
        raise Refused("Only an extra link or post can be deleted. You can still edit this one.")
    submission.delete()


@transaction.atomic
def set_hidden(submission: Submission, hidden: bool) -> None:
    # Without the lock, an edit that was under way would save the old value back.
    ledger.lock(submission.membership)
    Submission.objects.filter(pk=submission.pk).update(hidden=hidden)


def locked(submission: Submission) -> Submission:
    """The submission as it is now, held against other writers until the transaction ends."""
    ledger.lock(submission.membership)
    found = (
        Submission.objects.select_related("membership__workshop", "topic").filter(pk=submission.pk).first()
    )
    if found is None:
        raise Refused("This work has been deleted.")
    return found


def pay_for(submission: Submission, given_by: Membership | None = None) -> None:
    """Give an activity's crystals for this work, unless other work has them. The caller saves it."""
    submission.status = Status.DONE
    award = _award_of_activity(submission)
    if award is None:
        reason = f"{submission.kind.label}: {submission.topic.title}"
        submission.award = ledger.pay(
            submission.membership, submission.kind.reward, reason, _key(submission), given_by, AwardKind.WORK
        )
    elif award.is_revoked:
        ledger.restore(award)
        Submission.objects.filter(award=award).update(award=None)
        submission.award = award


def _reopen(submission: Submission) -> None:
    """Begin a new round, before the new words are put in."""
    was_withheld = submission.is_withheld
    if not submission.membership.is_facilitator:
        rounds.close_round(submission)
        submission.reviewed_at = None
    if was_withheld:
        submission.entered_by = None
    submission.updated_at = timezone.now()
    _settle(submission, approved=False)


def _settle(submission: Submission, approved: bool) -> None:
    membership = submission.membership
    award = _award_of_activity(submission)
    if membership.is_facilitator or (award and not award.is_revoked):
        submission.status = Status.DONE
    elif approved or submission.activity == Activity.EVALUATION:
        pay_for(submission, submission.entered_by)
    # Only a facilitator gives back crystals that a facilitator took away.
    elif award or membership.workshop.needs_approval or not submission.topic.is_open:
        submission.status = Status.WAITING
    else:
        pay_for(submission)


def _key(submission: Submission) -> str:
    return f"work:{submission.topic_id}:{submission.activity}"


def _award_of_activity(submission: Submission) -> Award | None:
    return submission.membership.awards.filter(key=_key(submission)).first()
