import factory

from accounts.models import User

PASSWORD = "lantern and ladder"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        admin = factory.Trait(is_staff=True, is_superuser=True)

    name = factory.Sequence(lambda n: f"Person {n}")
    email = factory.Sequence(lambda n: f"person{n}@example.edu")
    password = factory.django.Password(PASSWORD)
