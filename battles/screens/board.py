"""A battle as it stands, read once for whichever screen is being drawn."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property

from battles.models import Battle
from battles.play.dice import Pending
from battles.play.log import entries
from battles.play.record import BATTLE
from battles.play.timing import foe_seconds
from battles.play.twist_record import now
from battles.rules import ENGINE, Fighter
from battles.rules.view import BattleView
from battles.screens.exchange import ExchangeView, exchange_view
from battles.screens.sharing import once_a_revision
from battles.screens.timing import TimingView, timing_view
from battles.screens.twists import InForce, in_force
from battles.wording.moves import label
from queries.prepared import Prepared
from tabletop.models.log import Step
from workshops.models import Membership

# Screens show this many steps, so that a long battle costs no more to draw than a short one.
RECENT_STEPS = 12

_STEP = Prepared(lambda game, number: Step.objects.filter(game=game, number=number).only("state", "undo_to"))
_NAMES = Prepared(lambda one, other: Membership.objects.filter(pk__in=[one, other]).values_list("pk", "name"))


@dataclass(frozen=True)
class Asking:
    """The real die that everyone is waiting for."""

    number: int
    owner: Fighter
    purpose: str
    move: str
    rolled: list[tuple[Fighter, int]]

    def __str__(self) -> str:
        return f"{self.owner.name}’s {self.purpose}"


@dataclass(frozen=True)
class PublicBoard:
    """What a phone or projector is handed. It has no state, so no wave that is still to come."""

    view: BattleView
    player: str
    last_exchange: ExchangeView | None
    news: str
    said: str
    asking: Asking | None
    turn: str
    twists: InForce
    timing: TimingView


class Board:
    def __init__(self, battle: Battle) -> None:
        self.battle = copy(battle)
        # By number, so that the state is the one that the battle's row was describing when it was read.
        step = _STEP.one(battle.game_id, battle.last_step)
        self.state = ENGINE.load_state(step.state)
        self.view = ENGINE.view(self.state, None)
        self.at_start = step.undo_to is None
        self.log = entries(battle, RECENT_STEPS)
        self.twists = in_force(battle, self.state, self.view, self.log)
        self.timing = timing_view(battle, self.state, self.log)
        # Whom to call on: a room knows people by their own names sooner than by their heroes'.
        called = [f.ref for f in (self.view.acting, self.view.up_next) if f and f.hero and f.ref]
        names = dict(_NAMES.values(called[0], called[-1])) if called else {}
        self.player, self.next_player = (
            public_name(names[f.ref]) if f and f.hero and f.ref else ""
            for f in (self.view.acting, self.view.up_next)
        )

    def with_art(self, art_of: Callable[[Fighter], str]) -> "Board":
        twin = copy(self)
        twin.state = self.state.copy()
        for fighter in twin.state.fighters:
            fighter.art = art_of(fighter)
        twin.view = ENGINE.view(twin.state, None)
        for drawn_from_state in ("last_exchange", "asking", "public"):
            vars(twin).pop(drawn_from_state, None)
        return twin

    @cached_property
    def public(self) -> PublicBoard:
        return PublicBoard(
            self.view,
            self.player,
            self.last_exchange,
            self.news,
            self.said,
            self.asking,
            self.turn,
            self.twists,
            self.timing,
        )

    @cached_property
    def last_exchange(self) -> ExchangeView | None:
        entry = next((entry for entry in self.log if entry.exchange and not entry.undone), None)
        return exchange_view(entry, self.state.fighters) if entry else None

    @property
    def clash(self) -> ExchangeView | None:
        """The first release's name for it."""
        return self.last_exchange

    @property
    def said(self) -> str:
        """What a screen reader hears of the last step."""
        return self.log[0].text

    @property
    def news(self) -> str:
        """The last step in words, unless it is the exchange on show."""
        last = self.log[0]
        return "" if last.exchange or not last.number else last.text

    @cached_property
    def asking(self) -> Asking | None:
        if not (pending := Pending.load(self.battle.pending)):
            return None
        fighters = self.state.fighters
        rolled = [(fighters[roll.owner], roll.face) for roll in pending.rolls]
        move = label(self.state, pending.move)
        return Asking(pending.asked, fighters[pending.owner], pending.purpose, move, rolled)

    @property
    def turn(self) -> str:
        """Names the decision in hand. A half-made choice lasts for as long as this does."""
        return f"{self.state.round}-{self.state.acting}-{self.state.exchanges}"

    @property
    def foe_delay(self) -> float | None:
        """Seconds until the acting foe plays itself, if it is going to, or a huddle or turn timer ends."""
        battle, acting = self.battle, self.view.acting
        if self.timing.is_halted:
            return None
        if self.timing.runs_out:
            return max(0.0, self.timing.runs_out - now())
        if huddle := self.twists.huddle:
            return max(0.0, huddle.ends - now())
        if not battle.foes_play_themselves or acting is None or acting.hero or battle.pending:
            return None
        return foe_seconds(battle)


def public_name(name: str) -> str:
    """A roster may have given an email address where a name belongs."""
    return "A player" if "@" in name else name


@once_a_revision
def board_of(battle: Battle) -> Board:
    return Board(battle)


def find_board(battle_id: int) -> Board | None:
    """None once the battle has been discarded."""
    try:
        return board_of(BATTLE.one(battle_id))
    except (Battle.DoesNotExist, Step.DoesNotExist):
        return None


def viewer_of(membership: Membership) -> str:
    return f"{membership.pk}:{membership.user_id}"


def viewers_of(workshop_id: int, **only: object) -> set[str]:
    """Those who may go on listening. It is read before each update, so a removal takes effect at once."""
    return {f"{pk}:{user}" for pk, user in _members(**only).values(workshop_id)}


@cache
def _members(**only: object) -> Prepared[Membership]:
    members = Membership.objects.active().filter(**only).order_by()
    return Prepared(lambda workshop: members.filter(workshop=workshop).values_list("pk", "user"))
