"""Paper work: entering a pile of it, and putting right what was entered for the wrong person."""

from collections.abc import Iterable

from django.db import transaction

from crystals import attachments, drafts, ledger, submissions
from crystals.activities import Activity
from crystals.assignments import AnyActivity
from crystals.models import Status, Submission
from workshops.models import Membership, Topic
from workshops.refusals import Refused

REASON = "Paper work was entered under this name by mistake."


@transaction.atomic
def enter_pile(topic: Topic, pile: Iterable[tuple[Membership, AnyActivity]], facilitator: Membership) -> int:
    """Enter and pay each piece that is not in already, and count those."""
    entered = 0
    for person, activity in sorted(pile, key=lambda piece: piece[0].pk):
        ledger.lock(person)
        if not person.submissions.filter(topic=topic, activity=activity).exists():
            submissions.hand_in(person, topic, activity, {}, entered_by=facilitator)
            entered += 1
    return entered


@transaction.atomic
def move(work: Submission, owner: Membership, facilitator: Membership) -> None:
    """Give the work, with its file and its crystals, to the person who did it."""
    for person in sorted((work.membership, owner), key=lambda person: person.pk):
        ledger.lock(person)
    work = _still_as_entered(work)
    if work.edited:
        raise Refused(
            f"{work.membership.name} has changed this since, so it cannot be moved. "
            f"Remove it, and enter the paper again for {owner.name}."
        )
    if not work.kind.is_repeatable and owner.submissions.filter(topic=work.topic, activity=work.activity):
        raise Refused(f"{owner.name} has already handed this activity in. You can remove this copy instead.")
    _release(work, facilitator)
    # Whatever was decided, it was about the wrong person.
    work.rounds.all().delete()
    work.replies.all().delete()
    work.unread_reply_at = None
    if work.status != Status.DONE:
        work.feedback = ""
    work.membership, work.shared = owner, work.shared and work.kind == Activity.LINK
    work.feedback_unread, work.decision_unread = bool(work.feedback), False
    work.version += 1
    submissions.pay_for(work, facilitator)
    work.save()
    if not work.kind.is_repeatable:
        owner.drafts.filter(topic=work.topic, activity=work.activity).update(submission=work)


@transaction.atomic
def remove(work: Submission, facilitator: Membership) -> None:
    """Leave the person as if nothing had been entered. What they typed themselves becomes their draft."""
    work = _still_as_entered(work)
    if work.edited:
        drafts.keep_as_new(work.membership, work, {name: getattr(work, name) for name in drafts.WORDS})
    _release(work, facilitator)
    attachments.delete_on_commit(work)
    work.delete()


def _still_as_entered(work: Submission) -> Submission:
    now = submissions.locked(work)
    if now.membership_id != work.membership_id:
        raise Refused("That work has already been moved.")
    if not now.is_from_paper:
        raise Refused(f"{now.membership.name} handed this in through the site, so it stays theirs.")
    return now


def _release(work: Submission, facilitator: Membership) -> None:
    """Cut the work loose from its holder's draft and crystals."""
    drafts.detach(work)
    award, work.award = work.award, None
    work.save(update_fields=["award"])
    if award is None:
        return
    others = work.membership.submissions.filter(topic=work.topic, activity=work.activity).exclude(pk=work.pk)
    ledger.void(award, REASON, facilitator)
    # A link or post of their own went unpaid only because the paper had been paid.
    if own := others.filter(status=Status.DONE).first():
        submissions.pay_for(own)
        own.save()
