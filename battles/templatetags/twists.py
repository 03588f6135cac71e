from django import template

from battles.limits import RETHINK_LENGTH
from battles.rules.view import FighterView
from battles.screens.twists import InForce, Predictions, Verdict
from battles.twists.record import Guess
from battles.wording.sentences import listed

register = template.Library()


@register.filter
def guess_of(predictions: Predictions, hero: FighterView) -> Guess | None:
    return predictions.guesses.get(hero.id)


@register.filter
def verdict_of(predictions: Predictions, hero: FighterView) -> Verdict | None:
    return predictions.verdicts.get(hero.id)


@register.filter
def rising(heroes: list[FighterView], twists: InForce) -> str:
    return listed(hero.name for hero in heroes if twists.may_get_up(hero))


@register.simple_tag
def rethink_length() -> int:
    return RETHINK_LENGTH
