"""Walks the models, so that nothing of a person is out of the reach of merging, download and deletion."""

import io
import json
import zipfile

import pytest
from django.apps import apps
from django.db.models import CASCADE, FileField, UniqueConstraint

from accounts.models import User
from goblin_site.personal_data.download import write_archive
from goblin_site.personal_data.holdings import HOLDINGS
from workshops.models import Membership

HOW = "Add a line for each to HOLDINGS in goblin_site/personal_data/holdings.py."
# The clashes and files of these have code of their own, which test_merging.py and test_personal_data.py try.
WITH_THEIR_OWN_CODE = {
    "workshops.Invitation.membership",
    "crystals.Award.membership",
    "crystals.Submission.membership",
    "crystals.Draft.membership",
    "characters.Character.membership",
    "battles.BattleHero.membership",
    "battles.Battle.practice_of",
}


def links():
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    return [field for model in models for field in model._meta.concrete_fields if field.is_relation]


def test_every_link_to_a_person_says_what_happens_to_it():
    found = {str(link) for link in links() if link.related_model in (Membership, User)}
    assert found == {holding.link for holding in HOLDINGS if "__" not in holding.path}, HOW


def test_so_does_every_row_that_hangs_from_one_of_a_persons():
    theirs = {h.model for h in HOLDINGS if h.section and h.path.split("__")[-1] in ("membership", "user")}
    listed = {holding.model for holding in HOLDINGS}
    hanging = [
        str(link)
        for link in links()
        if link.related_model in theirs and link.remote_field.on_delete is CASCADE
        if link.model not in listed
    ]
    assert hanging == [], HOW


@pytest.mark.parametrize(
    "holding",
    [h for h in HOLDINGS if h.holder is Membership and h.link not in WITH_THEIR_OWN_CODE],
    ids=lambda holding: holding.link,
)
def test_no_merge_can_break_a_constraint_and_no_deletion_can_leave_a_file(holding):
    meta = holding.model._meta
    if holding.goes_on_deletion:
        assert not any(isinstance(field, FileField) for field in meta.fields), "its files need code"
    if holding.moves_on_merge and "__" not in holding.path:
        assert not meta.get_field(holding.path).unique, "two places' rows would clash"
        uniques = [each.fields for each in meta.constraints if isinstance(each, UniqueConstraint)]
        for fields in (*uniques, *meta.unique_together):
            if holding.path in fields:
                assert set(holding.once_per) == set(fields) - {holding.path}, "give its once_per"


def test_every_section_is_in_the_download(cast):
    file = io.BytesIO()
    write_archive(cast.participant.user, file)
    data = json.loads(zipfile.ZipFile(file).read("data.json"))
    written = {User: data, Membership: data["workshops"][0]}
    assert [h.link for h in HOLDINGS if h.section and h.section not in written[h.holder]] == []
