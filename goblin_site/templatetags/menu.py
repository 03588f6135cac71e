"""The menu of a workshop, which leads into every app."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.urls import reverse

register = template.Library()

FACILITATOR = [
    ("workshop_home", "Home", "house"),
    ("campaign", "Sessions", "scroll-text"),
    ("battle_list", "Battles", "swords"),
    ("progress", "Progress", "layout-grid"),
    ("review_queue", "Review", "inbox"),
    ("workshop_blog", "Shared", "messages-square"),
    ("workshop_people", "People", "users"),
    ("workshop_settings", "Settings", "settings"),
]
PARTICIPANT = [
    ("workshop_home", "Home", "house"),
    ("topic_list", "Topics", "gem"),
    ("my_character", "My hero", "shield"),
    ("battle_now", "Battle", "swords"),
    ("workshop_blog", "Shared", "messages-square"),
]


@dataclass
class Entry:
    url: str
    label: str
    icon: str
    current: bool


@register.simple_tag
def workshop_menu(request: Any) -> list[Entry]:
    membership = request.membership
    entries = []
    for route, label, icon in FACILITATOR if membership.is_facilitator else PARTICIPANT:
        url = reverse(route, args=[membership.workshop_id])
        # Every page's address starts with the home page's.
        current = request.path == url if route == "workshop_home" else request.path.startswith(url)
        entries.append(Entry(url, label, icon, current))
    return entries
