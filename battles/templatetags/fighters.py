"""The pieces that every battle screen repeats. Most are unchanged by a step, so they are drawn once."""

from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from battles.models import Battle
from battles.play.current import running_battles
from battles.play.log import Entry
from battles.rules.view import FighterView
from battles.screens.action_options import Target
from battles.screens.exchange import ExchangeView
from battles.wording.labels import boon_label
from workshops.models import Membership

register = template.Library()
register.filter(boon_label)


@lru_cache(maxsize=2048)
def _drawn(name: str, piece: object) -> SafeString:
    return render_to_string(f"battles/_{name}.html", {name: piece})


@register.simple_tag
def battles_under_way(membership: Membership) -> list[Battle]:
    return running_battles(membership)


@register.simple_tag
def session_page(workshop_id: int) -> str:
    """The address of the page that a participant keeps open."""
    return reverse(settings.SESSION_PAGE_URL, args=[workshop_id])


@register.simple_tag
def workshop_home(workshop_id: int) -> str:
    return reverse(settings.WORKSHOP_HOME_URL, args=[workshop_id])


@register.simple_tag
@lru_cache(maxsize=2048)
def battle_url(route: str, *numbers: int) -> str:
    """`url`, remembered, for the addresses that are drawn again after every move."""
    return reverse(route, args=numbers)


@register.simple_tag
def fighter_tile(fighter: FighterView) -> SafeString:
    return _drawn("fighter", fighter)


@register.simple_tag
def foe_tile(foe: FighterView) -> SafeString:
    return _drawn("foe", foe)


@register.simple_tag
def standee(fighter: FighterView) -> SafeString:
    return _drawn("standee", fighter)


@register.simple_tag
def target_tile(target: Target) -> SafeString:
    return _drawn("target", target)


@register.simple_tag
def exchange_panel(clash: ExchangeView) -> SafeString:
    return _drawn("exchange", clash)


@register.simple_tag
def log_entry(entry: Entry) -> SafeString:
    return _drawn("entry", entry)
