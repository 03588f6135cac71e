from goblin_rush.rules.cards import Card, Effect
from tabletop.card_faces import Face

# A card says "you" to its holder, which would mislead the rival and the room once it is on the table.
TEXTS_IN_PLAY = {
    Effect.LOWER_TARGET: "This side needs {n} less to win.",
    Effect.RAISE_TARGET: "The other side needs {n} more to win.",
    Effect.STRENGTHEN: "This side’s Infantry have +{n} power.",
    Effect.WEAKEN: "The other side’s Infantry have −{n} power.",
    Effect.EXTRA_DRAW: "This side takes {n} extra when it draws.",
    Effect.FIGHT_ANY: "This side fights any power, then draws {n}.",
    Effect.PROTECT: "This side cannot be fought or destroyed.",
}


def leader_in_play(card: Card) -> Face:
    return Face(card.name, card.emblem, text=TEXTS_IN_PLAY[card.effect].format(n=card.amount), is_leader=True)


def face_of(card: Card, power: int | None = None) -> Face:
    """`power` is the card's current power on the battlefield, where a Leader may have changed it."""
    if card.is_leader:
        return Face(card.name, card.emblem, text=card.text, is_leader=True)
    power = card.power if power is None else power
    return Face(card.name, card.emblem, str(power), f"power {power}", card.text)
