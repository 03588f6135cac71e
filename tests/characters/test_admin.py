import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from battles.models import Foe
from battles.rules import Result
from characters.heroes import hero_of
from characters.models import CharacterClass, Skill
from characters.models.content import SKILL_FIELDS
from characters.rules.ratings import Ratings
from tests.accounts.factories import UserFactory
from tests.battles.playing import finish, start, state_of
from tests.characters.factories import CharacterClassFactory, CharacterFactory, FoeFactory, SkillFactory
from tests.characters.pictures import upload
from tests.characters.workshop import win

BOLT = {
    "name": "Spark", "slot": "active", "effect": "strike", "aim": "opponents", "targets": 2,
    "rating": "magic", "dice": 1, "target_rating": "magic", "target_dice": 1, "amount": 0, "duration": 0,
}  # fmt: skip
SENTENCE = "Strike two opponents with d20 + magic against d20 + magic."


@pytest.fixture(autouse=True)
def as_admin(db, client):
    client.force_login(UserFactory(admin=True))


def address(thing, page, *args):
    return reverse(f"admin:{thing._meta.app_label}_{thing._meta.model_name}_{page}", args=args)


@pytest.fixture
def save(client):
    """Send a card's page back with some changes, and give what was wrong with them."""

    def save(card, **changes):
        names = ["name", "style", "rank", "emblem", "attack", "defense", "magic", "speed"]
        fields = {name: getattr(card, name, "") for name in names}
        fields |= {name: getattr(card, f"{name}_id") or "" for name in SKILL_FIELDS}
        response = client.post(address(card, "change", card.pk), fields | changes)
        card.refresh_from_db()
        return "" if response.status_code == 302 else response.context["adminform"].form.errors.as_text()

    return save


def test_a_new_skill_shows_its_sentence(client):
    assert SENTENCE in client.post(address(Skill, "add"), BOLT, follow=True).text
    assert client.get(address(Skill, "preview"), BOLT).json() == {"sentence": SENTENCE}


@pytest.mark.parametrize(
    ("nonsense", "reason"),
    [
        ({"slot": "passive"}, "There is no passive strike skill"),
        ({"aim": "self"}, "must be aimed at"),
        ({"dice": 9}, "Give a number from 0 to"),
        ({"dice": ""}, "required"),
        ({"amount": 10**12}, "Ensure this value|Give a number"),
        ({"effect": "explode"}, "valid choice"),
    ],
)
def test_a_nonsense_skill_is_refused_with_the_reason(client, nonsense, reason):
    page = client.post(address(Skill, "add"), BOLT | nonsense).text
    fault = client.get(address(Skill, "preview"), BOLT | nonsense).json()["fault"]
    assert any(words in page and words in fault for words in reason.split("|"))
    assert not Skill.objects.exists()


def test_an_edited_skill_reaches_existing_characters(client):
    character = CharacterFactory()
    client.post(address(Skill, "change", character.character_class.active_skill_id), BOLT)
    assert hero_of(character.membership).abilities[0].targets == 2


def test_edits_reach_the_next_battle_and_leave_a_running_one_alone(cast, client, save):
    foe = FoeFactory()
    running = start(cast, foes=[(foe, 1)], skills_unlocked=True)
    before = state_of(running)
    character_class = cast.participant.character.character_class

    client.post(address(Skill, "change", character_class.active_skill_id), BOLT)
    assert save(character_class, attack=8, magic=2, apply_ratings="on") == save(foe, attack=31) == ""

    assert state_of(running) == before
    finish(running, Result.TIME)
    hero, _, enemy = state_of(start(cast, foes=[(foe, 1)], skills_unlocked=True)).fighters
    assert (hero.ratings.attack, hero.actives[0].name, enemy.ratings.attack) == (8, "Spark", 31)


def test_a_skill_on_a_card_keeps_its_kind(client):
    foe = FoeFactory(name="Newt", passive_skill=SkillFactory(passive=True))
    assert "It is on a card (Newt)" in client.post(address(Skill, "change", foe.passive_skill_id), BOLT).text


@pytest.mark.parametrize(
    ("nonsense", "reason"),
    [
        ({"attack": 6}, "add up to 21"),
        ({"attack": 0, "defense": 0, "speed": 15}, "speed below 15"),
        ({"attack": ""}, "required"),
        ({"active_skill": ""}, "required"),
        ({"emblem": "goblin-scout"}, "valid choice"),
        ({"new_portrait": SimpleUploadedFile("art.png", b"words")}, "not a picture"),
    ],
)
def test_a_nonsense_class_is_refused_with_the_reason(save, nonsense, reason):
    assert reason in save(CharacterClassFactory(), **nonsense)


def test_a_slot_takes_only_an_offered_skill_of_its_kind_or_the_one_it_has(save):
    card = CharacterClassFactory(active_skill__retired=True)
    assert "valid choice" in save(card, active_skill=card.passive_skill_id)
    assert "valid choice" in save(card, active_skill=SkillFactory(retired=True).pk)
    assert save(card) == ""


def test_a_foe_needs_some_health(save):
    foe, nothing = FoeFactory(), dict.fromkeys(["attack", "defense", "magic", "speed"], 0)
    assert foe.full_health == 40
    assert "no health" in save(foe, **nothing)
    assert save(foe, **nothing, health=7) == "" and foe.full_health == 7


def test_a_character_keeps_its_starting_ratings_until_an_admin_applies_the_change(save):
    character, bystander = CharacterFactory(), CharacterFactory()
    win(character.membership, speed=2)

    save(character.character_class, attack=8, magic=2)
    assert hero_of(character.membership).ratings == Ratings(5, 5, 5, 7)

    save(character.character_class, apply_ratings="on")
    assert hero_of(character.membership).ratings == Ratings(8, 5, 2, 7)
    assert hero_of(bystander.membership).ratings == Ratings(5, 5, 5, 5)


@pytest.mark.parametrize("factory", [CharacterClassFactory, FoeFactory])
def test_save_as_new_makes_a_copy_with_the_portrait_and_its_own_name(client, save, factory):
    original = factory(key="starter")
    save(original, new_portrait=upload())

    assert "its own name" in save(original, _saveasnew="1")
    assert save(original, _saveasnew="1", name="Copy") == ""
    assert save(original, remove_portrait="on") == ""

    copy = type(original).objects.get(name="Copy")
    assert (copy.key, original.key) == ("", "starter")
    assert client.get(copy.art_url)["Content-Type"] == "image/webp"
    assert original.art_url.endswith(f"{original.emblem}.svg")


@pytest.mark.parametrize("factory", [SkillFactory, CharacterClassFactory, FoeFactory])
def test_content_is_retired_and_never_deleted(client, factory):
    thing = factory()
    assert client.post(address(thing, "delete", thing.pk), {"post": "yes"}).status_code == 403
    for action, retired in [("retire", True), ("bring_back", False)]:
        client.post(address(thing, "changelist"), {"action": action, "_selected_action": thing.pk})
        thing.refresh_from_db()
        assert thing.retired is retired


@pytest.mark.parametrize("model", [Skill, CharacterClass, Foe])
def test_every_field_has_help_and_search_finds_by_name(client, starter_content, model):
    thing = model.objects.first()
    for page in (address(model, "add"), address(model, "change", thing.pk)):
        form = client.get(page).context["adminform"].form
        assert {field.name for field in form if not field.help_text} <= {"remove_portrait"}
    found = client.get(address(model, "changelist"), {"q": thing.name}).context["cl"].result_list
    assert thing in found and len(found) < model.objects.count()
