"""Dividing a room into parties, and keeping them."""

from random import Random

import pytest

from battles.rules import Entrant
from battles.wording.parties import usual_name
from characters.rules.ratings import Ratings
from runner import parties


def room(*refs):
    return [Entrant(str(ref), Ratings(20 + ref % 7), ref=ref) for ref in refs]


def seats_of(divided):
    return {hero.ref: number for number, party in divided.items() for hero in party}


def test_a_room_of_eight_or_more_makes_parties_of_four_to_six():
    assert [parties.usual_count(people) for people in (1, 7, 8, 14, 20, 300)] == [1, 1, 2, 3, 4, 50]
    for people in range(8, 70):
        heroes, count = room(*range(1, people + 1)), parties.usual_count(people)
        for divided in (parties.split(heroes, count), parties.mixed(heroes, count, people)):
            assert {len(party) for party in divided} <= {4, 5, 6}
            assert sorted(hero.ref for party in divided for hero in party) == list(range(1, people + 1))


def test_the_first_release_still_divides_by_eights():
    assert [parties.parties_for(people) for people in (8, 9, 300)] == [1, 2, 30]


def test_no_two_parties_in_the_largest_hall_share_a_name():
    assert len({usual_name(number) for number in range(1, parties.MOST_PARTIES + 1)}) == parties.MOST_PARTIES


LAST_WEEK = {ref: 1 + (ref - 1) // 5 for ref in range(1, 16)}


def test_a_newcomer_takes_the_place_of_someone_who_is_away_and_nobody_else_moves():
    today = room(*(ref for ref in LAST_WEEK if ref != 7), 99)
    staying = {ref: number for ref, number in LAST_WEEK.items() if ref != 7}
    assert seats_of(parties.kept(today, LAST_WEEK, None)) == staying | {99: 2}


def test_a_party_that_has_dwindled_is_shared_among_the_others():
    seats = seats_of(parties.kept(room(*range(1, 7), *range(11, 16)), LAST_WEEK, None))
    assert seats == {**dict.fromkeys(range(1, 7), 1), **dict.fromkeys(range(11, 16), 3)}


def test_uneven_parties_that_were_made_by_hand_are_kept_when_the_same_people_come():
    by_hand = {ref: 1 if ref < 8 else 2 for ref in range(1, 11)}
    assert seats_of(parties.kept(room(*by_hand), by_hand, None)) == by_hand


@pytest.mark.parametrize("seed", range(3))
def test_kept_parties_stay_four_to_six_whoever_comes(seed):
    chance, seats = Random(seed), dict(LAST_WEEK)
    for _ in range(100):
        refs = chance.sample(range(1, 60), chance.randint(8, 50))
        divided = parties.kept(room(*refs), seats, None)
        assert sorted(seats_of(divided)) == sorted(refs)
        assert {len(party) for party in divided.values()} <= {4, 5, 6}
        seats |= seats_of(divided)
