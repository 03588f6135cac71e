"""Setting up several parties, and running them all from the overview."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.models import Battle
from battles.play import bending, channels, closing, moves, plans, twists
from battles.play.timing import timing_of
from battles.play.twist_record import twisting_of
from battles.rules import Result, bends
from battles.twists import TwistKind
from battles.twists.record import Guess
from crystals.models import Award
from runner import overview, phones
from runner.likely_battle import likely_setup
from runner.parties import LARGEST_HALL
from tabletop.engine import Move
from tests.battles.playing import Hand, declare, refusal, state_of
from tests.runner.halls import Hall, people_of
from workshops.members import MAX_PLACES


@pytest.fixture
def hall(cast):
    return Hall(cast)


def test_set_up_lists_people_by_their_own_names_in_named_parties(hall):
    page = hall.send("battle_setup_preview").text
    assert all(person.name in page for person in hall.people)
    assert 'value="Red Foxes"' in page and 'value="Blue Herons"' in page


def test_one_party_meets_none_of_this(cast):
    hall = Hall(cast, people=7)
    assert "data-party" not in hall.send("battle_setup_preview").text
    response = hall.send("battle_setup", seat_first="on", turn_seconds=30)
    (battle,) = hall.battles
    assert response.url == battle.get_absolute_url()
    assert (battle.name, battle.timing, battle.foes_play_themselves) == (hall.encounter.name, "", False)
    assert "Red Foxes" not in Hand(hall.people[0], battle).page() + hall.wall()


def test_parties_that_were_rearranged_and_renamed_are_kept_for_next_time(hall):
    seats = " ".join(f"{person.pk}:{1 if place < 3 else 2}" for place, person in enumerate(hall.people))
    for changes in ({"seats": seats, "party_name_2": "  Back   row "}, {}):
        first, second = hall.start(**changes)
        assert (people_of(first), people_of(second)) == (hall.people[:3], hall.people[3:])
        assert (first.party, second.party) == ("Red Foxes", "Back row")
        hall.order("call_time")
        hall.order("close")
    assert [len(people_of(battle)) for battle in hall.start(mix=7)] == [4, 4]


def test_a_refused_set_up_keeps_the_names_and_seats_that_were_chosen(hall):
    seats = f"{hall.people[0].pk}:1 {hall.people[1].pk}:2"
    page = hall.send("battle_setup", minutes=1, party_name_2="Back row", seats=seats).text
    assert 'name="party_name_2" value="Back row"' in page and f'value="{seats}"' in page


def test_someone_with_no_hero_does_not_keep_the_rest_from_being_fitted_early(hall):
    assert hall.cast.participant.pk not in likely_setup(hall.workshop, hall.cast.session)["heroes"]


@pytest.mark.parametrize("ticked", [LARGEST_HALL + 1, MAX_PLACES])
def test_more_than_the_largest_hall_is_refused_by_name(hall, ticked):
    response = hall.send("battle_setup", heroes=list(range(1, ticked + 1)))
    assert response.status_code == 422
    assert f"{ticked:,} heroes are ticked, and the largest hall is 600." in response.text


def test_seated_parties_wait_until_they_are_started(hall):
    first, _ = hall.start(seat_first="on")
    player = Hand(people_of(first)[0], first)
    assert all(person.name in player.page() and person.name in hall.wall() for person in people_of(first))
    assert "has not started yet" in refusal(player.move("attack:4:1"))
    hall.order("resume")
    assert player.move("attack:4:1").status_code == 200


def test_seated_parties_can_be_thrown_away_but_not_once_they_have_started(hall):
    first, second = hall.start(seat_first="on")
    hall.place(people_of(first)[0], move_to=second.pk)
    hall.order("resume", battle=first.pk)
    hall.order("discard")
    assert hall.battles == [first]


def test_every_party_runs_itself_unless_the_facilitator_takes_the_first(hall):
    assert [(b.foes_play_themselves, b.nudging) for b in hall.start()] == [(True, "automatic")] * 2
    assert "Blue Herons" in hall.wall()
    hall.order("call_time")
    hall.order("close")
    assert [battle.foes_play_themselves for battle in hall.start(led_from="")] == [False, True]
    assert "Blue Herons" not in hall.wall()


def test_a_twist_is_cued_once_for_all(cast):
    hall = Hall(cast, twists=[{"kind": "huddle", "starts": {"word": True}}])
    hall.start()
    for _ in range(2):
        hall.order(twist="huddle", cue="start")
    assert [len(twisting_of(battle).record.pauses) for battle in hall.battles] == [1, 1]
    hall.order(twist="huddle", cue="end")
    assert not any(twisting_of(battle).has(TwistKind.HUDDLE) for battle in hall.battles)


def test_calling_time_on_all_leaves_a_win_alone_and_closing_all_pays_it_once(hall):
    first, second = hall.start()
    declare(first)
    hall.order("close")
    assert hall.battles == [second]
    for order in ("call_time", "close") * 2:
        assert hall.order(order).status_code == 200
    assert [battle.result for battle in Battle.objects.order_by("id")] == ["won", "time"]
    assert [award.membership for award in Award.objects.order_by("id")] == people_of(first)


def test_a_moved_hero_keeps_their_wounds_and_their_new_seat(hall):
    first, second = hall.start()
    mover = people_of(first)[1]
    bending.bend(first, None, lambda state: bends.set_health(state, 1, 7))
    for _ in range(2):
        assert hall.place(mover, move_to=second.pk).status_code == 200
    assert mover not in people_of(first) and mover.seats.get().party.name == "Blue Herons"
    assert [hero.health for hero in state_of(second).fighters if hero.hero and hero.ref == mover.pk] == [7]


def test_a_move_that_one_party_cannot_make_changes_neither(hall):
    first, second = hall.start(
        seats=f"{hall.people[0].pk}:1 " + " ".join(f"{p.pk}:2" for p in hall.people[1:])
    )
    assert "last hero standing" in refusal(hall.place(hall.people[0], move_to=second.pk))
    assert (len(people_of(first)), len(people_of(second))) == (1, 7)


@pytest.mark.parametrize("consoles", [[0], [1], [1, 0], [1, 0, 0], [0, 1]])
def test_undoing_a_move_on_either_console_leaves_the_hero_in_one_party(hall, consoles):
    battles = hall.start()
    mover = people_of(battles[0])[1]
    bending.bend(battles[0], None, lambda state: bends.set_health(state, 1, 7))
    hall.place(mover, move_to=battles[1].pk)
    for console in consoles:
        assert Hand(hall.cast.facilitator, battles[console]).post("battle_undo").status_code == 200
    home = battles[(len(consoles) + 1) % 2]
    assert [battle for battle in battles if mover in people_of(battle)] == [home]
    assert [hero.health for hero in state_of(home).fighters if hero.hero and hero.ref == mover.pk] == [7]


def test_the_right_person_inherits_nothing_from_the_wrong_one_whose_move_was_undone(cast):
    hall = Hall(cast, twists=[{"kind": "predictions"}])
    first, second = hall.start()
    wrong, right = people_of(first)[1:3]
    hall.place(wrong, move_to=second.pk)
    hall.place(wrong, allowance=0)
    for hero, person in ((0, people_of(second)[0]), (6, wrong)):
        plans.set_plan(second, person.pk, Move("attack", (4, 1)))
        twists.predict(second, hero, Guess.WALLOP)
        twists.leave_lying(second, hero)
    Hand(cast.facilitator, second).post("battle_undo")
    hall.place(right, move_to=second.pk)
    first, second = hall.battles
    record = twisting_of(second).record
    assert state_of(second).fighters[6].ref == right.pk
    assert list(plans.plans_of(second)) == list(record.guesses) == record.left_lying == [0]
    assert (timing_of(first).allowances, timing_of(second).allowances) == ({1: 0}, {})


@pytest.mark.parametrize("finished", [0, 1])
def test_a_move_is_not_undone_once_the_other_party_has_finished(hall, finished):
    battles = hall.start()
    mover = people_of(battles[0])[1]
    hall.place(mover, move_to=battles[1].pk)
    declare(battles[finished])
    assert "has finished" in refusal(Hand(hall.cast.facilitator, battles[1 - finished]).post("battle_undo"))
    assert [battle for battle in battles if mover in people_of(battle)] == [battles[1]]


@pytest.mark.parametrize("takes_attendance", [True, False])
def test_a_latecomer_is_pointed_out_until_they_are_added_to_a_party(hall, takes_attendance):
    absent, present = hall.people[0], [person.pk for person in hall.people[1:]]
    if takes_attendance:
        hall.step("opening", present=present, newest_listed=present[-1])
    _, second = hall.start(parties=2, heroes=present)
    late = hall.join()
    assert overview.context(hall.workshop.pk)["left_out"] == [late]
    listed = hall.client.get(hall.url("hall_latecomers")).text
    assert late.name in listed and absent.name in listed
    assert "Waiting for a party" not in hall.place(late, move_to=second.pk).text
    assert late in people_of(second)


def test_someone_who_has_gone_is_taken_out_and_can_come_back(hall):
    first, _ = hall.start()
    gone = people_of(first)[0]
    for _ in range(2):
        answer = hall.place(gone, has_left="on")
        assert answer.status_code == 200 and gone.name not in answer.text
    hall.place(gone, move_to=first.pk)
    assert gone in people_of(first)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize(("new_party", "payments"), [(Result.WON, 1), (Result.LOST, 0)])
def test_a_moved_hero_wins_or_loses_with_the_new_party_whichever_closes_first(
    hall, order, new_party, payments
):
    battles = left, joined = hall.start()
    mover = people_of(left)[0]
    moves.play(left, None)
    hall.place(mover, move_to=joined.pk)
    declare(left), declare(joined, new_party)
    for index in order:
        # Even a tick that was drawn before the move does not pay them twice.
        closing.close(battles[index], None, paid={person.pk for person in hall.people})
    paid_by = [place.battle for place in mover.battle_places.exclude(award=None)]
    assert paid_by == [joined] * payments and Award.objects.filter(membership=mover).count() == payments


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize("fights", [True, False])
def test_a_moved_hero_who_leaves_early_was_present_if_they_fought_for_either_party(hall, order, fights):
    battles = left, joined = hall.start()
    mover = people_of(left)[1]
    hall.place(mover, move_to=joined.pk)
    hero = next(each.id for each in state_of(joined).fighters if each.hero and each.ref == mover.pk)
    if fights:
        while state_of(joined).acting != hero:
            bending.bend(joined, None, bends.skip_turn)
        moves.play(joined, None)
    bending.bend(joined, None, lambda state: bends.withdraw(state, hero))
    for index in order:
        closing.close(declare(battles[index], Result.TIME), None)
    assert mover.attendances.exists() == fights


def test_a_party_that_finishes_after_the_discussion_has_begun_is_called_to_it(hall, monkeypatch):
    first, _ = hall.start()
    late = people_of(first)[0]
    hall.step("discussion")
    fighting = phones.update(hall.workshop.pk).private_versions[str(late.pk)]
    told = []
    monkeypatch.setattr(type(channels.WAITING_ROOM), "publish", lambda it, key: told.append((it, key)))
    declare(first)
    assert (channels.WAITING_ROOM, hall.workshop.pk) in told
    versions = phones.update(hall.workshop.pk).private_versions
    assert versions.get(str(late.pk), versions["*"]) != fighting


def test_the_closing_form_names_people(hall):
    first, _ = hall.start()
    page = Hand(hall.cast.facilitator, declare(first)).page()
    assert all(person.name in page for person in people_of(first))


def test_one_partys_ending_covers_no_other_partys_battle(hall):
    first, second = hall.start(led_from="")
    closing.close(declare(first), None)
    hall.step("ending", battle=first.pk)
    assert "The rats bow low." in hall.wall(1) and 'class="arena"' in hall.wall(2)
    assert "Blue Herons" in hall.client.get(hall.url("session_run", hall.cast.session.pk)).text
    hall.step("discussion")
    assert 'class="arena"' in hall.wall(2)
    declare(second, Result.LOST)
    hall.step("ending")
    assert "The rats bow low." in hall.wall(1) and "The rats dance." in hall.wall(2)


def test_the_mid_battle_story_goes_to_the_party_that_asked_or_to_all(hall):
    first, _ = hall.start(led_from="")
    assert hall.step("middle", battle=first.pk).url == first.get_absolute_url()
    assert ["The bridge creaks." in hall.wall(party) for party in (1, 2)] == [True, False]
    hall.step("middle")
    assert all("The bridge creaks." in wall and 'class="arena"' in wall for wall in map(hall.wall, (1, 2)))


def test_a_party_that_finishes_early_gets_its_own_ending_and_questions(hall):
    first, second = hall.start()
    loser = Hand(people_of(first)[0], declare(first, Result.LOST))
    for page in (loser.page(), closing.close(first, None) or loser.client.get(hall.url("battle_now")).text):
        assert "The rats dance." in page and "What would you try first" in page
    assert "Talk it over" not in Hand(people_of(second)[0], second).page()


def test_the_overview_takes_no_more_queries_for_more_parties(hall):
    def queries(parties):
        hall.start(parties=parties)
        hall.client.get(hall.url("hall"))
        with CaptureQueriesContext(connection) as captured:
            assert hall.client.get(hall.url("hall")).text.count('class="party-card"') == parties
        count = len(captured)
        hall.order("call_time")
        hall.order("close")
        return count

    assert queries(2) == queries(8)
