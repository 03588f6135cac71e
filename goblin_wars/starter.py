import msgspec

from goblin_wars.content import starter_deck
from goblin_wars.models import Card, Deck


def install() -> None:
    Deck.install_starter(Card(**msgspec.structs.asdict(card)) for card in starter_deck())
