"""Starting a battle, and throwing away one that was started by mistake."""

from collections.abc import Sequence

from django.db import transaction

from battles import rules
from battles.models import Battle, Encounter, Projector
from battles.play import feeds, projectors
from battles.play.enlisting import check_free, enlist, release
from battles.play.log import story_of
from battles.play.record import Seen
from battles.rules.tactics import Tactic
from battles.runner.running import make_way_for_battle
from tabletop import steps
from tabletop.engine import IllegalMove
from tabletop.models.log import Game
from workshops.models import Attendance, Session, Workshop

HAND_PICKED = "A skirmish"


@transaction.atomic
def start_battles(
    workshop: Workshop,
    lineups: Sequence[rules.Lineup],
    *,
    session: Session | None = None,
    encounter: Encounter | None = None,
    typed_dice: bool = False,
    tactic: Tactic = Tactic.SPREAD,
    foes_play_themselves: bool = False,
) -> list[Battle]:
    """A battle for each party. The foes of all but the first play themselves until someone takes over."""
    members = [hero.ref for lineup in lineups for hero in lineup.heroes if hero.ref]
    # Two clicks on Start queue here, and the second finds the heroes already fighting.
    check_free(workshop.pk, members)
    battles: list[Battle] = []
    for lineup in lineups:
        state, events = rules.start(lineup)
        screen = _free_projector(workshop)
        name = encounter.name if encounter else HAND_PICKED
        battle = Battle.objects.create(
            workshop=workshop,
            game=steps.begin(rules.ENGINE, state, events),
            name=f"{name}, party {screen.party}" if len(lineups) > 1 or screen.party > 1 else name,
            session=session,
            encounter=encounter,
            projector=screen,
            typed_dice=typed_dice,
            tactic=tactic,
            foes_play_themselves=foes_play_themselves or bool(battles),
            story=story_of(events),
        )
        enlist(battle, state)
        battles.append(battle)
    if session:
        present = [Attendance(session=session, membership_id=pk) for pk in members]
        Attendance.objects.bulk_create(present, ignore_conflicts=True)
    make_way_for_battle(workshop, session)
    projectors.refresh(workshop)
    return battles


def discard(battle: Battle, seen: Seen) -> None:
    """Leave no trace of a battle in which nothing has happened, or everything has been undone."""
    with steps.locked(battle.game_id, seen) as step:
        if step.undo_to is not None:
            raise IllegalMove("This battle has begun. Call time and close it instead.")
        members = set(battle.heroes.values_list("membership", flat=True))
        Game.objects.filter(pk=battle.game_id).delete()
        release(members)
        feeds.publish(battle)
        feeds.MUSTER.publish(battle.workshop_id)
        projectors.refresh(battle.workshop)


def _free_projector(workshop: Workshop) -> Projector:
    taken = set(Battle.objects.running().filter(workshop=workshop).values_list("projector__party", flat=True))
    return projectors.projector_of(workshop, min(set(range(1, len(taken) + 2)) - taken))
