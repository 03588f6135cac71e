"""Twists as an encounter and a campaign file hold them. The names of the fields are the file format."""

from collections.abc import Iterable
from enum import StrEnum

import msgspec


class TwistKind(StrEnum):
    NOTE = "note"
    COACHING = "coaching"
    NO_EXPECTED = "no_expected"
    FOG = "fog"
    HUDDLE = "huddle"
    BOUNCES = "bounces"
    SECOND_CHANCE = "second_chance"
    PREDICTIONS = "predictions"
    QUIZ = "quiz"
    LEADERBOARD = "leaderboard"
    DOUBLE_POINTS = "double_points"


# These change the game's rules, so a workshop that keeps to the original ones plays without them.
HOUSE_RULES = frozenset({TwistKind.SECOND_CHANCE})


class Written(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Moment(Written, frozen=True):
    """When a round begins or a wave enters, whichever is first. A later wave stands in for one left out."""

    round: int | None = None
    wave: int | None = None
    # Nothing happens until the facilitator says so. A round or wave then only brings up the cue.
    word: bool = False
    # What the console tells the facilitator.
    note: str = ""
    # The topic's mid-battle story is told with it.
    story: bool = False

    @property
    def is_timed(self) -> bool:
        return self.round is not None or self.wave is not None


class Question(Written, frozen=True):
    text: str
    answer: str
    wrong: tuple[str, ...]


class Twist(Written, frozen=True):
    """With its moments left empty it lasts for the whole battle."""

    kind: TwistKind
    starts: Moment = Moment()
    ends: Moment = Moment()
    # Each of these is read by one kind: a huddle, predictions, a leaderboard and a quiz.
    seconds: int = 120
    wallop: int = 10
    points: int = 10
    questions: tuple[Question, ...] = ()


def pause_seconds(twists: Iterable[Twist]) -> int:
    """The time that is sure to go on huddles."""
    huddles = [twist for twist in twists if twist.kind is TwistKind.HUDDLE]
    return sum(twist.seconds for twist in huddles if twist.starts.is_timed or not twist.starts.word)


def has_second_chances(twists: Iterable[Twist]) -> bool:
    return any(twist.kind is TwistKind.SECOND_CHANCE for twist in twists)
