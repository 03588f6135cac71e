"""What the overview sends."""

from django import forms

from battles.forms.console import ConsoleForm
from battles.play.timing import ALLOWANCES
from battles.play.twists import Order
from battles.twists import TwistKind
from runner.forms.parties import TIMER_CHOICES


class OrderForm(ConsoleForm):
    order = forms.CharField(required=False)
    # Without it, the order is for every party.
    battle = forms.IntegerField(required=False)
    step = forms.IntegerField(required=False)
    turn_seconds = forms.TypedChoiceField(coerce=int, required=False, empty_value=None, choices=TIMER_CHOICES)
    twist = forms.TypedChoiceField(
        coerce=TwistKind, required=False, empty_value=None, choices=[(kind, kind) for kind in TwistKind]
    )
    cue = forms.TypedChoiceField(
        coerce=Order, required=False, empty_value=None, choices=[(o, o) for o in (Order.START, Order.END)]
    )


class PersonForm(ConsoleForm):
    # A battle's id.
    move_to = forms.IntegerField(required=False)
    has_left = forms.BooleanField(required=False)
    allowance = forms.TypedChoiceField(
        coerce=int, required=False, empty_value=None, choices=list(ALLOWANCES.items())
    )
