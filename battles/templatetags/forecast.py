from django import template
from django.http import HttpRequest

from battles.forecast.wishes import Wishes

register = template.Library()


@register.simple_tag
def fit_wishes(request: HttpRequest) -> Wishes:
    """The panel's fields, as they were sent if the set-up form is being shown again."""
    return Wishes(initial=request.POST.dict())
