"""Whoever fights in a session's battle was at the session."""

from collections.abc import Collection

from django.db.models import Q

from battles.models import Battle, BattleHero
from workshops.models import Attendance, Session


def mark_present(battle: Battle, membership_ids: Collection[int]) -> None:
    if battle.session_id is None:
        return
    marked = Attendance.objects.filter(session=battle.session_id).values_list("membership", flat=True)
    absent = set(membership_ids) - set(marked)
    rows = [Attendance(session_id=battle.session_id, membership_id=pk) for pk in absent]
    Attendance.objects.bulk_create(rows, ignore_conflicts=True)
    battle.heroes.filter(membership__in=absent).update(marked_present=True)


def unmark_present(battle: Battle, membership_ids: Collection[int]) -> None:
    """They did not fight in it after all. A tick that the facilitator gave them stays."""
    marked = battle.heroes.filter(membership__in=membership_ids, marked_present=True)
    doubtful = set(marked.values_list("membership", flat=True))
    marked.update(marked_present=False)
    elsewhere = BattleHero.objects.filter(battle__session=battle.session_id, membership__in=doubtful)
    # Another battle that is still open decides for itself, when it closes, whether they fought in it.
    left_unpaid = Q(withdrawn=True, award=None, battle__closed_at__isnull=False)
    elsewhere = elsewhere.exclude(battle=battle).exclude(left_unpaid)
    absent = doubtful - set(elsewhere.values_list("membership", flat=True))
    elsewhere.update(marked_present=True)
    Attendance.objects.filter(session=battle.session_id, membership__in=absent).delete()


def confirm_presence(session: Session) -> None:
    """The facilitator has saved the attendance, so it no longer rests on any battle."""
    BattleHero.objects.filter(battle__session=session).update(marked_present=False)
