"""Crystals for someone who missed battles. Late work still pays, so only battles cannot be made up."""

from dataclasses import dataclass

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


def gaps(workshop: Workshop) -> list[Gap]:
    """Each participant with fewer battle crystals than the middle one of those who have any."""
    people = list(workshop.memberships.participants())
    won = dict.fromkeys((person.pk for person in people), Amounts())
    awards = Award.objects.standing().filter(membership__in=list(won), chosen_from=None)
    for award in awards.exclude(kind__in=[AwardKind.WORK, AwardKind.GRANT]):
        won[award.membership_id] += award.amounts
    winners = sorted((amounts for amounts in won.values() if amounts), key=lambda amounts: amounts.total)
    if not winners:
        return []
    usual = winners[len(winners) // 2]
    found = (Gap(person, won[person.pk], _shortfall(won[person.pk], usual)) for person in people)
    return [gap for gap in found if gap.missing]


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
