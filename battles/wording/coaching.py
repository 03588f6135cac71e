"""Each step of a battle explained, for someone who has never played."""

from collections.abc import Iterable, Iterator

from battles.rules import Event, Result
from battles.rules import events as e
from battles.wording.sentences import listed, sentence
from characters.rules.abilities import describe
from characters.rules.ratings import BLOODIED_HEALTH

FIRST_LESSON = "Everyone takes turns, fastest first. Bring each foe’s health down to 0 before yours runs out."
_CHANGES = {
    "bloodied": f"That means hurt, and at {BLOODIED_HEALTH} health or less. For a hero it opens an ability.",
    "fell": "At 0 health a fighter is out of this battle, and comes back healed for the next.",
    "lost_turn": "Someone frozen cannot act or defend until their next turn has gone by.",
    "passed": "Any actions that were left are lost.",
}
_ENDINGS = {
    Result.WON: "In a real battle, everyone who fought would now win crystals.",
    Result.LOST: "Losing costs nothing, here or in a real battle.",
}


def lesson(events: Iterable[Event]) -> str:
    return " ".join(text for event in events for text in _explain(event))


def _explain(event: Event) -> Iterator[str]:
    match event:
        case e.Struck():
            yield f"{event.actor.name} {_rolled(event.score)}."
            for blow in event.blows:
                yield f"{blow.target.name} {_rolled(blow.defense)}."
                if not event.bounced(blow):
                    yield f"The difference, {blow.damage}, is the damage."
                else:
                    yield "The defense held, but every blow does at least 1 damage."
        case e.Healed():
            yield f"{event.actor.name} {_rolled(event.score)}. That much health comes back, up to full."
        case e.Chilled():
            yield f"{sentence(event)} It needs the higher score, and costs a use either way."
        case e.Used():
            yield f"{event.skill} takes an action and one of the day’s uses. {describe(event.ability)}"
        case e.Changed():
            yield f"{sentence(event)} {_CHANGES.get(event.change, '')}".strip()
        case e.RoundBegan():
            yield f"Everyone has had a turn, so round {event.round} begins."
        case e.Ended():
            yield f"{sentence(event)} {_ENDINGS[event.result]}"
        case _:
            yield sentence(event)


def _rolled(score: e.Score) -> str:
    if score.frozen:
        return f"is frozen, and defends with {score.total}"
    added = [f"{score.value} for {score.rating}"] if score.rating else []
    if score.bonus:
        added.append(f"{score.bonus} for {listed(score.helps) if score.helps else 'the skill'}")
    if not score.dice:
        return f"had no die to roll, only {listed(added) if added else score.total}"
    dice = f"rolled {listed(map(str, score.dice))}"
    return f"{dice} and added {listed(added)}, making {score.total}" if added else dice
