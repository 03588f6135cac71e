"""What a Challenge is likely to bring, for each stake."""

from goblin_wars.bots.position import TOKEN, Outlook, worth
from goblin_wars.rules.challenges import DRAW_PRIZE, WINNERS_PRIZE
from goblin_wars.rules.state import DIE

# A rival with a Goblin to spare is expected to stake no more than this.
MODEST_STAKE = 2


def _margin_chance(margin: int) -> float:
    """The chance that one die beats another by exactly this much."""
    return max(0, DIE - abs(margin)) / DIE**2


def duel_share(outlook: Outlook, rival: int, stake: int, defending: bool) -> float:
    view, them = outlook.view, outlook.view.players[rival]
    my_goblin = min((worth(view.cards[card]) for card in view.hand), default=None)
    prize, draw_prize = (TOKEN * min(tokens, view.supply) for tokens in (WINNERS_PRIZE, DRAW_PRIZE))
    if not them.goblins or my_goblin is None:
        their_stakes = range(them.tokens // 2, them.tokens + 1)
    else:
        their_stakes = range(min(them.tokens, MODEST_STAKE) + 1)

    total = 0.0
    for their_stake in their_stakes:
        mine, theirs = -TOKEN * stake, -TOKEN * their_stake
        draw = _margin_chance(their_stake - stake)
        win = sum(_margin_chance(margin) for margin in range(max(their_stake - stake + 1, -DIE), DIE))
        total += win * outlook.share(
            mine + prize, rival, theirs - outlook.unseen_worth if them.goblins else None
        )
        total += (1 - win - draw) * outlook.share(
            None if my_goblin is None else mine - my_goblin, rival, theirs + prize
        )
        total += draw * outlook.share(
            mine + draw_prize * defending, rival, theirs + draw_prize * (not defending)
        )
    return total / len(their_stakes)


def refusal_share(outlook: Outlook, rival: int, refusing: bool) -> float:
    token = -TOKEN if refusing else TOKEN
    return outlook.share(token, rival, -token)


def challenge_share(outlook: Outlook, rival: int) -> float:
    """The rival is expected to refuse whenever that is worse for the challenger."""
    tokens = outlook.tokens
    fought = max(duel_share(outlook, rival, stake, False) for stake in {0, tokens // 2, tokens})
    if outlook.view.players[rival].tokens:
        return min(fought, refusal_share(outlook, rival, refusing=False))
    return fought
