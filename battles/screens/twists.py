"""The twists that are in force, as every screen may know them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from battles.models import Battle, Rethink
from battles.play.log import Entry
from battles.play.twist_record import twisting_of
from battles.rules import BattleState, BattleView
from battles.rules.events import GotUp
from battles.rules.view import FighterView
from battles.twists import TwistKind, scores
from battles.twists.record import Answer, Guess, Pause, Prediction
from battles.twists.twisting import Twisting, has_ended
from battles.twists.words import BADGES
from battles.wording.coaching import FIRST_LESSON, lesson

# What has just been said or smashed stays up for this many more steps, so that a quick move cannot hide it.
LINGERS = 2


@dataclass(frozen=True)
class Quiz:
    # How many have been answered. An answer carries it, so it is taken once.
    number: int
    hero: FighterView
    text: str
    choices: list[str]


@dataclass(frozen=True)
class Verdict:
    """How a hero's last prediction came out."""

    hero: str
    prediction: Prediction
    is_fresh: bool


@dataclass(frozen=True)
class Predictions:
    wallop: int
    guesses: dict[int, Guess]
    # By hero, and so the latest is last.
    verdicts: dict[int, Verdict]
    right: int
    made: int

    @property
    def fresh(self) -> Verdict | None:
        return next((verdict for verdict in self.verdicts.values() if verdict.is_fresh), None)


@dataclass(frozen=True)
class Bounces:
    count: int
    is_fresh: bool

    @property
    def gates(self) -> list[range]:
        """Its scratches, in fives."""
        return [range(min(5, self.count - done)) for done in range(0, self.count, 5)]


@dataclass(frozen=True)
class Leaderboard:
    standings: list[scores.Standing]
    points: int
    doubled: bool
    smashed: bool
    # The hero whom the last blow paid.
    scorer: int | None

    @property
    def badge(self) -> str:
        return BADGES[sum(standing.points for standing in self.standings) // self.points % len(BADGES)]


@dataclass(frozen=True)
class Said:
    step: int
    hero: str
    text: str


@dataclass(frozen=True)
class InForce:
    # No plans or marks may be made or shown.
    fog: bool = False
    # Otherwise no screen says what to expect of a hero's move.
    shows_expected: bool = True
    coaching: str = ""
    huddle: Pause | None = None
    quiz: Quiz | None = None
    answer: Answer | None = None
    predictions: Predictions | None = None
    bounces: Bounces | None = None
    second_chances: tuple[int, ...] = ()
    rethink: Said | None = None
    leaderboard: Leaderboard | None = None
    # The mid-battle story has gone up since the last step.
    tells_story: bool = False

    @property
    def holds_play(self) -> bool:
        """No move may be offered."""
        return bool(self.huddle or self.quiz)

    def outranks(self, a_wave: bool) -> bool:
        """Whether its line takes the place of the projector's herald. A wave can be seen without one."""
        guessing = self.predictions and (self.predictions.guesses or self.predictions.fresh)
        is_pressing = self.fog or self.second_chances or self.quiz or guessing
        return bool(self.rethink or self.answer or self.huddle or (a_wave and is_pressing))

    @property
    def huddle_seconds(self) -> int:
        return round(self.huddle.ends - self.huddle.began) if self.huddle else 0

    def may_get_up(self, hero: FighterView) -> bool:
        return hero.id in self.second_chances

    def version_for(self, hero: FighterView) -> str:
        """Changes whenever twists change this hero's own part of their phone."""
        guessing = self.predictions
        own = guessing and (guessing.guesses.get(hero.id), guessing.verdicts.get(hero.id))
        return repr((self.fog, self.shows_expected, bool(self.huddle), self.may_get_up(hero), own))


def in_force(battle: Battle, state: BattleState, view: BattleView, log: Sequence[Entry]) -> InForce:
    if not battle.twists:
        return InForce()
    twisting, step = twisting_of(battle), battle.last_step
    second_chances = tuple(hero.id for hero in twisting.may_get_up(state))
    if state.result:
        return InForce(second_chances=() if battle.closed_at else second_chances)
    record = twisting.record
    last = next((entry for entry in log if entry.exchange and not entry.undone), None)
    struck = last.number if last else None
    bounced = scores.bounces(record)
    return InForce(
        fog=twisting.has(TwistKind.FOG),
        shows_expected=not twisting.has(TwistKind.NO_EXPECTED),
        coaching=(lesson(last.events) if last else FIRST_LESSON) if twisting.has(TwistKind.COACHING) else "",
        huddle=twisting.huddle,
        quiz=None if battle.pending else _quiz(twisting, state, view),
        answer=next((answer for answer in record.answers[-1:] if answer.step == step), None),
        predictions=_predictions(twisting, state, struck),
        bounces=Bounces(len(bounced), any(each.step == struck for each in bounced))
        if twisting.has(TwistKind.BOUNCES)
        else None,
        second_chances=second_chances,
        rethink=_rethink(battle, state, log),
        leaderboard=_leaderboard(twisting, view, step, struck),
        tells_story=bool(battle.story) and twisting.told_story_at(step),
    )


def _quiz(twisting: Twisting, state: BattleState, view: BattleView) -> Quiz | None:
    question = twisting.question(state)
    if question is None or view.acting is None:
        return None
    choices = [question.answer, *question.wrong]
    Random(question.text).shuffle(choices)
    return Quiz(len(twisting.record.answers), view.acting, question.text, choices)


def _predictions(twisting: Twisting, state: BattleState, struck: int | None) -> Predictions | None:
    twist, made = twisting.of(TwistKind.PREDICTIONS), twisting.record.predictions
    if twist is None:
        return None
    verdicts = {
        each.hero: Verdict(state.fighters[each.hero].name, each, each.step == struck) for each in made
    }
    return Predictions(twist.wallop, twisting.record.guesses, verdicts, sum(p.right for p in made), len(made))


def _rethink(battle: Battle, state: BattleState, log: Sequence[Entry]) -> Said | None:
    risen = (
        (entry.number, state.fighters[event.fighter.id])
        for entry in log[: LINGERS + 1]
        for event in entry.events
        if isinstance(event, GotUp) and not entry.undone
    )
    for step, hero in risen:
        if rethink := Rethink.objects.filter(battle=battle, membership=hero.ref).first():
            return Said(step, hero.name, rethink.text)
    return None


def _leaderboard(twisting: Twisting, view: BattleView, step: int, struck: int | None) -> Leaderboard | None:
    record, is_up = twisting.record, twisting.has(TwistKind.LEADERBOARD)
    wrecks = [
        course.twist
        for course in record.courses
        if course.twist.kind is TwistKind.LEADERBOARD and has_ended(course) and not course.switched_off
        if course.end.passed is not None and step <= course.end.passed + LINGERS
    ]
    if not (is_up or wrecks):
        return None
    scorer = next((strike.hero for strike in record.strikes if strike.step == struck and strike.points), None)
    doubled = is_up and twisting.has(TwistKind.DOUBLE_POINTS)
    points = twisting.points or wrecks[0].points
    return Leaderboard(scores.standings(record, view.heroes), points, doubled, not is_up, scorer)
