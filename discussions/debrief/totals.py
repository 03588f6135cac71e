"""One sentence for the whole room, for when there are too many parties to take in one by one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import mean

from discussions.debrief.findings import (
    Bounces,
    Leaderboard,
    Nudges,
    Predictions,
    Rethinks,
    Share,
    Steering,
    Targets,
)


def _added(shares: Iterable[Share]) -> Share:
    return Share(*map(sum, zip(*((share.part, share.whole) for share in shares), strict=True)))


def targets(found: Sequence[Targets]) -> str:
    first = mean(len(each.rounds[0].foes) for each in found)
    if not (second := [len(each.rounds[1].foes) for each in found if len(each.rounds) > 1]):
        return f"On average, a party attacked {first:.1f} foes in round 1."
    return f"On average, a party attacked {first:.1f} foes in round 1, and {mean(second):.1f} in round 2."


def bounces(found: Sequence[Bounces]) -> str:
    total = _added(each.total for each in found)
    return f"In all, {total.part} of {total.whole} blows bounced off."


def rethinks(found: Sequence[Rethinks]) -> str:
    return f"Second chances taken in all: {sum(each.got_up for each in found)}."


def predictions(found: Sequence[Predictions]) -> str:
    total = _added(each.right for each in found)
    return f"In all, {total.part} of {total.whole} predictions came true."


def leaderboard(found: Sequence[Leaderboard]) -> str:
    under, after = (_added(each.aims[place].for_points for each in found) for place in (0, 1))
    if not after.whole:
        return f"With the leaderboard, {under.percent}% of blows went for points."
    return f"Blows at foes worth points: {under.percent}% with the leaderboard, and {after.percent}% without."


def nudges(found: Sequence[Nudges]) -> str:
    ways = Counter(steer.way for each in found for steer in each.steers)
    easier, harder, hints = ways[Steering.EASIER], ways[Steering.HARDER], ways[Steering.HINT]
    return f"In all: {easier} to make it easier, {harder} to make it harder, and {hints} as hints."
