"""The encounter editor: one page whose buttons add, move and remove rows before anything is saved."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from msgspec.structs import asdict

from battles.limits import MAX_COUNT, MAX_ROUND, MAX_TWISTS, NAME_LENGTH, WAVE_STORY_LENGTH
from battles.models import Encounter, Foe
from campaigns import limits
from campaigns.checks import encounter_faults
from campaigns.editing import foe_key, outline_for_editing
from campaigns.forms.encounter_play import PlayForm
from campaigns.forms.twists import EDGES, TwistForm
from campaigns.outline import ADJUSTABLE, EncounterOutline, FoeOutline, WaveOutline
from characters.rules.ratings import MAX_HEALTH, MAX_RATING
from crystals.forms.fields import WordsField
from workshops.fingerprints import fingerprint
from workshops.refusals import Refused, Stale

Row = dict[str, Any]


def _rating() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=0, max_value=MAX_RATING)


class NameForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)


class WaveForm(forms.Form):
    round = forms.IntegerField(
        label="Enters in round",
        required=False,
        min_value=2,
        max_value=MAX_ROUND,
        help_text="Leave it empty to call the wave yourself. Either way it enters if the field is clear.",
    )
    story = WordsField(label="Story as it enters", rows=4, limit=WAVE_STORY_LENGTH)


class FoeForm(forms.Form):
    foe = forms.ChoiceField(error_messages={"required": "Choose a foe, or remove this row."})
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_COUNT)
    attack, defense, magic, speed = _rating(), _rating(), _rating(), _rating()
    health = forms.IntegerField(required=False, min_value=1, max_value=MAX_HEALTH)

    def offer(self, foes: dict[str, Foe]) -> None:
        ranks = groupby(foes.items(), key=lambda item: item[1].get_rank_display())
        groups = [(rank, [(key, foe.name) for key, foe in items]) for rank, items in ranks]
        self.fields["foe"].choices = [("", "Choose a foe"), *groups]  # type: ignore[attr-defined]
        self.fields["foe"].widget.attrs["data-redraw"] = True
        self.card = foes.get(self["foe"].value())
        if self.card:
            for name in ADJUSTABLE:
                self.fields[name].widget.attrs["placeholder"] = getattr(self.card, name)
            self.fields["health"].widget.attrs["placeholder"] = self.card.health or "auto"


@dataclass
class DraftWave:
    fields: Row
    foes: list[Row]


def _row(data: QueryDict, prefix: str, form: type[forms.Form]) -> Row:
    return {name: data.get(f"{prefix}-{name}", "") for name in form.base_fields}


def _typed_waves(data: QueryDict) -> list[DraftWave]:
    return [
        DraftWave(
            _row(data, f"w{w}", WaveForm),
            [_row(data, f"w{w}f{f}", FoeForm) for f in range(limits.MAX_KINDS) if f"w{w}f{f}-foe" in data],
        )
        for w in range(limits.MAX_WAVES)
        if f"w{w}-story" in data
    ]


def _typed_twists(data: QueryDict) -> list[Row]:
    return [TwistForm.typed_row(data, f"t{t}") for t in range(MAX_TWISTS) if f"t{t}-kind" in data]


def _follow_waves(twists: list[Row], before: list[DraftWave], after: list[DraftWave]) -> None:
    """A twist that names a wave goes on naming that one when it has moved."""
    moved = {
        str(old): new for old, wave in enumerate(before, 1) for new, w in enumerate(after, 1) if w is wave
    }
    for twist in twists:
        for field in (f"{edge}_wave" for edge in EDGES):
            twist[field] = moved.get(str(twist.get(field)), twist.get(field))


def _rearrange(waves: list[DraftWave], twists: list[Row], command: str) -> None:
    """Carry out a button such as "remove-foe 1 0". One that names no row that is there does nothing."""
    with suppress(ValueError, IndexError):
        verb, *numbers = command.split()
        match verb, [int(number) for number in numbers]:
            case "add-wave", [] if len(waves) < limits.MAX_WAVES:
                waves.append(DraftWave({}, [{"count": 1}]))
            case "remove-wave", [wave]:
                del waves[wave]
            case "raise-wave", [wave] if wave > 0:
                waves[wave - 1], waves[wave] = waves[wave], waves[wave - 1]
            case "add-foe", [wave] if len(waves[wave].foes) < limits.MAX_KINDS:
                waves[wave].foes.append({"count": 1})
            case "remove-foe", [wave, foe]:
                del waves[wave].foes[foe]
            case "add-twist", [] if len(twists) < MAX_TWISTS:
                twists.append({})
            case "remove-twist", [twist]:
                del twists[twist]


class EncounterEditor:
    def __init__(self, data: QueryDict | None, encounter: Encounter | None) -> None:
        self.saved = outline_for_editing(encounter)
        self.seen = fingerprint(self.saved)
        self.is_saving = data is not None and not data.get("command")
        twists = [TwistForm.row_of(twist) for twist in self.saved.twists]
        if data is None:
            name = self.saved.name
            waves = [DraftWave(asdict(wave), [asdict(g) for g in wave.foes]) for wave in self.saved.waves]
        else:
            name, waves, self.seen = data.get("name", ""), _typed_waves(data), data.get("seen", self.seen)
            twists, before = _typed_twists(data) if "has_twists" in data else twists, list(waves)
            _rearrange(waves, twists, data.get("command", ""))
            _follow_waves(twists, before, waves)
        waves = waves or [DraftWave({}, [{"count": 1}])]
        waves[0].fields["round"] = None

        in_use = {group.foe for wave in self.saved.waves for group in wave.foes}
        offered = Foe.objects.with_skills().filter(Q(retired=False) | Q(pk__in=in_use)).by_rank()
        foes = {foe_key(foe): foe for foe in offered}
        self.name = self._form(NameForm, None, {"name": name})
        play = PlayForm.row_of(self.saved)
        if data is not None and "play-tactic" in data:
            play = {field: data.get(f"play-{field}", "") for field in play}
        self.play = self._form(PlayForm, "play", play)
        self.twists = [self._form(TwistForm, f"t{t}", row) for t, row in enumerate(twists)]
        self.has_room_for_a_twist = len(twists) < MAX_TWISTS
        self.twists_are_open = data is not None and (self.is_saving or "twist" in data["command"])
        self.waves: list[tuple[WaveForm, list[FoeForm]]] = []
        for w, wave in enumerate(waves):
            rows = [self._form(FoeForm, f"w{w}f{f}", row) for f, row in enumerate(wave.foes)]
            for row in rows:
                row.offer(foes)
            self.waves.append((self._form(WaveForm, f"w{w}", wave.fields), rows))

    def _form(self, kind: type[forms.Form], prefix: str | None, row: Row) -> Any:
        if not self.is_saving:
            return kind(initial=row, prefix=prefix)
        return kind({f"{prefix}-{k}" if prefix else k: value for k, value in row.items()}, prefix=prefix)

    def outline(self) -> EncounterOutline:
        """What to save. Raises Refused when there is something to put right first."""
        every_form = [self.name, self.play, *self.twists]
        every_form += [form for wave, rows in self.waves for form in (wave, *rows)]
        if not all(form.is_valid() for form in every_form):
            raise Refused("Nothing is saved yet. Put right what is marked below.")
        waves = tuple(
            WaveOutline(
                tuple(FoeOutline(**row.cleaned_data) for row in rows),
                wave.cleaned_data["round"] if place else 1,
                wave.cleaned_data["story"],
            )
            for place, (wave, rows) in enumerate(self.waves)
        )
        twists = tuple(form.twist() for form in self.twists)
        outline = EncounterOutline(
            self.name.cleaned_data["name"], waves, twists=twists, **self.play.outline_fields()
        )
        for fault in encounter_faults(outline):
            raise Refused(f"This encounter {fault}.")
        if self.seen != fingerprint(self.saved) and outline != self.saved:
            self.seen = fingerprint(self.saved)
            raise Stale("This encounter was changed while you were editing. Save again to keep yours.")
        return outline
