"""The party's plans, as every screen may know them."""

from dataclasses import dataclass

from battles.play.plans import plans_of
from battles.rules.planning import aimed_at, at_turn_of, carried_out
from battles.rules.view import FighterView
from battles.screens.board import Board
from battles.wording.moves import label


@dataclass(frozen=True)
class Intention:
    hero: FighterView
    # Fighters' ids.
    targets: tuple[int, ...]
    # The move in words. A fallen hero only points, and has none.
    move: str = ""


def intentions(board: Board) -> dict[int, Intention]:
    """By hero, the plans that would work now."""
    plans, state = plans_of(board.battle), board.state
    if board.twists.fog or state.result:
        return {}
    standing = {foe.id for foe in board.view.foes if not foe.down}
    found = {}
    for hero in (hero for hero in board.view.heroes if hero.id in plans):
        if hero.down:
            if targets := tuple(index for index in aimed_at(plans[hero.id]) if index in standing):
                found[hero.id] = Intention(hero, targets)
        elif move := carried_out(turn := at_turn_of(state, hero.id), plans[hero.id]):
            found[hero.id] = Intention(hero, aimed_at(move), label(turn, move))
    return found


def marks_of(planned: dict[int, Intention]) -> dict[int, tuple[FighterView, ...]]:
    """By fighter, the heroes who mean to aim at it."""
    marks: dict[int, tuple[FighterView, ...]] = {}
    for intention in planned.values():
        for target in intention.targets:
            marks[target] = (*marks.get(target, ()), intention.hero)
    return marks
