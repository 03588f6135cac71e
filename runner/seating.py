"""Who sits with whom: the parties that a workshop keeps from week to week, and the list that copies out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction

from battles.wording.parties import colour_of, usual_name
from runner.models import Party, Seat
from workshops.models import Membership, Workshop


@dataclass(frozen=True)
class Table:
    """One party, with its people."""

    number: int
    name: str
    people: Sequence[Membership]

    @property
    def colour(self) -> str:
        return colour_of(self.number)


def kept_seats(workshop: Workshop) -> dict[int, int]:
    seats = Seat.objects.filter(workshop=workshop, membership__removed_at=None)
    return dict(seats.values_list("membership", "party__number"))


def kept_names(workshop: Workshop) -> dict[int, str]:
    return dict(Party.objects.filter(workshop=workshop).values_list("number", "name"))


@transaction.atomic
def keep(workshop: Workshop, tables: Sequence[Table]) -> None:
    """Someone who is away today keeps the seat that they had."""
    Party.objects.bulk_create(
        [Party(workshop=workshop, number=table.number, name=table.name) for table in tables],
        update_conflicts=True,
        unique_fields=["workshop", "number"],
        update_fields=["name"],
    )
    ids = dict(Party.objects.filter(workshop=workshop).values_list("number", "pk"))
    Seat.objects.bulk_create(
        [
            Seat(workshop=workshop, membership=person, party_id=ids[table.number])
            for table in tables
            for person in table.people
        ],
        update_conflicts=True,
        unique_fields=["workshop", "membership"],
        update_fields=["party"],
    )


def name_for(number: int, typed: str) -> str:
    return " ".join(typed.replace("\0", "").split()) or usual_name(number)


def as_text(tables: Iterable[Table]) -> str:
    """One line a party, to paste into a slide or a video call's chat."""
    return "\n".join(
        f"{table.number}. {table.name}: {', '.join(person.name for person in table.people)}"
        for table in tables
    )
