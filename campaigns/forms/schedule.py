from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction

from battles.limits import NAME_LENGTH
from campaigns.content import TITLE
from campaigns.models import Campaign
from campaigns.schedule import Spacing, spaced_out
from workshops.fingerprints import fingerprint
from workshops.forms import time_zone_choices
from workshops.models import PLACE_LENGTH, Session, Workshop
from workshops.timetable import first_overlap, move_session, opening_after_move, set_opening

YEARS = range(2000, 2101)


def check_year(moment: Any) -> None:
    if moment.year not in YEARS:
        raise ValidationError(f"Give a date between {YEARS[0]} and {YEARS[-1]}.")


def _moment(label: str, **options: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, widget=widget, validators=[check_year], **options)


class SessionForm(forms.Form):
    """One row of the timetable. It knows what it was drawn with, and so saves only what was changed."""

    starts_at = _moment("Starts", required=False, show_hidden_initial=True)
    place = forms.CharField(max_length=PLACE_LENGTH, required=False, show_hidden_initial=True)
    opens_at = _moment("Homework opens", required=False, show_hidden_initial=True)

    def __init__(self, data: Any, session: Session, others: Iterable[Session] = ()) -> None:
        self.session, self.runs_into = session, first_overlap(session, others)
        initial = {"starts_at": session.starts_at, "place": session.place, "opens_at": session.topic.opens_at}
        super().__init__(data and data.copy(), initial=initial, prefix=f"session-{session.pk}")

    def clean(self) -> None:
        data: Any = self.data
        for name in set(self.changed_data) & set(self.cleaned_data):
            field, stored = self[name], self[name].initial
            drawn_with = data.get(field.html_initial_name)
            is_stale = drawn_with is not None and field.field.has_changed(stored, drawn_with)
            if is_stale and field.field.has_changed(stored, field.data):
                data[field.html_initial_name] = field.field.prepare_value(stored)
                self.add_error(name, "This was changed after you opened the page. Save again to keep yours.")

    def save(self) -> None:
        session, changed = self.session, {name: self.cleaned_data[name] for name in self.changed_data}
        starts_at = changed.get("starts_at", session.starts_at)
        if changed.keys() & {"starts_at", "opens_at"}:
            set_opening(session.topic, changed.get("opens_at", opening_after_move(session, starts_at)))
        move_session(session, starts_at, changed.get("place", session.place))


class WeeklyForm(forms.Form):
    first = _moment("First session")
    spacing = forms.ChoiceField(label="How often", choices=Spacing.choices, required=False)
    place = forms.CharField(label="Place or meeting link (optional)", max_length=PLACE_LENGTH, required=False)

    @property
    def chosen_spacing(self) -> Spacing:
        return Spacing(self.cleaned_data["spacing"] or Spacing.WEEKLY)


class ReplacesTimetable(forms.Form):
    """It replaces every date, so it must have been drawn since the dates were last changed."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, sessions: Sequence[Session], **options: Any) -> None:
        super().__init__(data and data.copy(), **options)
        self.sessions = sessions
        dates = [
            (each.pk, each.starts_at, each.minutes, each.place, each.topic.opens_at) for each in sessions
        ]
        self.initial["seen"] = self.version = fingerprint(dates)

    def refuse_if_stale(self, starts: Sequence[datetime]) -> None:
        # A second click finds the dates that the first one filled in.
        is_repeat = all(each.starts_at == start for each, start in zip(self.sessions, starts, strict=False))
        if self.cleaned_data["seen"] not in ("", self.version) and not is_repeat:
            self.data[self["seen"].html_name] = self.version  # type: ignore[index]
            raise ValidationError(
                "Nothing was saved, because the timetable was changed after you opened the page. "
                "Check it, and save again to replace it."
            )


class RefillForm(ReplacesTimetable, WeeklyForm):
    def clean(self) -> None:
        if not self.errors:
            self.refuse_if_stale(
                spaced_out(self.cleaned_data["first"], self.chosen_spacing, len(self.sessions))
            )


class NewWorkshopForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, help_text="What participants see when they join.")
    campaign = forms.ModelChoiceField(
        Campaign.objects.defer("topics"),
        required=False,
        label="Start from",
        empty_label=f"{TITLE} (the starter campaign)",
    )
    time_zone = forms.ChoiceField(choices=time_zone_choices, initial="UTC")
    day = forms.DateField(
        label="Date", required=False, validators=[check_year], widget=forms.DateInput({"type": "date"})
    )
    hour = forms.TimeField(label="Time", required=False, widget=forms.TimeInput({"type": "time"}))
    place = forms.CharField(max_length=PLACE_LENGTH, required=False)
    drawn_at = forms.DateTimeField(
        required=False, widget=forms.HiddenInput, initial=lambda: datetime.now(UTC).isoformat()
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["name"].widget.attrs["autofocus"] = True
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-local-zone"] = True
        if "campaign" in self.fields and not Campaign.objects.exists():
            del self.fields["campaign"]

    def clean(self) -> None:
        for given, missing in (("day", "hour"), ("hour", "day")):
            if self.cleaned_data.get(given) is not None and self.cleaned_data.get(missing, "") is None:
                self.add_error(missing, "Give both a date and a time, or leave both empty.")
        # It only tells a repeated click from a second workshop, so a bad one is no reason to refuse.
        self.errors.pop("drawn_at", None)

    @property
    def first_session(self) -> datetime | None:
        hour: time | None = self.cleaned_data["hour"]
        if hour is None:
            return None
        return datetime.combine(self.cleaned_data["day"], hour, ZoneInfo(self.cleaned_data["time_zone"]))


class RunAgainForm(NewWorkshopForm):
    campaign = None  # type: ignore[assignment]

    def __init__(self, data: Any, source: Workshop) -> None:
        super().__init__(data)
        self.initial["time_zone"] = source.time_zone
        self.fields["time_zone"].widget.attrs.pop("data-local-zone", None)
        self.fields["place"].help_text = "Leave it empty to keep each session’s place."


@transaction.atomic
def save_timetable(rows: Iterable[SessionForm]) -> None:
    for row in rows:
        row.save()
