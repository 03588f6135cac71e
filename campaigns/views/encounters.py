from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from battles.models import Encounter
from campaigns import editing, limits
from campaigns.forms.encounter import EncounterEditor
from campaigns.forms.repeats import newest_seen
from campaigns.views.topics import back_to_campaign, own_topic
from crystals.views.answers import attempt
from workshops.access import facilitator
from workshops.models import Topic


def _own_encounter(request: HttpRequest, workshop_id: int, encounter_id: int) -> Encounter:
    workshop = facilitator(request, workshop_id).workshop
    return get_object_or_404(workshop.encounters.select_related("topic"), pk=encounter_id)


def _edit(request: HttpRequest, topic: Topic, encounter: Encounter | None) -> HttpResponse:
    editor = EncounterEditor(request.POST if request.method == "POST" else None, encounter)
    newest = newest_seen(request.POST, topic.encounters.all())
    with attempt(editor.name) as outcome:
        if editor.is_saving:
            saved = editing.save_encounter(topic, encounter, editor.outline(), editor.saved, newest)
            messages.success(request, f"“{saved}” is saved.")
            return back_to_campaign(request, topic)
    context = {
        "topic": topic,
        "encounter": encounter,
        "editor": editor,
        "limits": limits,
        "newest_seen": newest,
    }
    return render(request, "campaigns/encounter_edit.html", context, status=outcome.status)


@login_required
def encounter_add(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    return _edit(request, own_topic(request, workshop_id, topic_id), None)


@login_required
def encounter_edit(request: HttpRequest, workshop_id: int, encounter_id: int) -> HttpResponse:
    encounter = _own_encounter(request, workshop_id, encounter_id)
    return _edit(request, encounter.topic, encounter)


@login_required
@require_POST
def encounter_delete(request: HttpRequest, workshop_id: int, encounter_id: int) -> HttpResponse:
    encounter = _own_encounter(request, workshop_id, encounter_id)
    editing.delete_encounter(encounter)
    messages.success(request, f"“{encounter}” is deleted. Battles fought in it are kept.")
    return back_to_campaign(request, encounter.topic)
