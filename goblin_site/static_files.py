"""Static files, served straight from the apps, so that there is no collecting step to forget.

Their addresses hold a digest of them all, so a browser keeps them until a release changes one. It is a
folder of the address, so that what a script imports or a stylesheet names has it too.
"""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpResponse, HttpResponseNotModified

ADDRESS = re.compile(rf"{settings.STATIC_URL}(?:v-(?P<edition>\w+)/)?(?P<name>.+)")
# Our comments are a tenth of what a phone would fetch. The lines stay, so an error's line number holds.
COMMENT_LINE = re.compile(rb"^ *(?://.*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE)
OTHERS_FILES = ("admin/", "django_htmx/")
# Python reads these from the Windows registry, which is often wrong about them.
TEXT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# Python knows it only from 3.13.
mimetypes.add_type("image/webp", ".webp")


class EditionStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"v-{edition()}/{name}")


@cache
def _paths() -> dict[str, Path]:
    found = AppDirectoriesFinder().list([])
    paths = {Path(name).as_posix(): Path(storage.path(name)) for name, storage in reversed(list(found))}
    # The manual's pictures lie beside its pages, where a reader of the repository sees them too.
    pictures = settings.BASE_DIR.glob("docs/**/*.webp")
    return paths | {path.relative_to(settings.BASE_DIR).as_posix(): path for path in pictures}


@cache
def edition() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(_paths().items()):
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:8]


@cache
def _content(name: str, compressed: bool) -> bytes:
    content = _paths()[name].read_bytes()
    if name.endswith((".js", ".css")) and not name.startswith(OTHERS_FILES):
        content = COMMENT_LINE.sub(b"", content)
    return gzip.compress(content) if compressed else content


def static_response(path: str, headers: dict[bytes, bytes]) -> HttpResponse | None:
    """None if this is no static file. An old address, as a stored battle has, gets today's file."""
    address = ADDRESS.fullmatch(path)
    if address is None or (name := address["name"]) not in _paths():
        return None
    tag, text_type = f'W/"{edition()}"', TEXT_TYPES.get(Path(name).suffix)
    kept = "public, max-age=31536000, immutable" if address["edition"] == edition() else "public, max-age=300"
    caching = {"Cache-Control": kept, "ETag": tag, "Vary": "Accept-Encoding"}
    if headers.get(b"if-none-match") == tag.encode():
        return HttpResponseNotModified(headers=caching)
    compressed = bool(text_type) and b"gzip" in headers.get(b"accept-encoding", b"")
    kind = f"{text_type}; charset=utf-8" if text_type else mimetypes.guess_type(name)[0]
    response = HttpResponse(_content(name, compressed), kind or "application/octet-stream", headers=caching)
    response["Content-Length"] = len(response.content)
    if compressed:
        response["Content-Encoding"] = "gzip"
    return response
