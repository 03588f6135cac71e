import msgspec

from goblin_rush.content import starter_cards
from goblin_rush.models import Card, Deck


def install() -> None:
    Deck.install_starter(Card(**msgspec.structs.asdict(card)) for card in starter_cards())
