"""Leader against Leader: secret stakes, then one die each."""

from goblin_wars.rules.events import Accepted, Challenged, Duelled, Event, Refused, Sacrificed
from goblin_wars.rules.state import DIE, Challenge, Duellist, Phase, State
from goblin_wars.rules.turns import eliminate, end_turn, pay_prize
from tabletop.dice import Dice
from tabletop.engine import Choice, Move

WINNERS_PRIZE = 2
DRAW_PRIZE = 1


def challenge_choices(state: State) -> list[Choice]:
    return [Choice("challenge", (seat,)) for seat in state.targets()]


def answer_choices(state: State) -> list[Choice]:
    """The defender accepts by naming a stake."""
    tokens = state.players[state.challenge.defender.seat].tokens
    stakes = [Choice("accept", (stake,)) for stake in range(tokens + 1)]
    return [*stakes, Choice("refuse")] if tokens else stakes


def stake_choices(state: State) -> list[Choice]:
    return [Choice("stake", (stake,)) for stake in range(state.players[state.turn].tokens + 1)]


def sacrifice_choices(state: State) -> list[Choice]:
    hand = state.players[beaten(state).seat].hand
    return [*(Choice("sacrifice", (card,)) for card in hand), Choice("fall")]


def beaten(state: State) -> Duellist:
    loser = state.challenge.loser
    assert loser is not None
    return loser


def challenge(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    state.clash, state.phase = Challenge(Duellist(state.turn), Duellist(move.args[0])), Phase.ANSWER
    events.append(Challenged(state.turn, move.args[0]))


def refuse(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    duel = state.challenge
    state.players[duel.defender.seat].tokens -= 1
    state.players[duel.attacker.seat].tokens += 1
    duel.refused, duel.attacker.prize = True, 1
    events.append(Refused(duel.defender.seat, duel.attacker.seat))
    end_turn(state, events)


def accept(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    state.challenge.defender.stake, state.phase = move.args[0], Phase.STAKE
    events.append(Accepted(state.challenge.defender.seat))


def stake(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    duel = state.challenge
    duel.attacker.stake = move.args[0]
    for side in duel.sides:
        staked = side.stake or 0
        state.players[side.seat].tokens -= staked
        side.roll = dice.roll(DIE, side.seat, "the Challenge")
        events.append(Duelled(side.seat, side.roll, staked))
    if duel.loser:
        state.phase = Phase.SACRIFICE
    else:
        _conclude(state, events)


def sacrifice(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    loser, card = beaten(state), move.args[0]
    loser.sacrificed = card
    state.take_from_hand(loser.seat, card)
    state.discard(card)
    events.append(Sacrificed(loser.seat, card))
    _conclude(state, events)


def fall(state: State, move: Move, dice: Dice, events: list[Event]) -> None:
    eliminate(state, beaten(state).seat, events)
    _conclude(state, events)


def call_off(state: State) -> None:
    """Drop a Challenge before its dice are rolled. No stake has been paid, and none is ever shown."""
    state.clash = None


def _conclude(state: State, events: list[Event]) -> None:
    duel = state.challenge
    paid = duel.attacker if duel.loser is duel.defender else duel.defender
    paid.prize = pay_prize(state, paid.seat, WINNERS_PRIZE if duel.loser else DRAW_PRIZE, events)
    state.supply += sum(side.stake or 0 for side in duel.sides)
    end_turn(state, events)
