"""A topic's scene: one of the site's drawings, or a picture that a facilitator has uploaded."""

import io
import uuid
from typing import IO

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from PIL import Image

from battles.play import projectors
from campaigns.models import CampaignScene
from characters.portraits import make_portrait
from workshops.locks import lock_workshop
from workshops.models import Topic

SIDE = 1920
MOST_BYTES = 300_000


def make_scene(upload: IO[bytes]) -> bytes:
    """The picture as WebP, small enough for a room's Wi-Fi. Raises ValidationError with the reason."""
    scene = make_portrait(upload, SIDE)
    with Image.open(io.BytesIO(scene)) as picture:
        side = SIDE
        while len(scene) > MOST_BYTES:
            picture.thumbnail((side, side))
            picture.save(smaller := io.BytesIO(), "WEBP", quality=55)
            scene, side = smaller.getvalue(), side * 3 // 4
    return scene


def keep_scene(scene: bytes) -> str:
    """A name is never used again, so a browser may keep the picture for good."""
    return default_storage.save(f"scenes/{uuid.uuid4().hex}.webp", ContentFile(scene))


def forget_scene(name: str) -> None:
    """Delete the file, unless a copy of the topic or an imported campaign still shows it."""

    def delete() -> None:
        if not (Topic.objects.filter(backdrop_upload=name) or CampaignScene.objects.filter(picture=name)):
            default_storage.delete(name)

    if name:
        transaction.on_commit(delete, robust=True)


@transaction.atomic
def set_scene(topic: Topic, backdrop: str | None, upload: bytes | None, story_pictures: bool) -> None:
    """An upload comes before a drawing. With neither, the scene stays as it is."""
    lock_workshop(topic.workshop_id)
    stored = Topic.objects.filter(pk=topic.pk)
    old = stored.values_list("backdrop_upload", flat=True).first()
    if old is None:
        return
    stored.update(story_pictures=story_pictures)
    if upload:
        stored.update(backdrop_upload=keep_scene(upload))
    elif backdrop:
        stored.update(backdrop=backdrop, backdrop_upload="")
    forget_scene(old)
    projectors.refresh(topic.workshop)
