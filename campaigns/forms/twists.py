"""One twist's row in the encounter editor. It shows only the fields that its kind reads."""

from typing import Any

from django import forms
from django.http import QueryDict

from battles import limits
from battles.twists import Moment, Question, Twist, TwistKind
from battles.twists.words import WORDS
from crystals.forms.fields import WordsField
from workshops.models import TEXT_LENGTH

EDGES = ("starts", "ends")
_USUAL = Twist(TwistKind.NOTE)
_OWN_FIELD = {
    TwistKind.HUDDLE: "seconds",
    TwistKind.PREDICTIONS: "wallop",
    TwistKind.LEADERBOARD: "points",
    TwistKind.QUIZ: "questions",
}


def _amount(name: str, label: str) -> forms.IntegerField:
    least, most = limits.TWIST_AMOUNTS[name]
    widget = forms.NumberInput({"placeholder": getattr(_USUAL, name)})
    return forms.IntegerField(label=label, required=False, min_value=least, max_value=most, widget=widget)


def _moment_fields() -> dict[str, forms.Field]:
    return {
        "round": forms.IntegerField(
            label="In round", required=False, min_value=1, max_value=limits.MAX_ROUND
        ),
        "wave": forms.IntegerField(label="Or with wave", required=False, min_value=1),
        "word": forms.BooleanField(label="Wait for my word", required=False),
        "story": forms.BooleanField(label="Tell the mid-battle story", required=False),
        "note": WordsField(label="Cue on the console", rows=3, limit=limits.NOTE_LENGTH),
    }


class TwistForm(forms.Form):
    kind = forms.TypedChoiceField(
        label="Twist",
        coerce=TwistKind,
        choices=[("", "Choose a twist"), *((kind, words.name) for kind, words in WORDS.items())],
        error_messages={"required": "Choose a twist, or remove this one."},
        widget=forms.Select({"data-redraw": True}),
    )
    seconds = _amount("seconds", "Seconds")
    wallop = _amount("wallop", "Least damage for a wallop")
    points = _amount("points", "Points for a finishing blow")
    questions = WordsField(
        label="Questions",
        rows=6,
        limit=TEXT_LENGTH,
        help_text="One a line, like this: What is the capital of Peru? | Lima | Cusco | Quito. "
        "The right answer comes first, and the site shuffles them.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.chosen = next((kind for kind in TwistKind if kind == self["kind"].value()), None)
        self.words = WORDS[self.chosen] if self.chosen else None
        for kind, name in _OWN_FIELD.items():
            if kind is not self.chosen:
                del self.fields[name]
        for edge in EDGES:
            self.fields |= {f"{edge}_{name}": field for name, field in _moment_fields().items()}
        if self.chosen is TwistKind.HUDDLE:
            del self.fields["ends_round"], self.fields["ends_wave"], self.fields["ends_word"]

    @classmethod
    def row_of(cls, twist: Twist) -> dict[str, Any]:
        row = {name: getattr(twist, name) for name in cls.base_fields}
        lines = (" | ".join((each.text, each.answer, *each.wrong)) for each in twist.questions)
        for edge in EDGES:
            row |= {
                f"{edge}_{name}": getattr(getattr(twist, edge), name) for name in Moment.__struct_fields__
            }
        return row | {"questions": "\n".join(lines)}

    @classmethod
    def typed_row(cls, data: QueryDict, prefix: str) -> dict[str, Any]:
        return {name: data.get(f"{prefix}-{name}", "") for name in cls.row_of(_USUAL)}

    @property
    def own_field(self) -> forms.BoundField | None:
        return self[_OWN_FIELD[self.chosen]] if self.chosen in _OWN_FIELD else None

    def _moment(self, edge: str) -> dict[str, forms.BoundField]:
        names = {name: f"{edge}_{name}" for name in Moment.__struct_fields__}
        return {name: self[full] for name, full in names.items() if full in self.fields}

    @property
    def moments(self) -> dict[str, dict[str, forms.BoundField]]:
        return {edge: self._moment(edge) for edge in EDGES}

    def clean_questions(self) -> tuple[Question, ...]:
        questions = []
        for line in filter(str.strip, self.cleaned_data["questions"].splitlines()):
            text, *answers = (part.strip() for part in line.strip().rstrip("|").split("|"))
            if len(answers) < 2:
                raise forms.ValidationError(
                    f"“{text}” needs its right answer and a wrong one, each after a |."
                )
            questions.append(Question(text, answers[0], tuple(answers[1:])))
        return tuple(questions)

    def twist(self) -> Twist:
        data = self.cleaned_data
        starts, ends = (
            Moment(**{name: data[field.name] for name, field in self._moment(edge).items()}) for edge in EDGES
        )
        own = {name: data[name] for name in _OWN_FIELD.values() if data.get(name)}
        return Twist(data["kind"], starts, ends, **own)
