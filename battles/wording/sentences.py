"""The battle log: one line for each event, with its sums. Lines are plain text, to be escaped."""

from collections.abc import Iterable

from battles.rules import events as e
from battles.rules.state import NudgeKind, Result
from battles.wording.labels import bonus_label
from battles.wording.nudges import HINTS, nudge_label
from characters.rules.abilities import Aim, Effect

_CHANGES = {
    "bloodied": "{name} is bloodied.",
    "recovered": "{name} is no longer bloodied.",
    "fell": "{name} is down.",
    "lost_turn": "{name} is frozen and loses the turn.",
    "thawed": "{name} thaws.",
    "hid": "{name} slips out of sight.",
    "seen": "{name} is back in sight.",
    "passed": "{name} ends the turn.",
}
_CONDITIONS = {
    ("frozen", True): "freezes {name}",
    ("frozen", False): "thaws {name}",
    ("hidden", True): "hides {name}",
    ("hidden", False): "brings {name} back in sight",
    ("taunting", True): "makes {name} draw attacks",
    ("taunting", False): "stops {name} drawing attacks",
}
_BENDS = {
    "added": "adds {name} to the battle",
    "withdrawn": "withdraws {name} from the battle",
    "skipped": "skips {name}’s turn",
    "cleared": "lifts every effect on {name}",
    "unlocked": "unlocks every hero’s skills",
    "rested": "grants a rest: the heroes’ uses are restored",
    "wave_called": "calls in a wave",
    "wave_cancelled": "cancels a wave",
}
_DECLARED = {
    Result.WON: "declares that the party has won",
    Result.LOST: "declares that the party has lost",
    Result.TIME: "calls time",
}


def sentence(event: e.Event) -> str:
    match event:
        case e.Struck():
            return _struck(event)
        case e.Healed():
            return f"{_uses(event, [m.target for m in event.mends])}: {_healed(event)}{_notes(event.score)}"
        case e.Chilled():
            return _chilled(event)
        case e.Used():
            return _used(event)
        case e.Helped():
            return (
                f"{event.actor.name} helps {event.target.name}, "
                "whose next attack rolls a die twice and keeps the higher."
            )
        case e.GotUp():
            return f"{event.fighter.name} takes a second chance, and gets up with {event.health} health."
        case e.Nudged():
            return f"{nudge_label(event)}. {nudge_effect(event)}"
        case e.Hinted():
            return f"Hint: {HINTS[event.hint]}"
        case e.Recovered():
            return f"{event.skill}: {_regained(event)}."
        case e.Changed(change="bloodied") if event.skill:
            return f"{event.fighter.name} is bloodied, and gains {event.skill}."
        case e.Changed():
            return _CHANGES[event.change].format(name=event.fighter.name)
        case e.RoundBegan():
            return f"Round {event.round}."
        case e.WaveEntered(foes=()):
            return "The story moves on."
        case e.WaveEntered():
            return f"{_names(event.foes)} {'enters' if len(event.foes) == 1 else 'enter'} the battle."
        case e.Ended(result=Result.WON):
            return "Every foe is down. The party wins!"
        case e.Ended():
            return "Every hero is down. The party has lost."
    return f"The facilitator {_bend(event)}."


def nudge_effect(event: e.Nudged) -> str:
    """Everything that a nudge changed."""
    alone, names = len(event.fighters) == 1, _names(event.fighters)
    if event.nudge is NudgeKind.REINFORCEMENTS:
        return f"{names} enters the battle." if alone else f"{names} enter the battle."
    if event.nudge is NudgeKind.FLEES:
        return f"{names} leaves the battle." if alone else f"{names} leave the battle."
    return " ".join(
        f"{change.fighter.name}’s {change.number} goes from {change.before} to {change.after}."
        for change in event.changes
    )


def sums(score: e.Score) -> str:
    """One side's arithmetic, such as "7 + 12 + 10"."""
    terms = [*score.dice, *([score.value] if score.rating else [])]
    text = " + ".join(map(str, terms))
    if not text:
        return str(score.total).replace("-", "−")
    return f"{text} {'+' if score.bonus > 0 else '−'} {abs(score.bonus)}" if score.bonus else text


def listed(words: Iterable[str]) -> str:
    *rest, last = words
    return f"{', '.join(rest)} and {last}" if rest else last


def _names(fighters: Iterable[e.Who]) -> str:
    return listed(fighter.name for fighter in fighters)


def _uses(event: e.Exchange, targets: list[e.Who]) -> str:
    on = "" if targets == [event.actor] else f" on {_names(targets)}"
    return f"{event.actor.name} uses {event.skill}{on}"


def _notes(*scores: e.Score) -> str:
    """Why a sum is not the plain one."""
    notes = []
    for score in scores:
        helps = list(score.helps)
        if score.rerolls:
            helps[-1] += ": " + listed(
                f"{first} rolled again for {second}" for first, second in score.rerolls
            )
        notes += ["frozen"] if score.frozen else helps
    return f" ({'; '.join(dict.fromkeys(notes))})." if notes else "."


def _struck(event: e.Struck) -> str:
    targets = [blow.target for blow in event.blows]
    opening = _uses(event, targets) if event.skill else f"{event.actor.name} attacks {_names(targets)}"
    defenses = [blow.defense for blow in event.blows]
    return (
        f"{opening}: {sums(event.score)} against {listed(map(sums, defenses))}: "
        f"{listed(str(blow.damage) for blow in event.blows)} damage{_notes(event.score, *defenses)}"
    )


def _regained(event: e.Recovered) -> str:
    mends = event.mends
    if len(mends) > 1 and len({mend.applied for mend in mends}) == 1:
        return f"{listed(mend.target.name for mend in mends)} regain {mends[0].applied} each"
    return listed(f"{mend.target.name} regains {mend.applied}" for mend in mends)


def _healed(event: e.Healed) -> str:
    rolled = sums(event.score)
    if rolled != str(event.score.total):
        rolled += f" = {event.score.total}"
    return f"{rolled}: {listed(str(mend.applied) for mend in event.mends)} health restored"


def _chilled(event: e.Chilled) -> str:
    defenses = [chill.defense for chill in event.chills]
    outcomes = listed(f"{c.target.name} {'is frozen' if c.frozen else 'resists'}" for c in event.chills)
    return (
        f"{_uses(event, [chill.target for chill in event.chills])}: {sums(event.score)} against "
        f"{listed(map(sums, defenses))}: {outcomes}{_notes(event.score, *defenses)}"
    )


def _used(event: e.Used) -> str:
    ability = event.ability
    opening = _uses(event, [event.actor] if ability.aim is Aim.PARTY else list(event.targets))
    if ability.effect is Effect.MANUAL:
        return f"{opening}: {ability.text}"
    what = {
        Effect.BONUS: bonus_label(event.amount, ability.target_rating),
        Effect.REROLL: f"{ability.target_rating} dice of {event.amount} or less are rolled again",
        Effect.DEFEND_WITH: f"{ability.rating} stands in for defense",
        Effect.HIDE: "out of sight",
        Effect.DRAW: "drawing every attack",
    }[ability.effect]
    whom = " to the whole side" if ability.aim is Aim.PARTY else ""
    return f"{opening}: {what}{whom} for {ability.duration} turn{'s' * (ability.duration != 1)}."


def _bend(
    event: e.NumberSet | e.RatingsSet | e.ConditionSet | e.FighterBent | e.PartyBent | e.Declared,
) -> str:
    match event:
        case e.NumberSet():
            return f"sets {event.fighter.name}’s {event.number} from {event.before} to {event.after}"
        case e.RatingsSet():
            return f"sets {event.fighter.name}’s ratings from {event.before} to {event.after}"
        case e.ConditionSet():
            return _CONDITIONS[event.condition, event.on].format(name=event.fighter.name)
        case e.FighterBent():
            return _BENDS[event.bend].format(name=event.fighter.name)
        case e.PartyBent():
            return _BENDS[event.bend]
    return _DECLARED[event.result]
