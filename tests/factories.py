import factory

from lynus.accounts.models import Unit, User


class UnitFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Unit

    name = factory.Sequence(lambda n: f"Enhet {n}")


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence(lambda n: f"Testperson {n}")
    email = factory.Sequence(lambda n: f"person{n}@example.org")


def member(unit, *roles, **fields):
    user = UserFactory(**fields)
    for role in roles:
        unit.memberships.create(user=user, role=role)
    return user
