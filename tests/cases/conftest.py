import pytest

from tests.cases import scenes


@pytest.fixture
def procedure(unit, user):
    return scenes.published(unit, user)


@pytest.fixture
def case(procedure, user):
    """Started, with its proposals, and nothing approved."""
    return scenes.proposed(procedure, user)
