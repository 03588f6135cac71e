"""A campaign that is revised, retired in part, or sent twice."""

import pytest

from battles.models import Foe
from campaigns.exporting import export_campaign
from campaigns.importing import import_campaign
from campaigns.models import Campaign
from campaigns.starting import start_workshop
from characters.models import CharacterClass, Skill
from tests.accounts.factories import UserFactory
from tests.campaigns.test_files import FORMAT_1, altered, read, send  # noqa: F401
from tests.characters.factories import CharacterFactory


def test_what_was_retired_is_imported_as_retired(db):
    workshop = start_workshop(UserFactory(), "Copy", "UTC", campaign=import_campaign(read(FORMAT_1), ()))
    CharacterFactory(membership__workshop=workshop, character_class=CharacterClass.objects.get())
    for model in (Foe, CharacterClass, Skill):
        model.objects.update(retired=True)
    data = export_campaign(workshop)
    for model in (Foe, CharacterClass, Skill):
        model.objects.update(name="This site’s own", retired=False)
    import_campaign(read(data), ())
    for model in (Foe, CharacterClass, Skill):
        assert {row.retired for row in model.objects.exclude(name="This site’s own")} == {True}


@pytest.mark.parametrize(("answer", "endings"), [("keep", ["", " (2)"]), ("replace", [""])])
def test_a_revised_campaign_never_makes_two_entries_of_one_name(send, answer, endings):  # noqa: F811
    title = import_campaign(read(FORMAT_1), ()).title
    revised = altered("More of them.", "Many more of them.")
    assert "Another version is already here" in send(revised).text
    send(revised, confirm=read(revised).digest, earlier=answer)
    assert [campaign.title for campaign in Campaign.objects.all()] == [title + end for end in endings]
    assert Campaign.objects.last().digest == read(revised).digest


def test_both_halves_of_a_double_click_say_that_it_is_imported(send):  # noqa: F811
    for _ in range(2):
        assert "It is imported." in send(FORMAT_1, confirm=read(FORMAT_1).digest).text
    assert "imported already" in send(FORMAT_1).text
    assert Campaign.objects.count() == 1
