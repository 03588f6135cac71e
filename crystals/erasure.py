from django.db import transaction

from crystals import attachments, ledger
from crystals.models import AwardKind
from workshops.models import Membership


@transaction.atomic
def forget_work(membership: Membership) -> None:
    """For a deleted account: its words and files go. Its crystals stay, for the hero in past battles."""
    ledger.lock(membership)
    for submission in membership.submissions.all():
        attachments.delete_on_commit(submission)
    membership.submissions.all().delete()
    membership.drafts.all().delete()
    membership.comments.all().delete()
    # A facilitator's reasons may name the person.
    membership.awards.filter(kind=AwardKind.GRANT).update(reason="Granted")
    membership.awards.filter(chosen_from__kind=AwardKind.GRANT).update(reason="Crystal of choice")
    membership.awards.update(revoked_reason="")
