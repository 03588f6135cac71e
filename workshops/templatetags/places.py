"""Where a session is held, which may be an online meeting."""

import re

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

register = template.Library()

# Punctuation at the end belongs to the sentence around the address.
_ADDRESS = re.compile(
    r"""https?://(?P<host>[\w.:-]*\w)(?:[/?#](?:[^\s<>"]*[^\s<>".,;!)])?)?""", re.IGNORECASE
)


@register.filter
def linked_place(place: str) -> SafeString:
    """Each address is a link that shows its host. Django's urlize would requote it, and break some."""
    pieces, end = [], 0
    for address in _ADDRESS.finditer(place):
        link = format_html('<a href="{}" rel="noreferrer">{}</a>', address[0], address["host"])
        pieces += [escape(place[end : address.start()]), link]
        end = address.end()
    return SafeString("".join([*pieces, escape(place[end:])]))


@register.filter
def short_place(place: str) -> str:
    """For the projector, where a link cannot be followed and a meeting's password should not show."""
    return _ADDRESS.sub(r"\g<host>", place)
