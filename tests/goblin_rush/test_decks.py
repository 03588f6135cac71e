"""The deck in the admin, on paper and at the first start."""

import msgspec
import pytest
from django.urls import reverse

from goblin_rush import starter
from goblin_rush.models import Card, Deck
from goblin_rush.rules import ENGINE
from goblin_rush.rules.cards import Effect, Role
from goblin_rush.rules.deck import deck_faults
from tabletop import steps
from tests.accounts.factories import UserFactory
from tests.goblin_rush.positions import CARDS, INDEX
from tests.tabletop.factories import dealt_table

pytestmark = pytest.mark.django_db
COLUMNS = ("id", "name", "emblem", "role", "power", "effect", "amount", "copies")


@pytest.fixture(autouse=True)
def deck():
    starter.install()
    return Deck.current()


def save(client, deck, edits, **fields):
    """Sends the deck's admin page, with `edits` by card name, or under "*" for every card."""
    client.force_login(UserFactory(admin=True))
    cards = list(deck.cards.values(*COLUMNS))
    form = {
        "name": deck.name,
        "in_use": "on",
        "cards-TOTAL_FORMS": len(cards),
        "cards-INITIAL_FORMS": len(cards),
    }
    for row, card in enumerate(cards):
        card |= edits.get("*", {}) | edits.get(card["name"], {})
        form |= {f"cards-{row}-{column}": value for column, value in card.items()}
    return client.post(reverse("admin:goblin_rush_deck_change", args=[deck.pk]), form | fields)


def test_the_starter_deck_is_installed_once_and_edits_are_kept(deck):
    assert deck.as_cards() == list(CARDS) and deck_faults(CARDS) == []
    deck.cards.filter(name="Spy").update(name="Snoop")
    deck.cards.filter(name="Cook").delete()
    starter.install()
    assert Card.objects.count() == len(CARDS) - 1 and not Card.objects.filter(name="Spy").exists()


def test_an_edit_reaches_new_games_and_leaves_those_under_way(client, deck):
    before = dealt_table(UserFactory(), bots=1)
    assert save(client, deck, {"Runt": {"amount": 5}}).status_code == 302
    after = dealt_table(UserFactory(), bots=1)
    states = [ENGINE.load_state(steps.latest(table.game_id).state) for table in (before, after)]
    assert [state.cards[INDEX["Runt"]].text for state in states] == ["Draw 3 cards.", "Draw 5 cards."]


def test_the_first_goblin_can_be_changed_in_one_save(client, deck):
    edits = {"First Goblin": {"DELETE": "on"}, "Runt": {"role": "first", "copies": 1}}
    assert save(client, deck, edits).status_code == 302


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ({"First Goblin": {"DELETE": "on"}}, "exactly one First Goblin, and it has 0"),
        ({"First Goblin": {"copies": 2}}, "exactly one First Goblin, and it has 2"),
        ({"*": {"copies": 0}, "First Goblin": {"copies": 1}, "Brute": {"copies": 6}}, "too small to deal"),
        ({"*": {"power": 0}, "General": {"copies": 0}}, "Nobody could reach the target of 21"),
        ({"*": {"copies": 12}, "First Goblin": {"copies": 1}}, "may hold 200 cards"),
        ({"King": {"power": 3}}, "A Leader has no power"),
        ({"King": {"effect": "draw"}}, "A Leader needs a lasting effect"),
        ({"Spy": {"effect": "weaken"}}, "An Infantry needs a discard effect"),
        ({"Spy": {"amount": 0}}, "needs an amount from 1 to 9"),
        ({"Bomber": {"amount": 2}}, "takes no amount"),
        ({"Spy": {"power": 13}}, "Power runs from 0 to 12"),
        ({"Spy": {"power": ""}}, "This field is required"),
        ({"Spy": {"effect": "fly"}}, "Select a valid choice"),
    ],
)
def test_an_unplayable_deck_is_refused_with_the_reason(client, deck, edits, reason):
    assert reason in save(client, deck, edits).text
    assert deck.as_cards() == list(CARDS)


def test_a_leader_counts_towards_reaching_the_target():
    first = msgspec.structs.replace(CARDS[0], power=10)
    runts = msgspec.structs.replace(CARDS[INDEX["Runt"]], power=1, copies=7)
    assert (first.role, CARDS[INDEX["King"]].effect) == (Role.FIRST, Effect.LOWER_TARGET)
    assert deck_faults([first, runts]) and not deck_faults([first, runts, CARDS[INDEX["King"]]])


def test_a_copy_can_be_edited_and_put_in_use_without_losing_the_original(client, deck):
    assert save(client, deck, {"Spy": {"name": "Snoop"}}, name="Ours", _saveasnew="1").status_code == 302
    assert Deck.current() == deck
    assert save(client, Deck.objects.get(name="Ours"), {}).status_code == 302
    assert (Deck.current().name, Deck.current().as_cards()[INDEX["Spy"]].name) == ("Ours", "Snoop")
    assert deck.as_cards() == list(CARDS)


def test_one_deck_always_stays_in_use(client, deck):
    assert "One deck must be in use" in save(client, deck, {}, in_use="").text
    assert (
        client.post(reverse("admin:goblin_rush_deck_delete", args=[deck.pk]), {"post": "yes"}).status_code
        == 403
    )


def test_the_printed_deck_has_every_copy_with_its_text(client):
    sheet = client.get(reverse("deck_print", args=["rush"])).text
    assert sheet.count('class="playing-card-name"') == sum(card.copies for card in CARDS) == 49
    assert sheet.count("Destroy all Infantry on both sides.") == 2
