"""Starting a battle, and throwing away one that was started by mistake."""

from collections.abc import Sequence

from django.db import transaction

from battles import rules
from battles.models import Battle, Encounter, Projector
from battles.play import channels, projectors, twist_record
from battles.play.enlisting import enlist, release
from battles.play.log import story_of
from battles.play.presence import unmark_present
from battles.play.record import Seen, reload
from battles.play.timing import timing_of
from battles.twists import Twist
from tabletop import steps
from tabletop.engine import IllegalMove
from tabletop.models.log import Game
from workshops.models import Session, Workshop

HAND_PICKED = "A skirmish"


@transaction.atomic
def start_battle(
    workshop: Workshop,
    lineup: rules.Lineup,
    *,
    session: Session | None = None,
    encounter: Encounter | None = None,
    one_of_several: bool = False,
    twists: Sequence[Twist] = (),
    unattended: bool = False,
    party_number: int = 0,
    party_name: str = "",
    **options: object,
) -> Battle:
    """One party's battle, on its own projector or the first that is free. `options` are Battle fields."""
    state, events = rules.start(lineup)
    screen = _free_projector(workshop, party_number)
    name = encounter.name if encounter else HAND_PICKED
    if party_name:
        name = f"{party_name}: {name}"
    elif one_of_several or screen.party > 1:
        name = f"{name}, party {screen.party}"
    battle = Battle(
        workshop=workshop,
        game=steps.begin(rules.ENGINE, state, events),
        name=name,
        party_number=screen.party if one_of_several else 0,
        party_name=party_name,
        session=session,
        encounter=encounter,
        projector=screen,
        story=story_of(events),
        **options,
    )
    if twists:
        twist_record.begin(battle, state, twists, unattended)
    battle.save()
    enlist(battle, state)
    return battle


def discard(battle: Battle, seen: Seen) -> None:
    """Leave no trace of a battle in which nothing has happened, or everything has been undone."""
    with steps.locked(battle.game_id, seen) as step:
        reload(battle)
        if step.undo_to is not None and not timing_of(battle).awaits_start:
            raise IllegalMove("This battle has begun. Call time and close it instead.")
        members = set(battle.heroes.values_list("membership", flat=True))
        unmark_present(battle, members)
        Game.objects.filter(pk=battle.game_id).delete()
        release(members)
        channels.publish(battle)
        projectors.refresh(battle.workshop)


def numbers_in_use(workshop: Workshop) -> set[int]:
    """Those of the parties whose battles have not been closed."""
    return set(Battle.objects.running().filter(workshop=workshop).values_list("projector__party", flat=True))


def _free_projector(workshop: Workshop, wanted: int) -> Projector:
    taken = numbers_in_use(workshop)
    is_free = wanted and wanted not in taken
    return projectors.projector_of(
        workshop, wanted if is_free else min(set(range(1, len(taken) + 2)) - taken)
    )
