"""The console's forms: bends, options and the pay for a battle."""

from functools import partial
from typing import Any

from django import forms
from msgspec.structs import replace

from battles import rules
from battles.limits import MAX_COUNT
from battles.models import Foe
from battles.play.bending import Bend
from battles.play.closing import MAX_PAY
from battles.rules import bends
from battles.rules.tactics import Tactic
from battles.wording.labels import TACTIC_LABELS
from characters.forms import WalkInHeroForm
from characters.rules.ratings import MAX_HEALTH, MAX_RATING, Rating, Ratings
from crystals.amounts import KINDS, Amounts
from tabletop.engine import IllegalMove

UNREADABLE = "That could not be read. Reload the page and try again."


def whole_number(label: str, most: int, least: int = 0, **options: Any) -> forms.IntegerField:
    fault = f"{label} must be a whole number from {least} to {most}."
    faults = dict.fromkeys(("required", "invalid", "min_value", "max_value"), fault)
    return forms.IntegerField(label=label, min_value=least, max_value=most, error_messages=faults, **options)


def _rerate(state: rules.BattleState, fighter_id: int, changed: dict[str, int]) -> bends.Bent:
    present = next((fighter.ratings for fighter in state.fighters if fighter.id == fighter_id), Ratings())
    return bends.set_ratings(state, fighter_id, replace(present, **changed))


class ConsoleForm(forms.Form):
    def read(self) -> dict[str, Any]:
        """The cleaned data. A fault is refused as a move is, so the console shows both the same way."""
        if not self.is_valid():
            raise IllegalMove(" ".join(str(fault) for faults in self.errors.values() for fault in faults))
        return self.cleaned_data


class LatecomerForm(WalkInHeroForm, ConsoleForm):
    pass


class FighterForm(ConsoleForm):
    """Only what the facilitator changed is applied, so a blow that lands meanwhile is not wiped out."""

    health = whole_number("Health", MAX_HEALTH, show_hidden_initial=True)
    uses = whole_number("Skill uses", bends.MAX_USES, show_hidden_initial=True)
    attack = whole_number("Attack", MAX_RATING, show_hidden_initial=True)
    defense = whole_number("Defense", MAX_RATING, show_hidden_initial=True)
    magic = whole_number("Magic", MAX_RATING, show_hidden_initial=True)
    speed = whole_number("Speed", MAX_RATING, show_hidden_initial=True)
    frozen = forms.BooleanField(required=False, show_hidden_initial=True)
    hidden = forms.BooleanField(required=False, show_hidden_initial=True)
    taunting = forms.BooleanField(label="Draws attacks", required=False, show_hidden_initial=True)

    @classmethod
    def of(cls, fighter: rules.Fighter) -> "FighterForm":
        initial: dict[str, int] = {
            "health": fighter.health,
            "uses": fighter.uses,
            **{rating: getattr(fighter.ratings, rating) for rating in Rating},
            "frozen": bool(fighter.frozen),
            "hidden": bool(fighter.hidden),
            "taunting": bool(fighter.taunting or fighter.draws),
        }
        return cls(initial=initial)

    def changes(self, fighter_id: int) -> list[Bend]:
        data, changed = self.read(), self.changed_data
        found: list[Bend] = []
        if ratings := {rating.value: data[rating] for rating in Rating if rating in changed}:
            found.append(partial(_rerate, fighter_id=fighter_id, changed=ratings))
        if "uses" in changed:
            found.append(partial(bends.set_uses, fighter_id=fighter_id, uses=data["uses"]))
        for condition in bends.CONDITIONS:
            if condition in changed:
                on = data[condition]
                found.append(partial(bends.set_condition, fighter_id=fighter_id, condition=condition, on=on))
        if "health" in changed:
            # Someone must be revived before a condition can be put on them, and felled only after.
            place = 0 if data["health"] else len(found)
            found.insert(place, partial(bends.set_health, fighter_id=fighter_id, health=data["health"]))
        return found


class AddFoesForm(ConsoleForm):
    foe = forms.ModelChoiceField(
        Foe.objects.offered(),
        empty_label=None,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a foe from the list."),
    )
    count = whole_number("How many", MAX_COUNT, least=1, initial=1)


class OptionsForm(ConsoleForm):
    """Each button sends one of these, and the rest stay as they are."""

    typed_dice = forms.NullBooleanField()
    foes_play_themselves = forms.NullBooleanField()
    tactic = forms.TypedChoiceField(
        coerce=Tactic, required=False, empty_value=None, choices=list(TACTIC_LABELS.items())
    )
    story_told = forms.BooleanField(required=False)


class PayForm(ConsoleForm):
    attack = whole_number("Attack crystals", MAX_PAY, required=False)
    defense = whole_number("Defense crystals", MAX_PAY, required=False)
    magic = whole_number("Magic crystals", MAX_PAY, required=False)
    speed = whole_number("Speed crystals", MAX_PAY, required=False)
    unassigned = whole_number("Crystals of choice", MAX_PAY, required=False)

    def amounts(self) -> Amounts:
        data = self.read()
        return Amounts(*(data[kind] or 0 for kind in KINDS))
