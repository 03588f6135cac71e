import io
import json
import zipfile
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from battles.models import Foe
from campaigns.copying import outline_topic
from campaigns.exporting import export_campaign
from campaigns.file_format import CampaignFileError
from campaigns.importing import import_campaign
from campaigns.matching import match_with_site
from campaigns.models import Campaign
from campaigns.reading import read_campaign
from campaigns.starting import start_workshop
from characters.art import keep_artwork
from characters.models import CharacterClass, Skill
from characters.portraits import make_portrait
from tests.accounts.factories import UserFactory
from tests.characters.factories import CharacterClassFactory, CharacterFactory, FoeFactory, SkillFactory
from tests.characters.pictures import upload

# Written by the first release. It must always import, so it is never made again.
FORMAT_1 = (Path(__file__).parent / "format-1.goblin").read_bytes()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def altered(old, new):
    parts = parts_of(FORMAT_1)
    assert old.encode() in parts["campaign.json"]
    return zipped(parts | {"campaign.json": parts["campaign.json"].replace(old.encode(), new.encode(), 1)})


def read(data):
    return read_campaign(io.BytesIO(data))


def rows():
    return [list(model.objects.values()) for model in (Campaign, Foe, CharacterClass, Skill)]


@pytest.fixture
def send(client, db):
    client.force_login(UserFactory(admin=True))
    url = reverse("campaign_import")
    return lambda data, **fields: client.post(url, {"file": SimpleUploadedFile("a.goblin", data), **fields})


def test_a_format_1_file_becomes_a_workshop_with_its_foe_class_and_art(db):
    campaign = import_campaign(read(FORMAT_1), ())
    topic = start_workshop(UserFactory(), "Copy", "UTC", campaign=campaign).topics.get()
    first, second = topic.encounters.get().waves.all()
    moth = first.foes.get()
    assert (topic.title, topic.questions) == ("Feedback à la carte", "Who read it?\nWho used it?")
    assert (str(moth), str(moth.ratings), moth.full_health) == ("2 × Margin Moth", "11/0/2/6", 12)
    assert (second.round, second.story) == (None, "More of them.")
    assert moth.foe.active_skill.name == "Nibble"
    assert default_storage.exists(str(moth.foe.portrait))
    assert CharacterClass.objects.get().name == "Archivist"


def test_an_export_holds_no_people_and_comes_back_as_it_left(client, workshop):
    member = CharacterFactory(membership__workshop=workshop, name="Sample Hero").membership
    workshop.sessions.update(place="Room 404")
    Foe.objects.filter(key="bridge-troll").update(portrait=keep_artwork(make_portrait(upload())))
    data = client.get(reverse("campaign_export", args=[workshop.pk])).content

    text = parts_of(data)["campaign.json"].decode()
    for private in (member.name, member.user.email, "Sample Hero", workshop.code, "Room 404"):
        assert private not in text
    file, before = read(data), rows()
    assert len(file.portraits) == 1
    copy = start_workshop(member.user, "Copy", "UTC", campaign=import_campaign(file, ()))
    assert rows()[1:] == before[1:]
    assert [outline_topic(t, id_of) for t in copy.topics.all()] == [
        outline_topic(t, id_of) for t in workshop.topics.all()
    ]


def id_of(foe):
    return foe.pk


def test_a_preview_changes_nothing_and_confirming_twice_imports_once(send):
    preview = send(FORMAT_1)
    assert "Margin Moth" in preview.text
    assert rows() == [[], [], [], []]
    digest = preview.context["file"].digest
    assert "It is imported" in send(FORMAT_1, confirm=digest).text
    assert "It is imported" in send(FORMAT_1, confirm=digest).text
    assert (Campaign.objects.count(), Foe.objects.count()) == (1, 1)


def test_a_file_or_clash_that_was_not_previewed_is_not_imported(send):
    digest = read(FORMAT_1).digest
    send(altered("Nibble", "Gnaw"), confirm=digest)
    FoeFactory(name="Margin Moth")
    assert "Same name, but not the same" in send(FORMAT_1, confirm=digest).text
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("choice", "used", "skills"), [("keep", "margin  moth", 3), ("copy", "Margin Moth (2)", 4)]
)
def test_a_clash_keeps_the_sites_own_or_adds_a_copy_and_overwrites_nothing(send, choice, used, skills):
    FoeFactory(name="margin  moth")
    own = list(Foe.objects.values())
    preview = send(FORMAT_1).context
    send(FORMAT_1, confirm=preview["file"].digest, **{preview["clashes"][0].field: choice})
    assert Campaign.objects.get().foes.get().foe.name == used
    assert own[0] in Foe.objects.values()
    assert Skill.objects.count() == skills


def test_a_skill_of_another_kind_cannot_stand_in(db):
    SkillFactory(name="Nibble", passive=True)
    file = read(FORMAT_1)
    assert [match.can_keep for match in match_with_site(file) if match.is_clash] == [False]
    import_campaign(file, ())
    assert Foe.objects.get().active_skill.name == "Nibble (2)"


def test_a_second_edition_recognises_the_cards_of_the_first(db):
    import_campaign(read(FORMAT_1), ())
    assert [match.is_same for match in match_with_site(read(altered("More of", "Lots of")))] == [True, True]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_was_unpacked_saved_on_windows_and_zipped_in_its_folder_is_the_same(db, encoding):
    parts = parts_of(FORMAT_1)
    parts["campaign.json"] = parts["campaign.json"].decode().replace("\n", "\r\n").encode(encoding)
    again = {f"Feedback/{name}": data for name, data in parts.items()} | {"__MACOSX/._campaign.json": b"\0"}
    assert read(zipped(again)).digest == read(FORMAT_1).digest


def test_a_file_that_an_editor_saved_in_windows_1252_is_the_same_and_says_how_it_was_read(db):
    parts = parts_of(FORMAT_1)
    file = read(zipped(parts | {"campaign.json": parts["campaign.json"].decode().encode("cp1252")}))
    assert file.digest == read(FORMAT_1).digest and read(FORMAT_1).warning == ""
    assert "read as cp1252 (Western European)" in file.warning and "à" in file.warning


PICTURE = next(name for name in parts_of(FORMAT_1) if name.endswith(".webp"))
BROKEN = {
    "The file is empty": lambda: b"",
    "not a campaign file": lambda: b"name,email\n",
    "not a campaign file.": lambda: zipped({"word/document.xml": b""}),
    "damaged": lambda: FORMAT_1[:-200],
    "unpacks to more than 30 MB": lambda: zipped({"campaign.json": bytes(31 * 2**20)}),
    "text is over the limit of 5 MB": lambda: zipped({"campaign.json": b" " * (6 * 2**20)}),
    "format 3, and this site reads up to format 2": lambda: altered('"format": 1', '"format": 3, "new": 1'),
    "(line 3)": lambda: altered('"format": 1,', '"format": one,'),
    "(line 1)": lambda: altered("{", "// Mine\n{"),
    "not in UTF-8": lambda: b"\xef\xbb\xbf" + parts_of(FORMAT_1)["campaign.json"].decode().encode("cp1252"),
    "is broken": lambda: b'{"kind": "goblin-campaign", "x": ' + b"[" * 100_000,
    "unknown field `nots` - at `$.topics[0]`": lambda: altered('"notes"', '"nots"'),
    "Expected `int`, got `str`": lambda: altered('"count": 2', '"count": "2"'),
    "has 0 for a count in wave 1": lambda: altered('"count": 2', '"count": 0'),
    "Topic 1 has no title": lambda: altered("Feedback à la carte", " "),
    "null character": lambda: altered("More of", "\\u0000"),
    "uses the foe “moth”": lambda: altered('"foe": "margin-moth"', '"foe": "moth"'),
    "has the skill “bite”": lambda: altered('"active_skill": "nibble"', '"active_skill": "bite"'),
    "The skill “nibble” has a fault in “dice”": lambda: altered('"dice": 1', '"dice": 7'),
    "Every class starts at level 20": lambda: altered('"speed": 5', '"speed": 6'),
    "has the emblem “moth”": lambda: altered("paper-wasp", "moth"),
    "has a fault in “emblem”": lambda: altered("paper-wasp", "../wasp"),
    "has the portrait": lambda: parts_of(FORMAT_1)["campaign.json"],
    "portrait that cannot be used": lambda: zipped(parts_of(FORMAT_1) | {PICTURE: b"<svg/>"}),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_file_names_its_fault_and_changes_nothing(send, fault, settings):
    assert fault in send(BROKEN[fault](), confirm="yes").context["fault"]
    assert rows() == [[], [], [], []]
    assert not settings.MEDIA_ROOT.exists()


def test_any_value_of_the_wrong_kind_is_read_or_refused_in_words(db):
    contents = json.loads(parts_of(FORMAT_1)["campaign.json"])
    del contents["foes"]["margin-moth"]["portrait"]

    def places(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    refused = 0
    for node, key in places(contents):
        right = node[key]
        for node[key] in (None, -1, 10**30, "", "x" * 300, [], {}):
            try:
                match_with_site(read(json.dumps(contents).encode()))
            except CampaignFileError:
                refused += 1
        node[key] = right
    assert refused > 400


def test_many_names_in_another_script_each_get_a_key_that_imports(workshop):
    first = CharacterClass.objects.first()
    skills = {field: getattr(first, field) for field in ("active_skill", "passive_skill", "bloodied_skill")}
    for number in range(120):
        CharacterClassFactory(name=chr(ord("一") + number), **skills)
    assert len(read(export_campaign(workshop)).contents.classes) == CharacterClass.objects.count()
