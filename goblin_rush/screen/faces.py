from goblin_rush.rules.cards import Card
from tabletop.faces import Face


def face_of(card: Card, power: int | None = None) -> Face:
    """`power` is the card's current power on the battlefield, where a Leader may have changed it."""
    if card.is_leader:
        return Face(card.name, card.emblem, text=card.text, is_leader=True)
    power = card.power if power is None else power
    return Face(card.name, card.emblem, str(power), f"power {power}", card.text)
