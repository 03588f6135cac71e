"""What each kind of twist is called, what it does, and what its buttons say."""

from typing import NamedTuple

from battles.twists.kinds import Twist, TwistKind


class Words(NamedTuple):
    name: str
    meaning: str
    start: str
    end: str


WORDS = {
    TwistKind.NOTE: Words(
        "Note", "A cue on the console, which can bring the mid-battle story with it.", "Go ahead", "Done"
    ),
    TwistKind.COACHING: Words(
        "Coaching",
        "Every screen explains each sum, as the practice battle does.",
        "Start the coaching",
        "Stop the coaching",
    ),
    TwistKind.NO_EXPECTED: Words(
        "Expected damage hidden",
        "No screen says what to expect of a hero’s move.",
        "Hide expected damage",
        "Show expected damage",
    ),
    TwistKind.FOG: Words(
        "Fog", "Nobody can plan, point or see anyone else’s plan.", "Bring down the fog", "Lift the fog"
    ),
    TwistKind.HUDDLE: Words(
        "Huddle",
        "Play stops while the party talks, with a timer on every screen.",
        "Start the huddle",
        "End the huddle",
    ),
    TwistKind.BOUNCES: Words(
        "Count of bounces",
        "The room sees how many of the heroes’ blows have bounced off.",
        "Start counting",
        "Stop counting",
    ),
    TwistKind.SECOND_CHANCE: Words(
        "Second chance",
        "Once each, a fallen hero who says what they would do differently gets up with half their health. "
        "It is a house rule.",
        "Offer second chances",
        "Stop second chances",
    ),
    TwistKind.PREDICTIONS: Words(
        "Predictions",
        "Players predict a scratch or a wallop, and see if they were right.",
        "Start the predictions",
        "Stop the predictions",
    ),
    TwistKind.QUIZ: Words(
        "Quiz",
        "Each hero answers a question before their turn, and then acts whether right or wrong.",
        "Start the quiz",
        "Stop the quiz",
    ),
    TwistKind.LEADERBOARD: Words(
        "Leaderboard",
        "A blow that finishes any foe but a boss scores points. When it ends, it is smashed.",
        "Lower the leaderboard",
        "Smash the leaderboard",
    ),
    TwistKind.DOUBLE_POINTS: Words(
        "Double points", "The leaderboard pays twice as much.", "Double the points", "Stop doubling"
    ),
}
# The leaderboard hands these out in turn.
BADGES = (
    "New badge: Finisher!",
    "New badge: Thought Leader!",
    "New badge: Impact!",
    "New badge: Self-Starter!",
    "New badge: Synergy!",
    "New badge: Exceeds Expectations!",
    "New badge: Badge Collector!",
)


def start_label(twist: Twist) -> str:
    is_only_the_story = twist.kind is TwistKind.NOTE and twist.starts.story
    return "Put up the story" if is_only_the_story else WORDS[twist.kind].start
