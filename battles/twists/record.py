"""What a battle keeps of its twists. It names heroes by fighter id, and holds nobody's typed words."""

from enum import StrEnum

import msgspec

from battles.twists.kinds import Twist, TwistKind


class Guess(StrEnum):
    SCRATCH = "scratch"
    WALLOP = "wallop"


class Passage(msgspec.Struct, omit_defaults=True):
    """What has become of one moment. An undo takes back only its coming: what was said stays said."""

    # The steps at which it came, and at which the word for it was given.
    came: int | None = None
    given: int | None = None
    # The step at which it first took effect.
    passed: int | None = None
    note_read: bool = False
    story_told: bool = False


class Course(msgspec.Struct, omit_defaults=True):
    twist: Twist
    start: Passage = msgspec.field(default_factory=Passage)
    end: Passage = msgspec.field(default_factory=Passage)
    switched_off: bool = False
    # The facilitator has brought it back after its end.
    revived: bool = False


class Strike(msgspec.Struct, frozen=True, array_like=True):
    """One blow of a hero's."""

    step: int
    round: int
    hero: int
    foe: int
    damage: int
    bounced: bool
    finishing: bool
    points: int
    under: tuple[TwistKind, ...]


class Prediction(msgspec.Struct, frozen=True, array_like=True):
    step: int
    hero: int
    foe: int
    damage: int
    guess: Guess
    result: Guess

    @property
    def right(self) -> bool:
        return self.guess is self.result


class Answer(msgspec.Struct, frozen=True, array_like=True):
    step: int
    round: int
    hero: int
    # The right answer, and whether it was the one given.
    answer: str
    right: bool


class Pause(msgspec.Struct, frozen=True, array_like=True):
    """A huddle, in seconds since 1970."""

    began: float
    ends: float


class Record(msgspec.Struct, omit_defaults=True):
    courses: list[Course] = []
    # The topic's mid-battle story.
    story: str = ""
    # Nobody is at the console, so a cue's word is given as soon as its moment comes.
    unattended: bool = False
    strikes: list[Strike] = []
    predictions: list[Prediction] = []
    # By hero, what they expect of their next attack.
    guesses: dict[int, Guess] = {}
    answers: list[Answer] = []
    pauses: list[Pause] = []
    # The fallen heroes about whom the console has stopped asking.
    left_lying: list[int] = []
