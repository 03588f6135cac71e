"""Pairs and small groups."""

import random
from collections.abc import Sequence

from battles.models import BattleHero
from workshops.models import MembershipQuerySet, Session


def present_at(session: Session) -> MembershipQuerySet:
    """Those who were marked present, or everyone if no attendance was taken."""
    participants = session.workshop.memberships.participants()
    present = participants.filter(attendances__session=session)
    return present if present.exists() else participants


def free_to_talk(session: Session) -> MembershipQuerySet:
    """Those present, but for any party that fights on while the others begin the discussion."""
    fighting = BattleHero.objects.fighting().filter(battle__session=session, battle__result="")
    present = present_at(session)
    free = present.exclude(pk__in=fighting.values("membership"))
    # If that is everybody, the room has left its battle unfinished and is talking.
    return free if free.exists() else present


def deal(people: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
    """Nobody is left alone: when the numbers do not divide, some groups are one larger or smaller."""
    shuffled = rng.sample(people, len(people))
    count = max(1, (len(people) + (size - 1) // 2) // size)
    return [shuffled[start::count] for start in range(count)] if people else []
