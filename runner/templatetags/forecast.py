from django import template
from django.http import HttpRequest

from runner.forms.forecast import ForecastForm

register = template.Library()


@register.simple_tag
def fit_wishes(request: HttpRequest) -> ForecastForm:
    """The panel's fields, as they were sent if the set-up form is being shown again."""
    return ForecastForm(initial=request.POST.dict())
