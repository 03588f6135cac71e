"""Fitting a battle to an ordinary room, and forecasting it.

The projection gives a first guess at the foes' size. Unsteered battles correct it, and chart the plan's
course. Steered ones then settle the chance of winning with one number, the margin, which moves the foes'
attack and the aim of the nudges together.
"""

from statistics import median

import msgspec
from msgspec.structs import replace

from battles.forecast.fitting import Difficulty
from battles.forecast.players import CARELESS, ORDINARY, Player, practised
from battles.pacing.charting import Chart, chart
from battles.pacing.plan import Plan, RoomForecast, Terms
from battles.pacing.playing import play_batch
from battles.pacing.settling import Batch, borrowing, chance_at, likeliest_margin, near_the_last
from battles.pacing.sizing import Size, sized, suited
from battles.rules import Lineup, start
from tabletop.dice import RandomDice

WIN_RATES = {Difficulty.EASY: 0.99, Difficulty.STANDARD: 0.865, Difficulty.HARD: 0.60}
# The margin that usually gives each.
USUAL_MARGINS = {Difficulty.EASY: 0.33, Difficulty.STANDARD: 0.04, Difficulty.HARD: -0.18}
# The projection overrates second chances, since whoever gets up is soon down again.
SECOND_CHANCE_MARGIN = 0.1
# Work is counted in exchanges, not timed, so that the same question always gets the same answer. A lone
# party gets the most, and parties whose foes stay as written share theirs down to the least.
MOST_WORK, LEAST_WORK, SHARED_WORK = 48_000, 8_000, 200_000
# The share of it that goes on each batch of battles.
CHARTING, SETTLING, OTHER_ROOMS = (0.04, 0.1), (0.1, 0.15, 0.21, 0.26), 0.07


class Fit(msgspec.Struct, frozen=True):
    """Start the battle from `lineup` as a whole: foes' counts, ratings, health and spells may change."""

    lineup: Lineup
    plan: Plan


def fit_to_room(lineup: Lineup, terms: Terms, seed: int | str = "fit") -> Fit:
    """Foes for this party, and their plan."""
    work, dice = MOST_WORK, RandomDice(seed)
    wanted, usual = WIN_RATES[terms.difficulty], usual_margin(lineup, terms)
    base, size = suited(lineup, terms.exchanges, usual)
    for share in CHARTING:
        charted = chart(sized(base, size), terms, dice, share * work)
        size = resized(base, size, terms, charted)

    def fit_at(margin: float) -> Fit:
        return at_margin(base, size, Plan(terms, margin, charted.course))

    batches: list[Batch] = []
    margin = usual
    for share in SETTLING:
        batches.append(_batch(fit_at(margin), ORDINARY, dice, share * work))
        margin = likeliest_margin(batches, wanted, usual)
    return _with_forecast(fit_at(near_the_last(batches, margin)), batches[1:], dice, work)


def plan_as_written(lineup: Lineup, terms: Terms, seed: int | str = "fit", parties: int = 1) -> Fit:
    """A plan and a forecast for these very foes. `parties` is how many are wanted for the same start."""
    work, dice = min(MOST_WORK, max(LEAST_WORK, SHARED_WORK / parties)), RandomDice(seed)
    course, _, _ = chart(lineup, terms, dice, sum(CHARTING) * work)
    fit = Fit(lineup, Plan(terms, usual_margin(lineup, terms), course))
    return _with_forecast(fit, [_batch(fit, ORDINARY, dice, sum(SETTLING) * work)], dice, work)


def usual_margin(lineup: Lineup, terms: Terms) -> float:
    return USUAL_MARGINS[terms.difficulty] + SECOND_CHANCE_MARGIN * lineup.second_chances


def resized(base: Lineup, size: Size, terms: Terms, charted: Chart) -> Size:
    """The size that would give the usual margin and the planned length, from a chart made at this one."""
    longer = min(2.0, max(0.5, terms.exchanges / charted.length))
    harder = _harder(base, charted.margin, usual_margin(base, terms))
    return Size(size.blow * harder / longer, size.bulk * longer)


def at_margin(base: Lineup, size: Size, plan: Plan) -> Fit:
    """`size` suits the usual margin, and the foes' blows are changed to suit the plan's."""
    blow = size.blow * _harder(base, usual_margin(base, plan.terms), plan.margin)
    return Fit(sized(base, replace(size, blow=blow)), plan)


def forecast_of(
    terms: Terms, ordinary: float, careless: float, best: float, exchanges: float
) -> RoomForecast:
    seconds = exchanges * terms.seconds_per_exchange + terms.pause_seconds
    return RoomForecast(round(ordinary, 3), round(careless, 3), round(best, 3), max(1, round(seconds / 60)))


def _harder(lineup: Lineup, margin: float, wanted: float) -> float:
    """The factor on the foes' blows that takes a party from one margin to another."""
    whole = 1.6 if lineup.second_chances else 1.1
    return min(2.0, max(0.4, (whole - wanted) / max(0.1, whole - margin)))


def _batch(fit: Fit, player: Player, dice: RandomDice, work: float) -> Batch:
    return play_batch(fit.plan, start(fit.lineup), player, dice, work)


def _with_forecast(fit: Fit, batches: list[Batch], dice: RandomDice, work: float) -> Fit:
    others = [_batch(fit, player, dice, OTHER_ROOMS * work) for player in (CARELESS, practised)]
    ordinary = chance_at(batches, fit.plan.margin)
    careless, best = (borrowing([batch], ordinary) for batch in others)
    forecast = forecast_of(fit.plan.terms, ordinary, careless, best, median(batches[-1].lengths))
    return Fit(fit.lineup, replace(fit.plan, forecast=forecast))
