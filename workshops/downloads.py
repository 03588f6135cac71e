"""Sending a file that has just been made."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(title: str, extension: str, content: bytes, content_type: str) -> HttpResponse:
    """The file is named after `title`, in whatever script that is written."""
    name = slugify(title, allow_unicode=True) or "workshop"
    disposition = content_disposition_header(True, f"{name}.{extension}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=content_type, headers=headers)
