"""The forecast panel's own fields in the set-up form."""

from django import forms
from django.http import HttpRequest

from battles.forecast.fitting import WIN_RATES, Difficulty
from battles.forecast.report import USUAL_MINUTES
from battles.rules.tactics import Tactic
from battles.wording.labels import TACTIC_LABELS


class ForecastForm(forms.Form):
    # The set-up form draws this one itself.
    tactic = forms.TypedChoiceField(
        coerce=Tactic, required=False, empty_value=Tactic.SPREAD, choices=list(TACTIC_LABELS.items())
    )
    fit_difficulty = forms.TypedChoiceField(
        coerce=Difficulty,
        required=False,
        initial=Difficulty.STANDARD,
        empty_value=Difficulty.STANDARD,
        choices=[(level, f"{level.title()}: {rate:.0%} won") for level, rate in WIN_RATES.items()],
    )
    fit_minutes = forms.TypedChoiceField(
        coerce=int,
        required=False,
        initial=USUAL_MINUTES,
        choices=[(minutes, f"{minutes} minutes") for minutes in range(10, 61, 5)],
    )
    lift = forms.BooleanField(required=False)
    fitted = forms.CharField(required=False, widget=forms.HiddenInput({"id": "fitted"}))


def fit_wishes(request: HttpRequest) -> ForecastForm:
    """The panel's fields, as they were sent if the set-up form is being shown again."""
    return ForecastForm(initial=request.POST.dict())
