"""Sending the room into battle."""

from collections.abc import Sequence
from functools import partial

import msgspec
from django.db import transaction

from battles import rules
from battles.models import Battle, Encounter
from battles.models.battles import Nudging
from battles.pacing import Plan
from battles.play import projectors
from battles.play.enlisting import check_free
from battles.play.record import redraw
from battles.play.starting import start_battle
from battles.play.timing import Timing
from battles.rules.tactics import Tactic
from battles.twists import Twist
from crystals import ledger
from runner import fits, seating
from runner.forms.setup import SetupForm
from runner.running import make_way_for_battle
from runner.seating import Table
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
    tables: Sequence[Table] = (),
    from_overview: bool = False,
    timing: Timing | None = None,
) -> list[Battle]:
    """A battle for each party, paced by its plan if there are `plans`.

    In a party with no facilitator the foes, the nudges and the cues run themselves. The first has one, unless
    all are run `from_overview`. `tables` has each party's number and name, and is kept for next time.
    """
    members = [hero.ref for lineup in lineups for hero in lineup.heroes if hero.ref]
    # Two clicks on Start queue here, and the second finds the heroes already fighting.
    check_free(workshop.pk, members)
    led = 0 if from_overview else 1
    beside = list(session.battles.running().filter(result="").select_related("projector")) if session else []
    battles = [
        start_battle(
            workshop,
            lineup,
            session=session,
            encounter=encounter,
            one_of_several=len(lineups) > 1 or bool(beside),
            party_number=tables[party].number if tables else 0,
            party_name=tables[party].name if tables else "",
            timing=timing.dump() if timing else "",
            typed_dice=typed_dice,
            tactic=tactic,
            foes_play_themselves=foes_play_themselves or party >= led,
            plan=msgspec.json.encode(plans[party]).decode() if plans else "",
            nudging=Nudging.AUTOMATIC if party >= led and nudging == Nudging.OFFERED else nudging,
            twists=twists,
            unattended=party >= led,
        )
        for party, lineup in enumerate(lineups)
    ]
    for other in beside:
        if other.projector and not other.party_number:
            Battle.objects.filter(pk=other.pk).update(party_number=other.projector.party)
            transaction.on_commit(partial(redraw, other))
    if tables:
        seating.keep(workshop, tables)
    if from_overview or not beside:
        projectors.show_hall(workshop, from_overview)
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
        tables=form.tables,
        from_overview=form.is_run_from_overview,
        timing=form.timing,
    )


@transaction.atomic
def assign_before_battle(owner: Membership, rating: str, chooser: Membership, left: str) -> None:
    """`left` is how many crystals of choice the form showed, so sending it twice assigns one."""
    ledger.lock(owner)
    if str(ledger.totals([owner])[owner.pk].unassigned) == left:
        ledger.assign(owner, rating, chooser)
