"""What each card in the hand can legally do now, to whom, and what that would do to the race."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from goblin_rush.rules import events as happened
from goblin_rush.rules.cards import Effect
from goblin_rush.rules.imagine import imagine
from goblin_rush.rules.state import Ending, State
from goblin_rush.rules.turns import FIGHT, PLACE, USE, take_turn
from goblin_rush.rules.view import View
from goblin_rush.screen.card_faces import face_of
from tabletop.card_faces import Face
from tabletop.dice import GivenDice
from tabletop.engine import Choice


@dataclass(frozen=True)
class Play:
    key: str
    # The goblins that it is aimed at, each with whose it is.
    aimed_at: list[tuple[str, Face]]
    result: str
    wins: bool
    # Asked before a move that looks like a slip.
    warning: str
    hits_own_side: bool


@dataclass
class Plays:
    place: Play | None = None
    uses: list[Play] = field(default_factory=list)
    fights: list[Play] = field(default_factory=list)


def plays_by_card(view: View, choices: Sequence[Choice]) -> dict[int, Plays]:
    # The results are worked out on a game imagined from the view, so they can give nothing away.
    before = imagine(view, random.Random(0))
    plays: dict[int, Plays] = {}
    for choice in choices:
        if choice.args:
            card, play = plays.setdefault(choice.args[0], Plays()), _play(before, choice)
            if choice.kind == PLACE:
                card.place = play
            else:
                (card.uses if choice.kind == USE else card.fights).append(play)
    return plays


def _play(before: State, choice: Choice) -> Play:
    me, after = before.seat, before.copy()
    events = take_turn(after, choice.kind, choice.args, GivenDice())
    aimed_at = _aimed_at(before, choice)
    own = [owner for owner, _ in aimed_at] == ["Your"]
    if any(isinstance(event, happened.Mustered) for event in events):
        return Play(choice.key, [], "It depends on what turns up.", False, "", False)
    winner = after.outcome.winner if after.outcome and after.outcome.ending is Ending.TARGET else None
    idle = choice.kind == USE and all(map(_is_nothing, events))
    warning = ""
    if winner == 1 - me:
        warning = "This gives your rival the game. Do it anyway?"
    elif own and choice.kind == FIGHT:
        warning = f"Fight your own {aimed_at[0][1].name}? You will lose both cards."
    elif idle:
        warning = "This effect would do nothing now. Discard the card anyway?"
    result = (
        {me: "You win!", 1 - me: "Your rival wins!"}[winner]
        if winner is not None
        else _changes(before, after)
    )
    return Play(
        choice.key, aimed_at, "It would do nothing now." if idle else result, winner == me, warning, own
    )


def _is_nothing(event: happened.Event) -> bool:
    if isinstance(event, happened.Drew | happened.Stole):
        return event.count == 0
    return isinstance(event, happened.Used | happened.Ended)


def _changes(before: State, after: State) -> str:
    changes = []
    for seat, side in ((before.seat, "Your"), (1 - before.seat, "Rival’s")):
        for measure, read in (("power", State.total), ("target", State.target)):
            if read(before, seat) != read(after, seat):
                changes.append(f"{side} {measure} {read(before, seat)}\u00a0→\u00a0{read(after, seat)}")
    return " · ".join(changes)


def _aimed_at(state: State, choice: Choice) -> list[tuple[str, Face]]:
    def in_play(owner: int, card: int) -> tuple[str, Face]:
        return "Your" if owner == state.seat else "Rival’s", face_of(
            state.cards[card], state.power(owner, card)
        )

    card, *aim = choice.args
    if len(aim) == 1:
        return [("Discarded", face_of(state.cards[aim[0]]))]
    if aim and choice.kind == USE and state.cards[card].effect is Effect.SWAP:
        return [in_play(state.seat, aim[0]), in_play(1 - state.seat, aim[1])]
    return [in_play(*aim)] if aim else []
