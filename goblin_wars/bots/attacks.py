"""What an attack is likely to bring, worked out over every number of Kills on both sides."""

from collections.abc import Iterator

from goblin_wars.bots.position import TOKEN, Outlook, worth
from goblin_wars.odds import kill_spread
from goblin_wars.rules.cards import Kind
from goblin_wars.rules.fights import kills_on
from goblin_wars.rules.state import DIE, Attack
from tabletop.engine import Choice, Move

# Outcomes less likely than this are left out of the sum.
NEGLIGIBLE = 0.001


def war_bands(outlook: Outlook, choice: Choice) -> Iterator[Move]:
    """The few ways of making this attack that are worth weighing."""
    if choice.kind != Attack.COMBAT:
        yield choice.move(choice.options)
        return
    view = outlook.view
    fiercest = sorted(view.hand, key=lambda card: -kills_on(view.cards[card], Attack.COMBAT))
    for size in sorted({1, len(fiercest)}) if fiercest else ():
        yield choice.move(fiercest[:size])
    yield choice.move(choice.options)


def attack_share(outlook: Outlook, move: Move) -> float:
    view, attack, rival = outlook.view, Attack(move.kind), move.args[0]
    leader = view.players[outlook.seat].leader
    band = (leader,) if attack is Attack.ZAP else move.picked
    combat = attack is Attack.COMBAT

    mine = kill_spread(tuple(sorted(kills_on(view.cards[card], attack) / DIE for card in band)))
    their_dice = [outlook.unseen_kill_chance(attack)] * view.players[rival].goblins
    theirs = kill_spread((*their_dice, view.leader(rival).value / DIE) if combat else tuple(their_dice))

    goblins = sorted(
        (view.cards[card] for card in band if card != leader),
        key=lambda card: (card.kind is not Kind.CRAZY, worth(card)),
    )
    my_gains = _toll(
        [worth(card) for card in goblins],
        outlook.tokens if leader in band else 0,
        mortal=leader in band,
        regenerates=outlook.regenerates(outlook.seat),
        most_kills=len(theirs),
    )
    their_gains = _toll(
        [outlook.unseen_worth] * view.players[rival].goblins,
        view.players[rival].tokens if combat else 0,
        mortal=combat or view.leader(rival).kind is not Kind.WARRIOR,
        regenerates=outlook.regenerates(rival),
        most_kills=len(mine),
    )

    prize = TOKEN if combat and view.supply else 0.0
    total = weight = 0.0
    for dealt, dealt_chance in enumerate(mine):
        for taken, taken_chance in enumerate(theirs):
            if (chance := dealt_chance * taken_chance) < NEGLIGIBLE:
                continue
            gain, their_gain = my_gains[taken], their_gains[dealt]
            if dealt > taken and gain is not None:
                gain += prize
            elif dealt <= taken and their_gain is not None:
                their_gain += prize
            total += chance * outlook.share(gain, rival, their_gain)
            weight += chance
    return total / weight


def _toll(
    goblins: list[float], tokens: int, mortal: bool, regenerates: bool, most_kills: int
) -> list[float | None]:
    """The change of strength for each number of Kills taken, or None where they kill the Leader."""
    costs = [TOKEN] * tokens + goblins
    if regenerates and goblins:
        costs = [0.0, *costs[:-1]]
    return [None if mortal and kills > len(costs) else -sum(costs[:kills]) for kills in range(most_kills)]
