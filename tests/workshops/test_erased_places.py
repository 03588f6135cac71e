from importlib import import_module

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from tests.accounts.visits import signed_in
from tests.characters.factories import CharacterFactory
from tests.crystals.factories import SubmissionFactory
from tests.workshops.factories import MembershipFactory
from workshops.members import add_place, remove_member
from workshops.models import Membership

MIGRATION = "0003_mark_erased_places"


def test_a_walk_in_called_former_member_can_be_brought_back(cast):
    place = add_place(cast.workshop, "Former member")
    remove_member(place)
    signed_in(cast.facilitator.user).post(reverse("restore_member", args=[cast.workshop.pk, place.pk]))
    assert place in cast.workshop.memberships.active()


def test_the_first_releases_deleted_accounts_are_told_from_their_namesakes(cast):
    deleted, with_work, with_portrait = MembershipFactory.create_batch(
        3, workshop=cast.workshop, user=None, name="Former member"
    )
    CharacterFactory(membership=deleted)
    CharacterFactory(membership=with_portrait, portrait="portraits/a.webp")
    SubmissionFactory(membership=with_work)
    heroless = MembershipFactory(workshop=cast.workshop, user=None, name="Former member")
    walk_in = add_place(cast.workshop, "Former member")
    member = MembershipFactory(workshop=cast.workshop, user__name="Former member")
    for place in (deleted, heroless, with_work, with_portrait, walk_in, member):
        remove_member(place)

    then = MigrationLoader(connection).project_state(("workshops", MIGRATION)).apps
    import_module(f"workshops.migrations.{MIGRATION}").mark_erased_places(then, None)
    assert set(Membership.objects.filter(erased=True)) == {deleted, heroless}
