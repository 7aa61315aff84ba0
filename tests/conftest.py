import pytest
from django.core.management.commands import flush
from hypothesis import settings as hypothesis_settings

from lynus.accounts.models import Role
from tests.factories import UnitFactory, member
from tests.tampering import drop_triggers

pytest_plugins = ["tests.scripted"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def flush_past_the_triggers():
    """Transactional tests end by emptying every table. The product has no switch for that, so the tests drop the
    triggers, and the flush's own post-migrate signal puts them back."""
    handle = flush.Command.handle
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", lambda self, **options: drop_triggers() or handle(self, **options))
        yield


@pytest.fixture
def unit(db):
    return UnitFactory()


@pytest.fixture
def user(unit):
    """Holds every role in `unit`."""
    return member(unit, *Role)


@pytest.fixture
def browser_of(client):
    """A test client that is logged in as the given user."""

    def log_in(user):
        own = type(client)()
        own.force_login(user)
        return own

    return log_in
