"""Two answers that cannot wait for a whole fit: foes for a battle that starts now, and odds in mid-battle."""

from statistics import median

from battles.forecast.players import CARELESS, ORDINARY, Player, practised
from battles.pacing.fitting import LONGEST, USUAL_MARGINS, Fit
from battles.pacing.plan import Plan, RoomForecast, Terms
from battles.pacing.playing import steps
from battles.pacing.sizing import sized, suited
from battles.rules import BattleState, Event, Lineup, Result
from tabletop.dice import RandomDice

# In exchanges, for an ordinary room. Each other room gets a third as much.
WORK = 12_000


def rough_fit(lineup: Lineup, terms: Terms, fitted: bool = True) -> Fit:
    """From the projection alone, with no battle played. Nudges make up for what it gets wrong."""
    margin = USUAL_MARGINS[terms.difficulty]
    return Fit(sized(*suited(lineup, terms.exchanges, margin)) if fitted else lineup, Plan(terms, margin))


def odds_from(plan: Plan, battle: BattleState, events: list[Event]) -> RoomForecast:
    """`events` are those that led to this state. The forecast's minutes are those still to come."""
    dice, seconds = RandomDice("odds"), plan.terms.seconds_per_exchange

    def played(player: Player, work: float) -> tuple[float, float]:
        wins, lengths = 0, []
        while work > 0:
            for state, _ in steps(plan, (battle, events), player, dice, dice.random, seconds):
                if state.exchanges - battle.exchanges > LONGEST * plan.terms.exchanges:
                    break
            wins += state.result is Result.WON
            lengths.append(state.exchanges - battle.exchanges)
            work -= max(state.exchanges, 30)
        return wins / len(lengths), median(lengths)

    ordinary, length = played(ORDINARY, WORK)
    careless, best = (played(player, WORK / 3)[0] for player in (CARELESS, practised))
    return RoomForecast(ordinary, careless, best, max(1, round(length * seconds / 60)))
