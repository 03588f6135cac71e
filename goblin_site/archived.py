"""An archived workshop refuses every change, so the pages that only make changes do not open."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from battles.models import Battle
from workshops.models import Membership

# Links to these are left out of an archived workshop's pages. tests/goblin_site/test_archived.py checks.
EDITING_PAGES = {
    *("announce", "invite_person", "roster_preview", "merge_places", "character_edit"),
    *("submission_edit", "crystal_catch_up", "crystal_grant", "award_revoke", "paper_correct"),
    *("submission_reply", "review_many", "crystal_grant_everyone", "confidence_survey", "paper_pile"),
    *("topic_activities", "workshop_syllabus", "session_length", "one_day"),
    *("battle_setup", "hall", "practice", "session_run"),
    *("campaign_schedule", "topic_add", "topic_edit", "topic_scene", "encounter_add", "encounter_edit"),
    *("question_list", "question_add", "question_edit"),
}
BATTLE_PAGES = {"battle", "battle_now"}


class ArchivedMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        # A form that is sent all the same goes on to its refusal, which gives back what was typed.
        if request.method != "GET" or route not in EDITING_PAGES | BATTLE_PAGES:
            return None
        workshop_id = kwargs["workshop_id"]
        archived = Membership.objects.active().filter(workshop__pk=workshop_id, workshop__archived=True)
        if not request.user.is_authenticated or not archived.filter(user=request.user).exists():
            return None
        if route in EDITING_PAGES:
            messages.info(
                request, "That page only makes changes. A facilitator can reopen the workshop in Settings."
            )
            return redirect("workshop_home", workshop_id)
        if route == "battle_now":
            return redirect("battle_list", workshop_id)
        if Battle.objects.filter(pk=kwargs["battle_id"], workshop=workshop_id, closed_at=None).exists():
            messages.info(request, "The workshop was archived during this battle. Here is how far it got.")
            return redirect("battle_log", workshop_id, kwargs["battle_id"])
        return None
