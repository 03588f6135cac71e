"""Ratings over time, for one hero or for a whole party added together."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, Sum
from django.db.models.functions import TruncDate

from characters.heroes import Hero
from characters.rules.ratings import Ratings
from crystals.amounts import RATINGS
from crystals.models import Award

# With the start, as many columns as a phone has room to label.
MAX_DAYS = 6


@dataclass(frozen=True)
class Column:
    # None for the start.
    day: date | None
    ratings: Ratings


@dataclass(frozen=True)
class Growth:
    columns: list[Column]

    @property
    def level(self) -> int:
        return self.columns[-1].ratings.level

    @property
    def gained(self) -> int:
        return self.level - self.columns[0].ratings.level


def growth_of(heroes: Collection[Hero]) -> Growth:
    """The start, then the end of each day that brought crystals, in the current time zone."""
    ratings = sum((hero.character.starting_ratings for hero in heroes), Ratings())
    start = Column(None, ratings)
    awards = Award.objects.standing().filter(membership__in=[hero.membership.pk for hero in heroes])
    by_day = awards.values_list(TruncDate("created_at")).annotate(*map(Sum, RATINGS)).order_by()
    days = []
    for day, *gains in sorted(by_day):
        if any(gains):
            ratings += Ratings(*gains)
            days.append(Column(day, ratings))
    if len(days) > MAX_DAYS:
        days = [days[len(days) * step // MAX_DAYS - 1] for step in range(1, MAX_DAYS + 1)]
    return Growth([start, *days])


def ratings_before(award: Award, hero: Hero) -> Ratings:
    """Where the hero stood when the award came, leaving out whatever has been revoked since."""
    earlier = Q(created_at__lt=award.created_at) | Q(created_at=award.created_at, pk__lt=award.pk)
    awards = hero.membership.awards.standing().filter(earlier)
    return sum((Ratings(*gains) for gains in awards.values_list(*RATINGS)), hero.character.starting_ratings)
