from contextlib import suppress
from typing import Any

from django import forms

from accounts.stale_saves import StaleSafeForm
from campaigns.scenes import make_scene
from characters.forms import PortraitField
from characters.portraits import ADVICE
from workshops.backdrops import Backdrop
from workshops.fingerprints import fingerprint
from workshops.models import Topic


class SceneField(PortraitField):
    def finished(self, upload: Any) -> bytes:
        return make_scene(upload)


class SceneForm(StaleSafeForm):
    backdrop = forms.ChoiceField(label="The scene", choices=Backdrop.choices, required=False)
    upload = SceneField(
        label="Or upload a picture of your own",
        help_text=f"A wide one suits best. Only members and the projector can see it. {ADVICE}",
    )
    story_pictures = forms.BooleanField(
        label="Show the chapter’s pictures beside the story",
        required=False,
        help_text="They show the starter chapter that the scene comes from, so they may not suit your story.",
    )

    def __init__(self, topic: Topic, data: Any = None, files: Any = None) -> None:
        self.topic = topic
        # Each uploaded picture is a choice of its own, so that an old page can tell that it was replaced.
        self.own = fingerprint(str(topic.backdrop_upload)) if topic.backdrop_upload else ""
        initial = {"backdrop": self.own or topic.backdrop, "story_pictures": topic.story_pictures}
        super().__init__(data, files, initial=initial)
        if self.own:
            field: Any = self.fields["backdrop"]
            field.choices = [(self.own, "Your own picture"), *Backdrop.choices]

    def clean_backdrop(self) -> str:
        """Empty, to keep a picture that has been uploaded."""
        return "" if self.cleaned_data["backdrop"] == self.own else self.cleaned_data["backdrop"]

    def is_repeat(self) -> bool:
        if self.own and self.cleaned_data.get("upload") and "story_pictures" not in self.changed_data:
            with suppress(OSError), self.topic.backdrop_upload.open() as stored:
                return stored.read() == self.cleaned_data["upload"]
        return False

    @property
    def scene(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("backdrop", "upload", "story_pictures")}
