"""The battles that a session's discussion is about."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q

from battles.models import Battle
from battles.screens.endings import ending_of, shared_result
from discussions.debrief.course import Course, course_of
from workshops.models import Session

# Battles further apart than this were fought at different sittings, such as a rehearsal and the day itself.
SITTING = timedelta(hours=3)


@dataclass(frozen=True)
class Party:
    # Empty when there was only this battle.
    name: str
    battle: Battle

    @property
    def course(self) -> Course:
        return course_of(self.battle)


def parties_of(session: Session, near: datetime | None = None) -> list[Party]:
    """Those of the latest sitting, or of the one nearest a time. A party that fought twice is here twice."""
    fought = _sitting(session, near, Q(exchanges__gt=0))
    battles = [(each.projector.party if each.projector else 1, each) for each in fought]
    totals, seen = Counter(number for number, _ in battles), Counter[int]()
    parties = []
    for number, battle in sorted(battles, key=lambda each: (each[0], each[1].pk)):
        seen[number] += 1
        called = battle.party if battle.party_number else f"Party {number}"
        if totals[number] == 1:
            name = called if len(totals) > 1 else ""
        else:
            name = f"{called}, battle {seen[number]}" if len(totals) > 1 else f"Battle {seen[number]}"
        parties.append(Party(name, battle))
    return parties


def ending_heard(session: Session) -> str:
    """In Markdown. A result that was declared before any blow leaves nothing to chart, but counts here."""
    battles = _sitting(session, session.starts_at, Q(exchanges__gt=0) | ~Q(result=""))
    return ending_of(session.topic, shared_result(battles))


def _sitting(session: Session, near: datetime | None, counted: Q) -> list[Battle]:
    begun = session.battles.real().filter(counted).defer("plan")
    fought = list(begun.select_related("projector").prefetch_related("rethinks"))
    if not fought:
        return []
    times = [battle.started_at for battle in fought]
    chosen = min(times, key=lambda time: abs(time - near)) if near else max(times)
    return [battle for battle in fought if abs(battle.started_at - chosen) < SITTING]
