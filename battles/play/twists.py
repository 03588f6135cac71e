"""What people do with a battle's twists. None of it needs a step, so it never makes a move's form stale.

`player` is a participant's membership id, and None stands for a facilitator, who may act for anyone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from battles.limits import RETHINK_LENGTH
from battles.models import Battle, Rethink
from battles.play.bending import bend_held
from battles.play.record import changing
from battles.play.twist_record import now, twisted, twisting_of
from battles.rules import ENGINE, BattleState, Fighter, bends
from battles.twists import TwistKind
from battles.twists.record import Answer, Guess
from battles.twists.twisting import Edge, Twisting, is_in_force
from tabletop.engine import IllegalMove
from tabletop.steps import StaleStep
from workshops.models import Membership


class Order(StrEnum):
    START = "start"
    END = "end"
    SWITCH_OFF = "switch_off"
    SWITCH_ON = "switch_on"
    READ_START = "read_start"
    READ_END = "read_end"


@contextmanager
def _changing(battle: Battle) -> Iterator[tuple[Twisting, BattleState]]:
    with changing(battle, None) as step, twisted(battle) as twisting:
        yield twisting, ENGINE.load_state(step.state)


def direct(battle: Battle, index: int, order: Order) -> None:
    """The facilitator's word on one twist. Giving it twice is refused, so a huddle is not started over."""
    with _changing(battle) as (twisting, state):
        if not 0 <= index < len(twisting.record.courses):
            raise IllegalMove("This battle has no such twist.")
        if state.result:
            raise IllegalMove("This battle is over.")
        course, step = twisting.record.courses[index], battle.last_step
        match order:
            case Order.START if not is_in_force(course):
                if course.start.story_told and Edge(course, True).awaits_word:
                    battle.story = ""
                twisting.start(course, step, now())
            case Order.END if is_in_force(course):
                twisting.end(course, step, now())
            case Order.SWITCH_OFF:
                twisting.switch_off(course, step, now())
            case Order.SWITCH_ON:
                course.switched_off = False
            case Order.READ_START | Order.READ_END:
                Edge(course, order is Order.READ_START).passage.note_read = True
                battle.story = ""
            case _:
                raise StaleStep


def set_unattended(battle: Battle, unattended: bool) -> None:
    with _changing(battle) as (twisting, _):
        twisting.record.unattended = unattended


def predict(battle: Battle, hero_id: int, guess: Guess, player: int | None = None) -> None:
    """It stands for the hero's next attack, and can be changed until a die has been seen."""
    with _changing(battle) as (twisting, state):
        _own_hero(state, hero_id, player)
        if not twisting.has(TwistKind.PREDICTIONS) or state.result:
            raise StaleStep
        if battle.pending and state.acting == hero_id:
            raise IllegalMove("The dice are already rolling, so it is too late to predict.")
        twisting.record.guesses[hero_id] = guess


def answer_quiz(battle: Battle, asked: int, given: str, player: int | None = None) -> None:
    """`asked` is how many had been answered when the question was shown."""
    with _changing(battle) as (twisting, state):
        question, answers = twisting.question(state), twisting.record.answers
        if question is None or asked != len(answers):
            raise StaleStep
        _own_hero(state, state.acting, player)
        right = given == question.answer
        answers.append(Answer(battle.last_step, state.round, state.acting, question.answer, right))
        battle.story = ""


def get_up(battle: Battle, hero_id: int, words: str = "", player: int | None = None) -> None:
    """Any `words` are kept as the player's own, and never in the step."""
    words = " ".join(words.replace("\0", "").split())
    if len(words) > RETHINK_LENGTH:
        raise IllegalMove(f"That is {len(words):,} characters, and the limit is {RETHINK_LENGTH}.")
    with changing(battle, None) as step:
        state = ENGINE.load_state(step.state)
        hero = _own_hero(state, hero_id, player)
        if hero not in twisting_of(battle).may_get_up(state):
            raise StaleStep
        bend_held(battle, step, lambda state: bends.get_up(state, hero_id))
        writer = Membership.objects.filter(pk=hero.ref or 0, erased=False).first()
        if words and writer:
            Rethink.objects.update_or_create(battle=battle, membership=writer, defaults={"text": words})
        elif writer:
            # They belong to a second chance that was undone, and may have been typed for the wrong hero.
            Rethink.objects.filter(battle=battle, membership=writer).delete()


def leave_lying(battle: Battle, hero_id: int) -> None:
    """The console stops asking. The hero may still get up."""
    with _changing(battle) as (twisting, state):
        if _own_hero(state, hero_id, None).id not in twisting.record.left_lying:
            twisting.record.left_lying.append(hero_id)


def _own_hero(state: BattleState, hero_id: int, player: int | None) -> Fighter:
    hero = next((f for f in state.fighters if f.id == hero_id and f.hero and not f.withdrawn), None)
    if hero is None:
        raise IllegalMove("That hero is not in this battle.")
    if player is not None and hero.ref != player:
        raise IllegalMove(f"That is for {hero.name} to say. You can act only for your own hero.")
    return hero
