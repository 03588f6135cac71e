"""The deck in the admin, on paper and at the first start."""

import pytest
from django.urls import reverse

from goblin_wars import starter
from goblin_wars.content import starter_deck
from goblin_wars.game import GOBLIN_WARS
from goblin_wars.models import Card, Deck
from tabletop.dice import RandomDice
from tabletop.emblems import EMBLEMS
from tests.accounts.factories import UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def deck():
    starter.install()
    return Deck.current()


def save(client, deck, edits):
    """Sends the deck's admin page, with `edits` by each card's emblem."""
    client.force_login(UserFactory(admin=True))
    form = {"name": deck.name, "in_use": "on", "cards-TOTAL_FORMS": 42, "cards-INITIAL_FORMS": 42}
    for row, card in enumerate(deck.cards.values()):
        for column, value in (card | edits.get(card["emblem"], {})).items():
            form[f"cards-{row}-{column}"] = "" if value is None else value
    return client.post(reverse("admin:goblin_wars_deck_change", args=[deck.pk]), form)


def test_every_starter_card_has_its_own_name_and_emblem():
    assert len({card.name for card in starter_deck()}) == 42
    assert len({card.emblem for card in starter_deck()} & set(EMBLEMS)) == 42


def test_the_starter_deck_is_installed_once_and_edits_are_kept(deck):
    assert deck.as_cards() == list(starter_deck())
    deck.cards.filter(emblem="runt").update(name="Titch")
    starter.install()
    assert (Card.objects.count(), Card.objects.get(emblem="runt").name) == (42, "Titch")


def test_a_power_moves_between_cards_in_one_save_and_new_games_are_dealt_from_the_result(client, deck):
    edits = {"shaman": {"kind": "goblin"}, "archer": {"kind": "shaman", "name": "Old Twang", "missile": 5}}
    assert save(client, deck, edits).status_code == 302
    state, _ = GOBLIN_WARS.start(2, frozenset(), RandomDice(1))
    assert [(card.name, card.missile) for card in state.cards if card.kind == "shaman"] == [("Old Twang", 5)]


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ({"runt": {"value": 0}}, "Runt Nib has a combat value of 0. It must be from 1 to 5."),
        ({"baron": {"value": 6}}, "Baron Snout has a combat value of 6"),
        ({"archer": {"missile": 0}}, "Archer Twang has a missile value of 0"),
        ({"runt": {"DELETE": "on"}}, "exactly 36 Goblins, and has 35"),
        ({"baron": {"kind": "goblin"}}, "exactly 6 Leaders, and has 5"),
        ({"runt": {"missile": 2}}, "exactly 4 Missile Goblins, and has 5"),
        ({"baron": {"kind": "warlock"}}, "exactly 1 Warlock, and has 2"),
        ({"crazy": {"kind": "goblin"}}, "exactly 1 Crazy Goblin, and has 0"),
        ({"crazy": {"missile": 2}, "archer": {"missile": ""}}, "Crazy Fizz cannot have a missile value"),
        ({"warrior": {"missile": 2}, "archer": {"missile": ""}}, "Brakka cannot have a missile value"),
        ({"runt": {"value": ""}}, "This field is required"),
        ({"runt": {"kind": "dragon"}}, "Select a valid choice"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_with_the_reason(client, deck, edits, reason):
    assert reason in save(client, deck, edits).text
    assert deck.as_cards() == list(starter_deck())


def test_the_printed_deck_has_every_card_with_its_values_and_text(client):
    sheet = client.get(reverse("deck_print", args=["wars"])).text
    assert sheet.count('class="playing-card-name"') == 42
    assert ">2S4<" in sheet and "Fights on 1 to 2. Shoots on 1 to 4. Joins on 5 or more." in sheet
    assert sheet.count('class="paper-token"') == 30
