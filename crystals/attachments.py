"""The file or picture that a challenge can carry."""

import filecmp
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import DatabaseError, InterfaceError, transaction
from django.http import FileResponse, Http404, HttpResponseBase
from PIL import Image

from crystals import pictures
from crystals.models import Submission
from crystals.models.work import attachment_path
from crystals.shrinking import shrunk

NO_ATTACHMENT = {"attachment": "", "attachment_name": "", "picture_type": ""}
SCREEN_COPY, SCREEN_SIDE, SMALL_BYTES = ".screen.webp", 1400, 200_000


@contextmanager
def stored(upload: UploadedFile | None) -> Iterator[dict[str, str]]:
    """Write an upload to disk and give the columns for it. It is removed unless a row then names it.

    The file comes first, so that no row ever points to a file that is missing or cut short.
    """
    if upload is None:
        yield {}
        return
    name = attachment_path(Submission(), "")
    try:
        picture_type, content = pictures.for_showing(upload)
        default_storage.save(name, File(content))
        shown_name = pictures.name_for(upload.name or "file", picture_type)
        yield {"attachment": name, "attachment_name": shown_name, "picture_type": picture_type}
    finally:
        # A commit whose answer was lost may have gone through, so in doubt the file stays.
        with suppress(DatabaseError, InterfaceError):
            if not Submission.objects.filter(attachment=name).exists():
                _delete(name)


def is_held_by(submission: Submission, columns: dict[str, str]) -> bool:
    """Whether the work already has this file. A name cannot tell: phones call every photograph the same."""
    held, sent = submission.attachment.name, columns.get("attachment")
    if not held or not sent:
        return not held and not sent
    try:
        return filecmp.cmp(default_storage.path(held), default_storage.path(sent), shallow=False)
    except FileNotFoundError:
        return False


def delete_on_commit(submission: Submission) -> None:
    if name := submission.attachment.name:
        transaction.on_commit(lambda: _delete(name))


def response(submission: Submission) -> FileResponse:
    """A picture is shown. Anything else is only ever downloaded, so that no upload runs as a page."""
    if not submission.attachment:
        raise Http404
    try:
        file = submission.attachment.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    return FileResponse(
        file,
        as_attachment=not submission.picture_type,
        filename=submission.attachment_name,
        content_type=submission.picture_type or "application/octet-stream",
        headers={"Cache-Control": "private, no-cache"},
    )


def picture_response(submission: Submission) -> HttpResponseBase:
    """The picture at a screen's size. The copy is made when first wanted, and goes with the picture."""
    name = submission.attachment.name
    if not name or not submission.picture_type:
        raise Http404
    copy = name + SCREEN_COPY
    if not default_storage.exists(copy) and not _make_screen_copy(name):
        return response(submission)
    return FileResponse(default_storage.open(copy), content_type="image/webp")


def _make_screen_copy(name: str) -> bool:
    """False for a picture that is small already, that moves, or that cannot be read."""
    try:
        if default_storage.size(name) <= SMALL_BYTES:
            return False
        with pictures.DECODING, Image.open(default_storage.path(name)) as picture:
            if picture.format != "MPO" and getattr(picture, "is_animated", False):
                return False
            if not default_storage.exists(name + SCREEN_COPY):
                default_storage.save(name + SCREEN_COPY, ContentFile(shrunk(picture, SCREEN_SIDE)))
    except Exception:  # Pillow's decoders report damage with many unrelated exception types.
        default_storage.delete(name + SCREEN_COPY)
        return False
    if not default_storage.exists(name):
        # It was deleted meanwhile.
        _delete(name)
        return False
    return True


def _delete(name: str) -> None:
    for each in (name, name + SCREEN_COPY):
        with suppress(OSError):
            default_storage.delete(each)
