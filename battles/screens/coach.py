"""What a practice battle says about each step, for someone who has never played."""

from battles.screens.board import Board
from battles.wording.coaching import FIRST_LESSON, lesson

OPENING = f"{FIRST_LESSON} Your skills are all open here, so that you can try them. Choose a foe to attack."


def lessons(board: Board) -> list[str]:
    """A paragraph for each step since the player's last move, starting with that one."""
    since = []
    for entry in board.log:
        since.append(entry)
        exchange = entry.exchange
        if exchange is None or board.state.fighters[exchange.actor.id].hero:
            break
    return [lesson(entry.events) if entry.number else OPENING for entry in reversed(since)]
