"""The log. It is told in the past tense, where "You" and a name take the same verb."""

from collections.abc import Sequence

from goblin_wars.rules import events as happened
from goblin_wars.rules.events import Event
from goblin_wars.rules.state import ROUND_LIMIT, Attack, Ending
from goblin_wars.rules.view import View
from goblin_wars.screen.words import card_names, count, name_and_value, names_for

ATTACK_VERBS = {Attack.COMBAT: "attacked", Attack.MISSILE: "shot at", Attack.ZAP: "cast Zap at"}
ENDINGS = {
    Ending.LAST_LEADER: "The war is over.",
    Ending.ROUND_LIMIT: f"That was round {ROUND_LIMIT}, the last.",
    Ending.TIME_CALLED: "Time was called.",
}


def narrate(events: Sequence[Event], view: View, names: Sequence[str]) -> list[str]:
    subjects, objects = names_for(view, names, "You"), names_for(view, names, "you")
    return [_sentence(event, view, subjects, objects) for event in events]


def _sentence(event: Event, view: View, who: Sequence[str], whom: Sequence[str]) -> str:
    match event:
        case happened.RolledToStart(rolls, starter):
            told = ", ".join(f"{whom[seat]} {roll}" for seat, roll in rolls)
            return f"Rolls to start: {told}. " + ("A tie." if starter is None else f"{who[starter]} began.")
        case happened.Reshuffled():
            return "The discards were shuffled into a new stack."
        case happened.Turned(seat, card):
            return f"{who[seat]} turned up {name_and_value(view, card)}."
        case happened.Tried(seat, card, roll, None):
            return f"{who[seat]} rolled {roll} for {name_and_value(view, card)}."
        case happened.Tried(seat, card, roll, int(victim)):
            prize = name_and_value(view, card)
            return f"{who[seat]} used the Shaman on {whom[victim]} and rolled {roll} for {prize}."
        case happened.Recruited(seat, card, paid):
            price = f" for {count(paid, 'token')}" if paid else ""
            return f"{view.cards[card].name} joined {whom[seat]}{price}."
        case happened.LetGo(_, card, victim):
            return f"{view.cards[card].name} " + (
                "stayed in the row." if victim is None else f"went back to {whom[victim]}."
            )
        case happened.Passed(seat):
            return f"{who[seat]} kept the peace."
        case happened.Attacked(seat, target, attack):
            return f"{who[seat]} {ATTACK_VERBS[attack]} {whom[target]}."
        case happened.Rolled(seat, ()):
            return f"{who[seat]} had nobody to shoot back."
        case happened.Rolled(seat, shots):
            return f"{who[seat]} scored {count(sum(shot.kill for shot in shots), 'Kill')}."
        case happened.Lost(seat, cards, tokens):
            losses = [f"spent {count(tokens, 'token')}"] * bool(tokens)
            losses += [f"lost {card_names(view, cards)}"] * bool(cards)
            return f"{who[seat]} {' and '.join(losses)}."
        case happened.Spared(seat, kills, True):
            return f"The Warrior’s shield saved {whom[seat]} from {count(kills, 'Kill')}."
        case happened.Spared(seat, kills):
            return f"{who[seat]} had nobody left in the fight to take {count(kills, 'Kill')}."
        case happened.Regenerated(seat, card):
            return f"{who[seat]} brought {view.cards[card].name} back."
        case happened.Challenged(seat, target):
            return f"{who[seat]} challenged {whom[target]}."
        case happened.Refused(seat, challenger):
            return f"{who[seat]} refused, and gave {whom[challenger]} a token."
        case happened.Accepted(seat):
            return f"{who[seat]} accepted."
        case happened.Duelled(seat, roll, stake):
            return f"{who[seat]} rolled {roll} + {stake} staked = {roll + stake}."
        case happened.Sacrificed(seat, card):
            return f"{who[seat]} gave up {view.cards[card].name} to stay in."
        case happened.Paid(seat, 0):
            return f"The supply had no token left for {whom[seat]}."
        case happened.Paid(seat, tokens):
            return f"{who[seat]} took {count(tokens, 'token')}."
        case happened.Eliminated(seat, resigned):
            verb = "resigned" if resigned else f"lost {view.leader(seat).name}"
            return f"{who[seat]} {verb} and {'are' if seat == view.seat else 'is'} out."
        case happened.Ended(ending, winner):
            return f"{ENDINGS[ending]} " + ("It is a draw." if winner is None else f"{who[winner]} won.")
    raise AssertionError(event)
