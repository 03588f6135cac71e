"""Sending the room into battle."""

from collections.abc import Sequence

from django.db import transaction

from battles import rules
from battles.models import Battle, Encounter
from battles.play import projectors
from battles.play.enlisting import check_free
from battles.play.starting import start_battle
from battles.rules.tactics import Tactic
from crystals import ledger
from runner.running import make_way_for_battle
from workshops.models import Membership, Session, Workshop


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
    battles = [
        start_battle(
            workshop,
            lineup,
            session=session,
            encounter=encounter,
            one_of_several=len(lineups) > 1,
            typed_dice=typed_dice,
            tactic=tactic,
            foes_play_themselves=foes_play_themselves or party > 0,
        )
        for party, lineup in enumerate(lineups)
    ]
    make_way_for_battle(workshop, session)
    projectors.refresh(workshop)
    return battles


@transaction.atomic
def assign_before_battle(owner: Membership, rating: str, chooser: Membership, left: str) -> None:
    """`left` is how many crystals of choice the form showed, so sending it twice assigns one."""
    ledger.lock(owner)
    if str(ledger.totals([owner])[owner.pk].unassigned) == left:
        ledger.assign(owner, rating, chooser)
