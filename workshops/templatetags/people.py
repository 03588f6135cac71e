"""What needs a facilitator's eye among a workshop's people, for any page that wants to show it."""

from typing import Any

from django import template

from workshops.doubles import likely_doubles
from workshops.invitations import unused_invitations
from workshops.models import Membership, Workshop
from workshops.views.place_requests import request_list

register = template.Library()
register.simple_tag(likely_doubles)


@register.inclusion_tag("workshops/_place_requests.html")
def place_requests(workshop: Workshop, in_place: bool = True) -> dict[str, Any]:
    """With `in_place`, an answer redraws only this list, and whatever is ticked on the page stays."""
    return request_list(workshop) | {"in_place": in_place}


@register.simple_tag
def unused_slips(workshop: Workshop) -> int:
    return unused_invitations(workshop).count()


@register.simple_tag
def places_cut_off() -> int:
    return Membership.objects.cut_off().count()
