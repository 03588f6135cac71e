"""The second release's backup has a row in every table that it added. It is never made again."""

import json
import random
import zipfile
from pathlib import Path

import msgspec
import pytest
from django.core.management import call_command
from django.urls import reverse

from accounts.models import User
from battles.models import Battle
from battles.play import closing, moves, nudging, pausing, plans, twists
from battles.play.dice import Pending
from battles.play.log import Action, entries
from battles.play.timing import timing_of
from battles.play.twist_record import twisting_of
from battles.rules import ENGINE
from battles.rules.state import NudgeKind
from crystals import review
from crystals.amounts import Amounts
from crystals.models import Submission
from goblin_site.preparation import install_starter_content
from tabletop import steps
from tabletop.dice import RandomDice
from tabletop.models import Step, Table
from tabletop.tables import play
from tabletop.tables.changes import changing
from tests.kept import lost
from workshops.models import Membership, Workshop

FIRST, SECOND = (Path(__file__).parent / "released" / f"backup-{number}.zip" for number in (1, 2))
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


@pytest.fixture(autouse=True)
def restored(own_media_folder, monkeypatch):
    dice = RandomDice(1)
    monkeypatch.setattr("battles.play.dice.RandomDice", lambda: dice)
    monkeypatch.setattr(play, "RandomDice", lambda: dice)
    # On this thread, so that the battles are paced and nothing races with the test.
    monkeypatch.setattr(nudging.LOOKOUT, "start", lambda work, *args: work(*args))
    call_command("restore", SECOND)


def tables_in(path):
    with zipfile.ZipFile(path) as archive:
        tables = {}
        for label in json.loads(archive.read("manifest.json"))["rows"]:
            columns, *rows = map(json.loads, archive.read(f"database/{label}.jsonl").splitlines())
            tables[label] = [dict(zip(columns, row, strict=True)) for row in rows]
        return tables, {name: archive.read(name) for name in archive.namelist() if "uploads/" in name}


def state_of(battle):
    return ENGINE.load_state(steps.latest(battle.game_id).state)


def page(client, name, url):
    client.force_login(User.objects.get(name=name))
    response = client.get(url, follow=True)
    assert response.status_code == 200
    return response.text


def test_every_row_and_upload_comes_back_and_is_read_whole(tmp_path):
    tables, uploads = tables_in(SECOND)
    assert all(tables[label] for label in tables.keys() - tables_in(FIRST)[0].keys())
    call_command("backup", tmp_path / "again.zip")
    tables_now, uploads_now = tables_in(tmp_path / "again.zip")
    assert lost(json.dumps(tables), tables_now) == []
    assert uploads_now == uploads

    owls, foxes = Battle.objects.running().order_by("party_number")
    assert lost(owls.offer, nudging.on_offer(owls, state_of(owls))[0]) == []
    assert lost(json.dumps(owls.planned_moves), plans.plans_of(owls)) == []
    assert lost(foxes.pending, Pending.load(foxes.pending)) == []
    for battle in (owls, foxes):
        assert lost(battle.plan, nudging.plan_of(battle)) == []
        assert lost(battle.twists, twisting_of(battle).record) == []
        assert lost(battle.timing, timing_of(battle)) == []
        for step in Step.objects.filter(game=battle.game_id):
            assert lost(step.state, {"format": 2, "state": ENGINE.load_state(step.state)}) == []
            assert lost(step.events, ENGINE.load_events(step.events)) == []
    for field in ('"plan":', '"stand_in":'):
        action = Step.objects.filter(game=owls.game_id, action__contains=field).earliest("number").action
        assert lost(action, msgspec.json.decode(action, type=Action)) == []


def test_both_parties_the_card_games_and_the_homework_carry_on(client):
    install_starter_content()
    workshop = Workshop.objects.get()
    owls, foxes = Battle.objects.running().order_by("party_number")
    hall = page(client, "Sample guide", reverse("hall", args=[workshop.pk]))
    assert "Sample Owls" in hall and "Sample Foxes" in hall
    assert [entry.action.stand_in.did for entry in entries(owls) if entry.stood_in] == ["move"]

    state = state_of(owls)
    [planner] = plans.plans_of(owls)
    assert plans.planned_move(owls, state, planner).kind == "attack"
    nudging.answer_offer(owls, nudging.on_offer(owls, state)[0].number, accepted=True)
    assert state_of(owls).nudges == (NudgeKind.TIRES, NudgeKind.REINFORCEMENTS)
    assert timing_of(foxes).is_halted and foxes.pending, "it was paused while it waited for a real die"
    pausing.resume(foxes)
    moves.set_options(foxes, typed_dice=False)
    for battle in (owls, foxes):
        for name in ("Sample guide", battle.heroes.first().membership.name):
            assert "Sample Boss" in page(client, name, battle.get_absolute_url())
        while not battle.result:
            twisting = twisting_of(battle)
            if twisting.question(state_of(battle)):
                twists.answer_quiz(battle, len(twisting.record.answers), "Right")
            moves.play(battle, None)
            battle.refresh_from_db()
        closing.close(battle, None, amounts=Amounts(attack=1))
        assert battle.heroes.exclude(award=None).count() == 4

    first, second = (
        page(client, "Sample guide", reverse("session_record", args=[workshop.pk, session.pk]))
        for session in workshop.sessions.order_by("topic__position")
    )
    assert all(f"A sample {words}" in first for words in ("secret?", "promise.", "note to the group."))
    assert "Sample Owls" in second and "Sample Foxes" in second

    work = Submission.objects.get(attachment_name="plan.txt")
    shown = page(client, "Sample guide", reverse("submission_review", args=[workshop.pk, work.pk]))
    assert all(f"A sample {words}." in shown for words in ("first try", "reply", "second try"))
    guide = Membership.objects.get(name="Sample guide")
    review.decide(work, review.Verdict.APPROVE, "", guide, review.stamp(work))
    assert Submission.objects.get(pk=work.pk).status == "done"
    home = page(client, "Sample player 1", reverse("workshop_home", args=[workshop.pk]))
    assert "A sample announcement." in home

    chance = random.Random(1)
    for kind in ("wars", "rush"):
        table = Table.objects.get(kind=kind)
        assert table.is_playing and "Sample player 1" in page(
            client, "Sample guide", table.get_absolute_url()
        )
        while table.is_playing:
            with changing(table.pk) as table:
                engine = table.rules.engine
                choices = engine.choices(engine.load_state(steps.latest(table.game_id).state))
                play.make_move(table, table.decider, chance.choice(choices).random_move(chance), None)
        assert table.is_over
