"""The set-up form: who fights what, and how."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from battles.forecast.fitting import Difficulty
from battles.forecast.report import USUAL_MINUTES
from battles.limits import MAX_COUNT
from battles.models import Foe
from battles.models.battles import Nudging
from battles.pacing import Terms
from battles.play.lineup import encounter_waves, hero_entrants, picked_waves
from battles.play.pace import pace_of
from battles.play.twist_record import twists_to_play
from battles.rules import Lineup, Wave
from battles.rules.tactics import DEFAULT_TACTIC, Tactic
from battles.twists import has_second_chances, pause_seconds
from battles.wording.labels import TACTIC_LABELS
from characters.heroes import Hero, heroes_of
from runner.accepted_fit import adjusted
from runner.fits import Wish
from runner.forms.parties import PartyFields
from runner.parties import LARGEST_HALL
from workshops.models import Workshop

GONE = "That is no longer on offer. Choose again."
AS_WRITTEN = "as_written"


class HeroesField(forms.TypedMultipleChoiceField):
    def validate(self, value: list[str]) -> None:
        # Counted first, since checking thousands of ticks against thousands of heroes is slow.
        if len(value) > LARGEST_HALL:
            raise ValidationError(
                f"{len(value):,} heroes are ticked, and the largest hall is {LARGEST_HALL}. "
                "Tick only those who are here, or run the session in several sittings."
            )
        super().validate(value)


class SetupForm(PartyFields):
    session: "forms.ModelChoiceField[Any]" = forms.ModelChoiceField(
        None,
        required=False,
        empty_label="None: a battle on its own",
        help_text="A session’s battles share each hero’s skill uses.",
        error_messages={"invalid_choice": GONE},
    )
    heroes = HeroesField(
        coerce=int,
        error_messages={
            "required": "Tick at least one hero.",
            "invalid_choice": "Someone who was ticked has left the workshop. Check the heroes again.",
        },
    )
    encounter: "forms.ModelChoiceField[Any]" = forms.ModelChoiceField(
        None, required=False, empty_label="Pick foes by hand", error_messages={"invalid_choice": GONE}
    )
    dice = forms.ChoiceField(
        required=False,
        initial="site",
        choices=[("site", "The site rolls"), ("typed", "We type in real d20s")],
        widget=forms.RadioSelect,
    )
    difficulty = forms.ChoiceField(
        required=False,
        choices=[
            ("", "The encounter’s own"),
            *((level.value, f"Fitted: {level}") for level in Difficulty),
            (AS_WRITTEN, "Not fitted: the foes as written"),
        ],
    )
    minutes = forms.TypedChoiceField(
        label="Length",
        coerce=int,
        required=False,
        choices=[(minutes, f"{minutes} minutes") for minutes in range(10, 61, 5)],
    )
    nudging = forms.ChoiceField(
        label="Nudges",
        required=False,
        choices=Nudging.choices,
        help_text="Small turns of the story that keep the battle winnable and on time.",
    )
    tactic = forms.TypedChoiceField(
        label="Whom foes attack",
        coerce=Tactic,
        required=False,
        empty_value=None,
        choices=[("", "The encounter’s own way"), *TACTIC_LABELS.items()],
    )
    lift = forms.BooleanField(
        label="Lift lagging heroes to the party’s average level (a house rule)", required=False
    )
    foes_play_themselves = forms.BooleanField(required=False)
    skills_unlocked = forms.BooleanField(label="Unlock everyone’s skills early", required=False)
    rested = forms.BooleanField(label="Rest first: restore skill uses", required=False)

    def __init__(self, workshop: Workshop, data: QueryDict | None = None, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)
        self.workshop = workshop
        self.members = list(workshop.memberships.active())
        self.all_heroes = heroes_of(self.members)
        self.foes = list(Foe.objects.offered())
        fields: dict[str, Any] = self.fields
        fields["session"].queryset = workshop.sessions.select_related("topic")
        fields["encounter"].queryset = workshop.encounters.select_related("topic")
        fields["encounter"].label_from_instance = lambda encounter: f"{encounter.topic}: {encounter}"
        fields["heroes"].choices = [(pk, hero.name) for pk, hero in self.all_heroes.items()]
        if workshop.original_rules_only:
            del fields["lift"]
        self.offer_counts(len(self.all_heroes))
        for foe in self.foes:
            fault = f"The number of {foe.name} must be a whole number from 0 to {MAX_COUNT}."
            fields[f"foe_{foe.pk}"] = forms.IntegerField(
                label=foe.name,
                required=False,
                min_value=0,
                max_value=MAX_COUNT,
                widget=forms.NumberInput({"placeholder": "0"}),
                error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), fault),
            )

    @property
    def hero_rows(self) -> list[tuple[Hero, bool]]:
        ticked = {str(pk) for pk in self["heroes"].value() or ()}
        return [(hero, str(pk) in ticked) for pk, hero in self.all_heroes.items()]

    @property
    def foe_rows(self) -> list[tuple[Foe, forms.BoundField]]:
        return [(foe, self[f"foe_{foe.pk}"]) for foe in self.foes]

    def clean(self) -> None:
        if self.errors:
            return
        chosen = self.cleaned_data
        wanted = set(chosen["heroes"])
        ticked = [hero for pk, hero in self.all_heroes.items() if pk in wanted]
        heroes = hero_entrants(ticked, None if chosen["rested"] else chosen["session"])
        parties = self.divide(self.workshop, heroes, self.members, as_first_released=not self.is_paced)
        waves = self._waves()
        encounter = chosen["encounter"]
        may_help = bool(encounter and encounter.allows_help) and not self.workshop.original_rules_only
        self.twists = twists_to_play(encounter) if self.is_paced else ()
        may_get_up = has_second_chances(self.twists)
        self.lineups = [
            Lineup(party, waves, chosen["skills_unlocked"], help_allowed=may_help, second_chances=may_get_up)
            for party in parties
        ]
        for lineup in self.lineups:
            if fault := lineup.fault():
                raise ValidationError(fault)

    @property
    def is_paced(self) -> bool:
        """A program written for the first release says nothing of nudges, and gets the foes as written."""
        return bool(self.cleaned_data["nudging"])

    @property
    def foe_tactic(self) -> Tactic:
        encounter = self.cleaned_data["encounter"]
        usual = Tactic(encounter.tactic) if encounter else DEFAULT_TACTIC
        return self.cleaned_data["tactic"] or (usual if self.is_paced else Tactic.SPREAD)

    def adjusted_lineups(self) -> list[Lineup]:
        return adjusted(
            self.lineups, {"lift": self.cleaned_data.get("lift"), "fitted": self.data.get("fitted", "")}
        )

    def wishes(self) -> list[Wish]:
        """Foes that were picked by hand are fitted only if a difficulty is chosen for them."""
        chosen = self.cleaned_data
        encounter, asked = chosen["encounter"], chosen["difficulty"]
        fitted = asked != AS_WRITTEN if asked else bool(encounter and encounter.fitted)
        usual = encounter.difficulty if encounter else Difficulty.STANDARD
        terms = Terms(
            difficulty=Difficulty(usual if asked in ("", AS_WRITTEN) else asked),
            minutes=chosen["minutes"] or USUAL_MINUTES,
            seconds_per_exchange=pace_of(self.workshop).seconds,
            pause_seconds=pause_seconds(self.twists),
            tactic=self.foe_tactic,
            nudged=chosen["nudging"] != Nudging.OFF,
        )
        return [Wish(lineup, terms, fitted) for lineup in self.adjusted_lineups()]

    def _waves(self) -> tuple[Wave, ...]:
        if encounter := self.cleaned_data["encounter"]:
            return encounter_waves(encounter)
        return picked_waves((foe, n) for foe in self.foes if (n := self.cleaned_data[f"foe_{foe.pk}"]))

    @property
    def faults(self) -> list[str]:
        return [str(message) for messages in self.errors.values() for message in messages]


def read_lineups(workshop: Workshop, data: QueryDict) -> list[Lineup]:
    """A line-up for each party. Raises ValidationError with the reason if the form is not ready."""
    form = SetupForm(workshop, data)
    if not form.is_valid():
        raise ValidationError(form.faults[0])
    return form.lineups
