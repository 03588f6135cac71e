"""Every write to the ledger of awards, and its sums."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from crystals import limits
from crystals.amounts import KINDS, RATINGS, Amounts
from crystals.models import Award, AwardKind
from crystals.models.awards import AwardQuerySet
from workshops.models import Membership


class Unchosen(NamedTuple):
    """One crystal of choice: the award it came with, and which of that award's it is."""

    award: Award
    number: int

    @property
    def key(self) -> str:
        return f"choice:{self.award.pk}:{self.number}"


def lock(membership: Membership) -> None:
    """Queue this transaction behind any other that writes this member's crystals or work."""
    Membership.objects.select_for_update(no_key=True).filter(pk=membership.pk).order_by().first()


def pay(
    membership: Membership,
    amounts: Amounts,
    reason: str,
    key: str,
    given_by: Membership | None = None,
    kind: AwardKind | None = None,
) -> Award:
    """Pay once for `key`. Paying again, even after a revocation, returns the first award unchanged."""
    details = {
        **asdict(amounts),
        "kind": kind or _kind_in_first_release(key),
        "reason": reason[: limits.REASON_LENGTH],
        "given_by": given_by,
    }
    return Award.objects.get_or_create(membership=membership, key=key, defaults=details)[0]


def grant_each(
    memberships: Iterable[Membership], amounts: Amounts, reason: str, key: str, given_by: Membership
) -> None:
    """Pay each of them once for `key`, all together."""
    details = {**asdict(amounts), "kind": AwardKind.GRANT, "reason": reason, "given_by": given_by, "key": key}
    Award.objects.bulk_create(
        (Award(membership=each, **details) for each in memberships), ignore_conflicts=True
    )


@transaction.atomic
def revoke(award: Award, reason: str, revoked_by: Membership | None = None) -> None:
    """Take an award back, with the crystals that were chosen from it."""
    lock(award.membership)
    _with_choices(award).standing().update(
        revoked_at=timezone.now(), revoked_by=revoked_by, revoked_reason=reason[: limits.REASON_LENGTH]
    )
    award.refresh_from_db()


@transaction.atomic
def restore(award: Award) -> None:
    """Undo a revocation."""
    lock(award.membership)
    _with_choices(award).update(revoked_at=None, revoked_by=None, revoked_reason="", revocation_unread=False)
    award.refresh_from_db()


@transaction.atomic
def void(award: Award, reason: str, voided_by: Membership) -> None:
    """Take back for good what was paid by mistake, and free its key for the real thing."""
    revoke(award, reason, voided_by)
    Award.objects.filter(pk=award.pk).update(
        kind=AwardKind.MISTAKE, key=f"mistake:{award.pk}", revoked_reason=reason, revocation_unread=True
    )
    award.refresh_from_db()


def mark_revocation_read(award: Award) -> None:
    Award.objects.filter(pk=award.pk).update(revocation_unread=False)


def next_unchosen(membership: Membership) -> Unchosen | None:
    """The oldest crystal of choice that is still to be assigned."""
    awards = Award.objects.filter(membership=membership, revoked_at=None).annotate(chosen=Count("choices"))
    award = awards.filter(unassigned__gt=F("chosen")).order_by("created_at", "pk").first()
    return Unchosen(award, award.choices.count() + 1) if award else None


@transaction.atomic
def assign(
    membership: Membership, rating: str, given_by: Membership | None = None, key: str | None = None
) -> Award | None:
    """Turn one crystal of choice into a rating, or return None if there is none to turn.

    A form sends the `key` of the crystal it offered, so that sending it twice assigns only that one.
    """
    if rating not in RATINGS:
        raise ValueError(f"{rating!r} is not a rating")
    lock(membership)
    crystal = next_unchosen(membership)
    if key is not None and (crystal is None or crystal.key != key):
        return membership.awards.standing().filter(key=key, chosen_from__isnull=False).first()
    if crystal is None:
        return None
    return membership.awards.create(
        key=crystal.key,
        kind=AwardKind.CHOICE,
        chosen_from=crystal.award,
        reason=f"Crystal of choice from: {crystal.award.reason}"[: limits.REASON_LENGTH],
        given_by=given_by,
        unassigned=-1,
        **{rating: 1},
    )


def totals(memberships: Iterable[Membership]) -> dict[int, Amounts]:
    """Each member's standing crystals by membership id, in one query. Everyone asked for is there."""
    found = {membership.pk: Amounts() for membership in memberships}
    sums = (
        Award.objects.standing()
        .filter(membership__in=list(found))
        .order_by()
        .values_list("membership")
        .annotate(*(Sum(kind) for kind in KINDS))
    )
    return found | {membership_id: Amounts(*counts) for membership_id, *counts in sums}


def _kind_in_first_release(key: str) -> AwardKind:
    """Programs written for the first release give no kind, and say it by how the key begins."""
    kinds = (AwardKind.WORK, AwardKind.BATTLE, AwardKind.GRANT, AwardKind.CATCH_UP)
    return next((kind for kind in kinds if key.startswith(f"{kind.value}:")), AwardKind.OTHER)


def _with_choices(award: Award) -> AwardQuerySet:
    return Award.objects.filter(Q(pk=award.pk) | Q(chosen_from=award))
