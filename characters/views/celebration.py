from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from characters.growth import ratings_before
from characters.heroes import as_ratings, hero_of
from characters.milestones import unlocks_between
from characters.views.sheet import redirect_to_sheet
from crystals.models import Award
from crystals.progress import still_open
from workshops.access import member


@login_required
@require_safe
def crystal_won(request: HttpRequest, workshop_id: int, award_id: int) -> HttpResponse:
    me = member(request, workshop_id)
    visible = Award.objects.filter(membership__in=me.workshop.memberships.active())
    award = get_object_or_404(visible if me.is_facilitator else me.awards, pk=award_id)
    owner = award.membership
    if award.is_revoked:
        messages.info(request, "Those crystals have since been revoked.")
        return redirect_to_sheet(me, owner)
    hero = hero_of(owner)
    context: dict[str, Any] = {
        "award": award,
        "count": sum(count for _, count in award.amounts.held),
        "owner": owner,
        "is_mine": owner == me,
        "hero": hero,
    }
    if hero:
        before = ratings_before(award, hero)
        after = before + as_ratings(award.amounts)
        context |= {
            "before": before,
            "after": after,
            "unlocks": unlocks_between(before, after, hero.abilities),
        }
    if owner == me and not me.workshop.archived and (open_topics := still_open(me)):
        # Someone catching up on an earlier topic stays in it.
        worked_on = award.submission.topic if hasattr(award, "submission") else None
        context["task"] = min(open_topics, key=lambda each: each.topic != worked_on).to_do[0]
    return render(request, "characters/crystal_won.html", context)
