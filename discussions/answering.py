"""What a participant sends from a phone."""

from discussions.changes import changing
from discussions.kinds import AnswerForm
from discussions.models import Answer, Asking, Vote
from workshops.models import Membership
from workshops.refusals import Refused, Stale

CLOSED = "That question closed before your answer arrived."


def answer(asking: Asking, membership: Membership, text: str = "", choice: int | None = None) -> None:
    """Sending the same answer again is no fault. A named one can be changed until the answers are shown."""
    with changing(asking.session, phones_too=asking.revealed) as discussion:
        if not (stored := Asking.objects.filter(pk=asking.pk).first()):
            raise Stale(CLOSED)
        # Not locked: PostgreSQL would mark the writer's row with the id of the answer's transaction.
        if not Membership.objects.filter(pk=membership.pk).exists():
            raise Stale("Your place has just been merged with another. Reload the page, and send this again.")
        if stored.anonymous:
            earlier = stored.answers.all() if membership.pk in stored.answered_by else None
        else:
            earlier = stored.answers.filter(membership=membership) or None
        if earlier is not None and earlier.filter(text=text, choice=choice).exists():
            return
        if not stored.is_open:
            raise Stale(CLOSED)
        if earlier is not None and (stored.anonymous or stored.revealed):
            raise Stale("You have already answered this question, and your first answer stands.")
        waits = discussion.screened and stored.form == AnswerForm.WRITTEN
        status = Answer.Status.WAITING if waits else Answer.Status.SHOWN
        if earlier is not None:
            if earlier.filter(status=Answer.Status.HIDDEN).exists():
                status = Answer.Status.HIDDEN
            # The new words get a new id, so that a facilitator who read the old cannot let them through.
            earlier.delete()
        if stored.anonymous:
            stored.answers.create(text=text, choice=choice, status=status)
            stored.answered_by = sorted([*stored.answered_by, membership.pk])
            stored.save(update_fields=["answered_by"])
        else:
            stored.answers.create(membership=membership, text=text, choice=choice, status=status)


def upvote(asking: Asking, answer_id: int, membership: Membership, is_up: bool) -> None:
    """It says which way, so that a double tap counts once. Anyone may upvote their own."""
    with changing(asking.session, phones_too=False) as discussion:
        on_the_wall = Answer.objects.filter(
            asking=asking, asking__revealed=True, choice=None, status=Answer.Status.SHOWN
        )
        if discussion.asking_id != asking.pk or not on_the_wall.filter(pk=answer_id).exists():
            raise Refused("That answer is no longer on the wall.")
        if is_up:
            Vote.objects.get_or_create(answer_id=answer_id, membership=membership)
        else:
            Vote.objects.filter(answer=answer_id, membership=membership).delete()


def answered_anonymously(membership: Membership) -> list[Asking]:
    """All that is known of someone's anonymous answers: which questions they were to."""
    askings = Asking.objects.filter(session__workshop=membership.workshop_id, anonymous=True)
    return [asking for asking in askings if membership.pk in asking.answered_by]


def pass_on_answered(membership: Membership, heir: Membership | None) -> None:
    """For a merge, after which the person has still answered once, and for a deletion, which has no heir."""
    for asking in answered_anonymously(membership):
        with changing(asking.session):
            asking.refresh_from_db()
            ids = set(asking.answered_by) - {membership.pk}
            asking.answered_by = sorted(ids | {heir.pk} if heir else ids)
            asking.save(update_fields=["answered_by"])
