"""A room with one laptop and a projector, whose facilitator acts for everyone."""

import pytest
from django.urls import reverse

from battles.play.projectors import projector_of
from characters.heroes import hero_of
from characters.models import CharacterClass
from characters.walk_ins import add_walk_in
from runner.agenda import ScenePage
from runner.models import Scene
from runner.running import go_to
from tests.accounts.visits import signed_in
from tests.battles.playing import Hand, give_heroes, refusal, start, state_of
from tests.characters.factories import CharacterClassFactory, CharacterFactory
from tests.discussions.room import CHOICE, NAMED, Sitting
from tests.runner.halls import Hall, people_of
from tests.workshops.factories import MembershipFactory, SessionFactory
from workshops.members import add_place
from workshops.models import Attendance


@pytest.fixture
def laptop(cast):
    return signed_in(cast.facilitator.user)


@pytest.fixture
def no_phones(cast):
    give_heroes(cast)
    cast.workshop.memberships.participants().update(user=None)


def add(laptop, cast, **data):
    return laptop.post(reverse("session_walk_in", args=[cast.workshop.pk, cast.session.pk]), data)


def class_of(cast, name):
    return cast.workshop.memberships.get(name=name).character.character_class.name


def test_a_workshop_has_no_phones_while_it_has_people_and_none_has_an_account(cast):
    assert not cast.workshop.has_no_phones
    cast.workshop.memberships.participants().delete()
    assert not cast.workshop.has_no_phones
    MembershipFactory(workshop=cast.workshop, name="Wren", user=None)
    assert cast.workshop.has_no_phones


def test_walk_ins_get_the_class_that_they_ask_for_or_one_that_nobody_has(cast, laptop):
    CharacterClass.objects.update(retired=True)
    archer, _, _ = (CharacterClassFactory(name=name) for name in ("Archer", "Bard", "Cook"))
    add(laptop, cast, name="Wren", character_class=archer.pk)
    add(laptop, cast, name="Finch")
    add(laptop, cast, name="Lark")
    assert [class_of(cast, name) for name in ("Wren", "Finch", "Lark")] == ["Archer", "Bard", "Cook"]


def test_a_name_that_is_taken_comes_back_with_the_reason(cast, laptop):
    CharacterClassFactory()
    add(laptop, cast, name="Wren")
    page = add(laptop, cast, name="Wren")
    assert page.status_code == 422 and "Add an initial" in page.text and 'value="Wren"' in page.text


@pytest.mark.parametrize("email", ["", "wren@example.org"])
def test_someone_on_the_roster_gets_a_hero_and_no_second_place(cast, laptop, email):
    CharacterClassFactory()
    place = add_place(cast.workshop, "Wren Sample", email)
    Attendance.objects.create(session=cast.session, membership=place)
    assert add(laptop, cast, name="wren sample").status_code == 302
    assert "has a hero" in add(laptop, cast, name="wren sample").text
    assert cast.workshop.memberships.get(name__iexact="Wren Sample") == place and hero_of(place)


def test_nobody_guesses_which_of_two_invited_namesakes_has_walked_in(cast, laptop):
    CharacterClassFactory()
    places = [add_place(cast.workshop, "Wren", f"wren{number}@example.org") for number in (1, 2)]
    add(laptop, cast, name="Wren")
    assert not any(map(hero_of, places))


def test_no_place_is_left_behind_when_no_class_is_on_offer(cast, laptop):
    CharacterClass.objects.update(retired=True)
    assert "No class is on offer" in add(laptop, cast, name="Wren").text
    assert not cast.workshop.memberships.filter(name="Wren").exists()


def test_a_latecomer_is_made_and_brought_into_the_battle_in_one_step(cast):
    battle = start(cast)
    console = Hand(cast.facilitator, battle)
    assert console.bend("walk_in", name="Wren", step="999").status_code == 409
    assert not cast.workshop.memberships.filter(name="Wren").exists()
    assert console.bend("walk_in", name="Wren").status_code == 200
    assert state_of(battle).fighters[-1].ref == cast.workshop.memberships.get(name="Wren").pk
    assert "Add an initial" in refusal(console.bend("walk_in", name="Wren"))


@pytest.mark.parametrize(("phones", "sizes"), [(0, [9]), (1, [9]), (4, [9]), (5, [4, 5])])
def test_nine_people_stay_in_one_party_unless_most_have_phones(cast, phones, sizes):
    hall = Hall(cast, people=9)
    with_phones = [person.pk for person in hall.people[:phones]]
    cast.workshop.memberships.participants().exclude(pk__in=with_phones).update(user=None)
    hall.send("battle_setup")
    assert sorted(len(people_of(battle)) for battle in cast.workshop.battles.all()) == sizes


def test_homework_stays_on_paper_when_one_person_takes_up_a_phone(cast, laptop):
    CharacterFactory(membership=cast.participant)
    cast.classmate.delete()
    for name in ("Wren", "Finch"):
        add_walk_in(cast.workshop, name)
    go_to(cast.session, ScenePage(Scene.WRAP_UP))
    this, following = (
        laptop.get(reverse("session_run", args=[cast.workshop.pk, session.pk])).text
        for session in (cast.session, SessionFactory(workshop=cast.workshop))
    )
    assert "Print the homework" in this and "Tick off the homework" in following


def test_a_projector_that_no_phone_can_reach_shows_the_classes_and_no_qr_code(cast, client, settings):
    CharacterClassFactory(name="Archer")
    settings.SITE_URL = "http://127.0.0.1:8000"
    page = client.get(projector_of(cast.workshop).get_absolute_url()).text
    assert "Archer" in page and "QR code" not in page


def test_the_discussion_and_the_wrap_up_never_send_people_to_their_phones(cast, no_phones):
    sitting = Sitting(cast, NAMED, CHOICE)
    sitting.desk("point", text="Watching the sums")
    assert "Watching the sums" in sitting.projector and "phone" not in sitting.projector
    assert sitting.right_arrow() == "Next question"
    assert "Put up your hand" in sitting.projector and "phone" not in sitting.projector
    go_to(cast.session, ScenePage(Scene.WRAP_UP))
    assert "homework sheet" in sitting.projector and "phone" not in sitting.projector


def test_the_homework_sheet_has_the_prompts_and_none_of_the_facilitator_s_notes(cast, laptop):
    cast.topic.reading, cast.topic.challenge, cast.topic.notes = "Read this", "Build that", "For my eyes"
    cast.topic.activity_changes = [{"activity": "blog", "on": False}]
    cast.topic.save()
    page = laptop.get(reverse("homework_sheet", args=[cast.workshop.pk, cast.topic.pk])).text
    assert "Read this" in page and "Build that" in page and "Strongly agree" in page
    assert "For my eyes" not in page and "Write a blog post" not in page


def test_a_pile_of_paper_is_ticked_off_from_the_next_session_and_paid_once(cast, laptop, no_phones):
    CharacterClassFactory()
    wren = add_walk_in(cast.workshop, "Wren").membership
    pile = reverse("paper_pile", args=[cast.workshop.pk, cast.topic.pk])
    attendance = reverse("session_run", args=[cast.workshop.pk, SessionFactory(workshop=cast.workshop).pk])
    assert pile in laptop.get(attendance).text
    pieces = [f"{wren.pk}:blog", f"{wren.pk}:evaluation", f"{cast.outsider.pk}:blog"]
    for _ in range(2):
        assert laptop.post(pile, {"piece": pieces, "next": attendance}).url == attendance
    assert hero_of(wren).crystals.total == 5
    assert [work.is_from_paper for work in cast.topic.submissions.all()] == [True, True]


def test_a_pile_for_a_closed_topic_is_refused_and_keeps_its_ticks(cast, laptop):
    cast.topic.opened = False
    cast.topic.save()
    piece = f"{cast.participant.pk}:blog"
    page = laptop.post(reverse("paper_pile", args=[cast.workshop.pk, cast.topic.pk]), {"piece": piece})
    assert page.status_code == 422 and "is not open" in page.text and f'"{piece}" checked' in page.text
