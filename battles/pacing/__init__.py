"""Keeping a battle winnable and on time. It is plain Python, so it runs in a background process too.

Before        `fit_to_room(lineup, Terms(...), seed)` gives a `Fit`: the line-up to start from, and
              its `Plan`. `plan_as_written` leaves the foes as they are. Each takes a few seconds, so
              neither belongs in a request. Set `Lineup.help_allowed` and `Lineup.second_chances` first.
              `forecast_sentence(plan)` says what to expect, and `forecast_trouble(plan)` what is amiss.
              `hall_fitting` fits five parties or more together, with less work for each.
During        `history_of(state, events)` counts the events that have not been undone, and
              `clock_at(plan, exchanges, played_seconds, paused_seconds)` reads the room's pace.
  Offered     `advise(plan, state, history, clock, declined)` is the `Offer` to show now, or None.
              `declined` has, for each `OfferKind`, `state.exchanges` when one was last turned down.
  Automatic   `automatic_offer(plan, state, history, clock)`, asked after every move, is the one to take,
              and `advise(..., nudging=False, automatic=True)` is the warning, if there is one.
  Off         `advise(..., nudging=False)` gives only the warning.
Taking one    `offer_words(state, offer, stories)` has its title, story, effect and reason, and
              `accept(state, offer, words.story)` is the bend. Its event is `Nudged` or `Hinted`, and
              `state.nudges` lists the nudges so far, so undo needs nothing more.
After         `earned_line(state, events)` is the recap's line on what the party's play earned.

`Fit`, `Plan`, `Terms` and `Offer` are msgspec structs, and go to JSON and back as they are.
"""

from battles.pacing.advice import Offer, OfferKind, accept, advise, automatic_offer
from battles.pacing.fitting import Fit, fit_to_room, plan_as_written
from battles.pacing.history import History, history_of
from battles.pacing.plan import Clock, Plan, Terms, clock_at
from battles.pacing.telling import OfferWords, earned_line, forecast_sentence, forecast_trouble, offer_words

__all__ = [
    "Clock",
    "Fit",
    "History",
    "Offer",
    "OfferKind",
    "OfferWords",
    "Plan",
    "Terms",
    "accept",
    "advise",
    "automatic_offer",
    "clock_at",
    "earned_line",
    "fit_to_room",
    "forecast_sentence",
    "forecast_trouble",
    "history_of",
    "offer_words",
    "plan_as_written",
]
