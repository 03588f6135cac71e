"""Two answers that cannot wait for a whole fit: foes for a battle that starts now, and odds in mid-battle."""

from statistics import median

from battles.forecast.players import CARELESS, ORDINARY, practised
from battles.pacing.fitting import Fit, usual_margin
from battles.pacing.plan import Plan, RoomForecast, Terms
from battles.pacing.playing import play_batch
from battles.pacing.sizing import sized, suited
from battles.rules import BattleState, Event, Lineup
from tabletop.dice import RandomDice

# In exchanges, for an ordinary room. Each other room gets a third as much.
WORK = 12_000


def rough_fit(lineup: Lineup, terms: Terms, fitted: bool = True) -> Fit:
    """From the projection alone, with no battle played. Nudges make up for what it gets wrong."""
    margin = usual_margin(lineup, terms)
    return Fit(sized(*suited(lineup, terms.exchanges, margin)) if fitted else lineup, Plan(terms, margin))


def odds_from(plan: Plan, battle: BattleState, events: list[Event]) -> RoomForecast:
    """`events` are those that led to this state. The forecast's minutes are those still to come."""
    dice, opening = RandomDice("odds"), (battle, events)
    ordinary = play_batch(plan, opening, ORDINARY, dice, WORK)
    careless, best = (play_batch(plan, opening, player, dice, WORK / 3) for player in (CARELESS, practised))
    minutes = round(median(ordinary.lengths) * plan.terms.seconds_per_exchange / 60)
    return RoomForecast(ordinary.win_rate, careless.win_rate, best.win_rate, max(1, minutes))
