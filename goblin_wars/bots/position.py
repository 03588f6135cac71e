"""How a bot judges a position: each player's strength, and its own share of the whole."""

from collections.abc import Iterable
from statistics import fmean

from goblin_wars.rules.cards import Card, Kind
from goblin_wars.rules.fights import kills_on
from goblin_wars.rules.state import DIE, Attack
from goblin_wars.rules.view import View

# What each thing adds to a player's strength. An ordinary Goblin comes to about 1.
ANY_GOBLIN = 0.55
COMBAT_POINT = 0.17
MISSILE_POINT = 0.2
SHAMAN = 4.0
TOKEN = 0.55
LEADER = 1.5
REGENERATION = 1.5
# A lead counts for more than its size: twice the strength is taken as eight times the chance.
EDGE = 3
# A rival put out is worth a little more than their strength, as they can never recover.
BOUNTY = 1.1


def worth(card: Card) -> float:
    fighting = COMBAT_POINT * kills_on(card, Attack.COMBAT) + MISSILE_POINT * (card.missile or 0)
    return ANY_GOBLIN + fighting + (SHAMAN if card.kind is Kind.SHAMAN else 0)


class Outlook:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.tokens = view.players[self.seat].tokens
        # A rival's hand is secret, so each of its cards counts as the average of those it could be.
        self.unseen = view.unseen()
        self.unseen_worth = fmean([worth(card) for card in self.unseen] or [0])
        self.strengths = [self._strength(seat) for seat in range(len(view.players))]
        self.rivals_weight = sum(strength**EDGE for strength in self.strengths)
        self.rivals_weight -= self.strengths[self.seat] ** EDGE

    def regenerates(self, seat: int) -> bool:
        used_up = self.view.options.regenerate_once and self.view.players[seat].has_regenerated
        return self.view.leader(seat).kind is Kind.WARLOCK and not used_up

    def cheapest_first(self, cards: Iterable[int]) -> list[int]:
        return sorted(cards, key=lambda card: worth(self.view.cards[card]))

    def unseen_kill_chance(self, attack: Attack) -> float:
        """Rounded, so that the spreads made from it can be used again."""
        return round(fmean([kills_on(card, attack) for card in self.unseen] or [0]) / DIE, 2)

    def _strength(self, seat: int) -> float:
        player = self.view.players[seat]
        if player.out:
            return 0.0
        if seat == self.seat:
            goblins = sum(worth(self.view.cards[card]) for card in self.view.hand)
        else:
            goblins = player.goblins * self.unseen_worth
        return LEADER + REGENERATION * self.regenerates(seat) + goblins + TOKEN * player.tokens

    def share(self, gain: float | None, rival: int | None = None, rivals_gain: float | None = 0.0) -> float:
        """Roughly the chance of winning after these changes of strength. None stands for elimination."""
        if gain is None:
            return 0.0
        mine, others = (self.strengths[self.seat] + gain) ** EDGE, self.rivals_weight
        if rival is not None:
            others -= self.strengths[rival] ** EDGE
            if rivals_gain is None:
                return min(1.0, BOUNTY * mine / (mine + others))
            others += (self.strengths[rival] + rivals_gain) ** EDGE
        return mine / (mine + others)
