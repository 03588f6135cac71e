"""A workshop's home: for a participant the next crystal, and for a facilitator the next session."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.links import site_url
from characters.grid import grid_of
from characters.growth import growth_of
from characters.heroes import heroes_of
from crystals.progress import still_open, to_review, unread_revocations, work_to_follow
from goblin_site.achievement.standing import standing_of
from runner.models import SessionRun
from runner.running import next_session
from workshops.access import member
from workshops.models import Membership


@login_required
@require_safe
def workshop_home(request: HttpRequest, workshop_id: int) -> HttpResponse:
    me = member(request, workshop_id)
    context = {
        "me": me,
        "workshop": me.workshop,
        "session": next_session(me.workshop),
        "is_under_way": SessionRun.objects.current(me.workshop) is not None,
    }
    if me.is_facilitator:
        return render(request, "site/facilitator_home.html", context | _for_facilitator(request, me))
    return render(request, "site/participant_home.html", context | _for_participant(me))


def _for_participant(me: Membership) -> dict[str, Any]:
    party = heroes_of(me.workshop.memberships.participants())
    open_topics = [] if me.workshop.archived else still_open(me)
    next_task = open_topics[0].to_do[0] if open_topics and me.pk in party else None
    return {
        "hero": party.get(me.pk),
        "standing": standing_of(me),
        # By hero's name, because any other order could be read as a ranking.
        "party": sorted(party.values(), key=lambda hero: hero.name.casefold()),
        "growth": growth_of(party.values()),
        "open_topics": open_topics,
        "next_task": next_task,
        "any_topic_open": me.workshop.topics.open().exists(),
        "your_work": [work for work in work_to_follow(me) if not next_task or work != next_task.to_change],
        "revocations": [] if me.workshop.archived else unread_revocations(me),
    }


def _for_facilitator(request: HttpRequest, me: Membership) -> dict[str, Any]:
    grid = grid_of(me.workshop)
    party = [row.hero for row in grid.rows if row.hero]
    return {
        "grid": grid,
        "party": party,
        "growth": growth_of(party),
        "is_first_time": not SessionRun.objects.held().filter(session__workshop=me.workshop).exists(),
        "to_review": to_review(me.workshop).count(),
        "without_hero": len(grid.rows) - len(party),
        "join_url": site_url(request, me.workshop.join_path),
    }
