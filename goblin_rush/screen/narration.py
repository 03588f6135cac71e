"""The log's sentences. They are in the past tense, which reads the same for "you" as for a name."""

from collections.abc import Sequence

from goblin_rush.rules import events as happened
from goblin_rush.rules.cards import TURN_LIMIT
from goblin_rush.rules.events import Event
from goblin_rush.rules.state import Ending, Outcome
from goblin_rush.rules.view import View


def narrate(events: Sequence[Event], view: View, names: Sequence[str]) -> list[str]:
    teller = Teller(view, names)
    return [teller.sentence(event) for event in events]


def count_of_cards(count: int) -> str:
    return {0: "nothing", 1: "a card"}.get(count, f"{count} cards")


class Teller:
    def __init__(self, view: View, names: Sequence[str]) -> None:
        self.view, self.names = view, names

    def who(self, seat: int) -> str:
        return "You" if seat == self.view.viewer else self.names[seat]

    def whom(self, seat: int) -> str:
        return "you" if seat == self.view.viewer else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.view.viewer else f"{self.names[seat]}’s"

    def card(self, card: int) -> str:
        return self.view.cards[card].name

    def sentence(self, event: Event) -> str:
        who, whom, whose, name = self.who, self.whom, self.whose, self.card
        match event:
            case happened.Began(seat):
                return f"{who(seat)} got the First Goblin, and so the first turn."
            case happened.Drew(seat, count):
                return f"{who(seat)} drew {count_of_cards(count)}."
            case happened.Reshuffled():
                return "The discards were shuffled into a new deck."
            case happened.Placed(seat, card):
                leads = " as Leader" if self.view.cards[card].is_leader else ""
                return f"{who(seat)} placed the {name(card)}{leads}."
            case happened.Used(seat, card):
                return f"{who(seat)} used the {name(card)}."
            case happened.Fought(seat, card, owner, target):
                return f"{who(seat)} sent the {name(card)} to fight {whose(owner)} {name(target)}. Both fell."
            case happened.Passed(seat):
                return f"{who(seat)} could do nothing, and passed."
            case happened.Peeked(seat):
                return f"{who(seat)} saw {whose(1 - seat)} hand."
            case happened.Stole(seat, count):
                return f"{who(seat)} stole {count_of_cards(count)} from {whom(1 - seat)}."
            case happened.Dropped(seat, card):
                return f"{who(seat)} had to discard the {name(card)}."
            case happened.TradedHands():
                return "The two hands changed places."
            case happened.Recovered(seat, card):
                return f"{who(seat)} took the {name(card)} from the discards."
            case happened.Mustered(seat, card):
                place = "hand" if self.view.cards[card].is_leader else "side"
                return f"The {name(card)} turned up and joined {whose(seat)} {place}."
            case happened.SentBack(owner, card):
                return f"The {name(card)} went back to {whose(owner)} hand."
            case happened.Swapped(seat, given, taken):
                return f"{who(seat)} swapped the {name(given)} for {whose(1 - seat)} {name(taken)}."
            case happened.Lured(seat, card):
                return f"The {name(card)} went over to {whose(seat)} side."
            case happened.Destroyed(owner, cards):
                return f"{who(owner)} lost: {', '.join(map(name, cards))}."
            case happened.LeaderLeft(owner, card):
                return f"The {name(card)} no longer leads {whose(owner)} side."
            case happened.Ended(outcome):
                return self.ending(outcome)

    def ending(self, outcome: Outcome) -> str:
        winner, sides = outcome.winner, self.view.sides
        if winner is not None and outcome.ending is Ending.TARGET:
            return f"{self.who(winner)} reached {sides[winner].total} power, needing {sides[winner].target}."
        if winner is not None and outcome.ending is Ending.RESIGNED:
            return f"{self.who(1 - winner)} resigned."
        reason = {
            Ending.TURN_LIMIT: f"The game reached {TURN_LIMIT} turns",
            Ending.PASSES: "Neither side could move",
            Ending.TIME: "Time was called",
        }[outcome.ending]
        low, high = sorted(side.total for side in sides)
        return f"{reason}, at {high} power to {low}."
