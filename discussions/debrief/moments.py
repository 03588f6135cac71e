"""The moments that the chart marks. Their sentences are its text equivalent."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from battles.rules import events as e
from battles.screens.notices import leader_of, roll_call
from battles.wording.sentences import sentence
from discussions.debrief.course import Course


class MomentKind(StrEnum):
    WAVE = "wave"
    HERO_FELL = "hero-fell"
    FOE_FELL = "foe-fell"
    GOT_UP = "got-up"
    NUDGE = "nudge"
    TURN = "turn"


@dataclass(frozen=True)
class Moment:
    # An index of the course's beats.
    beat: int
    round: int
    kind: MomentKind
    text: str
    # Whether it is drawn on the party's line or the foes'.
    of_party: bool
    art: str = ""


def moments_of(course: Course) -> list[Moment]:
    found = [moment for place in range(len(course.beats)) for moment in _of_beat(course, place)]
    turn = turning_point(course)
    return sorted([*found, turn], key=lambda moment: moment.beat) if turn else found


def turning_point(course: Course) -> Moment | None:
    """Where the lines last crossed, or else where they came closest. A battle may have neither."""
    gaps = [beat.party_health - beat.foes_health for beat in course.beats]
    if not gaps[-1]:
        return None
    party_leads = gaps[-1] > 0
    leads = gaps if party_leads else [-gap for gap in gaps]
    if behind := [place for place, lead in enumerate(leads) if lead <= 0]:
        place = behind[-1] + 1
        text = (
            "The party drew ahead, and stayed there."
            if party_leads
            else "The foes drew ahead, and stayed there."
        )
    else:
        place = min(range(len(leads)), key=lambda place: (leads[place], -place))
        if place in (0, len(leads) - 1):
            return None
        beat = course.beats[place]
        text = (
            f"The foes came closest, with {beat.foes_health} health to the party’s {beat.party_health}."
            if party_leads
            else f"The party came closest, with {beat.party_health} health to the foes’ {beat.foes_health}."
        )
    return Moment(place, course.beats[place].round, MomentKind.TURN, text, of_party=party_leads)


def _of_beat(course: Course, place: int) -> Iterator[Moment]:
    round_ = course.beats[place].round
    for event in course.beats[place].events:
        match event:
            case e.RoundBegan():
                round_ = event.round
            case e.WaveEntered() if event.foes:
                foes = [course.fighters[foe.id] for foe in event.foes]
                leader = leader_of(foes)
                text = f"In came {roll_call(foes)}." if place else f"The party faced {roll_call(foes)}."
                yield Moment(place, round_, MomentKind.WAVE, text, False, leader.art)
            case e.Changed(change="fell"):
                fighter = course.fighters[event.fighter.id]
                kind = MomentKind.HERO_FELL if fighter.hero else MomentKind.FOE_FELL
                yield Moment(place, round_, kind, f"{fighter.name} fell.", fighter.hero)
            case e.GotUp():
                yield Moment(place, round_, MomentKind.GOT_UP, f"{event.fighter.name} got up again.", True)
            case e.Nudged():
                text = sentence(event)
                yield Moment(
                    place, round_, MomentKind.NUDGE, text, course.fighters[event.fighters[0].id].hero
                )
