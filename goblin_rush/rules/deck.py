"""Why a card or a deck could not be played."""

from collections.abc import Sequence

from goblin_rush.rules.cards import HAND_SIZE, LEADER_TEXTS, TARGET, Card, Effect, Role, takes_amount

MOST_POWER = 12
MOST_AMOUNT = 9
MOST_COPIES = 12
MOST_KINDS = 60
MOST_CARDS = 200


def card_faults(card: Card) -> dict[str, str]:
    """What is wrong with one card, by the name of the field to mend."""
    faults = {}
    if card.is_leader and card.effect not in LEADER_TEXTS:
        faults["effect"] = "A Leader needs a lasting effect. This one is a discard effect."
    if not card.is_leader and card.effect in LEADER_TEXTS:
        faults["effect"] = "An Infantry needs a discard effect. This one is a Leader's."
    if card.is_leader and card.power:
        faults["power"] = "A Leader has no power. Set it to 0."
    if not 0 <= card.power <= MOST_POWER:
        faults["power"] = f"Power runs from 0 to {MOST_POWER}."
    if takes_amount(card.effect) and not 1 <= card.amount <= MOST_AMOUNT:
        faults["amount"] = f"This effect needs an amount from 1 to {MOST_AMOUNT}."
    if not takes_amount(card.effect) and card.amount:
        faults["amount"] = "This effect takes no amount. Set it to 0."
    if not 0 <= card.copies <= MOST_COPIES:
        faults["copies"] = f"A deck holds 0 to {MOST_COPIES} copies of a card."
    return faults


def deck_faults(cards: Sequence[Card]) -> list[str]:
    faults = [f"{card.name}: {fault}" for card in cards for fault in card_faults(card).values()]
    firsts = sum(card.copies for card in cards if card.role is Role.FIRST)
    size = sum(card.copies for card in cards)
    if firsts != 1:
        faults.append(f"The deck needs exactly one First Goblin, and it has {firsts}.")
    if size < 2 * HAND_SIZE:
        faults.append(f"The deck is too small to deal: it needs {2 * HAND_SIZE} cards, and it has {size}.")
    if size > MOST_CARDS:
        faults.append(f"The deck may hold {MOST_CARDS} cards, and it has {size}.")
    if len(cards) > MOST_KINDS:
        faults.append(f"The deck may hold {MOST_KINDS} kinds of goblin, and it has {len(cards)}.")
    if not _can_reach_target(cards):
        faults.append(
            f"Nobody could reach the target of {TARGET}: the Infantry have {_power(cards)} power in all."
        )
    return faults


def _power(cards: Sequence[Card]) -> int:
    return sum(card.power * card.copies for card in cards if not card.is_leader)


def _can_reach_target(cards: Sequence[Card]) -> bool:
    """With every Infantry on one side, under the most helpful Leader."""
    infantry = sum(card.copies for card in cards if not card.is_leader)
    help_for_each_point = {Effect.LOWER_TARGET: 1, Effect.STRENGTHEN: infantry}
    helps = [card.amount * help_for_each_point.get(card.effect, 0) for card in cards if card.copies]
    return _power(cards) + max(helps, default=0) >= TARGET
