from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from campaigns.day_plan import Slot, plan_day
from campaigns.forms.schedule import ReplacesTimetable, check_year
from campaigns.retreat import Homework, homework_of, keeps_its_homework, sessions_begun
from workshops.models import PLACE_LENGTH, Session, Topic, Workshop
from workshops.refusals import Refused
from workshops.timetable import later_that_day

LONGEST_PAUSE = 180
MINUTE = timedelta(minutes=1)


def _hour(label: str, initial: time) -> forms.TimeField:
    return forms.TimeField(label=label, initial=initial, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class OneDayForm(ReplacesTimetable):
    """The facilitator gives the day's hours, and the sessions' lengths follow."""

    day = forms.DateField(
        label="Date", validators=[check_year], widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    starts = _hour("Starts at", time(9))
    ends = _hour("Ends by", time(17))
    pause = forms.IntegerField(label="Breaks, in minutes", initial=20, min_value=0, max_value=LONGEST_PAUSE)
    lunch = forms.IntegerField(label="Lunch, in minutes", initial=60, min_value=0, max_value=LONGEST_PAUSE)
    place = forms.CharField(label="Place (optional)", max_length=PLACE_LENGTH, required=False)
    homework = forms.TypedChoiceField(
        label="Between the sessions",
        help_text="Each choice pays the usual 16 crystals for a topic, so heroes grow as fast.",
        choices=Homework.choices,
        coerce=Homework,
        initial=Homework.BREAKS,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, workshop: Workshop) -> None:
        self.workshop, self.begun = workshop, sessions_begun(workshop)
        self.sessions = [each for each in workshop.sessions.select_related("topic") if each not in self.begun]
        super().__init__(data, self.sessions, initial=self._as_it_stands())
        self.slots: list[Slot] = []

    def _begun_on(self, day: date) -> list[Session]:
        return [each for each in self.begun if timezone.localdate(each.starts_at, self.workshop.zone) == day]

    def _as_it_stands(self) -> dict[str, Any]:
        first = next((each for each in self.sessions if each.starts_at), None)
        if not (first and first.starts_at):
            return {}
        zone = self.workshop.zone
        its_date = timezone.localdate(first.starts_at, zone)
        initial, earlier = {"day": its_date, "place": first.place}, self._begun_on(its_date)
        if earlier:
            initial["starts"] = first.starts_at.astimezone(zone).time()
        day = [first, *later_that_day(first)]
        homework = next(filter(None, (homework_of(each.topic) for each in day)), Homework.USUAL)
        # A last session has no break of its own to go by.
        measured = day if len(day) > 1 else earlier + day
        if len(measured) == 1 or len(day) != len(self.sessions):
            return initial if homework == Homework.USUAL else initial | {"homework": homework}
        # It has been planned before, so a correction starts from that plan.
        hours = [
            moment.astimezone(zone)
            for each in measured
            for moment in (each.starts_at, each.ends_at)
            if moment
        ]
        pauses = [max(start - end, timedelta()) for end, start in zip(hours[1::2], hours[2::2], strict=False)]
        return initial | {
            "starts": first.starts_at.astimezone(zone).time(),
            "ends": (hours[-1] + min(pauses)).time(),
            "pause": min(pauses) // MINUTE,
            "lunch": max(pauses) // MINUTE,
            "homework": homework,
        }

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        # Every topic's homework would open, and planning the right date would not close it again.
        if day < timezone.localdate(timezone=self.workshop.zone) and day != self.initial.get("day"):
            raise forms.ValidationError("That date has passed. Check the month and the year.")
        return day

    def clean(self) -> None:
        given = self.cleaned_data
        # The day can be shown before it has a date.
        if self.errors.keys() - {"day"} or not self.sessions:
            return
        if given["ends"] <= given["starts"]:
            raise forms.ValidationError("The day has to end after it starts.")
        day = given.get("day") or timezone.localdate()
        hours = [datetime.combine(day, given[name], self.workshop.zone) for name in ("starts", "ends")]
        for held in self.begun:
            if held.starts_at and hours[0] <= held.starts_at:
                raise forms.ValidationError(f"“{held}” has begun already, so the rest must start after it.")
        is_resumed = bool(self._begun_on(day))
        try:
            self.slots = plan_day(
                self.sessions, hours[0], hours[1], given["pause"], given["lunch"], is_resumed
            )
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if not self.errors:
            self.refuse_if_stale([slot.starts_at for slot in self.slots])

    @property
    def with_own_activities(self) -> list[Topic]:
        return [slot.session.topic for slot in self.slots if keeps_its_homework(slot.session.topic)]

    def untouched(self) -> "OneDayForm":
        """What it sends if nothing in it is changed."""
        return OneDayForm({field.name: field.initial for field in self}, self.workshop)
