from django.urls import reverse
from playwright.sync_api import expect

from characters.models import CharacterClass
from tests.browser.looks import inspect
from tests.browser.sizes import LAPTOP, PHONE
from tests.characters.pictures import upload


def test_a_player_turns_a_card_over_chooses_it_and_adds_a_portrait(screen, cast, starter_content):
    phone = screen(cast.participant.user, PHONE)
    phone.goto(reverse("class_gallery", args=[cast.workshop.pk]))
    expect(phone.get_by_text("Frost Arrow")).to_be_hidden()
    phone.get_by_text("Turn over Rogue").click()
    expect(phone.get_by_text("Frost Arrow")).to_be_visible()
    inspect(phone, "class_gallery-turned")

    phone.get_by_role("button", name="Choose Rogue").click()
    phone.get_by_role("link", name="My hero").click()
    expect(phone.get_by_text("5 more crystals for Frost Arrow")).to_be_visible()

    phone.get_by_role("link", name="Name and portrait").click()
    phone.get_by_label("Hero's name").fill("Quill")
    picture = {"name": "me.png", "mimeType": "image/png", "buffer": upload().read()}
    phone.get_by_label("Portrait").set_input_files(picture)
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_role("heading", name="Quill")).to_be_visible()
    expect(phone.locator(".card-art img")).to_have_js_property("naturalWidth", 40)


def test_an_admin_invents_a_class_with_a_new_skill(screen, cast, starter_content):
    laptop = screen(cast.admin)
    laptop.goto(reverse("admin:characters_characterclass_add"))
    for field, value in {"name": "Bard", "attack": "4", "defense": "4", "magic": "7", "speed": "5"}.items():
        laptop.locator(f"#id_{field}").fill(value)
    laptop.get_by_label("Play style").select_option("team")
    laptop.get_by_role("radio", name="Bard").check()
    laptop.locator("#id_passive_skill").select_option(index=1)
    laptop.locator("#id_bloodied_skill").select_option(index=1)

    with laptop.expect_popup() as opened:
        laptop.locator("#add_id_active_skill").click()
    popup = opened.value
    popup.wait_for_load_state()
    popup.locator("#id_name").fill("Ballad")
    popup.locator("#id_slot").select_option("active")
    popup.locator("#id_effect").select_option("heal")
    expect(popup.locator("output")).to_contain_text("it has no power")
    popup.locator("#id_dice").fill("2")
    expect(popup.locator("output")).to_have_text("Heal yourself by 2d20.")
    inspect(popup, "admin-skill", sizes=[LAPTOP])
    popup.get_by_role("button", name="Save", exact=True).click()

    expect(laptop.locator("#id_active_skill")).to_contain_text("Ballad")
    inspect(laptop, "admin-class")
    laptop.get_by_role("button", name="Save", exact=True).click()
    expect(laptop.get_by_text("was added successfully")).to_be_visible()
    inspect(laptop, "admin-classes", sizes=[LAPTOP])
    bard = CharacterClass.objects.get(name="Bard")
    assert (bard.emblem, bard.active_skill.name) == ("bard", "Ballad")
