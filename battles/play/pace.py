"""How long an exchange takes in this workshop's room."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from battles.forecast.report import Pace
from battles.models import Battle
from battles.pacing import Clock, Plan, clock_at
from battles.pacing.plan import FASTEST_SECONDS
from battles.play.timing import timing_of
from battles.play.twist_record import twisting_of
from tabletop.models.log import Step
from workshops.models import Workshop

RECENT_BATTLES = 5
# A shorter battle says too little.
LEAST_EXCHANGES = 20
# A longer wait between two steps was a break, and counts as this long.
LONGEST_WAIT = 180
MOST_SECONDS = 120


def clock_of(battle: Battle, plan: Plan) -> Clock:
    """A pause or a huddle takes up the battle's time, but says nothing of the room's pace."""
    steps = Step.objects.filter(game=battle.game_id).order_by("number")
    times = list(steps.values_list("created_at", flat=True))
    played = _seconds_played(battle, times)
    return clock_at(plan, battle.exchanges, played, (times[-1] - times[0]).total_seconds() - played)


def _seconds_played(battle: Battle, times: Sequence[datetime]) -> float:
    stops, played = [*twisting_of(battle).record.pauses, *timing_of(battle).pauses], 0.0
    for earlier, later in pairwise(time.timestamp() for time in times):
        stopped = sum(max(0, min(later, each.ends) - max(earlier, each.began)) for each in stops)
        played += min(LONGEST_WAIT, max(0, later - earlier - stopped))
    return played


def pace_of(workshop: Workshop) -> Pace:
    """Measured from its last few closed battles, or assumed until it has one."""
    closed = Battle.objects.real().filter(workshop=workshop, closed_at__isnull=False)
    recent = closed.filter(exchanges__gte=LEAST_EXCHANGES).order_by("-id")[:RECENT_BATTLES]
    exchanges = {battle.game_id: battle.exchanges for battle in recent}
    times: dict[int, list[datetime]] = defaultdict(list)
    steps = Step.objects.filter(game_id__in=exchanges).order_by("number")
    for game, time in steps.values_list("game_id", "created_at"):
        times[game].append(time)
    seconds = {battle.game_id: _seconds_played(battle, times[battle.game_id]) for battle in recent}
    games = [game for game, taken in seconds.items() if taken >= FASTEST_SECONDS * exchanges[game]]
    if not games:
        return Pace()
    mean = sum(seconds[game] for game in games) / sum(exchanges[game] for game in games)
    return Pace(min(MOST_SECONDS, round(mean)), len(games))
