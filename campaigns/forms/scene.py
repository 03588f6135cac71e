from typing import Any

from django import forms

from campaigns.scenes import make_scene
from characters.portraits import ADVICE
from workshops.backdrops import Backdrop
from workshops.models import Topic


class SceneForm(forms.Form):
    # It is left empty to keep a picture that has been uploaded.
    backdrop = forms.ChoiceField(choices=Backdrop.choices, required=False)
    upload = forms.FileField(
        label="Or upload a picture of your own",
        required=False,
        help_text=f"A wide one suits best. Only members and the projector can see it. {ADVICE}",
        widget=forms.FileInput({"accept": "image/*"}),
    )
    story_pictures = forms.BooleanField(
        label="Show the chapter’s pictures beside the story",
        required=False,
        help_text="They show the starter chapter that the scene comes from, so they may not suit your story.",
    )

    def __init__(self, topic: Topic, data: Any = None, files: Any = None) -> None:
        backdrop = "" if topic.backdrop_upload else topic.backdrop
        super().__init__(data, files, initial={"backdrop": backdrop, "story_pictures": topic.story_pictures})

    def clean_upload(self) -> bytes | None:
        upload = self.cleaned_data["upload"]
        return make_scene(upload) if upload else None
