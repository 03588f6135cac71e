"""How long an exchange takes in this workshop's room."""

from collections import defaultdict
from datetime import datetime
from itertools import pairwise

from battles.forecast.report import Pace
from battles.models import Battle
from battles.pacing import Clock, Plan, clock_at
from tabletop.models.log import Step
from workshops.models import Workshop

RECENT_BATTLES = 5
# A shorter battle says too little. A quicker one was a rehearsal, and fitting the real one to its pace would
# make that run for hours.
LEAST_EXCHANGES = 20
LEAST_SECONDS = 10
# A longer wait between two steps was a break, and counts as this long.
LONGEST_WAIT = 180
MOST_SECONDS = 120


def clock_of(battle: Battle, plan: Plan) -> Clock:
    """A break takes up the battle's time, but says nothing of the room's pace."""
    times = Step.objects.filter(game=battle.game_id).order_by("number").values_list("created_at", flat=True)
    waits = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
    played = sum(min(LONGEST_WAIT, wait) for wait in waits)
    return clock_at(plan, battle.exchanges, played, sum(waits) - played)


def pace_of(workshop: Workshop) -> Pace:
    """Measured from its last few closed battles, or assumed until it has one."""
    closed = Battle.objects.real().filter(workshop=workshop, closed_at__isnull=False)
    recent = closed.filter(exchanges__gte=LEAST_EXCHANGES).order_by("-id")[:RECENT_BATTLES]
    exchanges = dict(recent.values_list("game_id", "exchanges"))
    times: dict[int, list[datetime]] = defaultdict(list)
    steps = Step.objects.filter(game_id__in=exchanges).order_by("number")
    for game, time in steps.values_list("game_id", "created_at"):
        times[game].append(time)
    seconds = {
        game: sum(min(LONGEST_WAIT, (later - earlier).total_seconds()) for earlier, later in pairwise(played))
        for game, played in times.items()
    }
    games = [game for game, taken in seconds.items() if taken >= LEAST_SECONDS * exchanges[game]]
    if not games:
        return Pace()
    mean = sum(seconds[game] for game in games) / sum(exchanges[game] for game in games)
    return Pace(min(MOST_SECONDS, round(mean)), len(games))
