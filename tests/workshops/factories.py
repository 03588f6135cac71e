import factory

from tests.accounts.factories import UserFactory
from workshops.models import Membership, Role, Session, Topic, Workshop


class WorkshopFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Workshop

    name = factory.Sequence(lambda n: f"Workshop {n}")


class MembershipFactory(factory.django.DjangoModelFactory):
    """A participant. Pass `facilitator=True` for a facilitator, or `user=None` for a walk-in."""

    class Meta:
        model = Membership

    class Params:
        facilitator = factory.Trait(role=Role.FACILITATOR)

    workshop = factory.SubFactory(WorkshopFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.LazyAttributeSequence(lambda place, n: place.user.name if place.user else f"Walk-in {n}")


class TopicFactory(factory.django.DjangoModelFactory):
    """An open topic, after the workshop's others."""

    class Meta:
        model = Topic

    workshop = factory.SubFactory(WorkshopFactory)
    position = factory.LazyAttribute(lambda topic: topic.workshop.topics.count() + 1)
    title = factory.Sequence(lambda n: f"Topic {n}")
    opened = True
    videos = "A sample talk"


class SessionFactory(factory.django.DjangoModelFactory):
    """Pass a workshop, a topic or neither."""

    class Meta:
        model = Session

    @classmethod
    def _create(cls, model_class, workshop=None, topic=None, **fields):
        topic = topic or TopicFactory(workshop=workshop or WorkshopFactory())
        return model_class.objects.create(workshop=topic.workshop, topic=topic, **fields)
