"""A twist's buttons. Each sends one or two of a form's fields."""

from django import forms

from battles.forms.console import ConsoleForm
from battles.play.twists import Order
from battles.twists.record import Guess


class DirectionForm(ConsoleForm):
    twist = forms.IntegerField(required=False)
    order = forms.TypedChoiceField(
        coerce=Order, required=False, empty_value=None, choices=[(each, each) for each in Order]
    )
    leave = forms.IntegerField(required=False)
    unattended = forms.NullBooleanField()


class SayingForm(ConsoleForm):
    hero = forms.IntegerField(required=False)
    guess = forms.TypedChoiceField(
        coerce=Guess, required=False, empty_value=None, choices=[(each, each) for each in Guess]
    )
    asked = forms.IntegerField(required=False)
    answer = forms.CharField(required=False, strip=False)
    gets_up = forms.IntegerField(required=False)
    words = forms.CharField(required=False)
    aloud = forms.BooleanField(required=False)
