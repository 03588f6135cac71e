from goblin_wars.content import starter_deck
from goblin_wars.rules import ENGINE
from goblin_wars.rules.deal import start
from goblin_wars.rules.state import Options, Phase
from tabletop.dice import RandomDice
from tests.tabletop.specimens import Specimen


def deal(seed):
    seats = 2 + seed % 5
    options = Options(seed % 2 == 1, seed % 4 == 3 and seats < 6, seed % 3 == 2)
    return start(starter_deck(), seats, options, RandomDice(seed))[0]


def check(state):
    on_the_table, staked = [], 0
    if state.phase is Phase.PAY:
        on_the_table = [state.attempt.card]
    if state.phase is Phase.LOSSES:
        on_the_table = [card for side in state.fight.sides for card in side.table]
    if state.phase is Phase.SACRIFICE:
        staked = sum(side.stake for side in state.challenge.sides)
    hands = [card for player in state.players for card in player.hand]
    goblins = sorted(state.stack + state.row + state.discards + hands + on_the_table)
    assert len(goblins) == 36
    assert goblins == [number for number, card in enumerate(state.cards) if not card.is_leader]

    tokens = [state.supply, staked, *(player.tokens for player in state.players)]
    assert sum(tokens) == 30
    assert min(tokens) >= 0

    assert not any(player.hand or player.tokens for player in state.players if player.out)
    if (seat := ENGINE.decider(state)) is not None:
        assert not state.players[seat].out, "nobody waits on a player who is out"
        first, *others = ENGINE.choices(state)
        assert others or first.least < len(first.options), "nobody is asked a question with one answer"


def rearrange(state, seat, chance):
    twin = state.copy()
    rivals = [player for number, player in enumerate(twin.players) if number != seat]
    hidden = twin.stack + [card for player in rivals for card in player.hand]
    chance.shuffle(hidden)
    for player in rivals:
        player.hand = sorted(hidden.pop() for _ in player.hand)
    twin.stack = hidden
    if twin.phase is Phase.STAKE and (defender := twin.challenge.defender).seat != seat:
        defender.stake = chance.randint(0, twin.players[defender.seat].tokens)
    return twin


SPECIMEN = Specimen(ENGINE, deal, check, rearrange, seats=lambda state: range(len(state.players)), games=20)
