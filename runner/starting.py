"""Sending the room into battle."""

from collections.abc import Sequence

import msgspec
from django.db import transaction

from battles import rules
from battles.models import Battle, Encounter
from battles.models.battles import Nudging
from battles.pacing import Plan
from battles.play import projectors
from battles.play.enlisting import check_free
from battles.play.starting import start_battle
from battles.rules.tactics import Tactic
from battles.twists import Twist
from crystals import ledger
from runner import fits
from runner.forms.setup import SetupForm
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
    plans: Sequence[Plan] = (),
    nudging: Nudging = Nudging.OFF,
    twists: Sequence[Twist] = (),
) -> list[Battle]:
    """A battle for each party, paced by its plan if there are `plans`.

    Only the first has a facilitator, so in the others the foes, the nudges and the cues run themselves.
    """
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
            plan=msgspec.json.encode(plans[party]).decode() if plans else "",
            nudging=Nudging.AUTOMATIC if party > 0 and nudging == Nudging.OFFERED else nudging,
            twists=twists,
            unattended=party > 0,
        )
        for party, lineup in enumerate(lineups)
    ]
    make_way_for_battle(workshop, session)
    projectors.refresh(workshop)
    return battles


def start_as_set_up(form: SetupForm) -> list[Battle]:
    chosen = form.cleaned_data
    fitted = fits.to_start_from(form.wishes()) if form.is_paced else []
    return start_battles(
        form.workshop,
        [fit.lineup for fit in fitted] or form.adjusted_lineups(),
        session=chosen["session"],
        encounter=chosen["encounter"],
        typed_dice=chosen["dice"] == "typed",
        tactic=form.foe_tactic,
        foes_play_themselves=chosen["foes_play_themselves"],
        plans=[fit.plan for fit in fitted],
        nudging=Nudging(chosen["nudging"] or Nudging.OFF),
        twists=form.twists,
    )


@transaction.atomic
def assign_before_battle(owner: Membership, rating: str, chooser: Membership, left: str) -> None:
    """`left` is how many crystals of choice the form showed, so sending it twice assigns one."""
    ledger.lock(owner)
    if str(ledger.totals([owner])[owner.pk].unassigned) == left:
        ledger.assign(owner, rating, chooser)
