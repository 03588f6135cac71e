"""Changes to a workshop's own row. Each writes only its columns, so that two tabs do not undo each other."""

from collections.abc import Iterable

from workshops.models import Workshop


def save_settings(workshop: Workshop, fields: Iterable[str]) -> None:
    workshop.save(update_fields=list(fields))


def set_joining_open(workshop: Workshop, is_open: bool) -> None:
    workshop.joining_open = is_open
    workshop.save(update_fields=["joining_open"])


def set_archived(workshop: Workshop, archived: bool) -> None:
    workshop.archived = archived
    workshop.save(update_fields=["archived"])
