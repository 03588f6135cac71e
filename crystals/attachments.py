"""The file or picture that a challenge can carry."""

import filecmp
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.files import File
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import DatabaseError, InterfaceError, transaction
from django.http import FileResponse, Http404

from crystals import pictures
from crystals.models import Submission
from crystals.models.work import attachment_path

NO_ATTACHMENT = {"attachment": "", "attachment_name": "", "picture_type": ""}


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


def _delete(name: str) -> None:
    with suppress(OSError):
        default_storage.delete(name)
