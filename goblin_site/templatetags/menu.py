"""The menu of a workshop, which leads into every app."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.urls import NoReverseMatch, reverse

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
    current: bool = False


@register.simple_tag
def workshop_menu(request: Any) -> list[Entry]:
    membership = request.membership
    entries = []
    for route, label, icon in FACILITATOR if membership.is_facilitator else PARTICIPANT:
        try:
            entries.append(Entry(reverse(route, args=[membership.workshop_id]), label, icon))
        except NoReverseMatch:
            continue
    for entry in entries:
        is_home = entry.label == "Home"
        entry.current = request.path == entry.url if is_home else request.path.startswith(entry.url)
    return entries
