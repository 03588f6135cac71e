"""What each kind of evidence counts in one party's battle. Each gives None if there is nothing to show.

None of them names a hero, so the room is never handed a ranking.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from battles.play.twist_record import twisting_of
from battles.rules import Fighter
from battles.rules import events as e
from battles.twists import TwistKind
from battles.twists.record import Guess
from battles.wording.nudges import HINTS, nudge_label
from battles.wording.sentences import nudge_effect
from discussions.debrief.parties import Party


@dataclass(frozen=True)
class Share:
    part: int
    whole: int

    @classmethod
    def of(cls, facts: Iterable[bool]) -> "Share":
        listed = list(facts)
        return cls(sum(listed), len(listed))

    @property
    def percent(self) -> int:
        return round(100 * self.part / self.whole) if self.whole else 0

    @property
    def rest(self) -> int:
        return self.whole - self.part


@dataclass(frozen=True)
class RoundOfTargets:
    number: int
    foes: tuple[Fighter, ...]
    in_fog: bool


@dataclass(frozen=True)
class Targets:
    rounds: tuple[RoundOfTargets, ...]

    @property
    def most(self) -> int:
        return max(len(each.foes) for each in self.rounds)

    @property
    def lines(self) -> list[str]:
        return [f"Different foes attacked in round {each.number}: {len(each.foes)}." for each in self.rounds]


def targets(party: Party) -> Targets | None:
    """A skill that strikes several foes at once is no choice between them, so it is left out."""
    course = party.course
    aimed: defaultdict[int, set[int]] = defaultdict(set)
    for beat, attack in course.attacks():
        if len(attack.blows) == 1:
            aimed[beat.round].add(attack.blows[0].target.id)
    if not aimed:
        return None
    foggy = {each.round for each in twisting_of(party.battle).record.strikes if TwistKind.FOG in each.under}
    return Targets(
        tuple(
            RoundOfTargets(
                number, tuple(course.fighters[foe] for foe in sorted(aimed[number])), number in foggy
            )
            for number in range(1, max(aimed) + 1)
        )
    )


@dataclass(frozen=True)
class Bounces:
    # Whether each blow bounced.
    in_order: tuple[bool, ...]
    # One foe of each kind that turned a blow, with how that kind fared, most first.
    foes: tuple[tuple[Fighter, Share], ...]

    @property
    def total(self) -> Share:
        return Share.of(self.in_order)

    @property
    def lines(self) -> list[str]:
        return [
            f"Blows that bounced off: {self.total.part} of {self.total.whole}.",
            *(f"Off {foe.card_name}: {share.part} of {share.whole}." for foe, share in self.foes),
        ]


def bounces(party: Party) -> Bounces | None:
    course = party.course
    blows = [
        (course.fighters[blow.target.id], attack.bounced(blow))
        for _, attack in course.attacks()
        for blow in attack.blows
    ]
    kinds = {foe.card_name: foe for foe, bounced in blows if bounced}
    foes = [
        (foe, Share.of(it for each, it in blows if each.card_name == name)) for name, foe in kinds.items()
    ]
    foes.sort(key=lambda each: -each[1].part)
    return Bounces(tuple(bounced for _, bounced in blows), tuple(foes)) if blows else None


@dataclass(frozen=True)
class Rethinks:
    got_up: int
    typed: tuple[str, ...]

    @property
    def unwritten(self) -> int:
        return max(0, self.got_up - len(self.typed))

    @property
    def lines(self) -> list[str]:
        return [f"Heroes who got up again: {self.got_up}.", *(f"“{text}”" for text in self.typed)]


def rethinks(party: Party) -> Rethinks | None:
    """Words whose second chance was undone are left out."""
    course = party.course
    players = [course.fighters[event.fighter.id].ref for _, event in course.every(e.GotUp)]
    if not players:
        return None
    typed = tuple(each.text for each in party.battle.rethinks.all() if each.membership_id in players)
    return Rethinks(len(players), typed)


@dataclass(frozen=True)
class Predictions:
    right: Share
    # How often each guess came true.
    scratches: Share
    wallops: Share
    earlier: Share
    later: Share

    @property
    def lines(self) -> list[str]:
        return [
            f"Predictions that were right: {self.right.part} of {self.right.whole}.",
            f"Right about a scratch: {self.scratches.part} of {self.scratches.whole}.",
            f"Right about a wallop: {self.wallops.part} of {self.wallops.whole}.",
        ]


def predictions(party: Party) -> Predictions | None:
    made = twisting_of(party.battle).record.predictions
    if not made:
        return None
    half = len(made) // 2
    return Predictions(
        right=Share.of(each.right for each in made),
        scratches=Share.of(each.right for each in made if each.guess is Guess.SCRATCH),
        wallops=Share.of(each.right for each in made if each.guess is Guess.WALLOP),
        earlier=Share.of(each.right for each in made[:half]),
        later=Share.of(each.right for each in made[half:]),
    )


@dataclass(frozen=True)
class Aim:
    label: str
    # The blows at foes who were worth points, which is any but a boss.
    for_points: Share
    # The blows that were struck while both sorts of foe stood.
    with_a_choice: int


@dataclass(frozen=True)
class Leaderboard:
    aims: tuple[Aim, Aim]

    @property
    def lines(self) -> list[str]:
        return [
            f"{aim.label}, blows at foes worth points: {aim.for_points.part} of {aim.for_points.whole}."
            for aim in self.aims
        ]


def leaderboard(party: Party) -> Leaderboard | None:
    course, strikes = party.course, twisting_of(party.battle).record.strikes
    scored = {strike.step for strike in strikes if TwistKind.LEADERBOARD in strike.under}
    if not scored:
        return None
    stood = {beat.number: before.foes for before, beat in zip(course.beats, course.beats[1:], strict=False)}

    def aim(label: str, under_the_board: bool) -> Aim:
        own = [strike for strike in strikes if (strike.step in scored) is under_the_board]
        sorts = [{course.fighters[foe].boss for foe in stood[strike.step]} for strike in own]
        for_points = Share.of(not course.fighters[strike.foe].boss for strike in own)
        return Aim(label, for_points, sum(len(each) > 1 for each in sorts))

    return Leaderboard((aim("With the leaderboard", True), aim("Without it", False)))


class Steering(StrEnum):
    EASIER = "easier"
    HARDER = "harder"
    HINT = "hint"


@dataclass(frozen=True)
class Steer:
    round: int
    way: Steering
    title: str
    text: str


@dataclass(frozen=True)
class Nudges:
    steers: Sequence[Steer]

    @property
    def lines(self) -> list[str]:
        return [f"Round {each.round}. {each.title}. {each.text}" for each in self.steers]


def nudges(party: Party) -> Nudges | None:
    steers = []
    for beat, event in party.course.every(e.Bend):
        if isinstance(event, e.Nudged):
            way = Steering.EASIER if event.nudge.eases else Steering.HARDER
            steers.append(Steer(beat.round, way, nudge_label(event), nudge_effect(event)))
        elif isinstance(event, e.Hinted):
            steers.append(Steer(beat.round, Steering.HINT, "A hint", HINTS[event.hint]))
    return Nudges(steers) if steers else None
