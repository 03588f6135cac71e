"""The session's story when there are several parties. No slide covers a party that is still fighting."""

from collections.abc import Sequence

from battles.models import Battle
from battles.rules import Result
from runner import hall_orders, running
from runner.agenda import BEFORE_THE_ENDING, ENDING_OF, ENDINGS, ScenePage
from runner.models import Scene, SessionRun
from workshops.models import Session


def scene_over(run: SessionRun | None, battles: Sequence[Battle]) -> Scene:
    """The scene for a projector that shows these battles. One party's shows the ending that it earned."""
    if run is None:
        return Scene.BATTLE
    parties = [battle for battle in battles if battle.party_number and battle.session_id == run.session_id]
    if not all(battle.result for battle in parties):
        return Scene.BATTLE
    if len(parties) == 1 and run.scene in ENDINGS:
        return ENDING_OF[Result(parties[0].result)]
    return Scene(run.scene)


def asking_party(session: Session, battle_id: str) -> Battle | None:
    """The party whose console or recap a button was pressed on."""
    return next((b for b in running.battles_of(session) if b.party_number and str(b.pk) == battle_id), None)


def still_fighting(session: Session) -> list[Battle]:
    return [battle for battle in running.battles_of(session) if battle.party_number and not battle.result]


def tell_middle(session: Session, party: Battle | None) -> None:
    """To that party, or with none to them all."""
    hall_orders.tell([party] if party else still_fighting(session), session.topic.story_middle)


def leave_battle(session: Session) -> None:
    """Moving on from a battle that is on its own calls time, or its phones would stay on it."""
    if SessionRun.objects.under_way().filter(session=session, scene__in=BEFORE_THE_ENDING).exists():
        hall_orders.call_time(battle for battle in running.battles_of(session) if not battle.party_number)


def read_ending(session: Session, party: Battle | None) -> None:
    """Asking for it in the middle of a battle is calling time."""
    if party and not party.result:
        hall_orders.call_time([party])
        party.refresh_from_db(fields=["result"])
    for_all = running.ending_for(running.battles_of(session))
    running.go_to(session, ScenePage(for_all or ENDING_OF[Result(party.result if party else Result.TIME)]))
