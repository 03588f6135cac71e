"""What is printed on each card."""

from goblin_wars.rules.cards import ZAP_VALUE, Card, Kind
from goblin_wars.rules.state import DIE
from tabletop.card_faces import Face

POWERS = {
    Kind.WARRIOR: "No missile or Zap can kill him.",
    Kind.WARLOCK: f"Zap: a missile of value {ZAP_VALUE}. After a fight, brings back one Goblin he lost.",
    Kind.CRAZY: "Joins when turned up. Always Kills in Combat, and is lost first.",
    Kind.SHAMAN: "You may recruit from a rival's hand instead.",
}


def power_of(card: Card) -> str:
    """Empty for an ordinary card."""
    if card.missile is None:
        return POWERS.get(card.kind, "")
    shooting = f"Fights on {_rolls_up_to(card.value)}. Shoots on {_rolls_up_to(card.missile)}."
    return f"{shooting} {POWERS.get(card.kind, '')}".strip()


def face_of(card: Card) -> Face:
    value, spoken = str(card.value), f"value {card.value}"
    if card.missile is not None:
        value, spoken = f"{card.value}S{card.missile}", f"combat {card.value}, missile {card.missile}"
    text = power_of(card) or f"Kills on {_rolls_up_to(card.value)}."
    if card.kind is Kind.GOBLIN:
        text += f" Joins on {card.to_beat + 1}{' or more' if card.to_beat + 1 < DIE else ''}."
    return Face(card.name, card.emblem, value, spoken, text, card.is_leader)


def _rolls_up_to(value: int) -> str:
    return "1" if value == 1 else f"1 to {value}"
