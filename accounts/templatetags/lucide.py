"""The icon library's tag, remembered. It is here because every app uses it, and this is the lowest.

The library reads its whole archive's index for each new icon. When a hall opens a page, every thread would
do that at once, and hold up the moves of every battle.
"""

from functools import lru_cache
from threading import Lock

from django import template
from lucide.templatetags import lucide as library

register = template.Library()
_drawn = lru_cache(maxsize=512)(library.lucide)
_one_at_a_time = Lock()


@register.simple_tag
def lucide(name: str, **attributes: object) -> str:
    with _one_at_a_time:
        return _drawn(name, **attributes)
