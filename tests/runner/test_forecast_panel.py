from concurrent.futures import Future
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from battles.forecast import fitting, simulation
from battles.forecast.report import Pace
from battles.forecast.scaling import groups, scaled
from battles.models import Battle
from battles.play.bending import bend
from battles.play.pace import pace_of
from battles.rules import Result, bends
from characters.models import Character
from crystals import ledger
from crystals.amounts import Amounts
from runner.accepted_fit import adjusted, fit_token
from tabletop.background import FORECASTS
from tabletop.models.log import Step
from tests.battles.forecast.scene import lineups_of, setup_form, started_battle
from tests.workshops.factories import WorkshopFactory


@pytest.fixture
def ask(client, cast, monkeypatch):
    """Posts as the facilitator. The simulating is done here and now, and there is less of it."""

    def at_once(work, *args):
        (future := Future()).set_result(work(*args))
        return future

    monkeypatch.setattr(FORECASTS, "submit", at_once)
    monkeypatch.setattr(simulation, "WORK", 4000)
    monkeypatch.setattr(fitting, "MOST_RUNS", 60)
    client.force_login(cast.facilitator.user)
    return lambda route, form: client.post(reverse(route, args=[cast.workshop.pk]), form)


def test_the_forecast_shows_the_odds_the_risks_and_what_it_assumes(ask, cast):
    page = ask("setup_forecast", setup_form(cast, tactic="weakest")).text
    for words in ("give or take", "scatters its attacks", "Weakest hero", "an assumed 30 seconds"):
        assert words in page
    assert all(character.name in page for character in Character.objects.all())


def test_a_likely_defeat_is_said_plainly_with_the_fit_on_offer(ask, cast):
    form = setup_form(cast)
    field = next(name for name in form if name.startswith("foe_"))
    assert "probably lose" not in ask("setup_forecast", form | {field: 1}).text
    page = ask("setup_forecast", form | {field: 6}).text
    assert "This party will probably lose." in page and "Fit the foes" in page


@pytest.mark.parametrize("route", ["setup_forecast", "setup_fit"])
def test_a_form_that_is_not_ready_is_told_why(ask, cast, route):
    form = setup_form(cast)
    assert "Tick at least one hero" in ask(route, form | {"heroes": []}).text
    assert "from their lists" in ask(route, form | {"fit_minutes": "0"}).text


def test_a_background_process_that_does_not_answer_is_reported(ask, cast, monkeypatch):
    monkeypatch.setattr(FORECASTS, "submit", lambda *args: Future())
    monkeypatch.setattr("battles.views.forecast.PATIENCE", 0)
    assert "too busy" in ask("setup_forecast", setup_form(cast)).text


def test_a_fit_shows_progress_then_a_preview_that_the_forecast_and_the_start_agree_with(ask, cast):
    form, done = setup_form(cast, parties=2, fit_minutes=10), []
    answer = ask("setup_fit", form).context
    while "done" in answer:
        done.append(answer["done"])
        answer = ask("setup_fit", form | {"fit_progress": answer["token"]}).context
    assert done == list(range(2 * fitting.STAGES + 1))

    form["fitted"] = answer["token"]
    shown = ask("setup_forecast", form).context["parties"]
    started = adjusted(lineups_of(cast, form), form)
    for preview, party, lineup in zip(answer["previews"], shown, started, strict=True):
        assert preview.outcomes[1] == (party["report"].win, party["report"].minutes) != preview.outcomes[0]
        assert groups(lineup) == [change.after for change in preview.changes]


def test_a_fit_starts_again_when_the_form_changes_under_it(ask, cast):
    form = setup_form(cast)
    form["fit_progress"] = ask("setup_fit", form).context["token"]
    assert ask("setup_fit", form).context["done"] == 1
    assert ask("setup_fit", form | {"fit_difficulty": "hard"}).context["done"] == 0
    assert ask("setup_fit", form | {"fit_progress": "damaged"}).context["done"] == 0


def test_a_fit_outlasts_a_change_of_heroes_but_not_of_foes(ask, cast):
    form = setup_form(cast)
    [lineup], field = lineups_of(cast, form), next(name for name in form if name.startswith("foe_"))
    form["fitted"] = fit_token([lineup], [scaled(lineup, 20, 2)])

    fewer = form | {"heroes": [cast.participant.pk]}
    assert groups(adjusted(lineups_of(cast, fewer), fewer)[0])[0].foe.health == 64
    assert "The party has changed" in ask("setup_forecast", fewer).text

    for other in (form | {field: 3}, form | {"parties": 2}, form | {"fitted": form["fitted"][:-2]}):
        assert adjusted(lineups_of(cast, other), other) == lineups_of(cast, other)
        assert "the earlier fit is not used" in ask("setup_forecast", other).text


def test_lifted_heroes_are_named(ask, cast):
    form = setup_form(cast, lift="on")
    ledger.pay(cast.classmate, Amounts(5, 5, 5, 5), "Sample homework", "sample", None)
    assert "from 20 to 30." in ask("setup_forecast", form).text


def test_the_odds_can_be_asked_mid_battle(ask, client, cast):
    battle = started_battle(cast)
    url = reverse("battle_forecast", args=[cast.workshop.pk, battle.pk])
    bend(battle, None, lambda state: bends.set_health(state, 2, 9999))
    assert client.get(url).context["parties"][0]["report"].win == 0
    bend(battle, None, lambda state: bends.declare(state, Result.TIME))
    assert "This battle is over" in client.get(url).text


def played(cast, form, waits, closed=True):
    """A battle with an exchange after each of these waits, in seconds."""
    battle = started_battle(cast, form)
    time = Step.objects.get(game=battle.game).created_at
    for number, wait in enumerate(waits, 1):
        time += timedelta(seconds=wait)
        Step.objects.filter(pk=Step.objects.create(game=battle.game, number=number).pk).update(
            created_at=time
        )
    Battle.objects.filter(pk=battle.pk).update(
        exchanges=len(waits), closed_at=timezone.now() if closed else None
    )


def test_the_pace_is_measured_from_the_workshops_own_battles(ask, cast):
    form = setup_form(cast)
    played(cast, form, [9] * 40)
    played(cast, form, [90] * 5)
    assert pace_of(cast.workshop) == Pace(30, battles=0)

    played(cast, form, [12] * 20 + [3600])
    played(cast, form, [50] * 21)
    played(cast, form, [100] * 30, closed=False)
    assert pace_of(cast.workshop) == Pace(35, battles=2)
    assert pace_of(WorkshopFactory()) == Pace(30, battles=0)
    assert "35 seconds an exchange, measured from 2" in ask("setup_forecast", form).text
