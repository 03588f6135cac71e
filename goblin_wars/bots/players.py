"""The bot, and the passive player that it is measured against. They differ only in when they attack."""

import random

from goblin_wars.bots.attacks import attack_share, war_bands
from goblin_wars.bots.duels import challenge_share, duel_share, refusal_share
from goblin_wars.bots.position import TOKEN, Outlook, worth
from goblin_wars.rules.cards import Card
from goblin_wars.rules.fights import forced_losses
from goblin_wars.rules.recruiting import shortfall
from goblin_wars.rules.state import DIE, Attack, Challenge, Fight, Phase
from goblin_wars.rules.view import View
from tabletop.engine import Choice, Move

# Enough to keep a person from predicting a stake, and too little to pick a bad one.
BLUFF = 0.02
# Left in peace, the Shaman's holder ends up with every Goblin, so even a costly attack on them pays.
SHAMAN_HUNT = 1.6


def bot(view: View, choices: list[Choice], chance: random.Random) -> Move:
    outlook = Outlook(view)
    if view.phase is not Phase.ACT:
        return _recruit_or_defend(outlook, choices, chance)
    moves = [move for choice in choices for move in war_bands(outlook, choice)]
    # Shuffled, so that among equal targets it does not always pick on the first seat.
    chance.shuffle(moves)
    return max(moves, key=lambda move: _action_share(outlook, move))


def passive(view: View, choices: list[Choice], chance: random.Random) -> Move:
    """With one rival left, it sends all its Goblins whenever it has at least as many as they do."""
    outlook = Outlook(view)
    if view.phase is not Phase.ACT:
        return _recruit_or_defend(outlook, choices, chance)
    combat = next((choice for choice in choices if choice.kind == Attack.COMBAT), None)
    one_rival = sum(not player.out for player in view.players) == 2
    if combat and one_rival and len(view.hand) >= max(1, view.players[combat.args[0]].goblins):
        return combat.move(view.hand)
    return Move("pass")


def _action_share(outlook: Outlook, move: Move) -> float:
    if move.kind == "pass":
        return outlook.share(0)
    if move.kind == "challenge":
        return challenge_share(outlook, move.args[0])
    all_out = move.kind == Attack.COMBAT and len(move.picked) >= len(outlook.view.hand)
    hunting = all_out and move.args[0] == outlook.view.shaman_seen_with
    return attack_share(outlook, move) * (SHAMAN_HUNT if hunting else 1)


def _recruit_or_defend(outlook: Outlook, choices: list[Choice], chance: random.Random) -> Move:
    view = outlook.view
    match view.phase:
        case Phase.RECRUIT | Phase.PICK:
            return max(choices, key=lambda choice: _recruiting_share(outlook, choice)).move()
        case Phase.PAY:
            attempt = view.attempt
            assert attempt is not None and attempt.roll is not None
            card = view.cards[attempt.card]
            return Move("pay" if worth(card) > TOKEN * shortfall(card, attempt.roll) else "let_go")
        case Phase.LOSSES:
            moves = [
                choice.move(outlook.cheapest_first(choice.options)[: choice.least]) for choice in choices
            ]
            return min(moves, key=lambda move: _loss(outlook, move))
        case Phase.REGENERATE:
            return Move("regenerate", (outlook.cheapest_first(c.args[0] for c in choices if c.args)[-1],))
        case Phase.SACRIFICE:
            return Move("sacrifice", (outlook.cheapest_first(view.hand)[0],))
    return max(choices, key=lambda c: _stake_share(outlook, c) * (1 + BLUFF * chance.random())).move()


def _recruit_gain(card: Card, tokens: int) -> float:
    prices = [shortfall(card, roll) for roll in range(1, DIE + 1)]
    return sum(max(0.0, worth(card) - TOKEN * price) for price in prices if price <= tokens) / DIE


def _recruiting_share(outlook: Outlook, choice: Choice) -> float:
    view = outlook.view
    if choice.kind == "skip":
        return -1.0
    if choice.kind == "recruit":
        return outlook.share(_recruit_gain(view.cards[choice.args[0]], outlook.tokens))
    # About half of all tries at an unseen card succeed.
    blind = outlook.unseen_worth / 2
    if choice.kind == "steal":
        return outlook.share(blind, choice.args[0], -blind)
    return outlook.share(max([blind, *(_recruit_gain(view.cards[c], outlook.tokens) for c in view.row)]))


def _loss(outlook: Outlook, move: Move) -> float:
    view, fight, tokens = outlook.view, outlook.view.clash, move.args[0]
    assert isinstance(fight, Fight)
    attacking = fight.attacker.seat == outlook.seat
    kills = (fight.defender if attacking else fight.attacker).kills - tokens
    exposed = fight.attacker.table if attacking else view.hand
    if kills > len(exposed):
        return float("inf")
    lost = [worth(view.cards[card]) for card in (*forced_losses(view.cards, exposed, kills), *move.picked)]
    regained = max(lost, default=0.0) if outlook.regenerates(outlook.seat) else 0.0
    return TOKEN * tokens + sum(lost) - regained


def _stake_share(outlook: Outlook, choice: Choice) -> float:
    duel = outlook.view.clash
    assert isinstance(duel, Challenge)
    defending = duel.defender.seat == outlook.seat
    rival = duel.attacker.seat if defending else duel.defender.seat
    if choice.kind == "refuse":
        return refusal_share(outlook, rival, refusing=True)
    return duel_share(outlook, rival, choice.args[0], defending)
