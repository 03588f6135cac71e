"""The merge itself, and taking an invitation when one has a place already."""

from functools import partial

from django.db import transaction

from accounts.models import User
from battles.models import Battle
from battles.play.record import redraw
from crystals.models import Award
from discussions.answering import pass_on_answered
from discussions.changes import hold_discussions
from goblin_site.merging.heroes import combine_heroes
from goblin_site.merging.plan import Plan, plan_merge
from goblin_site.merging.sayings import combine_sayings
from goblin_site.merging.work import combine_work
from goblin_site.personal_data.holdings import Holding, holdings_of
from workshops import joining
from workshops.invitations import withdraw_letter
from workshops.locks import lock_workshop
from workshops.models import Invitation, Membership, OtherAddress, Pass
from workshops.refusals import Refused, Stale


@transaction.atomic
def merge(
    first: Membership, second: Membership, hero_of: Membership | None = None, account: User | None = None
) -> Membership:
    """Raises Stale if either has gone, as it has when the same merge is asked for twice."""
    lock_workshop(first.workshop_id)
    hold_discussions(first.workshop_id)
    # The full lock also holds back any new row that points at either, which would go with the deleted one.
    list(Membership.objects.select_for_update().filter(pk__in=[first.pk, second.pk]).order_by("pk"))
    fresh = Membership.objects.select_related("user", "workshop").in_bulk([first.pk, second.pk])
    if first.pk not in fresh or second.pk not in fresh:
        raise Stale("One of these places has been merged already.")
    plan = plan_merge(fresh[first.pk], fresh[second.pk], hero_of, account)
    kept, other = plan.places
    name, role = plan.name, plan.role

    Award.objects.filter(pk__in=[award.pk for award in plan.paid_twice]).delete()
    combine_work(kept, other)
    combine_sayings(kept, other)
    combine_heroes(kept, other)
    _combine_ways_in(plan)
    pass_on_answered(other, kept)
    for holding in holdings_of(other):
        _move(holding, other, kept)
    kept.joined_at = min(kept.joined_at, other.joined_at)
    kept.removed_at = kept.removed_at if other.removed_at else None
    other.delete()
    kept.user, kept.name, kept.role = plan.account, name, role
    kept.save()
    for battle in Battle.objects.running().filter(workshop=kept.workshop_id):
        transaction.on_commit(partial(redraw, battle))
    return Membership.objects.get(pk=kept.pk)


def _move(holding: Holding, source: Membership, target: Membership) -> None:
    if "__" in holding.path:
        return  # These rows follow the one that they hang from.
    rows = holding.rows_of(source)
    if not holding.moves_on_merge:
        rows.delete()
        return
    if holding.once_per:
        for values in holding.rows_of(target).values(*holding.once_per):
            rows.filter(**values).delete()
    rows.update(**{holding.path: target})


def _combine_ways_in(plan: Plan) -> None:
    """One invitation stays, an unused one if there is any. Every other address is remembered."""
    invitations = sorted(
        Invitation.objects.filter(membership__in=plan.places).select_related("membership"),
        key=lambda each: (each.membership.user_id is not None, not each.email),
    )
    addresses = {place.user.email for place in plan.places if place.user and place.user != plan.account}
    for invitation in invitations[1:]:
        addresses.add(invitation.email)
        withdraw_letter(invitation)
        invitation.delete()
    for address in addresses - {""}:
        OtherAddress.objects.get_or_create(membership=plan.kept, email=address)
    plan.other.requests.exclude(user__in=plan.kept.requests.values("user")).update(membership=plan.kept)
    if plan.account:
        # Anyone else who is waiting for it is told, and can join as someone new.
        plan.kept.requests.filter(user=plan.account).delete()
        plan.kept.requests.update(declined=True)
    if plan.kept.user != plan.account:
        Pass.objects.filter(membership=plan.kept).delete()


@transaction.atomic
def claim(place: Membership, user: User, hero_of: Membership | None = None) -> Membership:
    """Take an invited or walk-in place. Someone who has also joined by code ends up with one place."""
    workshop = place.workshop
    lock_workshop(workshop.pk)
    own = joining.place_of(workshop, user)
    current = workshop.memberships.filter(pk=place.pk).first()
    if own and current in (own, None):
        return own
    if current is None:
        raise Refused(joining.USED)
    joining.check_may_claim(current, user)
    return merge(own, current, hero_of) if own else joining.seat(current, user)
