from typing import Any

from django import forms

from battles.limits import NAME_LENGTH
from campaigns.outline import TOPIC_TEXTS
from crystals.forms.fields import WordsField
from workshops.fingerprints import fingerprint
from workshops.models import TEXT_LENGTH, Topic

SECTIONS = (
    ("The topic", ("title", "summary", "outcomes")),
    ("The story", ("story_opening", "story_middle", "story_win", "story_loss", "story_time")),
    ("The session", ("notes", "questions")),
    (
        "The homework",
        (
            "videos",
            "video_prompt",
            "reading",
            "further_reading",
            "reading_prompt",
            "blog_prompt",
            "challenge",
        ),
    ),
)


def _text(label: str, rows: int, help_text: str = "") -> WordsField:
    return WordsField(label=label, rows=rows, help_text=help_text, limit=TEXT_LENGTH)


class TopicForm(forms.Form):
    """Two facilitators can edit one topic at once: each saves only the texts that they changed."""

    title = forms.CharField(label="Title", max_length=NAME_LENGTH)
    summary = _text("Summary", 2, "A sentence for participants about what the topic is.")
    outcomes = _text("Learning outcomes", 4, "Two or three things that people will be able to do, as a list.")
    story_opening = _text("Opening", 12, "Read aloud before the battle. It is cut into slides for you.")
    story_middle = _text("Mid-battle story", 6, "Optional. Say in your notes when to read it.")
    story_win = _text("Ending for a win", 6, "Let all three endings lead to the same next chapter.")
    story_loss = _text("Ending for a loss", 6)
    story_time = _text("Ending for called time", 6)
    notes = _text("Facilitator’s notes", 12, "Never shown to participants or on the projector.")
    questions = _text(
        "Discussion questions",
        10,
        "One a line. To make one a poll or a spare, choose Questions in the list of sessions.",
    )
    videos = _text("Videos", 4, "Write a link as [its title](https://its.address).")
    video_prompt = _text("Prompt for the video reflection", 3)
    reading = _text("Reading", 14)
    further_reading = _text("Further reading", 4)
    reading_prompt = _text("Prompt for the reading reflection", 3)
    blog_prompt = _text("Prompt for the blog post", 3)
    challenge = _text("Challenge", 6)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, topic: Topic | None) -> None:
        self.saved = {name: getattr(topic, name, "") for name in TOPIC_TEXTS}
        self.saved_marks = [fingerprint(text.strip()) for text in self.saved.values()]
        # What someone else saved in the texts that this form changes too.
        self.theirs: list[tuple[str, str]] = []
        self.changes: dict[str, str] = {}
        initial = self.saved | {"seen": " ".join(self.saved_marks)}
        super().__init__(data.copy() if data is not None else None, initial=initial)

    def clean(self) -> None:
        seen = self.cleaned_data.get("seen", "").split()
        if len(seen) != len(TOPIC_TEXTS):
            seen = self.saved_marks.copy()
        for place, name in enumerate(TOPIC_TEXTS):
            typed = self.cleaned_data.get(name)
            if typed is None or fingerprint(typed) == seen[place]:
                continue
            if self.saved_marks[place] not in (seen[place], fingerprint(typed)):
                self.theirs.append((str(self.fields[name].label), self.saved[name]))
                seen[place] = self.saved_marks[place]
                self.add_error(name, "This was changed while you were writing. Save again to keep yours.")
            self.changes[name] = typed
        self.data["seen"] = " ".join(seen)  # type: ignore[index]

    @property
    def texts(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in TOPIC_TEXTS}

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in SECTIONS]
