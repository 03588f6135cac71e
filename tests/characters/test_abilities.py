import pytest
from msgspec.structs import replace

from battles.content.foes import starter_foes
from characters.content import starter_classes
from characters.rules.abilities import Effect, Slot, describe, faults
from characters.rules.ratings import starting_faults
from tests.battles.rules.table import SKILLS, skill

CLASSES = {starter.name: starter for starter in starter_classes()}


def test_each_class_has_its_own_ratings_and_a_skill_for_each_slot():
    assert len({starter.ratings for starter in CLASSES.values()}) == 8
    for starter in CLASSES.values():
        assert not starting_faults(starter.ratings)
        assert [ability.slot for ability in starter.skills.values()] == list(Slot)
    assert {starter.style for starter in CLASSES.values()} == {"aggressive", "defensive", "team"}


def test_the_classes_are_built_as_the_game_describes_them():
    giant, halfling = CLASSES["Half-Giant"], CLASSES["Halfling"].ratings
    assert all(giant.ratings.defense > c.ratings.defense for c in CLASSES.values() if c is not giant)
    assert halfling.speed > halfling.defense
    assert max(CLASSES.values(), key=lambda c: c.ratings.magic).name == "Sorceress"
    dwarf = CLASSES["Dwarf"].ratings.as_tuple()
    assert max(dwarf) - min(dwarf) <= 2
    passives = {
        skill.effect
        for starter in CLASSES.values()
        for skill in starter.skills.values()
        if skill.slot is Slot.PASSIVE
    }
    assert {Effect.REROLL, Effect.HIDE, Effect.DRAW} <= passives


def test_every_starter_skill_is_sound_and_has_a_key_of_its_own():
    skills = [pair for card in (*starter_classes(), *starter_foes()) for pair in card.skills.items()]
    assert len(dict(skills)) == len(skills)
    assert [key for key, ability in skills if faults(ability)] == []


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("Shield Bash", "Strike one opponent with d20 + attack against bare defense, with no die."),
        ("Lightning Bolt", "Strike two opponents with d20 + magic against d20 + magic."),
        ("Heal", "Heal one party member by d20 + magic."),
        ("Intimidation", "The first turn that the opponents take must be aimed at you."),
        ("Dodge", "Defend with speed in place of defense when it is higher."),
        (
            "Frost Arrow",
            "Freeze one opponent if your magic beats their magic. "
            "A frozen target loses its next turn, and meanwhile defends with 0.",
        ),
    ],
)
def test_a_skill_describes_itself_from_its_columns(name, sentence):
    assert describe(replace(SKILLS[name], name="Anything")) == sentence


@pytest.mark.parametrize(
    ("ability", "column"),
    [
        (skill("passive", "strike", aim="opponents", dice=1), "slot"),
        (skill("bloodied", "draw", duration=1), "slot"),
        (skill("active", "strike", aim="allies", dice=1), "aim"),
        (skill("active", "heal", aim="opponents", dice=1), "aim"),
        (skill("active", "strike", aim="opponents"), "rating"),
        (skill("active", "strike", aim="opponents", dice=4), "dice"),
        (skill("active", "strike", aim="opponents", dice=1, targets=0), "targets"),
        (skill("active", "strike", aim="opponents", dice=1, duration=2), "duration"),
        (skill("active", "heal", dice=1, targets=2), "targets"),
        (skill("active", "heal", dice=1, amount=-1), "amount"),
        (skill("active", "heal", dice=1, keeps_rating=True), "keeps_rating"),
        (skill("active", "freeze", aim="opponents", rating="magic"), "duration"),
        (skill("passive", "reroll", target_rating="attack", amount=20), "amount"),
        (skill("passive", "bonus", amount=2), "target_rating"),
        (skill("passive", "bonus", target_rating="attack", amount=-2), "amount"),
        (skill("active", "bonus", aim="opponents", target_rating="attack", amount=2, duration=1), "amount"),
        (skill("active", "bonus", target_rating="attack", duration=1), "amount"),
        (skill("bloodied", "defend_with", rating="defense"), "rating"),
        (skill("active", "manual"), "text"),
        (skill("active", "manual", name=" ", text="Sing."), "name"),
    ],
)
def test_nonsense_is_refused_at_the_column_that_causes_it(ability, column):
    assert list(faults(ability)) == [column]
