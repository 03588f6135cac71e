"""Crystals for someone who missed battles. Late work still pays, so only battles cannot be made up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction

from crystals import ledger
from crystals.amounts import KINDS, Amounts
from crystals.models import Award, AwardKind
from workshops.models import Membership, Workshop


@dataclass(frozen=True)
class Gap:
    membership: Membership
    has: Amounts
    missing: Amounts
    # Shown beside the gap, because only the facilitator knows whether one was meant to close it.
    grants: Sequence[Award] = ()
    revoked: Amounts = field(default_factory=Amounts)


def gaps(workshop: Workshop) -> list[Gap]:
    """Each participant with fewer battle crystals than the middle one of those who have any.

    What a facilitator has revoked is not missing, and is not offered again.
    """
    people = list(workshop.memberships.participants())
    won: dict[int, Amounts] = defaultdict(Amounts)
    revoked: dict[int, Amounts] = defaultdict(Amounts)
    grants: dict[int, list[Award]] = defaultdict(list)
    awards = Award.objects.filter(membership__in=[person.pk for person in people]).exclude(
        kind__in=[AwardKind.WORK, AwardKind.CHOICE, AwardKind.MISTAKE]
    )
    # A battle that was revoked from everyone leaves nobody behind.
    still_paid = {award.key for award in awards if not award.is_revoked}
    for award in awards:
        if award.kind == AwardKind.GRANT:
            grants[award.membership_id] += [] if award.is_revoked else [award]
        elif not award.is_revoked:
            won[award.membership_id] += award.amounts
        elif award.kind == AwardKind.CATCH_UP or award.key in still_paid:
            revoked[award.membership_id] += award.amounts
    winners = sorted((amounts for amounts in won.values() if amounts), key=lambda amounts: amounts.total)
    if not winners:
        return []
    usual = winners[len(winners) // 2]
    return [
        Gap(person, won[person.pk], missing, grants[person.pk], revoked[person.pk])
        for person in people
        if (missing := _shortfall(won[person.pk] + revoked[person.pk], usual))
    ]


@transaction.atomic
def grant_catch_up(membership: Membership, given_by: Membership) -> Award | None:
    """Close this person's gap. Asking again finds none."""
    ledger.lock(membership)
    for gap in gaps(membership.workshop):
        if gap.membership == membership:
            key = f"catch-up:{membership.awards.count()}"
            return ledger.pay(
                membership, gap.missing, "Catching up with the party", key, given_by, AwardKind.CATCH_UP
            )
    return None


def _shortfall(has: Amounts, usual: Amounts) -> Amounts:
    """What is missing of each kind, but never more in all than the totals differ by."""
    left = usual.total - has.total
    missing = {}
    for kind in KINDS:
        missing[kind] = max(0, min(left, getattr(usual, kind) - getattr(has, kind)))
        left -= missing[kind]
    return Amounts(**missing)
