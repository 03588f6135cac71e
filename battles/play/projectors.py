"""A workshop's projector links."""

from django.db import transaction
from django.db.models import F

from accounts.tokens import new_token
from battles.models import Projector
from battles.play.channels import PROJECTOR, WAITING_ROOM
from workshops.models import Workshop


def projector_of(workshop: Workshop, party: int = 1) -> Projector:
    """With a link that works."""
    edition = workshop.link_edition
    projector = workshop.projectors.get_or_create(party=party, defaults={"link_edition": edition})[0]
    if projector.is_void:
        # Of two facilitators who ask at once, only the first makes the new link.
        still_void = Projector.objects.filter(pk=projector.pk, link_edition__lt=edition)
        still_void.update(token=new_token(), link_edition=edition)
        projector.refresh_from_db(fields=["token", "link_edition"])
    return projector


def projectors_of(workshop: Workshop) -> list[Projector]:
    parties = {1, *workshop.projectors.values_list("party", flat=True)}
    return [projector_of(workshop, party) for party in sorted(parties)]


@transaction.atomic
def refresh(workshop: Workshop) -> None:
    """Have the workshop's projectors and phones drawn again, because they should show something else."""
    WAITING_ROOM.publish(workshop.pk)
    projectors = Projector.objects.filter(workshop=workshop)
    # Locked in one order, so that two parties closing at once cannot deadlock.
    for pk in projectors.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True):
        PROJECTOR.publish(pk)
    projectors.update(revision=F("revision") + 1)


@transaction.atomic
def show_hall(workshop: Workshop, shown: bool) -> None:
    """Turn the first projector, which the room already has open, to the whole hall or back to its party."""
    first = Projector.objects.filter(pk=projector_of(workshop).pk)
    if first.exclude(shows_hall=shown).update(shows_hall=shown):
        refresh(workshop)


def replace_link(projector: Projector) -> None:
    """The old link stops working, also on a screen that has it open."""
    projector.token = new_token()
    projector.save(update_fields=["token"])
    PROJECTOR.publish(projector.pk)


@transaction.atomic
def put_results_away(workshop: Workshop) -> None:
    """The room has moved on from every battle that is closed."""
    if workshop.battles.filter(closed_at__isnull=False, result_put_away=False).update(result_put_away=True):
        refresh(workshop)
