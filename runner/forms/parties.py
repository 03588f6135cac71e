"""The part of the set-up form that divides a room into parties."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from battles.limits import PARTY_NAME_LENGTH
from battles.play.starting import numbers_in_use
from battles.play.timing import TURN_SECONDS, Timing
from battles.rules import Entrant
from runner import parties as dividing
from runner.seating import Table, kept_names, kept_seats, name_for
from workshops.models import Membership, Workshop

OVERVIEW = "overview"
NAME_FIELD = "party_name_"
TIMER_CHOICES = [(0, "No timer"), *((seconds, f"{seconds} seconds a move") for seconds in TURN_SECONDS)]


class SeatsField(forms.RegexField):
    """Pairs of a membership id and a party's number, such as "7:1 8:2"."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        unreadable = {"invalid": "The parties could not be read. Reload the page and arrange them again."}
        super().__init__(
            r"^(?:[0-9]{1,18}:[1-9][0-9]{0,2}(?: |\Z))*\Z", required=False, error_messages=unreadable
        )

    def clean(self, value: Any) -> dict[int, int]:
        pairs = (pair.split(":") for pair in super().clean(value).split())
        return {int(member): int(number) for member, number in pairs}


class PartyFields(forms.Form):
    parties = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)
    # Where the facilitator has put people by hand, and how often they have had them mixed.
    seats = SeatsField()
    mix = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)
    led_from = forms.ChoiceField(
        label="Who runs them",
        required=False,
        choices=[
            (OVERVIEW, "They run themselves, and I watch them all"),
            ("", "I run the first from its console"),
        ],
        help_text="A co-facilitator can take over any party’s console.",
    )
    turn_seconds = forms.TypedChoiceField(
        label="Turn timer",
        coerce=int,
        required=False,
        empty_value=None,
        choices=TIMER_CHOICES,
        help_text="When it runs out, the site plays for that player.",
    )
    seat_first = forms.BooleanField(required=False)

    # Empty unless there are several parties.
    tables: Sequence[Table] = ()

    def offer_counts(self, hero_count: int) -> None:
        field: Any = self.fields["parties"]
        counts = range(1, min(dividing.MOST_PARTIES, hero_count) + 1)
        field.choices = [("", "Four to six heroes in each"), *((count, count) for count in counts)]

    @property
    def typed_names(self) -> dict[str, str]:
        """By field, for a page that comes back with a fault to hand on to its preview."""
        return {field: self.data[field] for field in self.data if field.startswith(NAME_FIELD)}

    @property
    def is_run_from_overview(self) -> bool:
        return bool(self.tables) and self.cleaned_data["led_from"] == OVERVIEW

    @property
    def timing(self) -> Timing | None:
        chosen = self.cleaned_data
        return Timing(chosen["seat_first"], turn_seconds=chosen["turn_seconds"] or 0) if self.tables else None

    def divide(
        self,
        workshop: Workshop,
        heroes: Sequence[Entrant],
        members: Sequence[Membership],
        as_first_released: bool,
    ) -> list[tuple[Entrant, ...]]:
        count = self.cleaned_data["parties"]
        if count and count > len(heroes):
            raise ValidationError(f"{count} parties need at least {count} heroes. Choose fewer parties.")
        if as_first_released:
            return dividing.split(heroes, count or dividing.parties_for(len(heroes)))
        divided = self._parties(workshop, heroes, count)
        if len(divided) > dividing.MOST_PARTIES:
            raise ValidationError(f"A hall holds {dividing.MOST_PARTIES} parties at most.")
        if len(divided) > 1:
            people, names = {member.pk: member for member in members}, kept_names(workshop)
            self.tables = [
                Table(number, self._name(number, names), [people[hero.ref] for hero in party if hero.ref])
                for number, party in divided.items()
            ]
        return list(divided.values())

    def _parties(self, workshop: Workshop, heroes: Sequence[Entrant], count: int | None) -> dividing.Parties:
        by_hand, mix, taken = self.cleaned_data["seats"], self.cleaned_data["mix"], numbers_in_use(workshop)
        usual = count or dividing.usual_count(len(heroes))
        seats = by_hand or ({} if mix else kept_seats(workshop))
        seats = {member: number for member, number in seats.items() if number not in taken}
        if not any(hero.ref in seats for hero in heroes):
            fresh = dividing.mixed(heroes, usual, mix) if mix else dividing.split(heroes, usual)
            return dividing.numbered(fresh, taken)
        return dividing.as_seated(heroes, seats) if by_hand else dividing.kept(heroes, seats, count, taken)

    def _name(self, number: int, kept: dict[int, str]) -> str:
        name = name_for(number, self.data.get(f"{NAME_FIELD}{number}", kept.get(number, "")))
        if len(name) > PARTY_NAME_LENGTH:
            raise ValidationError(f"Party {number}’s name is longer than {PARTY_NAME_LENGTH} characters.")
        return name
