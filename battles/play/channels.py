"""Where a change to a battle is announced. The feeds that draw the screens listen on these."""

from battles.models import Battle
from tabletop.live import Channel

# By battle: one board for facilitators, and one for everyone's phone.
CONSOLE = Channel("console")
PHONES = Channel("phones")
# By projector.
PROJECTOR = Channel("projector")
# By workshop: where the session has got to, and which battle each phone belongs in.
WAITING_ROOM = Channel("waiting_room")


def publish(battle: Battle) -> None:
    PHONES.publish(battle.pk)
    if battle.projector_id:
        PROJECTOR.publish(battle.projector_id)
        CONSOLE.publish(battle.pk)


def publish_plans(battle: Battle) -> None:
    """The console shows no plans, and is left in peace."""
    PHONES.publish(battle.pk)
    if battle.projector_id:
        PROJECTOR.publish(battle.projector_id)
