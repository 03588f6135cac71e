"""A session's battle is fitted in the background, and Start never waits for it."""

from concurrent.futures import Future
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from battles.models import Battle
from battles.play.nudging import plan_of
from benchmarks.rehearsal import battle_for
from characters.models import CharacterClass
from runner import fits
from runner.likely_battle import as_sent, likely_setup
from runner.models import PreparedFit, SessionRun
from tabletop.background import FORECASTS
from tests.battles.playing import state_of
from tests.characters.factories import CharacterFactory


class Background:
    """Holds the fits that are asked for, until the test lets them be worked out."""

    def __init__(self):
        self.asked = []

    def submit(self, work, *args):
        self.asked.append((Future(), work, args))
        return self.asked[-1][0]

    def finish(self):
        for future, work, args in self.asked:
            if not future.done():
                future.set_result(work(*args))


@pytest.fixture
def background(monkeypatch):
    held = Background()
    monkeypatch.setattr(FORECASTS, "submit", held.submit)
    monkeypatch.setattr(fits, "_asked", {})
    monkeypatch.setattr(fits.KEEPING, "start", lambda work, *args: work(*args))
    monkeypatch.setattr("django.db.transaction.on_commit", lambda work, **_: work())
    return held


@pytest.fixture
def session(workshop):
    """The second, with three heroes in the workshop."""
    for number, kind in enumerate(CharacterClass.objects.all()[:3]):
        CharacterFactory(membership__workshop=workshop, character_class=kind, name=f"Sample hero {number}")
    return workshop.sessions.all()[1]


@pytest.fixture
def send(client, session, background):
    def send(route, **changes):
        form = dict(as_sent(likely_setup(session.workshop, session)).lists()) | changes
        return client.post(reverse(route, args=[session.workshop_id]), form)

    return send


def take_attendance(client, session):
    present = list(session.workshop.memberships.participants().values_list("pk", flat=True))
    form = {"to": "opening", "present": present, "newest_listed": max(present)}
    client.post(reverse("session_step", args=[session.workshop_id, session.pk]), form)


def healths(battle):
    return [group.foe.full_health for wave in state_of(battle).waves for group in wave.groups]


def written(session):
    return [row.full_health for wave in session.topic.encounters.get().waves.all() for row in wave.foes.all()]


def test_attendance_begins_the_fit_that_set_up_shows_and_start_uses(client, session, background, send):
    take_attendance(client, session)
    assert "Fitting the foes" in send("battle_setup_preview").text
    background.finish()
    [(future, _, _)] = background.asked
    assert "An ordinary room wins this about" in send("battle_setup_preview").text
    assert "Sample hero" not in PreparedFit.objects.get().fit

    send("battle_setup")
    battle = Battle.objects.get()
    assert (plan_of(battle), battle.nudging) == (future.result().plan, "offered")
    assert state_of(battle).waves == future.result().lineup.waves
    assert [hero.name for hero in state_of(battle).side(True)] == [f"Sample hero {n}" for n in range(3)]


def test_starting_before_the_fit_is_ready_still_suits_the_foes_to_the_party(session, send):
    send("battle_setup")
    battle = Battle.objects.get()
    assert plan_of(battle).forecast is None and healths(battle) != written(session)


@pytest.mark.parametrize("choice", [{"difficulty": "as_written"}, {"nudging": ""}])
def test_foes_can_be_fought_as_written(session, send, choice):
    send("battle_setup", **choice)
    assert healths(Battle.objects.get()) == written(session)


def test_a_change_of_mind_drops_the_fit_that_was_waiting(background, send):
    send("battle_setup_preview")
    send("battle_setup_preview", difficulty="hard")
    assert [future.cancelled() for future, _, _ in background.asked] == [True, False]


def test_the_encounter_brings_its_tactic_and_difficulty(session, send):
    session.topic.encounters.update(tactic="weakest", difficulty="easy")
    send("battle_setup")
    battle = Battle.objects.get()
    assert (battle.tactic, plan_of(battle).terms.difficulty) == ("weakest", "easy")


def test_a_party_with_no_facilitator_is_nudged_automatically(send):
    send("battle_setup", parties=2, led_from="")
    assert [battle.nudging for battle in Battle.objects.order_by("id")] == ["offered", "automatic"]


@pytest.mark.parametrize("original", [False, True])
def test_original_rules_only_turns_off_the_house_rules(client, session, send, original):
    session.topic.encounters.update(allows_help=True)
    type(session.workshop).objects.update(original_rules_only=original)
    assert (
        "Lift lagging" in client.get(reverse("battle_setup", args=[session.workshop_id])).text
    ) != original
    send("battle_setup")
    assert state_of(Battle.objects.get()).help_allowed != original


@pytest.mark.parametrize(("gone", "minutes"), [(12, 35), (23, 25), (70, 20)])
def test_a_battle_that_starts_late_is_planned_shorter(client, session, background, gone, minutes):
    take_attendance(client, session)
    SessionRun.objects.update(started_at=timezone.now() - timedelta(minutes=gone))
    assert likely_setup(session.workshop, session)["minutes"] == minutes


def test_a_hall_is_fitted_together_and_a_change_refits_only_its_party(session, background, monkeypatch):
    monkeypatch.setattr("battles.pacing.hall_fitting.MOST_WORK", 600)
    monkeypatch.setattr("battles.pacing.fitting.MOST_WORK", 600)
    parties = [[("Rogue", level), ("Dwarf", level)] for level in range(25, 37, 2)]
    wishes = [fits.Wish(*battle_for(2, party), fitted=True) for party in parties]
    fits.prepare(session.workshop_id, wishes[:5])
    fits.prepare(session.workshop_id, wishes[1:])
    background.finish()
    together, alone = (future.result() for future, _, _ in background.asked)
    assert fits.ready(wishes) == [*together, alone]
