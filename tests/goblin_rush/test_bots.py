import json
import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from goblin_rush import starter
from goblin_rush.bots.lookahead import strong
from goblin_rush.bots.simple import easy, greedy
from goblin_rush.models import Card
from goblin_rush.rules import ENGINE
from goblin_rush.rules.imagine import imagine
from tests.goblin_rush.positions import CARDS, ME, RIVAL, move, play, position
from tests.goblin_rush.specimen import SPECIMEN, check
from tests.tabletop.specimens import random_game

pytestmark = pytest.mark.slow


def decide(bot, state, seed=0):
    return bot(ENGINE.view(state, state.seat), ENGINE.choices(state), random.Random(seed))


def test_an_imagined_game_is_sound_and_looks_the_same_from_that_seat():
    for state, _ in random_game(SPECIMEN, 3):
        view = ENGINE.view(state, state.seat)
        guess = imagine(view, random.Random(0))
        check(guess)
        assert guess.sides[state.seat].hand == sorted(state.sides[state.seat].hand)
        assert set(view.sides[1 - state.seat].known) <= set(guess.sides[1 - state.seat].hand)
        assert ENGINE.view(guess, None) == ENGINE.view(state, None)


@pytest.mark.parametrize("bot", [strong, easy])
def test_a_bot_takes_a_win(bot):
    state = position("Bomber, Runt, King", "Brute, Bully, Bully", rival_field="Brute, Brute", deck="Spy")
    assert decide(bot, state) == move("place", "King")


@pytest.mark.parametrize("bot", [strong, easy])
def test_a_bot_does_not_hand_the_rival_the_game(bot):
    state = position("General", "Spy, Cook", "Warden", rival_field="Brute, Brute, Brute", deck="Spy")
    assert decide(bot, state) == move("draw")


def test_the_strong_bot_stops_a_win_that_it_has_seen_coming():
    state = position(
        "Drummer, Spear-thrower", "Spy", rival_hand="Brute", rival_field="Brute, Brute", deck="Spy"
    )
    state.sides[RIVAL].seen = state.sides[RIVAL].hand[:]
    assert decide(strong, state) == move("use", "Spear-thrower", RIVAL, "Brute")


def test_greedy_places_its_strongest_infantry_and_otherwise_draws():
    assert decide(greedy, position("Spy, Brute, King", deck="Cook")) == move("place", "Brute")
    assert decide(greedy, position("King", deck="Cook")) == move("draw")
    assert play(position(), decide(greedy, position()).kind).seat != ME


def simulate(*flags):
    output = StringIO()
    call_command("simulate_rush", *flags, "--json", stdout=output, stderr=StringIO())
    return json.loads(output.getvalue().splitlines()[-1])


@pytest.mark.django_db
class TestSimulateRush:
    @pytest.fixture(autouse=True)
    def deck(self):
        starter.install()

    def test_a_seed_repeats(self):
        flags = ("--seats", "bot,random", "--games", "2", "--seed", "5")
        result = simulate(*flags)
        assert result == simulate(*flags)
        assert (result["games"], result["wins"], result["draws"], result["hit_limit"]) == (2, [2, 0], 0, 0)

    def test_the_deck_is_not_so_dull_that_greed_wins(self):
        assert simulate("--seats", "greedy,easy", "--games", "60")["wins"][1] > 40

    def test_it_plays_the_deck_in_use(self):
        Card.objects.exclude(role="leader").update(power=12)
        assert simulate("--seats", "greedy,greedy", "--games", "9")["median_turns"] == 3

    def test_an_unplayable_deck_is_refused_with_the_reason(self):
        Card.objects.filter(name=CARDS[0].name).delete()
        with pytest.raises(CommandError, match="exactly one First Goblin"):
            simulate()
