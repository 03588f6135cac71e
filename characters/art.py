"""Keeping and sending portraits.

A character's portrait is personal: it has a file of its own, which goes when it is replaced.
A class's or foe's is the site's artwork: it is named by its content and kept, because copies of the
card and past battles still show it.
"""

import hashlib
import uuid

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from characters.models import Character
from crystals.ledger import lock
from workshops.models import Membership


def artwork_name(digest: str) -> str:
    return f"artwork/{digest}.webp"


def artwork_name_for(portrait: bytes) -> str:
    return artwork_name(hashlib.sha256(portrait).hexdigest()[:32])


def kept_artwork() -> list[str]:
    """The name of every piece, also of those that no card has any more and only a battle still shows."""
    files = default_storage.listdir("artwork")[1] if default_storage.exists("artwork") else []
    return [f"artwork/{name}" for name in files]


def keep_artwork(portrait: bytes) -> str:
    """Keep what `make_portrait` gave, and return the name for a class's or foe's `portrait`."""
    name = artwork_name_for(portrait)
    if default_storage.exists(name):
        return name
    if (saved := default_storage.save(name, ContentFile(portrait))) != name:
        # The same picture was being kept at that moment, and only its own name has an address.
        default_storage.delete(saved)
    return name


@transaction.atomic
def set_portrait(membership: Membership, portrait: bytes | None) -> None:
    """Replace or remove the hero's portrait. A hidden one stays hidden until a facilitator shows it."""
    lock(membership)
    character = Character.objects.filter(membership=membership)
    old = character.values_list("portrait", flat=True).first()
    if old is None:
        return
    name = f"portraits/{uuid.uuid4().hex}.webp"
    character.update(portrait=default_storage.save(name, ContentFile(portrait)) if portrait else "")
    if old:
        transaction.on_commit(lambda: default_storage.delete(old), robust=True)


def forget_character(membership: Membership) -> None:
    """For a deleted account: the portrait goes, and the hero stays in the party's story."""
    set_portrait(membership, None)


def picture_response(name: str, cache_control: str) -> HttpResponse:
    try:
        with default_storage.open(name) as file:
            content = file.read()
    except FileNotFoundError:
        raise Http404 from None
    return HttpResponse(content, content_type="image/webp", headers={"Cache-Control": cache_control})


def character_art_response(character: Character) -> HttpResponse:
    """The portrait, or else the class's art. The caller has checked who is asking."""
    # Past battles still show a removed member's hero, and there is no sheet left to hide its portrait from.
    is_shown = character.shows_portrait and not character.membership.removed_at
    if is_shown and default_storage.exists(str(character.portrait)):
        # Short, so that hiding a portrait soon reaches every screen.
        return picture_response(str(character.portrait), "private, max-age=60")
    return redirect(character.character_class.art_url)
