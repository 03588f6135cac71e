import factory

from battles.models import Foe
from characters.models import Character, CharacterClass, Skill
from tests.workshops.factories import MembershipFactory


class SkillFactory(factory.django.DjangoModelFactory):
    """An active strike with magic. Pass `passive=True` or `bloodied=True` for 1 more defense."""

    class Meta:
        model = Skill

    class Params:
        guard = factory.Trait(
            effect="bonus", aim="self", rating="", dice=0, target_rating="defense", target_dice=0, amount=1
        )
        passive = factory.Trait(guard=True, slot="passive")
        bloodied = factory.Trait(guard=True, slot="bloodied")

    name = factory.Sequence(lambda n: f"Skill {n}")
    slot = "active"
    effect = "strike"
    aim = "opponents"
    rating = target_rating = "magic"
    dice = target_dice = 1


class CharacterClassFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = CharacterClass

    name = factory.Sequence(lambda n: f"Class {n}")
    emblem = "knight"
    style = "team"
    attack = defense = magic = speed = 5
    active_skill = factory.SubFactory(SkillFactory)
    passive_skill = factory.SubFactory(SkillFactory, passive=True)
    bloodied_skill = factory.SubFactory(SkillFactory, bloodied=True)


class CharacterFactory(factory.django.DjangoModelFactory):
    """Starts with its class's ratings, 5/5/5/5 unless a class is given."""

    class Meta:
        model = Character

    membership = factory.SubFactory(MembershipFactory)
    character_class = factory.SubFactory(CharacterClassFactory)
    name = factory.Sequence(lambda n: f"Hero {n}")
    starting_attack = factory.SelfAttribute("character_class.attack")
    starting_defense = factory.SelfAttribute("character_class.defense")
    starting_magic = factory.SelfAttribute("character_class.magic")
    starting_speed = factory.SelfAttribute("character_class.speed")


class FoeFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Foe

    name = factory.Sequence(lambda n: f"Foe {n}")
    emblem = "goblin-scout"
    attack = defense = magic = speed = 5
