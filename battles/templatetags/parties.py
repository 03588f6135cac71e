from collections.abc import Iterable
from typing import Any

from django import template

from battles.models import Battle
from battles.rules import Result
from battles.screens.board import public_name
from battles.screens.endings import ending_of
from battles.wording.parties import TALKING_POINTS

register = template.Library()


@register.simple_tag
def players_of(battle: Battle) -> list[str]:
    names = battle.heroes.filter(withdrawn=False).values_list("membership__name", flat=True)
    return sorted(map(public_name, names), key=str.casefold)


@register.inclusion_tag("battles/parties/_ending.html")
def party_ending(battle: Battle) -> dict[str, Any]:
    """For one of several parties, whose battle has a result. The room's ending may be another."""
    result, topic = Result(battle.result), battle.topic
    return {
        "battle": battle,
        "story": ending_of(topic, result) if topic else "",
        "questions": TALKING_POINTS[result],
    }


@register.filter
def open_parties(battles: Iterable[Battle]) -> dict[str, list[str]]:
    """The names of those that are still fighting, and of those that only wait to be closed."""
    parties = sorted((b for b in battles if b.party_number and not b.closed_at), key=lambda b: b.party_number)
    return {
        "fighting": [battle.party for battle in parties if not battle.result],
        "over": [battle.party for battle in parties if battle.result],
    }
