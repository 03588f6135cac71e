"""`released/` holds backups as released versions wrote them. They are never made again."""

import json
import random
import threading
import zipfile
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from battles.models import Battle
from battles.play import closing, moves
from campaigns.models import Campaign, CampaignFoe
from characters.art import keep_artwork
from characters.models import CharacterClass
from crystals.models import Award, Submission
from goblin_site.backups import writing
from goblin_site.preparation import install_starter_content
from runner.models import SessionRun
from tabletop import steps
from tabletop.models import Table
from tabletop.tables.changes import changing
from tabletop.tables.play import make_move
from tests.accounts.factories import UserFactory
from tests.workshops.factories import MembershipFactory

RELEASED = Path(__file__).parent / "released" / "backup-1.zip"
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def test_the_first_release_restores_and_all_three_games_play_on(client):
    call_command("restore", RELEASED)
    install_starter_content()
    assert CharacterClass.objects.filter(name="Rogue").count() == 1
    work = Submission.objects.get(attachment_name="plan.txt")
    assert (work.text, work.attachment.read()) == ("Sample: Zoë, 学び, 🧌", b"A sample plan.\n")
    assert work.award.kind == "work" and not Award.objects.filter(kind="other").exists()
    client.force_login(work.membership.user)

    battle = Battle.objects.get(closed_at=None)
    assert battle.pending, "it was waiting for a real die"
    assert client.get(battle.get_absolute_url()).status_code == 200
    moves.set_options(battle, typed_dice=False)
    while not battle.result:
        moves.play(battle, battle.last_step)
    closing.close(battle, battle.last_step)
    assert battle.closed_at

    chance = random.Random(1)
    for kind in ("wars", "rush"):
        table = Table.objects.get(kind=kind)
        assert table.is_playing
        assert client.get(table.get_absolute_url()).status_code == 200
        while table.is_playing:
            with changing(table.pk) as table:
                engine = table.rules.engine
                choices = engine.choices(engine.load_state(steps.latest(table.game_id).state))
                make_move(table, table.decider, chance.choice(choices).random_move(chance), None)
        assert table.is_over
    assert UserFactory().pk > work.membership.user_id
    assert not work.topic.workshop.sends_reminders, "an upgrade must not start to send mail"


def test_a_backup_restores_to_the_same_rows_and_files(tmp_path, settings):
    call_command("restore", RELEASED)
    call_command("backup", tmp_path / "first.zip")
    call_command("flush", interactive=False)
    settings.MEDIA_ROOT = tmp_path / "other"
    install_starter_content()
    call_command("restore", tmp_path / "first.zip")
    call_command("backup", tmp_path / "second.zip")
    first, second = members(tmp_path / "first.zip"), members(tmp_path / "second.zip")
    assert json.loads(first.pop("manifest.json"))["uploads"] == 2
    del second["manifest.json"]
    assert first == second


def test_a_backup_is_of_one_instant_and_does_not_hold_up_writers(tmp_path, monkeypatch):
    write_table = writing._write_table

    def join():
        MembershipFactory()
        connection.close()

    def write_then_let_someone_join(model, *rest):
        count = write_table(model, *rest)
        if model._meta.label_lower == "accounts.user":
            joining = threading.Thread(target=join)
            joining.start()
            joining.join()
        return count

    monkeypatch.setattr(writing, "_write_table", write_then_let_someone_join)
    MembershipFactory()
    manifest, _ = writing.write_backup(tmp_path / "backup.zip")
    assert User.objects.count() == 2
    assert manifest.rows["accounts.user"] == manifest.rows["workshops.membership"] == 1


def test_a_site_with_data_is_refused():
    user = UserFactory()
    with pytest.raises(CommandError, match="already has data"):
        call_command("restore", RELEASED)
    assert list(User.objects.all()) == [user]


def test_an_empty_site_is_not_backed_up_over_an_earlier_file(tmp_path):
    (tmp_path / "site.zip").write_bytes(b"The only backup")
    with pytest.raises(CommandError, match="Did you mean restore"):
        call_command("backup", tmp_path / "site.zip")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"The only backup"]
    UserFactory()
    call_command("backup", tmp_path / "site.zip")
    assert "manifest.json" in members(tmp_path / "site.zip")


def test_a_backup_that_is_interrupted_leaves_no_file(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(writing, "_write_table", interrupt)
    with pytest.raises(KeyboardInterrupt):
        call_command("backup", tmp_path / "site.zip")
    assert list(tmp_path.iterdir()) == []


def test_the_wrong_file_is_named_for_what_it_is(tmp_path):
    (tmp_path / "copy").write_bytes(b"SQLite format 3\0")
    (tmp_path / "half").write_bytes(RELEASED.read_bytes()[:9000])
    for name, cause in {"copy": "copy of a database", "half": "only part", "lost": "no file"}.items():
        with pytest.raises(CommandError, match=cause):
            call_command("restore", tmp_path / name)


def with_manifest(**changes):
    return lambda files: files | {"manifest.json": json.dumps(json.loads(files["manifest.json"]) | changes)}


def with_table(change):
    name = "database/workshops.membership.jsonl"
    return lambda files: files | {name: change(files[name])}


def without(part):
    return lambda files: {name: content for name, content in files.items() if part not in name}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (with_manifest(goblin_backup=99), "newer format 99"),
        (with_manifest(migrations=[["battles", "9999_later"]]), "newer release"),
        (without("manifest"), "not a GOBLIN backup"),
        (without("uploads/"), "should hold 2 uploads"),
        (without("crystals.award"), "crystals.award.jsonl is missing"),
        (with_table(lambda table: table[:-20]), "line 8 .* cannot be read"),
        (with_table(lambda table: table[: table.rindex(b"[")]), "should hold 7 rows, and has 6"),
        (with_table(lambda table: table.replace(b"\n[7,", b"\n[70,")), "damaged: .*foreign key"),
        (lambda files: with_manifest(uploads=3)(files) | {"uploads/../x": "x"}, "not a place for an upload"),
        (lambda files: files | {"database/huge.jsonl": bytes(100 * 2**20)}, "would unpack to 10. MB"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(spoil, cause, tmp_path, starter_content):
    zipped(tmp_path / "bad.zip", spoil(members(RELEASED)))
    CharacterClass.objects.filter(name="Rogue").update(name="Still here")
    with pytest.raises(CommandError, match=cause):
        call_command("restore", tmp_path / "bad.zip")
    assert CharacterClass.objects.filter(name="Still here").exists()
    assert not User.objects.exists()


def test_a_damaged_upload_leaves_no_files_behind(tmp_path, settings):
    (tmp_path / "bad.zip").write_bytes(RELEASED.read_bytes().replace(b"A sample plan.", b"A simple plan."))
    with pytest.raises(CommandError, match="damaged: Bad CRC"):
        call_command("restore", tmp_path / "bad.zip")
    assert [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()] == []
    assert not User.objects.exists()


def test_artwork_that_only_a_battle_still_shows_is_in_the_backup(tmp_path):
    replaced = keep_artwork(b"A sample picture")
    call_command("backup", tmp_path / "site.zip")
    assert members(tmp_path / "site.zip")[f"uploads/{replaced}"] == b"A sample picture"


def test_models_that_changed_app_keep_their_rows_content_types_and_admin_addresses(client):
    files = members(RELEASED)
    _, *types = map(json.loads, files["database/contenttypes.contenttype.jsonl"].splitlines())
    ids = {model: pk for pk, _, model in types}
    call_command("restore", RELEASED)
    for model in (Campaign, CampaignFoe, SessionRun):
        name = model._meta.model_name
        [kind] = ContentType.objects.filter(model=name)
        assert (kind.pk, kind.app_label) == (ids[name], model._meta.app_label)
        assert kind.permission_set.count() == 4
        assert model.objects.count() == len(files[f"database/battles.{name}.jsonl"].splitlines()) - 1
    campaign = Campaign.objects.create(title="Sample campaign", topics=[], digest="sample")
    client.force_login(UserFactory(admin=True))
    for page in ("", f"{campaign.pk}/change/", f"{campaign.pk}/delete/"):
        assert "Sample campaign" in client.get(f"/admin/battles/campaign/{page}").text
