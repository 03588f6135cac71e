"""A player's buttons: the same for taking a turn and for planning one."""

from dataclasses import dataclass, replace

from battles.play.plans import plans_of, pointing_at
from battles.rules import BattleState
from battles.rules.choices import ATTACK, ability_of
from battles.rules.planning import aimed_at, at_turn_of, carried_out, obstacle_to
from battles.rules.view import FighterView
from battles.screens.action_options import ActionOption, Target, action_options
from battles.screens.board import Board
from battles.screens.phone_field import Grid, standing_foes
from battles.wording.moves import label
from battles.wording.plans import reason
from battles.wording.sentences import listed
from tabletop.engine import Choice, Move, read_move


@dataclass(frozen=True)
class Press:
    """A whole move, ready for one tap."""

    move: Move
    words: str

    @property
    def key(self) -> str:
        return _key_of(self.move)


@dataclass(frozen=True)
class Way:
    option: ActionOption
    at_foes: bool
    throws: bool = False
    # It is everyone's first choice, and needs no explaining.
    is_plain_attack: bool = False
    # The ids of those whom the plan aims at, if this is the plan's way.
    planned: tuple[int, ...] | None = None
    # The plan, or else the only move that this way offers.
    press: Press | None = None

    @property
    def grid(self) -> Grid:
        return Grid(len(self.option.targets))


@dataclass(frozen=True)
class Controls:
    ways: list[Way]
    # The plan in words, or why it no longer works.
    plan: str = ""
    trouble: str = ""
    # Ending a turn gives nothing up once there is no plain attack left to make.
    may_as_well_end: bool = False

    @property
    def first(self) -> Way:
        """The way that is showing until the player picks another."""
        return next((way for way in self.ways if way.planned is not None), self.ways[0])


def controls_for(board: Board, me: FighterView) -> Controls | None:
    """None while there is nothing that this hero may do, or plan."""
    view, twists = board.view, board.twists
    if view.result:
        return None
    # A huddle is for planning, so in one even the hero whose turn it is plans.
    if view.acting is me and (board.asking or not twists.huddle):
        return None if board.asking or twists.holds_play else _choices(board, me)
    if twists.fog or board.battle.is_practice:
        return None
    return _pointing(board, me) if me.down else _choices(board, me)


def planning_facts(board: Board, me: FighterView) -> tuple[object, ...]:
    """What a waiting hero's controls depend on. A foe's health and fall are left to the shared field."""
    plan, foes = plans_of(board.battle).get(me.id), board.view.foes
    aimed = aimed_at(plan) if plan else ()
    most_targets = max((ability.targets for ability in me.actives), default=1)
    return (
        min(most_targets, sum(not (foe.down or foe.hidden) for foe in foes)),
        [(hero.id, hero.down, hero.helped, hero.bloodied) for hero in board.view.heroes],
        [_as_a_target(foe, foe.id in aimed) for foe in foes],
        # Only the facilitator can bring a fallen foe back, and then it needs a button again.
        next((entry.number for entry in board.log if entry.action.kind in ("bend", "undo")), None),
    )


def _as_a_target(foe: FighterView, is_aimed_at: bool) -> tuple[object, ...]:
    # Being bloodied, or falling, changes others' odds and choices only through a trait or a taunt.
    matters = bool(foe.traits) or foe.taunting
    fortunes = (foe.down and (matters or is_aimed_at), foe.bloodied and matters)
    return (foe.id, foe.frozen, foe.hidden, foe.taunting, foe.ratings, foe.boons, *fortunes)


def _choices(board: Board, me: FighterView) -> Controls:
    turn = at_turn_of(board.state, me.id)
    plan = None if board.twists.fog else plans_of(board.battle).get(me.id)
    move = carried_out(turn, plan) if plan else None
    options = action_options(turn, board.view, show_expected=board.twists.shows_expected)
    if board.view.acting is not me:
        options = [_while_waiting(option) for option in options]
    return Controls(
        [_way(turn, option, move) for option in options],
        label(turn, move) if move else "",
        reason(obstacle_to(turn, plan)) if plan and not move else "",
        may_as_well_end=not any(_moves(option)[0].kind == ATTACK for option in options),
    )


def _while_waiting(option: ActionOption) -> ActionOption:
    """What to expect for an ally changes with every blow, and a waiting phone fetches nothing for those."""
    targets = [replace(target, expect="") if target.fighter.hero else target for target in option.targets]
    return replace(option, targets=targets)


def _way(turn: BattleState, option: ActionOption, plan: Move | None) -> Way:
    at_foes, moves = not option.targets[0].fighter.hero, _moves(option)
    is_planned = plan is not None and any((plan.kind, plan.args) == (m.kind, m.args) for m in moves)
    ready = plan if is_planned else moves[0] if len(moves) == 1 else None
    ability = ability_of(turn, moves[0])
    return Way(
        option,
        at_foes,
        throws=moves[0].kind == ATTACK or bool(ability and ability.dice),
        is_plain_attack=moves[0].kind == ATTACK and moves[0].args[1] == turn.actions_left,
        planned=aimed_at(plan) if plan and is_planned else None,
        press=Press(ready, label(turn, ready)) if ready else None,
    )


def _moves(option: ActionOption) -> list[Move]:
    """One for each target. Where several are ticked together, the count tells only if there is a choice."""
    if option.choice is None:
        return [read_move(target.value) for target in option.targets]
    if option.ticks == len(option.targets):
        return [option.choice.move(option.choice.options)]
    return [option.choice.move([target.fighter.id]) for target in option.targets]


def _pointing(board: Board, me: FighterView) -> Controls:
    foes, plan = standing_foes(board.view), plans_of(board.battle).get(me.id)
    pointed = {foe.id: foe.name for foe in foes if plan and foe.id in aimed_at(plan)}
    targets = [Target(foe, "choice", _key_of(pointing_at(foe.id)), "", "") for foe in foes]
    way = Way(ActionOption("Point", "", "", targets), at_foes=True, planned=tuple(pointed))
    return Controls([way], listed(pointed.values()) if pointed else "")


def _key_of(move: Move) -> str:
    return Choice(move.kind, move.args).key
