"""Picking a class, and the rulings on changing it."""

import pytest
from django.urls import reverse

from characters.card_faces import hero_face
from characters.choosing import choose_class
from characters.hero_names import FAMILY_NAMES, FIRST_NAMES, suggest_name
from characters.heroes import hero_of, heroes_of
from characters.models import Character, CharacterClass
from characters.rules.ratings import Ratings
from crystals.ledger import revoke
from tests.characters.factories import CharacterClassFactory, CharacterFactory
from tests.characters.workshop import win
from tests.workshops.factories import MembershipFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def brute():
    return CharacterClassFactory(attack=11, defense=3, magic=2, speed=4)


@pytest.fixture
def tap(client, cast):
    def tap(who, character_class, on_behalf_of=None):
        client.force_login(who.user)
        query = {"for": on_behalf_of.pk} if on_behalf_of else {}
        url = reverse("class_gallery", args=[cast.workshop.pk], query=query)
        return client.post(url, {"class": character_class.pk}, follow=True)

    return tap


def test_one_tap_makes_a_named_hero_with_the_class_s_ratings(cast, tap, brute):
    page = tap(cast.participant, brute)

    hero = hero_of(cast.participant)
    assert (hero.ratings, hero.level) == (Ratings(11, 3, 2, 4), 20)
    assert f"Meet {hero.name}" in page.text


def test_a_second_tap_changes_nothing(cast, tap, brute):
    tap(cast.participant, brute)
    first = list(Character.objects.values())
    tap(cast.participant, brute)
    assert list(Character.objects.values()) == first


def test_two_players_may_share_a_class(cast, tap, brute):
    tap(cast.participant, brute)
    tap(cast.classmate, brute)
    assert len({character.name for character in brute.characters.all()}) == 2


def test_a_player_changes_class_before_the_first_battle_and_the_crystals_stay(cast, tap, brute):
    CharacterFactory(membership=cast.participant, name="Quill")
    win(cast.participant, magic=3)

    tap(cast.participant, brute)

    hero = hero_of(cast.participant)
    assert (hero.name, hero.character_class, hero.ratings) == ("Quill", brute, Ratings(11, 3, 5, 4))


def test_after_the_first_battle_it_takes_the_facilitator(cast, tap, brute):
    CharacterFactory(membership=cast.participant, has_fought=True)

    assert "ask a facilitator" in tap(cast.participant, brute).text
    assert hero_of(cast.participant).character_class != brute

    tap(cast.facilitator, brute, on_behalf_of=cast.participant)
    assert hero_of(cast.participant).character_class == brute


def test_a_facilitator_chooses_for_a_walk_in(cast, tap, brute):
    walk_in = MembershipFactory(workshop=cast.workshop, user=None)
    tap(cast.facilitator, brute, on_behalf_of=walk_in)
    assert Character.objects.get().membership == walk_in


def test_nobody_chooses_for_a_classmate_or_in_another_workshop(cast, tap, brute):
    assert tap(cast.participant, brute, on_behalf_of=cast.classmate).status_code == 403
    assert tap(cast.facilitator, brute, on_behalf_of=cast.outsider).status_code == 404
    assert not Character.objects.exists()


def test_a_retired_class_is_refused_but_its_heroes_keep_it(cast, tap, brute):
    choose_class(cast.classmate, brute)
    CharacterClass.objects.update(retired=True)

    assert "no longer offered" in tap(cast.participant, brute).text
    assert hero_of(cast.participant) is None
    assert hero_of(cast.classmate).character_class == brute


def test_crystals_won_before_choosing_count_and_revoked_ones_do_not(cast, brute):
    win(cast.participant, attack=1, unassigned=1)
    revoke(win(cast.participant, speed=4), "Granted twice")
    choose_class(cast.participant, brute)
    assert hero_of(cast.participant).ratings == Ratings(12, 3, 2, 4)


@pytest.mark.parametrize(
    ("crystals", "slots"),
    [(4, ["bloodied"]), (5, ["active", "bloodied"]), (10, ["active", "passive", "bloodied"])],
)
def test_abilities_open_by_level(crystals, slots):
    membership = CharacterFactory().membership
    win(membership, defense=crystals)
    assert [line.ability.slot for line in hero_face(hero_of(membership)).lines if not line.locked] == slots


def test_a_party_is_read_in_three_queries(django_assert_num_queries):
    members = [character.membership for character in CharacterFactory.create_batch(4, portrait="a.webp")]
    with django_assert_num_queries(3):
        assert all(hero.art_url and hero.abilities for hero in heroes_of(members).values())


def test_a_suggested_name_shares_no_word_with_its_player():
    player = " ".join([*FIRST_NAMES[1:], *FAMILY_NAMES[1:]]).upper()
    assert suggest_name(player, []) == f"{FIRST_NAMES[0]} {FAMILY_NAMES[0]}"


def test_a_large_party_gets_different_names_and_a_small_one_different_first_names():
    names = []
    for _ in range(120):
        names.append(suggest_name("Sample", names))
    assert len(set(names)) == 120
    assert len({name.split()[0] for name in names[:40]}) == 40
