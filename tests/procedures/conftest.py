import pytest

from tests.procedures.office import garden_procedure


@pytest.fixture
def procedure(unit, user):
    return garden_procedure(unit, user)
