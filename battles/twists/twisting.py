"""A battle's twists as they run. It changes the record that it is given, and is told the time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from battles.rules import BattleState, Event, Fighter, Result
from battles.rules.events import Struck
from battles.twists.kinds import Moment, Question, Twist, TwistKind
from battles.twists.record import Course, Guess, Passage, Pause, Prediction, Record, Strike

# These stop the room, so their story comes first. Any other story tells of what has just happened.
_STORY_FIRST = (TwistKind.HUDDLE, TwistKind.QUIZ)


@dataclass(frozen=True)
class Edge:
    """One end of one twist."""

    course: Course
    is_start: bool

    @property
    def moment(self) -> Moment:
        return self.course.twist.starts if self.is_start else self.course.twist.ends

    @property
    def passage(self) -> Passage:
        return self.course.start if self.is_start else self.course.end

    @property
    def has_happened(self) -> bool:
        passage = self.passage
        return passage.given is not None or (passage.came is not None and not self.moment.word)

    @property
    def is_live(self) -> bool:
        """A start matters until the twist has ended, and an end once it has started."""
        course = self.course
        return not course.switched_off and (not has_ended(course) if self.is_start else has_started(course))

    @property
    def awaits_word(self) -> bool:
        return self.is_live and self.passage.came is not None and not self.has_happened

    @property
    def story_comes_first(self) -> bool:
        return self.is_start and self.course.twist.kind in _STORY_FIRST


def has_started(course: Course) -> bool:
    return Edge(course, True).has_happened


def has_ended(course: Course) -> bool:
    return Edge(course, False).has_happened and not course.revived


def is_in_force(course: Course) -> bool:
    return not course.switched_off and has_started(course) and not has_ended(course)


class Twisting:
    def __init__(self, record: Record) -> None:
        self.record = record

    def edges(self) -> Iterator[tuple[int, Edge]]:
        for index, course in enumerate(self.record.courses):
            yield from ((index, Edge(course, True)), (index, Edge(course, False)))

    def course_of(self, kind: TwistKind) -> Course | None:
        return next((c for c in self.record.courses if c.twist.kind is kind and is_in_force(c)), None)

    def of(self, kind: TwistKind) -> Twist | None:
        course = self.course_of(kind)
        return course.twist if course else None

    def has(self, kind: TwistKind) -> bool:
        return self.course_of(kind) is not None

    @property
    def huddle(self) -> Pause | None:
        return self.record.pauses[-1] if self.has(TwistKind.HUDDLE) else None

    def told_story_at(self, step: int) -> bool:
        passages = (edge.passage for _, edge in self.edges())
        return any(each.story_told and step in (each.came, each.given) for each in passages)

    def points_for(self, foe: Fighter) -> int:
        """A boss is worth nothing, so the score pulls against what the party came to do."""
        return 0 if foe.boss else self.points

    @property
    def points(self) -> int:
        board = self.of(TwistKind.LEADERBOARD)
        return board.points * (2 if self.has(TwistKind.DOUBLE_POINTS) else 1) if board else 0

    def question(self, state: BattleState) -> Question | None:
        """What the acting hero must answer first. Nobody is asked twice in a round, even after an undo."""
        quiz, answers = self.of(TwistKind.QUIZ), self.record.answers
        if not quiz or state.result or state.has_acted or self.huddle:
            return None
        asked = any((answer.round, answer.hero) == (state.round, state.acting) for answer in answers)
        if asked or not state.fighters[state.acting].hero:
            return None
        return quiz.questions[len(answers) % len(quiz.questions)]

    def may_get_up(self, state: BattleState) -> list[Fighter]:
        """The last to fall may too, though that had seemed to be the end."""
        is_wiped_out = state.result is Result.LOST and not state.side(True)
        if not self.has(TwistKind.SECOND_CHANCE) or (state.result and not is_wiped_out):
            return []
        return [hero for hero in state.fallen_heroes() if not hero.got_up]

    def count(self, step: int, state: BattleState, events: Sequence[Event], round_: int) -> None:
        """Keep a step's blows, under the twists that were in force as they were struck."""
        under = tuple(kind for kind in TwistKind if kind is not TwistKind.NOTE and self.has(kind))
        for event in events:
            if isinstance(event, Struck) and state.fighters[event.actor.id].hero:
                self.record.strikes += [
                    Strike(
                        step,
                        round_,
                        event.actor.id,
                        blow.target.id,
                        blow.damage,
                        bounced=event.bounced(blow),
                        finishing=not blow.health,
                        points=0 if blow.health else self.points_for(state.fighters[blow.target.id]),
                        under=under,
                    )
                    for blow in event.blows
                ]
                self._judge(step, event)

    def _judge(self, step: int, attack: Struck) -> None:
        guess, twist = self.record.guesses.pop(attack.actor.id, None), self.of(TwistKind.PREDICTIONS)
        if guess and twist:
            hardest = max(attack.blows, key=lambda blow: blow.damage)
            result = Guess.WALLOP if hardest.damage >= twist.wallop else Guess.SCRATCH
            self.record.predictions.append(
                Prediction(step, attack.actor.id, hardest.target.id, hardest.damage, guess, result)
            )

    def arrive(self, step: int, round_: int, wave: int, is_new_round: bool = True) -> None:
        """Note the moments that have come. `wave` is the latest that entered with this step, or 0."""
        for _, edge in self.edges():
            moment, start = edge.moment, Edge(edge.course, True)
            by_round = round_ >= (moment.round or round_ + 1)
            by_wave = wave >= (moment.wave or wave + 1)
            if not edge.is_start and start.moment.word and edge.course.twist.kind is not TwistKind.NOTE:
                # It waits for a late word, and then for a new round or wave. A note's end withdraws it.
                has_come = not start.awaits_word and (by_wave or (by_round and is_new_round))
            elif moment.is_timed:
                has_come = by_round or by_wave
            else:
                has_come = edge.is_start and not moment.word
            if has_come and edge.passage.came is None:
                edge.passage.came = step

    def settle(self, step: int, now: float) -> str:
        """Carry out whatever is due. Returns the story if this is its moment."""
        story = ""
        for _, edge in self.edges():
            passage = edge.passage
            if self.record.unattended and edge.awaits_word:
                passage.given = step
            if not edge.is_live:
                continue
            if edge.has_happened and passage.passed is None:
                passage.passed = step
                if edge.is_start and edge.course.twist.kind is TwistKind.HUDDLE:
                    self._start_huddle(edge.course, step, now)
            is_told = edge.has_happened or (edge.awaits_word and edge.story_comes_first)
            if edge.moment.story and is_told and not passage.story_told:
                passage.story_told, story = True, self.record.story
        return story

    def _start_huddle(self, course: Course, step: int, now: float) -> None:
        # It goes on through an undo of the step that brought it.
        course.start.given = step
        self.record.pauses.append(Pause(now, now + course.twist.seconds))

    def end_huddle(self, step: int, now: float) -> None:
        while (course := self.course_of(TwistKind.HUDDLE)) and (pause := self.huddle):
            self.record.pauses[-1] = Pause(pause.began, min(now, pause.ends))
            course.end.came = course.end.given = step

    def start(self, course: Course, step: int, now: float) -> None:
        """The facilitator's word. A twist that has ended comes back, and stays until it is stopped."""
        if course.twist.kind is TwistKind.HUDDLE:
            self.end_huddle(step, now)
            course.end, course.start.passed = Passage(), None
        course.switched_off, course.revived = False, Edge(course, False).has_happened
        course.start.given, course.start.note_read = step, True

    def end(self, course: Course, step: int, now: float) -> None:
        if course.twist.kind is TwistKind.HUDDLE:
            self.end_huddle(step, now)
            return
        course.revived, course.end.passed = False, None
        course.end.given, course.end.note_read = step, True

    def switch_off(self, course: Course, step: int, now: float) -> None:
        """It goes without ceremony, and its notes go with it."""
        if course is self.course_of(TwistKind.HUDDLE):
            self.end_huddle(step, now)
        course.switched_off = True

    def go_back(self, step: int) -> None:
        """An undo has restored this step. A prediction that it takes back stands for the next try."""
        record = self.record
        record.strikes = [strike for strike in record.strikes if strike.step <= step]
        record.guesses |= {each.hero: each.guess for each in record.predictions if each.step > step}
        record.predictions = [each for each in record.predictions if each.step <= step]
        for _, edge in self.edges():
            passage = edge.passage
            if passage.came is not None and passage.came > step and passage.given is None:
                passage.came = passage.passed = None

    def forget(self, heroes: set[int]) -> None:
        record = self.record
        record.guesses = {hero: guess for hero, guess in record.guesses.items() if hero not in heroes}
        record.left_lying = [hero for hero in record.left_lying if hero not in heroes]
