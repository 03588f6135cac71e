from workshops.models import Workshop


def lock_workshop(workshop_id: int) -> None:
    """Changes to one workshop's people, content and battles take turns, until the transaction ends."""
    Workshop.objects.select_for_update(no_key=True).get(pk=workshop_id)
