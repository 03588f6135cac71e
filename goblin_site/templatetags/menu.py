"""The menu of a workshop, which leads into every app."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.urls import reverse

from goblin_site.archived import EDITING_PAGES

register = template.Library()

FACILITATOR = [
    ("workshop_home", "Home", "house"),
    ("campaign", "Sessions", "scroll-text"),
    ("workshop_people", "People", "users"),
    ("progress", "Progress", "layout-grid"),
]
# Under "More". Home links to each of these that has something waiting.
FOLDED = [
    ("review_queue", "Review", "inbox"),
    ("workshop_blog", "Shared", "messages-square"),
    ("topic_list", "Topics", "gem"),
    ("announce", "Announce", "megaphone"),
    ("battle_list", "Battles", "swords"),
    ("evaluations", "Evaluations", "chart-column"),
    ("workshop_report", "Report", "file-chart-column"),
    ("print_menu", "Print", "printer"),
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
    is_folded: bool = False


@register.simple_tag
def workshop_menu(request: Any) -> list[Entry]:
    membership = request.membership
    entries = []
    for route, label, icon in FACILITATOR + FOLDED if membership.is_facilitator else PARTICIPANT:
        if route in EDITING_PAGES and membership.workshop.archived:
            continue
        url = reverse(route, args=[membership.workshop_id])
        # Every page's address starts with the home page's.
        current = request.path == url if route == "workshop_home" else request.path.startswith(url)
        is_folded = membership.is_facilitator and (route, label, icon) in FOLDED
        entries.append(Entry(url, label, icon, current, is_folded))
    return entries


@register.filter
def folded(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.is_folded]


@register.filter
def holds_this_page(entries: list[Entry]) -> bool:
    return any(entry.current for entry in entries)
