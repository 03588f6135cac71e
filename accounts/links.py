"""Addresses that leave the site: in mail, on paper and in QR codes."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def site_url(request: HttpRequest, path: str) -> str:
    """The address at which other people's devices reach this path."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def is_this_computer_only(request: HttpRequest) -> bool:
    """Whether the site's address is one that no phone can open."""
    return urlsplit(site_url(request, "/")).hostname in ("localhost", "127.0.0.1", "::1")


def qr_svg(url: str) -> SafeString:
    """An inline SVG that fills its box. It is black on white in both themes, for cameras."""
    code = segno.make_qr(url, error="m")
    svg = code.svg_inline(omitsize=True, svgclass=None, lineclass=None, dark="#000", light="#fff")
    return mark_safe(svg.replace("<svg ", '<svg role="img" aria-label="QR code" ', 1))
