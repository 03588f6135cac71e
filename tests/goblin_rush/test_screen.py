"""What the table says about each play, and about what has happened."""

from typing import get_args

from goblin_rush.rules import ENGINE
from goblin_rush.rules.cards import LEADER_TEXTS
from goblin_rush.rules.events import Began, Event
from goblin_rush.screen.card_faces import TEXTS_IN_PLAY, leader_in_play
from goblin_rush.screen.narration import narrate
from goblin_rush.screen.plays import plays_by_card
from tabletop.dice import GivenDice
from tests.goblin_rush.positions import CARDS, INDEX, ME, RIVAL, move, position
from tests.goblin_rush.specimen import SPECIMEN
from tests.tabletop.specimens import random_game

NAMES = ["Ada", "Pip"]


def plays_of(state, name):
    return plays_by_card(ENGINE.view(state, ME), ENGINE.choices(state))[INDEX[name]]


def told(state, viewer, *action):
    after, events = ENGINE.apply(state, move(*action), GivenDice())
    return " ".join(narrate(events, ENGINE.view(after, viewer), NAMES))


def test_a_card_offers_only_its_legal_targets_each_with_its_result():
    plays = plays_of(position("Cook", rival_field="Spy, Piper, Brute"), "Cook")
    assert [play.aimed_at[0][1].name for play in plays.fights] == ["Spy", "Piper"]
    assert [play.result.replace("\xa0", "") for play in plays.uses] == [
        "Your power 0→3 · Rival’s power 14→11"
    ]


def test_a_winning_play_says_so():
    assert plays_of(position("Brute", "Brute, Brute"), "Brute").place.result == "You win!"


def test_likely_slips_are_confirmed_first():
    state = position("Cook, King", "Spy", "Warden", rival_field="Brute, Brute, Brute")
    cook = plays_of(state, "Cook")
    assert cook.fights[0].warning == "Fight your own Spy? You will lose both cards."
    assert "would do nothing" in cook.uses[0].warning
    assert "gives your rival the game" in plays_of(state, "King").place.warning
    assert cook.place.warning == ""


def test_a_gamble_promises_nothing():
    (play,) = plays_of(position("Drummer", "Brute, Brute, Drummer", deck="Spy"), "Drummer").uses
    assert (play.result, play.wins) == ("It depends on what turns up.", False)


def test_the_log_speaks_to_its_reader_and_names_no_hidden_card():
    state = position("Thief", rival_hand="King")
    assert told(state, ME, "use", "Thief") == "You used the Thief. You stole a card from Pip."
    assert told(state, RIVAL, "use", "Thief") == "Ada used the Thief. Ada stole a card from you."
    assert told(position(deck="King"), None, "draw") == "Ada drew a card."


def test_every_lasting_effect_can_be_read_from_either_side():
    assert set(TEXTS_IN_PLAY) == set(LEADER_TEXTS)
    assert leader_in_play(CARDS[INDEX["Warden"]]).text == "The other side needs 4 more to win."


def test_the_manual_lists_the_starter_deck_as_it_is(settings):
    manual = (settings.BASE_DIR / "docs" / "goblin-rush.md").read_text(encoding="utf-8")
    for card in CARDS:
        name = card.name if card.is_leader else f"{card.name} ×{card.copies} | {card.power}"
        assert f"| {name} | {card.text} |" in manual


def test_every_kind_of_event_has_a_sentence():
    steps = [step for seed in range(12) for step in random_game(SPECIMEN, seed)]
    steps.append(ENGINE.apply(position(), move("pass"), GivenDice()))
    steps.append((steps[0][0], [Began(0)]))
    assert {type(event) for _, events in steps for event in events} == set(get_args(Event))
    for state, events in steps:
        assert all(line.endswith(".") for line in narrate(events, ENGINE.view(state, None), NAMES))
