"""Prizes, eliminations, and the end of a turn and of the game."""

from goblin_wars.rules.events import Eliminated, Ended, Event, Paid
from goblin_wars.rules.state import ROUND_LIMIT, Ending, Phase, State


def pay_prize(state: State, seat: int, tokens: int, events: list[Event]) -> int:
    """Pay what the supply can, and say how much that was."""
    if state.players[seat].out:
        return 0
    tokens = min(tokens, state.supply)
    state.supply -= tokens
    state.players[seat].tokens += tokens
    events.append(Paid(seat, tokens))
    return tokens


def eliminate(state: State, seat: int, events: list[Event], resigned: bool = False) -> None:
    player = state.players[seat]
    if player.out:
        return
    state.discard(*player.hand)
    state.spend(seat, player.tokens)
    player.hand, player.out = [], True
    events.append(Eliminated(seat, resigned))


def end_turn(state: State, events: list[Event]) -> None:
    state.players[state.turn].has_played = True
    if len(state.standing()) <= 1:
        finish(state, Ending.LAST_LEADER, events)
        return
    seat = state.turn
    while seat == state.turn or state.players[seat].out:
        seat = (seat + 1) % len(state.players)
        if seat == state.starter:
            if state.round == ROUND_LIMIT:
                finish(state, Ending.ROUND_LIMIT, events)
                return
            state.round += 1
    state.turn, state.phase = seat, Phase.RECRUIT
    state.turns += 1


def finish(state: State, ending: Ending, events: list[Event]) -> None:
    """Among those still standing most Goblins wins, then most tokens."""
    scores = {seat: (len(state.players[seat].hand), state.players[seat].tokens) for seat in state.standing()}
    best = [seat for seat, score in scores.items() if score == max(scores.values())]
    state.phase, state.ending = Phase.OVER, ending
    state.winner = best[0] if len(best) == 1 else None
    events.append(Ended(ending, state.winner))
