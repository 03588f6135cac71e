"""Every party at a glance, for the overview and for a projector that shows the whole hall.

Both are drawn again by the clock and not by each move, so a large hall adds nothing to the cost of a move.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q
from django.utils import timezone

from battles.models import Battle, BattleHero
from battles.play.timing import Timing, awaited, foe_seconds, time_runs_out, timing_of, waiting_since
from battles.play.twist_record import now, twisting_of
from battles.rules import ENGINE, BattleState, Fighter
from battles.screens.board import public_name
from battles.screens.recap import FRESH
from battles.twists.twisting import Twisting
from runner.seating import Table
from tabletop.models.log import Step
from workshops.models import Membership

# A wait is shown in steps of this many seconds, so that a quiet hall is not sent again and again.
WAIT_STEP = 10
LONG_WAIT = 60


@dataclass(frozen=True)
class Player:
    membership: Membership
    hero: Fighter
    is_paid: bool

    @property
    def public_name(self) -> str:
        return public_name(self.membership.name)


@dataclass(frozen=True)
class Standing:
    """How one party's battle stands."""

    battle: Battle
    state: BattleState
    timing: Timing
    twisting: Twisting
    players: Sequence[Player]

    @property
    def table(self) -> Table:
        return Table(self.battle.party_number, self.battle.party, [each.membership for each in self.players])

    @property
    def is_live(self) -> bool:
        return not self.battle.result

    @property
    def is_playing(self) -> bool:
        return self.is_live and not self.timing.is_halted

    @property
    def health(self) -> int:
        return _percent(player.hero for player in self.players)

    @property
    def foes_health(self) -> int:
        """Of those who have entered, so that it gives no wave away."""
        return _percent(f for f in self.state.fighters if not f.hero and not f.withdrawn)

    @property
    def minutes(self) -> int:
        until = timezone.now() if self.is_live else self.battle.last_move_at
        return int((until - self.battle.started_at).total_seconds() // 60)

    @property
    def paid(self) -> int:
        return sum(player.is_paid for player in self.players)

    @property
    def awaited(self) -> Player | None:
        fighter = awaited(self.battle, self.state) if self.is_playing and not self.twisting.huddle else None
        return next((player for player in self.players if player.hero is fighter), None)

    @property
    def waited(self) -> int:
        return max(0, int(now() - waiting_since(self.battle))) // WAIT_STEP * WAIT_STEP

    @property
    def has_waited_long(self) -> bool:
        return self.is_playing and self.waited >= LONG_WAIT

    @property
    def runs_out(self) -> float | None:
        return time_runs_out(self.battle, self.state)

    @property
    def is_due(self) -> bool:
        """Whether something should have happened by itself, as it does when any screen is watching."""
        battle = self.battle
        if not self.is_playing:
            return False
        if huddle := self.twisting.huddle:
            return now() >= huddle.ends
        if self.awaited:
            return self.runs_out is not None and now() >= self.runs_out
        moves_at = waiting_since(battle) + foe_seconds(battle)
        return battle.foes_play_themselves and not battle.pending and now() >= moves_at


def battles_in_hall(workshop_id: int) -> list[Battle]:
    """By party: each battle that is open, and those that were closed while these were being fought."""
    just_closed = Q(closed_at__gt=timezone.now() - FRESH, result_put_away=False, party_number__gt=0)
    found = Battle.objects.real().filter(Q(closed_at=None) | just_closed, workshop=workshop_id)
    latest = {battle.projector_id: battle for battle in found.select_related("projector").order_by("id")}
    if not (battles := list(latest.values())):
        return []
    still_open = [battle.started_at for battle in battles if battle.closed_at is None]
    since = min(still_open) if still_open else max(battle.started_at for battle in battles)
    for battle in battles:
        # One that was started on its own is a party like any other here.
        battle.party_number = battle.party_number or (battle.projector.party if battle.projector else 1)
    together = (battle for battle in battles if battle.closed_at is None or battle.closed_at > since)
    return sorted(together, key=lambda battle: battle.party_number)


def standings(battles: Sequence[Battle]) -> list[Standing]:
    if not battles:
        return []
    last_steps = reduce(or_, (Q(game=battle.game_id, number=battle.last_step) for battle in battles))
    states = dict(Step.objects.filter(last_steps).values_list("game", "state"))
    places: dict[int, dict[int | None, BattleHero]] = defaultdict(dict)
    for place in BattleHero.objects.filter(battle__in=battles).select_related("membership"):
        places[place.battle_id][place.membership_id] = place
    found = []
    # A battle may have been thrown away since its row was read.
    for battle in (battle for battle in battles if battle.game_id in states):
        state, here = ENGINE.load_state(states[battle.game_id]), places[battle.pk]
        players = [
            Player(here[hero.ref].membership, hero, bool(here[hero.ref].award_id))
            for hero in state.fighters
            if hero.hero and not hero.withdrawn and hero.ref in here
        ]
        found.append(Standing(battle, state, timing_of(battle), twisting_of(battle), players))
    return found


def seconds_between_looks(parties: int) -> float:
    return max(1.0, parties / 20)


def _percent(fighters: Iterable[Fighter]) -> int:
    """Rounded up, so that only the fallen show an empty bar."""
    side = list(fighters)
    return -(-100 * sum(f.health for f in side) // max(1, sum(f.full_health for f in side)))
