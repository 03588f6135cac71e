"""Small pieces of English that the log and the table share."""

from collections.abc import Sequence

from django.utils.text import get_text_list

from goblin_wars.rules.state import Attack
from goblin_wars.rules.view import View
from goblin_wars.screen.card_faces import face_of

ATTACK_NAMES = {Attack.COMBAT: "Combat", Attack.MISSILE: "Missiles", Attack.ZAP: "Zap"}


def count(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"


def names_for(view: View, names: Sequence[str], myself: str) -> list[str]:
    return [myself if seat == view.seat else name for seat, name in enumerate(names)]


def name_and_value(view: View, card: int) -> str:
    return f"{view.cards[card].name} ({face_of(view.cards[card]).value})"


def card_names(view: View, cards: Sequence[int]) -> str:
    return str(get_text_list([view.cards[card].name for card in cards], "and"))
