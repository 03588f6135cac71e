"""The pieces that every battle screen repeats. Most are unchanged by a step, so they are drawn once."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battles.models import Battle, SessionRun
from battles.play.current import running_battles
from battles.play.log import Entry
from battles.rules.view import FighterView
from battles.screens.clash import Clash
from battles.screens.ways import Target
from battles.wording.labels import boon_label
from workshops.models import Membership

register = template.Library()
register.filter(boon_label)


@lru_cache(maxsize=2048)
def _drawn(name: str, piece: object) -> SafeString:
    return render_to_string(f"battles/play/_{name}.html", {name: piece})


@register.simple_tag
def battles_under_way(membership: Membership) -> list[Battle]:
    return running_battles(membership)


@register.simple_tag
def fighter_tile(fighter: FighterView) -> SafeString:
    return _drawn("fighter", fighter)


@register.simple_tag
def target_tile(target: Target) -> SafeString:
    return _drawn("target", target)


@register.simple_tag
def clash_panel(clash: Clash) -> SafeString:
    return _drawn("clash", clash)


@register.simple_tag
def log_entry(entry: Entry) -> SafeString:
    return _drawn("entry", entry)


@register.filter
def battle_comes_next(membership: Membership) -> bool:
    """Whether this person's phone belongs on the battle page: in a session, or before any homework."""
    workshop = membership.workshop
    if membership.is_facilitator or workshop.archived:
        return False
    return SessionRun.objects.current(workshop) is not None or not workshop.topics.open().exists()
