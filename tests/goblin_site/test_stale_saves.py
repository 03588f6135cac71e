"""Two tabs on one admin page, and what a form keeps when it comes back."""

from html.parser import HTMLParser

import pytest
from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.stale_saves import StaleSafeAdmin
from characters.models import CharacterClass
from goblin_rush import starter
from goblin_rush.models import Deck
from tests.accounts.factories import UserFactory
from tests.characters.factories import CharacterClassFactory, CharacterFactory, FoeFactory, SkillFactory
from tests.characters.pictures import upload
from workshops.session_parts import Parts

REFUSED = "changed after you opened the page"


class Tab(HTMLParser):
    """An open page, which sends its fields as a browser would."""

    def __init__(self, client, address):
        super().__init__()
        self.client, self.address = client, address
        self.show(client.get(address))

    def show(self, response):
        self.fields, self.text, self.within = {}, response.text, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        kind, name = given.get("type"), given.get("name")
        if tag in ("select", "textarea"):
            self.within, self.fields[name] = (tag, name), ""
        elif tag == "option" and "selected" in given:
            self.fields[self.within[1]] = given["value"]
        elif tag == "input" and kind in ("checkbox", "radio"):
            if "checked" in given:
                self.fields[name] = given.get("value", "on")
        elif tag == "input" and kind not in ("submit", "file"):
            self.fields[name] = given.get("value", "")

    def handle_data(self, text):
        if self.within and self.within[0] == "textarea":
            self.fields[self.within[1]] += text

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.within = None

    def save(self, changes):
        response = self.client.post(self.address, self.fields | changes)
        assert response.status_code in (200, 302, 422)
        if response.status_code != 302:
            self.show(response)
        return response.status_code == 302


@pytest.fixture
def tab(db, client):
    client.force_login(UserFactory(admin=True))

    def tab(row, page="change"):
        route = f"admin:{row._meta.app_label}_{row._meta.model_name}_{page}"
        return Tab(client, reverse(route, args=[row.pk] if page == "change" else []))

    return tab


@pytest.fixture
def deck(db):
    starter.install()
    return Deck.current()


@pytest.mark.parametrize("factory", [SkillFactory, CharacterClassFactory, FoeFactory])
def test_a_stale_save_is_refused_and_the_next_keeps_both_changes(tab, factory):
    row = factory()
    first, second = tab(row), tab(row)
    assert first.save({"retired": "on"})
    assert not second.save({"name": "Second"})
    assert REFUSED in second.text and "Retired was changed to “ticked”." in second.text
    assert not type(row).objects.filter(name="Second").exists()
    assert second.save({})
    row.refresh_from_db()
    assert (row.name, row.retired) == ("Second", True)


def test_when_both_change_one_field_the_second_is_told_what_it_would_replace(tab):
    foe = FoeFactory()
    first, second = tab(foe), tab(foe)
    first.save({"name": "First"})
    assert not second.save({"name": "Second"})
    assert "Name was changed to “First”. Saving again will replace" in second.text
    assert second.fields["name"] == "Second"


def test_a_second_click_on_save_is_not_stale(tab):
    page = tab(FoeFactory())
    assert page.save({"name": "Twice"}) and page.save({"name": "Twice"})


def test_two_tabs_on_one_deck_keep_each_others_cards(tab, deck):
    first, second = tab(deck), tab(deck)
    assert first.save({"cards-1-name": "One"})
    assert not second.save({"cards-2-name": "Two"})
    assert REFUSED in second.text and "Name was changed to “One”." in second.text
    assert second.save({})
    assert [card.name for card in deck.cards.all()[1:3]] == ["One", "Two"]


def test_cards_that_were_added_and_deleted_meanwhile_stay_so(tab, deck):
    names = [card.name for card in deck.cards.all()]
    first, second = tab(deck), tab(deck)

    def new_card(name):
        card = deck.cards.values("emblem", "role", "power", "effect", "amount", "copies")[3] | {"name": name}
        row = {f"cards-{len(names)}-{column}": value for column, value in card.items()}
        return row | {"cards-TOTAL_FORMS": len(names) + 1}

    assert first.save({"cards-1-DELETE": "on"} | new_card("Theirs"))
    assert not second.save({"cards-2-name": "Edited", "cards-4-DELETE": "on"} | new_card("Mine"))
    assert "Theirs was added." in second.text and f"{names[1]} was deleted." in second.text
    assert second.save({})
    expected = [names[0], "Edited", names[3], *names[5:], "Theirs", "Mine"]
    assert [card.name for card in deck.cards.all()] == expected


def test_a_copy_of_the_deck_in_use_waits_its_turn_and_can_be_printed(tab, deck, client):
    old_page = tab(deck)
    assert tab(deck).save({"_saveasnew": "1", "cards-1-name": "Snoop"})
    copy = Deck.objects.get(name="Starter deck (copy)")
    assert Deck.current() == deck
    address = reverse("admin:rush_deck_print", args=[copy.pk])
    assert address in tab(copy).text and "Snoop" in client.get(address).text
    assert "Snoop" not in client.get(reverse("deck_print", args=["rush"])).text

    assert tab(copy).save({"in_use": "on"})
    assert not old_page.save({"name": "Renamed"}) and old_page.save({})
    assert Deck.current() == copy


@pytest.mark.parametrize("factory", [CharacterClassFactory, FoeFactory])
def test_a_new_card_has_an_emblem_and_keeps_its_portrait_through_two_faults(tab, factory):
    sample = factory()
    page = tab(sample, "add")
    assert page.fields["emblem"]
    filled = {
        name: value for name, value in tab(sample).fields.items() if name not in ("emblem", "opened_as")
    }
    assert not page.save(filled | {"new_portrait": upload()})
    assert not page.save({"name": ""})
    assert page.save({"name": "New"})
    assert page.client.get(type(sample).objects.get(name="New").art_url)["Content-Type"] == "image/webp"


def test_a_carried_portrait_can_be_unticked(tab):
    page = tab(CharacterClassFactory())
    assert not page.save({"name": "", "new_portrait": upload()})
    del page.fields["new_portrait_chosen"]
    assert page.save({"name": "Plain"}) and not CharacterClass.objects.get(name="Plain").portrait


def test_a_hero_keeps_a_chosen_portrait_when_its_name_is_refused(cast, client):
    place = CharacterFactory(membership=cast.participant).membership
    client.force_login(place.user)
    page = Tab(client, reverse("character_edit", args=[place.workshop_id, place.pk]))
    assert not page.save({"name": place.name, "portrait": upload()})
    assert page.save({"name": "Thistledown"})
    place.character.refresh_from_db()
    assert place.character.portrait


def test_any_other_form_that_comes_back_names_the_file_to_choose_again():
    class Letter(forms.Form):
        title = forms.CharField()
        enclosure = forms.FileField()

    files = {"enclosure": SimpleUploadedFile("notes.pdf", b"words")}
    assert "Choose <bdi>notes.pdf</bdi> again" in str(Letter({}, files))
    assert "again" not in str(Letter({"title": "Notes"}, files))


def test_an_old_page_cannot_switch_an_account_back_on_or_reopen_a_workshop(tab, cast):
    for row, field in ((cast.classmate.user, "is_active"), (cast.workshop, "joining_open")):
        first, second = tab(row), tab(row)
        del first.fields[field]
        assert first.save({})
        assert not second.save({"name": "Renamed"}) and second.save({})
        row.refresh_from_db()
        assert (row.name, getattr(row, field)) == ("Renamed", False)


def test_every_admin_page_has_the_guard():
    assert [page for page in admin.site._registry.values() if not isinstance(page, StaleSafeAdmin)] == []


@pytest.fixture
def two_tabs(cast, client):
    client.force_login(cast.facilitator.user)
    return lambda route, *args: [Tab(client, reverse(route, args=args)) for _ in range(2)]


def test_an_old_page_does_not_bring_back_the_scene_before(cast, two_tabs):
    first, second = two_tabs("topic_scene", cast.workshop.pk, cast.topic.pk)
    assert first.save({"upload": upload()}) and first.save({"upload": upload()})
    assert not second.save({"story_pictures": "on"})
    assert "The scene was changed to “Your own picture”." in second.text
    assert second.save({})
    cast.topic.refresh_from_db()
    assert cast.topic.backdrop_upload and cast.topic.story_pictures


def test_a_chosen_scene_outlasts_the_refusal(cast, two_tabs):
    first, second = two_tabs("topic_scene", cast.workshop.pk, cast.topic.pk)
    assert first.save({"backdrop": "fen"})
    assert not second.save({"upload": upload()}) and second.save({})
    cast.topic.refresh_from_db()
    assert cast.topic.backdrop_upload


def test_two_changes_to_a_sessions_parts_are_both_kept(cast, two_tabs):
    first, second = two_tabs("session_length", cast.workshop.pk, cast.topic.pk)
    assert first.save({"battle": "20"}) and first.save({"battle": "20"})
    assert not second.save({"story": "10"}) and "Battle was changed to “20”." in second.text
    assert second.save({})
    cast.session.refresh_from_db()
    assert cast.session.parts == Parts(battle=20, story=10)


def test_filling_in_the_dates_does_not_replace_a_timetable_unseen(cast, two_tabs):
    first, second = two_tabs("campaign_schedule", cast.workshop.pk)
    march, april = {"weekly-first": "2031-03-03T09:00"}, {"weekly-first": "2031-04-07T09:00"}
    assert first.save(march) and first.save(march)
    assert not second.save(april) and REFUSED in second.text
    assert second.save({})
    cast.session.refresh_from_db()
    assert cast.session.starts_at.month == 4


@pytest.mark.parametrize("route", ["account_settings", "workshop_member", "character_edit"])
def test_an_old_page_does_not_bring_back_a_name(cast, two_tabs, route):
    place = CharacterFactory(membership=cast.participant).membership
    first, second = two_tabs(route, *([] if route == "account_settings" else [place.workshop_id, place.pk]))
    assert first.save({"name": "Thistledown"})
    assert not second.save({}) and "was changed to “Thistledown”." in second.text


def test_a_days_plan_does_not_replace_a_timetable_unseen(cast, two_tabs):
    first, second = two_tabs("one_day", cast.workshop.pk)
    assert first.save({"day": "2031-03-03"}) and first.save({"day": "2031-03-03"})
    assert not second.save({"day": "2031-04-07"}) and REFUSED in second.text
    assert second.save({})
