"""Sending the picture that a facilitator has uploaded as a topic's scene."""

from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from workshops.access import member
from workshops.models import Topic


def scene_response(topic: Topic) -> HttpResponse:
    """The upload, or else the drawing. The caller has checked who is asking."""
    if not (topic.backdrop_upload and default_storage.exists(name := str(topic.backdrop_upload))):
        return redirect(static(f"workshops/scenes/{topic.backdrop}.svg"))
    # Pages put the file's name in the address, so a new picture has a new one.
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    with default_storage.open(name) as file:
        return HttpResponse(file.read(), content_type="image/webp", headers=headers)


@login_required
@require_safe
def topic_scene_picture(request: HttpRequest, workshop_id: int, topic_id: int) -> HttpResponse:
    return scene_response(get_object_or_404(member(request, workshop_id).workshop.topics, pk=topic_id))
