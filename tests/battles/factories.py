import factory

from battles.models import Encounter, EncounterFoe, Wave
from tests.characters.factories import FoeFactory
from tests.workshops.factories import TopicFactory


class EncounterFactory(factory.django.DjangoModelFactory):
    """An encounter with no waves yet. Pass a topic to choose its workshop."""

    class Meta:
        model = Encounter

    topic = factory.SubFactory(TopicFactory)
    workshop = factory.SelfAttribute("topic.workshop")
    name = factory.Sequence(lambda n: f"Encounter {n}")


class WaveFactory(factory.django.DjangoModelFactory):
    """The encounter's next wave: the first enters at the start, and the others when called."""

    class Meta:
        model = Wave

    encounter = factory.SubFactory(EncounterFactory)
    position = factory.LazyAttribute(lambda wave: wave.encounter.waves.count() + 1)
    round = factory.LazyAttribute(lambda wave: 1 if wave.position == 1 else None)


class EncounterFoeFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = EncounterFoe

    wave = factory.SubFactory(WaveFactory)
    foe = factory.SubFactory(FoeFactory)
