import pytest

from battles.content.foes import starter_foes
from battles.models import Foe
from battles.starter import install as install_foes
from characters.content import starter_classes
from characters.models import CharacterClass, Skill
from characters.starter import install as install_classes

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def installed():
    install_classes()
    install_foes()


def test_the_rows_hold_what_the_files_say():
    for model, starters in [(CharacterClass, starter_classes()), (Foe, starter_foes())]:
        assert model.objects.count() == len(starters)
        for starter in starters:
            card = model.objects.get(key=starter.key)
            assert (card.name, card.ratings) == (starter.name, starter.ratings)
            assert set(card.abilities) == set(starter.skills.values())


def test_every_row_would_pass_the_admin_s_checks():
    for row in [*Skill.objects.all(), *CharacterClass.objects.all(), *Foe.objects.all()]:
        row.full_clean()


def test_a_restart_keeps_edits_and_adds_no_twins():
    CharacterClass.objects.filter(key="rogue").update(name="Thief", retired=True)
    Skill.objects.filter(key="frost-arrow").update(name="Icicle", keeps_rating=True)
    Foe.objects.filter(key="cellar-rat").update(name="Attic Rat", attack=99)
    before = [list(model.objects.values()) for model in (Skill, CharacterClass, Foe)]

    install_classes()
    install_foes()

    assert [list(model.objects.values()) for model in (Skill, CharacterClass, Foe)] == before


def test_a_missing_class_is_added_with_its_skills_as_edited():
    CharacterClass.objects.filter(key="rogue").delete()
    Skill.objects.filter(key="frost-arrow").update(name="Icicle")

    install_classes()

    assert CharacterClass.objects.get(key="rogue").active_skill.name == "Icicle"
