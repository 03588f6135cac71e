"""Pacing in words: the forecast, an offer, and what the party's play earned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from battles.pacing.advice import Offer, Reason
from battles.pacing.plan import GRACE, Plan
from battles.rules import BattleState, Event, Result
from battles.rules import events as e
from battles.rules.nudges import nudge
from battles.rules.state import NudgeKind
from battles.wording.nudges import HINTS, NAME_BLANK, NUDGE_STORIES, nudge_label
from battles.wording.sentences import listed, nudge_effect

_REASONS = {
    Reason.LATE: "At this pace the battle needs about {needed} more min, and it has {left} min left.",
    Reason.EARLY: "At this pace the battle will be over in about {needed} min, and it has {left} min left.",
    Reason.DANGER: "The party is losing health faster than planned, and may well be beaten.",
    Reason.WALKOVER: "The party is doing better than planned, and is in no danger.",
    Reason.FALLEN: "A hero has been down for a while, and the battle has about {needed} min still to run.",
}
_WHAT_TO_DO = "Withdraw a foe or lower its health, or get ready to call time."
_WHAT_TO_DO_WITH_A_WAVE = "Cancel a wave, withdraw a foe or lower its health, or get ready to call time."


@dataclass(frozen=True)
class OfferWords:
    title: str
    # To read to the room. A warning has none.
    story: str
    # For the facilitator: what accepting it changes or, in a warning, what they can do.
    effect: str
    reason: str


def offer_words(battle: BattleState, offer: Offer, stories: Mapping[str, str] | None = None) -> OfferWords:
    """`stories` are a chapter's own lines by `NudgeKind`, in which {name} is whoever it happens to."""
    reason = _REASONS[offer.reason].format(needed=offer.minutes_needed, left=offer.minutes_left)
    if offer.nudge:
        kind, (_, (told, *_)) = offer.nudge.kind, nudge(battle, offer.nudge)
        assert isinstance(told, e.Nudged)
        line = (stories or {}).get(kind) or NUDGE_STORIES[kind]
        story = line.replace(NAME_BLANK, listed(who.name for who in told.fighters))
        return OfferWords(nudge_label(told), story, nudge_effect(told), reason)
    if offer.hint:
        return OfferWords(
            "A hint for the party", HINTS[offer.hint], "It changes nothing in the battle.", reason
        )
    what_to_do = _WHAT_TO_DO_WITH_A_WAVE if battle.waiting else _WHAT_TO_DO
    return OfferWords("This battle will not end on time", "", what_to_do, reason)


def forecast_sentence(plan: Plan) -> str:
    """Chances are rounded to fives, since a few hundred battles can say no more."""
    forecast = plan.forecast
    if forecast is None:
        return ""
    chances = forecast.ordinary, forecast.careless, forecast.practised
    usual, least, most = (5 * round(20 * chance) for chance in (chances[0], min(chances), max(chances)))
    if least == 100:
        return f"Any room that fights should win this, in about {forecast.minutes} minutes."
    if most == 0:
        return f"Hardly any room would win this, and it would be over in about {forecast.minutes} minutes."
    return (
        f"An ordinary room wins this about {usual}% of the time, in about {forecast.minutes} minutes, "
        f"and rooms from careless to practised win {least}% to {most}%."
    )


def forecast_trouble(plan: Plan) -> str:
    """What would spoil the session, if the forecast shows anything."""
    forecast = plan.forecast
    if forecast and forecast.ordinary < 0.45:
        return "This party will probably lose. Try fewer foes, or have them fitted."
    if forecast and forecast.minutes > plan.terms.minutes * (1 + GRACE):
        return "This battle will probably run over its time. Try fewer foes, or more parties."
    return ""


def earned_line(battle: BattleState, events: Sequence[Event] = ()) -> str:
    """For the recap of a paced battle: what the party's play earned. It is empty if there is nothing."""
    was_called = any(isinstance(event, e.Declared) for event in events) and battle.side(False)
    if battle.result is not Result.WON or was_called:
        return ""
    was_helped = any(kind.eases for kind in battle.nudges) or any(_eases(battle, each) for each in events)
    if NudgeKind.REINFORCEMENTS in battle.nudges:
        if was_helped:
            return "The party beat the reinforcements too."
        return "The party needed no help, and beat the reinforcements too."
    if NudgeKind.ENRAGED in battle.nudges:
        if was_helped:
            return "The party enraged its foes, and still won."
        return "The party needed no help, even against an enraged foe."
    return "" if was_helped else "The party needed no help."


def _eases(battle: BattleState, event: Event) -> bool:
    """Whether it is a bend by which the facilitator made the battle easier by hand."""
    match event:
        case e.NumberSet():
            gain = event.after - event.before
        case e.RatingsSet():
            gain = event.after.level - event.before.level
        case e.ConditionSet(condition="frozen", on=True) | e.FighterBent(bend="withdrawn" | "skipped"):
            gain = -1
        case _:
            return isinstance(event, e.PartyBent) and event.bend == "wave_cancelled"
    return gain > 0 if battle.fighters[event.fighter.id].hero else gain < 0
